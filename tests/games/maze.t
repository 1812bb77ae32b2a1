#!/usr/bin/env perl

use 5.036;
use FindBin;
use lib "$FindBin::Bin/lib";
use Play qw(play);
use Test::More;

sub ending ( $speed, $keys ) {
    my $output = play( qw(maze --ghost-speed 0 --seconds 12 --speed), $speed, "--keys=$keys" );
    return [ map { $_ + 0 } $output =~ /ends[ ]at[ ][(](\S+),[ ](\S+)[)],[ ]dots[ ](\d+)/x ];
}

# The middle of a cell is at (40 + 40 * column, 66 + 40 * row). The player starts in row 1 and
# column 2, running right.
for my $speed ( 0.7, 3.5, 40, 97.3, 4000 ) {
    is_deeply ending( $speed, q{} ),       [ 360, 106, 6 ], "at $speed, runs until a wall stops it";
    is_deeply ending( $speed, 'up:0-12' ), [ 360, 106, 6 ], 'cannot turn into a wall';
    is_deeply ending( $speed, 'down:0-0.01' ), [ 200, 426, 10 ], 'takes the next opening';
    is_deeply ending( $speed, 'left:0-12' ),   [ 80,  106, 1 ],  'turns back at once';
}

like play(qw(maze --keys= --ghost-speed 50 --seconds 60)), qr/caught/x, 'a ghost ends the game';

done_testing;
