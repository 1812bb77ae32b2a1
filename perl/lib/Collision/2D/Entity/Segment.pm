package Collision::2D::Entity::Segment;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

*x1 = \&Collision::2D::Entity::x;
*y1 = \&Collision::2D::Entity::y;

1;

__END__

=head1 NAME

Collision::2D::Entity::Segment - a line between two points

=head1 SYNOPSIS

    my $slope = Collision::2D::Entity::Segment->new( x1 => 0, y1 => 0, x2 => 4, y2 => 1 );
    say $slope->with( x => 10 )->x2;    # 14

=head1 DESCRIPTION

A L<Collision::2D::Entity> that has no area and still stops whatever crosses it.

=head2 new

Takes the keys of L<Collision::2D/hash2segment> as named arguments.

=head2 x1

=head2 y1

The first end, which is also its x and y.

=head2 x2

=head2 y2

The second end.

=cut
