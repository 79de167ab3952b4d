"""A copy of the project in which mutants are built and put to the detectors."""

import contextlib
import filecmp
import json
import os
import shutil
import signal
import subprocess
import time
from dataclasses import dataclass
from pathlib import Path

from mutation.mutants import Mutant

MUTATED_LIBRARIES = ("engine/libduckchess_engine.a", "reference/libduckchess_reference.a")
COPIED = ("CMakeLists.txt", "cmake", "protocol", "reference", "engine", "harness", "fuzz", "props", "cli", "corpus")
PROGRAMS = ("duckchess", "duckchess-data", "duckchess-fuzzers", "duckchess-props")
PATIENCE_SECONDS = 60

Catches = dict[str, float | None]
"""The seconds that each detector took to catch a mutant, or None if it did not.

Empty for a mutant that compiles to the very same machine code, which proves it equivalent.
"""


@dataclass
class Finished:
    failed: bool
    output: str
    seconds: float


def run(command: list[str], folder: Path, patience: float | None = None) -> Finished:
    """A command that outlasts `patience` has failed: it has met a mutant that hangs."""
    started = time.monotonic()
    with subprocess.Popen(command, cwd=folder, stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True,
                          errors="replace", start_new_session=True) as process:
        try:
            output = process.communicate(timeout=patience)[0]
        except subprocess.TimeoutExpired:
            output = ""
        finally:
            with contextlib.suppress(ProcessLookupError):
                os.killpg(process.pid, signal.SIGKILL)
    return Finished(process.returncode != 0, output, time.monotonic() - started)


class Workshop:
    def __init__(self, root: Path, folder: Path, fuzz_seconds: str, jobs: str, also_thorough: bool) -> None:
        self.root = root
        self.source = folder / "source"
        self.build = folder / "build"
        self.fuzz_seconds = fuzz_seconds
        self.jobs = jobs
        self.also_thorough = also_thorough
        self.clean_code: list[bytes] = []

    def prepare(self) -> None:
        """Copies what differs, which also undoes the mutant of an interrupted run, and proves the copy clean."""
        for name in COPIED:
            for path in [self.root / name, *(self.root / name).rglob("*")]:
                copy = self.source / path.relative_to(self.root)
                if path.is_file() and not (copy.exists() and filecmp.cmp(path, copy, shallow=False)):
                    copy.parent.mkdir(parents=True, exist_ok=True)
                    shutil.copyfile(path, copy)
        for copy in list(self.source.rglob("*")):
            if copy.is_file() and not (self.root / copy.relative_to(self.source)).exists():
                copy.unlink()
        subprocess.run(["cmake", "-S", self.source, "-B", self.build, "-G", "Ninja",
                        f"-DCMAKE_PROJECT_INCLUDE={Path(__file__).with_name('quick-rebuilds.cmake')}"],
                       check=True, stdout=subprocess.DEVNULL)
        if (built := self.compile(PROGRAMS)).failed:
            raise SystemExit(f"the project does not build:\n{built.output}")
        self.clean_code = self.machine_code()
        if alarms := [name for name, seconds in self.detect().items() if seconds is not None]:
            raise SystemExit(f"with no mutant planted, these already fail: {', '.join(alarms)}")

    def compile(self, targets: tuple[str, ...]) -> Finished:
        return run(["ninja", "-j", self.jobs, *targets], self.build)

    def machine_code(self) -> list[bytes]:
        return [(self.build / library).read_bytes() for library in MUTATED_LIBRARIES]

    def test(self, mutant: Mutant) -> Catches | None:
        """None if the mutant does not compile."""
        path = self.source / mutant.path
        original = path.read_text()
        path.write_text(mutant.apply(original))
        try:
            if self.compile(MUTATED_LIBRARIES).failed:
                return None
            if self.machine_code() == self.clean_code:
                return {}
            return None if self.compile(PROGRAMS).failed else self.detect()
        finally:
            path.write_text(original)

    def detect(self) -> Catches:
        command = str(self.build / "bin" / "duckchess")
        out = self.build / "out"
        common = ["--jobs", self.jobs, "--out", str(out)]
        fuzz = [command, "fuzz", "--no-seeds", "--seed", "1", "--json", "--time", self.fuzz_seconds, *common]

        def catch(words: list[str]) -> float | None:
            shutil.rmtree(out, ignore_errors=True)
            finished = run(words, self.build, PATIENCE_SECONDS + float(self.fuzz_seconds))
            if not finished.failed:
                return None
            # The fuzzer says when it had the failure, before it shrank it.
            counts = json.loads(finished.output)["results"][0]["counts"] if "--json" in words and finished.output else {}
            return round(float(counts.get("found_after_ms", 1000 * finished.seconds)) / 1000, 3)

        catches = {
            "corpus": catch([command, "replay", str(self.source / "corpus")]),
            "verify": catch([command, "verify", *common]),
            "properties": catch([str(self.build / "cli" / "duckchess-props"), "--gtest_fail_fast"]),
            "fuzzer": catch(fuzz),
        }
        if self.also_thorough and catches["fuzzer"] is not None:
            catches["--thorough"] = catch([*fuzz, "--thorough"])
        return catches
