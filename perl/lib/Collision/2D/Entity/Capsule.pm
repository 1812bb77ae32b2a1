package Collision::2D::Entity::Capsule;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

*x1     = \&Collision::2D::Entity::x;
*y1     = \&Collision::2D::Entity::y;
*x2     = \&Collision::2D::Entity::Segment::x2;
*y2     = \&Collision::2D::Entity::Segment::y2;
*radius = \&Collision::2D::Entity::Circle::radius;

1;

__END__

=head1 NAME

Collision::2D::Entity::Capsule - a segment with a radius

=head1 SYNOPSIS

    my $hero = Collision::2D::Entity::Capsule->new( y1 => 0, y2 => 2, radius => 0.5 );
    say join ' ', $hero->bounds;    # -0.5 -0.5 0.5 2.5

=head1 DESCRIPTION

A L<Collision::2D::Entity> that covers everything within its radius of a segment.

=head2 new

Takes the keys of L<Collision::2D/hash2capsule> as named arguments.

=head2 x1

=head2 y1

=head2 x2

=head2 y2

The ends of the segment. The first is also its x and y.

=head2 radius

The radius.

=cut
