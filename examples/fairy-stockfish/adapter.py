#!/usr/bin/env python3
"""Makes Fairy-Stockfish a piped engine that knows `position`, `moves` and `perft`. See docs/other-engines.md."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

PROGRAM = shutil.which("fairy-stockfish", path=os.environ["PATH"] + ":/usr/games")
START_MOVES = "43"
MOVE = re.compile(r"([a-i])(\d+)([a-i])(\d+): \d+")


def main() -> None:
    if PROGRAM is None:
        sys.exit("fairy-stockfish is not installed")
    fairy = subprocess.Popen([PROGRAM], stdin=subprocess.PIPE, stdout=subprocess.PIPE, text=True)
    assert fairy.stdin is not None and fairy.stdout is not None
    fairy.stdin.write(f"setoption name VariantPath value {Path(__file__).resolve().with_name('duck-chess.ini')}\n"
                      "setoption name UCI_Variant value thupcduck\nposition startpos\ngo perft 1\n")
    fairy.stdin.flush()
    # If the variant does not load it plays chess, and says nothing.
    if next((said for said in fairy.stdout if said.startswith("Nodes searched")), "").split()[-1:] != [START_MOVES]:
        sys.exit("fairy-stockfish has not loaded duck-chess.ini, and is playing another game")
    for line in sys.stdin:
        request, _, rest = line.strip().partition(" ")
        reply = "?"
        if request == "position":
            fairy.stdin.write("position startpos\n" if rest == "start" else f"position fen {rest}\n")
            reply = "ok"
        elif request in ("moves", "perft"):
            print("go perft", rest or 1, file=fairy.stdin, flush=True)
            moves = []
            while not (said := fairy.stdout.readline()).startswith("Nodes searched"):
                if not said:
                    sys.exit("fairy-stockfish has ended")
                if move := MOVE.match(said):  # Its rows count from 1, and its columns are letters.
                    moves.append(f"{int(move[2]) - 1}{ord(move[1]) - ord('a')}{int(move[4]) - 1}{ord(move[3]) - ord('a')}")
            reply = " ".join(moves) if request == "moves" else said.split()[-1]
        print(reply, flush=True)


main()
