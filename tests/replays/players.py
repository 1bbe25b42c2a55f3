"""Generated games, and the files that each player's program would save of them."""

import math
import random
import struct

from sweepbot.game.dealing import deal
from sweepbot.game.playback import Playback
from sweepbot.game.record import TimedClick
from sweepbot.game.rules import Level, Rule

SIDE = 16  # pixels
STARTED = 1_700_000_000
_CODES = {name: code for code, name in enumerate(["mv", "lc", "lr", "rc", "rr", "mc", "mr"], 1)}


def random_game(seed, level=None, actor="person", question_marks=False):
    """A careless player who knows the mines: flags, chords, wasted clicks, and every ending.

    Returns the record and all the clicks.
    """
    dice = random.Random(seed)
    width, height = dice.randint(4, 30), dice.randint(4, 16)
    level = Level.parse(level) if level else Level(width, height, width * height // 6)
    cells = [(x, y) for x in range(level.width) for y in range(level.height)]
    dice.shuffle(cells)
    mines = set(deal(level, Rule.CLASSIC, cells[0], seed))
    playback, clicks = Playback(level, mines, actor, question_marks), []

    def click(button, cell):
        if not playback.record.result:
            time = round(clicks[-1].time + dice.randint(1, 60) / 100, 2) if clicks else 0.0
            clicks.append(TimedClick(time, button, cell))
            playback.click(clicks[-1])

    ending = ("won", "won", "lost", "stopped")[seed % 4]
    click("left", cells[0])
    for cell in cells if ending == "won" else cells[: len(cells) // 2]:
        if playback.position[cell] != "H":
            click("chord", cell)
        elif cell in mines:
            click("right", cell)
        else:
            for _ in range((2 + question_marks) * (dice.random() < 0.1)):  # a flag, taken back
                click("right", cell)
            click("left", cell)
    if ending == "lost" and (left := mines.intersection(playback.position.cells("H"))):
        click("left", min(left))
    playback.record.result = playback.record.result or "stopped"
    return playback.record, clicks


def mouse_events(clicks):
    """As (seconds, name, x, y), in pixels. Chords take turns among the ways to make one."""
    chords = (["lc", "rc", "lr", "rr"], ["mc", "mr"], ["rc", "lc", "rr", "lr"])
    for number, (time, button, (x, y)) in enumerate(clicks):
        names = {"left": ["lc", "lr"], "right": ["rc", "rr"], "chord": chords[number % 3]}[button]
        for name in ["mv"] * (number > 0) + names:
            yield time, name, SIDE * x + number % SIDE, SIDE * y + 7


def rawvf(record, clicks, question_marks=False, player="A player"):
    end = record.positions[-1]
    lines = [
        "RawVF_Version: Rev6",
        "Program: A converter",
        f"Player: {player}",
        f"Width: {end.width}",
        f"Height: {end.height}",
        f"Mines: {end.total}",
        f"Marks: {'On' if question_marks else 'Off'}",
        f"Time: {clicks[-1].time:.3f}",
        f"Timestamp: {STARTED}",
        "Board:",
        *(
            "".join("*" if (x, y) in record.mines else "0" for x in range(end.width))
            for y in range(end.height)
        ),
        "Events:",
        *(
            f"{time:.3f} {name} {x // SIDE + 1} {y // SIDE + 1} ({x} {y})"
            for time, name, x, y in mouse_events(clicks)
        ),
    ]
    return "".join(f"{line}\n" for line in lines).encode()


def evf(record, clicks, question_marks=False, player="A player", mode=0):
    """It leaves question marks on whether they were or not, as real ones do."""
    end, milliseconds = record.positions[-1], round(1000 * clicks[-1].time).to_bytes(3)
    sizes = end.height, end.width, end.total, SIDE
    header = struct.pack(">5BHB2H", 3, 0x80 * (record.result == "won"), 0, *sizes, mode, 1)
    texts = f"A program\0{player}\0\0\0{STARTED}000000\0{STARTED}000000\0\0\0".encode()
    bits = "".join(
        str(int((x, y) in record.mines)) for y in range(end.height) for x in range(end.width)
    )
    board = bytes(int(bits[at : at + 8].ljust(8, "0"), 2) for at in range(0, len(bits), 8))
    events = b"".join(
        struct.pack(">B3sHH", _CODES[name], round(1000 * time).to_bytes(3), x, y)
        for time, name, x, y in mouse_events(clicks)
    )
    return header + milliseconds + texts + board + events + b"\xff"


def avf(record, clicks, question_marks=False, player="A player"):
    end, events = record.positions[-1], b""
    header = bytes([52, 0, 0, 0, 0, 6, end.width - 1, end.height - 1]) + end.total.to_bytes(2)
    mines = b"".join(bytes([y + 1, x + 1]) for x, y in sorted(record.mines))
    date = "14.11.2023.22:13:20:0000"
    facts = f"[3|W{end.width}H{end.height}|{date}|14.22:13:20:0000|B1T{clicks[-1].time + 1:.2f}]"
    codes = {"mv": 1, "lc": 3, "lr": 5, "rc": 9, "rr": 17, "mc": 33, "mr": 65}
    for time, name, x, y in mouse_events(clicks):
        seconds, hundredths = divmod(round(100 * time) + 100, 100)
        low, high = seconds % 256, seconds // 256
        events += bytes([codes[name], x // 256, low, x % 256, hundredths, y // 256, high, y % 256])
    setting = bytes([17 if question_marks else 127, 0])
    ending = bytes(8) + f"Skin: 1\r{player}\r".encode()
    return header + mines + bytes(30) + setting + facts.encode() + events + ending


def rmv(record, clicks, question_marks=False, player="A player", version=2):
    """It leaves out the first press."""
    end, (left, top) = record.positions[-1], (12, 56) if version == 1 else (0, 0)
    sections = [b"\n#\n"] * (version == 1) + [
        b"A version",
        bytes([0, 1, len(player.encode())]) + player.encode(),
        struct.pack(">IBBH", STARTED, end.width, end.height, end.total)
        + b"".join(map(bytes, sorted(record.mines))),
        b"",
        bytes([question_marks, 0, 0, 3, 1]) + bytes([0, SIDE]) * (version == 2),
    ]
    sections += [bytes(2)] * (version == 2)
    events = b"".join(
        struct.pack(">B3sxHH", _CODES[name], round(1000 * time).to_bytes(3), x + left, y + top)
        for time, name, x, y in list(mouse_events(clicks))[1:]
    )
    events += bytes([{"lost": 15, "won": 16, "stopped": 17}[record.result], 0, 0, 0])
    header = b"*rmv" + version.to_bytes(2) + bytes([1, 5]) * (version == 2) + bytes(4)
    sizes = struct.pack(">6HIH", *map(len, sections), len(events), 0)
    return header + sizes + b"".join(sections) + events


def mvf(record, clicks, question_marks=False, player="A player"):
    """Each event is the state of the mouse in 40 bits, shuffled by a key, which is 0 here."""
    end, held, events = record.positions[-1], dict.fromkeys("rml", 0), []
    root = math.sqrt(1000)
    waves = math.cos(root + 1000), math.sin(root**0.5), math.cos(root), math.sin(1000)
    digits = "".join(f"{round(abs(w) * 1e8):08}" for w in (*waves, math.cos((root + 1000) ** 0.5)))
    places = sorted(range(40), key=lambda place: digits[place])
    for time, name, x, y in mouse_events(clicks):
        if name != "mv":
            held[name[0]] = int(name[1] == "c")
        seconds, hundredths = divmod(round(100 * time), 100)
        bits = held["r"] | held["m"] << 1 | held["l"] << 2 | y << 3 | x << 12
        bits |= hundredths << 21 | seconds << 28
        shuffled = sum((bits >> bit & 1) << place for bit, place in enumerate(places))
        events.append(shuffled.to_bytes(5, "little"))
    header = b"\x11\x4d" + bytes(25) + b"5" + bytes(46)
    header += struct.pack(">BBH5B3x", 11, 14, 2023, 22, 13, 20, 4, 1)
    header += struct.pack(">HH6xB", 1, record.result == "won", question_marks)
    board = struct.pack(">BBH", end.width, end.height, end.total)
    board += b"".join(bytes([x + 1, y + 1]) for x, y in sorted(record.mines))
    name = bytes([len(player.encode())]) + player.encode()
    return header + board + name + bytes(2) + len(events).to_bytes(3) + b"".join(events)


WRITERS = {".avf": avf, ".evf": evf, ".rmv": rmv, ".mvf": mvf, ".rawvf": rawvf}
