#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Hash::Util qw(lock_keys);
use Math::BigFloat;
use Shapes;
use Test::More;

sub fields {
    my ( $entity, @names ) = @_;
    return join q{ }, map { printed( $entity->$_ ) } @names;
}

package Sprite {
    sub x { return 1 }    ## no critic (ProhibitBuiltinHomonyms)
    sub y { return 2 }    ## no critic (ProhibitBuiltinHomonyms)
    sub w { return 3 }
    sub r { return 4 }
}

@Crate::ISA = ('Collision::2D::Entity::Rect');

subtest 'hashes' => sub {
    is fields( hash2rect( {} ), qw(x y w h xv yv) ), '0 0 1 1 0 0', 'defaults';
    is fields( hash2rect( { x => '1.5', y => q{}, w => 0, h => undef } ), qw(x y w h) ),
      '1.5 0 0 1',
      'strings are numbers, an empty one is undef, and a size of 0 stays';
    is hash2circle( { r => 2, radius => 3 } )->radius,     3, 'radius comes before r';
    is hash2circle( { r => 2, radius => undef } )->radius, 2, 'unless it is undef';
    is fields( hash2rect( bless { angle => 1, spin => 'fast', radius => -1 }, 'Any' ),
        qw(typename spin) ),
      'rect 0', 'every other key is ignored';
    ok hash2point( { x => 0.1 } )->x == 0.1, 'numbers are doubles';
    is hash2point( { x => Math::BigFloat->new('2.5') } )->x, 2.5, 'an overloaded number';

    my %sprite = ( x => 4 );
    lock_keys %sprite;
    my $point = hash2point \%sprite;
    $sprite{x} = 5;
    is $point->x, 4, 'a locked hash is read, and its values are copied';
};

subtest 'objects' => sub {
    my $sprite = bless [], 'Sprite';
    is fields( obj2rect($sprite), qw(x y w h xv) ), '1 2 3 1 0', 'missing methods give defaults';
    is obj2circle($sprite)->radius,                 4,           'r';
    is fields( obj2point( C( 1, 2, 3, 4, 5 ) ), qw(typename x y xv yv) ), 'point 1 2 4 5',
      'an entity';
    dies_like { obj2rect( {} ) } qr/must be an object/;
    dies_like { obj2rect( bless {}, 'Any' ) } qr/methods x and y/;
};

subtest 'bad numbers' => sub {
    dies_like { hash2rect { w => 'wide' } } qr/^w must be a number.*"wide" at \Q$0\E/;
    dies_like { hash2point { yv => 'nan' } } qr/^yv must be .* NaN/;
    dies_like { hash2circle { r      => 9**9**9 } } qr/^r must be .* Inf/;
    dies_like { hash2circle { radius => -1 } } qr/^radius must be .* -1/;
    dies_like { hash2point { x => [] } } qr/^x must be a number/;
    dies_like { hash2point { x => P() } } qr/^x must be a number/;
    dies_like { hash2point [] } qr/reference to a hash/;
};

subtest 'identity' => sub {
    my ( $one, $other ) = ( R(), R() );
    ok $one == $one && $one != $other && !( $one == 0 ), '== is identity';
    ok $one eq $other,                                   'eq is the string form';
    is join( q{ }, P(), C(), G() ), 'point circle grid', 'which is the type name';
    isa_ok( Crate->new->with( x => 1 ), 'Crate',                     'a changed copy' );
    isa_ok( Crate->new->turned(1), 'Collision::2D::Entity::Polygon', 'a copy of another kind' );
};

subtest 'capsules, polygons and boxes' => sub {
    my $capsule = hash2capsule { x1 => 1, y1 => 2, x2 => 3, y2 => 4, xv => 5 };
    is fields( $capsule, qw(x1 y1 x2 y2 radius xv) ), '1 2 3 4 1 5', 'a capsule';
    is_deeply hash2polygon( { points => [ 0, 0, 2, 0, 0, 1 ] } )->points,
      hash2polygon( { points => [ [ 0, 0 ], [ 2, 0 ], [ 0, 1 ] ] } )->points,
      'flat or paired points';
    is printed( [ hash2box( { x => 5, y => 5, w => 4, h => 2, radius => 0.5 } )->bounds ] ),
      '3 4 7 6',
      'a box is about its centre';
    dies_like { hash2polygon { points => [ 0, 0, 2, 2, 2, 0, 0, 2 ] } } qr/cross/;
    dies_like { hash2polygon { points => [ 0, 0, 1 ] } } qr/even/;
    dies_like { hash2polygon { points => [ [ 0, 0 ], [1] ] } } qr/\[x, y\]/;
    dies_like { hash2polygon { points => [ (0) x 30_000 ] } } qr/at most 10000/;
    dies_like { hash2polygon {} } qr/^points must be/;
};

subtest 'with' => sub {
    my $rect =
      R( 1, 2, 3, 4, 5, 6 )->with( acceleration => [ 0, -1 ], spin => 2, pivot => [ 1, 1 ] );
    is fields( $rect->with( w => 7, yv => 0 ), qw(x y w h xv yv acceleration spin pivot) ),
      '1 2 7 4 5 0 0 -1 2 1 1', 'what is not named stays';
    is fields( $rect->with( x     => 11 ),    qw(x y pivot) ), '11 2 11 1', 'the pivot goes along';
    is fields( $rect->with( pivot => undef ), qw(pivot has_pivot) ), '2.5 4 0', 'or is dropped';
    is fields( hash2segment( { x2 => 4 } )->with( x1 => 1, radius => 2 ), qw(typename x1 x2) ),
      'capsule 1 4', 'one end moves alone';
    ok hash2box( { angle => 0.1 } )->with( angle => 0.3 )->angle == 0.3, 'an angle is absolute';
    is fields( hash2segment( { x2 => 4 } )->with( x => 5, x2 => 7 ), qw(x1 x2) ), '5 7',
      'an end that is given stays where it is put';
    dies_like { hash2capsule( { x2 => 4 } )->with( angle => 1 ) } qr/capsule has no angle/;
    dies_like { C()->with( w     => 1 ) } qr/a circle has no w or h/;
    dies_like { C()->with( speed => 1 ) } qr/unknown option "speed"/;
    dies_like { C()->with('x') } qr/names and values/;
    dies_like { G()->with( x => 1 ) } qr/other than a grid/;
};

subtest 'objects that overload dereferencing' => sub {

    package Proxy {    ## no critic (ProhibitMultiplePackages)
        use overload
          '%{}' => sub { +{ x => 3 } },
          '@{}' => sub { [ 0, 4 ] };
    }
    my $proxy = bless \my $nothing, 'Proxy';
    is hash2point($proxy)->x, 3, 'serve as a hash';
    is_deeply normalize_vec($proxy), [ 0, 1 ], 'and as a vector';
};

subtest 'inset' => sub {
    is fields( R( 0, 0, 10, 10 )->inset(2), qw(x y w h) ), '2 2 6 6', 'one margin serves both';
    is_deeply [ R()->inset( 6, 5 ) ], [], 'nothing is left';
};

subtest 'normalize' => sub {
    my $point = P( 5, 6, 7, 8 );
    my @names = map { "relative_$_" } qw(x y xv yv);
    is fields( $point, @names ), '0 0 0 0', 'at first';
    $point->normalize( R( 1, 1, 1, 1, 2, 2 ) );
    is fields( $point, @names ), '4 5 5 6', 'afterwards';
};

subtest 'normalize_vec' => sub {
    is_deeply normalize_vec( [ 0,       30 ] ), [ 0,  1 ], 'exact';
    is_deeply normalize_vec( [ -1e-200, 0 ] ),  [ -1, 0 ], 'tiny';
    dies_like { normalize_vec [ 0, 0 ] } qr/not zero/;
};

done_testing;
