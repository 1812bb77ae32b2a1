package Collision::2D::Entity::Point;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

1;

__END__

=head1 NAME

Collision::2D::Entity::Point - a point, such as a shot

=head1 SYNOPSIS

    my $shot = Collision::2D::Entity::Point->new( x => 0, y => 16, xv => 64 );
    say $shot->collide( hash2rect { x => 32, w => 16, h => 16 } )->time;    # 0.5

=head1 DESCRIPTION

A L<Collision::2D::Entity> with no size. It hits any outline that it arrives on, so it cannot slip
between two tiles.

=head2 new

Takes the keys of L<Collision::2D/hash2point> as named arguments.

=cut
