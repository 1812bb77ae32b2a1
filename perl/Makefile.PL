#!/usr/bin/env perl
use 5.026;
use warnings;

use Config;
use ExtUtils::MakeMaker;
use File::Spec;
use File::Temp;

# The tarball carries the core. In the repository it is beside this directory.
my $top      = -d 'libcollide' ? q{.} : q{..};
my $compiler = $ENV{CXX} || 'c++';
my $standard = '-std=c++20 -ffp-contract=off -DNDEBUG';
my ($eigen)  = map { qq{-isystem "$_"} } grep { -d } $ENV{EIGEN3_INCLUDE_DIR} // (),
  map { "$_/include/eigen3" } qw(/usr/local /usr /opt/homebrew);
$eigen //= q{};
my $perl_headers = "$Config{archlibexp}/CORE";

# COLLIDE_LIBRARY names a libcollide.a that CMake has built, to save compiling the core again.
my $library = $ENV{COLLIDE_LIBRARY};
my @sources = $library ? () : glob "$top/libcollide/src/*/*.cpp";

# As under CMake, each layer but the batch one is compiled as one unit.
my %sources_of;
push @{ $sources_of{ object_of($_) } }, $_ for @sources;

require_build_tools();
require_one_version();

WriteMakefile(
    NAME             => 'Collision::2D',
    VERSION_FROM     => 'lib/Collision/2D.pm',
    ABSTRACT_FROM    => 'lib/Collision/2D.pm',
    AUTHOR           => 'The libcollide authors',
    LICENSE          => 'mit',
    MIN_PERL_VERSION => '5.026',
    TEST_REQUIRES    => { 'Test::More' => '0.98' },
    META_MERGE       => {
        'meta-spec' => { version => 2 },
        prereqs     => {
            runtime => { suggests   => { SDL               => '2.5' } },
            test    => { recommends => { 'Test::LeakTrace' => 0 } },
        },
    },
    CC       => $compiler,
    LD       => $compiler,
    CCFLAGS  => "$Config{ccflags} -x c++ -isystem $perl_headers $standard",
    OPTIMIZE => '-O3',
    INC      => "-I$top/libcollide/include $eigen",
    OBJECT   => join( q{ }, '2D$(OBJ_EXT)', sort keys %sources_of ),
    $library ? ( MYEXTLIB => $library ) : (),
    depend => {
        '2D.c'         => join( q{ }, glob 'xs/*.xs' ),
        '2D$(OBJ_EXT)' => join( q{ }, glob("src/*.hpp"), headers('include') ),
    },
    clean => { FILES => 'objects' },
);

sub headers {
    my @directories = @_;
    return map { glob "$top/libcollide/$_/*/*.hpp $top/libcollide/$_/*/*/*.hpp" } @directories;
}

sub object_of {
    my ($source) = @_;
    my ( $layer, $name ) = $source =~ m{([^/]+)/([^/]+)[.]cpp\z}x;
    return 'objects/' . ( $layer eq 'batch' ? $name : $layer ) . '$(OBJ_EXT)';
}

sub require_build_tools {
    my %missing;
    if ( has_header('span') ) {
        $missing{'libperl-dev'}   = 'perl.h' if !has_header("$perl_headers/perl.h");
        $missing{'libeigen3-dev'} = 'Eigen'  if !has_header('Eigen/Core');
        $missing{'libxsimd-dev'}  = 'xsimd'  if !has_header('xsimd/xsimd.hpp');
    }
    else {
        $missing{'g++'} = "a C++20 compiler ('$compiler' is not one)";
    }
    my @packages = sort keys %missing or return;
    my $names    = join ' and ', @missing{@packages};
    die "Collision::2D needs $names.\nOn Debian or Ubuntu: sudo apt-get install @packages\n";
}

sub has_header {
    my ($header) = @_;
    my $probe = File::Temp->new( SUFFIX => '.cpp' );
    print {$probe} "#if __cplusplus < 202002L || !__has_include(<$header>)\n#error\n#endif\n";
    close $probe or die "$probe: $!\n";
    my $null = File::Spec->devnull;
    return system(qq{$compiler $standard $eigen -E "$probe" >$null 2>&1}) == 0;
}

sub require_one_version {
    return if $top eq q{.};
    open my $file, '<', "$top/CMakeLists.txt" or die "$top/CMakeLists.txt: $!\n";
    my ($core) = map { /project[(]collide \s+ VERSION \s+ (\S+)/x } <$file>;
    close $file or die "$top/CMakeLists.txt: $!\n";
    my $own = MM->parse_version('lib/Collision/2D.pm');
    $own eq $core or die "lib/Collision/2D.pm has version $own, but CMakeLists.txt has $core\n";
    return;
}

# The flags are those of libcollide/CMakeLists.txt. Compiling from the top gives the same commands
# in the tarball as in the repository, so a compiler cache serves both.
sub MY::postamble {
    my $flags = "$standard -fno-math-errno -fno-trapping-math -fno-semantic-interposition"
      . " -Ilibcollide/include -Ilibcollide/src $eigen";
    my $here  = File::Spec->abs2rel( q{.}, $top );
    my @rules = ("CORE_HEADERS = @{[ headers(qw(include src)) ]}\n");
    for my $object ( sort keys %sources_of ) {
        my ( $path, @others ) = map { File::Spec->abs2rel( $_, $top ) } @{ $sources_of{$object} };
        my $included = join q{ }, map { "-include $_" } @others;
        my $isa = $path =~ /_avx2[.]cpp\z/ && $Config{archname} =~ /x86_64|amd64/ ? '-mavx2' : q{};
        push @rules, <<"RULE";
$object : @{ $sources_of{$object} } \$(CORE_HEADERS)
\t\$(NOECHO) \$(MKPATH) objects
\tcd $top && \$(CC) -c $flags $isa \$(OPTIMIZE) \$(CCCDLFLAGS) -o $here/\$@ $included $path
RULE
    }
    push @rules, <<'RULE' if $top ne q{.};
distdir : bundle_core

bundle_core : distmeta
	$(PERLRUN) tools/bundle-core.pl $(DISTVNAME)
RULE
    return join "\n", @rules;
}
