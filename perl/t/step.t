#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Carp         qw(croak);
use Scalar::Util qw(weaken);
use Shapes;
use Test::More;

sub told {
    my @events = @_;
    return join q{, }, map {
        join q{ }, $_->type, $_->time,
          sort map { $_->data }
          $_->bodies
    } @events;
}

# A ball that runs through the sensors A and B.
sub course {
    my $world = Collision::2D::World->new;
    return $world, $world->add( C( 0, 0, 1, 10 ), type => 'dynamic', data => 'ball' ),
      $world->add( R( 3, -1, 1, 2 ), sensor => 1, data => 'A' ),
      $world->add( R( 7, -1, 1, 2 ), sensor => 1, data => 'B' );
}

subtest 'events' => sub {
    my $world = Collision::2D::World->new( gravity => [ 0, -2 ] );
    my $ball  = $world->add( C( 0, 2 ), type => 'dynamic', data => 'ball' );
    $world->add( R( -5, -1, 10, 1 ), data => 'floor' );
    my @events = $world->step(1.5);
    is told(@events), 'begin 1 ball floor, end 1 ball floor', 'a bounce';
    ok( ( $events[0]->bodies )[0] == $ball, 'the dynamic body comes first' );
    is printed( $events[0]->normal ), '0 1', 'its normal';
    cmp_ok distance( P( @{ $events[0]->point } ), P() ), '<', 1e-12, 'its point';
    is printed( [ $ball->y, $ball->yv ] ), '1.75 1', 'the ball is on its parabola';
    dies_like { $world->step($_) } qr/^dt/ for -1, 'inf', 'nan', undef;
    dies_like { $world->step( 1, on_begin => 'name' ) } qr/^on_begin must be a sub/;
    $world->set_gravity( [ 3, 4 ] );
    is printed( $world->gravity ), '3 4', 'gravity';
};

subtest 'removed bodies are still named' => sub {
    my ( $world, undef, @sensors ) = course();
    is told( $world->step( 1, on_begin => sub { $world->remove( splice @sensors ) } ) ),
      'begin 0.2 A ball, end 0.2 A ball', 'removed by a handler';

    ( $world, undef, my $sensor ) = course();
    $world->step(0.3);
    $world->remove($sensor);
    $world->add( R( 50, 50 ), data => 'its successor' );
    my @events = $world->step(0.1);
    is told(@events),                                       'end 0 A ball', 'removed between steps';
    is scalar( grep { $_ == $sensor } $events[0]->bodies ), 1,              'as the same object';
};

subtest 'handlers' => sub {
    my ( $world, $ball ) = course();
    my @seen;
    local $@ = 'untouched';
    $world->step( 1, on_begin => sub { push @seen, $ball->x } );
    is "@seen $@", '2 6 untouched', 'see the world at the moment of the hit';

    ( $world, $ball ) = course();
    my $error = bless {}, 'Error';
    ok !eval {
        $world->step( 1, on_begin => sub { croak $error } );
    } && $@ == $error, 'an error arrives whole';
    dies_like {
        $world->step( 1, on_begin => sub { $world->step(1) } )
    }
    qr/handler/;
    $ball->set( x => 0 );
    like told( $world->step(1) ), qr/begin[ ]0.2[ ]A/x, 'and the world goes on';

    ($world) = course();
    my $copy = $world->copy;
    dies_like {
        $world->step( 1, on_begin => sub { $world->restore($copy) } )
    }
    qr/own handler/;

    ($world) = course();
    weaken( my $watch = $world );
    my $handler;
    $handler = sub { undef $world; undef $handler };
    is scalar $world->step( 1, on_begin => $handler ), 4, 'one may drop the world and itself';
    ok !$watch, 'which is then freed';

    ($world) = course();
    for (1) {
        no warnings 'exiting';    ## no critic (ProhibitNoWarnings)
        dies_like {
            $world->step( 1, on_begin => sub { last } )
        }
        qr/outside a loop/;
    }
};

subtest 'copies' => sub {
    my ( $world, $ball, $sensor ) = course();
    $world->step(0.3);
    my $copy = $world->copy;
    my $rest = 'end 0.2 A ball, begin 0.3 B ball';
    is told( $copy->step(0.5) ),                      $rest, 'a copy goes on';
    is join( q{ }, $ball->x, $copy->body($ball)->x ), '3 8', 'by itself';
    my @added = map { $_->add( P( 50, 50 ) ) } $world, $copy;
    dies_like { $copy->remove( $added[0] ) } qr/another world/;
    $world->remove( $added[0] );

    my $saved = $world->copy;
    for ( 1, 2 ) {
        $world->remove($sensor);
        $ball->set( data => 'changed' );
        my $later = $world->add( R( 5, -1 ) );
        $world->step(9) for 1 .. 3;
        $world->restore($saved);
        is join( q{ }, $ball->x, $sensor->x, $world->contains($later) ), '3 3 0',
          'restore revives bodies';
        is told( $world->step(0.5) ), $rest, 'and their contacts and data';
    }
};

subtest 'a copy of a copy' => sub {
    my $world = Collision::2D::World->new;
    my $ball  = $world->add( C( 3, 0 ), data => 'ball' );
    my $saved = $world->copy->copy->copy;
    is $saved->body($ball)->data, 'ball', 'knows the first bodies';
    $world->remove($ball);
    $world->restore($saved);
    is $ball->x, 3, 'and revives them';
};

subtest 'data that refers to its world' => sub {
    my $world = Collision::2D::World->new;
    $world->add( C(), type => 'dynamic', data => { world => $world } );
    $world->step(1);
    $world->remove( $world->bodies );
    weaken($world);
    ok !$world, 'lets go of it when the bodies are removed';
};

done_testing;
