#!/usr/bin/env perl
use 5.026;
use warnings;

use Collision::2D ':all';
use File::Find qw(find);
use Test::More;

my @packages;
find( sub { push @packages, $File::Find::name =~ s{\Alib/|[.]pm\z}{}grx =~ s{/}{::}grx if -f },
    'lib' );
cmp_ok scalar @packages, '>=', 7, 'the packages were found';

for my $package ( sort @packages ) {
    my $program = <<"PROGRAM";
BEGIN { \$SIG{__WARN__} = sub { exit 2 } }
use $package;
my \$rect = Collision::2D::Entity::Rect->new( w => 3 );
exit !( \$rect && \$rect eq 'rect' && \$rect->w == 3 && !defined &hash2rect );
PROGRAM
    is system( $^X, ( map { "-I$_" } @INC ), '-we', $program ), 0, "$package can be used alone";
}

is prototype($_), undef, "$_ has no prototype" for qw(hash2rect normalize_vec dynamic_collision);
ok( version->parse( Collision::2D->VERSION ) > version->parse('0.07'),
    'the version is above 0.07' );

done_testing;
