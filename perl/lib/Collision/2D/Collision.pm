package Collision::2D::Collision;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

use constant {    ## no critic (ProhibitConstantPragma): callers use them as barewords
    NO_AXIS     => 0,
    XORY_AXIS   => 1,
    VECTOR_AXIS => 2,
};

1;

__END__

=head1 NAME

Collision::2D::Collision - a hit between two entities

=head1 SYNOPSIS

    my $ball  = hash2circle { x => 50, y => 200, xv => 10, yv => -100 };
    my $floor = hash2rect { w => 100, h => 100 };

    my $hit = dynamic_collision( $ball, $floor );
    say $hit->time;                                         # 0.99
    say "@{ $hit->normal }";                                # 0 1
    say "@{ $hit->point }";                                 # 59.9 100
    say "@{ $hit->bounce_vector( elasticity => 0.5 ) }";    # 10 50

=head1 DESCRIPTION

What L<Collision::2D/dynamic_collision> returns, as do a world's casts and moves. It never changes,
and each C<[x, y]> that it returns is a fresh array.

=head2 time

When they collide, in the units of the interval.

=head2 ent1

=head2 ent2

The caller's own two entities, at their starting places.

=head2 body

For a hit in a world, the L<Collision::2D::Body> that was met, and otherwise undef. C<ent2> is then
that body's entity as it was.

=head2 normal

C<[x, y]> of length 1, from C<ent2> towards C<ent1>. In an overlap it is the shortest way out.

=head2 point

Where they meet, as C<[x, y]>. Where two flats meet it is the middle of the stretch that they share.

=head2 depth

How far they overlap at the start. It is 0 for every other hit.

=head2 velocity1

=head2 velocity2

The C<[xv, yv]> of each entity at the moment of the hit.

=head2 bounce_vector

The C<[xv, yv]> of C<ent1> after the hit, if C<ent2> has infinite mass. A parting pair is left alone.
The option C<elasticity> is 1 by default. With a true C<relative>, C<ent2>'s velocity is subtracted.

=head2 bounce

Returns a list of both entities' C<[xv, yv]> after the hit. It takes a reference to a hash for each,
with C<mass> (default 1, and it may be infinite), C<elasticity> (0 to 1, default 1) and C<friction>
(default 0). The elasticities multiply, and the larger friction counts.

    my $hit = dynamic_collision( hash2circle( { xv => 4 } ), hash2circle( { x => 3 } ) );
    my ( $light, $heavy ) = $hit->bounce( { mass => 1 }, { mass => 3 } );
    say "$light->[0] $heavy->[0]";    # -2 2

=head2 axis

The direction of the hit in 0.07's form. New code is better served by C<normal>.

=over

=item *

For a circle with a circle or point: C<[x, y]> from C<ent1> towards C<ent2>, as long as the sum of
the radii.

=item *

Otherwise C<'x'> if the normal is level, as on a left or right face, and C<'y'> if it is upright.

=item *

For a circle with a rect's corner: C<[x, y]> as long as the radius, I<from C<ent2> towards C<ent1>>.

=item *

For any other slanted hit: C<[x, y]> of length 1, from C<ent1> towards C<ent2>.

=item *

For an overlap at the start: undef. See L<Collision::2D/dynamic_collision> for the one exception.

=back

=head2 vaxis

C<axis>, with a letter turned into a unit C<[x, y]> from C<ent1> towards C<ent2>.

=head2 invert

A new collision with the entities exchanged. A vector axis is negated, and a letter stays.

=head2 new

Builds one from the named arguments C<ent1>, C<ent2>, C<time> and C<axis>. Its normal is the axis,
turned against the relative velocity.

=head1 KEPT FROM 0.07

=over

=item maxis

Another name for C<vaxis>.

=item axis_type, NO_AXIS, XORY_AXIS, VECTOR_AXIS

C<axis_type> returns one of these constants, which are 0, 1 and 2.

=back

=cut
