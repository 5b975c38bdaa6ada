"""Runs gl_tests, the C++ tests that need a display, and checks the renderer's summary."""

import json

from harness import BUILD, WindowTestCase

# test_window runs these under Weston, because a swap does not block under Xvfb.
EXCLUDED_TESTS = "BlockingVsync.*"


class OpenGl(WindowTestCase):
    def test_gl_tests_pass(self):
        self.run_command(BUILD / "gl_tests", f"--gtest_filter=-{EXCLUDED_TESTS}",
                         "--gtest_list_tests", "--gtest_output=json:tests.json")
        suites = json.loads((self.work_directory / "tests.json").read_text())["testsuites"]
        names = [
            f"{suite['name']}.{test['name']}" for suite in suites for test in suite["testsuite"]]
        self.assertGreater(len(names), 5)
        # One process each, so that the timeout applies to one test, even under a sanitizer.
        for name in names:
            with self.subTest(name):
                self.restart_watchdog()
                self.run_command(BUILD / "gl_tests", f"--gtest_filter={name}")

    def test_the_summary_has_the_pass_times_and_the_render_scale(self):
        # As in test_stress, Mesa's globals would be reported as leaks. gl_tests checks for leaks.
        self.env["ASAN_OPTIONS"] = "detect_leaks=0"
        summary = self.run_with_json("--size", "320x240", "--no-panel", "--detail", "low",
                                     "--duration", 1.5)
        self.assertEqual((summary["render_scale"], summary["detail"]), (0.5, "low"))
        self.assertEqual(list(summary["pass_ms"]),
                         ["update", "upload", "particles", "blur", "composite"])
        self.assertGreater(summary["pass_ms"]["update"], 0)
        self.assertGreaterEqual(summary["upload_bytes"], 4 * 8000)

        summary = self.run_with_json("--size", "320x240", "--lane-view", "race", "--duration", 0.2)
        self.assertIsNone(summary["render_scale"])
        self.assertEqual(set(summary["pass_ms"].values()), {None})
