"""Rules about the source tree itself."""

import re

from harness import BUILD, ROOT, IntegrationTestCase

# A directory of the lab's logic may use those before it, and never a window or OpenGL.
LOGIC_DIRECTORIES = [
    "pacing", "fire", "base", "settings", "measure", "loop", "capture", "tune", "lanes",
    "lessons", "session"]
ALLOWED_INCLUDES = {
    **{name: {*LOGIC_DIRECTORIES[:index + 1], "fmt"}
       for index, name in enumerate(LOGIC_DIRECTORIES)},
    "pacing": {"pacing"},
    "fire": {"fire", "glm"},
    "base": {"base", "fmt"},
    "display": {"display", "pacing", "GLFW"},
    "example": {"display", "pacing", "GLFW"},
    "gfx": {"gfx", "fire", "glm", "GLFW", "pacefire_glad"},
    "ui": {*LOGIC_DIRECTORIES, "ui", "imgui"},
    "app": {*LOGIC_DIRECTORIES, "app", "ui", "gfx", "display", "glm", "imgui", "GLFW", "CLI",
            "png"},
}
ALLOWED_INCLUDES["settings"].add("toml++")
ALLOWED_INCLUDES["session"].add("nlohmann")
ALLOWED_INCLUDES["capture"].add("nlohmann")
ALLOWED_INCLUDES["base"].add("fast_float")
ALLOWED_UI_INCLUDES = {
    "draw": set(),
    "plots": {"draw"},
    "patterns": {"draw"},
    "panel": {"draw", "plots"},
    "views": {"draw", "plots", "patterns", "panel"},
}


class Tree(IntegrationTestCase):
    def test_directory_dependencies_are_acyclic(self):
        restricted = set().union(*ALLOWED_INCLUDES.values())
        self.assertEqual({p.name
                          for p in (ROOT / "src").iterdir() if p.is_dir()}, set(ALLOWED_INCLUDES))
        for directory, allowed in ALLOWED_INCLUDES.items():
            for source in (ROOT / "src" / directory).rglob("*.?pp"):
                text = source.read_text(encoding="utf-8")
                used = set(re.findall(r'#include [<"]([\w+]+)', text))
                self.assertEqual(used & restricted - allowed, set(), source)

    def test_ui_subdirectory_dependencies_are_acyclic(self):
        self.assertEqual({p.name for p in (ROOT / "src/ui").iterdir() if p.is_dir()},
                         set(ALLOWED_UI_INCLUDES))
        for directory, allowed in ALLOWED_UI_INCLUDES.items():
            for source in (ROOT / "src/ui" / directory).glob("*.?pp"):
                used = set(re.findall(r'#include "ui/(\w+)', source.read_text(encoding="utf-8")))
                self.assertLessEqual(used, allowed | {directory}, source)

    def test_each_directory_is_one_target_and_one_namespace_with_tests_of_its_own(self):
        for directory in ALLOWED_INCLUDES.keys() - {"example"}:
            sources = ROOT / "src" / directory
            self.assertIn(f"add_library(pacefire_{directory}",
                          (sources / "CMakeLists.txt").read_text())
            self.assertTrue(list((ROOT / "tests" / directory).glob("*_test.cpp")), directory)
            for source in sources.rglob("*.?pp"):
                namespaces = re.findall(r"^namespace (\w+) {", source.read_text("utf-8"),
                                        re.MULTILINE)
                self.assertLessEqual(set(namespaces), {directory}, source)

    def test_only_the_presenters_adapter_includes_glfw(self):
        self.assertEqual([source.name for source in (ROOT / "src/display").rglob("*.*")
                          if "#include <GLFW" in source.read_text("utf-8")], ["glfw_adapter.cpp"])

    def test_no_iterator_is_declared_as_a_pointer(self):
        # std::array's iterator is a pointer with GCC and Clang, but not with MSVC.
        pattern = r"auto\*[^=;]*=\s*(std::(ranges::)?(find|min_|max_|lower_|upper_)|\S+\.begin\()"
        for source in (ROOT / "src").rglob("*.?pp"):
            self.assertIsNone(re.search(pattern, source.read_text("utf-8")), source)

    def test_the_reference_is_current(self):
        self.assertEqual((ROOT / "docs/reference.md").read_text(encoding="utf-8"),
                         self.run_command(BUILD / "write_reference"))

    def test_the_readme_shows_the_consumer_that_is_tested(self):
        self.assertIn((ROOT / "tests/consumer/main.cpp").read_text(),
                      (ROOT / "README.md").read_text(encoding="utf-8"))

    def test_links_between_docs_resolve(self):
        for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
            for path, anchor in re.findall(r"\]\(([^)#:]*)(?:#([^)]+))?\)",
                                           page.read_text(encoding="utf-8")):
                target = page.parent / path if path else page
                self.assertTrue(target.exists(), f"{page}: {path}")
                if anchor:
                    headings = re.findall(r"^#+ (.*)", target.read_text("utf-8"), re.MULTILINE)
                    self.assertIn(anchor, [re.sub(r"[^\w-]", "", heading.lower().replace(" ", "-"))
                                           for heading in headings], f"{page}: {path}")
