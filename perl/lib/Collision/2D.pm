package Collision::2D;

use 5.026;
use warnings;

use Exporter qw(import);
use XSLoader;

our $VERSION = '1.1.3';

our @EXPORT_OK = qw(
  dynamic_collision intersection touching distance separation normalize_vec
  hash2point hash2rect hash2circle hash2grid
  hash2segment hash2capsule hash2polygon hash2box
  obj2point obj2rect obj2circle
);
our %EXPORT_TAGS = ( all => \@EXPORT_OK );

XSLoader::load( __PACKAGE__, $VERSION );

require Collision::2D::Body;
require Collision::2D::Collision;
require Collision::2D::Entity::Capsule;
require Collision::2D::Entity::Circle;
require Collision::2D::Entity::Grid;
require Collision::2D::Entity::Point;
require Collision::2D::Entity::Polygon;
require Collision::2D::Entity::Rect;
require Collision::2D::Entity::Segment;
require Collision::2D::Event;
require Collision::2D::Moved;
require Collision::2D::Separation;
require Collision::2D::World;

1;

__END__

=head1 NAME

Collision::2D - exact, continuous 2D collision detection

=head1 SYNOPSIS

    use Collision::2D ':all';

    my $ball = hash2circle { x => 0, y => 0, radius => 0.5, xv => 1000 };
    my $wall = hash2rect { x => 100, y => -10, w => 0.1, h => 20 };

    my $hit = dynamic_collision( $ball, $wall, interval => 1 );
    say $hit->time;                    # 0.0995
    say $hit->axis;                    # x
    say "@{ $hit->bounce_vector }";    # -1000 0

=head1 DESCRIPTION

Collision::2D finds the moment at which two moving shapes first collide, so that nothing passes
through a wall however fast it goes. It is the Perl interface of libcollide, and it runs programs
written for Collision::2D 0.07 unchanged.

This page has the functions. Nothing is exported by default, and C<:all> exports them all.
C<use Collision::2D> also loads these classes:

=over

=item L<Collision::2D::Entity>

A shape, where it is and how it moves.

=item L<Collision::2D::Collision>

A hit: its time, normal, contact point and bounce.

=item L<Collision::2D::World>

Many bodies, with casts, move-and-slide and simulation. Start here for a new game.

=back

Use any units. Velocities are distance per unit of time, y may grow up or down, and angles are in
radians from +x towards +y.

=head1 MAKING ENTITIES

Each C<hash2> function takes a reference to a hash, blessed or not, copies the keys named here and
ignores all others, so a whole sprite will do. All but C<hash2grid> read the velocity from C<xv> and
C<yv>. A value that is missing, undef or the empty string is 0, except where a default of 1 is given.
Perl's false is the number 0.

Inside another call, write the parentheses: C<< $world->add( hash2rect( {} ), data => 1 ) >>. Without
them the options go to C<hash2rect>, which ignores them with a warning.

=head2 hash2point

C<x> and C<y>.

=head2 hash2circle

The centre C<x>, C<y>, and C<radius> or else C<r> (default 1).

=head2 hash2rect

The corner C<x>, C<y>, and C<w> and C<h> (default 1). It spans x to x + w and y to y + h.

=head2 hash2segment

The ends C<x1>, C<y1> and C<x2>, C<y2>.

=head2 hash2capsule

A segment with a C<radius> or C<r> (default 1).

=head2 hash2polygon

C<points> are offsets from C<x>, C<y>: an array of C<[x, y]>, or a flat array of x, y, x, y. They
may be convex or concave, in either winding, and number up to 10,000. C<angle> turns the polygon
about C<x>, C<y>, and C<radius> or C<r> grows it with round corners. It dies, saying where, if the
outline crosses or touches itself.

    my $ramp = hash2polygon { x => 5, y => 5, points => [ [ 0, 0 ], [ 2, 0 ], [ 0, 1 ] ] };
    say intersection( $ramp, hash2point { x => 5.5, y => 5.25 } );    # 1

=head2 hash2box

A polygon of overall size C<w> by C<h> (default 1) about the I<centre> C<x>, C<y>, turned by
C<angle>, with its corners cut round by C<radius> or C<r>.

=head2 hash2grid

See L<Collision::2D::Entity::Grid>.

=head2 obj2point

=head2 obj2circle

=head2 obj2rect

The same through an object's methods. It must have C<x> and C<y>. One with no C<xv> or C<yv> is
still, so an L<SDL::Rect> will do.

=head1 QUESTIONS

The second argument of all but C<separation> may be a reference to an array of entities, which may
hold further arrays, and either argument may be a grid.

=head2 dynamic_collision

Takes two entities and options, and returns the L<Collision::2D::Collision> at which they first
collide. On a miss it returns an empty list, or undef in scalar context.

=over

=item interval

How long they move, 1 by default. Both ends count. It may be infinite unless a shape spins, and a
negative interval is a miss.

=item keep_order

If true, C<ent1> is the first argument. Otherwise it is the earlier kind in circle, point, rect,
segment, capsule, polygon, and two of a kind stay as given.

=back

With an array it returns every hit, earliest first and with ties in the order given, or in scalar
context the earliest. One call on an array is far faster than a loop.

    my $shot    = hash2point { xv => 100 };
    my @targets = map { hash2circle { x => $_, radius => 5 } } 80, 30, 500;
    say join ' ', map { $_->time } dynamic_collision( $shot, \@targets );    # 0.25 0.75

A hit is the first time at which the shapes touch and would overlap if they went on. So grazing,
sliding and parting are not hits, except that a point hits any outline that it arrives on. Two
points never hit. Move the shapes by C<velocity * time> and they do not overlap; sweep again with
the bounce vector and that hit does not come back. No margin is needed.

Shapes that overlap at the start collide at time 0, with a C<depth> and no C<axis>. The one
exception is a circle whose centre is outside the rect that it overlaps: on its way out it does not
collide, and otherwise the collision has its usual axis. That suits games whose ball sinks in a
little under gravity.

=head2 intersection

1 if they overlap, or else 0. Touching is not overlapping, and velocity plays no part. An array
means any of its entities.

=head2 touching

1 if they overlap or touch, or else 0.

=head2 distance

The gap between them: 0 when they touch, and minus the length of the shortest way out when they
overlap. For an array or a grid it is the least of them, and infinite if there are none.

    my $floor = hash2rect { x => -10, y => -1, w => 20 };
    my $ball  = hash2circle { y => 1 };
    say intersection( $ball, $floor );                   # 0
    say touching( $ball, $floor );                       # 1
    say distance( $ball->with( y => 0.75 ), $floor );    # -0.25

=head2 separation

The distance with its direction and the closest points, as a L<Collision::2D::Separation>.

=head2 normalize_vec

Takes C<[x, y]> and returns a new one of length 1. It dies on a zero vector.

    say "@{ normalize_vec( [ 3, 4 ] ) }";    # 0.6 0.8

=head1 ERRORS

A call dies, naming the key and its value, on NaN, an infinite coordinate, a magnitude above 1e30, a
negative radius, a word in place of a number or an object of the wrong class. It then changes
nothing. An array of entities may have up to 10,000,000 entries and must not contain itself.

=head1 DIFFERENCES FROM 0.07

P(x,y,xv,yv) is a point, R(x,y,w,h,xv,yv) a rect and C(x,y,r,xv,yv) a circle.

=over

=item *

Numbers are doubles. They were 32-bit floats.

=item *

R(0,1,1,1,0,-5) and R(-5,0,10,1), touching and closing, hit at time 0 on C<'y'>. They missed, so the
first fell through.

=item *

R(-2,-2,1,1,2,2) and R(0,0,1,1), corner to corner, hit at time 0.5. They missed.

=item *

C(-2,2,1,1,0) and R(0,0,4,4), in contact at the interval's end, hit at time 1. They missed.

=item *

P(0,16,64,0) and R(32,0,16,16), a shot along a tile's edge, hit at time 0.5 on C<'x'>. They missed,
so shots passed between tiles.

=item *

C(2,2,1), inside R(0,0,10,10), and C(5,-0.5,1), still and overlapping its face, hit it at time 0.
They missed.

=item *

C(-2,0,1,-1,0) and C(0,0,1), touching and parting, miss. They hit.

=item *

A size given as 0 stays 0. It became 1.

=item *

NaN, infinity, a negative radius or a word for a number dies, naming the key. It gave garbage.

=item *

C<intersection> of a point and a rect works, as does a point swept against a grid. They died.

=item *

With an array in scalar context, C<dynamic_collision> returns the earliest hit. It returned undef.

=item *

R(1,4,1,1,1,0) hits a grid's child R(5,4,1,1) at time 3 of an interval of 5. It missed.

=item *

A grid finds children that move or lie outside it. It lost them.

=item *

In C<< $mover->collide($grid) >>, C<ent1> is the mover. It was the child.

=item *

On entities, C<==> is identity and C<eq> compares the string form. They died.

=item *

Threads and C<Storable::dclone> work. A foreign object as an entity, or C<< axis => [] >>, dies with
a message. All of these crashed.

=item *

Nothing leaks. Each hit leaked about 400 bytes.

=back

=head1 SEE ALSO

L<Collision::2D::Object> for threads and copying.

=head1 LICENSE

MIT.

=cut
