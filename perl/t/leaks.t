#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Calls;
use Shapes;
use Storable qw(dclone);
use Test::More;

plan skip_all => 'Test::LeakTrace is not installed' if !eval { require Test::LeakTrace };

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

call_everything() for 1, 2;
is Test::LeakTrace::leaked_count( sub { call_everything(); return } ), 0, 'no Perl value leaks';

SKIP: {
    skip 'memory cannot be measured here', 2 if !resident_kilobytes() || $ENV{COLLIDE_SANITIZED};
    my $rounds = $ENV{COLLIDE_ROUNDS} // 1;
    my $growth = sub {
        my ( $count, $work ) = @_;
        $work->() for 1 .. $count / 10;
        my $before = resident_kilobytes();
        $work->() for 1 .. $count * $rounds;
        return resident_kilobytes() - $before;
    };
    cmp_ok $growth->( 500, \&call_everything ), '<', 200, 'memory stays flat over every call';

    my ( $stepped, $still ) = map { Collision::2D::World->new } 1, 2;
    $stepped->add( R( 0, 0, 9, 9 ), sensor => 1 );
    my $churn = sub {
        my $body = $stepped->add( C( 1, 1 ), type => 'dynamic', data => {} );
        $stepped->step(1);
        $stepped->remove($body);
        $still->remove( $still->add( R(), data => {} ) );
        $still = $still->copy;
    };
    cmp_ok $growth->( 20_000, $churn ), '<', 200, 'and as bodies and copies come and go';
}

done_testing;
