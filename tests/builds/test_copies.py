"""An engine's copies are never older than it is, never missing in silence, and never another folder's."""

import shlex
import shutil
import signal
import subprocess

from support.base import UNHURRIED, UNTIMED, needs_fuzzers
from support.projects import FAR_CORNER, FEATURES, LIBRARY, MOVE, ProjectTest, Shape, adding
from support.shapes import SHAPES

# The engine's library needs another, which holds what the test spoils.
TWO_SHARED = Shape({LIBRARY: "add_library(deep SHARED deep.cpp)\nadd_library(pond SHARED pond.cpp)\n"
                             "target_link_libraries(pond PRIVATE deep)"},
                   {"deep.cpp": "int deep(int to) { return to; }\n"},
                   engine_changes={MOVE: f"}}\nint deep(int);\nnamespace pond {{\n{MOVE} to = deep(to);"})
NO_RANDOM_ADDRESSES = "00040000"  # A process's personality.


@needs_fuzzers
class Copies(ProjectTest):
    def copies(self):
        return self.build_folder / "duckchess-copies" / "pond-check"

    def test_building_only_the_engine_brings_its_copies_up_to_date(self):
        self.set_up()
        self.build()
        place = self.plant_overflow()
        self.build("pond-check-engine")
        (result,) = self.results("fuzz", "--first", *UNTIMED, program=self.command, expect=1)
        self.assertEqual(result["failures"][0]["lines"][0], place)
        self.assertEqual([row["name"] for row in result["targets"]], ["saved"], "it was left to the luck of the search")
        self.assertEqual(self.replay(expect=1)["failures"][0]["lines"][0], place)

    def test_a_header_that_only_a_copy_reads_is_watched_and_nothing_else_is_built_again(self):
        # From ld 2.41, any program is linked again in every build if one of its libraries has a space in its path.
        self.prefix = shutil.copytree(self.prefix, self.folder.parent / "prefix")
        self.set_up(Shape(files={"checks.hpp": ""},
                          engine_changes={MOVE: MOVE + '\n#ifndef NDEBUG\n#include "checks.hpp"\n#endif\n'}))
        self.build()
        self.replay()
        made = (self.copies() / "manifest.txt").stat().st_mtime_ns
        self.build()
        self.assertEqual((self.copies() / "manifest.txt").stat().st_mtime_ns, made)
        self.write("project/checks.hpp", "if (to == 89) std::abort();\n")
        self.build()
        self.assertEqual(self.replay(expect=1)["failures"][0]["lines"][0], "checks.hpp:1")

    def test_a_copy_that_does_not_compile_fails_every_build_and_leaves_no_pass(self):
        self.set_up()
        self.build()
        self.change("pond.cpp", MOVE, MOVE + "\n#ifndef NDEBUG\nstale_name();\n#endif\n")
        for _ in range(2):
            self.assertRegex(self.build(expect=1), "(?s)a copy could not be made.*stale_name")
            self.assertIn("build the target pond-check again", self.replay(expect=2)["reason"])

    def test_a_copy_or_a_library_that_is_deleted_is_missed_and_made_again(self):
        self.set_up(TWO_SHARED)
        place = self.plant_overflow()
        self.build()
        for name in ("pond-check-engine-sanitized", "sanitized/libpond.so"):
            (self.copies() / name).unlink()
            self.assertIn(f"{name} is missing", self.replay(expect=2)["reason"])
            if name.endswith(".so"):  # A target that is run by hand does not load the owner's in its place.
                self.run_command("-runs=1", program=f"{self.command}-fuzz-game", expect=127)
            self.build()
            self.assertEqual(self.replay(expect=1)["failures"][0]["lines"][0], place)

    def test_building_only_a_shared_library_leaves_no_pass_from_the_old_copies(self):
        self.set_up(TWO_SHARED)
        self.build()
        self.plant_overflow()
        self.build("pond")
        self.assertIn("libpond.so has changed", self.replay(expect=2)["reason"])

    def test_a_compiler_without_sanitizers_gives_no_verdict_but_on_the_engine_alone(self):
        compiler = self.script("plain-compiler", 'case "$*" in *-fsanitize=*) exit 1;; esac; exec clang++-19 "$@"')
        self.set_up(Shape(options=(f"-DCMAKE_CXX_COMPILER={compiler}",)))
        self.build()
        for words in (["fuzz", *UNTIMED], ["replay", self.write("a.in", FAR_CORNER)]):
            self.run_command(*words, program=self.command, expect=2)
            self.assertIn("has no sanitized copy", self.errors)
        self.replay("--engine", shlex.join([str(self.command), "serve"]))

    def test_the_copies_have_what_the_environment_gave_when_the_project_was_configured(self):
        self.write("packages/extra.pc", "Name: extra\nDescription: extra\nVersion: 1\nCflags: -DHAS_EXTRA\n")
        self.set_up(Shape(adding("find_package(PkgConfig REQUIRED)\npkg_check_modules(extra REQUIRED IMPORTED_TARGET extra)\n"
                                 "target_link_libraries(pond PRIVATE PkgConfig::extra)"),
                          environment={"PKG_CONFIG_PATH": self.folder / "packages"},
                          engine_changes={MOVE: f"#ifndef HAS_EXTRA\n#error\n#endif\n{MOVE}"}))
        self.build()
        self.replay()

    def assert_stands_alone(self, shape, file, function):
        self.set_up(shape)
        self.build()
        subprocess.run(["cp", "-a", self.build_folder, self.project / "old"], check=True)
        self.change(file, function, function + " if (to == 89) __builtin_abort();")
        self.build()
        self.replay(expect=1)
        self.replay(program=self.project / "old" / "pond-check")
        self.run_command("-runs=100", "-seed=1", program=self.project / "old" / "pond-check-fuzz-game")
        self.build_folder.rename(self.project / "moved")
        self.replay(program=self.project / "old" / "pond-check")
        moved = self.project / "moved" / "pond-check"
        self.replay(program=moved, expect=1)
        self.run_command(self.folder / "corner.in", program=f"{moved}-debug", expect=-signal.SIGABRT)

    def test_a_build_folder_with_shared_libraries_stands_alone_when_it_is_copied_or_moved(self):
        self.assert_stands_alone(TWO_SHARED, "deep.cpp", "int deep(int to) {")

    def test_so_does_one_whose_library_is_put_in_the_source_folder(self):
        self.assert_stands_alone(SHAPES["a_shared_library"], "pond.cpp", MOVE)

    def test_so_does_one_with_a_plugin(self):
        self.assert_stands_alone(SHAPES["a_plugin"], "plugin.cpp", MOVE)

    def test_two_objects_with_one_name_and_equal_bytes_each_get_their_own_copy(self):
        checker = "#ifndef NDEBUG\nint NAME(int square) {\n  static volatile int seen[SIZE];\n  return seen[square];\n}\n#endif\n"
        self.set_up(Shape({"STATIC pond.cpp": "STATIC pond.cpp a/check.cpp b/check.cpp"},
                          {"a/check.cpp": checker.replace("NAME", "first").replace("SIZE", "90"),
                           "b/check.cpp": "\n" + checker.replace("NAME", "second").replace("SIZE", "89")},
                          engine_changes={MOVE: "}\nint first(int), second(int);\nnamespace pond {\n" + MOVE +
                                          "\n#ifndef NDEBUG\nfirst(to);\nsecond(to);\n#endif\n"}))
        self.build()
        self.assertEqual(len({path.read_bytes() for path in self.build_folder.glob("CMakeFiles/pond.dir/*/check.cpp.o")}), 1)
        self.assertEqual(self.replay(expect=1)["failures"][0]["lines"][0], "check.cpp:5")

    def test_an_unknown_flag_that_overwrites_a_file_of_the_owners_stops_the_build(self):
        launcher = 'for word; do case $word in -DREPORT=*) echo "$*" > "${word#*=}";; esac; done; exec "$@"\n'
        self.set_up(Shape(adding("set_property(TARGET pond PROPERTY CXX_COMPILER_LAUNCHER sh ${CMAKE_SOURCE_DIR}/launch.sh)\n"
                                 "target_compile_definitions(pond PRIVATE REPORT=report.txt)"), {"launch.sh": launcher}))
        self.assertIn("report.txt changed while a copy was being made", self.build(expect=1))

    def test_a_pass_names_a_library_that_could_not_be_instrumented(self):
        self.set_up(Shape({LIBRARY: "add_library(pond STATIC IMPORTED)",
                           FEATURES: f'set_property(TARGET pond PROPERTY IMPORTED_LOCATION "{self.folder}/libpond.a")'}))
        self.run_command("-c", "-O2", self.project / "pond.cpp", "-o", "pond.o", program="g++")
        self.run_command("rc", "libpond.a", "pond.o", program="ar")
        self.build()
        for result in (self.results("fuzz", *UNTIMED, program=self.command)[0], self.replay()):
            (note,) = result["notes"]
            self.assertIn(f"cannot see into {self.folder}/libpond.a", note)

    def test_the_copies_for_gdb_valgrind_and_coverage_are_made_when_they_are_first_wanted(self):
        self.environment["CCACHE_DIR"] = str(self.folder / "cache")
        self.set_up(Shape(environment={"CXX": "ccache clang++-19"},
                          engine_changes={MOVE: f"int never_called() {{ return 0; }}\n{MOVE}"}))
        self.build()
        self.assertEqual({path.name for path in self.copies().iterdir()},
                         {"manifest.txt", "pond-check-engine-sanitized", "pond-check-engine-zeroed"})
        self.assertEqual({path.name.removeprefix("pond-check") for path in self.build_folder.glob("pond-check*")},
                         {"", "-engine", "-debug", "-coverage", "-mutate", "-fuzz-game", "-fuzz-position", "-fuzz-game-fast",
                          "-fuzz-position-fast"})
        self.replay("--valgrind")
        self.assertIn("never_called", self.run_command("--time", "0", program=f"{self.command}-coverage"))

        self.change("pond.cpp", MOVE, MOVE + " if (to == 89) std::abort();")
        self.run_command("corner.in", program=f"{self.command}-debug", expect=2)
        self.assertIn("pond.cpp has changed since the engine was built", self.errors)
        self.build()
        debugger, *words = shlex.split(self.replay(expect=1)["failures"][0]["debug"].replace("--args", "-batch -ex bt --args"))
        self.assertRegex(self.run_command(*words, program=debugger), r"Board::move \(.*to=89\)")

    def test_the_copies_that_gcc_makes_start_however_random_the_addresses(self):
        """The kernel's setting is the machine's own, so this looks at what makes a copy proof against it."""
        race = """
            static const std::string notes = std::getenv("DUCKCHESS_TEST") + std::string("/personalities");
            static const bool noted = !!(std::ofstream(notes, std::ios::app) << std::ifstream("/proc/self/personality").rdbuf());
            static volatile int moves;
            std::thread other([] { moves = 1; });
            moves = 2;
            other.join();"""
        self.set_up(Shape(environment={"CXX": "g++"},
                          engine_changes={"<vector>": "<vector>\n#include <fstream>\n#include <thread>", MOVE: MOVE + race}))
        self.build()
        for copy in ("sanitized", "threads"):
            self.assertIn("EXEC (", self.run_command("-h", self.copies() / f"pond-check-engine-{copy}", program="readelf"))
        self.assertIn("data race", self.failures("fuzz", *UNHURRIED, "--no-seeds", program=self.command)[0]["title"])
        if subprocess.run(["setarch", "-R", "true"]).returncode == 0:
            self.assertIn(NO_RANDOM_ADDRESSES, (self.folder.parent / "personalities").read_text())

        # Where a container refuses that, ThreadSanitizer may not start. That is no crash of the engine's.
        self.script(self.copies() / "pond-check-engine-threads", "echo 'FATAL: unexpected memory mapping' >&2; exit 66")
        self.assertRegex(self.replay(expect=2)["reason"], "(?s)threads could not be started.*unexpected memory mapping")
