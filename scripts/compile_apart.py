"""compile_apart.py BUILD: checks that each source of the product compiles on its own. A unity build hides a missing include."""

import json
import os
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]
PRODUCT = {"support", "protocol", "reference", "engine", "adapter", "harness", "contest", "fuzz", "cli"}


def is_of_the_product(file: Path) -> bool:
    return file.is_relative_to(ROOT) and file.relative_to(ROOT).parts[0] in PRODUCT and not file.stem.endswith("_test")


def compiles(entry: dict[str, str]) -> bool:
    return subprocess.run(entry["command"] + " -fsyntax-only -Qunused-arguments", shell=True,
                          cwd=entry["directory"]).returncode == 0


def main() -> int:
    entries = json.loads((Path(sys.argv[1]) / "compile_commands.json").read_text())
    by_file = {entry["file"]: entry for entry in entries if is_of_the_product(Path(entry["file"]))}
    with ThreadPoolExecutor(os.cpu_count()) as pool:
        results = list(pool.map(compiles, by_file.values()))
    return 0 if results and all(results) else 1


if __name__ == "__main__":
    sys.exit(main())
