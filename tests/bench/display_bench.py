"""Compares game loops on a stand-in monitor and GPU, in interleaved rounds.

    display_bench.py BUILD vsync|no-oml|no-vsync|hitches|lab [--seconds S] [--rounds N] [--row I]

It needs a display. STANDIN names another stand-in than the build's. Every metric is modelled, and
comes from the stand-in's log.
"""

import argparse
import itertools
import json
import os
import statistics
import subprocess
import tempfile
from collections import namedtuple
from pathlib import Path

WARM_UP_S = 2
CONTENDERS = ("plain", "finish", "fence", "paced")
Frame = namedtuple("Frame", "input_s swap_s display_s refresh_index")
Scenario = namedtuple("Scenario", "hz cpu_ms cpu_jitter_ms gpu_ms gpu_jitter_ms queue blocks")
VSYNC_SCENARIOS = [
    Scenario(59.94, 9, 1.5, 11, 1.5, 2, "draw"),
    Scenario(59.94, 9, 1.5, 11, 1.5, 2, "swap"),
    Scenario(59.94, 9, 1.5, 11, 1.5, 1, "draw"),
    Scenario(59.94, 9, 1.5, 11, 1.5, 1, "swap"),
    Scenario(119.88, 4, 1, 5.5, 0.8, 2, "draw"),
    Scenario(74.97, 4, 1, 5, 1, 1, "swap"),
    Scenario(59.94, 3, 2, 0, 0, 1, "draw"),
]
NO_VSYNC_SCENARIOS = [
    Scenario(59.94, 3, 1, 11, 1, 2, "draw"),
    Scenario(59.94, 7, 1.5, 13, 1.5, 2, "draw"),
    Scenario(59.94, 11, 2, 5, 1, 2, "draw"),
]


def run_on_standin(arguments, command, **options):
    """Returns the command's output and the frames of the stand-in's log."""
    standin = os.environ.get("STANDIN", str(arguments.build / "libstandin_monitor.so"))
    with tempfile.NamedTemporaryFile("r") as log:
        environment = {**os.environ, "LD_PRELOAD": standin, "STANDIN_LOG": log.name,
                       **{f"STANDIN_{key.upper()}": str(value) for key, value in options.items()}}
        output = subprocess.run([*map(str, command)], env=environment, check=True,
                                capture_output=True).stdout
        return output, [Frame(*map(float, line.split())) for line in log]


def run_loop(arguments, contender, scenario, swap_interval=1, oml=1, hitch_period=0):
    command = [arguments.build / "vsync_loop", contender, swap_interval,
               WARM_UP_S + arguments.seconds, scenario.cpu_ms, scenario.cpu_jitter_ms, hitch_period]
    # The first line of the log is the loop's warm-up swap, which reads no input.
    return run_on_standin(arguments, command, hz=scenario.hz, queue=scenario.queue, oml=oml,
                          blocks=scenario.blocks, gpu_ms=scenario.gpu_ms,
                          gpu_jitter_ms=scenario.gpu_jitter_ms)[1][1:]


def get_latencies_ms(frames):
    return [1000 * (frame.display_s - frame.input_s) for frame in frames]


def get_repeat_flags(frames):
    return [round(after.refresh_index - before.refresh_index) > 1
            for before, after in itertools.pairwise(frames)]


def format_runs(runs, has_vsync):
    runs = [[frame for frame in run if frame.input_s > run[0].input_s + WARM_UP_S] for run in runs]
    fps = sum(len(run) - 1 for run in runs) / sum(
        run[-1].display_s - run[0].display_s for run in runs)
    text = f"{fps:.1f}, {statistics.mean(get_latencies_ms(sum(runs, []))):.1f}"
    repeated_fraction = statistics.mean(sum(map(get_repeat_flags, runs), []))
    return f"{text}, {repeated_fraction:.1%}" if has_vsync else text


def compare_loops(arguments, scenarios, contenders, swap_interval=1, oml=1):
    print("Cells: fps, mean input latency in ms" + ", repeated frames" * swap_interval)
    print("| Hz | CPU, ms | GPU, ms | Buffers | Blocks in |", " | ".join(contenders), "|")
    for scenario in [scenarios[index] for index in arguments.row] or scenarios:
        runs = {contender: [] for contender in contenders}
        for _, contender in itertools.product(range(arguments.rounds), contenders):
            runs[contender].append(run_loop(arguments, contender, scenario, swap_interval, oml))
        print(f"| {scenario.hz} | {scenario.cpu_ms} ± {scenario.cpu_jitter_ms} |",
              f"{scenario.gpu_ms} ± {scenario.gpu_jitter_ms} | {scenario.queue + 1} |",
              scenario.blocks, "|",
              " | ".join(format_runs(each, swap_interval) for each in runs.values()), "|",
              flush=True)


def measure_hitch_recovery(arguments):
    print("| Hz | Buffers | OML | Frames until latency is within 1.5 ms of before |")
    for queue, oml in ((1, 1), (2, 1), (1, 0)):
        scenario = Scenario(59.94, 3, 2, 0, 0, queue, "draw")
        hitch_period = round(scenario.hz * (WARM_UP_S + arguments.seconds) * 0.6)
        latencies_ms = get_latencies_ms(
            run_loop(arguments, "paced", scenario, oml=oml, hitch_period=hitch_period))
        limit_ms = statistics.median(latencies_ms[hitch_period - 21:hitch_period - 1]) + 1.5
        after_ms = latencies_ms[hitch_period:]
        frame_count = next((index for index in range(len(after_ms))
                            if max(after_ms[index:index + 3]) < limit_ms), "never")
        print(f"| {scenario.hz} | {queue + 1} | {oml} | {frame_count} |", flush=True)


def check_lab_metrics(arguments):
    print("| Hz | Buffers | OML | View | Source | refresh_hz | latency_ms, log | work_ms |",
          "Repeated |")
    small = ["--size", "320x240", "--no-panel", "--particles", 500]
    views = {"locked": [*small, "--vsync", "on", "--fps", "refresh", "--load-ms", 1],
             "plain": [*small, "--vsync", "on", "--limiter", "off"],
             "lanes": ["--lane", "fps=60", "--lane", "fps=50", "--size", "400x300"]}
    for hz, (queue, oml), (view, flags) in itertools.product(
            (59.94, 143.86), ((1, 1), (2, 1), (1, 0)), views.items()):
        command = [arguments.build / "pacefire", "--json", "--duration", arguments.seconds, *flags]
        output, frames = run_on_standin(arguments, command, hz=hz, queue=queue, oml=oml)
        summary = json.loads(output)
        frames = frames[-summary["frames"]:]
        print(f"| {hz} | {queue + 1} | {oml} | {view} | {summary['display_source']} |",
              f"{summary['refresh_hz']:.4f} | {summary['latency_ms']:.2f},",
              f"{statistics.mean(get_latencies_ms(frames)):.2f} | {summary['work_ms']:.2f} |",
              f"{statistics.mean(get_repeat_flags(frames)):.2%} |", flush=True)


BENCHMARKS = {
    "vsync": lambda arguments: compare_loops(arguments, VSYNC_SCENARIOS, CONTENDERS),
    "no-oml": lambda arguments: compare_loops(arguments, VSYNC_SCENARIOS, ("paced", "acquire"),
                                              oml=0),
    "no-vsync": lambda arguments: compare_loops(arguments, NO_VSYNC_SCENARIOS, CONTENDERS,
                                                swap_interval=0),
    "hitches": measure_hitch_recovery,
    "lab": check_lab_metrics,
}


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("benchmark", choices=BENCHMARKS)
    parser.add_argument("--seconds", type=float, default=4, help="measured time of each run")
    parser.add_argument("--rounds", type=int, default=1)
    parser.add_argument("--row", type=int, action="append", default=[],
                        help="run only this row of the table, from 0; may be repeated")
    arguments = parser.parse_args()
    BENCHMARKS[arguments.benchmark](arguments)


if __name__ == "__main__":
    main()
