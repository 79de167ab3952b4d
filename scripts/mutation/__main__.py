"""Plants one small change at a time in a copy of an engine, and reports which detectors catch it."""

import argparse
import contextlib
import hashlib
import json
import os
import statistics
import sys
from pathlib import Path

from mutation.mutants import Mutant, all_mutants, changed_lines
from mutation.project import embedded_project, own_project
from mutation.trying import Catches, MutantTester


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="mutate", description=__doc__,
                                     epilog="Run it again to go on after an interruption. "
                                            "It exits 1 if a mutant survives that is not listed as equivalent.")
    parser.add_argument("--harness", type=Path, help=argparse.SUPPRESS)
    parser.add_argument("--count", type=int, default=300, help="stop after this many that compile (default: 300)")
    parser.add_argument("--diff", metavar="REV", help="only mutate lines that differ from this git revision")
    parser.add_argument("--only", metavar="KEY", nargs="+", help="test these mutants, even if they have been tested")
    parser.add_argument("--fuzz-time", default="10", metavar="S", help="seconds that the fuzzer gets (default: 10)")
    parser.add_argument("--jobs", default=str(os.cpu_count()), metavar="N", help="cores to use (default: all)")
    parser.add_argument("--also-thorough", action="store_true", help="time fuzz --thorough on what the fuzzer catches")
    parser.add_argument("--fresh", action="store_true", help="forget earlier results, as after a change to the harness")
    parser.add_argument("--list", action="store_true", help="print the mutants, and test none")
    parser.add_argument("--work", type=Path, metavar="DIR",
                        help="holds the copy and the results (default: in the build folder)")
    return parser.parse_args()


def fingerprint(root: Path, mutant: Mutant) -> str:
    """A result holds for as long as the mutated file stays the same."""
    return mutant.key + "-" + hashlib.sha256((root / mutant.path).read_bytes()).hexdigest()[:8]


def load_results(path: Path) -> dict[str, Catches | None]:
    results = {}
    for line in path.read_text(errors="surrogateescape").splitlines() if path.exists() else []:
        with contextlib.suppress(json.JSONDecodeError):  # An interruption may have cut a line short.
            entry = json.loads(line)
            results[entry["mutant"]] = entry["caught"]
    return results


def describe(mutant: Mutant) -> str:
    return f"{mutant.key} {mutant.path}:{mutant.line}\n    - {mutant.before.strip()}\n    + {mutant.after.strip()}"


def caught_by(catches: Catches) -> list[str]:
    return [name for name, seconds in catches.items() if seconds is not None]


def verdict(catches: Catches | None) -> str:
    if catches is None:
        return "does not compile"
    if caught_by(catches):
        return "caught by " + ", ".join(caught_by(catches))
    return "SURVIVED" if catches else "the same machine code"


def summarise(tested: list[tuple[Mutant, Catches]], equivalent: Path) -> int:
    reasons = equivalent.read_text(errors="surrogateescape") if equivalent.exists() else ""
    explained = {line.split("\t")[0] for line in reasons.splitlines()}
    survivors = [mutant for mutant, catches in tested if catches and not caught_by(catches)]
    same_code = sum(not catches for _, catches in tested)
    unexplained = [mutant for mutant in survivors if mutant.key not in explained]
    for mutant in unexplained:
        print("SURVIVED", describe(mutant))
    print(f"\n{'detector':<12}{'caught':>8}{'alone':>8}{'median s':>10}{'slowest s':>11}")
    for name in dict.fromkeys(name for _, catches in tested for name in catches):
        times = [seconds for _, catches in tested if (seconds := catches.get(name)) is not None]
        alone = sum(set(caught_by(catches)) - {"--thorough"} == {name} for _, catches in tested)
        print(f"{name:<12}{len(times):>8}{alone:>8}{statistics.median(times or [0]):>10.2f}{max(times or [0]):>11.2f}")
    print(f"\n{len(tested)} mutants compiled: {len(tested) - len(survivors) - same_code} killed, "
          f"{same_code} with the same machine code, "
          f"{len(survivors) - len(unexplained)} listed as equivalent, {len(unexplained)} unexplained")
    return 1 if unexplained else 0


def main() -> int:
    arguments = parse_arguments()
    project = embedded_project(arguments.harness) if arguments.harness else own_project()
    mutants = [mutant for mutant in all_mutants(project.root, project.mutated)
               if not arguments.only or mutant.key in arguments.only]
    if arguments.diff:
        changed = changed_lines(project.root, arguments.diff)
        mutants = [mutant for mutant in mutants if (mutant.path, mutant.line) in changed]
    if arguments.list or not mutants:
        print("\n".join(map(describe, mutants)) or "there is nothing to mutate")
        return 0

    work = (arguments.work or project.work).resolve()
    work.mkdir(parents=True, exist_ok=True)
    log = work / "results.jsonl"
    if arguments.fresh:
        log.unlink(missing_ok=True)
    results = {} if arguments.only else load_results(log)
    tester = MutantTester(project, work, arguments.fuzz_time, arguments.jobs, arguments.also_thorough)
    prepared = False
    tested: list[tuple[Mutant, Catches]] = []
    for mutant, name in [(mutant, fingerprint(project.root, mutant)) for mutant in mutants]:
        if len(tested) == arguments.count:
            break
        if name not in results:
            if not prepared:
                print("building the copy", file=sys.stderr)
                tester.prepare()
                prepared = True
            results[name] = outcome = tester.test(mutant)
            with log.open("a", errors="surrogateescape") as file:
                file.write("\n" + json.dumps({"mutant": name, "caught": outcome}))
            print(f"[{len(tested)}] {describe(mutant)}\n    {verdict(outcome)}", file=sys.stderr)
        if (catches := results[name]) is not None:
            tested.append((mutant, catches))
    return summarise(tested, project.equivalent)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except KeyboardInterrupt:
        sys.exit("interrupted; run it again to go on")
