#!/usr/bin/env bash
# Runs the cross-built library tests, then the zip's program, under Wine. Wine checks logic only:
# its timing is not representative of Windows.
set -euo pipefail
root=$(cd "$(dirname "$0")/.." && pwd)
build="$root/build/windows"
if [ -z "${PACEFIRE_IN_XVFB:-}" ]; then
    PACEFIRE_IN_XVFB=1 exec xvfb-run --auto-servernum --server-args='-screen 0 1280x800x24' "$0"
fi

export WINEPREFIX="$build/wine" WINEDEBUG=-all WINEDLLOVERRIDES='mscoree=;mshtml='
work_directory=$(mktemp -d)
trap 'wineserver --kill || true; rm -rf "$work_directory"' EXIT

wine "$build/pacing_tests.exe" --gtest_brief=1

cd "$work_directory"
cmake -E tar xf "$build"/pacefire-*-win64.zip
program=$(echo pacefire-*/pacefire.exe)
wine "$program" --size 800x600 --duration 2 --screenshot shot.png --record run.csv --json | grep -q '"frames":[1-9]'
wine "$program" stats run.csv | grep -q 'a pacefire capture'
wine "$program" stats - <run.csv | grep -q 'a pacefire capture'
# A blank image of this size compresses to a few kilobytes.
[ "$(wc -c <shot.png)" -gt 50000 ]
cp shot.png "$build/screenshot.png"
# run.cmd, with the program already built, and a mock conda that logs the commands it is to run.
mkdir -p third_party build/conda-release
cp "$root/run.cmd" "$root/CMakePresets.json" .
cp "$root/third_party/environment.yml" third_party
cp "$program" build/conda-release
printf '%s\r\n' '@if "%1"=="env" mkdir build\conda-env' '@if "%1"=="run" echo %* >>commands.log' '@exit /b 0' >micromamba.cmd
wine cmd /c run.cmd --version | grep -q '^pacefire [0-9]'
# The host's CMake runs those commands on an empty project, with the variables that conda's Visual
# Studio activation sets.
printf '%s\n' 'cmake_minimum_required(VERSION 4.4)' 'project(empty NONE)' >CMakeLists.txt
sed -e 's|^run --prefix "[^"]*" ||' -e 's|\\|/|g' -e 's|Z:||g' -e 's|[[:space:]]*$||' commands.log |
    CMAKE_GENERATOR='Visual Studio 17 2022' CMAKE_GENERATOR_PLATFORM=x64 CMAKE_GENERATOR_TOOLSET=v143 \
        xargs -L 1 env >cmake.log 2>&1 || { cat cmake.log >&2 && exit 1; }
[ -f build/conda-release/build.ninja ]
echo "wine: the window opened and saved build/windows/screenshot.png"
