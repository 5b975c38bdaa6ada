"""Dependency installation in ./run, with mock system tools that log their calls."""

import fcntl
import os
import re
import shutil
import subprocess
import termios

from harness import ROOT, TIMEOUT_S, IntegrationTestCase

# Every package is installed, except those in the file `missing`.
DPKG_QUERY = 'for name; do :; done; grep -qxF -e "$name" missing || echo installed'
APT_GET = """echo "apt-get $1" >>calls.log; echo apt-output
[ "$1" != install ] || { echo "$@" >>installed.log; : >missing; }"""
MICROMAMBA = """[ "$1" != run ] || { shift 3; exec "$@"; }
echo "micromamba $1" >>calls.log; echo "$@" >>installed.log; mkdir -p build/conda-env"""
CMAKE = """[ "$1" != --version ] || {{ echo cmake version {}; exit; }}
echo "CXX=$CXX $*" >>cmake.log"""
CREATE_ENVIRONMENT = ["micromamba env", "micromamba install"]
APT_INSTALL = ["apt-get update", "apt-get install"]


class RunTestCase(IntegrationTestCase):
    """A Debian system with every dependency, on which the user is root and has no conda."""
    def setUp(self):
        super().setUp()
        shutil.copy(ROOT / "run", self.work_directory)
        shutil.copytree(ROOT / "third_party", self.work_directory / "third_party")
        (self.work_directory / "bin").mkdir()
        for name in "bash cat dirname sed grep sort cmp rm cp mkdir env".split():
            (self.work_directory / "bin" / name).symlink_to(shutil.which(name))
        self.env.update(PATH=str(self.work_directory / "bin"), PACEFIRE_CONDA="", CXX="")
        self.set_missing_packages()
        self.set_apt_candidates()
        (self.work_directory / "imgui_impl_glfw.cpp").touch()
        for name, script in {
                "id": "echo 0",
                "uname": "echo Linux",
                "dpkg": "echo ./imgui_impl_glfw.cpp",
                "dpkg-query": DPKG_QUERY,
                "apt-get": APT_GET,
                "c++": "echo 16.2.0",
                "cmake": CMAKE.format("4.10.0"),
                "ctest": "true",
                "pkg-config": "true",
        }.items():
            self.write_mock(name, script)

    def write_mock(self, name, script, directory="bin"):
        path = self.work_directory / directory / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(f"#!/bin/sh\n{script}\n")
        path.chmod(0o755)

    def set_missing_packages(self, *names):
        (self.work_directory / "missing").write_text("\n".join(names))

    def set_apt_candidates(self, versions=None):
        versions = {"g++": "4:16.1.0-1", "python3-glad": "2.0.2-0.1", **(versions or {})}
        cases = "".join(f'{name}) v="{version}" ;; ' for name, version in versions.items())
        self.write_mock("apt-cache", f'case $2 in {cases}*) v=0~1048-1 ;; esac\n'
                        'echo "  Candidate: $v"')

    def use_gcc_12(self):
        self.write_mock("c++", "echo 12")
        self.set_apt_candidates({"g++": "4:12.2.0-3"})

    def add_conda(self):
        self.write_mock("micromamba", MICROMAMBA)

    def drop_root(self, sudo_script=None):
        """The user has no sudo unless `sudo_script` is given."""
        self.write_mock("id", "echo 1000")
        if sudo_script:
            self.write_mock("sudo", f'echo "sudo $1" >>calls.log; {sudo_script}')

    def read_log(self, name):
        path = self.work_directory / name
        return path.read_text() if path.exists() else ""

    def run_script(self, *arguments, expected_calls=(), expected_status=0, **options):
        """Runs without a terminal. `expected_calls` are all that use the network or root."""
        (self.work_directory / "calls.log").write_text("")
        process = self.start_process("./run", *arguments, start_new_session=True, **options)
        self.output, errors = process.communicate(timeout=TIMEOUT_S)
        self.assertEqual((process.returncode, self.read_log("calls.log").splitlines()),
                         (expected_status, list(expected_calls)), errors)
        self.assertNotIn("apt-output", errors)
        return errors

    def run_twice(self, *arguments, expected_calls):
        """Checks that the second run uses neither the network nor root."""
        errors = self.run_script(*arguments, expected_calls=expected_calls)
        self.assertNotRegex(self.run_script(*arguments), "apt|conda")
        return errors


class AptRoute(RunTestCase):
    def test_a_complete_system_needs_neither_network_nor_root(self):
        self.add_conda()
        self.drop_root("exit 1")
        for command in ("setup", "test"):
            self.run_script(command)
        self.assertNotIn("conda", self.read_log("cmake.log"))

    def test_only_the_missing_packages_are_installed_in_any_version(self):
        self.set_missing_packages("libglm-dev", "python3-glad")
        self.run_twice("setup", expected_calls=APT_INSTALL)
        self.assertIn("* python3-glad libglm-dev -qq", self.read_log("installed.log"))

    def test_stripped_imgui_back_ends_are_reinstalled(self):
        (self.work_directory / "imgui_impl_glfw.cpp").unlink()
        self.write_mock("apt-get", APT_GET + '\n[ "$1" = update ] || : >imgui_impl_glfw.cpp')
        self.run_twice("setup", expected_calls=APT_INSTALL)
        self.assertRegex(self.read_log("installed.log"), "--reinstall .* libimgui-dev")

    def test_a_compiler_launcher_is_not_a_missing_compiler(self):
        self.env["CXX"] = "env c++"
        self.run_script("setup")

    def test_sudo_prompts_only_on_a_terminal(self):
        self.drop_root('[ "$1" = -n ] || shift; shift; exec "$@"')
        self.set_missing_packages("libglm-dev")
        self.run_script("setup",
                        expected_calls=["sudo -n", "apt-get update", "sudo -n", "apt-get install"])
        self.set_missing_packages("libglm-dev")
        controller, terminal = os.openpty()
        self.addCleanup(os.close, controller)
        self.addCleanup(os.close, terminal)
        self.run_script("setup",
                        expected_calls=["sudo -p", "apt-get update", "sudo -p", "apt-get install"],
                        preexec_fn=lambda: fcntl.ioctl(terminal, termios.TIOCSCTTY, 0))

    def test_without_conda_the_error_lists_the_unavailable_packages(self):
        # As on Ubuntu 22.04.
        self.set_missing_packages("python3-glad", "libtomlplusplus-dev", "libglm-dev")
        self.set_apt_candidates({"python3-glad": "0.1.34", "libtomlplusplus-dev": "(none)"})
        errors = self.run_script("setup", expected_calls=["apt-get update"], expected_status=1)
        self.assertEqual(
            errors, "run: apt has no python3-glad 2 libtomlplusplus-dev here: "
            "install micromamba, and this will use conda-forge instead\n")

    def test_without_conda_the_error_names_the_tools_that_are_too_old(self):
        self.use_gcc_12()
        self.write_mock("cmake", CMAKE.format("3.25.1"))
        errors = self.run_script("setup", expected_calls=["apt-get update"], expected_status=1)
        self.assertIn("apt has no g++ 16 cmake 4.4 here", errors)

    def test_without_conda_or_sudo_the_error_names_both(self):
        self.set_missing_packages("libglm-dev")
        self.drop_root()
        errors = self.run_script("setup", expected_status=1)
        self.assertRegex(errors, "libglm-dev.*sudo is not installed.*install micromamba")

    def test_a_conda_environment_does_not_replace_a_complete_system(self):
        self.add_conda()
        self.env["PACEFIRE_CONDA"] = "1"
        self.run_twice("setup", expected_calls=CREATE_ENVIRONMENT)
        self.env["PACEFIRE_CONDA"] = ""
        self.set_missing_packages("libgtest-dev")
        self.run_twice("test", expected_calls=APT_INSTALL)
        self.assertNotIn("conda", self.read_log("cmake.log"))


class CondaRoute(RunTestCase):
    def setUp(self):
        super().setUp()
        self.add_conda()

    def test_an_old_compiler_needs_no_root(self):
        self.use_gcc_12()
        self.drop_root("exit 1")
        errors = self.run_twice("setup", expected_calls=CREATE_ENVIRONMENT)
        self.assertIn("apt has no g++ 16 here, so conda-forge is used", errors)

    def test_a_package_that_apt_lacks_is_looked_up_once(self):
        self.set_missing_packages("libtomlplusplus-dev")
        self.set_apt_candidates({"libtomlplusplus-dev": "(none)"})
        self.run_twice("setup", expected_calls=["apt-get update", *CREATE_ENVIRONMENT])

    def test_a_user_without_sudo(self):
        self.set_missing_packages("libglm-dev")
        self.drop_root()
        errors = self.run_twice("setup", expected_calls=CREATE_ENVIRONMENT)
        self.assertIn("sudo is not installed", errors)

    def test_a_sudo_that_refuses_is_called_once(self):
        self.set_missing_packages("libglm-dev", "weston")
        self.drop_root("echo a password is required >&2; exit 1")
        errors = self.run_script(
            "test", expected_calls=["sudo -n", *CREATE_ENVIRONMENT, "micromamba install"])
        self.assertIn("(a password is required), so conda-forge is used", errors)
        self.assertIn("cannot install weston:", errors)
        self.run_script("setup")

    def test_only_the_test_packages_are_missing(self):
        self.set_missing_packages("libgtest-dev")
        self.drop_root("exit 1")
        self.run_twice("test",
                       expected_calls=["sudo -n", *CREATE_ENVIRONMENT, "micromamba install"])

    def test_an_old_compiler_hides_the_one_from_apt(self):
        self.write_mock("g++-12", "echo 12")
        self.env["CXX"] = "g++-12"
        errors = self.run_twice(
            "test", expected_calls=[*APT_INSTALL, *CREATE_ENVIRONMENT, "micromamba install"])
        self.assertIn("apt installed g++, but $CXX or $PATH selects an older version", errors)
        self.assertNotIn("CXX=g++-12", self.read_log("cmake.log"))

    def test_apt_still_installs_the_display_server(self):
        self.use_gcc_12()
        self.set_missing_packages("xvfb", "libgtest-dev")
        self.run_twice("test",
                       expected_calls=[*CREATE_ENVIRONMENT, "micromamba install", *APT_INSTALL])
        installed = self.read_log("installed.log").split()
        self.assertLessEqual({"xvfb", "gtest", "sdl2", "sdl3"}, set(installed))
        self.assertNotIn("libgtest-dev", installed)

    def test_a_changed_package_list_is_installed(self):
        self.use_gcc_12()
        self.run_script("test", expected_calls=[*CREATE_ENVIRONMENT, "micromamba install"])
        (self.work_directory / "build/conda-env/has-tests").write_text("")
        self.run_twice("test", expected_calls=["micromamba install"])
        with (self.work_directory / "third_party/environment.yml").open("a") as file:
            file.write("  - zstd\n")
        self.run_twice("setup", expected_calls=CREATE_ENVIRONMENT)

    def test_a_failed_installation_is_repeated(self):
        self.use_gcc_12()
        self.write_mock("micromamba", MICROMAMBA + '\n[ "$1" != install ]')
        self.run_script("setup", expected_calls=CREATE_ENVIRONMENT, expected_status=1)
        self.add_conda()
        self.run_twice("setup", expected_calls=CREATE_ENVIRONMENT)


class Launch(RunTestCase):
    def setUp(self):
        super().setUp()
        self.write_mock("pacefire", 'echo "pacefire $*"; cat', "build/release")
        self.write_mock("xvfb-run", "echo xvfb-run")
        self.write_mock("xauth", "true")

    def test_commands_without_a_window_start_no_display(self):
        for command in ("stats", "tune", "compare"):
            self.run_script(command, "log.csv", stdin=subprocess.DEVNULL)
            self.assertEqual(self.output, f"pacefire {command} log.csv\n")

    def test_an_xvfb_from_outside_apt_is_used(self):
        self.set_missing_packages("xvfb", "xauth")
        self.run_script()
        self.assertEqual(self.output, "xvfb-run\n")

    def test_the_build_does_not_read_standard_input(self):
        self.write_mock("cmake", CMAKE.format("4.10.0") + "\ncat")
        (self.work_directory / "log.csv").write_text("frame_ms\n")
        with (self.work_directory / "log.csv").open() as file:
            self.run_script("stats", "-", stdin=file)
        self.assertEqual(self.output, "pacefire stats -\nframe_ms\n")


class Portability(IntegrationTestCase):
    def test_the_presets_override_a_visual_studio_environment(self):
        shutil.copy(ROOT / "CMakePresets.json", self.work_directory)
        (self.work_directory / "CMakeLists.txt").write_text(
            "cmake_minimum_required(VERSION 4.4)\nproject(empty NONE)\n")
        self.env.update(CMAKE_GENERATOR="Visual Studio 17 2022", CMAKE_GENERATOR_PLATFORM="x64",
                        CMAKE_GENERATOR_TOOLSET="v143")
        self.run_command("cmake", "--preset", "release")
        self.assertTrue((self.work_directory / "build/release/build.ninja").exists())

    def test_the_scripts_use_nothing_newer_than_bash_3_2(self):
        bash_4_pattern = (r"declare -[Agn]|local -[An]|mapfile|readarray|"
                          r"\$\{\w+(,,|\^\^|@[QE])|\|&|&>>|;;&")
        for script in ("run", "third_party/packages.sh"):
            self.assertIsNone(re.search(bash_4_pattern, (ROOT / script).read_text()), script)
