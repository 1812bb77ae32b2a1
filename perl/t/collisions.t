#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Shapes;
use Test::More;

# "time axis", with ent1 first.
sub swept {
    my ( $mover, $target, @options ) = @_;
    my $hit = $mover->collide( $target, @options ) or return 'miss';
    return join q{ }, $hit->time, printed( $hit->axis ) // 'none';
}

subtest 'where 0.07 was wrong' => sub {
    is swept( R( 0, 1, 1, 1, 0, -5 ),  R( -5, 0, 10, 1 ) ),  '0 y',    'touching and closing';
    is swept( R( -2, -2, 1, 1, 2, 2 ), R( 0, 0, 1, 1 ) ),    '0.5 y',  'corner to corner';
    is swept( C( -2, 2, 1, 1, 0 ),     R( 0, 0, 4, 4 ) ),    '1 x',    q{at the interval's end};
    is swept( P( 0, 16, 64, 0 ),       R( 32, 0, 16, 16 ) ), '0.5 x',  q{along a tile's edge};
    is swept( C( 2, 2, 1 ),            R( 0, 0, 10, 10 ) ),  '0 none', 'inside';
    is swept( C( -2, 0, 1, -1, 0 ),    C( 0, 0, 1 ) ),       'miss',   'touching and parting';
    is intersection( P( 0.5, 0.5 ), R() ), 1, 'a point in a rect';
};

subtest 'axis' => sub {
    is swept( C( -5, 0.5, 1, 8, 0 ), R( 0, 0, 4, 4 ) ), '0.5 x',    q{near a face's end};
    is swept( C( 0, 0, 1, 8, 0 ),    C( 7, 0, 2 ) ),    '0.5 3 0',  'circles, level';
    is swept( P( 0, 0, 0, -8 ),      C( 0, -6, 2 ) ),   '0.5 0 -2', 'a point and a circle';
    my ( $ball, $rect ) = ( C( -6, -8, 5, 6, 8 ), R( 0, 0, 9, 9 ) );
    is swept( $ball, $rect ), '0.5 -3 -4', 'a corner points towards ent1';
    is swept( $rect, $ball ), '0.5 3 4',   'from either side';
    is swept( C( 2, 0, 0.3, -3, 4 ), hash2segment { x1 => -4, y1 => -1, x2 => 4, y2 => 5 } ),
      '0.5 -0.6 0.8',
      'any other slant points towards ent2';

    my $hit = $ball->collide($rect);
    $hit->axis->[0] = 99;
    is printed( $hit->axis ),         '-3 -4', 'each vector is fresh';
    is printed( $hit->invert->axis ), '3 4',   'invert negates it';
    ok $hit->invert->ent1 == $rect, 'and exchanges the entities';

    my $flat = R( 5, 0, 1, 1, -8, 0 )->collide( R() );
    is join( q{,}, map { printed($_) } $flat->vaxis, $flat->invert->maxis, $flat->invert->axis ),
      '-1 0,1 0,x', 'a letter as a vector';
    is_deeply [ map { $_->axis_type } R()->collide( R() ), $flat, $hit ],
      [ map { Collision::2D::Collision->$_ } qw(NO_AXIS XORY_AXIS VECTOR_AXIS) ], 'axis_type';
};

subtest 'a sunk ball' => sub {
    my $floor = R( 0, 0, 10, 10 );
    is swept( C( 5, -0.5, 1 ),        $floor ),                 '0 y',         'still';
    is swept( C( 5, -0.5, 1, 0, 1 ),  $floor ),                 '0 y',         'going in';
    is swept( C( 5, -0.5, 1, 0, -1 ), $floor ),                 'miss',        'going out';
    is swept( $floor,                 C( 5, -0.5, 1, 0, -1 ) ), 'miss',        'going out, as ent2';
    is swept( C( -0.3, -0.4, 1 ),     $floor ),                 '0 -0.6 -0.8', 'on a corner';
    is swept( C( 5, 0.5, 1, 0, -1 ),  $floor ),                 '0 none', 'with its centre inside';
    my $leaving = C( 5, -0.5, 1, 0, -8 );
    is swept( $leaving, $_ ), '0.5 y', 'going out, to hit something else'
      for [ $floor, R( 0, -6.5, 10, 1 ) ], G( $floor, R( 0, -6.5, 10, 1 ) );
};

subtest 'options and misses' => sub {
    my ( $shot, $wall ) = ( P( -4, 0.5, 2 ), R() );
    is swept( $shot, $wall, interval => 5, colour => 'red' ), '2 x',
      q{time is in the caller's units};
    is swept( $shot,           $wall, interval => 9**9**9 ), '2 x',  'an infinite interval';
    is swept( $shot,           $wall, interval => undef ),   'miss', 'an undef one is at most 1';
    is swept( P( -2, 0.5, 2 ), $wall, interval => undef ),   '1 x',  'and at least 1';
    is swept( $wall,           $wall, interval => -1e-9 ),   'miss', 'a negative one is a miss';
    is_deeply [ dynamic_collision( $shot, $wall ) ],        [],      'an empty list';
    is_deeply [ scalar dynamic_collision( $shot, $wall ) ], [undef], 'or undef';
    dies_like { dynamic_collision( $shot, $wall, interval => 'nan' ) } qr/^interval/;
    dies_like { dynamic_collision( $shot, {} ) } qr/^the second argument must be an entity/;
};

subtest 'order' => sub {
    my ( $rect, $other, $point, $circle ) = ( R(), R(), P( 0.5, 0.5 ), C( 0.5, 0.5 ) );
    ok dynamic_collision( $rect, $point )->ent1 == $point,    'a point before a rect';
    ok dynamic_collision( $point, $circle )->ent1 == $circle, 'a circle before a point';
    ok dynamic_collision( $other, $rect )->ent1 == $other,    'two of a kind as given';
    ok dynamic_collision( $rect, $circle, keep_order => 1 )->ent1 == $rect, 'keep_order';
    ok $rect->_collide_circle($circle)->ent1 == $rect,                      '_collide_circle';
    is dynamic_collision( C( -3, 0, 1, 9 ), R() )->ent1->x, -3, 'the hit keeps its entities';
};

subtest 'arrays' => sub {
    my $mover = R( 0, 0, 1, 1, 10 );
    my @walls = ( R( 8, 0 ), R( 3, 0 ), R( 3, 0 ), R( 50, 0 ) );
    my @hits  = dynamic_collision( $mover, [ $walls[0], [ [ @walls[ 1, 2 ] ], [] ], $walls[3] ] );
    is_deeply [ map { $_->time } @hits ], [ 0.2, 0.2, 0.7 ], 'earliest first';
    ok $hits[0]->ent2 == $walls[1] && $hits[1]->ent2 == $walls[2], 'ties in the order given';
    ok dynamic_collision( $mover, \@walls )->ent2 == $walls[1],    'the earliest in scalar context';
    is printed( dynamic_collision( $mover, [ C( 5, 0.5 ) ] )->normal ), '1 0', 'kinds are ordered';
    is_deeply [ map { $_->time } dynamic_collision( $mover, [ $walls[0], G(@walls) ] ) ],
      [ 0.2, 0.7 ],
      'a grid gives one hit';
    is_deeply [ dynamic_collision( $mover, [] ) ], [], 'an empty array';
    is distance( $mover, \@walls ),                            2, 'the least distance';
    is intersection( $mover, [ @walls, [ R() ] ] ),            1, 'any of them';
    is $mover->intersect( \@walls, R( 1, 0 ), interval => 3 ), 0, 'touching is not overlapping';
    is touching( $mover, [ R( 1, 0 ) ] ),                      1, 'but is touching';

    my $deep = [ $walls[0] ];
    $deep = [$deep] for 1 .. 5000;
    is dynamic_collision( $mover, [ $deep, $deep ] )->time, 0.7, 'deep and repeated arrays';
    my @loop = ( R() );
    push @loop, [ [ \@loop ] ];
    dies_like { dynamic_collision( $mover, \@loop ) } qr/contains itself/;
    dies_like { dynamic_collision( $mover, [ R(), undef ] ) } qr/must be an entity, but is undef/;
    @loop = ();
};

subtest 'bounces' => sub {
    my $hit = C( -2, 0.5, 1, 3.3, 0.1 )->collide( R() );
    ok $hit->bounce_vector->[0] == -3.3 && $hit->bounce_vector->[1] == 0.1, 'a face is exact';
    local $SIG{__WARN__} = sub { die @_ };    ## no critic (RequireCarping)
    dies_like { $hit->bounce_vector(0.5) } qr/^Odd number/;
    is printed( $hit->bounce_vector( elasticity => 0 ) ), '0 0.1', 'elasticity 0';
    my $head_on = C( 0, 0, 1, 4 )->collide( C( 5, 0, 1, -2 ) );
    is printed( $head_on->bounce_vector ),                  '-8 0', 'off a moving body';
    is printed( $head_on->bounce_vector( relative => 1 ) ), '-6 0', 'relative to it';
    is_deeply [ $head_on->bounce ], [ [ -2, 0 ], [ 4, 0 ] ], 'equal masses exchange velocities';
    is printed( ( $head_on->bounce( undef, { mass => 'inf' } ) )[0] ), '-8 0', 'an infinite mass';
    dies_like { $head_on->bounce( { mass => 0 } ) } qr/mass/;
};

subtest 'made by hand' => sub {
    my %pair = ( ent1 => C( 0, 0, 1, 3, 4 ), ent2 => R( 5, 5 ), time => 0.25 );
    my $hit  = Collision::2D::Collision->new( %pair, axis => 'y' );
    is join( q{,}, map { printed( $hit->$_ ) } qw(time axis vaxis normal bounce_vector) ),
      '0.25,y,0 1,0 -1,3 -4', 'a letter';
    $hit = Collision::2D::Collision->new( %pair, axis => [ -2, 0 ] );
    is join( q{,}, map { printed( $hit->$_ ) } qw(axis normal bounce_vector) ), '-2 0,-1 0,-3 4',
      'a vector';
    my $null = P()->null_collision( R() );
    is_deeply [ $null->time, $null->axis, $null->vaxis ], [ 0, undef, undef ], 'null_collision';
    dies_like { Collision::2D::Collision->new( %pair, axis => [] ) } qr/^axis must be/;
    dies_like { Collision::2D::Collision->new( %pair, axis => 'z' ) } qr/^axis must be/;
    dies_like { Collision::2D::Collision->new( time => 1 ) } qr/^ent1 must be an entity/;
};

done_testing;
