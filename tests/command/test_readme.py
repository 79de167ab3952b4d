"""Runs the examples in both READMEs, and compares what they print. The first changes the engine, and is a long test."""

import re
import shlex

from support.base import CONFINED, DUCKCHESS, HAS_FUZZERS, SOURCE, CommandTest
from support.examples import as_pattern, examples_in


class Readme(CommandTest):
    def test_the_examples_do_what_they_show(self):
        for name in ("examples", "corpus"):
            (self.folder / name).symlink_to(SOURCE / name)
        done = set()
        for readme in ("README.md", "README.zh-CN.md"):
            examples = examples_in(SOURCE / readme, "console")
            self.assertGreater(len(examples), 1)
            for line, shown in examples:
                program, *words = shlex.split(line, comments=True)
                self.assertEqual(program, "scripts/run")
                if (*words, shown) in done or (words[0] == "fuzz" and not HAS_FUZZERS):
                    continue
                done.add((*words, shown))
                with self.subTest(line), self.start(*words, *(CONFINED if words[0] == "check" else ())) as process:
                    output, errors = process.communicate()
                    self.assertEqual(process.returncode, 1 if "^^^" in shown else 0, errors)
                    # The command is shown as it is once installed.
                    self.assertRegex(output.replace(str(DUCKCHESS), "duckchess").replace(" --trust", "").strip(),
                                     as_pattern(shown))

    def test_every_link_in_the_docs_leads_somewhere(self):
        for page in [*SOURCE.glob("*.md"), *SOURCE.glob("docs/*.md"), SOURCE / "corpus" / "README.md"]:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_reference_names_every_flag(self):
        reference = set(re.findall(r"--\w[\w-]*", (SOURCE / "docs" / "commands.md").read_text()))
        for command in re.findall(r"^  (\w+)  ", self.run_command("--help").split("Subcommands:")[1], re.MULTILINE):
            for flag in set(re.findall(r"--\w[\w-]*", self.run_command(command, "--help"))):
                self.assertIn(flag, reference, command)
