package Shapes;

# Short names for the tests: P(x,y,xv,yv), R(x,y,w,h,xv,yv), C(x,y,r,xv,yv) and G(children).

use 5.026;
use warnings;

use Collision::2D ':all';
use Exporter qw(import);
use Test::More;

our @EXPORT = qw(P R C G dies_like printed);    ## no critic (ProhibitAutomaticExportation)

sub named {
    my ( $names, @values ) = @_;
    return { map { $_ => shift @values } @{$names} };
}

sub P { my @values = @_; return hash2point named( [qw(x y xv yv)], @values ) }
sub R { my @values = @_; return hash2rect named( [qw(x y w h xv yv)], @values ) }
sub C { my @values = @_; return hash2circle named( [qw(x y r xv yv)], @values ) }

sub G {
    my @children = @_;
    my $grid     = hash2grid { x => 0, y => 0, cells => 10, cell_size => 1 };
    $grid->add(@children);
    return $grid;
}

sub dies_like : prototype(&$) {
    my ( $code, $expected ) = @_;
    local $Test::Builder::Level = $Test::Builder::Level + 1;    ## no critic (ProhibitPackageVars)
    return like eval { $code->(); 'no error' } // $@, $expected, "dies with $expected";
}

# A letter as it is, and a vector as "x y", which shows a negative zero.
sub printed {
    my ($value) = @_;
    return ref $value ? join q{ }, map { sprintf '%.12g', $_ } @{$value} : $value;
}

1;
