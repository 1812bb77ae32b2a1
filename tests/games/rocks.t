#!/usr/bin/env perl

use 5.036;
use FindBin;
use lib "$FindBin::Bin/lib";
use Play qw(play);
use Test::More;

# The right wing ends at x = 444, and this rock reaches in to 438.
my $output = play( qw(rocks --keys= --seconds 4 --rock), '450,400,12' );
like $output, qr/brushes/x,   'a rock brushes a wing tip';
like $output, qr/lives[ ]3/x, 'and costs no life';

like play( qw(rocks --keys= --seconds 4 --rock), '410,400,12' ), qr/lives[ ]2/x,
  'a rock on the hull costs one life';
like play( qw(rocks --keys= --seconds 1 --rock), '400,0,5,0,4000' ), qr/lives[ ]2/x,
  'even if it is past within a frame';

for my $speed ( 40, 4000 ) {
    my @one_shot = ( qw(rocks --keys space:0-0.01 --seconds 1 --shot-speed), $speed );
    $output = play( @one_shot, map { ( '--rock', "400,$_,1,0,0" ) } 201, 205, 50 );
    is_deeply [ $output =~ /breaks[ ]the[ ]rock[ ]from[ ](.*)/gx ], ['(400, 205)'],
      "at $speed a frame, a shot breaks the first small rock on its way and no other";

    like play( @one_shot, '--rock', '402,205,1,0,0' ), qr/score[ ]0/x, 'misses one beside it';

    # Both reach (400, 100) at the same moment.
    my $rock = sprintf '100,100,2,%f,0', 300 / ( 400 / $speed );
    like play( @one_shot, '--rock', $rock ), qr/score[ ]1/x, 'and meets one that crosses it';
}

like play('rocks'), qr/score[ ][1-9]/x, 'its own script scores';

done_testing;
