package Collision::2D::Body;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

1;

__END__

=head1 NAME

Collision::2D::Body - an entity in a world

=head1 SYNOPSIS

    my $world = Collision::2D::World->new;
    my $ship  = $world->add( hash2circle( { x => 1 } ), type => 'dynamic', data => { lives => 3 } );

    $ship->set( xv => 3 );
    $world->step(2);
    say $ship->x;                # 7
    say $ship->data->{lives};    # 3

=head1 DESCRIPTION

What L<Collision::2D::World/add> returns. Every query returns that same object, so bodies compare
with C<==> and serve as hash keys.

A body does not keep its world alive. Once it has been removed, or its world is gone, every method
but C<data> dies.

=head2 x

=head2 y

=head2 xv

=head2 yv

Those of its entity.

=head2 entity

Its L<Collision::2D::Entity> as it is now.

=head2 data

What was given as C<data>. The body keeps it alive until it is removed or its world goes. From then
on a reference is returned only while something else keeps it alive, and is otherwise undef.

Data may refer to its own body. If it refers to the I<world>, that is a cycle like any other in Perl:
use C<< $body->world >> in its place, weaken that reference, or end the level with
C<< $world->remove( $world->bodies ) >>.

=head2 world

Its L<Collision::2D::World>.

=head2 type

=head2 layer

=head2 mask

=head2 sensor

=head2 one_way

=head2 mass

=head2 elasticity

=head2 friction

The options of L<Collision::2D::World/add>.

=head2 set

Changes the body at once, sweeping nothing, and returns it. It takes anything that
L<Collision::2D::Entity/with> or L<Collision::2D::World/add> takes, and C<entity> for a whole new
entity. If anything is refused, nothing changes.

=cut
