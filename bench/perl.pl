#!/usr/bin/env perl
# Times the Perl module. Usage: perl.pl [FILTER [SEED [wide]]]
#
# A floor is the same Perl code with empty subs in place of ours, and an empty call is one turn of a
# loop that calls an empty sub with the arguments of dynamic_collision.
use 5.036;

## no critic (ProhibitSubroutinePrototypes ProhibitManyArgs): it takes signatures for prototypes

use Collision::2D ':all';
use List::Util  qw(min sum0);
use Storable    qw(dclone);
use Time::HiRes qw(clock_gettime CLOCK_THREAD_CPUTIME_ID);

my ( $filter, $seed, $wide ) = ( $ARGV[0] || q{.}, $ARGV[1] // 1, $ARGV[2] );
my $TURN = 8 * atan2 1, 1;
STDOUT->autoflush;

# Timing

sub nothing { }    ## no critic (RequireFinalReturn)

sub now () { return clock_gettime(CLOCK_THREAD_CPUTIME_ID) }

# Nanoseconds for one call of `$work`, over enough calls to fill a millisecond. The clock is slow to
# read, so they come in runs that double.
sub timed ($work) {
    my ( $start, $calls, $spent ) = ( now(), 0, 0 );
    while ( $spent < 1e-3 ) {
        $work->() for 0 .. $calls;
        $calls += $calls + 1;
        $spent = now() - $start;
    }
    return $spent * 1e9 / $calls;
}

sub sweeps ( $sweep, $pairs ) {
    return sub {
        my $hits = 0;
        for my $pair ( @{$pairs} ) {
            my $hit = $sweep->( $pair->[0], $pair->[1], interval => 1 );
            $hits++ if $hit;
        }
        return $hits;
    };
}

# `$prepare` returns the count of operations, the work, and perhaps its floor. The work returns a
# checksum.
sub row ( $name, $target, $prepare ) {
    return if $name !~ $filter;
    srand $seed;
    my ( $count, $work, $floor ) = $prepare->();
    my $unit      = $floor ? $count : 1000;
    my $yardstick = $floor // sweeps( \&nothing, [ map { [ 0, 0 ] } 1 .. $unit ] );
    my $checksum  = $work->();
    my @best      = ( 9**9**9 ) x 2;
    my $deadline  = now() + ( $target ? 0.5 : 0.02 );
    my $rounds    = 0;

    while ( $rounds++ < 3 || now() < $deadline ) {
        @best =
          ( min( $best[0], timed($work) / $count ), min( $best[1], timed($yardstick) / $unit ) );
    }
    say join "\t", $name, $best[0], $best[0] / $best[1], $floor ? 'floors' : 'empty calls',
      $target // q{},
      sprintf '%.9g', $checksum;
    return;
}

# A row for `$operation` on each of the cases in turn, as $_. It pays for one call of that sub.
sub operation ( $name, $cases, $operation ) {
    return row $name, undef, sub {
        my @cases = $cases->();
        return scalar @cases, sub {
            my $results = 0;
            $results += () = $operation->() for @cases;
            return $results;
        };
    };
}

# Cases

sub between ( $low, $high ) { return $low + rand( $high - $low ) }

sub heading ( $low, $high ) {
    my ( $speed, $angle ) = ( between( $low, $high ), rand $TURN );
    return xv => $speed * cos $angle, yv => $speed * sin $angle;
}

sub outline ( $count, $radius, $dent = 1 ) {
    my @radii = ( $radius, $radius * $dent );
    return [
        map {
            [
                $radii[ $_ % 2 ] * cos( $TURN * $_ / $count ),
                $radii[ $_ % 2 ] * sin( $TURN * $_ / $count )
            ]
        } 1 .. $count
    ];
}

sub ends ($size) { return x2 => between( -$size, $size ), y2 => between( -$size, $size ) }

my @KINDS = qw(point circle rect segment capsule hexagon star);
my %MAKE  = (
    point   => sub ($size) { hash2point {} },
    circle  => sub ($size) { hash2circle { radius => $size } },
    rect    => sub ($size) { hash2rect { w => 2 * $size, h => between( 0.5, 4 ) } },
    segment => sub ($size) { hash2segment( { ends( 2 * $size ) } ) },
    capsule => sub ($size) { hash2capsule { radius => $size / 2,           ends( 2 * $size ) } },
    hexagon => sub ($size) { hash2polygon { points => outline( 6, $size ), angle => rand $TURN } },
    star    =>
      sub ($size) { hash2polygon { points => outline( 10, $size, 0.5 ), angle => rand $TURN } },
);

# Pairs that start apart, of which one in `$period` hits.
sub pairs ( $mover_kind, $target_kind, $count, $period ) {
    my @pairs;
    while ( @pairs < $count ) {
        my ( $x, $y ) = map { between( -50, 50 ) } 1, 2;
        my $target = $MAKE{$target_kind}->( between( 0.25, 2 ) )->with( x => $x, y => $y );
        my $mover  = $MAKE{$mover_kind}->( between( 0.1, 1 ) )
          ->with( x => $x + between( -6, 6 ), y => $y + between( -6, 6 ), heading( 0, 8 ) );
        my $wanted = $target_kind ne 'point' && @pairs % $period == 0;
        push @pairs, [ $mover, $target ]
          if distance( $mover, $target ) >= 0.02 && !$mover->collide($target) == !$wanted;
    }
    return @pairs;
}

# Unit tiles in runs of 3 to 12, 70% of them level, that fill 20% of a square.
sub tiles ($count) {
    my ( $side, %taken, @tiles ) = int sqrt $count / 0.2;
    while ( @tiles < $count ) {
        my @at    = map { int rand $side } 1, 2;
        my $along = rand() < 0.7 ? 0 : 1;
        for ( 1 .. 3 + int rand 10 ) {
            push @tiles, hash2rect { x => $at[0], y => $at[1] } if !$taken{"@at"}++;
            last if ++$at[$along] >= $side || @tiles == $count;
        }
    }
    return @tiles;
}

# Circles that start near the tiles and clear of them, and go up to 4.
sub short_casts ( $count, @tiles ) {
    my ( $grid, @casts ) = grid_of(@tiles);
    while ( @casts < $count ) {
        my $near = $tiles[ rand @tiles ];
        my $cast = hash2circle {
            r => 0.4,
            heading( 0, 4 ), map { $_ => $near->$_ + between( -3, 4 ) } qw(x y)
        };
        push @casts, $cast if !touching( $cast, $grid );
    }
    return @casts;
}

sub grid_of (@children) {
    my $grid = hash2grid { x => 0, y => 0, cells => 1 + sqrt( @children / 0.2 ), cell_size => 1 };
    $grid->add( \@children );
    return $grid;
}

sub world_of ( $entities, @options ) {
    my $world = Collision::2D::World->new;
    $world->add( $_, @options ) for @{$entities};
    return $world;
}

# Elastic balls that fill a tenth of a walled box.
sub balls ($count) {
    my ( $across, $spacing ) = ( int sqrt $count, 0.56 );
    my $side  = $across * $spacing;
    my $world = world_of(
        [
            map { ( hash2rect( { x => $_, h => $side } ), hash2rect( { y => $_, w => $side } ) ) }
              -1,
            $side
        ]
    );
    for my $i ( 0 .. $across**2 - 1 ) {
        my %at = (
            x => ( $i % $across + 0.5 ) * $spacing,
            y => ( int( $i / $across ) + 0.5 ) * $spacing
        );
        $world->add( hash2circle( { %at, r => 0.1, heading( 3, 3 ) } ), type => 'dynamic' );
    }
    return $world;
}

# The rows with targets

sub three_calls ( $make_rect, $make_circle, $sweep, $cases ) {
    return sub {
        my $hits = 0;
        for my $case ( @{$cases} ) {
            my ( $x, $y, $radius, $xv, $yv, $wall_x, $wall_y, $w, $h ) = @{$case};
            my $wall = $make_rect->( { x => $wall_x, y => $wall_y, w => $w, h => $h } );
            my $ball =
              $make_circle->( { x => $x, y => $y, radius => $radius, xv => $xv, yv => $yv } );
            my $hit = $sweep->( $ball, $wall, interval => 1 );
            $hits++ if $hit;
        }
        return $hits;
    };
}

# A frame of a shooter on an 800 by 600 screen. Whatever is hit starts again at the screen's edge,
# and so, a few at a time, does whatever has left it.
sub shooter () {
    my $world   = Collision::2D::World->new;
    my @bullets = map {
        $world->add(
            hash2point( { x => rand 800, y => rand 600, yv => -600 } ),
            type  => 'dynamic',
            layer => 1,
            mask  => 2
        )
    } 1 .. 500;
    my @enemies = map {
        $world->add(
            hash2rect( { x => rand 800, y => rand 300, w => 16, h => 12, xv => 40 } ),
            type  => 'kinematic',
            layer => 2,
            mask  => 1
        )
    } 1 .. 200;
    my $hits;
    my $on_begin = sub ($event) {
        $hits++;
        $_->set( x => rand 800, y => 600, xv => 0, yv => -600 )
          for grep { $_->layer == 1 } $event->bodies;
    };
    my $frame = sub {
        $world->step( 1 / 60, on_begin => $on_begin );
        for my $bullet ( map { $bullets[ rand @bullets ] } 1 .. 25 ) {
            $bullet->set( y => 600 ) if $bullet->y < 0;
        }
        my $enemy = $enemies[ rand @enemies ];
        $enemy->set( x => 0 ) if $enemy->x > 800;
    };
    $frame->() for 1 .. 60;
    my $start = $world->copy;
    return 30, sub {
        $world->restore($start);
        srand $seed;
        $hits = 0;
        $frame->() for 1 .. 30;
        return $hits;
    };
}

sub targeted_rows () {
    row 'hash2rect, hash2circle and dynamic_collision, a hit', 1.8, sub {
        my @cases;
        for my $pair ( pairs( 'circle', 'rect', 1000, 1 ) ) {
            my ( $ball, $wall ) = @{$pair};
            push @cases,
              [ ( map { $ball->$_ } qw(x y radius xv yv) ), map { $wall->$_ } qw(x y w h) ];
        }
        return 1000, three_calls( \&hash2rect, \&hash2circle, \&dynamic_collision, \@cases ),
          three_calls( ( \&nothing ) x 3, \@cases );
    };
    row 'dynamic_collision on ready entities, a hit', 3, sub {
        my @pairs = pairs( 'circle', 'rect', 1000, 1 );
        return 1000, map { sweeps( $_, \@pairs ) } \&dynamic_collision, \&nothing;
    };
    row 'a circle against an array of 1,000 rects', 60, sub {
        my @tiles = tiles(1000);
        my @casts = short_casts( 100, @tiles );
        return 100, sub {
            sum0 map { $_->time } map { dynamic_collision( $_, \@tiles ) } @casts;
        };
    };
    row 'a short cast against a grid of 10,000 tiles', 6, sub {
        my @tiles = tiles(10_000);
        my $grid  = grid_of(@tiles);
        return 1000,
          sweeps( \&dynamic_collision, [ map { [ $_, $grid ] } short_casts( 1000, @tiles ) ] );
    };
    row '500 bullets against 200 moving enemies, a frame', 1500, \&shooter;
    return;
}

# The wide rows

sub matrix_rows ( $mover, $target ) {
    my $pairs = sub { pairs( $mover, $target, 200, 2 ) };
    my %motions =
      ( sweep => [], gravity => [ acceleration => [ 0, -4 ] ], spin => [ spin => 1.5 ] );
    for my $motion (qw(sweep gravity spin)) {
        my $changed = $motion eq 'spin' ? 1 : 0;
        operation "$mover-$target: $motion", sub {
            my @pairs = $pairs->();
            $_->[$changed] = $_->[$changed]->with( @{ $motions{$motion} } ) for @pairs;
            return @pairs;
        }, sub { dynamic_collision( @{$_} ) };
    }
    for my $question (qw(intersection touching distance separation)) {
        my $ask = Collision::2D->can($question);
        operation "$mover-$target: $question", sub {
            map { [ $_->[0]->advanced(0.7), $_->[1] ] } $pairs->();
        }, sub { $ask->( @{$_} ) || () };
    }
    return;
}

sub method_rows ( $label, $objects, @calls ) {
    for my $call (@calls) {
        my ( $method, @arguments ) = ref $call ? @{$call} : $call;
        operation "$method: $label", $objects, sub { $_->$method(@arguments) };
    }
    return;
}

sub entity_rows () {
    my $hashes = sub {
        map {
            {
                x         => rand,
                y         => rand,
                w         => 2,
                r         => 0.25,
                x2        => 3,
                cells     => 9,
                cell_size => 1,
                heading( 0, 8 )
            }
        } 1 .. 200;
    };
    for my $name (qw(hash2point hash2circle hash2rect hash2segment hash2capsule hash2box hash2grid))
    {
        my $make = Collision::2D->can($name);
        operation "$name: small", $hashes, sub { $make->($_) };
    }
    my $rects = sub { tiles(200) };
    operation 'Rect->new: small',     $hashes, sub { Collision::2D::Entity::Rect->new( %{$_} ) };
    operation 'obj2rect: small',      $rects,  sub { obj2rect($_) };
    operation 'normalize_vec: small', $rects,  sub { normalize_vec( [ 3, 4 ] ) };
    method_rows 'small', $rects, qw(x xv w typename pivot);
    for ( [ small => 10, 200 ], [ large => 10_000, 2 ] ) {
        my ( $label, $corners, $count ) = @{$_};
        my $keys =
          sub { ( { points => outline( $corners, $corners, 1 - 1 / $corners ) } ) x $count };
        my $polygons = sub { ( hash2polygon( ( $keys->() )[0] ) ) x $count };
        operation "hash2polygon: $label", $keys, sub { hash2polygon($_) };
        method_rows $label, $polygons, qw(vertices points bounds), [ with => x => 1 ],
          [ advanced => 1 ],
          [ turned   => 1 ], [ inset => 0.01 ],
          [ collide  => hash2circle { x => $corners + 3, xv => -9 } ];
    }
    my $hits = sub {
        map { dynamic_collision( @{$_} ) } pairs( 'circle', 'rect', 200, 1 );
    };
    method_rows 'small', $hits, qw(time ent1 axis vaxis normal point invert bounce_vector bounce);
    return;
}

sub world_rows ( $label, $size ) {
    my ( @tiles, $grid, $world, $hero, @casts );
    my $casts = sub {
        @tiles = tiles($size)              if !@tiles;
        @casts = short_casts( 20, @tiles ) if !@casts;
        $grid  //= grid_of(@tiles);
        $world //= world_of( \@tiles );
        $hero  //= $world->add( $casts[0], layer => 2 );
        return @casts;
    };
    my $once = sub { ( $casts->() )[0] };
    operation "sweep an array: $label",    $casts, sub { dynamic_collision( $_, \@tiles ) };
    operation "overlap an array: $label",  $casts, sub { intersection( $_, \@tiles ) };
    operation "sweep a grid: $label",      $casts, sub { dynamic_collision( $_, $grid ) };
    operation "overlap a grid: $label",    $casts, sub { intersection( $_, $grid ) };
    operation "cells of a circle: $label", $casts, sub { $grid->cells_intersect_circle($_) };
    for my $query (qw(cast cast_all overlapping nearest)) {
        operation "$query: $label", $casts, sub { $world->$query( $_, mask => 1 ) };
    }
    for my $method (qw(check move)) {
        operation "$method: $label", $casts,
          sub { $world->$method( $hero, $_->xv / 10, $_->yv / 10 ) };
    }
    operation "add and remove: $label",  $casts, sub { $world->remove( $world->add($_) ) };
    operation "set: $label",             $casts, sub { $hero->set( x => $_->x, y => $_->y ) };
    operation "a body's x: $label",      $casts, sub { $hero->x };
    operation "a body's entity: $label", $casts, sub { $hero->entity };
    operation "fill a grid: $label",     $once,  sub { $_->collide( grid_of(@tiles) ) };
    operation "fill a world: $label",    $once,  sub { world_of( \@tiles )->cast($_) };
    operation "table: $label",           $once,  sub { $grid->table };
    operation "dclone: $label",          $once,  sub { dclone($world) };
    method_rows $label, sub { $once->() && $world }, qw(bodies copy strokes to_svg);
    operation "step of balls: $label", sub { balls($size) }, sub { $_->step( 1 / 60 ) };
    return;
}

if ($wide) {
    for my $first ( 0 .. $#KINDS ) {
        matrix_rows( $KINDS[$first], $_ ) for @KINDS[ $first .. $#KINDS ];
    }
    say q{};    # An empty line starts another table.
    entity_rows();
    world_rows( small => 100 );
    world_rows( large => 10_000 );
}
else {
    targeted_rows();
}
