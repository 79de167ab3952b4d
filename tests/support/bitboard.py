"""Runs the bitboard example with one of its faults."""

import shlex

from support.base import BUILD, UNHURRIED, CommandTest

HERON = BUILD / "tests" / "faulty-heron"
PIPED = ("--engine", shlex.join([str(HERON), "serve"]))
BASELINE = ("--baseline", shlex.join(["env", "PLANTED_FAULT=", str(HERON), "serve"]))


def pieces_in(fen):
    return sum(letter.isalpha() for letter in fen.split()[0])


class BitboardTest(CommandTest):
    def caught(self, fault, *words):
        """Its case fails again, and passes without the fault."""
        self.environment["PLANTED_FAULT"] = fault
        baseline = BASELINE if fault.startswith("baseline-") else ()
        (bug,) = self.failures("fuzz", *UNHURRIED, "--out", fault, *baseline, *words, program=HERON)
        program, *again = shlex.split(bug["reproduce"])
        self.run_command(*again, program=program, expect=1)
        del self.environment["PLANTED_FAULT"]
        self.run_command(*again, program=program)
        return bug
