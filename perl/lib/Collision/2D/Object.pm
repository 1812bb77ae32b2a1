package Collision::2D::Object;

use 5.026;
use warnings;

use Carp qw(croak);

# Every class inherits from this one, so each brings in the XS when it is loaded alone.
require Collision::2D;

# A deep copy starts from the original, which is found again by an id that dies with it.
sub STORABLE_freeze {
    my ( $self, $cloning ) = @_;
    $cloning or croak ref($self), ' can be copied with dclone, but not stored';
    require Hash::Util::FieldHash;
    return Hash::Util::FieldHash::id( Hash::Util::FieldHash::register($self) ), $self->_references;
}

sub STORABLE_thaw {
    my ( $self, undef, $id, @references ) = @_;
    require Hash::Util::FieldHash;
    $self->_become( scalar Hash::Util::FieldHash::id_2obj($id), @references );
    return;
}

1;

__END__

=head1 NAME

Collision::2D::Object - what every object of Collision::2D has in common

=head1 SYNOPSIS

    use Storable qw(dclone);

    my $game = { world => Collision::2D::World->new };
    $game->{ball} = $game->{world}->add( hash2circle( { xv => 2 } ), type => 'dynamic' );

    my $saved = dclone($game);
    $game->{world}->step(1);
    say $game->{ball}->x;     # 2
    say $saved->{ball}->x;    # 0

=head1 DESCRIPTION

Objects are opaque blessed scalars. A subclass may add methods, and C<new> blesses into it.

A new thread or a forked process gets its own copy of each object, and a thread may return them.

L<Storable>'s C<dclone> copies any of them deeply, with a world's bodies and their data. A body's
copy belongs to the copy of its world, so copy the two together. C<freeze> and C<store> take entities
and grids, and die on the other classes.

=cut
