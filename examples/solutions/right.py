"""A right solution, for trying `duckchess check` on."""

import sys

NAMES = dict(zip("kabnrdp", ["captain", "guard", "elephant", "horse", "car", "duck", "soldier"]))
START = ["RNBAKABNR", "", "D.......D", "P.P.P.P.P", "", "", "p.p.p.p.p", "d.......d", "", "rnbakabnr"]

Square = tuple[int, int]
board = {(x, y): piece for x, row in enumerate(START) for y, piece in enumerate(row) if piece != "."}


def name(piece: str | None) -> str:
    return "NA" if piece is None else ("red " if piece.isupper() else "blue ") + NAMES[piece.lower()]


def reaches(source: Square, target: Square) -> bool:
    dx, dy = target[0] - source[0], target[1] - source[1]
    short, long = sorted((abs(dx), abs(dy)))
    shapes = {"k": [(0, 1)], "a": [(1, 1)], "b": [(2, 2)], "n": [(1, 2)], "r": [(0, long)], "d": [(2, 3)], "p": [(0, 1), (1, 1)]}
    if long == 0 or (short, long) not in shapes[board[source].lower()]:
        return False
    # Every piece's legs lie behind its target, in a straight or diagonal line.
    s, t = (dx > 0) - (dx < 0), (dy > 0) - (dy < 0)
    return all((target[0] - i * s, target[1] - i * t) not in board for i in range(1, long))


def is_check() -> bool:
    captains = [square for square, piece in board.items() if piece in "Kk"]
    return any(piece.isupper() != board[captain].isupper() and reaches(square, captain)
               for captain in captains for square, piece in board.items())


def main() -> None:
    numbers = [int(word) for word in sys.stdin.read().split()]
    red, over = True, False
    for i in range(1, len(numbers), 4):
        source, target = (numbers[i], numbers[i + 1]), (numbers[i + 2], numbers[i + 3])
        moved, captured = board.get(source), board.get(target)
        if over or not moved or moved.isupper() != red or (captured and captured.isupper() == red) or not reaches(source, target):
            print("Invalid command")
            continue
        board[target] = board.pop(source)
        red, over = not red, captured in ("K", "k")
        print(name(moved), name(captured), "yes" if not over and is_check() else "no", "yes" if over else "no", sep=";")


main()
