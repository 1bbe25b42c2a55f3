"""Each client's own word on how many games it has seen won. None of this uses our reader."""

import re
from pathlib import Path

import cv2

from tests.live.stage import until

FIXTURES = Path(__file__).parents[2] / "fixtures"
TOP_TEN = 10
# The face that each of these shows only after a win: where it is in the screenshot of one.
WINNERS_FACES = {"xdemineur": (345, 627, 24), "ace-minesweeper": (248, 627, 24)}


def confirm(stage, client, results):
    """Asserts that the client's record agrees with the results that the bot reported."""
    wins = results.count("won")
    if client == "kmines":
        until(lambda: stage.dialogs.count("High Scores") == wins, 5, f"{wins} dialogs of kmines")
        assert scores(stage, client) == 0, "our times went into the person's high scores"
    elif client in ("gnome-mines", "xbomb"):
        expected = wins if client == "gnome-mines" else min(wins, TOP_TEN)
        until(lambda: scores(stage, client) == expected, 5, f"{expected} scores in {client}")
    elif client == "winemine":
        # It keeps only the best time.
        times = stage.run("wine", "reg", "query", r"HKCU\Software\Microsoft\WinMine")
        best = min(
            int(time, 16) for time in re.findall(r"Time\d\s+REG_DWORD\s+(\w+)", times) or ["3e7"]
        )
        assert (best < 999) == (wins > 0)
    else:
        assert shows_a_win(stage, client) == (results[-1] == "won")


def scores(stage, client):
    if client == "gnome-mines":
        files = (stage.home / ".local/share/gnome-mines/scores").glob("*")
        return sum(len(file.read_text().splitlines()) for file in files)
    if client == "kmines":
        return len(
            re.findall(r"^\d+_Score=\d", (stage.home / ".config/kminesrc").read_text(), re.M)
        )
    table = stage.run("xbomb", "-square", "-hiscore", cwd=stage.home)
    return len(re.findall(r"= +[\d.]+ :", table))


def shows_a_win(stage, client):
    if client == "sgt-mines":
        stage.xdotool(
            "key", "F10", "sleep", "0.4", "key", "--delay", "60", "Up", "Up", "Up", "Return"
        )
        board = until(lambda: stage.run("xclip", "-o", "-selection", "clipboard"), 5, "the board")
        return "?" not in board and "!" not in board
    top, left, side = WINNERS_FACES[client]
    won = cv2.imread(str(FIXTURES / client / "default" / "won.png"))
    face = won[top : top + side, left : left + side]
    return cv2.matchTemplate(stage.screenshot(), face, cv2.TM_SQDIFF).min() < 2000
