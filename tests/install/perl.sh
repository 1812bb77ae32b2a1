#!/usr/bin/env bash
# Installs Collision::2D outside the checkout in each way that users do, and computes a collision.
# shellcheck source=tests/install/scratch.sh
source "$(dirname "$0")/scratch.sh"
need @perl cpanminus

unset PERL5LIB COLLIDE_LIBRARY
export CXX="ccache $CXX" MAKEFLAGS=-j$CMAKE_BUILD_PARALLEL_LEVEL PERL_CPANM_HOME=$scratch/cpanm

# cpanm knows a git URL by its ending.
source=$scratch/libcollide.git
mv libcollide "$source"
cd "$source"

# install_and_collide NAME CPANM_ARGUMENT...
install_and_collide() {
    local prefix=$scratch/$1 found strays
    heading "Perl: cpanm from $1"
    quietly cpanm --verbose --local-lib "$prefix" --mirror-only --mirror "file://$scratch/none" "${@:2}"
    # shellcheck disable=SC2016 # Perl expands these
    found=$(env -C / PERL5LIB="$prefix/lib/perl5" perl -MCollision::2D=:all -e '
        my $hit = dynamic_collision(hash2circle({ xv => 1000, r => 0.5 }), hash2rect({ x => 100, y => -0.5 }));
        print join " ", Collision::2D->VERSION, $hit->time, $hit->axis, $INC{"Collision/2D.pm"}')
    [[ $found == "$version 0.0995 x $prefix/"* ]] || fail "the install from $1 gave: $found"
    strays=$(find "$prefix/lib" -name '*.p[lm]' -not -path '*/Collision/2D.pm' -not -path '*/Collision/2D/*.pm')
    [[ -z $strays ]] || fail "the install from $1 holds: $strays"
}

heading "Perl: missing tools"
expect_advice g++ env CXX=no-such-compiler perl Makefile.PL
expect_advice libeigen3-dev env EIGEN3_INCLUDE_DIR="$scratch" perl Makefile.PL

heading "Perl: make dist"
diff <(git -C perl ls-files | grep -v -e '^\.' -e '^tools/' | sort) <(sort perl/MANIFEST) ||
    fail "perl/MANIFEST does not list the files of perl/"
quietly env -C perl perl Makefile.PL
quietly make -C perl dist
name=Collision-2D-$version
mv "perl/$name.tar.gz" "$scratch"
git clean -qdfx
tar -C "$scratch" -xf "$scratch/$name.tar.gz"
diff <(find "$scratch/$name" -type f -printf '%P\n' | sort) <(cut -d ' ' -f 1 "$scratch/$name/MANIFEST" | sort) ||
    fail "the tarball's MANIFEST does not list its files"
# shellcheck disable=SC2016 # Perl expands these
found=$(perl -MCPAN::Meta -e 'my $meta = CPAN::Meta->load_file(shift, { lazy_validation => 0 });
    print join " ", $meta->name, $meta->version, $meta->licenses' "$scratch/$name/META.json")
[[ $found == "Collision-2D v$version mit" ]] || fail "META.json says: $found"

install_and_collide tarball "$scratch/$name.tar.gz"
install_and_collide git --notest "file://$source"
install_and_collide directory --notest ./perl
