"""For tests that put a copy of an example under the harness, and build it as its owner would."""

import os
import re
import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.base import BUILD, SOURCE, UNTIMED, CommandTest, copy_of_the_project

# Texts of examples/own-engine, for a test to replace.
LIBRARY = "add_library(pond STATIC pond.cpp)"
FEATURES = "target_compile_features(pond PUBLIC cxx_std_17)"
MOVE = "void Board::move(int from, int to) {"
# It writes past the block on a move to the last square, as in FAR_CORNER.
OVERFLOW = MOVE + " std::vector<char> visits(89); static_cast<volatile char*>(visits.data())[to] = 1;"
FAR_CORNER = "4\n3 0 4 0\n9 8 8 8\n4 0 5 0\n8 8 9 8\n"


class Shape(NamedTuple):
    """How a project differs from the example."""

    changes: dict = {}  # Of CMakeLists.txt.
    files: dict = {}
    options: tuple = ()
    environment: dict = {}
    command: str = "pond-check"
    engine_changes: dict = {}  # Of pond.cpp.
    engine: str = "pond.cpp"  # The file that holds MOVE.
    unseen: str = ""  # What a pass must say that the sanitizers cannot see into.


def adding(lines):
    return {FEATURES: f"{FEATURES}\n{lines}"}


def version_of(*words):
    said = subprocess.run(words, text=True, stdout=subprocess.PIPE, check=True).stdout
    return tuple(map(int, re.search(r"(\d+)\.(\d+)", said).groups()))


class ProjectTest(CommandTest):
    """Every path here has a space in it."""

    cmake = "cmake"

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="duckchess-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.top = Path(scratch.name)
        cls.top.chmod(0o755)
        cls.prefix = cls.install().rename(cls.top / "a prefix")

    @classmethod
    def install(cls, build=BUILD):
        subprocess.run(["cmake", "--install", build, "--prefix", cls.top / "first place"], check=True, stdout=subprocess.DEVNULL)
        return cls.top / "first place"

    def change(self, name, old, new):
        file = self.project / name
        self.assertIn(old, file.read_text())
        file.write_text(file.read_text().replace(old, new))

    def lay_out(self, shape=Shape(), example="own-engine"):
        self.project = shutil.copytree(SOURCE / "examples" / example, self.folder / "project")
        self.build_folder = self.project / "build"
        self.command = self.build_folder / shape.command
        if example == "own-engine":
            self.change("pond.cpp", "#include <cstdlib>", "#include <cstdlib>\n#include <utility>\n#include <vector>")
        for name, changes in (("CMakeLists.txt", shape.changes), ("pond.cpp", shape.engine_changes)):
            for old, new in changes.items():
                self.change(name, old, new)
        for file, text in shape.files.items():
            self.write(f"project/{file}", text)

    def configure(self, shape=Shape()):
        """The shape's variables are set only now, and not when it is built."""
        generator = () if "-G" in shape.options else ("-G", "Ninja")
        variables = [f"{name}={value}" for name, value in {"CXX": "clang++-19", **shape.environment}.items()]
        self.run_command(*variables, self.cmake, "-S", self.project, "-B", self.build_folder, *generator,
                         f"-DCMAKE_PREFIX_PATH={self.prefix}", "-DCMAKE_BUILD_TYPE=Release", *shape.options, program="env")

    def build(self, *targets, **options):
        """With no target, it builds the harness."""
        return self.run_command("--build", self.build_folder, "--config", "Release", "-j", os.cpu_count(),
                                "--target", *(targets or [self.command.name]), program=self.cmake, **options)

    def set_up(self, shape=Shape(), example="own-engine"):
        self.lay_out(shape, example)
        self.configure(shape)

    def plant_overflow(self, file="pond.cpp"):
        """Gives its place."""
        self.change(file, MOVE, OVERFLOW)
        lines_before = (self.project / file).read_text().partition(MOVE)[0].count("\n")
        return f"{file}:{lines_before + 1}"

    def replay(self, *words, **options):
        return self.results("replay", self.write("corner.in", FAR_CORNER), *words, **{"program": self.command, **options})[0]

    def ctest(self, *words, **options):
        return self.run_command("--test-dir", self.build_folder, "--output-on-failure", "-j", os.cpu_count(), *words,
                                program="ctest", **options)

    def assert_can_be_fetched(self, compiler, tests):
        """The example gets it from git, and passes these tests. With a slip in its car, each part of the harness fails."""
        url = copy_of_the_project(self.folder / "origin").as_uri()
        options = (f"-DDUCKCHESS_REPOSITORY={url}", "-DDUCKCHESS_WERROR=ON", "-DCMAKE_UNITY_BUILD=ON",
                   "-DCMAKE_UNITY_BUILD_BATCH_SIZE=0", "-DCMAKE_CXX_FLAGS_RELEASE=-O1 -D_GLIBCXX_ASSERTIONS")
        self.set_up(Shape(options=options, environment={"CXX": compiler}))
        self.build("all")
        output = self.ctest(*(() if "verify" in tests else ("-E", "verify")))
        for test in ("corpus.all", "props", *tests):
            self.assertIn(f"pond-check.{test} ", output)
        self.run_command("fuzz", *UNTIMED, program=self.command)
        self.run_command("--install", self.build_folder, "--prefix", "installed", program="cmake")
        self.assertFalse((self.folder / "installed").exists())

        self.change("pond.cpp", "leg < most;", "leg < std::min(most, 4);")
        self.build("all")
        self.assertIn("1 tests failed out of 1", self.ctest("-R", "verify", expect=8))
        moved = self.build_folder.rename(self.folder / "moved") / self.command.name
        for words in (["fuzz", "--first", "--no-seeds"], ["verify"]):
            (bug,) = self.failures(*words, program=moved)
            self.assertRegex(bug["rule"], "^car's (legs|(blocked )?check)$")  # "blocked" is said only with a cause.
            self.assertLessEqual(len(bug["game"]["commands"]), 6)
        self.assertIn("is in the way", self.run_command(program=f"{moved}-props", expect=1))
