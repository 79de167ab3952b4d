"""Runs the canary with a fault that comes only after some games have gone before."""

import shlex

from support.base import CANARY, HAS_FUZZERS, UNHURRIED, CommandTest, limit_for

PIPED = ("--engine", f"'{CANARY}' serve")
SUBCOMMANDS = ("fuzz", "verify", "shrink", "replay", "explain")


def faults_for(engine):
    """Each with the kind of its failure."""
    garbled = "chatter" if engine else "no-piece"
    return {"wrong": "wrong answer", "crash": "crash", "hang": "timeout", "exit": "crash", garbled: "garbled reply"}


class LateFaultTest(CommandTest):
    def games_in(self, bug):
        return bug["script"]["games"] if bug["script"] else [["position", *bug["game"]["commands"]]]

    def assert_fails_again(self, bug):
        program, *words = shlex.split(bug["reproduce"])
        self.assertEqual(self.failures(*words, program=program)[0]["kind"], bug["kind"])

    def assert_caught(self, subcommand, engine, fault, earlier):
        if subcommand == "fuzz" and not engine and not HAS_FUZZERS:
            return
        self.plant(f"late:{fault}:{earlier}")
        case = self.write("case.requests", "position start\nplay 3 0 4 0\nplay 6 0 5 0\n" * (earlier + 10))
        arguments = {"fuzz": UNHURRIED, "verify": (), "shrink": (case, "--time", "120")}.get(subcommand, (case,))
        words = (subcommand, *arguments, *engine, *limit_for(fault))
        kind = faults_for(engine)[fault]
        with self.subTest(subcommand, piped=bool(engine), fault=fault, earlier=earlier):
            if subcommand == "explain":
                self.assertIn(kind, self.run_command(*words, program=CANARY, expect=1).splitlines()[0])
                return
            (bug,) = self.failures(*words, program=CANARY)
            self.assertEqual(bug["kind"], kind)
            if subcommand != "replay":
                self.assertEqual([len(game) for game in self.games_in(bug)], [1] * earlier + [2])
                self.assert_fails_again(bug)
