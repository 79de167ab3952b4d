"""Types the commands that the manual shows, and compares what they print."""

import re
import subprocess

from support.base import CONFINED, SOURCE, commit_all, needs_fuzzers
from support.examples import as_pattern, examples_in
from support.projects import ProjectTest

DOCS = SOURCE / "docs"
BUILDING = DOCS / "example-engine.md"


@needs_fuzzers
class Manual(ProjectTest):
    def setUp(self):
        super().setUp()
        (self.folder / ".local").symlink_to(self.prefix)
        self.environment.update(HOME=str(self.folder), PATH=f"{self.prefix}/bin:{self.environment['PATH']}")

    def type_in(self, folder, examples):
        for line, shown in examples:
            runs_submissions = "examples/solutions" in line
            typed = re.sub(r"^duckchess \w+", lambda start: " ".join([start[0], *CONFINED]), line) if runs_submissions else line
            with self.start("-c", f'cd "$0"; {typed}', folder, program="bash", stderr=subprocess.PIPE) as process:
                output, errors = process.communicate()
            # The command is shown as it is called from the PATH.
            output = re.sub(r"'/[^']*/bin/duckchess'", "duckchess", output).replace(" --trust", "")
            self.assertRegex(output.strip(), as_pattern(shown), f"{line}\n{errors}")
            self.assertEqual(process.returncode, 1 if "FAIL" in shown else 0, f"{line}\n{output}\n{errors}")

    def test_each_walk_through_the_example_engine_goes_as_it_is_shown(self):
        self.lay_out(example="search-engine")
        commit_all(self.project)
        self.type_in(self.project, examples_in(BUILDING, "shell-session"))
        for page in sorted(set(DOCS.glob("*.md")) - {BUILDING}):
            if steps := examples_in(page, "shell-session"):
                with self.subTest(page.name):
                    self.run_command("-C", self.project, "checkout", "-q", ".", program="git")
                    self.run_command("-C", self.project, "clean", "-qfd", "--exclude=/build", program="git")
                    self.build("teal-check")
                    self.type_in(self.project, steps)

    def test_each_example_of_the_command_goes_as_it_is_shown(self):
        for page in sorted(DOCS.glob("*.md")):
            folder = self.folder / page.stem
            folder.mkdir()
            for name in ("examples", "corpus"):
                (folder / name).symlink_to(SOURCE / name)
            with self.subTest(page.name):
                self.type_in(folder, examples_in(page, "console"))
