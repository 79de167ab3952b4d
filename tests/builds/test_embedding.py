"""What duckchess_add_harness() gives an outside project."""

import shlex

from support.base import UNHURRIED, UNTIMED, needs_fuzzers
from support.projects import ProjectTest, Shape, adding

TEAL = Shape(command="teal-check")


@needs_fuzzers
class Embedding(ProjectTest):
    def test_the_example_engine_goes_from_a_red_run_to_a_regression(self):
        self.set_up(TEAL, "search-engine")
        self.build("all")
        self.ctest("-R", "props|fuzz|corpus")
        self.change("teal.cpp", "  over_ = false;\n", "")
        self.build("all")
        (bug,) = self.failures("fuzz", "--first", "--seed", "1", program=self.command)
        self.assertEqual(bug["title"], "wrong answer (validity) after undo")
        debugger, *words = shlex.split(bug["debug"].replace(
            "--args", "-batch -ex 'frame function ask_each' -ex 'set print object on' -ex 'print *player' --args"))
        self.assertIn("over_ = true", self.run_command(*words, program=debugger))
        self.assertRegex(self.ctest("-R", "corpus", expect=8), r"FAIL .*regressions/wrong-answer-validity-after-undo")

    def test_the_build_that_gcc_made_is_the_one_that_is_tested(self):
        self.set_up(Shape(environment={"CXX": "g++"}))
        self.change("pond.cpp", "  cells[to] = cells[from];\n  cells[from] = 0;",
                    "  [&](int cell, int) { cells[to] = cell; }(cells[from], std::exchange(cells[from], 0));")
        self.build()
        self.assertRegex(self.failures("fuzz", *UNHURRIED, program=self.command)[0]["kind"], "^wrong")

    def test_copies_that_share_a_history_and_a_count_in_an_int_are_caught(self):
        self.set_up(TEAL, "search-engine")
        self.change("teal.cpp", "  std::uint64_t leaves = 0;", "  int leaves = 0;")
        self.change("teal.cpp", "{hash_, leaves, depth}", "{hash_, static_cast<std::uint64_t>(leaves), depth}")
        self.build()
        self.assertRegex(self.failures("fuzz", *UNHURRIED, program=self.command)[0]["detail"], "its perft (19|20) is")
        self.change("teal.hpp", "std::vector<Made> history_;", "std::vector<Made>* history_ = &shared_;\n"
                    "inline static std::vector<Made> shared_;\nstd::size_t ply_ = 0;")
        self.change("teal.cpp", "history_.push_back(", "history_->resize(ply_++), history_->push_back(")
        self.change("teal.cpp", "history_.back();\n  history_.pop_back();", "history_->data()[--ply_];")
        self.build()
        (bug,) = self.failures("fuzz", *UNHURRIED, program=self.command)
        self.assertIn("copy", bug["script"]["games"][0])

    def test_a_failing_property_of_the_users_own_is_reported_without_exceptions_and_in_a_static_project(self):
        own = ("#include <gtest/gtest.h>\n#include <rapidcheck/gtest.h>\n#include <duckchess/generators.hpp>\n"
               "RC_GTEST_PROP(Mine, Fails, ()) { RC_ASSERT((*duckchess::gen::games()).commands.size() < 2U); }\n")
        self.set_up(Shape({"ENGINE pond": "ENGINE pond PROPERTIES own.cpp",
                           **adding("target_compile_options(pond PUBLIC -fno-exceptions)")},
                          {"own.cpp": own}, ("-DCMAKE_EXE_LINKER_FLAGS=-static",)))
        self.build("pond-check-props")
        self.assertIn("Falsifiable", self.run_command("--gtest_filter=Mine.*", program=f"{self.command}-props", expect=1))

    def test_each_library_keeps_its_own_definitions_and_one_that_is_only_linked_is_instrumented(self):
        self.set_up(Shape(adding("""add_library(deep STATIC deep.cpp)
                                 target_compile_definitions(deep PRIVATE WIDTH=9)
                                 add_library(middle STATIC middle.cpp)
                                 target_compile_definitions(middle PRIVATE WIDTH=100)
                                 target_link_libraries(middle PRIVATE deep)
                                 target_link_libraries(pond PUBLIC middle)"""),
                          {"deep.cpp": "int deep(int i) { static int table[WIDTH]; return table[i]++; }\n",
                           "middle.cpp": "static_assert(WIDTH == 100);\nint deep(int);\n"
                                         "int middle(int i) { return deep(i); }\n"}))
        self.change("adapter.cpp", "namespace {", "int middle(int);\nnamespace {")
        self.change("adapter.cpp", "Answer play(Command command) {",
                    "Answer play(Command command) { middle(command.on_board() ? command.to.x : 0);")
        self.build()
        (bug,) = self.failures("fuzz", "--first", "--seed", "1", program=self.command)
        self.assertEqual(bug["lines"][0], "deep.cpp:1")

    def test_the_material_is_said_once(self):
        self.set_up(Shape({"ENGINE pond": "ENGINE pond MATERIAL contest"}))
        self.change("adapter.cpp", "Answer play(Command command) {", """Answer play(Command command) {
                    int pieces = 0;
                    for (const Piece piece : position().board) pieces += piece ? 1 : 0;
                    if (pieces > 32) return {};""")
        self.build("all")
        self.run_command("fuzz", *UNTIMED, program=self.command)
        self.run_command(program=f"{self.command}-props")
        self.run_command("-seed=1", "-runs=300", program=f"{self.command}-fuzz-position-fast")
        self.run_command("fuzz", "--first", "--material", "any", program=self.command, expect=1)
