"""What needs a project of its own: the lines that a change has touched, and KNOWN folders under CTest."""

import json
import shutil

from support.base import UNHURRIED, UNTIMED, commit_all, needs_fuzzers
from support.projects import MOVE, ProjectTest, Shape


@needs_fuzzers
class ProjectInGit(ProjectTest):
    def test_diff_names_the_changed_lines_that_never_ran(self):
        self.lay_out()
        self.change("pond.cpp", MOVE, "int never_called() {\n  return 1;\n}\n" + MOVE)
        (self.project / ".gitignore").write_text("build\n")
        commit_all(self.project)
        self.write("project/new part.hpp", "inline int unused(int x) {\n  return x;\n}\n")
        self.change("pond.cpp", "#include <cstdlib>", '#include <cstdlib>\n#include "new part.hpp"')
        self.change("pond.cpp", MOVE, MOVE + "\n  if (from > 500)\n    std::abort();\n  // Only a comment.")
        self.write("project/book.cpp", "int book() { return 1; }\n")  # Nothing calls it, so it is not even linked.
        self.change("CMakeLists.txt", "STATIC pond.cpp", "STATIC pond.cpp book.cpp")
        line = (self.project / "pond.cpp").read_text().splitlines().index("    std::abort();") + 1
        self.configure()
        self.build()

        report = json.loads(self.run_command("fuzz", *UNTIMED, "--diff", "HEAD", "--json", "--summary", "summary.md",
                                             program=self.command))
        (result,) = report["results"]
        self.assertEqual(result["diff"]["never_ran"],
                         ["book.cpp:1", *(f"new part.hpp:{each}" for each in (1, 2, 3)), f"pond.cpp:{line}"])
        self.assertEqual(result["diff"]["changed_lines"], 6)
        self.assertTrue(result["counts"]["lines"] / 2 < result["counts"]["lines_reached"] < result["counts"]["lines"])
        self.assertRegex((self.folder / "summary.md").read_text(), f"(?s)of the game's rules.*your code.*pond.cpp:{line}\n")

        self.run_command("fuzz", "--diff", "no-such-branch", program=self.command, expect=2)
        self.assertIn('has no commit "no-such-branch"', self.errors)
        self.change("pond.cpp", "// Only a comment.", "\n")
        self.run_command("fuzz", "--diff", "HEAD", program=self.command, expect=2)
        self.assertIn("pond.cpp has changed", self.errors)

    def test_ctest_tells_a_bug_once_and_passes_when_it_is_known(self):
        self.set_up(Shape({"ENGINE pond": "ENGINE pond KNOWN known"}, engine_changes={"leg < most;": "leg < std::min(most, 4);"}))
        self.build("all")
        self.assertEqual(self.ctest("-R", "corpus", expect=8).count("  reproduce "), 1)
        (bug,) = self.failures("fuzz", *UNHURRIED, program=self.command)
        (self.project / "known").mkdir()
        shutil.move(self.folder / bug["requests"], self.project / "known")
        self.build("all")
        self.assertIn("pond-check.fuzz.known", self.ctest())
