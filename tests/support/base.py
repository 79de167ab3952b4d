"""What the tests of the whole command share."""

import contextlib
import ctypes
import json
import os
import shutil
import subprocess
import tempfile
import time
import unittest
from pathlib import Path

SOURCE = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("DUCKCHESS_BUILD", SOURCE / "build" / "release"))
DUCKCHESS = BUILD / "bin" / "duckchess"
CANARY = BUILD / "tests" / "canary"
FLAWED = BUILD / "tests" / "flawed"
CORPUS = SOURCE / "corpus"
HAS_FUZZERS = (BUILD / "tests" / "canary-fuzz-game").exists()
# For a `fuzz` that must fail: the same games in the same order, and time to shrink however slow the machine is.
UNHURRIED = ("--seed", "1", "--jobs", "1", "--time", "120", "--first")
# For a run whose work must not depend on how quick the machine is.
UNTIMED = ("--time", "0")

LANDLOCK_CREATE_RULESET, ASK_ITS_VERSION = 444, 1
CAN_CONFINE = ctypes.CDLL(None).syscall(LANDLOCK_CREATE_RULESET, None, ctypes.c_size_t(0), ASK_ITS_VERSION) > 0
# For a run on submissions that is not about their confinement. Scripts that call FLAWED need --trust on any kernel.
CONFINED = () if CAN_CONFINE else ("--trust",)

CAN_MOUNT = subprocess.run("unshare -rm mount -t tmpfs none /tmp", shell=True, capture_output=True).returncode == 0

needs_fuzzers = unittest.skipUnless(HAS_FUZZERS, "built without libFuzzer")
needs_confinement = unittest.skipUnless(CAN_CONFINE, "this kernel cannot confine")
needs_mounts = unittest.skipUnless(CAN_MOUNT, "no user namespaces to mount a small disk in")


def limit_for(fault):
    """Every run that hangs takes the whole limit, so it is short."""
    return ("--time-limit", "0.2") if "hang" in fault else ()


def wait_until(condition, seconds=60):
    end = time.monotonic() + seconds
    while not condition():
        if time.monotonic() > end:
            raise AssertionError("waited in vain")
        time.sleep(0.01)


class CommandTest(unittest.TestCase):
    """Runs in a folder of its own, and fails if a test leaves a process or a temporary file behind."""

    maxDiff = None

    def setUp(self):
        scratch = tempfile.TemporaryDirectory(prefix="duckchess-test-")
        self.addCleanup(scratch.cleanup)
        self.folder = Path(scratch.name) / "a folder"
        self.temporary = Path(scratch.name) / "tmp"
        self.folder.mkdir()
        self.temporary.mkdir()
        self.mark = f"={scratch.name}"  # A confined process has it in its TMPDIR.
        self.environment = {**os.environ, "TMPDIR": str(self.temporary), "DUCKCHESS_TEST": scratch.name}

    def tearDown(self):
        with contextlib.suppress(AssertionError):
            wait_until(lambda: not self.processes() and not list(self.temporary.iterdir()), 20)
        self.assertEqual((self.process_files("cmdline"), list(self.temporary.rglob("*"))), ({}, []), "these are left behind")

    def processes(self):
        """The names of the processes that this test has started, however indirectly."""
        return [name.decode().strip() for name in self.process_files("comm").values()]

    def process_files(self, name):
        """That file of /proc for each of those processes, by its id."""
        found = {}
        for process in Path("/proc").glob("[0-9]*"):
            try:
                if self.mark.encode() in (process / "environ").read_bytes():
                    found[int(process.name)] = (process / name).read_bytes()
            except OSError:
                continue
        return found

    def processes_with(self, text):
        """The ids of those whose command line holds the text."""
        return [process for process, line in self.process_files("cmdline").items() if text.encode() in line]

    def engine_is_answering(self):
        """An embedded engine is also started just to describe itself, before the run has begun."""
        return bool(self.processes_with("\0answer\0"))

    def start(self, *words, program=DUCKCHESS, **options):
        options = {"stdin": subprocess.DEVNULL, "stdout": subprocess.PIPE, "stderr": subprocess.PIPE, **options}
        return subprocess.Popen([str(word) for word in (program, *words)], cwd=self.folder, env=self.environment,
                                text=True, **options)

    def run_command(self, *words, expect=0, stdin="", **options):
        """Returns standard output, and keeps standard error in self.errors."""
        with self.start(*words, stdin=subprocess.PIPE, **options) as process:
            output, self.errors = process.communicate(stdin)
        self.assertEqual(process.returncode, expect, f"{words}\n{output[-3000:]}\n{self.errors[-3000:]}")
        return output

    def shell(self, line, **options):
        """Runs a line of shell in which `duckchess` is the command."""
        return self.run_command("-c", f'duckchess() {{ "{DUCKCHESS}" "$@"; }}; {line}', program="bash", **options)

    def results(self, subcommand, *words, **options):
        return json.loads(self.run_command(subcommand, "--json", *words, **options))["results"]

    def failures(self, subcommand, *words, **options):
        return self.results(subcommand, *words, expect=1, **options)[0]["failures"]

    def plant(self, fault):
        """Chooses how CANARY goes wrong."""
        self.environment["DUCKCHESS_CANARY"] = fault

    def write(self, name, text):
        path = self.folder / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(text if isinstance(text, bytes) else text.encode())
        return path

    def script(self, name, body):
        """A shell script in which `right` is a right solution."""
        path = self.write(name, f'#!/bin/sh\nright() {{ "{FLAWED}"; }}\n{body}\n')
        path.chmod(0o755)
        return path


def copy_of_the_project(folder):
    """It is what a fresh clone would be, but has the changes that are not committed yet."""
    shutil.copytree(SOURCE, folder, dirs_exist_ok=True, ignore=shutil.ignore_patterns(".git", "build", "duckchess-out"))
    commit_all(folder)
    return folder


def commit_all(folder):
    for words in ("init -qb main", "add .", "-c user.name=test -c user.email=test commit -qm start"):
        subprocess.run(["git", *words.split()], cwd=folder, check=True)
