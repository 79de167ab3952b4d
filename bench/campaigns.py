"""How `fuzz` does on an example engine with several planted faults: three new ones, or a known one and a new one."""

import argparse
import importlib
import json
import os
import random
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path
from typing import Any

sys.path.insert(0, str(Path(__file__).resolve().parents[1] / "tests"))

# These show only beside a baseline, or together with another entry of their list.
NO_FAULT_ALONE = ("baseline-", "mishaps", "helper", "killers-", "nodes-depend", "undo-keeps-a-clock", "clock-is")


@dataclass
class Draw:
    command: Path
    faults: list[str]
    seed: int
    seconds: int

    def run(self, faults: list[str], folder: str, *words: str) -> dict[str, Any]:
        output = subprocess.run([self.command, *words, "--json", "--jobs", "1"], cwd=folder, text=True, capture_output=True,
                                env={**os.environ, "PLANTED_FAULT": ",".join(faults)}).stdout
        report: dict[str, Any] = json.loads(output)
        return report

    def fuzz(self, faults: list[str], folder: str, *words: str) -> dict[str, Any]:
        return self.run(faults, folder, "fuzz", "--seed", str(self.seed), "--time", str(self.seconds), *words)

    def shown_in(self, bugs: list[dict[str, Any]], folder: str) -> set[str]:
        """The faults that, planted alone, fail one of the saved cases."""
        files = [bug["requests"] for bug in bugs]
        return {fault for fault in self.faults if files and self.run([fault], folder, "replay", *files)["exit_code"] == 1}


def faults_of(module: str) -> list[str]:
    listed = importlib.import_module(module)
    return [name for name in listed.FAULTS | listed.FOR_CAMPAIGNS if not name.startswith(NO_FAULT_ALONE)]


def try_three(draw: Draw) -> tuple[bool, int]:
    """Whether all are reported, and how many reports are too many."""
    with tempfile.TemporaryDirectory() as folder:
        bugs = draw.fuzz(draw.faults, folder)["results"][0]["failures"]
        shown = draw.shown_in(bugs, folder)
    too_many = max(len(bugs) - len(shown), 0)
    if len(shown) < len(draw.faults) or too_many:
        print(f"{draw.seed}: {','.join(draw.faults)}: missed {set(draw.faults) - shown or 'none'}; "
              f"reported {[bug['title'] for bug in bugs]}", flush=True)
    return len(shown) == len(draw.faults), too_many


def try_pair(draw: Draw) -> tuple[bool, bool]:
    """Whether a run with only the known fault passes, and whether the other is found beside it."""
    known, other = draw.faults
    with tempfile.TemporaryDirectory() as folder:
        first = draw.fuzz([known], folder, "--first", "--out", "first")["results"][0]["failures"]
        flags = [word for bug in first for word in ("--known", bug["requests"])]
        alone = draw.fuzz([known], folder, "--first", *flags)
        both = draw.fuzz(draw.faults, folder, "--first", *flags)["results"][0]["failures"]
        is_found = other in draw.shown_in(both, folder)
    if alone["exit_code"] != 0 or not is_found:
        result = alone["results"][0]
        print(f"{draw.seed}: {known} known as {[bug['title'] for bug in first]}: alone {result['verdict']} {result['reason']} "
              f"{[bug['title'] for bug in result['failures']]}; beside {other} {[bug['title'] for bug in both]}", flush=True)
    return alone["exit_code"] == 0, is_found


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("build", type=Path)
    parser.add_argument("kinds", nargs="*", default=["threes", "pairs"], help="threes, pairs or both")
    parser.add_argument("--draws", type=int, default=30)
    parser.add_argument("--seed", type=int, default=1, help="of the first draw")
    parser.add_argument("--time", type=int, default=60, help="of each run, which has one core")
    arguments = parser.parse_args()
    engines = {"faulty-heron": faults_of("bitboard_faults"), "faulty-teal": faults_of("search_faults")}

    def draws(size: int) -> list[Draw]:
        seeds = range(arguments.seed, arguments.seed + arguments.draws)
        names = {seed: list(engines)[seed % len(engines)] for seed in seeds}
        return [Draw(arguments.build.resolve() / "tests" / name, random.Random(seed).sample(engines[name], size), seed,
                     arguments.time) for seed, name in names.items()]

    with ThreadPoolExecutor(os.cpu_count()) as pool:
        if "threes" in arguments.kinds:
            threes = list(pool.map(try_three, draws(3)))
            print(f"all three faults are reported in {sum(found for found, _ in threes)} of {len(threes)} draws, "
                  f"with {sum(extra for _, extra in threes) / len(threes):.2f} reports too many on average")
        if "pairs" in arguments.kinds:
            pairs = list(pool.map(try_pair, draws(2)))
            print(f"of {len(pairs)} pairs, the known fault alone passes in {sum(passes for passes, _ in pairs)}, "
                  f"and the other is found in {sum(found for _, found in pairs)}")


if __name__ == "__main__":
    main()
