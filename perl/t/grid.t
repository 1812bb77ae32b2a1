#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Shapes;
use Test::More;

sub measures {
    my (%keys) = @_;
    my $grid = Collision::2D::Entity::Grid->new( x => 1, y => 2, %keys );
    return join q{ }, map { $grid->$_ } qw(x y w h cell_size cells_x cells_y);
}

sub listed {
    my @cells = @_;
    return join q{,}, map { printed($_) } @cells;
}

subtest 'making' => sub {
    is measures( w => 5, h => 4, cell_size => 2 ), '1 2 5 4 2 3 2', 'counts round up';
    is measures( cells => 3, cells_y => 4, cell_size => 0.1 ), '1 2 0.3 0.4 0.1 3 4',
      'counts given';
    dies_like { hash2grid { y => 0, cells => 1, cell_size => 1 } } qr/^x must be/;
    dies_like { measures( cells => 1, cell_size => 0 ) } qr/^cell_size must be above zero/;
    dies_like { measures( w     => 1, cell_size => 1 ) } qr/needs h, cells_y or cells/;
};

subtest 'adding' => sub {
    my $grid = G( R(), [ C(), [ P() ] ] );
    $grid->add_rect( R() );
    dies_like { $grid->add( R(), 'brick' ) } qr/must be an entity/;
    dies_like { $grid->add( R(), $grid ) } qr/cannot hold a grid/;
    is join( q{ }, $grid->children ), 'rect circle point rect', 'a refused call adds nothing';
};

subtest 'sweeping' => sub {
    my ( $mover, $near ) = ( R( 1, 4, 1, 1, 1, 0 ), R( 5, 4 ) );
    my $grid = G( R( 6, 4 ), $near );
    for my $pair ( [ $mover, $grid ], [ $grid, $mover ] ) {
        my @hits = dynamic_collision( @{$pair}, interval => 5, keep_order => 1 );
        is_deeply [ map { $_->time } @hits ], [3], 'the single earliest hit';
        ok $hits[0]->ent1 == $mover && $hits[0]->ent2 == $near, 'of the mover and the child';
    }
    is_deeply [ $mover->collide($grid) ], [], 'a miss';
    is dynamic_collision( $mover, G( C( 3, 4.5 ) ) )->ent1, 'circle', 'kinds are ordered';
    is P( 0, 4.5, 10 )->collide($grid)->time,               0.5,      'a point';
    is R()->collide( G( R( -101, 0, 1, 1, 200 ) ) )->time,  0.5,      'a moving child from outside';
    is dynamic_collision( G($mover), $grid, interval => 5 )->time, 3, 'two grids';
};

subtest 'other questions' => sub {
    my $grid = G( R( 5, 4 ) );
    is join( q{},
        map { intersection( $grid, $_ ) . touching( $_, $grid ) } P( 5.5, 4.5 ),
        R( 4, 4 ), R() ),
      '110100', 'overlapping, touching and apart';
    is $grid->intersect_circle( C( 5, 4 ) ), 1, 'intersect_circle';
    is distance( $grid, P( 1, 4 ) ),         4, 'distance';
};

subtest 'cells' => sub {
    my $grid = G();
    is listed( $grid->cells_intersect_rect( R( 1, 2 ) ) ), '1 2,2 2,1 3,2 3',
      'a high edge reaches on';
    is listed( $grid->cells_intersect_rect( R( -5, 9, 5.5 ) ) ), '0 9', 'clipped';
    is scalar $grid->cells_intersect_rect( R( 20, 20 ) ),        0,     'outside';
    is listed( $grid->cells_intersect_circle( C( 1, 1 ) ) ), '0 0,1 0,0 1,1 1',
      'touched cells are left out';
    is scalar $grid->cells_intersect_circle( C( 1.5,  1.5, 0.6 ) ),       5,   'a cross';
    is scalar $grid->cells_intersect_circle( C( 5,    5,   1e7 ) ),       100, 'a huge circle';
    is scalar $grid->cells_intersect_circle( C( -5e6, 5,   5e6 + 1.5 ) ), 20,  'its edge';

    my $vast = hash2grid { x => 0, y => 0, cells => 1e6, cell_size => 1 };
    is scalar $vast->cells_intersect_rect( R( 0, 0, 1e6, 1e6 ) ), 1e12, 'counted without listing';
    dies_like { my @cells = $vast->cells_intersect_rect( R( 0, 0, 1e6, 1e6 ) ) } qr/10,000,000/;
};

subtest 'table' => sub {
    my $table = G( R( 1, 2, 1.5, 0.5 ), P( 2.5, 2.5 ) )->table;
    is_deeply [ map { $_ && "@{$_}" } @{ $table->[2] } ], [ undef, 'rect', 'rect point' ], 'a row';

    my $vast = hash2grid { x => 0, y => 0, cells => 1e12, cell_size => 1 };
    $vast->add( P( 5e11, 1 ) );
    dies_like { $vast->table } qr/more than 10,000,000 entries/;
};

done_testing;
