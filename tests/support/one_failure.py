"""Holds a report against the lines that it gives, and a shrunk case against a second bug."""

import re
import shlex
import subprocess

from support.base import BUILD, CommandTest

TEAL = BUILD / "tests" / "faulty-teal"
PIPED_TEAL = ("--engine", shlex.join([str(TEAL), "serve"]))


def essence(bug):
    return bug["title"], bug["request"], bug["expected"], bug["actual"], bug["lines"]


class OneFailureTest(CommandTest):
    def assert_its_lines_show_it(self, bug):
        """The report, its `reproduce` line and its `debug` line have one request, one expected value and one actual value."""
        program, *words = shlex.split(bug["reproduce"])
        self.assertEqual(essence(self.failures(*words, program=program)[0]), essence(bug))
        self.run_command(*words, "--bisect", program=program, expect=1)
        if bug["debug"]:
            self.assert_the_debugger_shows_it(bug)

    def assert_the_debugger_shows_it(self, bug):
        *_, debugger, file = shlex.split(bug["debug"])
        requests = [line for line in (self.folder / file).read_text().splitlines() if not line.startswith("#")]
        if bug["kind"] in ("crash", "undefined behaviour", "timeout"):
            self.assertIn(f'The next request is "{bug["request"]}"', self.said_by(debugger, file, len(requests)))
            if bug["kind"] != "timeout":
                self.assertNotRegex(self.said_by(debugger, file), "every reply was right|This is request")
            return
        self.assertIn(f"has {len(requests)}\n", self.said_by(debugger, file, len(requests) + 1))
        said = self.said_by(debugger, file)
        self.assertRegex(said, rf'This is request \d+, "{re.escape(bug["request"])}"')
        self.assertIn(f'expected {bug["expected"]}, actual {bug["actual"]}\n' if bug["expected"] else bug["detail"], said)

    def said_by(self, debugger, *words):
        """Where it would stop in gdb, it ends."""
        with self.start(*words, program=debugger, stderr=subprocess.STDOUT) as process:
            return process.communicate()[0]

    def case_of_a_late_mishap(self):
        """Its last command takes a duck, which is the fourth piece to go."""
        commands = self.run_command("gen", "--seed", "6", "--commands", "300").splitlines()[1:110]
        game = "position start\n" + "".join(f"play {each}\n" for each in commands)
        end = self.run_command("serve", stdin=game + "fen\n").splitlines()[-1]
        return self.write("late.requests", f"position {end}\ninspect\n{game}inspect\n")

    def plant_mishaps(self, late="", early=""):
        self.environment.update(PLANTED_FAULT="mishaps", LATE=late, EARLY=early)

    def assert_shrinks_to_the_same(self, late, early, *engine):
        case = self.case_of_a_late_mishap()
        self.plant_mishaps(late, early)
        (bug,) = self.failures("shrink", case, "--out", f"{late} {early}", "--time", "600", *engine, program=TEAL)
        self.assertLess(len(bug["game"]["commands"]), 30)
        program, *words = shlex.split(bug["reproduce"])
        self.plant_mishaps(early=early)
        self.run_command(*words, program=program)
        self.plant_mishaps(late=late)
        self.assertEqual(essence(self.failures(*words, program=program)[0]), essence(bug))
