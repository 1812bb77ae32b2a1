package Collision::2D::Entity::Polygon;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

*radius = \&Collision::2D::Entity::Circle::radius;

1;

__END__

=head1 NAME

Collision::2D::Entity::Polygon - a convex or concave polygon

=head1 SYNOPSIS

    my $ell = Collision::2D::Entity::Polygon->new( points => [ 0, 0, 4, 0, 4, 1, 1, 1, 1, 4, 0, 4 ] );
    say distance( $ell, hash2point { x => 3, y => 3 } );    # 2

=head1 DESCRIPTION

A L<Collision::2D::Entity> with any outline that does not cross itself. A concave one behaves as a
single shape. Making one takes some work, so make it once and move it with C<with>, which shares the
outline.

=head2 new

Takes the keys of L<Collision::2D/hash2polygon> as named arguments.

=head2 points

A reference to an array of C<[x, y]>: the corners as offsets from x and y, before turning. They wind
from +x to +y, with repeated and collinear ones left out. C<vertices> tells where they now are.

=head2 angle

How far it is turned, in radians.

=head2 radius

How far it is grown, with round corners; usually 0.

=cut
