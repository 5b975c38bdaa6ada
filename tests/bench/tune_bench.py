"""Checks what `pacefire tune` predicts against real loops, and times it.

    tune_bench.py BUILD loop|lab|speed [--row I]

`loop` plays each load through display::Presenter and pacing::Limiter on a stand-in monitor and GPU,
and `lab` runs the command line that tune prints. Both need a display. STANDIN names another
stand-in than the build's.
"""

import argparse
import itertools
import json
import math
import random
import shlex
import statistics
import subprocess
import tempfile
import time
from collections import namedtuple
from pathlib import Path

from display_bench import get_latencies_ms, run_on_standin

WARM_UP_FRAME_COUNT = 150  # As in tune.
# The stand-in's GPU time is uniform on gpu_ms ± gpu_jitter_ms.
Load = namedtuple("Load", "name hz vrr_hz frame_count sample_cpu_ms gpu_ms gpu_jitter_ms")
LOADS = [
    Load("9 ms, 14 in each 30th", 144, 0, 450, lambda rng, i: 14 if i % 30 == 29 else 9, 0, 0),
    Load("lognormal 3 ms, σ 0.3", 119.88, 0, 800,
         lambda rng, i: rng.lognormvariate(math.log(3), 0.3), 0, 0),
    Load("CPU 9 ± 2, GPU 11 ± 2", 59.94, 0, 400, lambda rng, i: rng.uniform(7, 11), 11, 2),
    Load("CPU 3 ± 1, GPU 8 ± 1", 165, 0, 500, lambda rng, i: rng.uniform(2, 4), 8, 1),
    Load("a 4 to 10 ms wave, GPU 2", 240, 0, 500, lambda rng, i: 7 + 3 * math.sin(i / 40), 2, 0),
    Load("5 ± 1 ms, 2% hitches of 90", 74.97, 0, 450,
         lambda rng, i: 90 if rng.random() < 0.02 else rng.uniform(4, 6), 0, 0),
    Load("CPU 6 ± 2, GPU 9 ± 2", 144, 48, 700, lambda rng, i: rng.uniform(4, 8), 9, 2),
]


def write_log(load, frame_count, path):
    """Returns the CPU times."""
    rng = random.Random(1)
    cpu_times_ms = [load.sample_cpu_ms(rng, index) for index in range(frame_count)]
    with path.open("w") as log:
        log.write("frame_ms,cpu_ms,gpu_ms\n")
        for cpu_ms in cpu_times_ms:
            gpu_ms = load.gpu_ms + load.gpu_jitter_ms * rng.uniform(-1, 1)
            log.write(f"{max(cpu_ms, gpu_ms):.4f},{cpu_ms:.4f},{gpu_ms:.4f}\n")
    return cpu_times_ms


def run_tune(arguments, load, path):
    return json.loads(subprocess.check_output(
        [arguments.build / "pacefire", "tune", path, "--json", "--model-hz", str(load.hz),
         "--model-vrr", str(load.vrr_hz)]))


def measure_loop(arguments, load, report, cpu_file):
    divisor = report["recommended"]["refresh_divisor"]
    command = [arguments.build / "vsync_loop", "tuned", divisor or "vrr",
               WARM_UP_FRAME_COUNT + load.frame_count, cpu_file]
    frames = run_on_standin(arguments, command, hz=load.hz, vrr_min_hz=load.vrr_hz,
                            queue=arguments.queue, blocks=arguments.blocks, gpu_ms=load.gpu_ms,
                            gpu_jitter_ms=load.gpu_jitter_ms)[1][-load.frame_count:]
    repeated_fraction = statistics.mean(
        round(after.refresh_index - before.refresh_index) > (divisor or 1)
        for before, after in itertools.pairwise(frames))
    return ((len(frames) - 1) / (frames[-1].display_s - frames[0].display_s),
            statistics.mean(get_latencies_ms(frames)), 100 * repeated_fraction)


def measure_lab(arguments, load, report, _):
    duration_s = (WARM_UP_FRAME_COUNT + load.frame_count) / report["recommended"]["shown_fps"]
    # A small window keeps a software renderer from delaying the lane.
    lane = json.loads(subprocess.check_output(
        [arguments.build / "pacefire", *shlex.split(report["command_line"])[1:], "--json",
         "--duration", str(duration_s), "--size", "320x240", "--no-panel"]))["lanes"][0]
    return lane["shown_fps"], lane["latency_ms"], 100 * lane["held"] / lane["frames"]


def check_prediction(arguments, load, directory):
    cpu_times_ms = write_log(load, load.frame_count, directory / "log.csv")
    (directory / "cpu.txt").write_text("\n".join(map(str, cpu_times_ms)))
    report = run_tune(arguments, load, directory / "log.csv")
    best = report["recommended"]
    measure = measure_loop if arguments.benchmark == "loop" else measure_lab
    results = ((best["shown_fps"], best["latency_ms"], best["repeated_percent"]),
               measure(arguments, load, report, directory / "cpu.txt"))
    return " | ".join([best["fps"], *("{:.1f}, {:.1f}, {:.1f}%".format(*each) for each in results)])


def measure_speed(arguments, load, directory):
    cells = []
    for frame_count in (100_000, 400_000):
        write_log(load, frame_count, directory / "log.csv")
        start_s = time.perf_counter()
        run_tune(arguments, load, directory / "log.csv")
        cells.append(f"{frame_count} frames in {time.perf_counter() - start_s:.2f} s")
    return " | ".join(cells)


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("benchmark", choices=("loop", "lab", "speed"))
    parser.add_argument("--queue", type=int, default=2, help="of the stand-in; 2 is three buffers")
    parser.add_argument("--blocks", choices=("draw", "swap"), default="draw")
    parser.add_argument("--row", type=int, action="append", default=[],
                        help="run only this row of the table, from 0; may be repeated")
    arguments = parser.parse_args()
    run_row = measure_speed if arguments.benchmark == "speed" else check_prediction
    if run_row is check_prediction:
        print("Cells: fps, mean input latency in ms, repeated frames")
        print("| Load | Hz | Cap | Predicted | Measured |")
    with tempfile.TemporaryDirectory() as directory:
        for load in [LOADS[index] for index in arguments.row] or LOADS:
            print(f"| {load.name} | {load.hz} | {run_row(arguments, load, Path(directory))} |",
                  flush=True)


if __name__ == "__main__":
    main()
