#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Config;
use if $Config{useithreads}, 'threads';
use Shapes;
use Storable qw(dclone nfreeze thaw);
use Test::More;

# One object of every class.
sub everything {
    my $world  = Collision::2D::World->new;
    my $sprite = { name => 'ball' };
    my $ball = $sprite->{body} = $world->add( C( 0, 0, 1, 4 ), type => 'dynamic', data => $sprite );
    my $wedge = hash2polygon { x => 3, points => [ 0, -5, 2, 0, 0, 5 ] };
    $world->add($wedge);
    my $moved = $world->check( $ball, 9, 0 );
    my ($event) = $world->step(0.75);
    return [
        $ball,  $world, $wedge, G($wedge), P( 0, 0, 6 )->collide($wedge),
        $moved, $event, $world->nearest($ball)
    ];
}

sub exercised {
    my ($objects) = @_;
    my ( $ball, $world, $wedge, $grid, $hit, $moved, $event, $nearest ) = @{$objects};
    $world->step(1);
    return join q{ }, $ball->x, $ball->data->{body} == $ball, $ball->world == $world,
      P( 1, 0, 8 )->collide($grid)->ent2 == $wedge, $hit->ent2 == $wedge, $hit->time,
      ( $moved->hits )[0]->body == $nearest->body, scalar grep { $_ == $ball } $event->bodies;
}

my $expected = '-3 1 1 1 1 0.5 1 1';
my $objects  = everything();

is exercised( dclone($objects) ),                                   $expected, 'dclone';
is exercised( [ reverse @{ dclone( [ reverse @{$objects} ] ) } ] ), $expected, 'in either order';
dies_like { dclone( $objects->[0] )->x } qr/world no longer exists/;
dies_like { nfreeze( $objects->[1] ) } qr/dclone, but not stored/;

for my $entity (
    P( 1, 2, 3, 4 ),
    C( 1, 2, 0.1 )->with( acceleration => [ 0, -9.8 ] ),
    R( 1, 2, 3, 4 )->with( radius => 1, spin => 2, pivot => [ 7, 7 ] ),
    R( 1, 2, 3, 4 )->turned(0.3),
    hash2segment( { x2 => 0.1, y2 => 3 } ),
    hash2capsule( { x2 => 0.1, y2 => 3 } ),
  )
{
    my @both = map { [ ref, $_->vertices, $_->bounds, $_->advanced(1)->vertices ] } $entity,
      thaw( nfreeze($entity) );
    is_deeply $both[1], $both[0], "a $entity can be stored";
}
cmp_ok thaw( nfreeze( P( 0.1 + 0.2 ) ) )->x, q{==}, 0.1 + 0.2, 'to the last bit';
is P( 1, 0, 8 )->collide( thaw( nfreeze( $objects->[3] ) ) )->time, 0.25, 'and a grid';

SKIP: {
    skip 'this Perl has no threads', 3 if !$Config{useithreads};
    my @threads = map { threads->create( \&exercised, $objects ) } 1, 2;
    is $_->join, $expected, 'a thread has its own copies' for @threads;
    is exercised( threads->create( \&everything )->join ), $expected, 'and can return objects';
}

my $child = open( my $pipe, q{-|} ) // die "fork: $!\n";
if ( !$child ) {
    print exercised($objects);
    exit;
}
is scalar <$pipe>, $expected, 'so has a forked process';
ok close $pipe, 'which exits cleanly';

is exercised($objects), $expected, 'none of that touched the originals';

done_testing;
