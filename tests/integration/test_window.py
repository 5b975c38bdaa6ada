"""The real window, driven with xdotool. Rates are checked loosely: benchmarks measure timing."""

import json
import os
import signal
import struct
import subprocess
import time
from pathlib import Path

from harness import BUILD, PROGRAM, TIMEOUT_S, WindowTestCase, wait_until


class Window(WindowTestCase):
    def assert_rate(self, summary, fps):
        self.assertEqual(summary["target_fps"], fps)
        self.assertAlmostEqual(1000 / summary["p50_ms"], fps, delta=fps * 0.15)

    def is_stable(self, read_value, tolerance=0):
        """Whether the value grows by at most `tolerance` over more than one capture flush."""
        before = read_value()
        time.sleep(0.5)
        return read_value() - before <= tolerance

    def wait_for_rate(self, fps):
        def is_on_target():
            frames = [frame for frame in self.read_frames()[-10:] if frame["TargetFps"] == str(fps)]
            seconds = sum(float(frame["MsBetweenPresents"]) for frame in frames) / 1000
            return len(frames) == 10 and abs(10 / seconds / fps - 1) < 0.05

        wait_until(is_on_target, f"{fps} fps")

    def test_a_run_leaves_a_summary_a_screenshot_and_a_capture_and_nothing_else(self):
        summary = self.run_with_json("--fps", 20, "--size", "480x360", "--duration", 2,
                                     "--screenshot", "%s%n##.png", "--record", "run.csv")
        self.assert_rate(summary, 20)
        self.assertTrue(summary["refresh_assumed"])
        image = (self.work_directory / "%s%n##.png").read_bytes()
        self.assertEqual(image[16:24], (480).to_bytes(4, "big") + (360).to_bytes(4, "big"))
        self.assertGreater(len(image), 30_000)
        stored = self.run_with_json("stats", "run.csv")
        for key in ("frames", "avg_fps", "p50_ms", "p99_ms", "max_ms"):
            self.assertEqual(stored[key], summary[key], key)
        self.assertEqual(sorted(os.listdir(self.work_directory)), ["%s%n##.png", "run.csv"])

    def test_a_scaled_desktop_gets_a_larger_window_but_a_given_size_is_in_pixels(self):
        def get_window_size(dpi, *arguments):
            (self.work_directory / "resources").write_text(f"Xft.dpi: {dpi}\n")
            self.run_command("xrdb", "-nocpp", "resources")
            self.run_with_json("--duration", 0.1, "--screenshot", "a.png", *arguments)
            return struct.unpack(">II", (self.work_directory / "a.png").read_bytes()[16:24])

        self.assertEqual(get_window_size(102), (1360, 765))
        self.assertEqual(get_window_size(144), (1400, 900))
        self.assertEqual(get_window_size(144, "--size", "1280x720"), (1280, 720))

    def test_clicks_change_the_rate_and_the_limiter(self):
        process = self.open_window()
        self.click_control("limiter", "delay")
        self.click_control("30")
        self.wait_for_rate(30)
        self.assertEqual(self.quit_with_summary(process)["limiter"], "delay")

    def test_typing_commits_once_and_rejects_invalid_values(self):
        process = self.open_window()
        for text in ("23.976", "nan", "0", "1e99"):
            self.click_control("fps", "##value")
            self.run_xdotool("type", text)
            self.wait_for_new_frames()
            self.run_xdotool("key", "Return")
            self.wait_for_new_frames()
        self.wait_for_rate(23.976)
        self.quit_with_summary(process)
        streams = self.run_with_json("stats", "run.csv")["streams"]
        self.assertEqual([stream["parts"] for stream in streams], [1, 1, 2],
                         "typing must apply no partial value and trigger no hotkey")

    def request_exit(self, exit_trigger, process):
        if isinstance(exit_trigger, str):
            self.run_xdotool("key", exit_trigger)
        else:
            process.send_signal(exit_trigger)

    def test_every_exit_request_cancels_a_long_wait(self):
        for exit_trigger in (signal.SIGINT, signal.SIGTERM, "Escape"):
            process = self.open_window("--fps", 1, "--wait-at", "start", "--size", "320x240")
            # The newest frame is not written until it has been displayed.
            frames = len(self.read_frames()) + 1
            self.request_exit(exit_trigger, process)
            # A wait that completed would add one more frame.
            self.assertEqual(json.loads(self.wait_for_success(process))["frames"], frames)
            self.assertEqual(self.run_with_json("stats", "run.csv")["frames"], frames)
            self.assertEqual(os.listdir(self.work_directory), ["run.csv"])

    def test_an_exit_request_cancels_a_hitch(self):
        process = self.open_window("--hitch-ms", 5000, "--size", "320x240")
        self.run_xdotool("key", "h")
        wait_until(lambda: self.is_stable(lambda: len(self.read_frames())), "the hitch")
        self.assertLess(self.quit_with_summary(process)["max_ms"], 4000)

    def test_the_interface_is_still_drawn_after_its_fonts_change(self):
        self.env["MESA_DEBUG"] = "1"
        process = self.open_window("--lesson", 1, "--screenshot", "last.png", "--size", "800x600")
        segment = int(self.read_frames()[-1]["Segment"])
        self.run_xdotool("key", "plus")
        wait_until(lambda: int(self.read_frames()[-1]["Segment"]) > segment, "the new size")
        process.terminate()
        self.assertEqual(process.communicate(timeout=TIMEOUT_S)[1], "")
        self.assertGreater((self.work_directory / "last.png").stat().st_size, 30_000)

    def test_reset_responds_at_one_fps(self):
        self.open_window("--fps", 1, "--wait-at", "present", "--size", "320x240")
        slow_frames = len(self.read_frames())
        self.run_xdotool("key", "r")
        self.wait_for_frames(1, fps="60")
        self.assertLessEqual(sum(frame["fps"] == "1" for frame in self.read_frames()),
                             slow_frames + 1)

    def test_lanes_report_their_own_frames(self):
        (self.work_directory / "game.csv").write_text("FrameTime\n10\n30\n")
        lanes = self.run_with_json("--size", "640x480", "--duration", 3, "--lane", "fps=25",
                                   "--lane", "fps=40,limiter=spin", "--lane",
                                   "capture=game.csv")["lanes"]
        self.assert_rate(lanes[0], 25)
        self.assert_rate(lanes[1], 40)
        self.assertEqual((lanes[2]["source"], lanes[2]["avg_fps"]), ("capture", 50))

    def test_the_command_line_that_tune_prints_plays_the_log(self):
        name = "-it's $(a),fps=1\n.csv"
        (self.work_directory / name).write_text("frame_ms,cpu_ms,gpu_ms\n12,1,12\n")
        report = json.loads(
            self.run_command(PROGRAM, "tune", "--json", "--model-hz", 120, f"./{name}"))
        self.env["PATH"] = f"{BUILD}:{self.env['PATH']}"
        command = report["command_line"] + " --json --duration 2 --size 320x240"
        lane = json.loads(self.run_command("bash", "-c", command))["lanes"][0]
        self.assertEqual((lane["target_fps"], lane["gpu_ms"]), (60, 12))

    def test_recommend_applies_a_divisor(self):
        # Recommend adds any excess of the view's own cost, so the log is far heavier than that.
        (self.work_directory / "game.csv").write_text("frame_ms\n72\n74\n")
        self.open_window("--load-file", "game.csv")
        self.click_control("Recommend")
        self.wait_for_frames(1, fps="refresh/5", vsync="on")

    def test_start_up_failures_are_one_line(self):
        self.assert_exits_with_error(["--record", "missing/run.csv"], "missing/run.csv")
        self.assert_exits_with_error(["--screenshot", "missing/a.png"], "missing/a.png")
        self.assert_exits_with_error(["--lane", "capture=none.csv", "--duration", 0.01], "none.csv")
        self.env["MESA_GL_VERSION_OVERRIDE"] = "2.1"
        self.assert_exits_with_error([], "OpenGL 3.3")

    def test_a_minimised_window_stops_drawing_and_closes_cleanly(self):
        self.start_window_manager()
        process = self.open_window("--limiter", "off", "--size", "320x240")

        def get_cpu_ticks():
            return sum(map(int, Path(f"/proc/{process.pid}/stat").read_text().split()[13:15]))

        self.run_xdotool("windowminimize", self.window)
        wait_until(lambda: self.is_stable(get_cpu_ticks,
                                          os.sysconf("SC_CLK_TCK") * 0.025), "an idle CPU")
        self.assertTrue(self.is_stable(lambda: len(self.read_frames())))
        self.run_xdotool("windowactivate", self.window)
        self.wait_for_frames(10)
        self.run_command("wmctrl", "-i", "-c", self.window)
        self.assertLess(json.loads(self.wait_for_success(process))["max_ms"], 1000)


class Wayland(WindowTestCase):
    def test_vsync_changes_the_swap_rate(self):
        # Nested in Xvfb, since headless it has no seat, and GLFW 3.4 crashes without one.
        self.start_process("weston", "--backend=x11-backend.so", "--use-pixman", "--idle-time=0",
                           "--socket=test", "--no-config", "--width=480", "--height=360",
                           stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
        wait_until((self.work_directory / "test").exists, "weston")
        del self.env["DISPLAY"]
        self.env["WAYLAND_DISPLAY"] = "test"
        if "conda" not in BUILD.name:
            for library in BUILD.parent.glob("wayland-glfw/usr/lib/*/libglfw.so.3"):
                self.env["LD_LIBRARY_PATH"] = str(library.parent)
        self.run_command(BUILD / "gl_tests", "--gtest_filter=BlockingVsync.*")
        arguments = ("--limiter", "off", "--size", "320x240", "--no-panel", "--duration", 2)
        self.assertLess(self.run_with_json(*arguments, "--vsync", "on")["avg_fps"], 62)
        self.assertIn("off, as requested", self.run_command(PROGRAM, *arguments))
