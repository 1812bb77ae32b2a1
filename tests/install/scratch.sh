# shellcheck shell=bash
# Sourced by the install tests: leaves them in an empty directory outside the checkout.
# shellcheck source=scripts/lib/setup.sh
source "$(dirname "${BASH_SOURCE[0]}")/../../scripts/lib/setup.sh"
need @core git

scratch=$(mktemp -d)
trap 'rm -rf "$scratch"' EXIT
export TMPDIR=$scratch CCACHE_BASEDIR=$scratch CXX=${CXX:-c++}

# A repository of the files as they are now, committed or not.
mkdir "$scratch/libcollide"
git ls-files -z --cached --others --exclude-standard |
    tar --null --ignore-failed-read -T - -c | tar -C "$scratch/libcollide" -x
cd "$scratch"
git -C libcollide init -q -b main
git -C libcollide add .
git -C libcollide -c user.name=test -c user.email=test@localhost commit -qm "Snapshot"

version=$(sed -n 's/^project(collide VERSION \([0-9.]*\).*/\1/p' libcollide/CMakeLists.txt)

# expect TEXT COMMAND... checks all that the command prints.
expect() {
    local output
    output=$("${@:2}")
    [[ $output == "$1" ]] || fail "${*:2} printed '$output', not '$1'"
    echo "ok: $output"
}

# expect_advice PACKAGE COMMAND... checks that the command fails and names the package to install.
expect_advice() {
    local output
    ! output=$("${@:2}" 2>&1) || fail "${*:2} should have failed"
    [[ $output == *"install $1"* ]] || fail "${*:2} did not name $1:"$'\n'"$output"
    echo "ok: it asks for $1"
}

echo "Installing version $version"
