#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Shapes;
use Test::More;

plan skip_all => 'SDL is not installed'
  if !eval { require SDL; require SDL::Rect; require SDL::Surface };

is join( q{ }, obj2rect( SDL::Rect->new( 1, 2, 3, 4 ) )->bounds ), '1 2 4 6', 'an SDL::Rect';

# The pixels that are drawn on, a row to a word.
sub picture {
    my ( $entity, @options ) = @_;
    my $world = Collision::2D::World->new;
    $world->add($entity);
    my $surface = SDL::Surface->new( 0, 6, 4, 32 );
    $world->draw( $surface, @options );
    return join q{ }, unpack '(a6)*', join q{},
      map { $surface->get_pixel($_) ? q{#} : q{.} } 0 .. 23;
}

is picture( R( 1, 0, 3, 2 ) ), '.####. .#..#. .####. ......', 'a hit box';
is picture( R( 0, 0, 1, 1 ), scale => 2, origin => [ 1, 3 ], y_up => 1 ),
  '...... .###.. .#.#.. .###..', 'placed';
is picture( R( -65_534, 1, 1e6, 65_537 ) ), '...... ###### ...... ......',
  'far corners do not wrap round';
dies_like { picture( R(), scale => 'big' ) } qr/^scale must be/;

done_testing;
