package Collision::2D::Entity;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

use Scalar::Util qw(refaddr);

use overload
  q{""}    => sub { $_[0]->typename },
  bool     => \&_true,
  q{==}    => \&_is,
  q{!=}    => sub { !_is(@_) },
  fallback => 1;

my %OWN_FIELDS = (
    point   => [qw(x y)],
    circle  => [qw(x y radius)],
    rect    => [qw(x y w h)],
    segment => [qw(x1 y1 x2 y2)],
    capsule => [qw(x1 y1 x2 y2 radius)],
    polygon => [qw(x y points angle radius)],
);

sub _is {
    my ( $self, $other ) = @_;
    return refaddr($self) == ( refaddr($other) // 0 );
}

sub null_collision {
    my ( $self, $other ) = @_;
    return Collision::2D::Collision->new( ent1 => $self, ent2 => $other, time => 0 );
}

# Storable's portable form would round numbers to 15 digits.
sub _exact {
    my ( $self, $method ) = @_;
    my $spell = sub {
        my ($value) = @_;
        return ref $value ? [ map { __SUB__->($_) } @{$value} ] : sprintf '%.17g', $value;
    };
    return $spell->( $self->$method );
}

# An entity is stored as the arguments that make it again.
sub STORABLE_freeze {
    my ( $self, $cloning ) = @_;
    return $self->SUPER::STORABLE_freeze($cloning) if $cloning;
    my $type    = Collision::2D::Entity::typename($self);
    my %shape   = map { $_ => $self->_exact($_) } @{ $OWN_FIELDS{$type} };
    my %changes = map { $_ => $self->_exact($_) } qw(xv yv acceleration spin);
    $changes{pivot}  = $self->_exact('pivot')         if $self->has_pivot;
    $changes{radius} = $self->_exact('corner_radius') if $type eq 'rect';
    return $type, \%shape, \%changes;
}

sub STORABLE_thaw {
    my ( $self, $cloning, @frozen ) = @_;
    return $self->SUPER::STORABLE_thaw( $cloning, @frozen ) if $cloning;
    my ( $type, $shape, $changes ) = @frozen;
    $self->_become( Collision::2D->can("hash2$type")->($shape)->with( %{$changes} ) );
    return;
}

1;

__END__

=head1 NAME

Collision::2D::Entity - a shape, where it is and how it moves

=head1 SYNOPSIS

    my $ball  = hash2circle( { y => 5 } )->with( acceleration => [ 0, -2 ] );
    my $floor = hash2segment { x1 => -10, x2 => 10 };

    my $hit = $ball->collide( $floor, interval => 5 );
    say $hit->time;                          # 2
    say $ball->advanced( $hit->time )->y;    # 1

=head1 DESCRIPTION

This is the base class of L<Point|Collision::2D::Entity::Point>,
L<Circle|Collision::2D::Entity::Circle>, L<Rect|Collision::2D::Entity::Rect>,
L<Segment|Collision::2D::Entity::Segment>, L<Capsule|Collision::2D::Entity::Capsule>,
L<Polygon|Collision::2D::Entity::Polygon> and L<Grid|Collision::2D::Entity::Grid>.

An entity never changes; methods return changed copies. It is always true, its string form is its
C<typename>, and C<==> tells whether two are the same object.

=head1 READING

=head2 x

=head2 y

A circle's centre, a rect's corner, a segment's or capsule's first end, or a polygon's origin.

=head2 xv

=head2 yv

The velocity.

=head2 acceleration

C<[x, y]>.

=head2 spin

Radians per unit of time, from +x towards +y.

=head2 pivot

The C<[x, y]> that it spins about: the one given, or else its centre (a polygon's origin).

=head2 has_pivot

1 if the pivot was given, or else 0.

=head2 typename

C<point>, C<circle>, C<rect>, C<segment>, C<capsule>, C<polygon> or C<grid>.

=head2 vertices

A list of C<[x, y]>: the corners where they now are. The shape is these, grown by its radius.

=head2 bounds

A list of the lowest x and y and then the highest x and y that it covers.

=head1 CHANGED COPIES

=head2 with

Takes names and values, and returns a copy with those changed. It dies on an unknown name, or on one
that this kind of entity does not have.

=over

=item x, y

Move the whole entity. A second end and a pivot go along, unless they are given too.

=item xv, yv, w, h, x1, y1, x2, y2, points

As for the constructors.

=item radius, r

Also rounds what had no radius: a point becomes a circle and a segment a capsule, and a rect or
polygon grows by that much.

=item acceleration

C<[x, y]>. Sweeps then follow the true parabola.

=item spin, pivot

It turns by C<spin> radians per unit of time about C<pivot>, an C<[x, y]> that travels with it. An
undef pivot restores the default.

=item angle

Turns a rect or polygon about its pivot to that angle, after the other changes. The other kinds keep
no angle: see L</turned>.

=back

    my $flipper = hash2capsule( { x2 => 4, radius => 0.5 } )->with( spin => 30, pivot => [ 0, 0 ] );
    my $ball    = hash2circle { y => 3 };
    say sprintf '%.4f', $ball->collide($flipper)->time;    # 0.0349

=head2 advanced

Takes a time and returns the entity that much later: moved, accelerated and turned.

=head2 turned

Takes an angle and returns a copy turned by that much more about its pivot. A rect becomes a polygon
whose origin is still that corner.

=head2 inset

Takes how far to move the left and right sides in, and how far the others (by default the same), and
returns that padded hit box. If nothing is left it returns an empty list, or undef in scalar
context. A round outline moves in by the larger of the two. It dies if a concave polygon would fall
into pieces.

    my $hit_box = hash2rect( { w => 32, h => 32 } )->inset( 6, 5 );
    say join ' ', $hit_box->bounds;    # 6 5 26 27

=head1 QUESTIONS

=head2 collide

L<Collision::2D/dynamic_collision> with this entity first and C<keep_order> on.

=head2 intersect

1 if it overlaps any of the arguments, or else 0. They are entities, or references to arrays of them.

=head1 KEPT FROM 0.07

New code has no need of these.

=over

=item intersect_circle, intersect_point, intersect_rect

Other names for C<intersect>.

=item normalize, relative_x, relative_y, relative_xv, relative_yv

C<normalize> takes another entity and records this one's position and velocity minus the other's.
The accessors read them, and are 0 at first.

=item null_collision

Takes another entity and returns a collision of the two at time 0, with no axis.

=back

=cut
