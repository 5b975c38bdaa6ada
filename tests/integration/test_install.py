"""Consuming the library from another project, and installing and packaging the program."""

import ctypes
import shutil
import threading
import unittest

from harness import BUILD, ROOT, IntegrationTestCase


class Install(IntegrationTestCase):
    def build_consumer(self, *options):
        self.run_command("cmake", "-S", ROOT / "tests/consumer", "-B", "game", "-G", "Ninja",
                         "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror", *options)
        self.run_command("cmake", "--build", "game")

    def build_and_run_consumer(self, *options):
        self.build_consumer(*options)
        self.assertGreaterEqual(int(self.run_command("game/game").split()[0]), 600)

    def test_find_package(self):
        self.run_command("cmake", "--install", BUILD, "--prefix", "prefix")
        self.build_and_run_consumer("-DWAY=find_package",
                                    f"-DCMAKE_PREFIX_PATH={self.work_directory}/prefix")
        self.assertIn("pacefire", self.run_command("prefix/bin/pacefire", "--version"))

    def test_add_subdirectory(self):
        self.build_and_run_consumer("-DWAY=add_subdirectory", f"-DFROM={ROOT}")

    def assert_c_game_runs(self, program):
        frames, ticks, seconds = map(float, self.run_command(program).split())
        self.assertEqual(frames, 20)
        self.assertGreater(seconds, 0.199)
        self.assertAlmostEqual(ticks, seconds / 0.005, delta=1.01)

    def use_installed_pkg_config_files(self):
        self.env["PKG_CONFIG_PATH"] = str(next(
            self.work_directory.glob("prefix/lib*/**/pkgconfig")))

    def test_c99_through_pkg_config_and_through_cmake(self):
        self.run_command("cmake", "--install", BUILD, "--prefix", "prefix")
        self.use_installed_pkg_config_files()
        flags = self.run_command("pkg-config", "--cflags", "--libs", "pacefire").split()
        self.run_command(self.env.get("CC", "cc"), "-std=c99", "-pedantic-errors", "-Wall",
                         "-Werror", ROOT / "tests/consumer/main.c", *flags, "-o", "plain")
        self.assert_c_game_runs("./plain")
        self.build_consumer("-DWAY=find_package", "-DLANGUAGE=C",
                            f"-DCMAKE_PREFIX_PATH={self.work_directory}/prefix")
        self.assert_c_game_runs("game/game")

    def test_shared_with_no_exceptions_or_rtti_and_from_python(self):
        self.build_and_run_consumer(
            "-DWAY=add_subdirectory", f"-DFROM={ROOT}", "-DBUILD_SHARED_LIBS=ON",
            "-DCMAKE_CXX_FLAGS=-Wall -Wextra -Werror -fno-exceptions -fno-rtti")
        pacing = ctypes.CDLL(str(next(self.work_directory.glob("game/**/libpacefire_pacing.so"))))
        pacing.pacing_limiter_create.restype = ctypes.c_void_p
        pacing.pacing_limiter_wait.restype = ctypes.c_double
        limiter = ctypes.c_void_p(pacing.pacing_limiter_create(ctypes.c_double(100)))
        self.assertGreater(sum(pacing.pacing_limiter_wait(limiter) for _ in range(20)), 0.199)
        pacing.pacing_limiter_set_target(limiter, ctypes.c_double(0.05))
        threading.Timer(0.05, pacing.pacing_limiter_wake, [limiter]).start()
        self.assertLess(pacing.pacing_limiter_wait(limiter), 10)
        pacing.pacing_limiter_destroy(limiter)

    def test_the_example_builds_by_itself_with_the_display_component(self):
        self.run_command("cmake", "--install", BUILD, "--prefix", "prefix")
        self.run_command("cmake", "-S", "prefix/share/doc/pacefire/example", "-B", "game", "-G",
                         "Ninja", f"-DCMAKE_PREFIX_PATH={self.work_directory}/prefix")
        self.run_command("cmake", "--build", "game")
        self.assertTrue((self.work_directory / "game/example_game").exists())

    def test_the_presenter_from_c99_through_pkg_config(self):
        self.run_command("cmake", "--install", BUILD, "--prefix", "prefix")
        self.use_installed_pkg_config_files()

        def build_program(source, *packages):
            flags = self.run_command("pkg-config", "--cflags", "--libs", *packages).split()
            self.run_command(self.env.get("CC", "cc"), "-std=c99", "-pedantic-errors", "-Wall",
                             "-Wextra", "-Werror", source, *flags, "-o", "game")
            return " ".join(flags)

        build_program(ROOT / "tests/consumer/presenter.c", "pacefire-presenter")
        self.assertEqual(self.run_command("./game"), "20 swaps, 20 reports, interval 1\n")
        if "conda" in BUILD.name:
            return
        flags = build_program("prefix/share/doc/pacefire/example/sdl_game.c", "pacefire-presenter",
                              "sdl2", "gl")
        self.assertNotIn("glfw", flags)
        self.assertIn("-lglfw", self.run_command("pkg-config", "--libs", "pacefire-display"))

    @unittest.skipUnless((BUILD / "example_sdl_game").exists(), "needs SDL 2 or SDL 3")
    def test_the_sdl_example_builds_where_glfw_is_missing(self):
        options = ("-G", "Ninja", "-DCMAKE_DISABLE_FIND_PACKAGE_glfw3=ON")
        self.run_command("cmake", "-S", ROOT, "-B", "library", *options, "-DPACEFIRE_LAB=OFF",
                         "-DBUILD_TESTING=OFF", "-DPACEFIRE_PRESENTER=ON")
        build_steps = self.run_command("ninja", "-C", "library", "-t", "commands")
        self.assertIn("libpacefire_presenter.a", build_steps)
        self.assertNotIn("glfw_adapter", build_steps)
        self.run_command("cmake", "--install", BUILD, "--prefix", "prefix")
        self.run_command("cmake", "-S", ROOT / "src/example", "-B", "game", *options,
                         f"-DCMAKE_PREFIX_PATH={self.work_directory}/prefix")
        self.run_command("cmake", "--build", "game")
        self.assertNotIn("glfw", self.run_command("readelf", "--dynamic", "game/example_sdl_game"))

    def test_the_portable_clock(self):
        self.build_and_run_consumer("-DWAY=add_subdirectory", f"-DFROM={ROOT}",
                                    "-DPACEFIRE_PORTABLE_CLOCK=ON")

    def test_fetch_content_from_a_git_url(self):
        shutil.copytree(ROOT / "src", self.work_directory / "origin/src")
        shutil.copy(ROOT / "CMakeLists.txt", self.work_directory / "origin")
        git = ("git", "-C", "origin", "-c", "user.name=test", "-c", "user.email=test@example.org")
        self.run_command(*git, "init", "--initial-branch=main")
        self.run_command(*git, "add", ".")
        self.run_command(*git, "commit", "--no-gpg-sign", "--message=Snapshot")
        self.build_and_run_consumer("-DWAY=FetchContent",
                                    f"-DFROM=file://{self.work_directory}/origin")

    @unittest.skipIf("conda" in BUILD.name or not shutil.which("dpkg-deb"), "needs a Debian build")
    def test_the_packages_contain_a_working_program(self):
        self.run_command("cpack", "--config", BUILD / "CPackConfig.cmake", "-B", ".")
        self.assertEqual(len(list(self.work_directory.glob("*.tar.gz"))), 1)
        self.run_command("dpkg-deb", "--extract", next(self.work_directory.glob("*.deb")), "root")
        self.assertIn("pacefire", self.run_command("root/usr/bin/pacefire", "--version"))
        self.assertNotIn("libstdc++",
                         self.run_command("readelf", "--dynamic", "root/usr/bin/pacefire"),
                         "libstdc++ must be linked statically, for systems with an older one")
        for name in ("applications/pacefire.desktop", "icons/hicolor/scalable/apps/pacefire.svg",
                     "doc/pacefire/LICENSE", "doc/pacefire/NOTICES.md"):
            self.assertTrue((self.work_directory / "root/usr/share" / name).exists(), name)
