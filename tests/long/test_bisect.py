"""The documented line for `git bisect run`, on the history of an outside project that has two unrelated bugs."""
import re
import shutil

from support.base import SOURCE, UNHURRIED, commit_all, needs_fuzzers
from support.projects import ProjectTest, Shape

UNDO_BUG = ("  over_ = false;\n", "  // Nothing to reset.\n")
CRASH = ("  side_ = 1 - side_;\n  hash_ ^= tables().blue_to_move;\n  over_ =",
         "  if (captured != 0 && kind_of(cells_[move.to]) == car) __builtin_trap();\n"
         "  side_ = 1 - side_;\n  hash_ ^= tables().blue_to_move;\n  over_ =")


@needs_fuzzers
class Bisect(ProjectTest):
    def git(self, *words):
        return self.run_command("-C", self.project, "-c", "user.name=test", "-c", "user.email=test", *words, program="git")

    def commit(self, subject, old="namespace teal {", new="namespace teal { "):
        self.change("teal.cpp", old, new)
        self.git("commit", "-qam", subject)

    def saved_case(self, name):
        self.build()
        (bug,) = self.failures("fuzz", *UNHURRIED, "--out", name, program=self.command)
        return shutil.copy(self.folder / bug["requests"], self.folder / f"{name}.requests")

    def blamed_for(self, case):
        (line,) = re.findall(r"^git bisect run .*$", (SOURCE / "docs" / "shrinking.md").read_text(), re.MULTILINE)
        line = line.replace("~/bug.requests", f"'{case}'").replace("NAME", "teal-check")
        self.git("bisect", "start", "main", "start")
        output = self.run_command("-c", f"cd '{self.project}' && {line}", program="bash")
        self.skipped += self.git("bisect", "log").count("git bisect skip")
        self.git("bisect", "reset")
        return re.search(r"is the first bad commit.*?\n    (.*?)\n", output, re.DOTALL).group(1)

    def test_it_finds_the_commit_of_each_bug_and_skips_one_that_does_not_build(self):
        self.set_up(Shape(command="teal-check"), "search-engine")
        (self.project / ".gitignore").write_text("build\n")
        commit_all(self.project)
        self.git("tag", "start")
        self.commit("Go on")
        self.commit("Forget the end in undo", *UNDO_BUG)
        undo_case = self.saved_case("undo")
        self.commit("Go on")
        self.commit("Break the build", "void Board::unmake(", "void Board::unmake((")
        self.commit("Mend the build", "void Board::unmake((", "void Board::unmake(")
        self.commit("Go on")
        self.commit("Crash when a car takes", *CRASH)
        self.commit("Go on")
        self.change("teal.cpp", *reversed(UNDO_BUG))
        crash_case = self.saved_case("crash")
        self.git("checkout", "teal.cpp")

        self.skipped = 0
        self.assertEqual(self.blamed_for(undo_case), "Forget the end in undo")
        self.assertEqual(self.blamed_for(crash_case), "Crash when a car takes")
        self.assertGreater(self.skipped, 0)
