"""Runs an example engine with several faults at once."""

import json
import shlex
import shutil
from pathlib import Path

from support.base import UNHURRIED, UNTIMED, CommandTest
from support.bitboard import HERON

CAR = "car-cannot-cross-the-first-column"
# The work that a pass needs, whatever the speed of the machine.
A_PASS = ("--seed", "1", *UNTIMED)


class CampaignTest(CommandTest):
    program = HERON

    def plant_all(self, *faults):
        self.environment["PLANTED_FAULT"] = ",".join(faults)

    def report(self, *words, expect=0):
        return json.loads(self.run_command(*words, "--json", program=self.program, expect=expect))

    def first_bug(self, *words):
        (bug,) = self.failures("fuzz", *UNHURRIED, *words, program=self.program)
        return bug

    def set_aside(self, fault):
        """Finds it alone, moves its files to the folder `known`, and gives the name of its script there."""
        self.plant_all(fault)
        script = Path(self.first_bug("--out", "found")["requests"])
        (self.folder / "known").mkdir(exist_ok=True)
        for file in (self.folder / "found").glob(script.stem + ".*"):
            shutil.move(file, self.folder / "known")
        return f"known/{script.name}"

    def fails_with_only(self, fault, bug):
        planted = self.environment["PLANTED_FAULT"]
        self.plant_all(fault)
        program, *words = shlex.split(bug["reproduce"])
        with self.start(*words, program=program) as replay:
            replay.communicate()
        self.plant_all(planted)
        return replay.returncode == 1

    def assert_each_is_told_once(self, faults, bugs):
        shown = [[fault for fault in faults if self.fails_with_only(fault, bug)] for bug in bugs]
        self.assertCountEqual(shown, [[fault] for fault in faults], [bug["title"] for bug in bugs])

    def assert_is_not_excused(self, known, other):
        self.set_aside(known)
        self.plant_all(known, other)
        bug = self.first_bug("--known", "known")
        self.assertTrue(self.fails_with_only(other, bug), bug["title"])
