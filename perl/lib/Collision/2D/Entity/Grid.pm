package Collision::2D::Entity::Grid;

use 5.026;
use warnings;

use parent 'Collision::2D::Entity';

use Carp       qw(croak);
use List::Util qw(max);

*w = \&Collision::2D::Entity::Rect::w;
*h = \&Collision::2D::Entity::Rect::h;

sub table {
    my ($self) = @_;
    my @table;
    my $room = 10_000_000;
    for my $child ( $self->children ) {
        for my $cell ( $self->cells_intersect_rect($child) ) {
            my ( $column, $row ) = @{$cell};
            my $columns = $row < @table && $table[$row] ? @{ $table[$row] } : 0;
            $room -= max( 0, $row + 1 - @table ) + max( 1, $column + 1 - $columns );
            croak 'the table would have more than 10,000,000 entries' if $room < 0;
            push @{ $table[$row][$column] }, $child;
        }
    }
    return \@table;
}

sub STORABLE_freeze {
    my ( $self, $cloning ) = @_;
    return $self->SUPER::STORABLE_freeze($cloning) if $cloning;
    my %keys = map { $_ => $self->_exact($_) } qw(x y cell_size w h cells_x cells_y);

    # An extent that was worked out from a count may round up to one cell more.
    delete $keys{w} if $keys{w} == $keys{cells_x} * $keys{cell_size};
    delete $keys{h} if $keys{h} == $keys{cells_y} * $keys{cell_size};
    return q{grid}, \%keys, $self->children;
}

sub STORABLE_thaw {
    my ( $self, $cloning, @frozen ) = @_;
    return $self->SUPER::STORABLE_thaw( $cloning, @frozen ) if $cloning;
    my ( undef, $keys, @children ) = @frozen;
    $self->_become( Collision::2D::hash2grid($keys) );
    $self->add(@children);
    return;
}

1;

__END__

=head1 NAME

Collision::2D::Entity::Grid - many entities that are swept as one

=head1 SYNOPSIS

    my $grid = hash2grid { x => 0, y => 0, w => 10, h => 10, cell_size => 1 };
    $grid->add( map { hash2rect { x => $_, y => 4 } } 5, 8 );

    my $hit = hash2rect( { x => 1, y => 4, xv => 1 } )->collide( $grid, interval => 5 );
    say $hit->time;       # 3
    say $hit->ent2->x;    # 5

=head1 DESCRIPTION

A grid holds entities of any other kind, on the same index as a L<Collision::2D::World>. They may
move, and may lie outside it; its size and cells matter only to the methods about cells.

C<dynamic_collision> and C<collide> with a grid on either side return the single earliest collision
with a child, which names that child. The other entity counts as the first argument, so with
C<keep_order> it is C<ent1>. C<intersection>, C<intersect>, C<touching> and C<distance> ask about all
the children.

=head2 new

Takes named arguments, as C<hash2grid> takes a hash. C<x>, C<y> and a positive C<cell_size> are
required, and so are C<w> and C<h>, for which C<cells_x> and C<cells_y>, or C<cells> for both, may
stand.

=head2 w

=head2 h

=head2 cell_size

=head2 cells_x

=head2 cells_y

Its measures. A count is the extent over the cell size, rounded up.

=head2 add

Takes entities, or references to arrays of them, and keeps a reference to each.

=head2 children

A list of them, in the order of adding.

=head1 KEPT FROM 0.07

=over

=item add_circle, add_point, add_rect

Other names for C<add>.

=item cells_intersect_circle, cells_intersect_rect

Take an entity and return a list of C<[column, row]>, row by row and clipped to the grid, or their
count in scalar context. A circle has the cells that it overlaps. Any other kind has those from the
cell of its low corner to the cell of its high corner. A list of more than 10,000,000 is refused.

=item table

Builds an array in which C<[row][column]> is an array of the children in that cell, or undef. One
of more than 10,000,000 entries, unused ones included, is refused.

=back

=cut
