"""Runs clang-tidy with the sources of each unity batch as one translation unit.

    tidy_batches.py BUILD_DIRECTORY UNITY_BUILD_DIRECTORY SOURCE...

The first directory supplies each source's flags, and the second the batches. A batch is
concatenated and not #included, because several checks and the static analyser skip code outside
the main file. Diagnostics are mapped back to the original files and lines.
"""

import json
import os
import re
import shlex
import shutil
import subprocess
import sys
from collections import defaultdict
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
# RapidCheck uses features that C++23 deprecates. GCC still reports our own uses.
EXTRA_FLAGS = ["-Wno-unknown-warning-option", "-Wno-deprecated-declarations",
               f"-I{ROOT}/src/pacing/include"]
TEST_FLAGS = [f"-include{ROOT}/tests/support/analyzer_assertions.hpp"]


def read_compile_commands(build_directory):
    entries = json.loads((build_directory / "compile_commands.json").read_text("utf-8"))
    return {Path(entry["file"]).resolve(): entry for entry in entries}


def find_config(source):
    return next(path for parent in source.parents if (path := parent / ".clang-tidy").exists())


def make_batches(sources, unity_build_directory):
    """Partitions `sources` by unity batch and .clang-tidy file, largest batch first."""
    unity_files = {}
    for path in read_compile_commands(unity_build_directory):
        if path.parent.name == "Unity":
            for included in re.findall(r'^#include "(.*)"', path.read_text("utf-8"), re.MULTILINE):
                unity_files[Path(included).resolve()] = path
    batches = defaultdict(list)
    for source in sources:
        batches[unity_files.get(source, source), find_config(source)].append(source)
    return sorted(batches.values(), key=lambda batch: -sum(path.stat().st_size for path in batch))


def run_tidy(database_directory, source):
    """Returns whether clang-tidy passed, and its diagnostics."""
    has_tests = re.search(rb"^TEST", source.read_bytes(), re.MULTILINE)
    flags = EXTRA_FLAGS + (TEST_FLAGS if has_tests else [])
    result = subprocess.run(
        ["clang-tidy-22", "--quiet", *(f"--extra-arg={flag}" for flag in flags),
         "-p", database_directory, source],
        stdout=subprocess.PIPE, stderr=subprocess.STDOUT, encoding="utf-8", errors="replace")
    return result.returncode == 0, re.sub(r"(?m)^.* generated\.\n", "", result.stdout)


def lint_concatenated(batch, compile_command, output_directory):
    lines, locations = [], []
    for source in batch:
        for number, line in enumerate(source.read_bytes().splitlines(), 1):
            lines.append(line + b"\n")
            locations.append(f"{source}:{number}")
    output_directory.mkdir(parents=True)
    main_file = output_directory / "batch.cpp"
    main_file.write_bytes(b"".join(lines))
    for config in {find_config(batch[0]), ROOT / ".clang-tidy"}:
        is_root = config.parent == ROOT
        shutil.copy(config, output_directory.parent if is_root else output_directory)

    # CMake ends each command with -o OBJECT -c SOURCE.
    arguments = shlex.split(compile_command["command"])[:-4]
    arguments += [f"-iquote{directory}" for directory in dict.fromkeys(s.parent for s in batch)]
    (output_directory / "compile_commands.json").write_text(json.dumps([{
        "directory": compile_command["directory"], "file": str(main_file),
        "arguments": [*arguments, "-c", str(main_file)]}]))
    passed, output = run_tidy(output_directory, main_file)
    return passed, re.sub(rf"{re.escape(str(main_file))}:(\d+)",
                          lambda match: locations[int(match[1]) - 1], output)


def main():
    build_directory, unity_build_directory, *sources = (Path(a).resolve() for a in sys.argv[1:])
    compile_commands = read_compile_commands(build_directory)
    batch_directory = build_directory / "batches"
    shutil.rmtree(batch_directory, ignore_errors=True)

    def lint_batch(index, batch):
        if len(batch) > 1:
            return lint_concatenated(batch, compile_commands[batch[0]],
                                     batch_directory / str(index) / "source")
        # For a source outside the build, clang-tidy infers flags from the nearest one inside it.
        return run_tidy(build_directory, batch[0])

    batches = make_batches(sources, unity_build_directory)
    all_passed = True
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        for passed, output in pool.map(lint_batch, range(len(batches)), batches):
            print(output, end="", flush=True)
            all_passed &= passed
    return 0 if all_passed else 1


if __name__ == "__main__":
    sys.exit(main())
