package Collision::2D::Separation;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

1;

__END__

=head1 NAME

Collision::2D::Separation - how two shapes lie

=head1 SYNOPSIS

    my $gap = separation( hash2circle( { x => 5, y => 1 } ), hash2rect( { w => 2, h => 2 } ) );
    say $gap->distance;         # 2
    say "@{ $gap->normal }";    # 1 0
    say "@{ $gap->point2 }";    # 2 1

=head1 DESCRIPTION

What L<Collision::2D/separation> and L<Collision::2D::World/nearest> return. Motion plays no part.

=head2 distance

The gap: 0 when they touch, and negative when they overlap.

=head2 normal

C<[x, y]> of length 1, from the second shape towards the first. Moving the first by
C<-distance * normal> makes them touch.

=head2 point1

=head2 point2

The closest C<[x, y]> of each shape; in an overlap, the one that leaves last.

=head2 body

From C<nearest>, the L<Collision::2D::Body> that is the second shape. Otherwise undef.

=cut
