"""Measures diagnosis: slips right solutions by one token, or by three in three pieces, and reads what `check` says.

A comment at the end of a solution's line lists the pieces that a slip there may be blamed on. Other lines are shared.
"""

import argparse
import json
import random
import re
import subprocess
import sys
import tempfile
from dataclasses import dataclass
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
sys.path.insert(0, str(ROOT / "scripts"))
from mutation.mutants import changes  # noqa: E402

LONGEST_CASE = 20


@dataclass(frozen=True)
class Slip:
    line: int
    text: str
    pieces: tuple[str, ...] | None
    """None if any may be blamed."""


def slips_of(lines: list[str]) -> list[Slip]:
    slips = []
    for number, line in enumerate(lines):
        tag = re.search(r"\S +// ([a-z ]+)$", line)
        slips += [Slip(number, text, tuple(tag[1].split()) if tag else None) for text in changes(line)]
    return slips


class Bench:
    def __init__(self, options: argparse.Namespace, folder: Path) -> None:
        self.options = options
        self.folder = folder
        self.duckchess = options.build / "bin" / "duckchess"
        self.chance = random.Random(options.seed)
        # Whether a slip makes a program wrong is decided apart from `check`, by comparing bytes.
        suite = options.build / "share" / "duckchess" / "suite"
        self.tests = [(path.read_bytes(), path.with_suffix(".ans").read_bytes()) for path in sorted(suite.glob("*.in"))]

    def is_wrong(self, lines: list[str], slips: list[Slip]) -> bool:
        changed = {slip.line: slip.text for slip in slips}
        (self.folder / "a.cpp").write_text("\n".join(changed.get(number, line) for number, line in enumerate(lines)))
        if subprocess.run(["g++", "-O2", "-w", "a.cpp"], cwd=self.folder, capture_output=True).returncode != 0:
            return False
        for commands, answers in self.tests:
            limited = "ulimit -f 1000; exec timeout 1 ./a.out > out"
            ended = subprocess.run(limited, shell=True, cwd=self.folder, input=commands, capture_output=True)
            if ended.returncode != 0 or (self.folder / "out").read_bytes() != answers:
                return True
        return False

    def check(self, slips: list[Slip]) -> list[dict[str, Any]]:
        words = [self.duckchess, "check", "a.cpp", "--json", "--seed=1", "--time", self.options.time, "--jobs", self.options.jobs]
        report = subprocess.run(words, cwd=self.folder, capture_output=True).stdout
        bugs: list[dict[str, Any]] = json.loads(report)["results"][0]["failures"]
        allowed = [slip.pieces for slip in slips]
        innocent = None not in allowed and not blamed(bugs) <= {piece for pieces in allowed for piece in pieces or ()}
        print("INNOCENT " * innocent + " | ".join(slip.text.strip() for slip in slips), flush=True)
        for bug in bugs:
            mistake = (bug["cause"] and bug["cause"]["mistake"] or "").replace("\n", " ")
            print(f"    [{len(bugs)}] {length(bug):3} {bug['title']}. {mistake}")
        return bugs

    def single(self, lines: list[str]) -> list[tuple[Slip, list[dict[str, Any]]]]:
        slips = slips_of(lines)
        self.chance.shuffle(slips)
        results: list[tuple[Slip, list[dict[str, Any]]]] = []
        for slip in slips:
            if len(results) < self.options.singles and self.is_wrong(lines, [slip]):
                results.append((slip, self.check([slip])))
        return results

    def triple(self, lines: list[str]) -> tuple[set[str], list[dict[str, Any]]]:
        slips = [slip for slip in slips_of(lines) if slip.pieces and len(slip.pieces) == 1 and slip.pieces != ("start",)]
        chosen: list[Slip] = []
        while len(chosen) < 3:
            slip = self.chance.choice(slips)
            if all(slip.pieces != other.pieces for other in chosen) and self.is_wrong(lines, [slip]):
                chosen.append(slip)
        self.is_wrong(lines, chosen)
        return {piece for slip in chosen for piece in slip.pieces or ()}, self.check(chosen)


def length(bug: dict[str, Any]) -> int:
    return len(bug["game"]["commands"]) if bug["game"] else 0


def blamed(bugs: list[dict[str, Any]]) -> set[str]:
    return {bug["rule"].split("'")[0] for bug in bugs if "'" in (bug["rule"] or "")}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=lambda text: Path(text).resolve())
    parser.add_argument("solutions", nargs="*", default=["listed", "outward"])
    parser.add_argument("--singles", type=int, default=25, help="for each solution")
    parser.add_argument("--triples", type=int, default=7, help="for each solution")
    parser.add_argument("--time", default="5")
    parser.add_argument("--jobs", default="2")
    parser.add_argument("--seed", type=int, default=3)
    options = parser.parse_args()
    singles, triples = [], []
    with tempfile.TemporaryDirectory() as folder:
        bench = Bench(options, Path(folder))
        for name in options.solutions:
            lines = (ROOT / "bench" / "solutions" / f"{name}.cpp").read_text().split("\n")
            if bench.is_wrong(lines, []):
                sys.exit(f"{name} is wrong without a slip")
            singles += bench.single(lines)
            triples += [bench.triple(lines) for _ in range(options.triples)]
    everything = [bugs for _, bugs in singles] + [bugs for _, bugs in triples]
    innocent = [slip.pieces is not None and not blamed(bugs) <= set(slip.pieces) for slip, bugs in singles]
    rows = {"found": [bool(bugs) for bugs in everything],
            "single slips with one report": [len(bugs) == 1 for _, bugs in singles],
            "blamed an innocent piece": innocent + [not blamed(bugs) <= pieces for pieces, bugs in triples],
            "three slips, all named": [blamed(bugs) >= pieces for pieces, bugs in triples],
            "three slips, in three reports": [blamed(bugs) == pieces and len(bugs) == 3 for pieces, bugs in triples],
            f"a case of over {LONGEST_CASE} commands": [any(length(bug) > LONGEST_CASE for bug in bugs) for bugs in everything]}
    for name, outcomes in rows.items():
        print(f"{name:32}{sum(outcomes):4} of {len(outcomes)}")


if __name__ == "__main__":
    main()
