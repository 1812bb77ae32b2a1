#!/usr/bin/env perl
use 5.026;
use warnings;

use lib 't/lib';
use Collision::2D ':all';
use Scalar::Util qw(weaken);
use Shapes;
use Test::More;

sub names {
    my @bodies = @_;
    return join q{ }, map { $_->data } @bodies;
}

subtest 'bodies' => sub {
    my $world = Collision::2D::World->new;
    my $body  = $world->add( C( 1, 2, 3, 4, 5 ), data => 'ball' );
    my $state = sub {
        join q{ },
          map { printed( $body->$_ ) // q{-} }
          qw(x y xv yv data type layer mask sensor one_way mass);
    };
    is $state->(), '1 2 4 5 ball static 1 4294967295 0 - 1', 'defaults';
    $body->set(
        x       => 9,
        type    => 'dynamic',
        layer   => 4,
        mask    => ~1,
        sensor  => 1,
        one_way => [ 0, 1 ],
        mass    => 2
    );
    my $changed = '9 2 4 5 ball dynamic 4 4294967294 1 0 1 2';
    is $state->(), $changed, 'set';

    dies_like { $body->set( x    => 0, mass  => -1, data => 0 ) } qr/^mass/;
    dies_like { $body->set( w    => 1, layer => 1 ) } qr/no w or h/;
    dies_like { $body->set( x    => 0, layer => 1.5 ) } qr/^layer must be a whole number/;
    dies_like { $body->set( x    => 0, mask  => 2**32 ) } qr/^mask must be/;
    dies_like { $body->set( type => 'ghost' ) } qr/^type must be 'static'/;
    dies_like { $world->add( R(), sensr => 1 ) } qr/^unknown option "sensr"/;
    is $state->(),            $changed, 'a refused call changes nothing';
    is scalar $world->bodies, 1,        'and adds nothing';

    is $body->set( xv     => 1 > 2 && 5 )->xv,                           0, 'false is the number 0';
    is $body->set( entity => R(), w => 3, one_way => undef )->entity->w, 3, 'a new entity';
    is $body->one_way, undef, 'one_way can be undone';
    ok $body == ( $world->bodies )[0] && $body->world == $world, 'the same objects come back';
};

subtest 'stale and foreign bodies' => sub {
    my ( $world, $other ) = map { Collision::2D::World->new } 1, 2;
    my ( $gone, $kept ) = map { $world->add( R() ) } 1, 2;
    my $foreign = $other->add( R() );
    $world->remove( $gone, $gone );
    my $reuser = $world->add( R() );
    dies_like { $gone->x } qr/has been removed/;
    dies_like { $gone->set( data => 1 ) } qr/has been removed/;
    dies_like { $world->remove( $kept, $gone ) } qr/has been removed/;
    dies_like { $world->move( $foreign, 1, 1 ) } qr/another world/;
    is join( q{}, map { $world->contains($_) } $gone, $kept, $reuser, $foreign ), '0110',
      'contains';
    undef $world;
    dies_like { $kept->x } qr/world no longer exists/;
};

subtest 'the life of data' => sub {
    for my $ending ( 'removal', 'removal after a step', 'the end of the world' ) {
        my $world  = Collision::2D::World->new;
        my $sprite = {};
        my $body   = $sprite->{body} = $world->add( R(), data => $sprite );
        weaken $sprite;
        ok $sprite, 'a body keeps its data alive';
        $world->step(1) if $ending =~ /step/x;
        $ending =~ /removal/x ? $world->remove($body) : undef $world;
        ok !$sprite && !defined $body->data, "until $ending";
    }
};

subtest 'a sprite that holds its body and its last hit' => sub {
    my $world  = Collision::2D::World->new;
    my $sprite = {};
    $sprite->{body} = $world->add( R(), data => $sprite );
    $sprite->{hit}  = $world->cast( P( -1, 0.5, 2 ) );
    my $saved = $world->copy;
    $sprite->{twin} = $saved->body( $sprite->{body} );
    $world->restore($saved);
    weaken $_ for $world, $saved;
    ok !$world && !$saved, 'keeps neither the world nor its copy alive';
    weaken $sprite;
    ok !$sprite, 'nor itself';
};

subtest 'a long chain of worlds' => sub {
    my $latest = [];
    weaken( my $first = $latest );
    for ( 1 .. 50_000 ) {
        my $world = Collision::2D::World->new;
        $world->add( P(), data => $latest );
        $latest = $world;
    }
    undef $latest;
    ok !$first, 'is freed without recursion';
};

subtest 'queries' => sub {
    my $world = Collision::2D::World->new;
    my $far   = $world->add( R( 9, 0 ), data => 'far', layer => 2 );
    my $near  = $world->add( R( 4, 0 ), data => 'near' );
    my $ball  = C( 0, 0.5, 1, 10 );
    my $hit   = $world->cast($ball);
    $near->set( y => 0.25 );
    is join( q{ }, $hit->time, $hit->axis, printed( $hit->normal ), $hit->ent2->y ),
      '0.3 x -1 0 0', 'cast';
    ok $hit->body == $near && $hit->ent1 == $ball, 'names the body and the mover';
    is names( map { $_->body } $world->cast_all($ball) ), 'near far', 'cast_all';
    is $world->cast( $ball, mask   => 2 )->time,     0.8, 'mask';
    is $world->cast( $ball, ignore => $near )->time, 0.8, 'ignore';
    is_deeply [ $world->cast( $ball, interval => 0.25 ) ], [], 'a miss';
    dies_like { $world->cast( $ball, interval => -1 ) } qr/^interval/;
    is names( $world->overlapping( R( 0, 0, 20, 1 ) ) ), 'far near', 'overlapping';
    is names( $world->nearest($far)->body ),             'near',     'a body does not see itself';

    my $sunk = $world->cast( C( 3.5, 0.5, 1, -1 ) );
    is_deeply [ $sunk->depth, $sunk->axis ], [ 0.5, undef ], 'a sunk ball is no exception';
};

subtest 'move' => sub {
    my $world = Collision::2D::World->new;
    my $wall  = $world->add( R( 3, -9, 1, 18 ) );
    my $hero  = $world->add( R() );
    my %ends  = (
        slide  => '2 4 1',
        bounce => '0 4 1',
        touch  => '2 2 1',
        cross  => '4 4 1',
        ignore => '4 4 0'
    );
    for my $name ( sort keys %ends ) {
        for my $response ( $name, sub { $_[0] == $wall && $name } ) {
            my $moved = $world->check( $hero, 4, 4, response => $response );
            is join( q{ }, $moved->x, $moved->y, scalar $moved->hits ), $ends{$name}, $name;
        }
    }
    dies_like { $world->move( $hero, 4, 4, response => 'stick' ) } qr/^response must be/;
    dies_like {
        $world->move( $hero, 4, 4, response => sub { } )
    }
    qr/response sub returns .* undef/;
    dies_like {
        $world->move( $hero, 4, 4, response => sub { die "mine\n" } )
    }
    qr/^mine$/;
    dies_like {
        $world->move( $hero, 4, 4, response => sub { $world->remove($wall) } )
    }
    qr/must not change/;
    is $hero->x, 0, 'neither checks nor errors move the body';

    my ($hit) = $world->move( $hero, 4, 4 )->hits;
    is join( q{ }, $hero->x, $hero->y, $hit->time, printed( $hit->normal ) ), '2 4 0.5 -1 0',
      'a slide';
    ok $hit->body == $wall, 'names what it met';
};

subtest 'pictures' => sub {
    my $world = Collision::2D::World->new;
    $world->add( R( 1, 2, 3, 4 ), data => "<caf\x{e9} \x{263a}>" );
    like $world->to_svg( label => sub { $_[0]->data } ), qr/&lt;caf&\#233;[ ]&\#9786;&gt;/x,
      'a label';
    dies_like {
        $world->to_svg( label => sub { $world->add( R() ) } )
    }
    qr/must not change/;
    cmp_ok scalar $world->strokes( hits => [ $world->cast( P( 0, 3, 9 ) ) ], normals => 1 ), '>',
      scalar $world->strokes, 'hits are marked';
    ok !$INC{'SDL.pm'}, 'SDL is not loaded';
    dies_like { $world->draw( {} ) } qr/needs an SDL::Surface/;
};

done_testing;
