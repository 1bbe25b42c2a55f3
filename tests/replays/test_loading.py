import pickle
from concurrent.futures import ThreadPoolExecutor
from functools import partial

import pytest

from sweepbot import SweepbotError
from sweepbot.game.effort import three_bv
from sweepbot.recordings.sources import find_games
from sweepbot.replays import binary
from sweepbot.replays.loading import load_replay
from tests.replays.players import STARTED, WRITERS, evf, random_game, rawvf, rmv

# Two openings, and a 2 between the mines that neither reaches.
BOARD = "Width: 7\nHeight: 1\nBoard:\n00*0*00\n"


def load(folder, suffix, data):
    (file := folder / f"game{suffix}").write_bytes(data)
    return load_replay(file)


def typed(folder, events, header=""):
    return load(folder, ".rawvf", (header + BOARD + events.replace(", ", "\n")).encode())


def assert_same_game(loaded, record):
    assert (loaded.mines, loaded.result) == (record.mines, record.result)
    assert (loaded.moves, loaded.wasted) == (record.moves, record.wasted)
    assert loaded.positions == record.positions


@pytest.mark.parametrize("question_marks", [False, True])
@pytest.mark.parametrize(("suffix", "write"), [*WRITERS.items(), (".rmv", partial(rmv, version=1))])
def test_every_format_gives_the_game_that_was_played(tmp_path, suffix, write, question_marks):
    results = set()
    for seed in range(8):
        record, clicks = random_game(seed, "20x12x40", question_marks=question_marks)
        loaded = load(tmp_path, suffix, write(record, clicks, question_marks, "Ünal 王"))
        assert_same_game(loaded, record)
        assert (loaded.player, loaded.played_at, loaded.actor) == ("Ünal 王", STARTED, "person")
        results.add(record.result)
    assert results == {"won", "lost", "stopped"}


@pytest.mark.parametrize(
    ("events", "end", "clicks"),
    [
        ("0 lc 1 1, 0.1 lr 7 1", "HHHHH10", 1),  # it opens where the button comes up
        ("-0.04 lc (3 3), 0 lr (3 3)", "01HHHHH", 1),
        ("0 lr 1 1", "01HHHHH", 1),
        ("0 lr 1 1, 1 lc 7 1, 1 lr (-3 3)", "01HHHHH", 1),  # off the board
        ("0 lr 1 1, 1 rc 3 1, 1 rr 4 1", "01FHHHH", 2),  # a flag is set as the button goes down
        ("0 lr 1 1, 1 rc 2 1, 1 rr 3 1", "01HHHHH", 2),
        ("0 lr 1 1, 1 lc 4 1, 1 rc 4 1, 1 rr 4 1, 1 lr 4 1", "01HHHHH", 2),  # a chord opens no cell
        ("0 lr 6 1, 1 rc 5 1, 1 lc 6 1, 1 rr 6 1, 1 lr 6 1", "HHHHF10", 3),  # the 1.5 click
        ("0 lr 6 1, 1 rc 5 1, 1 cc 6 1, 1 lr 6 1, 1 rr 6 1", "HHHHF10", 3),
        ("0 pf 5 1, 0 lc 6 1, 0 lr 6 1, 1 sc 6 1, 1 lr 6 1", "HHHHF10", 3),
        ("0 lr 1 1, 1 mt (0 0), 2 rc 3 1, 2 rr 3 1, 3 rc 3 1", "01?HHHH", 3),
        ("0 start, 0 lr 1 1, number0 1 1, 0.5 boom, 0.6 mv (99 1) ()", "01HHHHH", 1),
        ("0 lr 6 1, 1 rc 7 1, 1 rr 7 1, 2 mc 6 1, 2 mr 6 1", "HH*H*1X", 3),
    ],
)
def test_the_mouse_works_as_in_the_players_programs(tmp_path, events, end, clicks):
    record = typed(tmp_path, events)
    assert (record.positions[-1].rows, record.clicks) == ((end,), clicks)


def test_the_clock_runs_from_the_first_open_to_the_end(tmp_path):
    opens = "5 lc 1 1, 5.5 lr 1 1, 6 lc 4 1, 6 lr 4 1, 7 lc 7 1, 7.75 lr 7 1, 9 lc 3 1, 9 lr 3 1"
    record = typed(tmp_path, f"1 rc 3 1, 1 rr 3 1, {opens}")
    assert [move.time for move in record.moves] == [0, 0, 0.5, 2.25]
    assert (record.result, record.seconds, three_bv(record)) == ("won", 2.25, 3)


def test_a_cell_may_have_another_size(tmp_path):
    assert typed(tmp_path, "0 lr (100 20)", "SquareSize: 32\n").moves[0].cell == (3, 0)


def test_a_first_click_on_a_mine_was_not_promised_to_be_safe(tmp_path):
    record = typed(tmp_path, "0 lr 3 1")
    assert (record.result, record.header.rule) == ("lost", "unsafe")


@pytest.mark.parametrize(
    "change",
    [
        lambda text: text.replace("\n", "\r\n"),
        lambda text: text.replace("\n", "\r"),
        lambda text: "\ufeff" + text.replace("\n", " \n\n"),
        lambda text: text.replace("Events:\n", "").replace(".", ",").rstrip(),
        str.upper,
    ],
)
def test_text_may_be_saved_in_any_usual_way(tmp_path, change):
    record, clicks = random_game(0)
    text = change(rawvf(record, clicks).decode())
    assert_same_game(load(tmp_path, ".RAWVF", text.encode()), record)


@pytest.mark.parametrize("suffix", WRITERS)
def test_a_bad_file_gets_a_sentence_and_the_next_is_read(tmp_path, suffix, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(binary, "_decoder", binary._Decoder())
    record, clicks = random_game(1)
    data = WRITERS[suffix](record, clicks)
    bad = [(b"", "empty"), (data[: len(data) // 2], "cut short"), (bytes(33 * 10**6), "limit of")]
    bad += [(write(record, clicks), " no ") for other, write in WRITERS.items() if other != suffix]
    for content, words in bad:
        with pytest.raises(SweepbotError, match=words):
            load(tmp_path, suffix, content)
        assert_same_game(load(tmp_path, suffix, data), record)
    assert [file.name for file in tmp_path.iterdir()] == [f"game{suffix}"]  # and no crash.log


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("Height: 1\nBoard:\n0*\n0 lr 1 1", "`Width:`"),
        ("Width: 3\nHeight: 1\nBoard:\n0*\n0 lr 1 1", "is not 3x1"),
        ("Width: 999\nHeight: 999\nBoard:\n", "past the limit"),
        (f"Mines: 3\n{BOARD}0 lr 1 1", "has 2 mines"),
        (f"{BOARD}0 rc 1 1", "no click that opens"),
        (f"Status: won\n{BOARD}0 lr 1 1", "do not clear"),
        (BOARD + "0 lr 1 1\n" * 200_001, "100,000 clicks"),
    ],
    ids=range(7),
)
def test_a_replay_that_makes_no_sense_is_refused(tmp_path, text, words):
    with pytest.raises(SweepbotError, match=words):
        load(tmp_path, ".rawvf", text.encode())


def test_other_rules_are_refused(tmp_path):
    with pytest.raises(SweepbotError, match="recursive"):
        load(tmp_path, ".evf", evf(*random_game(0), mode=11))


def test_without_the_library_a_binary_replay_gets_a_sentence(tmp_path, monkeypatch):
    (tmp_path / "ms_toollib.py").write_text("raise ImportError")
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    monkeypatch.setattr(binary, "_decoder", binary._Decoder())
    with pytest.raises(SweepbotError, match="ms_toollib"):
        load(tmp_path, ".evf", evf(*random_game(0)))


def test_one_child_serves_all_files_from_any_thread(tmp_path, monkeypatch):
    games, starts, start = [random_game(seed) for seed in range(12)], [], binary.subprocess.Popen
    for number, game in enumerate(games):
        (tmp_path / f"{number}.evf").write_bytes(evf(*game))
    monkeypatch.setattr(binary, "_decoder", binary._Decoder())
    monkeypatch.setattr(
        binary.subprocess, "Popen", lambda *a, **k: starts.append(a) or start(*a, **k)
    )
    sources = pickle.loads(pickle.dumps(find_games([tmp_path])))
    with ThreadPoolExecutor(3) as threads:
        loaded = list(threads.map(lambda source: source.load(), sources))
    assert [record.moves for record in loaded] == [record.moves for record, _ in games]
    assert len(starts) == 1


def test_the_positions_of_a_game_share_their_rows():
    record, _ = random_game(0, "60x60x700")
    rows = {id(row) for position in record.positions for row in position.rows}
    assert len(record.positions) > 1500
    assert len(rows) < 2 * len(record.positions)
