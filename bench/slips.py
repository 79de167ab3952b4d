"""Measures diagnosis: slips right solutions by one token, by two or by three, and scores what `check` says.

Of two slips, one is in the code of a piece and one is not. Three are in the code of three pieces.

A comment at the end of a solution's line lists the pieces that a slip there may be blamed on. Other lines are shared.
"""

import argparse
import json
import os
import random
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "scripts"))
from mutation.mutants import changes  # noqa: E402


@dataclass(frozen=True)
class Slip:
    line: int
    text: str
    pieces: tuple[str, ...] | None
    """None if any may be blamed."""


@dataclass
class Outcome:
    """What `check` said of one program under each seed, and how its sentences did on new games."""

    slips: list[Slip]
    runs: list[dict[str, Any]]

    def bugs(self, run: int = 0) -> list[dict[str, Any]]:
        bugs: list[dict[str, Any]] = self.runs[run]["report"]["results"][0]["failures"]
        return bugs

    def sentences(self, run: int = 0) -> list[str]:
        return [bug["cause"]["mistake"] for bug in self.bugs(run) if bug["cause"] and bug["cause"]["predicted"]]

    def blamed(self, run: int = 0) -> set[str]:
        return {bug["rule"].split("'")[0] for bug in self.bugs(run) if "'" in (bug["rule"] or "")}

    def guilty(self) -> set[str]:
        return {piece for slip in self.slips for piece in slip.pieces or ()}

    def blames_an_innocent(self) -> bool:
        return all(slip.pieces for slip in self.slips) and any(self.blamed(run) - self.guilty() for run in range(len(self.runs)))

    def mispredicts(self) -> bool:
        return any(run["not_predicted"] for run in self.runs)


def slips_of(lines: list[str]) -> list[Slip]:
    slips = []
    for number, line in enumerate(lines):
        tag = re.search(r"\S +// ([a-z ]+)$", line)
        slips += [Slip(number, text, tuple(tag[1].split()) if tag else None) for text in changes(line)]
    return slips


class Solution:
    def __init__(self, options: argparse.Namespace, name: str) -> None:
        self.options = options
        self.lines = (ROOT / "bench" / "solutions" / f"{name}.cpp").read_text().split("\n")
        self.chance = random.Random(options.seed)
        suite = options.build / "share" / "duckchess" / "suite"
        self.tests = [(path.read_bytes(), path.with_suffix(".ans").read_bytes()) for path in sorted(suite.glob("*.in"))]
        self.scratch = tempfile.TemporaryDirectory()
        self.folder = Path(self.scratch.name)

    def outputs(self, slips: list[Slip]) -> list[bytes | None] | None:
        """Writes a.cpp, and gives what it prints for each test, unless it crashes there. None if it does not compile."""
        changed = {slip.line: slip.text for slip in slips}
        (self.folder / "a.cpp").write_text("\n".join(changed.get(number, line) for number, line in enumerate(self.lines)))
        if subprocess.run(["g++", "-O2", "-w", "a.cpp"], cwd=self.folder, capture_output=True).returncode != 0:
            return None
        limited = "ulimit -f 1000; exec timeout 0.3 ./a.out > out"
        outputs: list[bytes | None] = []
        for commands, _ in self.tests:
            ended = subprocess.run(limited, shell=True, cwd=self.folder, input=commands, capture_output=True)
            outputs.append((self.folder / "out").read_bytes() if ended.returncode == 0 else None)
        return outputs

    def is_wrong(self, slips: list[Slip]) -> bool:
        """It is decided apart from `check`, by comparing bytes."""
        return self.outputs(slips) not in (None, [answers for _, answers in self.tests])

    def shows_both(self, pair: list[Slip]) -> bool:
        """Whether each is wrong alone, and mending either would change what the two print."""
        if not all(self.is_wrong([slip]) for slip in pair):
            return False
        alone = [self.outputs([slip]) for slip in pair]
        return self.outputs(pair) not in (None, *alone)

    def check(self, slips: list[Slip], seeds: str) -> Outcome:
        words = [[self.options.build / "bench" / "bench-truth", "a.cpp", seed, self.options.time, "1"] for seed in seeds]
        outcome = Outcome(slips, [json.loads(subprocess.check_output(each, cwd=self.folder)) for each in words])
        flags = {"INNOCENT": outcome.blames_an_innocent(), "MISPREDICTS": outcome.mispredicts() and len(slips) == 1,
                 "UNSTEADY": outcome.sentences(0) != outcome.sentences(-1),
                 "NOT TWO": len(slips) == 2 and len(outcome.bugs()) != 2,
                 "NOT ONE": len(slips) == 1 and len(outcome.bugs()) != 1,
                 "UNNAMED": len(slips) == 3 and not outcome.blamed() >= outcome.guilty()}
        told = [" ".join(flag for flag, is_set in flags.items() if is_set)]
        told += [f"  was {self.lines[slip.line].strip()}\n  now {slip.text.strip()}" for slip in slips]
        for bug in outcome.bugs():
            mistake = (bug["cause"] and bug["cause"]["mistake"] or "").replace("\n", " ")
            told.append(f"    {len(bug['game']['commands']) if bug['game'] else 0:3} {bug['title']}. {mistake}")
        print("\n".join(told), flush=True)
        return outcome

    def outcomes(self) -> list[Outcome]:
        if self.is_wrong([]):
            sys.exit("a solution is wrong without a slip")
        slips = slips_of(self.lines)
        self.chance.shuffle(slips)
        outcomes: list[Outcome] = []
        for slip in slips:
            is_wanted = self.options.only is None or slip.pieces == (self.options.only,)
            if len(outcomes) < self.options.singles and is_wanted and self.is_wrong([slip]):
                outcomes.append(self.check([slip], self.options.check_seeds))
        of_one_piece = [slip for slip in slips if slip.pieces and len(slip.pieces) == 1 and slip.pieces != ("start",)]
        of_no_piece = [slip for slip in slips if slip.pieces in (None, ("start",))]
        for _ in range(self.options.pairs):
            while not self.shows_both(pair := [self.chance.choice(of_one_piece), self.chance.choice(of_no_piece)]):
                pass
            outcomes.append(self.check(pair, "1"))
        for _ in range(self.options.triples):
            chosen: list[Slip] = []
            while len(chosen) < 3:
                slip = self.chance.choice(of_one_piece)
                if all(slip.pieces != other.pieces for other in chosen) and self.is_wrong([slip]):
                    chosen.append(slip)
            self.is_wrong(chosen)
            outcomes.append(self.check(chosen, "1"))
        return outcomes


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve())
    parser.add_argument("solutions", nargs="*", default=["compass", "padded", "signs"])
    parser.add_argument("--singles", type=int, default=34, help="for each solution")
    parser.add_argument("--pairs", type=int, default=10, help="for each solution")
    parser.add_argument("--triples", type=int, default=5, help="for each solution")
    parser.add_argument("--only", metavar="PIECE", help="draw the single slips from the lines of this piece, or of `start`")
    parser.add_argument("--time", default="1", help="how long `check` searches on, once its own work is done")
    parser.add_argument("--seed", type=int, default=2, help="chooses the slips")
    parser.add_argument("--check-seeds", default="12", help="a digit for each run of `check`")
    options = parser.parse_args()
    with ThreadPoolExecutor(min(len(options.solutions), 1 + (os.cpu_count() or 1))) as pool:
        by_solution = pool.map(lambda name: Solution(options, name).outcomes(), options.solutions)
    everything = [outcome for outcomes in by_solution for outcome in outcomes]
    singles = [each for each in everything if len(each.slips) == 1]
    pairs = [each for each in everything if len(each.slips) == 2]
    triples = [each for each in everything if len(each.slips) == 3]
    rows = {"found by check": [bool(each.bugs()) for each in everything],
            "single slips with a sentence": [bool(each.sentences()) for each in singles],
            "  of which it holds on new games": [not each.mispredicts() for each in singles if each.sentences()],
            "with different sentences by seed": [each.sentences(0) != each.sentences(-1) for each in singles],
            "with exactly one report": [len(each.bugs()) == 1 for each in singles],
            "a wrong start is called one": [any(bug["rule"] == "start" for bug in each.bugs())
                                            for each in singles if each.slips[0].pieces == ("start",)],
            "an innocent piece is blamed": [each.blames_an_innocent() for each in everything],
            "two slips, exactly two reports": [len(each.bugs()) == 2 for each in pairs],
            "two slips, two reports or more": [len(each.bugs()) >= 2 for each in pairs],
            "three slips, all named": [each.blamed() >= each.guilty() for each in triples]}
    print()
    for name, outcomes in rows.items():
        print(f"{name:36}{sum(outcomes):4} of {len(outcomes)}")


if __name__ == "__main__":
    main()
