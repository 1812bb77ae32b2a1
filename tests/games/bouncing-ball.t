#!/usr/bin/env perl

use 5.036;
use FindBin;
use lib "$FindBin::Bin/lib";
use Play qw(play colour_at);
use Test::More;

sub ending ($output) { return $output =~ /ends[ ]at[ ][(](\S+),[ ](\S+)[)],[ ]energy[ ](\S+)/x }

for my $mode ( [], ['--exact'] ) {
    my $name = @{$mode} ? 'exact' : 'classic';

    # 8.5 m to go at 5 m/s.
    my $output = play( 'bouncing-ball', @{$mode}, qw(--keys= --seconds 2) );
    like $output, qr/\Q1.700 s  bounce off the thin wall, axis x\E/x, "$name: meets the thin wall";
    my ( $x, $y ) = ending($output);
    is $x, '10.000', "$name: comes back from it as fast";
    is colour_at( 40 + 36 * $x, int( 30 + 36 * $y ) ), 'ffb347', "$name: is drawn where it is";

    # Rocking it from side to side and up and down throws it about at every angle.
    my $keys = join q{ }, map { "right:$_-$_.7 left:$_.7-$_.9 up:$_.2-$_.6" } 0 .. 299;
    $output = play( 'bouncing-ball', @{$mode}, '--keys', $keys, '--seconds', 300 );
    ( $x, $y ) = ending($output);
    ok $x >= 0.5 && $x <= 19.5 && $y >= 0.5 && $y <= 14.5, "$name: never leaves the room";
    like $output, qr/thin[ ]wall,[ ]axis[ ]\[/x, "$name: meets a corner too";
}

# It falls 10.5 m in sqrt(2 * 10.5 / 9.8) s, and starts with 5^2 / 2 + 9.8 * 11 J/kg.
my $output = play(qw(bouncing-ball --exact --keys= --seconds 600));
like $output, qr/\A \s* \Q1.464 s  bounce off the floor, axis y\E/x, 'exact: falls on a parabola';
is( ( ending($output) )[2], '120.300000', 'exact: keeps its energy for ten minutes' );

# 3 + 5 + 5 / 2 after a second.
my ($x) = ending( play(qw(bouncing-ball --exact --keys right:0-1 --seconds 1)) );
is $x, '10.500', 'an arrow adds 5 m/s^2';

done_testing;
