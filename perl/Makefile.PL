use v5.20;
use warnings;

use Config;
use ExtUtils::MakeMaker;
use File::Spec;
use File::Temp;

# The tarball carries the core. In the repository it is beside this directory.
my $top      = -d 'libcollide' ? q{.} : q{..};
my $compiler = $ENV{CXX} || 'c++';
my $standard = '-std=c++20 -ffp-contract=off -DNDEBUG';
my ($eigen)  = grep { -d } $ENV{EIGEN3_INCLUDE_DIR} // (),
  map { "$_/include/eigen3" } qw(/usr/local /usr /opt/homebrew);
my $includes = "-I$top/libcollide/include" . ( $eigen ? qq{ -isystem "$eigen"} : q{} );

# COLLIDE_LIBRARY names a libcollide.a that CMake has built, to save compiling the core again.
my $library = $ENV{COLLIDE_LIBRARY};
my @sources = $library ? () : glob "$top/libcollide/src/*/*.cpp";

require_build_tools();
require_one_version();

WriteMakefile(
    NAME             => 'Collision::2D',
    VERSION_FROM     => 'lib/Collision/2D.pm',
    ABSTRACT_FROM    => 'lib/Collision/2D.pm',
    AUTHOR           => 'The libcollide authors',
    LICENSE          => 'mit',
    MIN_PERL_VERSION => '5.020',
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
    CCFLAGS  => "$Config{ccflags} -x c++ -isystem $Config{archlibexp}/CORE $standard",
    OPTIMIZE => '-O3',
    INC      => $includes,
    OBJECT   => join( q{ }, '2D$(OBJ_EXT)', map { object_of($_) } @sources ),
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
    return $source =~ s{.*/([^/]+)/([^/]+)[.]cpp\z}{objects/$1-$2\$(OBJ_EXT)}xr;
}

sub require_build_tools {
    my %needs = (
        'a C++20 compiler' => [ 'g++', 'span' ],
        'make'             => ['make'],
        q{Perl's headers}  => [ 'libperl-dev',   "$Config{archlibexp}/CORE/perl.h" ],
        'Eigen'            => [ 'libeigen3-dev', 'Eigen/Core' ],
        'xsimd'            => [ 'libxsimd-dev',  'xsimd/xsimd.hpp' ],
    );
    my $found = sub {
        my $header = $needs{ $_[0] }[1];
        return defined $header ? has_header($header) : succeeds("$Config{make} --version");
    };
    my @missing = grep { !$found->($_) } sort keys %needs;
    return if !@missing;

    # Without a compiler nothing can be said of the headers.
    my $unknown  = grep { /compiler/x } @missing;
    my $names    = $unknown ? "a C++20 compiler, and '$compiler' is not one" : join ' and ', @missing;
    my @packages = map { $needs{$_}[0] } @missing;
    die "Collision::2D needs $names.\nOn Debian or Ubuntu: sudo apt-get install @packages\n";
}

sub succeeds {
    my ($command) = @_;
    my $null = File::Spec->devnull;
    return system("$command >$null 2>&1") == 0;
}

sub has_header {
    my ($header) = @_;
    my $probe = File::Temp->new( SUFFIX => '.cpp' );
    print {$probe} "#if __cplusplus < 202002L || !__has_include(<$header>)\n#error\n#endif\n";
    close $probe or die "$probe: $!\n";
    return succeeds(qq{$compiler $standard $includes -E "$probe"});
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

# The flags are those of libcollide/CMakeLists.txt.
sub MY::postamble {
    my $flags = "$standard -fno-math-errno -fno-trapping-math -fno-semantic-interposition";
    my @rules = ( "CORE_HEADERS = @{[ headers(qw(include src)) ]}\n" );
    for my $source (@sources) {
        my $avx2 = $source =~ /_avx2[.]cpp\z/x && $Config{archname} =~ /x86_64|amd64/x;
        push @rules, <<"RULE";
@{[ object_of($source) ]} : $source \$(CORE_HEADERS)
\t\$(NOECHO) \$(MKPATH) objects
\t\$(CC) -c $flags @{[ $avx2 ? '-mavx2' : () ]} \$(OPTIMIZE) \$(CCCDLFLAGS) \$(INC) -I$top/libcollide/src -o \$@ $source
RULE
    }
    push @rules, <<'RULE' if $top ne q{.};
distdir : bundle_core

bundle_core : distmeta
	$(PERLRUN) bundle-core.pl $(DISTVNAME)
RULE
    return join "\n", @rules;
}
