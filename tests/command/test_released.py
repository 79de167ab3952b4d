"""Whatever worked with an earlier release still does."""

import csv
import json
import re
import shutil

from support.base import CANARY, CORPUS, FLAWED, HAS_FUZZERS, SOURCE, UNTIMED, CommandTest
from support.releases import FIRST, INTERFACES, SECOND, THIRD, fields_missing_from


def rows_of(path):
    with path.open(encoding="utf-8-sig", newline="") as file:
        return list(csv.reader(file))


class Released(CommandTest):
    def test_saved_cases_open_whole(self):
        results = self.results("replay", FIRST / "cases")
        self.assertEqual([(result["verdict"], result["counts"]["commands"]) for result in results], [("pass", 2), ("pass", 4)])
        self.assertEqual([result["verdict"] for result in self.results("replay", SECOND / "crash")], ["pass"])

    def test_a_saved_script_still_shows_its_fault(self):
        self.assertEqual([result["verdict"] for result in self.results("replay", THIRD)], ["pass"])
        self.plant("shared-flag")
        self.assertIn("wrong position", self.run_command("replay", THIRD, program=CANARY, expect=1))

    def test_every_flag_is_still_there_or_has_its_step_in_the_changelog(self):
        explained = re.findall(r"--\w[\w-]*",
                               (SOURCE / "CHANGELOG.md").read_text().partition("### Removed flags")[2].split("###")[0])
        for interface in INTERFACES:
            for command, flags in interface["flags"].items():
                offered = re.findall(r"--\w[\w-]*", self.run_command(*command.split(), "--help"))
                self.assertLessEqual(set(flags.split()), {*offered, *explained})

    def test_every_field_of_the_json_is_still_there(self):
        """That of `verify` is in builds/test_packaging.py, which waits for a whole run anyway."""
        runs = {"check": (1, "--first", "--", FLAWED, "guard-kept-in-palace"), "coverage": (0, CORPUS / "field"),
                **({"fuzz": (0, *UNTIMED, "--no-seeds")} if HAS_FUZZERS else {})}
        for command, (code, *words) in runs.items():
            self.assertEqual(fields_missing_from(self.run_command(command, "--json", *words, expect=code)), [])

    def test_the_line_protocol_gives_the_same_replies(self):
        self.assertEqual(self.run_command("serve", stdin=(SECOND / "requests.txt").read_text()),
                         (SECOND / "replies.txt").read_text())

    def test_earlier_failures_are_tried_again_and_the_spreadsheet_keeps_its_columns(self):
        # A list is named after the program's path, so the release's list takes the place of one that is made here.
        words = ("--out", "out", *UNTIMED, "--csv", "now.csv", "--", "./flawed", "guard-kept-in-palace")
        (self.folder / "flawed").symlink_to(FLAWED)
        self.run_command("check", *words, expect=1)
        (made,) = (self.folder / "out" / ".earlier-failures").iterdir()
        shutil.rmtree(self.folder / "out")
        shutil.copytree(SECOND / "out", self.folder / "out")
        next(made.parent.iterdir()).rename(made)
        (self.folder / "flawed").unlink()
        self.script("flawed", f'exec "{FLAWED}" horse-legs-diagonal')
        output = self.run_command("check", *words, expect=1)
        self.assertRegex(output, r"now fixed: out/wrong-answer-validity-guard-moves\.in")
        self.assertEqual(rows_of(self.folder / "now.csv")[0], rows_of(SECOND / "check.csv")[0])

    def test_the_documented_variables_still_hold(self):
        self.environment.update(DUCKCHESS_MATERIAL="contest", DUCKCHESS_OUT="elsewhere")
        report = json.loads(self.run_command("replay", "--json", SECOND / "crash"))
        self.assertEqual(report["tested"]["material"], "contest")
        self.plant("wrong")
        self.run_command("--gtest_filter=Equivalence*", program=f"{CANARY}-props", expect=1)
        self.assertTrue(list((self.folder / "elsewhere").glob("*.in")))
