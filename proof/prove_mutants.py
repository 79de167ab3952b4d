"""Puts the mutants of scripts/mutate to the prover, in a copy of the sources. `scripts/prove --mutants N` runs it.

It takes the first N that change the code which the lemmas reach, and then those of them that equivalent.tsv excuses.
It fails if one is undecided, or is proved and not excused.
"""

import shutil
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from mutation.mutants import Mutant, all_mutants
from mutation.project import own_project


class Copy:
    def __init__(self, root: Path, folder: Path, seconds: str) -> None:
        self.folder = folder
        self.prover = [str(root / "build/proof/duckchess-prove"), "build/proof/lemmas.bc", "counterexample", seconds]
        for name in ("engine", "reference", "protocol", "support", "proof"):
            shutil.copytree(root / name, folder / name)
        self.run("cmake", "-S", "proof", "--preset", "proof").check_returncode()
        self.run("ninja", "-C", "build/proof", "lemmas").check_returncode()
        self.clean_code = self.code()

    def run(self, *words: str) -> subprocess.CompletedProcess[str]:
        return subprocess.run(words, cwd=self.folder, capture_output=True, text=True, errors="replace")

    def code(self) -> str | None:
        """Less that of perft, which no lemma calls. None if it does not compile."""
        if self.run("ninja", "-C", "build/proof", "lemmas").returncode != 0:
            return None
        extracting = ("llvm-extract-19", "--delete", "--rfunc=count_two_plies", "build/proof/lemmas.bc", "-o", "reached.bc")
        self.run(*extracting).check_returncode()
        return subprocess.check_output(["opt-19", "-S", "-strip-debug", "reached.bc"], cwd=self.folder, text=True)

    def outcome_of(self, mutant: Mutant) -> str | None:
        """Begins with proved, refuted or undecided. None if it is no change to what the lemmas reach."""
        path = self.folder / mutant.path
        original = path.read_text()
        path.write_text(mutant.apply(original))
        try:
            if self.code() in (None, self.clean_code):
                return None
            finished = self.run(*self.prover)
        finally:
            path.write_text(original)
        if finished.returncode == 0:
            return "proved"
        word = "refuted" if finished.returncode == 1 else "undecided"
        return next((line for line in finished.stdout.splitlines() if line.startswith(word)), "undecided: the prover crashed")


def main(count: int, seconds: str) -> int:
    project = own_project()
    excused = {line.split("\t")[0] for line in project.equivalent.read_text().splitlines()}
    tested = 0
    unexplained = []
    undecided = []
    with tempfile.TemporaryDirectory() as folder:
        copy = Copy(project.root, Path(folder), seconds)
        for mutant in all_mutants(project.root, project.mutated):
            started = time.monotonic()
            if (tested >= count and mutant.key not in excused) or (outcome := copy.outcome_of(mutant)) is None:
                continue
            tested += 1
            print(f"{tested:3} {mutant.key} {mutant.path}:{mutant.line}: {mutant.after.strip()}\n"
                  f"    {'excused, and ' * (mutant.key in excused)}{outcome} ({time.monotonic() - started:.0f} s)", flush=True)
            if outcome == "proved" and mutant.key not in excused:
                unexplained.append(mutant.key)
            if outcome.startswith("undecided"):
                undecided.append(mutant.key)
    if unexplained:
        print("These are proved but not excused. No detector may kill them: scripts/mutate --only", *unexplained)
    if undecided:
        print("These are undecided:", *undecided)
    return 1 if unexplained or undecided else 0


if __name__ == "__main__":
    sys.exit(main(int(sys.argv[1]), sys.argv[2]))
