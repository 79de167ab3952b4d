"""The first example of both READMEs, typed into a copy of the project."""

import shutil
import subprocess

from support.base import SOURCE, CommandTest, copy_of_the_project
from support.examples import as_pattern, examples_in


class FirstExample(CommandTest):
    def test_a_slip_in_the_engine_is_caught_shrunk_and_kept(self):
        copy_of_the_project(self.folder)
        for readme in ("README.md", "README.zh-CN.md"):
            steps = examples_in(SOURCE / readme, "shell-session")
            self.assertGreater(len(steps), 3)
            for line, shown in steps:
                with self.start("-c", line, program="bash", stderr=subprocess.DEVNULL) as process:
                    output = process.communicate()[0]
                self.assertRegex(output.strip(), as_pattern(shown), line)
                self.assertEqual(process.returncode, 1 if " fuzz " in line else 0, line)
            for made in ("duckchess-out", "corpus/regressions"):
                shutil.rmtree(self.folder / made)
