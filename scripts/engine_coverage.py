"""Measures the lines and branches of an engine that the fuzzers and saved cases reach, and lists those they never do."""

import argparse
import os
import re
import shutil
import subprocess
import sys
import tempfile
from dataclasses import dataclass, field
from pathlib import Path

from harness_description import Description


@dataclass
class FileCoverage:
    path: Path
    lines: dict[int, bool] = field(default_factory=dict)
    branches: list[tuple[int, bool]] = field(default_factory=list)


def parse_arguments() -> argparse.Namespace:
    parser = argparse.ArgumentParser(prog="NAME-coverage", description=__doc__)
    parser.add_argument("--harness", type=Path, required=True, help=argparse.SUPPRESS)
    parser.add_argument("--time", default="20", metavar="S", help="seconds of fuzzing (default: 20)")
    parser.add_argument("--jobs", default=str(os.cpu_count()), metavar="N", help="cores to build with (default: all)")
    parser.add_argument("--corpus", type=Path, metavar="DIR", help="a corpus that `fuzz` has grown, which is not changed")
    parser.add_argument("--html", type=Path, metavar="DIR", help="also write llvm-cov's pages there")
    return parser.parse_args()


def llvm_tool(name: str, compiler: list[str]) -> str:
    """The one of the compiler's own version, which is the only one sure to read its profiles."""
    beside = subprocess.run([*compiler, f"-print-prog-name={name}"], text=True, stdout=subprocess.PIPE, check=True).stdout.strip()
    return shutil.which(beside) or sys.exit(f"{name} is not installed (on Debian, it is in llvm-19 for clang-19)")


def read_lcov(text: str) -> list[FileCoverage]:
    files: list[FileCoverage] = []
    for kind, values in re.findall(r"^(SF|DA|BRDA):(.*)$", text, re.MULTILINE):
        if kind == "SF":
            files.append(FileCoverage(Path(values)))
            continue
        line, *_, count = values.split(",")
        if kind == "DA":
            files[-1].lines[int(line)] = count != "0"
        else:
            files[-1].branches.append((int(line), count not in ("0", "-")))
    return files


def share(reached: list[bool]) -> str:
    return f"{sum(reached)} of {len(reached)}"


def print_report(files: list[FileCoverage], root: Path) -> None:
    for file in files:
        text = file.path.read_text(errors="replace").split("\n")
        one_way = {line for line, taken in file.branches if not taken}
        for line, reached in file.lines.items():
            if not reached or line in one_way:
                shown = "".join(each for each in text[line - 1].strip() if each.isprintable())
                lack = "a branch is never taken" if reached else "never reached"
                print(f"{file.path.relative_to(root)}:{line}: {lack}: {shown}")
    rows = [(str(file.path.relative_to(root)), [file]) for file in files] + [("all", files)]
    width = max(len(name) for name, _ in rows)
    print(f"\n{'':<{width}}{'lines':>16}{'branches':>16}")
    for name, some in rows:
        lines = [reached for file in some for reached in file.lines.values()]
        print(f"{name:<{width}}{share(lines):>16}{share([taken for file in some for _, taken in file.branches]):>16}")


def make_counting_copy(harness: Description, jobs: str) -> None:
    if not harness.was_moved:
        subprocess.run(["cmake", "--build", harness.path("build"), "--target", harness.name,
                        "--config", harness.all("configuration")[0] or "None", "-j", jobs], stdout=sys.stderr, check=True)
    subprocess.run([harness.path("duckchess-copy"), "add", harness.path("parts"), harness.name, "counting"], check=True)


def command_with_parts(harness: Description, copies: Path, folder: Path) -> list[str | Path]:
    """The harness's command, with the counting copy in the place of every build."""
    parts = folder / "parts"
    in_their_place = parts / "duckchess-copies" / harness.name
    in_their_place.mkdir(parents=True)
    (in_their_place / "manifest.txt").write_text("copy sanitized\n")
    for copy in ("sanitized", "zeroed", "threads"):
        (in_their_place / f"{harness.name}-engine-{copy}").symlink_to(copies / f"{harness.name}-engine-counting")
    for part in ("engine", "fuzz-game", "fuzz-game-fast", "fuzz-position", "fuzz-position-fast"):
        (parts / f"{harness.name}-{part}").symlink_to(copies / f"{harness.name}-{part.removesuffix('-fast')}-counting")
    facts = "".join(f"{name} {value}\n" for name, value in harness.facts if name in ("name", "material", "corpus"))
    return [harness.path("duckchess"), "--harness", facts, "", parts]


def main() -> int:
    arguments = parse_arguments()
    harness = Description.read(arguments.harness)
    profdata, cov = (llvm_tool(name, harness.compiler) for name in ("llvm-profdata", "llvm-cov"))
    print("building a copy that counts what it runs", file=sys.stderr)
    make_counting_copy(harness, arguments.jobs)
    copies = harness.path("parts") / "duckchess-copies" / harness.name
    with tempfile.TemporaryDirectory(prefix="duckchess-coverage-") as name:
        folder = Path(name)
        if arguments.corpus:
            shutil.copytree(arguments.corpus, folder / "corpus")
        command = command_with_parts(harness, copies, folder)
        # The counters live in the file, so that a process that is killed loses none.
        environment = {**os.environ, "LLVM_PROFILE_FILE": str(folder / "%p%c.profraw")}
        runs: list[list[str | Path]] = [["replay", *harness.corpora],
                                        ["fuzz", "--time", arguments.time, "--out", folder]]
        codes = [subprocess.run([*command, *words], env=environment, stdout=subprocess.DEVNULL).returncode for words in runs]
        subprocess.run([profdata, "merge", "-o", folder / "merged", *folder.glob("*.profraw")], check=True)
        reading: list[str | Path] = [copies / (harness.name + "-engine-counting"), "-instr-profile", folder / "merged",
                                     *(f"-object={library}" for library in copies.glob("counting/*"))]
        lcov = subprocess.run([cov, "export", "-format=lcov", *reading], text=True, errors="surrogateescape",
                              stdout=subprocess.PIPE, check=True).stdout
        files = [file for file in read_lcov(lcov) if harness.is_own(file.path) and file.lines]
        if arguments.html:
            subprocess.run([cov, "show", "-format=html", "-show-branches=count", "-o", arguments.html, *reading,
                            *(file.path for file in files)], check=True)
    print_report(files, harness.path("source"))
    if any(codes):
        print(f"The run did not pass, so it may have stopped early. `{harness.name} fuzz` and `replay` say why.", file=sys.stderr)
    return max(codes)


if __name__ == "__main__":
    try:
        sys.exit(main())
    except (OSError, subprocess.CalledProcessError) as error:
        print(error, file=sys.stderr)
        sys.exit(2)
