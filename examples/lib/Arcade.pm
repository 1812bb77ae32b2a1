package Arcade;

# What the games share, none of it about collisions: a window, keys, a steady frame rate, drawing,
# and a way to play from a script.

use 5.036;

use File::Basename qw(basename);
use Getopt::Long   qw(GetOptions);
use List::Util     qw(pairkeys);
use SDL;
use SDL::Event;
use SDL::Events;
use SDL::GFX::Primitives;
use SDL::GFX::Rotozoom;
use SDL::Rect;
use SDL::Surface;
use SDL::Video;
use Time::HiRes qw(clock_gettime sleep CLOCK_MONOTONIC);

my ( $WIDTH, $HEIGHT ) = ( 800, 600 );
my $FRAMES_A_SECOND = 60;
my $BACKGROUND      = 0x141824ff;
my $VEIL            = 0x000000b0;
my $INK             = 0xe8ecf4ff;
my $LETTER          = 8;            # the side of a letter in SDL_gfx's font

# Takes the window's title, a line of help, the pixels to a unit (scale), the pixel of the origin,
# the game's own options as for Getopt::Long, and the keys and seconds to play with no display.
sub new ( $class, %game ) {
    my @options = @{ $game{options} // [] };
    my %script;
    my $understood = GetOptions( \%script, qw(keys:s seconds=f picture=s), @options );
    if ( !$understood || @ARGV ) {
        my $own = join q{}, map { ' [--' . s/=.*/ VALUE/xr . ']' } pairkeys @options;
        die 'Usage: ', basename($0),
          "$own [--keys 'left:0-1.5 space:1-2'] [--seconds N] [--picture FILE.bmp]\n";
    }

    my %defaults = ( scale => 1, origin => [ 0, 0 ], picture => basename($0) . '.bmp' );
    my $self     = bless { %defaults, %game, %script }, $class;
    @{$self}{qw(frame held)} = ( 0, {} );
    $self->{scripted} = %script || !_start_video( $ENV{SDL_VIDEODRIVER} // 'x11' );
    if ( $self->{scripted} ) {
        say 'There is no display, so a script plays the game.' if !%script;
        _start_video('dummy');
        $self->{presses} = [ map { _parse_press($_) } split q{ }, $self->{keys} ];
    }
    $self->{screen} = SDL::Video::set_video_mode( $WIDTH, $HEIGHT, 32, SDL_SWSURFACE )
      or die 'cannot open a window: ', SDL::get_error(), "\n";
    SDL::Video::wm_set_caption( $game{title}, $game{title} );
    STDOUT->autoflush(1);
    return $self;
}

# Each frame calls update with its length in seconds, and then draw. The H key also draws the hit
# boxes of the world that hit_boxes returns.
sub play ( $self, %game ) {
    my $due = 0;
    while ( $self->{scripted} ? $self->_read_script() : $self->_read_keyboard() ) {
        $self->{shows_hit_boxes} = !$self->{shows_hit_boxes} if $self->pressed('h');
        $game{update}->( 1 / $FRAMES_A_SECOND );
        $self->{frame}++;
        next if $self->{scripted};

        $self->_draw(%game);
        my $now = clock_gettime(CLOCK_MONOTONIC);
        sleep $due - $now if $due > $now;
        $due = ( $due > $now ? $due : $now ) + 1 / $FRAMES_A_SECOND;
    }
    return if !$self->{scripted};

    $self->_draw(%game);
    SDL::Video::save_BMP( $self->{screen}, $self->{picture} ) == 0
      or die "cannot save $self->{picture}: ", SDL::get_error(), "\n";
    say "saved $self->{picture}";
    return;
}

# Whether a key is down, and whether it went down in this frame.
sub held    ( $self, $key ) { return $self->{held}{$key} || $self->pressed($key) ? 1 : 0 }
sub pressed ( $self, $key ) { return $self->{pressed}{$key}                      ? 1 : 0 }

# The arrow keys as a direction: -1, 0 or 1 across, and the same downwards.
sub arrows ($self) {
    return ( $self->held('right') - $self->held('left'), $self->held('down') - $self->held('up') );
}

# Prints a line with the time, which is $delay seconds into this frame.
sub report ( $self, $text, $delay = 0 ) {
    printf "%7.3f s  %s\n", $self->{frame} / $FRAMES_A_SECOND + $delay, $text;
    return;
}

# Paints a point, circle, segment, rect or polygon in an RGBA colour.
sub paint ( $self, $entity, $colour ) {
    my ( $screen, $scale, $origin ) = @{$self}{qw(screen scale origin)};
    my @x = map { sprintf '%.0f', $origin->[0] + $_->[0] * $scale } $entity->vertices;
    my @y = map { sprintf '%.0f', $origin->[1] + $_->[1] * $scale } $entity->vertices;
    if ( @x == 2 ) {
        SDL::GFX::Primitives::line_color( $screen, $x[0], $y[0], $x[1], $y[1], $colour );
        return;
    }
    if ( @x > 2 ) {
        SDL::GFX::Primitives::filled_polygon_color( $screen, \@x, \@y, scalar @x, $colour );
        SDL::GFX::Primitives::aapolygon_color( $screen, \@x, \@y, scalar @x, $colour );
        return;
    }
    my $radius = $entity->typename eq 'point' ? 2 : $entity->radius * $scale;
    SDL::GFX::Primitives::filled_circle_color( $screen, @x, @y, $radius, $colour );
    SDL::GFX::Primitives::aacircle_color( $screen, @x, @y, $radius, $colour );
    return;
}

# Writes the score, or any other line, along the top of the window.
sub headline ( $self, $text ) {
    my $line =
      SDL::Surface->new( SDL_SWSURFACE, $WIDTH / 2, $LETTER, 32, 0xff, 0xff00, 0xff0000, 0 );
    SDL::GFX::Primitives::string_color( $line, 0, 0, $text, $INK );
    my $large = SDL::GFX::Rotozoom::zoom_surface( $line, 2, 2, 0 );
    SDL::Video::set_color_key( $large, SDL_SRCCOLORKEY, 0 );
    SDL::Video::blit_surface( $large, undef, $self->{screen}, SDL::Rect->new( 40, 7, 0, 0 ) );
    return;
}

sub _draw ( $self, %game ) {
    my $screen = $self->{screen};
    SDL::GFX::Primitives::box_color( $screen, 0, 0, $WIDTH, $HEIGHT, $BACKGROUND );
    $game{draw}->();
    if ( $self->{shows_hit_boxes} ) {
        SDL::GFX::Primitives::box_color( $screen, 0, 0, $WIDTH, $HEIGHT, $VEIL );
        $game{hit_boxes}->()->draw( $screen, %{$self}{qw(scale origin)} );
    }
    SDL::GFX::Primitives::string_color(
        $screen, 40,
        $HEIGHT - 18,
        "$self->{help}   H: hit boxes   Esc: quit", $INK
    );
    SDL::Video::flip($screen);
    return;
}

# Returns whether that gave a display that someone can see.
sub _start_video ($driver) {
    local $ENV{SDL_VIDEODRIVER} = $driver;
    return SDL::init(SDL_INIT_VIDEO) == 0 && $driver ne 'dummy';
}

# "left:0.5-2" holds the left arrow from 0.5 s until 2 s.
sub _parse_press ($press) {
    my $seconds = qr/\d+ (?:[.]\d*)? | [.]\d+/x;
    my ( $key, @span ) = $press =~ /\A (\w+) : ($seconds) - ($seconds) \z/x
      or die "cannot read '$press' in --keys; write KEY:FROM-UNTIL, in seconds\n";
    return [ $key, @span ];
}

# These two bring the keys up to date, and return whether the game goes on.
sub _read_script ($self) {
    my $now  = $self->{frame} / $FRAMES_A_SECOND;
    my @keys = map { $_->[0] } grep { $_->[1] <= $now && $now < $_->[2] } @{ $self->{presses} };
    $self->{pressed} = { map { $_ => !$self->{held}{$_} } @keys };
    $self->{held}    = { map { $_ => 1 } @keys };
    return $now < $self->{seconds};
}

sub _read_keyboard ($self) {
    my $event = SDL::Event->new;
    $self->{pressed} = {};
    while ( SDL::Events::poll_event($event) ) {
        return 0 if $event->type == SDL_QUIT;
        next     if $event->type != SDL_KEYDOWN && $event->type != SDL_KEYUP;
        my $key = SDL::Events::get_key_name( $event->key_sym );
        $self->{held}{$key} = $event->type == SDL_KEYDOWN;
        $self->{pressed}{$key} ||= $self->{held}{$key};
    }
    return !$self->pressed('escape');
}

1;
