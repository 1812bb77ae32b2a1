package Collision::2D::Moved;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

1;

__END__

=head1 NAME

Collision::2D::Moved - where a move ends, and what it met

=head1 SYNOPSIS

    my $world = Collision::2D::World->new;
    $world->add( hash2rect { x => -10, y => -1, w => 20 } );
    my $hero = $world->add( hash2rect { y => 1 } );

    my $moved    = $world->move( $hero, 3, -2 );
    my $grounded = grep { $_->normal->[1] > 0 } $moved->hits;
    say join ' ', $moved->x, $moved->y, $grounded;    # 3 0 1

=head1 DESCRIPTION

What L<Collision::2D::World/move> and L<Collision::2D::World/check> return.

=head2 x

=head2 y

Where the body ends.

=head2 hits

A list of L<Collision::2D::Collision>s in the order met, or their count in scalar context. Each has
the C<body> that was met, and its C<time> is the fraction of the move done.

=cut
