"""Runs the bitboard example with one of its faults."""

import shlex

from support.base import BUILD, UNHURRIED
from support.one_failure import OneFailureTest

HERON = BUILD / "tests" / "faulty-heron"
PIPED = ("--engine", shlex.join([str(HERON), "serve"]))
BASELINE = ("--baseline", shlex.join(["env", "PLANTED_FAULT=", str(HERON), "serve"]))
# One for each request: the end of the title, and the most pieces that its board may have.
NARROWED = {
    "null-keeps-the-blockers": ("gives-check-foresees-check after null", 5),
    "no-check-through-a-horses-leg": ("gives-check-foresees-check", 4),
    "quiets-take-the-captain": ("quiets-take-nothing", 3),
    "evasions-spare-the-enemy-captain": ("evasions-hold-every-escape", 4),
    "search-leaves-its-score-in-the-root": ("evaluation after act", 3),
    "picker-repeats-a-quiet-hint": ("picker-yields-each-move-once", 4),
    "far-row-bonus-is-not-flipped": ("evaluation", 3),
}


def pieces_in(fen):
    return sum(letter.isalpha() for letter in fen.split()[0])


class BitboardTest(OneFailureTest):
    def caught(self, fault, *words, seed=1):
        """Its case fails again, and passes without the fault."""
        self.environment["PLANTED_FAULT"] = fault
        baseline = BASELINE if fault.startswith("baseline-") else ()
        (bug,) = self.failures("fuzz", "--seed", seed, *UNHURRIED[2:], "--out", fault, *baseline, *words, program=HERON)
        self.assert_its_lines_show_it(bug)
        program, *again = shlex.split(bug["reproduce"])
        del self.environment["PLANTED_FAULT"]
        self.run_command(*again, program=program)
        return bug

    def assert_narrowed(self, fault, *words):
        title, most = NARROWED[fault]
        bug = self.caught(fault, "--no-seeds", *words)
        self.assertRegex(bug["title"], title + "$")
        self.assertLessEqual(pieces_in(bug["game"]["before"]), most)
