"""The presenter in games, under each window library and window system, and the manual's recipes."""

import csv
import re
import statistics
import sys
import unittest

from harness import BUILD, ROOT, WindowTestCase, wait_until

REFRESH_HZ = 30
PERIOD_MS = 1000 / REFRESH_HZ
SDL_GAME = BUILD / "example_sdl_game"
needs_sdl = unittest.skipUnless(SDL_GAME.exists(), "needs SDL 2 or SDL 3")


class Adapters(WindowTestCase):
    def use_standin_monitor(self, **options):
        self.env.update({f"STANDIN_{key.upper()}": str(value) for key, value in options.items()},
                        LD_PRELOAD=str(BUILD / "libstandin_monitor.so"), STANDIN_LOG="log",
                        STANDIN_HZ=str(REFRESH_HZ))

    def assert_sdl_game_locks(self, composition_refresh_count=0):
        """Checks a latency that the game shows in its title against the monitor's log."""
        process = self.start_process(SDL_GAME)

        def read_locked_latency_ms():
            title = self.run_xdotool("search", "--name", " fps", "getwindowname", check=False)
            match = re.search(rf" {REFRESH_HZ} fps, 0 repeated, latency ([\d.]+) ms", title)
            # A plain swap takes a whole refresh, and the lock only the frame's work.
            is_locked = match and 0 < float(match[1]) / PERIOD_MS - composition_refresh_count < 0.5
            return is_locked and float(match[1])

        latency_ms = wait_until(read_locked_latency_ms, "the SDL game's lock")
        process.terminate()  # SDL turns SIGTERM into a quit event.
        self.wait_for_success(process)
        lines = (self.work_directory / "log").read_text().splitlines()[-2 * REFRESH_HZ:]
        self.assertLess(min(abs(1000 * (float(displayed) - float(sampled)) - latency_ms)
                            for sampled, _, displayed, _ in map(str.split, lines)), 1)

    @needs_sdl
    def test_the_sdl_game_locks_with_and_without_present_feedback(self):
        for oml in (1, 0):
            self.use_standin_monitor(oml=oml)
            self.assert_sdl_game_locks()

    @needs_sdl
    def test_the_latency_includes_an_x11_compositors_refresh(self):
        compositor = self.start_process(sys.executable, ROOT / "tests/integration/compositor.py")
        self.assertEqual(compositor.stdout.readline(), "ready\n")
        self.use_standin_monitor(composition=1)
        self.assert_sdl_game_locks(composition_refresh_count=1)

    def test_the_overlay_and_log_recipes(self):
        self.use_standin_monitor(gpu_ms=4)
        self.env["STANDIN_HZ"] = "60"
        output = self.run_command(BUILD / "run_recipes", "frames.csv")
        initial_fps, final_fps, vertex_count = map(float, output.split())
        self.assertEqual((initial_fps, final_fps), (60, 30))
        self.assertGreater(vertex_count, 400)
        rows = list(csv.DictReader((self.work_directory / "frames.csv").read_text().splitlines()))
        self.assertGreater(len(rows), 35)
        self.assertAlmostEqual(statistics.median(float(row["gpu_ms"]) for row in rows), 4, delta=1)
        del self.env["LD_PRELOAD"]
        summary = self.run_with_json("stats", "frames.csv")
        self.assertEqual(summary["frames"], len(rows))
        self.assertAlmostEqual(summary["mean_ms"],
                               statistics.mean(float(row["frame_ms"]) for row in rows), places=2)
