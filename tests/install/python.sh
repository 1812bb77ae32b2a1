#!/usr/bin/env bash
# Installs the Python module as its users do: from a wheel, built from an sdist, and from git.
# Debian 12 has no scikit-build-core, so the build tools come from conda-forge, by micromamba.
# shellcheck source=tests/install/scratch.sh
source "$(dirname "$0")/scratch.sh"
need @python python3-venv
command -v micromamba >/dev/null || fail "this test needs micromamba, to get scikit-build-core"

tools=$top/build/python-tools
[[ -x $tools/bin/python ]] || quietly micromamba create -y -p "$tools" -c conda-forge \
    "python=$("$python" -c 'import sysconfig; print(sysconfig.get_python_version())')" \
    scikit-build-core pybind11 python-build pip numpy pytest

# At this depth ccache knows the library's files from other builds.
export SKBUILD_BUILD_DIR=build/wheel

check='
import collide, importlib.metadata, importlib.resources
assert collide.__version__ == importlib.metadata.version("collide")
assert (importlib.resources.files("collide") / "_core.pyi").is_file()
ball = collide.circle((0, 0), 1, velocity=(8, 0))
print(collide.__version__, collide.sweep_pairs(ball, collide.Batch(x=[5, 7], y=-1, h=2)).time)'

# install_and_check PYTHON ENVIRONMENT WHAT
install_and_check() {
    quietly "$1" -m venv --system-site-packages "$2"
    quietly "$2/bin/python" -m pip install --no-index --no-build-isolation "$3"
    expect "$version [0.5  0.75]" "$2/bin/python" -I -c "$check"
}

heading "An sdist, and a wheel built from it"
quietly "$tools/bin/python" -m build --no-isolation --outdir dist libcollide
[[ -f dist/collide-$version.tar.gz ]] || fail "there is no sdist"
install_and_check "$python" from-wheel dist/collide-"$version"-*.whl

heading "pip on a git URL"
install_and_check "$tools/bin/python" from-git "git+file://$scratch/libcollide"

heading "The suite, on conda-forge's pybind11 and NumPy"
from-git/bin/python -I -m pytest libcollide/bindings/tests
