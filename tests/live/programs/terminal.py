"""A game for xterm, played with the mouse. Covered cells are empty, so a fresh board is bare lines.

It appends a line of JSON to LOG for each event: `ready`, `press`, `result` and `stray` (a press
off the cells). The key N starts the next game, and Q quits.
"""

import argparse
import re
import sys
import termios
import tty
from pathlib import Path

from tests.live.programs.board import Board, add_board_options, click, report

COLUMNS, ROWS = 4, 2  # characters to a cell, with its lines
LEFT, TOP = 2, 2  # characters before the grid
INKS = [0, 81, 10, 210, 13, 11, 14, 15, 7]  # of the 256 colours


def face(board, cell):
    if board.result == "lost" and cell in board.mines:
        return "\033[1;97;41m * \033[m"
    if cell in board.opened:
        number = board.number(cell)
        return f"\033[1;38;5;{INKS[number]};48;5;238m {number or ' '} \033[m"
    return "\033[91m ⚑ \033[m" if cell in board.flags else "   "


def draw(board):
    def rule(left, middle, right):
        return left + middle.join(["───"] * board.width) + right

    lines = [f"Mines: {board.total - len(board.flags)}   {board.result or ''}", ""]
    for y in range(board.height):
        lines.append(rule(*"├┼┤") if y else rule(*"┌┬┐"))
        lines.append("│" + "".join(face(board, (x, y)) + "│" for x in range(board.width)))
    lines.append(rule(*"└┴┘"))
    print("\033[H" + "\n".join(f"{' ' * LEFT}{line}\033[K" for line in lines), end="", flush=True)


def inputs():
    """Yields a key, or a press as its X button, column and row."""
    text = ""
    while letter := sys.stdin.read(1):
        text += letter
        if re.fullmatch(r"\033(\[(<[\d;]*)?)?", text):
            continue
        if found := re.fullmatch(r"\033\[<(\d+);(\d+);(\d+)([Mm])", text):
            if found[4] == "M":
                yield int(found[1]) + 1, int(found[2]) - 1, int(found[3]) - 1
        elif letter == "\033":  # the Esc key, and then the start of something else
            text = letter
            continue
        else:
            yield letter
        text = ""


def play(board, log):
    draw(board)
    report("ready", log)
    for heard in inputs():
        match heard:
            case "q":
                return
            case "n":
                board.new_game()
            case button, column, row:
                cell = (column - LEFT) // COLUMNS, (row - TOP) // ROWS
                if cell in board.cells:
                    report("press", log, button=button, cell=cell)
                    click(board, cell, button, log)
                else:
                    report("stray", log, button=button, cell=None)
        draw(board)


def main():
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("log", type=Path)
    add_board_options(parser)
    options = parser.parse_args()
    settings = termios.tcgetattr(sys.stdin)
    tty.setcbreak(sys.stdin)
    print("\033[2J\033[?25l\033[?1000;1006h", end="")  # clear, no cursor, report the mouse
    try:
        with options.log.open("a") as log:
            play(Board(options.width, options.height, options.mines, options.seed), log)
    finally:
        print("\033[?25h\033[?1000;1006l")
        termios.tcsetattr(sys.stdin, termios.TCSAFLUSH, settings)


if __name__ == "__main__":
    main()
