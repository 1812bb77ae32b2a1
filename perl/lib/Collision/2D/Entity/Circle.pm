package Collision::2D::Entity::Circle;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

1;

__END__

=head1 NAME

Collision::2D::Entity::Circle - a disc

=head1 SYNOPSIS

    my $ball = Collision::2D::Entity::Circle->new( x => 1, y => 2, radius => 0.5 );
    say $ball->radius;    # 0.5

=head1 DESCRIPTION

A L<Collision::2D::Entity> whose x and y are its centre.

=head2 new

Takes the keys of L<Collision::2D/hash2circle> as named arguments.

=head2 radius

The radius.

=cut
