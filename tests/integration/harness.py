"""Base classes for tests that run the built program as a subprocess."""

import csv
import faulthandler
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ["PACEFIRE_BUILD"])
PROGRAM = BUILD / "pacefire"
# The timeout of every wait and subprocess.
TIMEOUT_S = 40


def wait_until(condition, description):
    deadline = time.monotonic() + TIMEOUT_S
    while not (result := condition()):
        if time.monotonic() > deadline:
            raise AssertionError(f"timed out after {TIMEOUT_S} s waiting for {description}")
        time.sleep(0.02)
    return result


def stop_process(process):
    """Sends SIGTERM, so that a server cleans up, and SIGKILL if it has not exited after 2 s."""
    process.terminate()
    try:
        process.wait(timeout=2)
    except subprocess.TimeoutExpired:
        process.kill()
        process.wait()
    # Not communicate(): a child of the process may hold these open.
    for pipe in filter(None, (process.stdout, process.stderr)):
        pipe.close()


class IntegrationTestCase(unittest.TestCase):
    """Each test has an empty working directory and no display."""
    def setUp(self):
        self.restart_watchdog()
        self.work_directory = Path(tempfile.mkdtemp(prefix="pacefire-"))
        self.addCleanup(shutil.rmtree, self.work_directory)
        self.env = {k: v for k, v in os.environ.items() if "DISPLAY" not in k}
        self.env["XDG_RUNTIME_DIR"] = str(self.work_directory)

    def restart_watchdog(self):
        """Makes a hung test exit with a traceback."""
        faulthandler.dump_traceback_later(3 * TIMEOUT_S, exit=True)

    def start_process(self, *arguments, **options):
        options = {"stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        process = subprocess.Popen([str(argument) for argument in arguments],
                                   cwd=self.work_directory, env=self.env, text=True, **options)
        self.addCleanup(stop_process, process)
        return process

    def wait_for_success(self, process):
        output, errors = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual(process.returncode, 0, f"{process.args}\n{output}\n{errors}")
        return output

    def run_command(self, *arguments):
        return self.wait_for_success(self.start_process(*arguments))

    def run_with_json(self, *arguments):
        return json.loads(self.run_command(PROGRAM, *arguments, "--json"))

    def assert_exits_with_error(self, arguments, *expected_substrings):
        process = self.start_process(PROGRAM, *arguments)
        output, errors = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual((process.returncode, output, errors.count("\n")), (1, "", 1), errors)
        for substring in expected_substrings:
            self.assertIn(substring, errors)


class WindowTestCase(IntegrationTestCase):
    """Each test has a virtual display of its own."""
    def setUp(self):
        super().setUp()
        server = self.start_process("Xvfb", "-displayfd", 1, "-screen", 0, "1400x900x24",
                                    "-noreset", stderr=subprocess.DEVNULL)
        self.env["DISPLAY"] = ":" + server.stdout.readline().strip()

    def start_window_manager(self):
        ready_file = self.work_directory / "managed"
        self.start_process("openbox", "--startup", f"touch '{ready_file}'",
                           stderr=subprocess.DEVNULL)
        wait_until(ready_file.exists, "openbox")

    def find_window(self):
        def search_window():
            return self.start_process("xdotool", "search", "--onlyvisible", "--name",
                                      "^pacefire$").communicate(timeout=TIMEOUT_S)[0].strip()

        self.window = wait_until(search_window, "the window")
        self.focus_window()

    def focus_window(self):
        def try_focus():
            self.run_xdotool("windowfocus", self.window, check=False)
            return self.run_xdotool("getwindowfocus", check=False) == self.window

        wait_until(try_focus, "the focus")

    def open_window(self, *arguments):
        """Starts the program with a capture to run.csv, from which tests read its state."""
        process = self.start_process(PROGRAM, "--json", "--record", "run.csv", *arguments)
        self.find_window()
        self.wait_for_frames(1)
        return process

    def read_frames(self):
        partial_file = self.work_directory / "run.csv-1.part"
        text = partial_file.read_text() if partial_file.exists() else ""
        return list(csv.DictReader(text[:text.rfind("\n") + 1].splitlines()))

    def wait_for_frames(self, count, **cells):
        """Waits for `count` more frames in the capture whose columns match `cells`."""
        before = len(self.read_frames())
        wait_until(
            lambda: sum(cells.items() <= frame.items()
                        for frame in self.read_frames()[before:]) >= count, f"frames {cells}")

    def wait_for_new_frames(self):
        """Waits for frames that start after this call. The next batch written may predate it."""
        self.wait_for_frames(1)
        self.wait_for_frames(2)

    def run_xdotool(self, *arguments, check=True):
        return subprocess.run(["xdotool", *map(str, arguments)], env=self.env, timeout=TIMEOUT_S,
                              check=check, capture_output=True, text=True).stdout.strip()

    def click_control(self, *labels):
        x, y = self.run_command(BUILD / "locate_control", *labels).split()
        for arguments in (("mousemove", "--window", self.window, x, y), ("mousedown", 1),
                          ("mouseup", 1)):
            self.run_xdotool(*arguments)
            self.wait_for_new_frames()

    def quit_with_summary(self, process):
        process.terminate()
        return json.loads(self.wait_for_success(process))
