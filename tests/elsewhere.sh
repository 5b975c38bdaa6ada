#!/usr/bin/env bash
# Tests the library under qemu for aarch64, and for 32-bit Arm with a 64-bit time_t. It also compiles
# it for macOS without running it. The cross-compilers are the system's older GCC, which checks
# compatibility with older toolchains.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
cd "$root"

# test_library PROCESSOR TRIPLET [CXX_FLAGS]
test_library() {
    cmake -S . -B "build/$1" -G Ninja -DPACEFIRE_LAB=OFF -DPACEFIRE_WERROR=ON -DPACEFIRE_INSTALL=OFF \
        -DCMAKE_SYSTEM_NAME=Linux -DCMAKE_SYSTEM_PROCESSOR="$1" -DCMAKE_EXE_LINKER_FLAGS=-static \
        -DCMAKE_C_COMPILER="$2-gcc" -DCMAKE_CXX_COMPILER="$2-g++" -DCMAKE_CXX_FLAGS="${3:-}" \
        -DPACEFIRE_GTEST_SOURCES=/usr/src/googletest >/dev/null
    cmake --build "build/$1" -- --quiet
    "qemu-$1" "build/$1/pacing_tests" --gtest_brief=1
}

test_library aarch64 aarch64-linux-gnu
# -Wno-psabi hides notes about an ABI change in GCC 7.
test_library arm arm-linux-gnueabihf '-D_TIME_BITS=64 -D_FILE_OFFSET_BITS=64 -Wno-psabi'

[ -x build/zig/bin/zig ] || micromamba create --yes --quiet --prefix "$root/build/zig" --channel conda-forge zig
for source in src/pacing/*.cpp src/base/system_posix.cpp; do
    case $source in *_linux.cpp | *_windows.cpp | *_portable.cpp) continue ;; esac
    ZIG_GLOBAL_CACHE_DIR=build/zig/cache build/zig/bin/zig c++ -target aarch64-macos -std=c++23 -Wall -Wextra \
        -Werror -Wno-nullability-completeness -Isrc -Isrc/pacing/include -c "$source" -o build/zig/last.o
done
echo "elsewhere: the library compiles for macOS"
