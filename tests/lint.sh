#!/usr/bin/env bash
# Checks the format of every source, and lints all but those in lint_platforms.sh.
#     lint.sh BUILD_DIRECTORY UNITY_BUILD_DIRECTORY
# The directories are configured with the `lint` and `test` presets.
set -euo pipefail
cd "$(dirname "$0")/.."
# shellcheck source=tests/lint_common.sh
source tests/lint_common.sh

{ find_sources '*.[ch]pp' && find_sources '*.[ch]'; } | xargs clang-format-22 --dry-run --Werror
{ find_sources '*.sh' && echo run .ci/run; } | xargs shellcheck --external-sources
find_sources '*.py' | xargs flake8 --max-line-length 100

find_sources standard.cpp | run_tidy -- "${flags[@]}" -std=c++17
find_sources '*.c' | run_tidy -- -std=c99 -I"$PWD/src/pacing/include" -I"$PWD/src/display/include" \
    -isystem /usr/include/SDL2
find_sources '*.cpp' | grep -vE -e "$windows_sources|$macos_sources|$sdl3_sources" -e consumer/standard |
    xargs python3 tests/tidy_batches.py "$1" "$2"
echo "lint: clean"
