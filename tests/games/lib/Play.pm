package Play;

# Runs a game with no display, and reads what it printed and drew.

use 5.036;

use Exporter qw(import);
use File::Temp;
use FindBin;
use SDL::Surface;
use SDL::Video;

our @EXPORT_OK = qw(play colour_at);

my $picture = File::Temp->new( SUFFIX => '.bmp' );

sub play ( $name, @options ) {
    open my $game, q{-|}, $^X, "$FindBin::Bin/../../examples/$name", '--picture', $picture, @options
      or die "cannot start $name: $!\n";
    my $output = do { local $/ = undef; <$game> };
    close $game or die "$name @options failed with status $?\n";
    return $output;
}

# The colour of a pixel in the last game's last frame, as "rrggbb".
sub colour_at ( $x, $y ) {
    my $frame = SDL::Video::load_BMP("$picture");
    my $bytes = ${ $frame->get_pixels_ptr };
    my $first = $y * $frame->pitch + $x * $frame->format->BytesPerPixel;
    return unpack 'H6', scalar reverse substr $bytes, $first, 3;
}

1;
