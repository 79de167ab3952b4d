"""Whatever worked with an earlier release still does."""

import json
import re

from support.base import CORPUS, FLAWED, HAS_FUZZERS, SOURCE, CommandTest

RELEASED = SOURCE / "tests" / "released" / "1"
INTERFACE = json.loads((RELEASED / "interface.json").read_text())


class Released(CommandTest):
    def test_saved_cases_open_whole(self):
        results = self.results("replay", RELEASED / "cases")
        self.assertEqual([(result["verdict"], result["counts"]["commands"]) for result in results], [("pass", 2), ("pass", 4)])

    def test_every_flag_is_still_there(self):
        for command, flags in INTERFACE["flags"].items():
            self.assertLessEqual(set(flags.split()), set(re.findall(r"--\w[\w-]*", self.run_command(*command.split(), "--help"))))

    def test_every_field_of_the_json_is_still_there(self):
        runs = {"check": (1, "--first", "--", FLAWED, "guard-kept-in-palace"), "coverage": (0, CORPUS / "field"),
                "verify": (0, "--depth", "1"), **({"fuzz": (0, "--time", "6")} if HAS_FUZZERS else {})}
        for command, (code, *words) in runs.items():
            report = json.loads(self.run_command(command, "--json", *words, expect=code))
            for field in INTERFACE["json"][command]:
                value = report
                for key in field.split("."):
                    self.assertIn(key.rstrip("[]"), value, f"{command}: {field}")
                    value = value[key[:-2]][0] if key.endswith("[]") else value[key]
