"""However its owner builds it, a right engine passes, and a write past a heap block is found at its line."""

import shutil
import subprocess
import tempfile
from pathlib import Path
from typing import NamedTuple

from support.base import BUILD, SOURCE, UNHURRIED, UNTIMED, CommandTest, needs_fuzzers

LIBRARY = "add_library(pond STATIC pond.cpp)"
FEATURES = "target_compile_features(pond PUBLIC cxx_std_17)"
MOVE = "void Board::move(int from, int to) {"
OVERFLOW = MOVE + " std::vector<char> visits(89); static_cast<volatile char*>(visits.data())[to] = 1;"


class Shape(NamedTuple):
    changes: dict = {}  # Of CMakeLists.txt.
    files: dict = {}
    options: tuple = ()
    command: str = "pond-check"


SHAPES = {
    "chosen-source": Shape({"STATIC pond.cpp": "STATIC $<$<PLATFORM_ID:Linux>:pond.cpp>"}),
    "shared-library": Shape(
        {LIBRARY: "set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${CMAKE_SOURCE_DIR}/lib)\nadd_library(pond SHARED pond.cpp table.cpp)"},
        {"table.cpp": "#include <vector>\nstd::vector<int> table(90);\n"}, ("-DCMAKE_SHARED_LINKER_FLAGS=-Wl,--no-undefined",)),
    "interface-sources": Shape({LIBRARY: "add_library(pond INTERFACE)",
                                FEATURES: "target_sources(pond INTERFACE ${CMAKE_CURRENT_SOURCE_DIR}/pond.cpp)"}),
    "c-source": Shape({"LANGUAGES CXX": "LANGUAGES C CXX", "STATIC pond.cpp": "STATIC pond.cpp version.c"},
                      {"version.c": "int pond_version(void) { return 1; }\n"}, ("-DCMAKE_C_COMPILER=gcc",)),
    "older-cmake-minimum": Shape({"VERSION 3.25": "VERSION 3.16"}, options=("-G", "Unix Makefiles")),
    "link-time-optimisation": Shape(
        {FEATURES: FEATURES + "\nset_property(TARGET pond PROPERTY INTERPROCEDURAL_OPTIMIZATION ON)"}),
    "system-includes": Shape(
        {FEATURES: FEATURES + "\ntarget_include_directories(pond SYSTEM PUBLIC vendor)"
                              "\ntarget_compile_options(pond PUBLIC -Wall -Werror -include noisy.hpp)"},
        {"vendor/noisy.hpp": "inline void noisy() { int unused; }\n"}),
    "reused-precompiled-header": Shape(
        {FEATURES: FEATURES + "\nadd_library(base STATIC base.cpp)\ntarget_compile_features(base PUBLIC cxx_std_17)"
                              "\ntarget_precompile_headers(base PRIVATE <array>)"
                              "\ntarget_precompile_headers(pond REUSE_FROM base)"}, {"base.cpp": "int base;\n"}),
    "no-exceptions": Shape(options=("-DCMAKE_CXX_FLAGS=-fno-exceptions -fno-rtti",)),
    "several-configurations": Shape(options=("-G", "Ninja Multi-Config"), command="Release/pond-check"),
    "gcc": Shape(options=("-DCMAKE_CXX_COMPILER=g++",)),
}


@needs_fuzzers
class Embedding(CommandTest):
    """Every path here has a space in it."""

    @classmethod
    def setUpClass(cls):
        scratch = tempfile.TemporaryDirectory(prefix="duckchess-test-")
        cls.addClassCleanup(scratch.cleanup)
        cls.prefix = Path(scratch.name) / "a prefix"
        subprocess.run(["cmake", "--install", BUILD, "--prefix", cls.prefix], check=True, stdout=subprocess.DEVNULL)

    def change(self, name, old, new):
        file = self.project / name
        self.assertIn(old, file.read_text())
        file.write_text(file.read_text().replace(old, new))

    def configure(self, name, shape, example="own-engine"):
        self.project = shutil.copytree(SOURCE / "examples" / example, self.folder / name)
        if example == "own-engine":
            self.change("pond.cpp", "#include <cstdlib>", "#include <cstdlib>\n#include <utility>\n#include <vector>")
        for old, new in shape.changes.items():
            self.change("CMakeLists.txt", old, new)
        for file, text in shape.files.items():
            self.write(f"{name}/{file}", text)
        self.command = self.project / "build" / shape.command
        generator = () if "-G" in shape.options else ("-G", "Ninja")
        self.run_command("-S", self.project, "-B", self.project / "build", *generator, f"-DCMAKE_PREFIX_PATH={self.prefix}",
                         "-DCMAKE_BUILD_TYPE=Release", "-DCMAKE_CXX_COMPILER=clang++-19", *shape.options, program="cmake")

    def build(self, target="pond-check"):
        self.run_command("--build", self.project / "build", "--config", "Release", "-j", "2", "--target", target, program="cmake")

    def test_each_shape(self):
        for name, shape in SHAPES.items():
            with self.subTest(name):
                self.configure(name, shape)
                self.build()
                self.assertEqual(self.results("fuzz", *UNTIMED, "--out", name, program=self.command)[0]["notes"], [])
                self.change("pond.cpp", MOVE, OVERFLOW)
                self.build()
                line = (self.project / "pond.cpp").read_text().partition(MOVE)[0].count("\n") + 1
                (bug,) = self.failures("fuzz", *UNHURRIED, "--out", name, program=self.command)
                self.assertEqual(bug["lines"][0], f"pond.cpp:{line}")

    def test_the_build_that_gcc_made_is_the_one_that_is_tested(self):
        self.configure("pond", SHAPES["gcc"])
        self.change("pond.cpp", "  cells[to] = cells[from];\n  cells[from] = 0;",
                    "  [&](int cell, int) { cells[to] = cell; }(cells[from], std::exchange(cells[from], 0));")
        self.build()
        self.assertRegex(self.failures("fuzz", *UNHURRIED, program=self.command)[0]["kind"], "^wrong")

    def test_copies_that_share_a_history_and_a_count_in_an_int_are_caught(self):
        self.configure("teal", Shape(command="teal-check"), "search-engine")
        self.change("teal.cpp", "  std::uint64_t leaves = 0;", "  int leaves = 0;")
        self.change("teal.cpp", "{hash_, leaves, depth}", "{hash_, static_cast<std::uint64_t>(leaves), depth}")
        self.build("teal-check")
        self.assertRegex(self.failures("fuzz", *UNHURRIED, program=self.command)[0]["detail"], "its perft (19|20) is")
        self.change("teal.hpp", "std::vector<Made> history_;", "std::vector<Made>* history_ = &shared_;\n"
                    "inline static std::vector<Made> shared_;\nstd::size_t ply_ = 0;")
        self.change("teal.cpp", "history_.push_back(", "history_->resize(ply_++), history_->push_back(")
        self.change("teal.cpp", "history_.back();\n  history_.pop_back();", "history_->data()[--ply_];")
        self.build("teal-check")
        (bug,) = self.failures("fuzz", *UNHURRIED, program=self.command)
        self.assertIn("copy", bug["script"]["games"][0])

    def test_a_pass_names_a_library_that_could_not_be_instrumented(self):
        self.run_command("-c", "-O2", SOURCE / "examples" / "own-engine" / "pond.cpp", "-o", "pond.o", program="g++")
        self.run_command("rc", "libpond.a", "pond.o", program="ar")
        library = f'"{self.folder}/libpond.a"'
        self.configure("pond", Shape({LIBRARY: "add_library(pond STATIC IMPORTED)",
                                      FEATURES: f"set_property(TARGET pond PROPERTY IMPORTED_LOCATION {library})"}))
        self.build()
        for words in (("fuzz", *UNTIMED), ("replay", self.write("a.in", "1 0 0 1 0"))):
            (note,) = self.results(*words, program=self.command)[0]["notes"]
            self.assertIn(f"cannot see into {self.folder}/libpond.a", note)

    def test_a_failing_property_of_the_users_own_is_reported_without_exceptions(self):
        own = ("#include <gtest/gtest.h>\n#include <rapidcheck/gtest.h>\n#include <duckchess/generators.hpp>\n"
               "RC_GTEST_PROP(Mine, Fails, ()) { RC_ASSERT((*duckchess::gen::games()).commands.size() < 2U); }\n")
        self.configure("pond", Shape({"ENGINE pond": "ENGINE pond PROPERTIES own.cpp",
                                      FEATURES: FEATURES + "\ntarget_compile_options(pond PUBLIC -fno-exceptions)"},
                                     {"own.cpp": own}))
        self.build("pond-check-props")
        self.assertIn("Falsifiable", self.run_command("--gtest_filter=Mine.*", program=f"{self.command}-props", expect=1))
