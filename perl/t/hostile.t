#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Calls;
use Config;
use Shapes;
use Test::More;

## no critic (ProhibitMultiplePackages)

package Tied {
    sub TIESCALAR { my ( $class, $fetch ) = @_; return bless \$fetch, $class }
    sub FETCH { my ($self) = @_; return ${$self}->() }
}

package TiedList {
    sub TIEARRAY  { my ( $class, $fetch ) = @_; return bless \$fetch, $class }
    sub TIEHASH   { my ( $class, $fetch ) = @_; return bless \$fetch, $class }
    sub FETCH     { my ($self) = @_; return ${$self}->() }
    sub FETCHSIZE { return 2 }
}

package Overloaded {
    use overload map( { $_ => sub { $_[0]{convert}->() } } qw("" 0+ bool &{}) ), fallback => 1;
}

package Vector {
    use overload '@{}' => sub { $_[0]{pair} };
}

sub Spawner::DESTROY {
    my ($self) = @_;
    $self->[0]->add( R() ) for 1 .. 100;
    return;
}

sub overloaded {
    my ($convert) = @_;
    return bless { convert => $convert }, 'Overloaded';
}

sub tied_containers {
    my ($fetch) = @_;
    tie my @array, 'TiedList', $fetch;
    tie my %hash,  'TiedList', $fetch;
    return \@array, \%hash;
}

sub wrong_values {
    my @sparse;
    $#sparse = 1;
    my @forged =
      map { bless \( my $bytes = 'x' x 200 ), "Collision::2D::$_" } qw(Entity::Rect World Body);
    return q{}, undef, 'word', -1, 1e300, 'nan', ~0, \1, [], \@sparse, {}, sub { }, \*STDIN,
      *STDIN, qr/x/,
      bless( {}, 'Collision::2D::Collision' ), @forged, P(), G(), Collision::2D::World->new,
      overloaded( sub { die "overload\n" } ), overloaded( sub { [] } ),
      tied_containers( sub { die "tie\n" } );
}

# Runs each call with each argument in turn handed to `$spoil`, which returns the outcome.
sub for_each_argument {
    my ($spoil) = @_;
    my ($calls) = Calls::all();
    my %errors;
    for my $index ( 0 .. $#{$calls} ) {
        for my $position ( 0 .. $#{ $calls->[$index] } - 2 ) {
            my ( $fresh, $world ) = Calls::all();
            my ( $class, $name, @arguments ) = @{ $fresh->[$index] };
            undef $fresh;
            $errors{$_}++ for $spoil->( $class->can($name), \@arguments, $position, \$world );
        }
    }
    return keys %errors;
}

sub error_of {
    my ( $function, $arguments ) = @_;
    return eval { my @results = $function->( @{$arguments} ); 1 } ? () : "$@";
}

local $SIG{__WARN__} = sub { my ($warning) = @_; fail $warning if $warning !~ /^Odd number/ };
my $internal = qr/panic|freed|bizarre|std::|vector::/ix;

subtest 'tied arguments are fetched' => sub {
    my @errors = for_each_argument sub {
        my ( $function, $arguments, $position ) = @_;
        my $value = $arguments->[$position];
        $arguments->[$position] = undef;
        tie $arguments->[$position], 'Tied', sub { $value };
        return error_of( $function, $arguments );
    };
    is_deeply \@errors, [], 'and every call works';
};

subtest 'wrong values' => sub {
    my @errors = for_each_argument sub {
        my ( $function, $arguments, $position ) = @_;
        my @given = @{$arguments};
        return error_of( $function, [ @given[ 0 .. $position - 1 ] ] ), map {
            error_of( $function,
                [ @given[ 0 .. $position - 1 ], $_, @given[ $position + 1 .. $#given ] ] )
        } wrong_values();
    };
    cmp_ok scalar @errors, '>', 100, 'are refused';
    is_deeply [ grep { /$internal/x } @errors ], [], q{in words meant for the caller};
};

subtest 'arguments that destroy the others' => sub {
    for my $disguise (qw(tied overloaded array hash)) {
        my $destructions = 0;
        my @errors       = for_each_argument sub {
            my ( $function, $arguments, $position, $world ) = @_;
            my $value   = $arguments->[$position];
            my $destroy = sub {
                $destructions++;
                ${$world}->remove( ${$world}->bodies ) if ${$world};
                undef ${$world};
                @{$_} = ()
                  for grep { ref eq 'ARRAY' && !tied @{$_} }
                  $disguise eq 'tied' ? () : @{$arguments};
                @{$arguments} = ();
                return $disguise eq 'tied' ? $value : $destructions % 2 ? 1 : R();
            };
            my %disguised = ( overloaded => overloaded($destroy) );
            @disguised{qw(array hash)} = tied_containers($destroy);
            $arguments->[$position] = $disguised{$disguise};
            tie $arguments->[$position], 'Tied', $destroy if $disguise eq 'tied';
            return error_of( $function, $arguments );
        };
        cmp_ok $destructions, '>', 5, "$disguise ones are read";
        is_deeply [ grep { /$internal/x } @errors ], [], 'safely';
    }
};

subtest 'objects that act as arrays and subs' => sub {
    my @corners = map { bless { pair => $_ }, 'Vector' } [ 0, 0 ], [ 2, 0 ], [ 0, 2 ];
    is scalar hash2polygon( { points => \@corners } )->vertices, 3, 'are points';
    my $world  = Collision::2D::World->new;
    my ($hero) = map { $world->add( R($_) ) } 0, 3;
    my $choose = overloaded(
        sub {
            sub { 'bounce' }
        }
    );
    is $world->move( $hero, 4, 0, response => $choose )->x, 0, 'and responses';
};

subtest 'options swallowed by a constructor' => sub {
    my @warnings;
    local $SIG{__WARN__} = sub { push @warnings, @_ };
    Collision::2D::World->new->add( hash2circle { x => 1 }, type => 'dynamic' );
    like "@warnings", qr/^hash2circle[ ]ignores[ ]all[ ]but[ ]its[ ]first/x, 'draw a warning';
};

subtest 'tampering with objects' => sub {
    my $rect = R( 1, 2 );
    ${$rect} = 'overwritten';
    {
        our $alias;    ## no critic (ProhibitPackageVars)
        local *alias = $rect;
        local $alias = 1;
    }
    is $rect->y, 2, 'an entity outlasts assignment and local';
    bless $rect, 'Collision::2D::World';
    dies_like { $rect->bodies } qr/must be a world/;
    dies_like { Collision::2D::Entity::Grid::add( R(), R() ) } qr/must be a grid/;
    dies_like { R()->STORABLE_thaw( 1, 12_345 ) } qr/not made by/;
};

subtest 'data whose destructor uses the world' => sub {
    my $world = Collision::2D::World->new;
    $world->remove( map { $world->add( R(), data => bless [$world], 'Spawner' ) } 1, 2 );
    is scalar $world->bodies, 200, 'runs once the removal is over';
};

# Only a thread's interpreter frees every last value when it ends.
my @endings = ( 'build()', 'build()->step( 9, on_begin => sub { exit } )' );
push @endings, 'use threads; build(); threads->create( sub { build(); 1 } )->join'
  if $Config{useithreads};
for my $ending (@endings) {
    my $program = <<'PROGRAM' . $ending;
use Collision::2D ':all';
$SIG{__WARN__} = sub { require POSIX; print STDERR @_; POSIX::_exit(1) };
sub Late::DESTROY { my ($self) = @_; eval { $self->{body}->x }; eval { $self->{world}->bodies } }
sub build {
    my $w = Collision::2D::World->new;
    for my $x ( 0, 5 ) {
        my $data = bless { world => $w }, 'Late';
        $data->{body} = $w->add( hash2circle( { x => $x, xv => 1 - $x } ), type => 'dynamic', data => $data );
    }
    push our @kept, $w->copy, $w->cast( hash2point { x => -3, xv => 9 } );
    return $w;
}
PROGRAM
    is system( $^X, ( map { "-I$_" } @INC ), '-we', $program ), 0, "global destruction: $ending";
}

done_testing;
