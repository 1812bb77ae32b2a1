# shellcheck shell=bash
# Sourced by every script: goes to the top of the repository, installs packages and builds.

set -euo pipefail
cd "$(dirname "${BASH_SOURCE[0]}")/../.."
top=$PWD

# Debian's NumPy is for Debian's Python, which may not be the first on PATH.
python=${PYTHON:-/usr/bin/python3}

# ccache then knows a file again in another build directory, or in a copy of the tree.
export CCACHE_BASEDIR=${CCACHE_BASEDIR:-$top} CCACHE_NOHASHDIR=1 CMAKE_CXX_COMPILER_LAUNCHER=ccache
export CMAKE_GENERATOR=Ninja CMAKE_BUILD_PARALLEL_LEVEL=${CMAKE_BUILD_PARALLEL_LEVEL:-$(nproc)}

declare -A package_groups=(
    [core]="g++ cmake ninja-build ccache libeigen3-dev libxsimd-dev"
    [perl]="perl make"
    [perl_tests]="libsdl-perl libtest-leaktrace-perl"
    [python]="python3-dev pybind11-dev python3-numpy"
)

heading() {
    printf '\n== %s\n' "$*"
}

fail() {
    echo "$0: $*" >&2
    exit 1
}

# need PACKAGE... installs those Debian packages that are missing. @NAME is a group from above.
need() {
    local name package missing=() as_root=()
    for name in "$@"; do
        [[ $name != @* ]] || name=${package_groups[${name#@}]}
        for package in $name; do
            dpkg-query --show --showformat='${db:Status-Status}\n' "$package" 2>/dev/null |
                grep -qx installed || missing+=("$package")
        done
    done
    [[ ${#missing[@]} -gt 0 ]] || return 0
    mapfile -t missing < <(printf '%s\n' "${missing[@]}" | sort -u)
    if ! command -v apt-get >/dev/null; then
        echo "This is not Debian. Going on as if these were installed: ${missing[*]}" >&2
        return 0
    fi
    echo "Installing the missing packages: ${missing[*]}" >&2
    [[ $EUID -eq 0 ]] || as_root=(sudo)
    # One unreachable source fails the update, though the others may have all that is needed.
    "${as_root[@]}" apt-get update -qq >&2 || true
    "${as_root[@]}" env DEBIAN_FRONTEND=noninteractive \
        apt-get install -y -qq --no-install-recommends "${missing[@]}" >&2 ||
        fail "could not install them. As root, run: apt-get install ${missing[*]}"
}

# quietly COMMAND... shows the command's output only if it fails.
quietly() {
    local output
    output=$("$@" 2>&1) || fail "$* failed:"$'\n'"$output"
}

# configure DIRECTORY [CMAKE_OPTION...] sets up a release build of the library and what is asked.
configure() {
    quietly cmake -S "$top" -B "$1" -DCMAKE_BUILD_TYPE=Release -DPython_EXECUTABLE="$python" \
        -DCOLLIDE_BUILD_TESTS=OFF -DCOLLIDE_BUILD_PYTHON=OFF "${@:2}"
}

# build DIRECTORY TARGET...
build() {
    cmake --build "$1" --target "${@:2}" >&2
}

# run_cpp_tests DIRECTORY
run_cpp_tests() {
    quietly cmake -B "$1" -S "$top" -DCOLLIDE_BUILD_TESTS=ON
    build "$1" all
    ctest --test-dir "$1" --output-on-failure --no-tests=error -j "$(nproc)"
}

# build_python DIRECTORY builds the Python module there and puts it on PYTHONPATH.
build_python() {
    quietly cmake -B "$1" -S "$top" -DCOLLIDE_BUILD_PYTHON=ON
    build "$1" collide_python
    PYTHONPATH=$(realpath "$1/bindings")
    export PYTHONPATH
}

# build_perl DIRECTORY [MAKEFILE_PL_ARGUMENT...] builds the Perl module against the library there
# and puts it on PERL5LIB. MakeMaker builds among its sources, so it is given a copy of them.
build_perl() {
    local directory copy
    build "$1" collide
    directory=$(realpath "$1")
    copy=$directory/perl-copy
    mkdir -p "$copy/perl"
    ln -sfn -t "$copy" "$top/libcollide" "$top/CMakeLists.txt"
    tar -C "$top/perl" --anchored --exclude-from=<(sed 's|^/|./|; s|/$||' "$top/perl/.gitignore") -c . |
        tar -C "$copy/perl" -x
    quietly env -C "$copy/perl" COLLIDE_LIBRARY="$directory/libcollide/libcollide.a" \
        perl Makefile.PL "${@:2}"
    echo "Building the Perl module" >&2
    quietly make -C "$copy/perl" -j "$CMAKE_BUILD_PARALLEL_LEVEL" CC="ccache ${CXX:-c++}"
    export PERL5LIB=$copy/perl/blib/lib:$copy/perl/blib/arch${PERL5LIB:+:$PERL5LIB}
}
