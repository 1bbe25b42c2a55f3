import json
import shutil
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest

from sweepbot import SweepbotError, read_image
from sweepbot.control.outcomes import Audience
from sweepbot.control.recording import Recorder
from sweepbot.frame import Box, Frame
from sweepbot.game.position import Position, covering
from sweepbot.game.rules import Rule
from sweepbot.profiles.library import load_library
from sweepbot.recordings.checking import check_image, compare, labelled_images
from sweepbot.recordings.events import Header, Move
from sweepbot.recordings.loading import load_label, load_recording
from sweepbot.recordings.reviewing import review_game
from sweepbot.recordings.writing import RecordingWriter
from sweepbot.vision.grid import Grid
from sweepbot.vision.images import load_image
from sweepbot.vision.reader import read_frame
from sweepbot.vision.reading import Reading
from tests.control.simulation import BareDesktop, GameDesktop, Log, play, practice

SAMPLE = Path(__file__).parents[1] / "data" / "recording-v1"


class ReplayDesktop(BareDesktop):
    """Shows each recorded frame until the moves that were made on it have been made again."""

    def __init__(self, recording):
        self._frames = [load_image(file) for file in recording.frames]
        self._moves, self._grid = recording.moves, read_image(recording.frames[0]).grid
        super().__init__(self._frames[0].shape[1::-1])

    def picture(self):
        made, ahead = self._moves[: len(self.inputs)], self._moves[len(self.inputs) :]
        if not made:
            return self._frames[0]
        # In the middle of a batch, openings have spread over all but the cells still to be clicked.
        number = made[-1][0]
        before, after = Frame(self._frames[number]), Frame(self._frames[number + 1].copy())
        for box in (self._grid.cell_box(move.cell) for on, move in ahead if on == number):
            after.crop(box).pixels[:] = before.crop(box).pixels
        return after.pixels

    def clicked(self, x, y, button):
        pass


def clicks(moves):
    return [(move.action, move.cell) for move in moves]


def test_a_real_recording_replays_through_the_controller(monkeypatch):
    recording = load_recording(SAMPLE)
    monkeypatch.setattr(
        "sweepbot.solver.analysis.first_click", lambda *_: recording.moves[0][1].cell
    )
    log = Log()
    log.keeps_frames = True  # as when it was recorded
    play(ReplayDesktop(recording), load_library().profiles.values(), log=log)
    assert clicks(log.moves) == clicks(move for _, move in recording.moves)
    assert log.results == [recording.result] == ["won"]
    assert log.outcomes[0].client == recording.header.client == "sgt-mines"


def test_what_is_recorded_can_be_loaded_and_checked(tmp_path):
    log = Log()
    play(GameDesktop(), log=Audience(log, Recorder(tmp_path, log.say)), games=2)
    recordings = [load_recording(folder) for folder in sorted(tmp_path.glob("game-*"))]
    assert [recording.result for recording in recordings] == log.results
    assert clicks(move for r in recordings for _, move in r.moves) == clicks(log.moves)
    assert (recordings[0].header.total, recordings[0].header.total_source) == (10, "counter")
    for image in labelled_images(tmp_path)[::4]:
        assert check_image(image, lambda frame: read_frame(frame, practice())).outcome == "exact"


def test_a_failing_disk_stops_the_recording_and_not_the_game(tmp_path):
    desktop, log = GameDesktop(), Log()
    desktop.after_click = lambda _: shutil.rmtree(tmp_path / "games", ignore_errors=True)
    play(desktop, log=Audience(log, Recorder(tmp_path / "games", log.say)))
    assert "no longer recorded" in log.said
    assert log.results == desktop.results != []


def test_a_recording_that_was_cut_short_still_opens(tmp_path):
    events = (SAMPLE / "events.jsonl").read_bytes()
    (tmp_path / "events.jsonl").write_bytes(events[:-9])
    assert load_recording(tmp_path)[2:] == (load_recording(SAMPLE).moves, None)
    (tmp_path / "events.jsonl").write_bytes(events.replace(b'"version": 1', b'"version": 2'))
    with pytest.raises(SweepbotError, match="newer sweepbot"):
        load_recording(tmp_path)


def test_a_move_is_no_guess_for_the_sake_of_a_cell_that_could_not_be_read(tmp_path):
    """The unread cell shows a 1, by which the person opened the cell beside it."""
    position, grid = Position.parse("4x1x1\n1HHH"), Grid.even(Box(0, 0, 40, 10), 4, 1)
    kinds = []
    for doubtful in (frozenset(), frozenset({(0, 0)})):
        writer = RecordingWriter(tmp_path, Header(None, Rule.UNSAFE, 1, "given"))
        reading = Reading(replace(covering(position, [(0, 0)]), doubtful=doubtful), grid, None, 1)
        writer.add_frame(Frame(np.zeros((10, 40, 3), np.uint8)), reading)
        writer.add_move(Move(0, "open", (2, 0), actor="person"))
        assert load_label(writer.folder / "0000.png").doubtful == doubtful
        kinds += [move.judgement.kind for move in review_game(writer.folder).moves]
    assert kinds == ["forced", "unseen"]


def test_events_are_written_with_their_documented_keys(tmp_path):
    writer = RecordingWriter(tmp_path, Header("xbomb", Rule.OPENING, 10, "counter"))
    writer.add_move(Move(0, "open", (2, 0)))
    writer.add_end("won")
    lines = (writer.folder / "events.jsonl").read_text().splitlines()
    assert [" ".join(json.loads(line)) for line in lines] == [
        "type version client rule total total_source",
        "type frame time action cell guess actor seen",
        "type result",
    ]


def test_the_samples_last_frame_is_a_win():
    assert read_image(load_recording(SAMPLE).frames[-1]).state == "won"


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
    verdict = compare(Position.parse(seen), Position.parse(label))
    assert verdict.outcome == ("exact" if differences is None else "misread")
    assert verdict.differences == (differences or ())
