package Collision::2D::World;

use 5.026;
use warnings;

use parent 'Collision::2D::Object';

use Carp         qw(croak);
use List::Util   qw(max min);
use Scalar::Util qw(blessed looks_like_number);

# The XS calls this on a label, since overloading may die.
sub _stringified {    ## no critic (ProhibitUnusedPrivateSubroutines)
    my ($reference) = @_;
    return "${$reference}";
}

sub draw {
    my ( $self, $surface, %options ) = @_;
    croak q{draw needs an SDL::Surface} if !( blessed($surface) && $surface->isa(q{SDL::Surface}) );
    my $scale  = delete $options{scale}  // 1;
    my $origin = delete $options{origin} // [ 0, 0 ];
    my $y_sign = delete $options{y_up} ? -1 : 1;
    croak q{scale must be a finite number} if !_is_finite($scale);
    croak q{origin must be [x, y]}
      if ref $origin ne q{ARRAY} || @{$origin} != 2 || grep { !_is_finite($_) } @{$origin};

    require SDL::GFX::Primitives;
    my @size = ( $surface->w, $surface->h );
    for my $stroke ( $self->strokes(%options) ) {
        my ( $rgba, $points ) = @{$stroke};
        my @pixels =
          map { [ $origin->[0] + $_->[0] * $scale, $origin->[1] + $_->[1] * $scale * $y_sign ] }
          @{$points};
        for my $i ( min( 1, $#pixels ) .. $#pixels ) {
            my @line = _clipped( @pixels[ $i - 1, $i ], \@size ) or next;
            SDL::GFX::Primitives::line_color( $surface, @line, $rgba );
        }
    }
    return;
}

sub _is_finite {
    my ($value) = @_;
    return looks_like_number($value) && $value - $value == 0;
}

# The whole-pixel ends of the part of a line that is on the surface. SDL has only 16 bits for each.
sub _clipped {
    my ( $from, $to, $size ) = @_;
    my ( $enter, $leave ) = ( 0, 1 );
    for my $axis ( 0, 1 ) {
        my $run    = $to->[$axis] - $from->[$axis];
        my @bounds = map { $_ - $from->[$axis] } -1, $size->[$axis];
        return if !$run && ( $bounds[0] > 0 || $bounds[1] < 0 );
        next   if !$run;
        $enter = max( $enter, min( map { $_ / $run } @bounds ) );
        $leave = min( $leave, max( map { $_ / $run } @bounds ) );
    }
    return if $enter > $leave;
    my @ends;
    for my $part ( $enter, $leave ) {
        push @ends, map { sprintf q{%.0f}, $from->[$_] + ( $to->[$_] - $from->[$_] ) * $part } 0, 1;
    }
    return @ends;
}

1;

__END__

=head1 NAME

Collision::2D::World - many bodies: casts, move-and-slide and simulation

=head1 SYNOPSIS

    my $world = Collision::2D::World->new;
    $world->add( hash2rect { x => $_, y => -1 } ) for 0 .. 11;
    my $hero = $world->add( hash2rect { w => 0.5, h => 2 } );

    $world->move( $hero, 10, -1 );
    say join ' ', $hero->x, $hero->y;    # 10 0

=head1 DESCRIPTION

A world holds bodies of any shape, on an index that needs no bounds, cell size or rebuilding.

Every method dies on an option that it does not know, and on a body that has been removed or is from
another world. Those that return lists return their count in scalar context.

=head2 new

Takes the option C<gravity>, an C<[x, y]> that accelerates dynamic bodies. It is C<[0, 0]> by default.

=head2 gravity

=head2 set_gravity

Return and take that C<[x, y]>.

=head1 BODIES

=head2 add

Takes an entity and options, and returns a L<Collision::2D::Body>.

=over

=item type

How C<step> treats it. A C<static> body (the default) stays where it is. A C<kinematic> one follows
its own velocity, acceleration and spin, whatever it meets. A C<dynamic> one falls and bounces.

=item data

Any scalar of yours.

=item layer, mask

32 bits each; by default 1, and all of them. Two bodies meet if each one's layer has a bit in the
other's mask.

=item sensor

If true, it reports contacts and blocks nothing.

=item one_way

C<[x, y]>: it blocks only from the side that this points to.

=item mass, elasticity, friction

1, 1 and 0 by default. Two bodies' elasticities multiply, and the larger friction counts.

=back

=head2 remove

Takes any number of bodies, removes them and lets go of their data.

=head2 contains

Takes a body, and returns 1 if it is in this world, or else 0.

=head2 bodies

A list of them all, oldest first.

=head1 QUERIES

Each takes an entity and options. C<mask> keeps only the bodies whose layer has a bit in it, and
C<ignore> leaves one body out. A body may stand for its entity, and then does not see itself.

=head2 cast

Returns the moving entity's first hit within the option C<interval> (default 1), as a
L<Collision::2D::Collision> with a C<body>. On a miss it returns an empty list, or undef in scalar
context. A ray is a moving point.

    my $world = Collision::2D::World->new;
    $world->add( hash2circle( { x => 21 } ), data => 'glass', layer => 1 );
    $world->add( hash2circle( { x => 51 } ), data => 'rock',  layer => 2 );

    my $ray = hash2point { xv => 100 };
    say $world->cast($ray)->body->data;                # glass
    say $world->cast( $ray, mask => 2 )->time;         # 0.5
    say $world->nearest( hash2point {} )->distance;    # 20

=head2 cast_all

A list of all its hits: earliest first, and then oldest body first.

=head2 overlapping

A list of the bodies that overlap the entity, oldest first.

=head2 nearest

The L<Collision::2D::Separation> from the body at the least signed distance, or nothing if there is
no body.

=head1 MOVING ONE BODY

=head2 move

Takes a body of any type, dx, dy and options. It moves the body as far as the others let it, and
returns a L<Collision::2D::Moved>. The option C<response> says what it does on meeting one:

=over

=item slide

Goes on along the surface. This is the default.

=item bounce

Is reflected.

=item touch

Stops.

=item cross

Passes through, and the hit is still reported.

=item ignore

Passes through unreported.

=item a sub

Is called with each body met, and returns one of those names. It must not change the world.

=back

    my $world = Collision::2D::World->new;
    $world->add( hash2circle( { x => 4 } ), data => 'coin' );
    $world->add( hash2rect( { x => 8, y => -5, h => 10 } ), data => 'wall' );
    my $hero = $world->add( hash2circle {} );

    my $choose = sub { $_[0]->data eq 'coin' ? 'cross' : 'touch' };
    my $moved  = $world->move( $hero, 20, 0, response => $choose );
    say join ' ', $moved->x, map { $_->body->data } $moved->hits;    # 7 coin wall

=head2 check

What C<move> would return, without moving.

=head1 MOVING THEM ALL

=head2 step

Takes a time and options, runs the world for that long, and returns a list of
L<Collision::2D::Event>s in time order. Every body is swept against every other, so nothing tunnels.
In void or scalar context no events are built.

The option C<on_begin> is a sub that is called with each C<begin> event at the moment of the hit,
just after any bounce, with the world as it is then. It may add, change or remove bodies, but not
call C<step> or C<restore>. If it dies, C<step> dies with that error, the world stays as it was at
that moment, and the events so far come with the next step.

    my $world = Collision::2D::World->new;
    $world->add( hash2circle { x => $_ } ) for 20, 60;
    $world->add( hash2point( { xv => 100 } ), type => 'dynamic' );

    $world->step( 1, on_begin => sub { $world->remove( $_[0]->bodies ) } );
    say join ' ', map { $_->x } $world->bodies;    # 60

=head1 REPLAY AND ROLLBACK

=head2 copy

A new world that goes on exactly as this one would. Its bodies are new objects with the same data.
Its methods also take this world's bodies, to mean their copies, and so do those of a copy of it.

=head2 body

Takes a body of the world that this one was copied from, and returns its copy.

=head2 restore

Takes a copy, and makes this world as that one is. The bodies that you hold stay valid, even those
removed since the copy was made. Those added since are removed.

    my $world = Collision::2D::World->new;
    my $ball  = $world->add( hash2circle( { xv => 1 } ), type => 'dynamic' );

    my $saved = $world->copy;
    $world->step(5);
    $world->restore($saved);
    say $ball->x;    # 0

=head1 DRAWING

These show the hit boxes. The true-or-false options C<velocities>, C<contacts> and C<normals> add
those, and C<hits> is a reference to an array of further collisions to mark.

=head2 draw

Takes an L<SDL::Surface>, such as an L<SDLx::App>, and options, and draws on it. C<scale> is the
pixels in a unit (default 1), C<origin> is the pixel C<[x, y]> of the world's origin (default
C<[0, 0]>), and a true C<y_up> makes y grow upwards. SDL is loaded only when this is called.

=head2 to_svg

Returns an SVG document, in ASCII, that frames the whole world. It also takes C<y_up>, and C<label>:
a sub that is called with each body and returns the text to write on it.

    my $world = Collision::2D::World->new;
    $world->add( hash2rect( {} ), data => 'R&D' );
    my $svg = $world->to_svg( label => sub { $_[0]->data } );
    say $svg =~ /(R.*D)</;    # R&amp;D

=head2 strokes

For any other renderer: a list of C<[$rgba, [[x, y], ...]]>, each a line through points in the
world's coordinates.

=cut
