package Calls;

# A working call of every function and method, for the tests that spoil them or repeat them.

use 5.026;
use warnings;

use Collision::2D;
use Shapes;

sub motion { return ( xv => 4, yv => 0 ) }

# Returns fresh calls, each [class, name, arguments...], the world that they need, and those that
# can be repeated for ever, by kind.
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

    my ( @calls, %repeatable, $kind );
    my $add = sub {
        my ( $class, $names, @arguments ) = @_;
        my @added = map { [ "Collision::2D$class", $_, @arguments ] } split q{ }, $names;
        push @calls,                  @added;
        push @{ $repeatable{$kind} }, @added if $kind;
    };

    $kind = 'constructors';
    $add->( q{}, "hash2$_", {@shape} ) for qw(point circle rect segment capsule polygon box grid);
    $add->( "::Entity::$_", 'new', "Collision::2D::Entity::$_", @shape ) for qw(Rect Polygon Grid);
    $add->( q{},        'obj2point obj2circle obj2rect', $rect );
    $add->( q{},        'normalize_vec',                 [ 3, 4 ] );
    $add->( '::Entity', 'null_collision',                $mover, $rect );
    $add->( '::Entity', 'advanced turned inset',         $wedge, 0.25 );
    $add->(
        '::Entity', 'with', $wedge,
        points => [ 0, 0, 1, 0, 1, 1 ],
        pivot  => [ 1, 1 ],
        motion()
    );
    $add->(
        '::Collision', 'new', 'Collision::2D::Collision',
        ent1 => $mover,
        ent2 => $rect,
        axis => [ 1, 0 ]
    );
    $add->( '::World', 'new', 'Collision::2D::World', gravity => [ 0, 1 ] );

    $kind = 'accessors';
    $add->(
        '::Entity::Polygon', 'x typename pivot has_pivot vertices bounds points relative_x', $wedge
    );
    $add->( '::Collision',  'time ent1 body normal axis vaxis axis_type invert', $hit );
    $add->( '::Separation', 'distance normal body',                   $world->nearest($mover) );
    $add->( '::Moved',      'x hits',                                 $moved );
    $add->( '::Event',      'type time normal bodies',                $event );
    $add->( '::Body',       'x entity data world layer type one_way', $ball );
    $add->( '::World',      'gravity bodies',                         $world );

    my $ask_about = sub {
        my ($target) = @_;
        $add->( q{}, 'dynamic_collision', $mover, $target, interval => 2, keep_order => 1 );
        $add->( q{}, 'intersection touching distance', $mover, $target );
    };
    $kind = 'pair queries';
    $ask_about->($rect);
    $add->( q{},           'separation',          $mover, $wedge );
    $add->( '::Entity',    'intersect normalize', $mover, $rect );
    $add->( '::Collision', 'bounce_vector',       $hit,   elasticity => 0.5, relative => 1 );
    $add->( '::Collision', 'bounce',              $hit,   { mass => 2 }, { friction => 1 } );

    $kind = 'arrays';
    $ask_about->($_) for [ $rect, $wedge ], [ [$rect], $grid ];

    $kind = 'grid';
    $ask_about->($grid);
    $add->( '::Entity::Grid', 'cell_size children table', $grid );
    $add->( '::Entity::Grid', 'cells_intersect_circle', $grid, $mover );

    $kind = 'world changes';
    $add->( '::Body',  'set',         $ball,  entity => $mover, layer => 1, data => {}, motion() );
    $add->( '::World', 'set_gravity', $world, [ 0, 0 ] );

    $kind = 'copying';
    $add->( '::World', 'copy', $world );
    $add->( '::World', 'restore', $world, $world->copy );

    $kind = 'world queries';
    $add->( '::World', 'contains body', $world, $ball );
    $add->(
        '::World', 'cast cast_all overlapping nearest', $world, $mover,
        mask   => 1,
        ignore => $ball
    );

    $kind = 'moves';
    $add->( '::World', 'check move', $world, $ball, 4, 0, response => $_ )
      for 'bounce', sub { 'bounce' };

    $kind = 'steps with handlers';
    $add->( '::World', 'step', $world, 0.5, on_begin => sub { $ball->set( x => 0, motion() ) } );

    $kind = 'pictures';
    my $sketch = Collision::2D::World->new;
    $sketch->add($rect);
    $add->( '::World', 'strokes', $sketch, hits  => [$hit] );
    $add->( '::World', 'to_svg',  $sketch, label => sub { 'a label' } );

    undef $kind;
    $add->( '::Entity::Grid', 'add', G(), $mover, [$rect] );
    $add->(
        '::World', 'add', $world, $wedge,
        type    => 'kinematic',
        one_way => [ 0, 1 ],
        data    => {}
    );
    $add->( '::World', 'remove', $world, $wall );
    return \@calls, $world, \%repeatable;
}

1;
