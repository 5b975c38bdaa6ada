"""Measures the GLFW and SDL examples' input latency on the stand-in monitor, in interleaved rounds.

    compare_latency.py BUILD [--seconds S] [--rounds N]

It needs a display and xdotool. Every metric is modelled, and comes from the stand-in's log.
"""

import argparse
import os
import statistics
import subprocess
import tempfile
import time
from pathlib import Path

WARM_UP_S = 2


def measure_latencies_ms(build, program, duration_s, has_oml):
    with tempfile.NamedTemporaryFile("r") as log:
        game = subprocess.Popen([build / program], env={
            **os.environ, "LD_PRELOAD": str(build / "libstandin_monitor.so"),
            "STANDIN_LOG": log.name, "STANDIN_HZ": "59.94", "STANDIN_OML": str(int(has_oml))})
        time.sleep(WARM_UP_S + duration_s)
        # The log is written only on a clean exit.
        if "sdl" in program:
            game.terminate()
            game.wait(timeout=10)
        else:
            subprocess.run(["xdotool", "search", "--name", "bounces", "windowfocus", "--sync",
                            "keydown", "Escape"], check=True)
            game.wait(timeout=10)
            subprocess.run(["xdotool", "keyup", "Escape"], check=True)
        frames = [[*map(float, line.split())] for line in log]
    start_s = frames[0][0] + WARM_UP_S
    return [1000 * (display_s - input_s) for input_s, _, display_s, _ in frames
            if start_s <= input_s < start_s + duration_s - 0.5]


def main():
    parser = argparse.ArgumentParser(description=__doc__.splitlines()[0])
    parser.add_argument("build", type=lambda path: Path(path).resolve())
    parser.add_argument("--seconds", type=float, default=4, help="measured time of each run")
    parser.add_argument("--rounds", type=int, default=3)
    arguments = parser.parse_args()
    print("| OML | Program | Median ms | Mean ms | Median of each round |")
    for has_oml in (True, False):
        rounds = {"example_game": [], "example_sdl_game": []}
        for _ in range(arguments.rounds):
            for program, results in rounds.items():
                results.append(
                    measure_latencies_ms(arguments.build, program, arguments.seconds, has_oml))
        for program, results in rounds.items():
            latencies_ms = [latency_ms for result in results for latency_ms in result]
            medians = ", ".join(f"{statistics.median(result):.2f}" for result in results)
            print(f"| {has_oml} | {program} | {statistics.median(latencies_ms):.2f} |",
                  f"{statistics.mean(latencies_ms):.2f} | {medians} |", flush=True)


if __name__ == "__main__":
    main()
