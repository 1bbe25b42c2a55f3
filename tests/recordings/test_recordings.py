import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sweepbot import SweepbotError, cases, read_image
from sweepbot.coaching.reviewing import review_game
from sweepbot.frame import Frame
from sweepbot.game.position import Position, covering
from sweepbot.game.record import Header, Move
from sweepbot.game.rules import Rule
from sweepbot.labels.cases import differing_cells, mismatches
from sweepbot.recordings.loading import load_label, load_recording
from sweepbot.recordings.writing import RecordingWriter
from sweepbot.vision.grid import Grid
from sweepbot.vision.reading import Reading
from tests.control.simulation import GameDesktop, Log, play

SAMPLE = Path(__file__).parents[1] / "data" / "recording-v1"


def clicks(moves):
    return [(move.action, move.cell) for move in moves]


@pytest.mark.parametrize("sample", [SAMPLE, SAMPLE.with_name("recording-v2")], ids=["v1", "v2"])
def test_each_version_opens_whole(sample):
    record = load_recording(sample)
    _, *moves, end = map(json.loads, (sample / "events.jsonl").read_text().splitlines())
    assert [(m.frame, m.time, m.action, list(m.cell), m.actor) for m in record.moves] == [
        (m["frame"], m["time"], m["action"], m["cell"], m["actor"]) for m in moves
    ]
    assert record.positions == [
        load_label(image).position for image in sorted(sample.glob("*.png"))
    ]
    assert record.result == end["result"] == read_image(max(sample.glob("*.png"))).state
    assert all(record.revealed(move) for move in record.moves if move.opens)


def test_a_chord_is_one_move_of_a_recording():
    *_, last = review_game(load_recording(SAMPLE.with_name("recording-v2"))).moves
    assert (last.is_fatal, last.judgement.kind, last.actor) == (True, "wrong_flag", "person")


def test_a_frame_on_which_no_cell_was_opened_may_be_missing(tmp_path):
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    record = load_recording(SAMPLE)
    used = {move.frame for move in record.moves if move.opens}
    for frame in set(range(len(record.positions))) - used:
        (tmp_path / f"{frame:04}.mine").unlink()
    assert review_game(load_recording(tmp_path)) == review_game(record)


def test_what_is_recorded_can_be_loaded_and_checked(tmp_path):
    log = Log()
    play(GameDesktop(), log=log, record=tmp_path, games=2)
    recordings = [load_recording(folder) for folder in sorted(tmp_path.glob("game-*"))]
    assert [recording.result for recording in recordings] == log.results
    assert clicks(move for r in recordings for move in r.moves) == clicks(log.moves)
    assert (recordings[0].header.total, recordings[0].header.total_source) == (10, "counter")
    for case in cases(tmp_path)[::4]:
        case.check()
        assert load_label(case.image).basis == "reader"
        assert load_label(case.image).box == pytest.approx(read_image(case.image).box, abs=1)


def test_a_failing_disk_stops_the_recording_and_not_the_game(tmp_path):
    desktop, log = GameDesktop(), Log()
    desktop.after_click = lambda _: shutil.rmtree(tmp_path / "games", ignore_errors=True)
    play(desktop, log=log, record=tmp_path / "games")
    assert "no longer recorded" in log.said
    assert log.results == desktop.results != []


def test_a_recording_that_was_cut_short_still_opens(tmp_path):
    events = (SAMPLE / "events.jsonl").read_bytes()
    shutil.copytree(SAMPLE, tmp_path, dirs_exist_ok=True)
    (tmp_path / "events.jsonl").write_bytes(events[:-9])
    assert load_recording(tmp_path) == replace(load_recording(SAMPLE), result=None)
    (tmp_path / "events.jsonl").write_bytes(events.replace(b'"version": 1', b'"version": 3'))
    with pytest.raises(SweepbotError, match="newer sweepbot"):
        load_recording(tmp_path)


def test_a_move_is_no_guess_for_the_sake_of_a_cell_that_could_not_be_read(tmp_path):
    """The unread cell shows a 1, by which the person opened the cell beside it."""
    position = Position.parse("4x1x1\n1HHH")
    kinds = []
    for doubtful in (frozenset(), frozenset({(0, 0)})):
        writer = RecordingWriter(tmp_path, Header(None, Rule.UNSAFE, 1, "given"))
        seen = replace(covering(position, [(0, 0)]), doubtful=doubtful)
        frame = Frame(np.zeros((10, 40, 3), np.uint8))
        writer.add_position(Reading(seen, Grid.even(frame.box, 4, 1), None, 1), frame)
        writer.add_move(Move(0, 0, "open", (2, 0), actor="person"))
        assert load_label(writer.folder / "0000.png").position.doubtful == doubtful
        kinds += [move.judgement.kind for move in review_game(load_recording(writer.folder)).moves]
    assert kinds == ["forced", "unseen"]


def test_events_are_written_with_their_documented_keys(tmp_path):
    writer = RecordingWriter(tmp_path, Header("xbomb", Rule.OPENING, 10, "counter"))
    writer.add_move(Move(0, 0, "open", (2, 0)))
    writer.add_move(Move(0, 0, "chord", (2, 0), around=((3, 0),)))
    writer.add_end("won")
    lines = (writer.folder / "events.jsonl").read_text().splitlines()
    assert [" ".join(json.loads(line)) for line in lines] == [
        "type version client rule total total_source",
        "type frame time action cell guess actor seen",
        "type frame time action cell guess actor seen around",
        "type result",
    ]


@pytest.mark.parametrize(
    ("seen", "label", "differences"),
    [
        ("3x1\n1HH", "3x1x1\n1?H", None),
        ("3x1\n1*H", "3x1\n1*X", None),
        ("3x1\n1HH", "3x1\n1FH", ((1, 0),)),
        ("3x1\n2*H", "3x1\n1*H", ((0, 0),)),
        ("3x1x2\n1HH", "3x1x1\n1HH", ()),
        ("2x1\n1H", "3x1\n1HH", ()),
        ("2x1\n1F", "2x1\n1F\n# won", ()),
    ],
)
def test_what_counts_as_exact(seen, label, differences):
    seen, label = Position.parse(seen), Position.parse(label)
    assert bool(mismatches(seen, label)) == (differences is not None)
    assert differing_cells(seen, label) == (differences or ())
