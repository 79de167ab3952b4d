"""What is mutated, and how a copy of it is built: duckchess's own engine and reference, or an engine under the harness."""

import re
import shlex
from dataclasses import dataclass
from pathlib import Path

from harness_description import SOURCE_SUFFIXES, Description


@dataclass
class Project:
    root: Path
    copied: list[Path]
    mutated: list[Path]
    options: list[str]
    libraries: list[str]
    """The targets that hold the mutated files."""
    programs: list[str]
    work: Path
    equivalent: Path
    corpora: list[Path]
    # These are relative to a build folder.
    machine_code: list[Path]
    command: Path
    properties: Path | None


def own_project() -> Project:
    here = Path(__file__).resolve().parent
    root = here.parents[1]
    copied = ("CMakeLists.txt", "cmake", "support", "protocol", "reference", "engine", "adapter", "harness", "contest",
              "fuzz", "props", "cli", "corpus")
    # Public headers only declare, and a change to one would rebuild the whole harness.
    mutated = [path for folder in ("engine", "reference") for path in (root / folder).glob("*.[ch]pp")
               if not path.name.endswith("_test.cpp")]
    return Project(
        root, [path for name in copied for path in [root / name, *(root / name).rglob("*")] if path.is_file()], mutated,
        ["-G", "Ninja", f"-DCMAKE_PROJECT_INCLUDE={here / 'quick-rebuilds.cmake'}"], ["duckchess_engine", "duckchess_reference"],
        ["duckchess", "duckchess-props"], root / "build" / "mutate", here / "equivalent.tsv",
        [root / "corpus"], [Path("engine/libduckchess_engine.a"), Path("reference/libduckchess_reference.a")],
        Path("bin/duckchess"), Path("cli/duckchess-props"))


def files_below(folder: Path) -> list[Path]:
    """Less hidden folders, and the build folders."""
    entries = [entry for entry in sorted(folder.iterdir()) if not entry.name.startswith(".")]
    folders = [entry for entry in entries if entry.is_dir() and not (entry / "CMakeCache.txt").exists()
               and not entry.is_symlink()]
    return [entry for entry in entries if entry.is_file()] + [file for each in folders for file in files_below(each)]


def cache_options(build: Path, source: Path) -> list[str]:
    """What the owner's build was configured with, less what points into it."""
    entries = re.findall(r"^([^#/\n][^:\n]*):([A-Z]+)=(.*)$", (build / "CMakeCache.txt").read_text(errors="surrogateescape"),
                         re.MULTILINE)
    values = {name: value for name, _, value in entries}
    configured_in = Path(values["CMAKE_CACHEFILE_DIR"])
    options = ["-G", values["CMAKE_GENERATOR"]]
    for name, kind, value in entries:
        if kind in ("INTERNAL", "STATIC") or Path(value).is_relative_to(configured_in) or value == str(source):
            continue
        # The cache holds "ccache clang++" as a compiler and its argument, and CMake takes those back as a list.
        words = [value, *shlex.split(values.get(f"{name}_ARG1", ""))]
        options.append(f"-D{name}:{kind}={';'.join(words)}")
    return options


def embedded_project(description: Path) -> Project:
    """Its libraries' sources are mutated, and the project's headers that those include by name."""
    harness = Description.read(description)
    root, build = harness.path("source"), harness.path("build")
    copied = files_below(root)
    mutated = [file for file in harness.engine_files if file.suffix in SOURCE_SUFFIXES and file in copied]
    for file in mutated:  # It grows as headers are found.
        for name in re.findall(r'^\s*#\s*include\s*["<](.+?)[">]', file.read_text(errors="replace"), re.MULTILINE):
            mutated += [header for header in copied if header.match(name.lstrip("./")) and header not in mutated]
    parts = harness.path("parts").relative_to(build)
    properties = [path.relative_to(build) for path in harness.paths("properties")]
    return Project(
        root, copied, mutated, cache_options(build, root), [harness.name + "-engine"],
        [harness.name, *(harness.name + "-props" for _ in properties)], build / (harness.name + "-mutants"),
        root / "equivalent-mutants.tsv",
        harness.corpora, [parts / (harness.name + "-engine")], parts / harness.name, properties[0] if properties else None)
