"""python -m sweepbot.practice LEVEL RULE SEED

Prints "ready", then "won" or "lost" after each game, and ends when its standard input does.
"""

import contextlib
import os
import sys
import threading

from ..game.game import Game
from ..game.rules import Level, Rule


def main(level: str, rule: str, seed: str) -> None:
    try:
        from .window import PracticeWindow
    except ImportError:
        raise SystemExit("It needs tkinter: on Debian and Ubuntu, install python3-tk.") from None
    window = PracticeWindow(Level.parse(level), Rule(rule), int(seed), _report)
    window.root.wait_visibility()
    window.root.update()
    print("ready", flush=True)
    os.set_blocking(sys.stdout.fileno(), False)  # nobody has to listen to the results
    threading.Thread(target=_end_with_input, daemon=True).start()
    window.root.mainloop()


def _report(game: Game) -> None:
    with contextlib.suppress(OSError):
        os.write(sys.stdout.fileno(), f"{game.result}\n".encode())


def _end_with_input() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
