#!/usr/bin/env bash
# Times every view and command of the real program. Needs a display, jq and GNU time.
#     lab_bench.sh PACEFIRE [SECTION...]     sections: rates waits views panel files exits
set -euo pipefail
program=$(realpath "$1")
shift
cd "$(mktemp -d)"
trap 'rm -rf "$PWD"' EXIT

# Prints the flags, the named metrics, and the process's CPU and memory.
window() {
    local keys=$1
    shift
    printf '%s: ' "$*"
    env time -o usage -f '%P of a core, %M kB' "$program" --json "$@" |
        jq -j "[$keys] | map(. * 1000 | round / 1000 | tostring) | join(\" \")"
    echo " ($(cat usage))"
}

rates() {
    echo "average fps"
    for fps in 30 59.94 144; do window .avg_fps --size 640x480 --duration 6 --fps $fps; done
    window .avg_fps --size 640x480 --duration 4 --limiter delay
}

waits() {
    echo "p95 swap error in µs, input to present in ms, missed frames in %, in two rounds"
    for _ in 1 2; do
        for wait_point in start present just-in-time; do
            window '.error_p95_us, .input_age_ms, 100 * .missed / .frames' --size 320x240 --no-panel \
                --particles 1000 --load-ms 3 --jitter-ms 2 --duration 12 --wait-at $wait_point
        done
    done
}

views() {
    local keys='.avg_fps, .work_ms'
    echo "the window's fps, and its work in ms"
    window "$keys" --duration 4
    window "$keys" --duration 3 --size 1920x1080
    window "$keys" --duration 3 --particles 100000
    window "$keys" --duration 3 --particles 2000000
    window "$keys" --duration 4 --lane fps=60 --lane fps=50
    window "$keys" --duration 3 --lane fps=60 --lane fps=50 --lane fps=30 --lane fps=144
    window "$keys" --duration 3 --lane fps=60 --lane limiter=off --lane-run live
    for view in race motion pointer wall count; do
        window "$keys" --duration 4 --lane-view $view --graph timeline --lane fps=60 \
            --lane fps=200,model-tearing=on --lane limiter=off,model-queue=2 --lane fps=50,model-vrr=40
    done
    for lesson in 1 2 3 5 6 7 9 10 11 12; do window "$keys" --duration 2 --lesson $lesson; done
    for lesson in 4 8; do window "$keys" --duration 8 --lesson $lesson; done
}

panel() {
    echo "p99 in ms, in two rounds"
    for _ in 1 2; do
        window .p99_ms --duration 5 --size 640x480 --record run.csv
        window .p99_ms --duration 5 --size 640x480 --no-panel
    done
}

files() {
    "$program" --duration 2 --size 320x240 --fps 100 --record sample.csv >/dev/null
    for rows in 1000 1000000 10000000; do
        awk -v rows=$rows 'NR == 1 { print; next } { line[n++] = $0 }
            END { for (i = 0; i < rows; ++i) print line[i % n] }' sample.csv >big.csv
        env time -f "stats of $rows rows, $(du -h big.csv | cut -f1): %e s, %M kB" \
            "$program" stats big.csv --chart big.svg >/dev/null
        [ $rows != 1000000 ] || window '.avg_fps, .work_ms' --duration 3 --lane capture=big.csv
    done
    for _ in 1 2 3; do env time -f 'start, one frame and exit: %e s' "$program" --duration 0.01 >/dev/null; done
}

exits() {
    local started
    for limiter in precise spin delay; do
        "$program" --fps 1 --limiter $limiter --record run.csv >/dev/null &
        sleep 2.6
        started=$(date +%s%N)
        kill $! && wait $!
        echo "SIGTERM at 1 fps, $limiter: gone in $((($(date +%s%N) - started) / 1000000)) ms"
    done
}

sections=("$@")
[ $# -gt 0 ] || sections=(rates waits views panel files exits)
for section in "${sections[@]}"; do
    case $section in
    rates) rates ;;
    waits) waits ;;
    views) views ;;
    panel) panel ;;
    files) files ;;
    exits) exits ;;
    *) echo "no section is called $section" >&2 && exit 1 ;;
    esac
done
