#!/usr/bin/env bash
# Uses the C++ library as its users do: by find_package, pkg-config and FetchContent.
# shellcheck source=tests/install/scratch.sh
source "$(dirname "$0")/scratch.sh"
need pkg-config
cp -r libcollide/tests/install/consumer .

heading "cmake --install, then find_package"
quietly cmake -S libcollide -B libcollide/build/install -DCOLLIDE_BUILD_TESTS=OFF
quietly cmake --build libcollide/build/install
quietly cmake --install libcollide/build/install --prefix "$scratch/first-prefix"
mv first-prefix prefix
mv libcollide repository
quietly cmake -S consumer -B found -DCMAKE_PREFIX_PATH="$scratch/prefix" -DVERSION="$version"
quietly cmake --build found
expect "hit at 0.5" found/consumer

heading "pkg-config"
export PKG_CONFIG_PATH=$scratch/prefix/lib/pkgconfig
expect "$version" pkg-config --modversion collide
read -ra flags < <(pkg-config --cflags --libs collide)
$CXX -std=c++20 consumer/main.cpp "${flags[@]}" -o by-pkg-config
expect "hit at 0.5" ./by-pkg-config

heading "FetchContent"
quietly cmake -S consumer -B fetched -DREPOSITORY="file://$scratch/repository"
quietly cmake --build fetched
expect "hit at 0.5" fetched/consumer
expect libcollide.a find fetched/_deps/collide-build -type f \( -executable -o -name '*.a' \) -printf %f

heading "Missing tools"
expect_advice g++ env CXX=no-such-compiler cmake -S repository -B no-compiler
expect_advice libeigen3-dev cmake -S repository -B no-eigen -DCMAKE_DISABLE_FIND_PACKAGE_Eigen3=ON
expect_advice libxsimd-dev cmake -S repository -B no-xsimd -DCMAKE_IGNORE_PATH=/usr/include
expect_advice catch2 cmake -S repository -B no-catch -DCMAKE_DISABLE_FIND_PACKAGE_Catch2=ON
expect_advice python3-dev cmake -S repository -B no-python -DCOLLIDE_BUILD_TESTS=OFF \
    -DCOLLIDE_BUILD_PYTHON=ON -DCMAKE_DISABLE_FIND_PACKAGE_Python=ON
