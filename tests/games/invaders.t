#!/usr/bin/env perl

use 5.036;
use FindBin;
use lib "$FindBin::Bin/lib";
use Play qw(play);
use Test::More;

sub counts (@options) {
    return { play( 'invaders', @options ) =~ /(score|enemies|wave|fired|missed|flight)[ ](\d+)/gx };
}

for my $speed ( 170, 100_000 ) {
    my $count = counts(
        '--bullet-speed', $speed, qw(--keys),
        'space:0-9 left:1-2 right:2-4',
        qw(--seconds 9)
    );
    my $kills = 200 * $count->{wave} - $count->{enemies};
    cmp_ok $kills, '>', 100, "at $speed a second, bullets hit";
    is $count->{fired} - $count->{missed} - $count->{flight}, $kills,      'each hit removes both';
    is $count->{score},                                       10 * $kills, 'and scores once';
}

cmp_ok counts()->{flight}, '>=', 200, 'hundreds of bullets fly at once';

# The lowest enemies have 298 pixels to go, at 8 a second.
unlike play(qw(invaders --keys= --seconds 37)), qr/game[ ]over/x, 'the fleet is still on its way';
like play(qw(invaders --keys= --seconds 38)), qr/\Qenemies 200   game over\E/x, 'and then it lands';

done_testing;
