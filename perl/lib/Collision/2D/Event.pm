package Collision::2D::Event;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

1;

__END__

=head1 NAME

Collision::2D::Event - a contact that begins or ends in a step

=head1 SYNOPSIS

    my $world = Collision::2D::World->new;
    $world->add( hash2rect( { x => 50, y => -1, h => 2 } ), sensor => 1 );
    $world->add( hash2circle( { radius => 0.1, xv => 100 } ), type => 'dynamic' );

    my @events = $world->step(1);
    say join ' ', map { sprintf '%s %g', $_->type, $_->time } @events;    # begin 0.499 end 0.511

=head1 DESCRIPTION

What L<Collision::2D::World/step> returns and gives to its handler. One touch is one C<begin> and
one C<end>, whether it lasts an instant or a thousand steps.

=head2 type

C<begin>, C<end>, or C<crush> when a body is squeezed between things that cannot yield.

=head2 time

From the start of the step. A contact that you end between steps, by removing or moving a body, ends
at time 0 of the next.

=head2 bodies

A list of the two L<Collision::2D::Body>s. A dynamic one comes before a kinematic one, and that
before a static one; in a C<crush> the first is the one that is squeezed. Either may since have been
removed; L<Collision::2D::World/contains> tells.

=head2 normal

C<[x, y]> from the second body towards the first.

=head2 point

Where they meet, as C<[x, y]>.

=cut
