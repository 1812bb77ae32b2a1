package Calls;

# A working call of every function and method, for the tests that spoil them or repeat them.

use 5.026;
use warnings;

use Collision::2D;
use Shapes;

sub motion { return ( xv => 4, yv => 0 ) }

# Returns fresh calls, each [class, name, arguments...], and the world that they need.
sub all {
    my $world = Collision::2D::World->new;
    my $ball  = $world->add( C( 0, 0, 1, 4 ), type => 'dynamic', data => [] );
    my $wall  = $world->add( R( 3, -5, 1, 10 ) );
    my ( $mover, $rect ) = ( C( 0, 0, 1, 4 ), R( 3, -5, 1, 10 ) );
    my $wedge   = Collision::2D::hash2polygon( { points => [ 0, 0, 2, 0, 0, 2 ] } );
    my $grid    = G($rect);
    my $hit     = $mover->collide($rect);
    my $moved   = $world->check( $ball, 4, 0 );
    my ($event) = $world->copy->step(1);
    my @keys    = ( x => 1, y => 2, w => 3, r => 0.5, x2 => 1, angle => 1, motion() );
    my @shape   = ( @keys, points => [ [ 0, 0 ], [ 2, 0 ], [ 0, 2 ] ], cell_size => 1, cells => 4 );

    my @calls;
    my $add = sub {
        my ( $class, $names, @arguments ) = @_;
        push @calls, map { [ "Collision::2D$class", $_, @arguments ] } split q{ }, $names;
    };
    $add->( q{}, "hash2$_", {@shape} ) for qw(point circle rect segment capsule polygon box grid);
    $add->( "::Entity::$_", 'new', "Collision::2D::Entity::$_", @shape ) for qw(Rect Polygon Grid);
    $add->( q{},            'obj2point obj2circle obj2rect', $rect );
    $add->( q{},            'normalize_vec',                 [ 3, 4 ] );
    $add->( q{},            'separation',                    $mover, $wedge );
    for my $target ( $rect, $grid, [ $rect, $wedge ], [ [$rect], $grid ] ) {
        $add->( q{}, 'dynamic_collision', $mover, $target, interval => 2, keep_order => 1 );
        $add->( q{}, 'intersection touching distance', $mover, $target );
    }
    $add->(
        '::Entity::Polygon', 'x typename pivot has_pivot vertices bounds points relative_x', $wedge
    );
    $add->( '::Entity', 'intersect normalize null_collision', $mover, $rect );
    $add->( '::Entity', 'advanced turned inset',              $wedge, 0.25 );
    $add->(
        '::Entity', 'with', $wedge,
        points => [ 0, 0, 1, 0, 1, 1 ],
        pivot  => [ 1, 1 ],
        motion()
    );
    $add->( '::Entity::Grid', 'cell_size children table', $grid );
    $add->( '::Entity::Grid', 'cells_intersect_circle',   $grid, $mover );
    $add->( '::Entity::Grid', 'add',                      G(),   $mover, [$rect] );
    $add->(
        '::Collision', 'new', 'Collision::2D::Collision',
        ent1 => $mover,
        ent2 => $rect,
        axis => [ 1, 0 ]
    );
    $add->( '::Collision',  'time ent1 body normal axis vaxis axis_type invert', $hit );
    $add->( '::Collision',  'bounce_vector', $hit, elasticity => 0.5, relative => 1 );
    $add->( '::Collision',  'bounce',        $hit, { mass => 2 }, { friction => 1 } );
    $add->( '::Separation', 'distance normal body',                   $world->nearest($mover) );
    $add->( '::Moved',      'x hits',                                 $moved );
    $add->( '::Event',      'type time normal bodies',                $event );
    $add->( '::Body',       'x entity data world layer type one_way', $ball );
    $add->( '::Body',       'set', $ball, entity => $mover, layer => 1, data => {}, motion() );
    $add->( '::World',      'new', 'Collision::2D::World', gravity => [ 0, 1 ] );
    $add->( '::World',      'copy gravity bodies', $world );
    $add->( '::World',      'set_gravity',         $world, [ 0, 0 ] );
    $add->( '::World',      'restore',             $world, $world->copy );
    $add->( '::World',      'contains body',       $world, $ball );
    $add->(
        '::World', 'cast cast_all overlapping nearest', $world, $mover,
        mask   => 1,
        ignore => $ball
    );
    $add->( '::World', 'check move', $world, $ball, 4, 0, response => sub { 'bounce' } );
    $add->( '::World', 'step',    $world, 1, on_begin => sub { $ball->set( x => 0, motion() ) } );
    $add->( '::World', 'strokes', $world, hits  => [$hit] );
    $add->( '::World', 'to_svg',  $world, label => sub { 'a label' } );
    $add->(
        '::World', 'add', $world, $wedge,
        type    => 'kinematic',
        one_way => [ 0, 1 ],
        data    => {}
    );
    $add->( '::World', 'remove', $world, $wall );
    return \@calls, $world;
}

1;
