#!/usr/bin/env perl

use 5.036;
use FindBin;
use lib "$FindBin::Bin/lib";
use Play qw(play colour_at);
use Test::More;

sub touches ($output) { return [ $output =~ /(\S+)[ ]s[ ]+touch[ ](\d+[ ]\w+)/gx ] }

# The ball's middle goes from x = 100, and it overlaps the block between 310 and 490.
my @level = qw(touch-counter --keys= --ball-yv 0 --ball-xv);
is_deeply touches( play( @level, 100, '--seconds', 5 ) ),
  [ '2.100', '1 begins', '3.900', '1 ends' ],
  'a touch of a hundred frames counts one';
is_deeply touches( play( @level, 30_000, '--seconds', 0.01 ) ),
  [ '0.007', '1 begins', '0.013', '1 ends' ], 'so does a touch within one frame';

# The frames on either side of each of those two moments.
for my $frame ( 125, 127, 233, 235 ) {
    my ($x) = play( @level, 100, '--seconds', ( $frame - 0.5 ) / 60 ) =~ /ball[ ]at[ ][(](\d+)/x;
    my $overlaps = $frame > 126 && $frame < 234;
    is colour_at( $x, 300 ), $overlaps ? 'ff3b30' : 'e8ecf4', "the ball's colour in frame $frame";
}

my @still  = qw(touch-counter --ball-xv 0 --ball-yv 0 --seconds 4 --keys);
my $output = play( @still, 'left:0-2 up:2-2.1 down:2.2-2.4 up:2.5-2.6' );
like $output, qr/touches[ ]1,/x,          'driving about on the ball is one touch';
like $output, qr/\Qblock at (30.000,\E/x, 'the wall stops the block';
like play( @still, 'left:0-1 right:1-2 left:2-3' ), qr/touches[ ]2,/x, 'coming back is another';

like play(qw(touch-counter --keys left:0-3 --seconds 3.01 --ball-xv 0 --ball-yv 0)),
  qr/\Qball at (100.000, 300.000)\E/x, 'the block does not push the ball';

done_testing;
