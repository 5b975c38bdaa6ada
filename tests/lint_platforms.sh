#!/usr/bin/env bash
# Lints the Windows, macOS and SDL3 sources, with the headers that `./run release` installs first.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/lint_common.sh
source tests/lint_common.sh

# Prints the first of the candidate directories that exists. $1 is the command that installs it.
find_headers() {
    local directory
    for directory in "${@:2}"; do
        if [ -d "$directory" ]; then
            echo "$directory"
            return
        fi
    done
    echo "lint: $2 is missing; run $1 first" >&2
    return 1
}

mingw_headers=$(find_headers './run windows' build/mingw/lib/gcc/x86_64-w64-mingw32/*/include/c++)
macos_headers=$(find_headers './run elsewhere' build/zig/lib/zig/libc/include/any-{macos,darwin}-any)
sdl3_headers=$(find_headers 'PACEFIRE_CONDA=1 ./run test' build/conda-env/include/SDL3)

# Windows structs are zero-initialised, even where an enum has no zero value.
windows_options=(--checks=-bugprone-invalid-enum-default-initialization -- "${flags[@]}"
    --target=x86_64-w64-mingw32 -isystem "$mingw_headers" -isystem "$mingw_headers/x86_64-w64-mingw32"
    -idirafter build/mingw/x86_64-w64-mingw32/sysroot/usr/include -idirafter /usr/include)
library_sources='^src/(pacing|display)/'
find_sources '*.cpp' | grep -E "$windows_sources" | grep -E "$library_sources" |
    run_tidy "${windows_options[@]}" -std=c++17
find_sources '*.cpp' | grep -E "$windows_sources" | grep -vE "$library_sources" |
    run_tidy "${windows_options[@]}"
find_sources '*.cpp' | grep -E "$macos_sources" |
    run_tidy -- "${flags[@]}" -std=c++17 --target=arm64-apple-macos13 \
        -nostdlibinc -isystem /usr/lib/llvm-22/include/c++/v1 -idirafter "$macos_headers"
find_sources '*.cpp' | grep -E "$sdl3_sources" | run_tidy -- "${flags[@]}" -idirafter "${sdl3_headers%/*}"
echo "lint: the platform sources are clean"
