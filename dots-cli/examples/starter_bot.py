"""A Dots and Boxes bot to start from. It needs nothing but Python 3.10 or later.

    dots check 'ugi:python3 starter_bot.py'
    dots match 'ugi:python3 starter_bot.py' easy

Change `choose` to make it stronger. Standard output belongs to the protocol, so print
your own messages with `file=sys.stderr`; `--log FOLDER` keeps them.
"""

import random
import sys

# A place on the lattice, from (0, 0) at the bottom left. A dot has two even numbers,
# a box has two odd ones, and a line has one of each.
Point = tuple[int, int]


def point(name: str) -> Point:
    return ord(name[0]) - ord("a"), int(name[1:]) - 1


def name(line: Point) -> str:
    return f"{chr(ord('a') + line[0])}{line[1] + 1}"


def around(place: Point) -> set[Point]:
    x, y = place
    return {(x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)}


class Board:
    def __init__(self, header: str) -> None:
        """An empty board, from a size with any variants, such as `5x5` or `3x3+frame`."""
        size, *variants = header.split("+")
        cols, rows = map(int, size.split("x"))
        self.boxes = {(2 * c + 1, 2 * r + 1) for c in range(cols) for r in range(rows)}
        self.free = {line for box in self.boxes for line in around(box)}
        if "frame" in variants:
            self.free = {line for line in self.free if len(self.beside(line)) == 2}
        self.extra_turn = "alternate" not in variants
        self.score = [0, 0]
        self.mover = 0

    def beside(self, line: Point) -> set[Point]:
        """The one or two boxes that a line borders."""
        return around(line) & self.boxes

    def free_sides(self, box: Point) -> int:
        return len(around(box) & self.free)

    def play(self, line: Point) -> None:
        self.free.remove(line)
        closed = sum(self.free_sides(box) == 0 for box in self.beside(line))
        self.score[self.mover] += closed
        if not (closed and self.extra_turn):
            self.mover = 1 - self.mover

    def read(self, word: str) -> None:
        """Applies a word of a position: a move, or a part of the set-up that an opening may have."""
        match word.split("="):
            case ["drawn", lines]:
                self.free -= set(map(point, lines.split(",")))
            case ["first" | "second" as owner, boxes]:
                self.score[owner == "second"] = len(boxes.split(","))
            case ["turn", player]:
                self.mover = int(player) - 1
            case [move] if move != "moves":
                self.play(point(move))


def choose(board: Board) -> Point:
    """Takes a box if it can, and otherwise avoids giving one away."""
    fewest_sides = {line: min(map(board.free_sides, board.beside(line))) for line in sorted(board.free)}
    captures = [line for line, sides in fewest_sides.items() if sides == 1]
    safe = [line for line, sides in fewest_sides.items() if sides > 2]
    return random.choice(captures or safe or list(fewest_sides))


def main() -> None:
    board = Board("5x5")
    for command in sys.stdin:
        match command.split():
            case ["ugi"]:
                print("id name Starter")
                print("option name GameSeed type spin default 1 min 1 max 2147483647")
                print("ugiok")
            case ["isready"]:
                print("readyok")
            case ["setoption", "name", "GameSeed", "value", seed]:
                random.seed(int(seed))
            case ["position", "fen", header, *words]:
                board = Board(header)
                for word in words:
                    board.read(word)
            case ["go", *_]:
                print("bestmove", name(choose(board)))
            case ["quit"]:
                break
        # Without this, the answer would wait in a buffer and the runner would never see it.
        sys.stdout.flush()


if __name__ == "__main__":
    main()
