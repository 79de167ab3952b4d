"""A copy of the project in which mutants are built and put to the detectors."""

import contextlib
import filecmp
import json
import os
import shlex
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass, replace
from pathlib import Path

from mutation.mutants import Mutant
from mutation.project import Project

PATIENCE_SECONDS = 20

Catches = dict[str, float | None]
"""The seconds that each detector took to catch a mutant, or None if it did not.

Empty for a mutant that compiles to the very same machine code, which proves it equivalent.
"""


@dataclass
class Finished:
    failed: bool
    output: str
    seconds: float
    found: bool
    """Whether it failed otherwise than with exit code 2, which is that of a skipped case or an unfinished run."""
    timed_out: bool
    """Whether it outlasted its patience, or reported a timeout."""


@dataclass
class Catch:
    seconds: float
    command: list[str]
    """It fails in the same way again."""
    is_sure: bool
    """False if a slow machine, or a fault that is there anyway and is seldom met, may be the cause."""


def run(command: list[str], folder: Path, patience: float | None = None, errors: int = subprocess.DEVNULL) -> Finished:
    started = time.monotonic()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=errors, text=True,
                          errors="replace", start_new_session=True) as process:
        try:
            outlasted = False
            output = process.communicate(timeout=patience)[0]
        except subprocess.TimeoutExpired:
            outlasted, output = True, ""
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return Finished(process.returncode != 0, output, time.monotonic() - started, process.returncode not in (0, 2),
                    outlasted or "timeout" in output)


class MutantTester:
    def __init__(self, project: Project, folder: Path, fuzz_seconds: str, jobs: str, also_thorough: bool) -> None:
        self.project = project
        self.source = folder / "source"
        self.build = folder / "build"
        self.fuzz_seconds = fuzz_seconds
        self.patience = 3 * (PATIENCE_SECONDS + float(fuzz_seconds))
        self.jobs = jobs
        self.also_thorough = also_thorough
        self.clean_code: list[bytes] = []

    def prepare(self) -> None:
        """Copies what differs, which also undoes the mutant of an interrupted run, and proves the copy clean."""
        copies = {self.source / path.relative_to(self.project.root): path for path in self.project.copied}
        for copy, path in copies.items():
            if not (copy.exists() and filecmp.cmp(path, copy, shallow=False)):
                copy.parent.mkdir(parents=True, exist_ok=True)
                shutil.copy(path, copy)
        for copy in list(self.source.rglob("*")):
            if copy.is_file() and copy not in copies:
                copy.unlink()
        subprocess.run(["cmake", "--no-warn-unused-cli", "-S", self.source, "-B", self.build, *self.project.options],
                       check=True, stdout=subprocess.DEVNULL)
        if (built := self.compile(self.project.programs)).failed:
            raise SystemExit(f"the project does not build:\n{built.output}")
        self.clean_code = self.machine_code()
        if alarms := [name for name, catch in self.detect().items() if catch]:
            raise SystemExit(f"with no mutant planted, these already fail: {', '.join(alarms)}")

    def compile(self, targets: list[str]) -> Finished:
        return run(["cmake", "--build", ".", "-j", self.jobs, "--target", *targets], self.build, errors=subprocess.STDOUT)

    def machine_code(self) -> list[bytes]:
        return [(self.build / file).read_bytes() for file in self.project.machine_code]

    def test(self, mutant: Mutant) -> Catches | None:
        """None if the mutant does not compile."""
        path = self.source / mutant.path
        original = path.read_text(errors="surrogateescape")
        path.write_text(mutant.apply(original), errors="surrogateescape")
        try:
            if self.compile(self.project.libraries).failed:
                return None
            if self.machine_code() == self.clean_code:
                return {}
            if self.compile(self.project.programs).failed:
                return None
            catches = self.detect()
        finally:
            path.write_text(original, errors="surrogateescape")
        return self.confirmed(catches)

    def confirmed(self, catches: dict[str, Catch | None]) -> Catches:
        """Where no catch is sure, each counts only if the unchanged engine then passes the same, in a third of the time."""
        if any(catches.values()) and not any(catch and catch.is_sure for catch in catches.values()):
            self.compile(self.project.programs)
            catches = {name: catch if catch and not run(catch.command, self.build, self.patience / 3).failed else None
                       for name, catch in catches.items()}
        return {name: catch.seconds if catch else None for name, catch in catches.items()}

    def detect(self) -> dict[str, Catch | None]:
        command = str(self.build / self.project.command)
        common = ["--jobs", self.jobs, "--json", "--out"]
        fuzz = [command, "fuzz", "--first", "--no-seeds", "--seed", "1", "--time", self.fuzz_seconds, *common]
        shutil.rmtree(self.build / "out", ignore_errors=True)

        def catch(words: list[str]) -> Catch | None:
            finished = run(words, self.build, self.patience)
            if not finished.found:
                return None
            if words[1] != "fuzz" or not finished.output:
                return Catch(round(finished.seconds, 3), words, not finished.timed_out)
            # The fuzzer says when it had the failure, before it shrank it.
            (result,) = json.loads(finished.output)["results"]
            return Catch(result["counts"]["found_after_ms"] / 1000, shlex.split(result["failures"][0]["reproduce"]), False)

        def catch_in_corpus() -> Catch | None:
            """It stops at the first case that fails, because `replay` would explain every one."""
            started = time.monotonic()
            for case in sorted(file for corpus in self.project.corpora for file in corpus.rglob("*")):
                if case.suffix in (".in", ".requests") and (caught := catch([command, "replay", str(case)])):
                    return replace(caught, seconds=round(time.monotonic() - started, 3))
            return None

        catches = {
            "corpus": catch_in_corpus(),
            "verify": catch([command, "verify", *common, "out/verify"]),
            "fuzzer": catch([*fuzz, "out/fuzz"]),
        }
        if self.project.properties:
            catches["properties"] = catch([str(self.build / self.project.properties), "--gtest_fail_fast"])
        if self.also_thorough and catches["fuzzer"] is not None:
            catches["--thorough"] = catch([*fuzz, "out/thorough", "--thorough"])
        return catches
