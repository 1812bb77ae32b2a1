#!/usr/bin/env perl

# COLLIDE_CALLS is how many calls of each kind must leave memory flat: 10000000 makes this a soak.

use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Calls;
use List::Util qw(pairs);
use Shapes;
use Storable qw(dclone);
use Test::More;

my $CALLS = $ENV{COLLIDE_CALLS} // 20_000;

package Failing {
    use overload q{0+} => sub { die "overload\n" };
    sub TIEHASH { my ($class) = @_; return bless [], $class }
    sub FETCH   { die "tie\n" }
    sub x       { die "method\n" }                            ## no critic (ProhibitBuiltinHomonyms)
    sub y       { return 0 }                                  ## no critic (ProhibitBuiltinHomonyms)
}

# Makes every call once as it is, and once with each argument wrong.
sub call_everything {
    my ( $calls, $world ) = Calls::all();
    for my $call ( @{$calls} ) {
        my ( $class, $name, @arguments ) = @{$call};
        for my $position ( 0 .. @arguments ) {
            my @spoilt = @arguments;
            $spoilt[$position] =
              ref $spoilt[$position] eq 'CODE' ? sub { die "no\n" } : [ R(), 'word' ];
            my @results = eval { $class->can($name)->( @spoilt[ 0 .. $#arguments ] ) };
        }
    }
    return dclone( $world->copy );
}

sub resident_kilobytes {
    open my $status, '<', '/proc/self/status' or return;
    my ($kilobytes) = map { /^VmRSS:\s*(\d+)/x } <$status>;
    close $status or return;
    return $kilobytes;
}

# For each kind, subs that make one call each, and then the world that they need.
sub working_calls {
    my ($kind) = @_;
    my ( undef, $world, $repeatable ) = Calls::all();
    my @subs;
    for my $call ( @{ $repeatable->{$kind} } ) {
        my ( $class, $name, @arguments ) = @{$call};
        my $function = $class->can($name);
        push @subs, sub { $function->(@arguments) };
    }
    my ( $shape, $sprite, $grid, $copy ) = ( C( 3, 0 ), undef, G(), $world->copy );
    my %more = (
        grid            => [ sub { $grid = G() }, sub { $grid->add($shape) } ],
        copying         => [ sub { $copy = $copy->copy }, sub { dclone($shape) } ],
        'world changes' => [
            sub { $sprite = {}; $sprite->{body} = $world->add( $shape, data => $sprite ) },
            sub { $world->remove( $sprite->{body} ) },
        ],
        'steps with handlers' => [
            sub {
                my $shot = $world->add( P( 6, 0, -1000 ), type => 'dynamic', data => {} );
                $world->step( 0.003,
                    on_begin => sub { $world->remove($shot) if $world->contains($shot) } );
            }
        ],
    );
    return [ @subs, @{ $more{$kind} // [] } ], $world;
}

# Each way of failing, and subs that make one such call each.
sub failing_calls {
    my $world = Collision::2D::World->new;
    my ( $shot, $rect ) = ( C( 0, 0, 1, 4 ), R( 3, -5, 1, 10 ) );
    my $ball = $world->add( $shot, type => 'dynamic' );
    my ( undef, $gone ) = map { $world->add($rect) } 1, 2;
    $world->remove($gone);
    my $orphan  = Collision::2D::World->new->add($rect);
    my $failing = bless [], 'Failing';
    tie my %tied, 'Failing';
    my $die          = sub { die "no\n" };
    my $failing_step = sub { $ball->set( entity => $shot ); $world->step( 1, on_begin => $die ) };

    # A world holds back a limited number of events from failed steps.
    survives($failing_step) for 1 .. 11_000;
    return (
        'a wrong type' => [
            sub { hash2rect( { x => 'word' } ) },
            sub { dynamic_collision( $shot, [ [$rect], {} ] ) },
            sub { $world->add( $rect, data => {}, one_way => 1 ) },
        ],
        'an unknown option' => [
            sub { $rect->with( points => [ 0, 0 ], z => 1 ) },
            sub { $world->cast( $ball, 'odd' ) }
        ],
        'a value that the core refuses' => [
            sub { hash2circle( { r => -1 } ) },
            sub { hash2polygon( { points => [ 0, 0, 1, 1, 1, 0, 0, 1 ] } ) },
            sub { $world->add( $rect, data => {}, mass => -1 ) },
        ],
        'a stale body' => [ sub { $gone->x }, sub { $orphan->x }, sub { $world->remove($orphan) } ],
        'an argument that dies' => [
            sub { hash2rect( \%tied ) },
            sub { $rect->with( x => $failing ) },
            sub { obj2rect($failing) },
        ],
        'a callback that dies' => [
            $failing_step,
            sub { $world->check( $ball, 9, 0, response => $die ) },
            sub { $world->to_svg( label => $die ) },
        ],
    );
}

sub survives {
    my ($call) = @_;
    return eval { my @results = $call->(); 1 } // 0;
}

sub stays_flat {
    my ( $kind, $variants, $should_survive, $count ) = @_;
    my $surprises = 0;
    my $run       = sub {
        my ($calls) = @_;
        $surprises += survives( $variants->[ $_ % @{$variants} ] ) != $should_survive
          for 0 .. $calls - 1;
    };
    $run->( @{$variants} * 50 );
    my $before = resident_kilobytes();
    $run->($count);
    my $growth = resident_kilobytes() - $before;
    is $surprises, 0, "$kind: each call ends as it should";
    return cmp_ok $growth, '<', 200, "$kind: $count calls add $growth kB";
}

SKIP: {
    skip 'Test::LeakTrace is not installed', 1 if !eval { require Test::LeakTrace };
    call_everything() for 1, 2;
    is Test::LeakTrace::leaked_count( sub { call_everything(); return } ), 0, 'no Perl value leaks';
}

SKIP: {
    skip 'memory cannot be measured here', 1 if !resident_kilobytes() || $ENV{COLLIDE_SANITIZED};
    stays_flat( 'every call, right and wrong', [ \&call_everything ], 1, 500 );
    for my $kind ( sort keys %{ ( Calls::all() )[2] } ) {
        my ( $variants, $world ) = working_calls($kind);
        stays_flat( $kind, $variants, 1, $CALLS );
    }
    stays_flat( @{$_}, 0, $CALLS ) for pairs failing_calls();
}

done_testing;
