package Collision::2D::Entity::Rect;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

*corner_radius = \&Collision::2D::Entity::Circle::radius;

1;

__END__

=head1 NAME

Collision::2D::Entity::Rect - an axis-aligned rectangle

=head1 SYNOPSIS

    my $wall = Collision::2D::Entity::Rect->new( x => 1, y => 2, w => 3, h => 4 );
    say join ' ', $wall->bounds;    # 1 2 4 6

=head1 DESCRIPTION

A L<Collision::2D::Entity> that spans x to x + w and y to y + h. A negative size spans the other way.

=head2 new

Takes the keys of L<Collision::2D/hash2rect> as named arguments.

=head2 w

=head2 h

The size, as given.

=head2 corner_radius

How far C<< with(radius => ...) >> has grown it; usually 0.

=head2 contains_point

Takes a point entity, and returns 1 if it is strictly inside, or else 0.

=cut
