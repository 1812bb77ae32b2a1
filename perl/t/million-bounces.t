#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Shapes;
use Test::More;

# The box is 20 by 15, with walls thinner than the ball and a post that has corners to hit.
my @walls = (
    R( -0.01, -1,    0.01, 17 ),
    R( 20,    -1,    0.01, 17 ),
    R( -1,    -0.01, 22,   0.01 ),
    R( -1,    15,    22,   0.01 ),
    R( 9,     6,     0.1,  3 ),
);
my %ball  = ( x => 3, y => 4, radius => 0.5, xv => 31.7, yv => 23.3 );
my $speed = sqrt( $ball{xv}**2 + $ball{yv}**2 );

my ( $bounces, $overlaps, $stuck, $corners ) = ( 0, 0, 0, 0 );
my $wanted = $ENV{COLLIDE_SANITIZED} ? 100_000 : 1_000_000;
my $ball   = hash2circle \%ball;
while ( $bounces < $wanted ) {
    my $hit  = dynamic_collision( $ball, \@walls, interval => 10 ) or last;
    my $time = $hit->time;
    $ball{x} += $ball{xv} * $time;
    $ball{y} += $ball{yv} * $time;
    @ball{qw(xv yv)} = @{ $hit->bounce_vector };
    $ball = hash2circle \%ball;
    $overlaps += intersection( $ball, \@walls );
    $stuck++   if $time == 0;
    $corners++ if ref $hit->axis;
    $bounces++;
}

is $bounces,  $wanted, 'the ball never escapes';
is $overlaps, 0,       'never lands in a wall';
is $stuck,    0,       'never sticks';
cmp_ok $corners,                                                '>', 1000,  'meets corners too';
cmp_ok abs( sqrt( $ball{xv}**2 + $ball{yv}**2 ) / $speed - 1 ), '<', 1e-11, 'and keeps its speed';

done_testing;
