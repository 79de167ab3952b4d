"""Runs the examples in both READMEs, and compares what they print."""

import re
import shlex

from support.base import DUCKCHESS, HAS_FUZZERS, SOURCE, CommandTest


class Readme(CommandTest):
    def test_the_examples_do_what_they_show(self):
        for name in ("examples", "corpus"):
            (self.folder / name).symlink_to(SOURCE / name)
        done = set()
        for readme in ("README.md", "README.zh-CN.md"):
            blocks = re.findall(r"```console\n(.*?)```", (SOURCE / readme).read_text(), re.DOTALL)
            examples = [part.partition("\n") for block in blocks for part in re.split(r"^\$ ", block, flags=re.MULTILINE)[1:]]
            self.assertGreater(len(examples), 1)
            for line, _, shown in examples:
                program, *words = shlex.split(line, comments=True)
                self.assertEqual(program, "scripts/run")
                if (*words, shown) in done or (words[0] == "fuzz" and not HAS_FUZZERS):
                    continue
                done.add((*words, shown))
                with self.subTest(line), self.start(*words) as process:
                    output, errors = process.communicate()
                    self.assertEqual(process.returncode, 1 if "^^^" in shown else 0, errors)
                    # "..." stands for anything, and the command is shown as it is once installed.
                    pattern = ".*".join(re.escape(part) for part in shown.strip().split("..."))
                    self.assertRegex(output.replace(str(DUCKCHESS), "duckchess"), re.compile(pattern, re.DOTALL))

    def test_every_link_in_the_docs_leads_somewhere(self):
        for page in [*SOURCE.glob("README*.md"), *SOURCE.glob("docs/*.md"), SOURCE / "corpus" / "README.md"]:
            for target in re.findall(r"\]\((?!https?:)([^)#]+)", page.read_text()):
                self.assertTrue((page.parent / target).exists(), f"{page.name}: {target}")

    def test_the_reference_names_every_flag(self):
        reference = (SOURCE / "docs" / "commands.md").read_text()
        for command in re.findall(r"^  (\w+)  ", self.run_command("--help").split("Subcommands:")[1], re.MULTILINE):
            for flag in set(re.findall(r"--\w[\w-]*", self.run_command(command, "--help"))):
                self.assertIn(flag, reference, command)
