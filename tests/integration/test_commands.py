"""The commands that need no display."""

import xml.etree.ElementTree as xml

from harness import PROGRAM, IntegrationTestCase


class Commands(IntegrationTestCase):
    def test_version(self):
        self.assertRegex(self.run_command(PROGRAM, "--version"), r"^pacefire \d+\.\d+\.\d+\n$")

    def test_no_display_is_one_line_and_leaves_no_files(self):
        self.assert_exits_with_error(["--screenshot", "a.png", "--record", "a.csv"], "no display")
        self.assertEqual(list(self.work_directory.iterdir()), [])

    def test_compare_reports_every_limiter(self):
        report = self.run_with_json("compare", "--fps", 100, "--load-ms", 1, "--duration", 2)
        limiters = {row["limiter"]: row for row in report["limiters"]}
        self.assertEqual(list(limiters), ["off", "delay", "sleep", "spin", "hybrid", "precise"])
        self.assertIsNone(limiters["off"]["error_p95_us"])
        self.assertGreater(limiters["spin"]["wait_cpu_us"], limiters["sleep"]["wait_cpu_us"])
        self.assertIn("Within 10 µs", self.run_command(PROGRAM, "compare", "--duration", 0.1))

    def test_stats_names_its_file_and_stream(self):
        name = "%s%n##{}.csv"
        (self.work_directory / name).write_text("Application,MsBetweenPresents\na,10\nb,5\na,30\n")
        self.assertIn(f"{name}: a PresentMon capture\na, the busiest of 2 streams",
                      self.run_command(PROGRAM, "stats", name))
        self.assertEqual(self.run_with_json("stats", name)["avg_fps"], 50)
        self.assertEqual(self.run_with_json("stats", name, "--stream", 2)["avg_fps"], 200)
        self.assert_exits_with_error(["stats", name, "--stream", 3], "no stream 3")
        self.assert_exits_with_error(["stats", "."], "is a directory")

    def test_stats_reads_standard_input_and_compares_captures(self):
        (self.work_directory / "a.csv").write_text("frame_ms\n10\n30\n")
        report = self.run_command("sh", "-c", f"printf 'us\\n5000' | '{PROGRAM}' stats a.csv -")
        self.assertRegex(report, r"Average +50.00 fps +200.00 fps")
        logs = self.run_with_json("stats", "a.csv", "a.csv", "--fps", 100)["logs"]
        self.assertEqual([(log["error_max_us"], log["measure"]) for log in logs],
                         [(20000, "swaps")] * 2)

    def test_tune_recommends_a_divisor_from_the_chosen_stream(self):
        rows = [f"game,{14 if row % 30 == 29 else 9}\nmenu,{3 + row % 7 / 10}"
                for row in range(400)]
        (self.work_directory / "a.csv").write_text(
            "\n".join(["Application,MsBetweenPresents", "game,9", *rows]))
        for flags, fps in ((["--model-hz", 60], 60), (["--model-hz", 144], 72),
                           (["--model-hz", 144, "--stream", 2], 144),
                           (["--model-hz", 144, "--model-vrr", 48], 138.24)):
            report = self.run_with_json("tune", "a.csv", *flags)
            self.assertIn(report["recommended"], report["candidates"])
            self.assertAlmostEqual(report["recommended"]["target_fps"], fps)
            self.assertEqual(report["recommended"]["display_source"], "modelled")
        text = self.run_command(PROGRAM, "tune", "a.csv", "--model-hz", 144, "--chart", "a.svg")
        for expected in ("modelled", "Recommended: 72 fps", ".refresh_divisor = 2",
                         "--measure shown"):
            self.assertIn(expected, text)
        self.assertIn("Input latency", (self.work_directory / "a.svg").read_text())

    def test_tune_says_that_a_log_is_capped_or_short(self):
        (self.work_directory / "a.csv").write_text("frame_ms\n" + "16.667\n" * 200)
        text = self.run_command(PROGRAM, "tune", "a.csv", "--model-hz", 60)
        for expected in ("capped or vsynced", "Record it again", "short", "capped frame times: 60"):
            self.assertIn(expected, text)

    def test_a_chart_is_small_keeps_its_spike_and_escapes_names(self):
        name = "<b>&%s{}\u706b.csv"
        rows = [str(10 + row * 7 % 9) for row in range(300_000)]
        rows[123_456] = "321"
        (self.work_directory / name).write_text("ms\n" + "\n".join(rows))
        self.run_command(PROGRAM, "stats", *[name] * 3, "--chart", "a.svg")
        self.assertLess((self.work_directory / "a.svg").stat().st_size, 250_000)
        labels = [
            text.text for text in xml.parse(self.work_directory / "a.svg").iterfind("{*}text")]
        for expected in (name, "321.000 ms", "300 ms"):
            self.assertIn(expected, labels)

        self.run_command(PROGRAM, "compare", "--duration", 0.2, "--chart", "b.svg")
        self.assertIn(">precise<", (self.work_directory / "b.svg").read_text())

    def test_an_image_path_with_a_wrong_extension_or_equal_to_an_input_is_rejected(self):
        (self.work_directory / "log").write_text("ms\n10\n")
        self.assert_exits_with_error(["--screenshot", "a.SVG"], "is .SVG; expected .png")
        self.assert_exits_with_error(["stats", "log", "--chart", "a.png"], "expected .svg")
        self.assert_exits_with_error(["stats", "log", "--chart", "./log"], "also read by stats")
