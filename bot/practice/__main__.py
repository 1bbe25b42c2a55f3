"""python -m sweepbot.practice LEVEL RULE SEED [solvable]

Prints "ready", then "won" or "lost" after each game, and ends when its standard input does.
"""

import contextlib
import os
import sys
import threading

from ..game.dealing import deal
from ..game.game import Dealer, Game
from ..game.rules import Level, Rule


def main(level: str, rule: str, seed: str, solvable: str = "") -> None:
    try:
        from .window import PracticeWindow
    except ImportError:
        raise SystemExit("It needs tkinter: on Debian and Ubuntu, install python3-tk.") from None
    dealer = _solvable_dealer() if solvable else deal
    window = PracticeWindow(Game(Level.parse(level), Rule(rule), int(seed), dealer), _report)
    window.root.wait_visibility()
    window.root.update()
    print("ready", flush=True)
    threading.Thread(target=_end_with_input, daemon=True).start()
    window.root.mainloop()


def _solvable_dealer() -> Dealer:
    from ..solver.solvable import deal_solvable
    from ..solver.warming import warm_up

    warm_up()  # or the first click would hang for a second
    return deal_solvable


def _report(game: Game) -> None:
    with contextlib.suppress(OSError):  # nobody has to listen
        os.write(sys.stdout.fileno(), f"{game.result}\n".encode())


def _end_with_input() -> None:
    while os.read(sys.stdin.fileno(), 1024):
        pass
    os._exit(0)


if __name__ == "__main__":
    main(*sys.argv[1:])
