# shellcheck shell=bash disable=SC2034
# Sourced by lint.sh and lint_platforms.sh, in the repository's root.

# The sources that need headers of another platform or of SDL3.
windows_sources='windows[^/]*\.cpp$'
macos_sources='macos\.cpp$'
sdl3_sources='limiter_bench\.cpp$'

flags=(-std=c++23 -I"$PWD/src" -I"$PWD/src/pacing" -I"$PWD/src/pacing/include" -I"$PWD/src/display/include")

find_sources() { find src tests third_party -type f -name "$1" | sort; }

# Lints the files on standard input, in parallel.
run_tidy() {
    xargs -P "$(nproc)" -I FILE clang-tidy-22 --quiet FILE "$@" 2> >(grep -v ' generated\.$' >&2)
}
