"""Output files: no run overwrites an input, loses recorded frames or blocks on a pipe."""

import os
import signal
import subprocess

from harness import PROGRAM, TIMEOUT_S, WindowTestCase, wait_until

SHORT_RUN = ("--size", "320x240", "--duration", 1)
LOG = "FrameTime\n10\n30\n"


class Files(WindowTestCase):
    def test_an_output_that_conflicts_with_another_file_is_rejected(self):
        original_files = {
            "game.csv": LOG,
            "p.toml": "[[lane]]\ncapture = 'game.csv'\n[[lane]]\n",
            "x": "x"}
        for name, text in original_files.items():
            (self.work_directory / name).write_text(text)
        (self.work_directory / "link").symlink_to("game.csv")
        for flag in ("--record", "--screenshot"):
            self.assert_exits_with_error(
                ["--lane", "capture=game.csv", "--lane", "fps=30", flag, "link"], "link", "lane A",
                "game.csv")
            self.assert_exits_with_error(["--config", "p.toml", flag, "./p.toml"], "--config")
            self.assert_exits_with_error(["--config", "p.toml", flag, "game.csv"], "lane A")
        for name in ("x", "new"):
            self.assert_exits_with_error(["--record", name, "--screenshot", f"./{name}"],
                                         "--record")
        self.assertEqual({p.name: p.read_text()
                          for p in self.work_directory.iterdir()}, {
                              **original_files, "link": LOG})

    def test_recording_to_standard_output_appends(self):
        log = self.work_directory / "log.txt"
        log.write_text("earlier\n")
        with log.open("a") as output:
            self.wait_for_success(
                self.start_process(PROGRAM, *SHORT_RUN, "--record", "/dev/stdout", stdout=output))
        self.assertRegex(log.read_text(), r"^earlier\nApplication,.*\n(pacefire,.*\n)+60 fps")

    def run_with_file_size_limit(self, size):
        process = self.start_process("prlimit", f"--fsize={size}", PROGRAM, *SHORT_RUN, "--record",
                                     "run.csv", "--screenshot", "a.png")
        errors = process.communicate(timeout=TIMEOUT_S)[1]
        self.assertEqual((process.returncode, errors.count("\n")), (1, 1), errors)
        self.assertIn("run.csv: cannot write", errors)
        self.assertIn("a.png: cannot write", errors)
        return errors

    def test_a_failed_write_keeps_a_partial_file_only_if_it_has_frames(self):
        self.env["MESA_SHADER_CACHE_DISABLE"] = "true"
        header_size = len(
            self.run_command(PROGRAM, *SHORT_RUN, "--record", "/dev/stdout").split("\n")[0])
        self.assertNotIn(".part", self.run_with_file_size_limit(header_size + 20))
        self.assertEqual(os.listdir(self.work_directory), [])
        self.assertIn("run.csv-1.part", self.run_with_file_size_limit(2000))
        self.assertEqual(os.listdir(self.work_directory), ["run.csv-1.part"])
        self.assertGreater(self.run_with_json("stats", "run.csv-1.part")["frames"], 0)

    def test_an_unconnected_pipe_does_not_block_exit(self):
        os.mkfifo(self.work_directory / "pipe")
        for arguments, status in ((("--record", "pipe"), 1), (("--screenshot", "pipe", *SHORT_RUN),
                                                              1), (("--lane", "capture=pipe"), 0)):
            process = self.start_process(PROGRAM, *arguments)
            self.find_window()
            process.send_signal(signal.SIGTERM)
            errors = process.communicate(timeout=TIMEOUT_S)[1]
            self.assertEqual(process.returncode, status, errors)
            self.assertEqual("waiting for a reader" in errors, status == 1, errors)

    def test_a_pipe_reader_may_connect_after_startup(self):
        os.mkfifo(self.work_directory / "pipe")
        process = self.start_process(PROGRAM, *SHORT_RUN, "--record", "pipe",
                                     stdout=subprocess.DEVNULL)
        self.find_window()
        self.assertGreater(self.run_with_json("stats", "pipe")["frames"], 0)
        wait_until(lambda: process.poll() == 0, "a clean exit")
