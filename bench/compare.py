"""Measures duckchess beside its peers. Rivals take turns, and each ratio is the median over the turns."""

import json
import os
import random
import re
import resource
import shlex
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

HERE = Path(__file__).resolve().parent
BUILD = Path(sys.argv[1])
DUCKCHESS = str(BUILD / "bin" / "duckchess")


@dataclass
class Usage:
    cpu: float
    wall: float
    output: str


def measure(command: list[str], text: str = "", sink: str | None = None) -> Usage:
    """The CPU time includes every descendant. Output goes to `sink` if there is one."""
    with open(sink or os.devnull, "w") as file:
        before, started = resource.getrusage(resource.RUSAGE_CHILDREN), time.monotonic()
        done = subprocess.run(command, input=text, text=True, check=True, stderr=subprocess.DEVNULL,
                              stdout=file if sink else subprocess.PIPE, env={**os.environ, "LC_ALL": "C"})
        wall, after = time.monotonic() - started, resource.getrusage(resource.RUSAGE_CHILDREN)
    return Usage(after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime, wall, done.stdout)


def parts() -> None:
    output = measure([str(BUILD / "bench" / "bench-speed"), "--benchmark_format=json", "--benchmark_repetitions=5",
                      "--benchmark_min_time=0.2", "--benchmark_enable_random_interleaving=true"]).output
    rates = {row["run_name"]: row["items_per_second"] for row in json.loads(output)["benchmarks"]
             if row.get("aggregate_name") == "median"}
    for name, rate in sorted(rates.items()):
        standard = rates.get(name.split("/")[0] + "/reference")
        print(f"{name:<24}{rate / 1e6:>9.1f} M/s" + (f"{rate / standard:>8.1f} x reference" if standard else ""))


def judge() -> None:
    for millions, turns in ((1, 21), (10, 5), (100, 1)):
        measure([DUCKCHESS, "gen", "--busy", "--seed", "1", "--commands", str(millions * 10**6)], sink="game")
        rivals = [(["wc", "-w", "game"], os.devnull), ([DUCKCHESS, "judge", "game"], os.devnull)]
        rivals += [([DUCKCHESS, "judge", "game"], "answers")] if millions == 1 else []
        times = [[measure(command, sink=sink).cpu for command, sink in rivals] for _ in range(turns)]
        measure(["/usr/bin/time", "-o", "peak", "-f", "%M", DUCKCHESS, "judge", "game"], sink=os.devnull)
        wc, ours = (1000 * statistics.median(turn[i] for turn in times) for i in (0, 1))
        ratios = [statistics.median(turn[i] / turn[0] for turn in times) for i in range(1, len(rivals))]
        print(f"{millions:>3} M commands: judge {ours:.0f} ms, wc -w {wc:.0f} ms, ratio {ratios[0]:.2f}"
              + "".join(f" ({ratio:.2f} writing to a file)" for ratio in ratios[1:])
              + f", peak memory {int(Path('peak').read_text()) / 1024:.1f} MB")


def middle_games() -> list[str]:
    """Twenty positions from generated games of 10 to 200 commands. Half are from games that keep the board full."""
    positions: list[str] = []
    for seed in range(1, 100):
        busy = ["--busy"] if len(positions) % 2 == 0 else []
        game = measure([DUCKCHESS, "gen", "--seed", str(seed), "--commands", str(10 + 10 * len(positions)), *busy]).output
        fen = measure([DUCKCHESS, "serve"],
                      "".join(f"play {line}\n" for line in game.splitlines()[1:]) + "fen\n").output.splitlines()[-1]
        if "K" in fen and "k" in fen and len(positions) < 20:
            positions.append(fen)
    return positions


def perft() -> None:
    """Both count to depth 5, and each one's time to start, taken at depth 1, is left out."""
    fairy = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games") or "fairy-stockfish"
    for fen in middle_games():
        setup = (f"setoption name VariantPath value {HERE.parent / 'examples/fairy-stockfish/duck-chess.ini'}\n"
                 f"setoption name UCI_Variant value thupcduck\nposition fen {fen}\n")
        turns = []
        for _ in range(int(os.environ.get("DUCKCHESS_TURNS", 3))):
            theirs, their_start = (measure([fairy], setup + f"go perft {depth}\nquit\n") for depth in "51")
            ours, our_start = (measure([DUCKCHESS, "perft", depth, "--fen", fen]) for depth in "51")
            leaves = int(ours.output)
            if f"Nodes searched: {leaves}\n" not in theirs.output:
                sys.exit(f"the counts differ on {fen}")
            if leaves < 10_000_000:  # Too few to time.
                break
            our_rate, their_rate = leaves / (ours.cpu - our_start.cpu), leaves / (theirs.cpu - their_start.cpu)
            turns.append((our_rate / 1e6, their_rate / 1e6, our_rate / their_rate))
        if turns:
            rate, peer, ratio = (statistics.median(turn[i] for turn in turns) for i in range(3))
            print(f"{fen:<76} {rate:.0f} M leaves/s, Fairy-Stockfish {peer:.0f} M/s, ratio {ratio:.0f}", flush=True)


def check() -> None:
    def counts_of(program: Path, *flags: str) -> tuple[dict[str, int], float]:
        usage = measure([DUCKCHESS, "check", "--json", "--seed", "1", *flags, str(program)])
        return json.loads(usage.output)["results"][0]["counts"], usage.cpu

    for _ in range(3):
        counts, cpu = counts_of(BUILD / "bench" / "bench-steady-program")
        theirs = counts["program_cpu_ms"]
        print(f"{counts['games']} games, the program {theirs / counts['games']:.2f} ms each; "
              f"the harness's share of the CPU time is {100 - theirs / 10 / cpu:.1f}%")
    quick = BUILD / "tests" / "flawed"
    # One pair of runs varies by more than confinement costs, so there are many short ones.
    ratios = [counts_of(quick, "--time", "1")[0]["games"] / counts_of(quick, "--time", "1", "--trust")[0]["games"]
              for _ in range(41)]
    low, median, high = statistics.quantiles(ratios)
    print(f"confined, a quick program plays {median:.2f} of the games that it does with --trust "
          f"(half of the pairs give {low:.2f} to {high:.2f})")


def fuzz_result(program: str, seconds: int, seed: int, corpus: str, *flags: str) -> dict[str, Any]:
    words = [program, "fuzz", "--json", "--seed", str(seed), "--time", str(seconds), "--corpus", corpus, *flags]
    result: dict[str, Any] = json.loads(measure(words).output)["results"][0]
    return result


def fuzz() -> None:
    """DUCKCHESS_RIVAL may name another build of the command, which then takes turns with this one."""
    rivals = {"default": [DUCKCHESS], "--thorough": [DUCKCHESS, "--thorough"],
              "--engine": [DUCKCHESS, "--engine", shlex.join([DUCKCHESS, "serve"])]}
    rivals |= {"rival": shlex.split(os.environ["DUCKCHESS_RIVAL"])[:1]} if "DUCKCHESS_RIVAL" in os.environ else {}
    runs = [{name: fuzz_result(program, 10, seed, f"corpus-{name}-{seed}", *flags)["counts"]
             for name, (program, *flags) in rivals.items()} for seed in range(1, 4)]
    for name in rivals:
        commands = statistics.median(run[name]["commands"] for run in runs)
        coverage = min(run[name]["features_covered"] / run[name]["features_reachable"] for run in runs)
        ratios = ", ".join(f"{run['default']['commands'] / run[name]['commands']:.2f}" for run in runs)
        print(f"{name:<12}{commands:>12,.0f} commands in 10 s, at least {100 * coverage:.1f}% of the game's rules; "
              f"the default compares {ratios} times as many")

    for target in ("game", "position"):  # Any bytes are an input, and these are as long as the fuzzer's own.
        Path("kept", target).mkdir(parents=True)
        for number in range(2500):
            Path("kept", target, f"{number:016x}").write_bytes(random.Random(number).randbytes(300))
    result = fuzz_result(DUCKCHESS, 5, 1, "kept")
    share = sum(target["seconds_on_new"] for target in result["targets"]) / result["seconds"] / (os.cpu_count() or 1)
    print(f"with 5,000 inputs kept, --time 5 spends {100 * share:.0f}% of its time on new ones", *result["notes"], sep="; ")


def reports() -> None:
    """From start to report on one core, for each fault of tests/flawed as an embedded engine. $DUCKCHESS_RIVAL_FLAWED may name
    another build of bench-flawed. The plain target is timed to its crash, which is neither shrunk nor explained.
    A miss counts as the whole time."""
    limit = 10
    harness = ["fuzz", "--jobs", "1", "--seed", "1", "--time", str(limit), "--out"]
    rivals = {"fuzz": [str(BUILD / "bench" / "bench-flawed"), "fuzz", "--first", *harness[1:]],
              "plain": [str(BUILD / "bench" / "bench-plain-target"), "-seed=1", f"-max_total_time={limit}"]}
    rivals |= {"rival": [os.environ["DUCKCHESS_RIVAL_FLAWED"], *harness]} if "DUCKCHESS_RIVAL_FLAWED" in os.environ else {}
    core = str(min(os.sched_getaffinity(0)))
    times: dict[str, dict[str, float]] = {name: {} for name in rivals}
    # A failure that needs the count of commands still to come cannot show in an engine.
    faults = [fault for fault in measure([str(BUILD / "tests" / "flawed"), "--list"]).output.split()
              if "command-count" not in fault]
    for fault in faults:
        for name, words in rivals.items():
            Path(name, fault).mkdir(parents=True)
            started = time.monotonic()
            code = subprocess.run(["taskset", "-c", core, *words, f"{name}/{fault}"], env={**os.environ, "FLAWED": fault},
                                  capture_output=True).returncode
            if code not in (0, 2):
                times[name][fault] = time.monotonic() - started
        print(f"{fault:<32}" + "".join(f"{found[fault]:>8.2f}" if fault in found else "  missed" for found in times.values()),
              flush=True)
    for name, found in times.items():
        sooner = sum(seconds < times["fuzz"].get(fault, limit) for fault, seconds in found.items())
        ours, theirs = ([each.get(fault, limit) for fault in faults] for each in (times["fuzz"], found))
        print(f"{name:<6} finds {len(found)} of {len(faults)}: median {statistics.median(theirs):.2f} s, "
              f"{sum(theirs):.1f} s in all"
              + ("" if name == "fuzz" else f"; it is sooner on {sooner}; fuzz takes {sum(ours) / sum(theirs):.2f} of its total, "
                 f"and {statistics.median(ours) / statistics.median(theirs):.2f} of its median"))


def replay() -> None:
    """DUCKCHESS_RIVAL may name another build of the command, with any flags that it needs to run its sanitized copy."""
    Path("cases").mkdir()
    for seed in range(1000):
        measure([DUCKCHESS, "gen", "--seed", str(seed), "--commands", "60"], sink=f"cases/{seed}.in")
    ours = measure([DUCKCHESS, "replay", "cases"])
    print(f"1,000 cases of 60 commands are replayed in {ours.wall:.1f} s, and {ours.cpu:.1f} s of CPU time")
    if "DUCKCHESS_RIVAL" in os.environ:
        program, *flags = shlex.split(os.environ["DUCKCHESS_RIVAL"])
        theirs = 10 * measure([program, "replay", *flags, *(f"cases/{seed}.in" for seed in range(100))]).wall
        print(f"going by the first 100, the rival takes {theirs:.0f} s; the ratio is {ours.wall / theirs:.2f}")


def share() -> None:
    """bench-flawed's adapter writes a byte for each hundredth of a second of CPU time that ends within one of its members."""
    os.environ["DUCKCHESS_TICKS"] = str(Path("ticks").absolute())
    usage = measure([str(BUILD / "bench" / "bench-flawed"), "fuzz", "--seed", "1", "--time", "10"])
    del os.environ["DUCKCHESS_TICKS"]
    print(f"fuzz spends {Path('ticks').stat().st_size / usage.cpu:.0f}% of its CPU time in the engine under test")


def build_times(prefix: str, folder: Path) -> tuple[float, float]:
    """Of the example's harness: from nothing, and after a change of one line."""
    shutil.copytree(HERE.parent / "examples" / "search-engine", folder)
    measure(["cmake", "-S", str(folder), "-B", f"{folder}/build", "-G", "Ninja", "-DCMAKE_BUILD_TYPE=Release",
             "-DCMAKE_CXX_COMPILER=clang++-19", f"-DCMAKE_PREFIX_PATH={prefix}"])
    build = ["cmake", "--build", f"{folder}/build", "--target", "teal-check"]
    first = measure(build).wall
    with (folder / "teal.cpp").open("a") as source:
        source.write("int one_more_line = 0;\n")
    return first, measure(build).wall


def builds() -> None:
    """DUCKCHESS_RIVAL_PREFIX may name where another release is installed."""
    measure(["cmake", "--build", str(BUILD)])
    measure(["cmake", "--install", str(BUILD), "--prefix", "prefix"])
    prefixes = [str(Path("prefix").absolute()), *filter(None, [os.environ.get("DUCKCHESS_RIVAL_PREFIX")])]
    turns = [[build_times(prefix, Path(f"example-{turn}-{number}")) for number, prefix in enumerate(prefixes)]
             for turn in range(5)]
    for step, name in enumerate(("builds", "rebuilds")):
        print(f"the example {name} with its copies in {statistics.median(turn[0][step] for turn in turns):.1f} s")
        if len(prefixes) > 1:
            print(f"that is {statistics.median(turn[0][step] / turn[1][step] for turn in turns):.2f} of the rival's time")


def shrinking() -> None:
    subprocess.run([BUILD / "bench" / "bench-shrinking"], check=True)


def diagnosis() -> None:
    subprocess.run([sys.executable, "-B", HERE / "slips.py", BUILD], check=True)


def files() -> None:
    subprocess.run([BUILD / "bench" / "bench-test-files", "4", HERE.parent / "corpus" / "suite"], check=True)


def campaigns() -> None:
    subprocess.run([sys.executable, "-B", HERE / "campaigns.py", BUILD], check=True)


def main() -> None:
    in_order = (parts, judge, perft, check, fuzz, reports, replay, share, builds, shrinking, diagnosis, files)
    sections: dict[str, Callable[[], None]] = {each.__name__: each for each in (*in_order, campaigns)}
    if unknown := set(sys.argv[2:]) - set(sections):
        sys.exit(f"no section is called {unknown.pop()}; there are {', '.join(sections)}")
    processor = re.findall(r"model name\s*: (.*)", Path("/proc/cpuinfo").read_text()) or ["an unnamed processor"]
    print(f"{processor[0]}, {os.cpu_count()} cores; " + measure([DUCKCHESS, "--version"]).output.replace("\n", "; ", 1))
    with tempfile.TemporaryDirectory() as folder:
        os.chdir(folder)
        for name in sys.argv[2:] or [each.__name__ for each in in_order]:
            print(f"## {name}", flush=True)
            sections[name]()
            print(flush=True)


if __name__ == "__main__":
    main()
