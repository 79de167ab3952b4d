"""Runs the examples in both READMEs, and compares what they print. Those that need a build are in tests/builds."""

import re
import shlex

from support.base import CONFINED, DUCKCHESS, SOURCE, CommandTest
from support.examples import as_pattern, examples_in


def headings_of(page):
    """As links name them."""
    return [re.sub(r"[^\w -]", "", line).lower().replace(" ", "-") for line in re.findall(r"(?m)^#+ (.*)", page.read_text())]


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
                if (*words, shown) in done:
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
            for file, heading in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)\)", page.read_text()):
                target = page.parent / file if file else page
                self.assertTrue(target.exists(), f"{page.name}: {file}")
                if heading:
                    self.assertIn(heading, headings_of(target), f"{page.name}: {file}")

    def test_a_page_says_what_tests_the_commands_that_it_shows_without_their_output(self):
        for page in [SOURCE / "README.md", *SOURCE.glob("docs/*.md")]:
            for before, after in re.findall(r"([^\n]*)\n\n```sh\n.*?```\n\n?([^\n]*)", page.read_text(), re.DOTALL):
                self.assertRegex(before + after, "long test|not run by a test", page.name)

    def test_the_reference_names_every_flag(self):
        reference = set(re.findall(r"--\w[\w-]*", (SOURCE / "docs" / "commands.md").read_text()))
        for command in re.findall(r"^  (\w+)  ", self.run_command("--help").split("Subcommands:")[1], re.MULTILINE):
            for flag in set(re.findall(r"--\w[\w-]*", self.run_command(command, "--help"))):
                self.assertIn(flag, reference, command)
