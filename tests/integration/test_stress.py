"""Stress tests of the real window. Under the sanitizers, any report fails the test."""

import os
import random
import signal
import subprocess
import time

from harness import PROGRAM, TIMEOUT_S, WindowTestCase

KEYS = ("Up Down Left Right Next Next Prior Tab space period plus minus question "
        "F3 F5 F9 F11 F12 0 1 2 3 4 5 6 7 8 9 bracketleft bracketright "
        "b c d e f g g h i i k l l m n o p r r s t u u v w x").split()
SIZES = [(1, 1), (40, 700), (900, 30), (640, 480), (1024, 768), (1280, 720), (1280, 720)]


class Stress(WindowTestCase):
    def setUp(self):
        super().setUp()
        # Mesa then reports every GL error. Its driver is unloaded before exit, so its globals
        # would be reported as leaks; the unit tests and gl_tests check for those.
        self.env["MESA_DEBUG"] = "1"
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"

    def assert_clean_exit(self, process):
        self.assertIsNone(process.poll(), "the program exited before SIGTERM")
        process.terminate()
        output, errors = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual((process.returncode, errors), (0, ""))
        self.assertIn('"frames"', output)

    def test_a_random_walk(self):
        self.start_window_manager()
        rng = random.Random(int(os.environ.get("PACEFIRE_WALK_SEED", 1)))
        process = self.open_window("--particles", 500)
        for _ in range(int(os.environ.get("PACEFIRE_WALK_STEPS", 400))):
            move = ["mousemove", "--window", self.window]
            move_in_panel = [*move, rng.randrange(372), rng.randrange(720)]
            move_in_window = [*move, rng.randrange(1280), rng.randrange(720)]
            actions = {
                ("key", rng.choice(KEYS)): 45,
                (*move_in_panel, "click", 1): 25,
                (*move_in_window, "click", rng.choice([1, 4, 5])): 12,
                (*move_in_panel, "mousedown", 1, "sleep", 0.05,
                 *move_in_window, "sleep", 0.05, "mouseup", 1): 6,
                ("windowsize", self.window, *rng.choice(SIZES)): 8,
                ("key", "Return"): 3,
                ("windowminimize", self.window, "sleep", 0.2, "windowactivate", self.window): 1,
            }
            try:
                action = rng.choices(list(actions), list(actions.values()))[0]
                self.run_xdotool(*action, "sleep", 0.04)
            except subprocess.CalledProcessError:
                self.fail(f"the window no longer exists: {process.communicate(timeout=10)}")
        self.assert_clean_exit(process)

    def test_being_stopped_and_continued(self):
        for lanes in ([], ["--lane", "fps=60", "--lane", "limiter=off", "--lane-run", "live"]):
            process = self.open_window("--size", "640x480", *lanes)
            process.send_signal(signal.SIGSTOP)
            time.sleep(1.5)
            process.send_signal(signal.SIGCONT)
            self.wait_for_frames(5)
            self.assert_clean_exit(process)

    def test_one_core_at_the_lowest_priority(self):
        core = min(os.sched_getaffinity(0))
        process = self.start_process("nice", "-n19", "taskset", "-c", core, PROGRAM, "--json",
                                     "--size", "640x480", "--lane", "fps=30", "--lane", "fps=50",
                                     "--duration", 4)
        self.assertEqual(self.wait_for_success(process).count('"source":"recorded alone"'), 2)
