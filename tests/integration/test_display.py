"""The window on a stand-in monitor, whose log is the reference. Benchmarks measure timing."""

import csv
import statistics

from harness import BUILD, PROGRAM, WindowTestCase, wait_until

SMALL_WINDOW = ("--size", "320x240", "--no-panel", "--particles", 200)
# The program resets its metrics when its estimate of the refresh rate moves by this fraction.
RATE_RESET_THRESHOLD = 1e-4


class Display(WindowTestCase):
    def use_standin_monitor(self, **options):
        self.env.update({f"STANDIN_{key.upper()}": str(value)
                         for key, value in options.items()},
                        LD_PRELOAD=str(BUILD / "libstandin_monitor.so"))

    def read_monitor_log(self, frame_count):
        """Returns the input, swap and display times and the refresh index of the last frames."""
        lines = (self.work_directory / "log").read_text().splitlines()[-frame_count:]
        return [[*map(float, line.split())] for line in lines]

    def run_on_standin_monitor(self, *arguments, **options):
        """Returns the summary, and the monitor's log for the summary's frames."""
        self.use_standin_monitor(log="log", **options)
        summary = self.run_with_json(*SMALL_WINDOW, *arguments)
        return summary, self.read_monitor_log(summary["frames"])

    def has_converged(self, display_source, refresh_hz):
        """Whether the current segment has lasted 3 s, and no reset of the metrics is imminent.

        That holds if the rate in use is well within the threshold, or has been stable for 10 s.
        """
        frames = self.read_frames()
        if not frames or frames[-1]["DisplaySource"] != display_source:
            return False
        duration_s = sum(frame["Segment"] == frames[-1]["Segment"] for frame in frames) / refresh_hz
        rate_error = abs(float(frames[-1]["TargetFps"]) / refresh_hz - 1)
        return duration_s >= (3 if rate_error < RATE_RESET_THRESHOLD / 2 else 10)

    def assert_latency_matches_log(self, summary, log):
        latency_ms = statistics.mean(1000 * (displayed - sampled)
                                     for sampled, _, displayed, _ in log)
        self.assertAlmostEqual(summary["latency_ms"], latency_ms, delta=1)

    def test_blocking_is_not_counted_as_work_wherever_the_driver_blocks(self):
        for blocks, queue in (("draw", 1), ("draw", 2), ("swap", 1)):
            summary, log = self.run_on_standin_monitor("--vsync", "on", "--limiter", "off",
                                                       "--duration", 2, hz=29.97, blocks=blocks,
                                                       queue=queue)
            self.assertEqual([summary[key] for key in ("held_by", "vsync_observed", "refresh_hz")],
                             ["vsync", "in effect", 29.97])
            self.assertLess(summary["work_ms"], summary["mean_ms"] / 2)
            self.assert_latency_matches_log(summary, log)

    def test_it_locks_with_and_without_present_feedback(self):
        for oml, source in ((1, "measured"), (0, "estimated")):
            self.use_standin_monitor(log="log", hz=29.97, oml=oml)
            process = self.start_process(PROGRAM, *SMALL_WINDOW, "--vsync", "on", "--fps",
                                         "refresh", "--record", "run.csv", "--json")
            wait_until(lambda: self.has_converged(source, 29.97), f"a stable {source} rate")
            summary = self.quit_with_summary(process)
            log = self.read_monitor_log(summary["frames"])
            self.assertEqual((summary["display_source"], summary["held_by"]),
                             (source, "the display lock"))
            self.assertAlmostEqual(summary["refresh_hz"], 29.97, delta=0.02)
            self.assert_latency_matches_log(summary, log)
            capture = (self.work_directory / "run.csv").read_text()
            last = list(csv.DictReader(capture.splitlines()))[-1]
            self.assertEqual((last["DisplaySource"], last["Dropped"]), (source, "0"))
            refreshes = float(last["MsBetweenDisplayChange"]) * 29.97 / 1000
            self.assertAlmostEqual(refreshes, round(refreshes), delta=0.02)

    def test_variable_refresh_is_recognised_and_repeats_only_frames_below_its_range(self):
        summary, log = self.run_on_standin_monitor("--vsync", "on", "--fps", 53, "--duration", 2.5,
                                                   hz=60, vrr_min_hz=2)
        self.assertEqual([summary["variable_refresh"], summary["display_source"]],
                         [True, "measured"])
        slow_count = sum(later[2] - earlier[2] > 1 / 48 for earlier, later in zip(log, log[1:]))
        # The log lacks the interval before its first frame.
        self.assertAlmostEqual(summary["held"], slow_count, delta=2)
        self.assert_latency_matches_log(summary, log)

    def test_check_finds_the_rate_the_wait_and_the_lock(self):
        self.use_standin_monitor(hz=29.97)
        report = self.run_with_json("check")
        self.assertEqual([report[key] for key in ("refresh_hz", "display_source", "vsync_waits")],
                         [29.97, "measured", "in the next drawing"])
        self.assertTrue(report["lock_engaged"])
        self.assertIs(report["variable_refresh"], False)
        self.assertEqual(report["cap"]["target_fps"], 100)

    def test_the_lanes_window_follows_the_display_unless_vsync_is_off(self):
        lanes = ("--lane", "fps=50", "--duration", 1.5)
        self.assertEqual(self.run_on_standin_monitor(*lanes, hz=29.97)[0]["held_by"], "vsync")
        self.assertEqual(self.run_on_standin_monitor(*lanes, "--vsync", "off")[0]["vsync"], "off")

    def test_the_example_game_and_copied_programs_run_at_their_rates(self):
        self.use_standin_monitor(hz=36)
        for program, fps in (("example_game", 36), ("snippet_start", 18), ("snippet_present", 20),
                             ("snippet_vrr", 36)):
            process = self.start_process(BUILD / program)
            self.window = wait_until(
                lambda: self.run_xdotool("search", "--name", f"bounces, {fps} fps", check=False),
                f"{program}'s rate")
            self.focus_window()
            self.run_xdotool("keydown", "Escape")
            self.wait_for_success(process)
            self.run_xdotool("keyup", "Escape")
