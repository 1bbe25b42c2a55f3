"""`label`: which pictures it keeps, and what their labels rest on."""

import contextlib
import shutil
from dataclasses import replace

import numpy as np
import pytest
from PIL import Image

from sweepbot import ImpossiblePosition, cases, read_image
from sweepbot.frame import Box
from sweepbot.game.label import Label, Needs
from sweepbot.game.position import showing
from sweepbot.labels import labelling
from sweepbot.labels.candidates import Traits, from_recording
from sweepbot.labels.fixtures import Fixtures
from sweepbot.labels.labelling import Labelling
from sweepbot.profiles.library import load_library
from sweepbot.recordings.loading import load_label
from sweepbot.vision.reader import Hints
from sweepbot.window.messages import Keep
from sweepbot.window.workers.solving import reply_to
from tests.cli.test_commands import ROOT, lines, run
from tests.control.simulation import GameDesktop, play
from tests.shots import WINEMINE, label_of


@pytest.fixture(scope="module")
def recorded(tmp_path_factory):
    folder, desktop = tmp_path_factory.mktemp("games"), GameDesktop("9x9x16", seed=1)
    play(desktop, record=folder, games=4)
    assert set(desktop.results) == {"won", "lost"}
    return folder, desktop.results


@pytest.fixture
def won(recorded, tmp_path):
    """A won game of its own, to be spoiled."""
    folder, results = recorded
    return shutil.copytree(folder / f"game-{results.index('won') + 1:04}", tmp_path / "game")


def labels_in(folder):
    return [load_label(case.image) for case in cases(folder)]


def shown_by(labels):
    return {
        what for label in labels for what in (label.position.state, *"".join(label.position.rows))
    }


def relabel(image, change):
    label = load_label(image)
    image.with_suffix(".mine").write_text(str(replace(label, position=change(label.position))))


def proposals(folder, *sources, hints=None):
    fixtures = Fixtures(folder, load_library().profiles.values())
    work = Labelling(fixtures, hints or Hints(), lambda _: contextlib.nullcontext())
    for source in sources:
        work.add(source)
    return work.proposals(list(sources))


def test_auto_keeps_a_few_frames_that_show_everything_and_then_no_more(recorded, tmp_path):
    kept = lines("label", recorded[0], "--into", tmp_path, "--auto")
    assert 4 <= len(kept) <= 7 < len(cases(recorded[0])) / 5
    assert shown_by(labels_in(tmp_path)) == shown_by(labels_in(recorded[0]))
    assert {(line["basis"], line["outcome"]) for line in kept} == {("end", "exact")}
    assert {label.needs for label in labels_in(tmp_path)} == {Needs()}
    assert len(lines("check", tmp_path)) == len(kept)
    assert lines("label", recorded[0], "--into", tmp_path, "--auto") == []


@pytest.mark.parametrize(("true", "read"), ["12", "21", "1H", "0H", "FH", "HF", "H1", "H0", "F*"])
def test_a_frame_with_a_misread_is_not_confirmed(won, true, read):
    def confirmed():
        found = from_recording(won, Traits(), Hints(), lambda _: contextlib.nullcontext())
        return {candidate.image: candidate for candidate in found}

    images = [*confirmed()]
    assert all(candidate.is_confirmed for candidate in confirmed().values())
    cell = max(label_of(image := images[len(images) // 2]).cells(true))
    relabel(image, lambda position: showing(position, [cell], read))
    assert [each for each, c in confirmed().items() if not c.is_confirmed] == [image]
    assert confirmed()[image].position.doubtful == {cell}


def test_a_digit_that_is_misread_in_every_frame_is_never_kept(won, tmp_path):
    for image in sorted(won.glob("*.png"))[:-1]:
        relabel(image, lambda position: showing(position, position.cells("2"), "3"))
    run("label", won, "--into", into := tmp_path / "into", "--auto")
    assert {line["outcome"] for line in lines("check", into)} == {"exact"}


def test_a_frame_whose_counter_belies_the_end_is_not_kept(tmp_path):
    desktop = GameDesktop(seed=1)
    desktop.after_click = lambda _: setattr(desktop, "counter_total", 11 - bool(desktop.results))
    play(desktop, record=tmp_path / "games")
    assert desktop.results == ["won"]
    assert "misread" in {line["outcome"] for line in lines("check", tmp_path / "games", status=1)}
    run("label", tmp_path / "games", "--into", tmp_path / "into", "--auto")
    assert {line["outcome"] for line in lines("check", tmp_path / "into")} == {"exact"}


def test_a_game_that_was_cut_short_confirms_nothing(won, tmp_path):
    events = won / "events.jsonl"
    events.write_text("".join(events.read_text().splitlines(keepends=True)[:-1]))
    assert lines("label", won, WINEMINE, "--into", tmp_path / "into", "--auto") == []


def test_a_recording_of_version_1_is_labelled(tmp_path):
    kept = lines("label", ROOT / "tests/data/recording-v1", "--into", tmp_path, "--auto")
    assert len(kept) == len(lines("check", tmp_path)) > 1


def test_a_total_that_was_only_given_is_left_out(tmp_path):
    desktop = GameDesktop(seed=1)
    desktop.picture = lambda draw=desktop.picture: np.vstack([draw()[-1:]] * 56 + [draw()[56:]])
    play(desktop, [], record=tmp_path / "games", mines=10, consent=True)
    assert {label.position.total for label in labels_in(tmp_path / "games")} == {10}
    run("label", tmp_path / "games", "--into", tmp_path / "into", "--auto")
    assert {label.position.total for label in labels_in(tmp_path / "into")} == {None}


def test_one_run_keeps_only_so_many(recorded, tmp_path, monkeypatch):
    monkeypatch.setattr(labelling, "MOST_CHOSEN", 2)
    runs = [lines("label", recorded[0], "--into", tmp_path, "--auto") for _ in range(2)]
    assert (list(map(len, runs)), len(cases(tmp_path))) == ([2, 2], 4)


def test_bad_sources_do_not_stop_the_others(won, tmp_path):
    min(won.glob("*.png")).write_text("damaged")
    found = lines("label", "missing", won, "--into", tmp_path / "into", "--auto", status=1)
    assert [line["type"] for line in found[:3]] == ["error", "error", "label"]
    assert lines("label", won, "--into", won, "--auto", status=1)[0]["code"] == "bad_file"


def test_doubts_are_shown_first_and_a_persons_word_is_kept(won, tmp_path):
    cell = max(label_of(image := sorted(won.glob("*.png"))[3]).cells("1"))
    true = label_of(image)
    relabel(image, lambda position: showing(position, [cell], "2"))
    first, *_ = proposals(into := tmp_path / "into", won)
    assert (first.source, first.as_read.doubtful) == (image, {cell})
    with pytest.raises(ImpossiblePosition):
        first.confirm(showing(true, [cell], "8"))
    assert not into.exists()
    assert load_label(first.confirm(true).image) == Label(true, "person")


def test_corrections_outlast_the_run_until_they_are_confirmed(won, tmp_path, home):
    last = proposals(tmp_path, won)[-1]
    last.note_corrections(changed := replace(last.as_read, total=17))
    (again,) = (each for each in proposals(tmp_path, won) if each.source == last.source)
    assert again.corrected() == changed
    again.confirm(again.as_read)
    assert [*(home / "drafts").iterdir()] == []
    assert last.source not in [each.source for each in proposals(tmp_path, won)]


def test_a_screenshot_is_labelled_in_its_place_but_a_persons_own_file_stays(tmp_path):
    image = shutil.copy(WINEMINE, tmp_path / "mine.png")
    for _ in range(2):
        (proposal,) = proposals(tmp_path, image)
        assert proposal.confirm(label_of(WINEMINE)).image == image
    image.with_suffix(".mine").write_text(f"{label_of(WINEMINE)}\n# typed by me")
    with pytest.raises(Exception, match="did not write"):
        proposals(tmp_path, image)


def test_a_label_carries_the_options_that_its_picture_needs(tmp_path):
    grid, image = read_image(WINEMINE).grid, Image.open(WINEMINE)
    left, top, right, bottom = grid.xs[0], grid.ys[0], grid.xs[-1], grid.ys[-1]
    image.crop((left - 9, top - 9, grid.xs[-3] + 8, bottom + 9)).save(tmp_path / "crop.png")
    (proposal,) = proposals(tmp_path / "into", tmp_path / "crop.png")
    assert proposal.confirm(proposal.as_read).verdict.label.needs == Needs(partial=True)

    both = Image.new("RGB", (2 * image.width, image.height))
    for x in (0, image.width):
        both.paste(image, (x, 0))
    both.save(tmp_path / "both.png")
    unread = Box(
        left + image.width * (read_image(both).box.left == left), top, right - left, bottom - top
    )
    (proposal,) = proposals(tmp_path / "into", tmp_path / "both.png", hints=Hints(unread))
    assert (
        proposal.confirm(proposal.as_read).verdict.label.needs.region == proposal.picture.grid.box
    )
    assert [line["outcome"] for line in lines("check", tmp_path / "into")] == ["exact"] * 2


def test_the_window_keeps_a_corrected_screenshot_with_only_the_game_in_it(tmp_path):
    screen, true = Image.new("RGB", (1600, 1000), "magenta"), label_of(WINEMINE)
    screen.paste(Image.open(WINEMINE), (100, 100))
    grid, cell = read_image(screen).grid, min(true.cells("1"))
    refusal = reply_to(Keep(screen, grid, showing(true, [cell], "8"), tmp_path))
    assert (refusal.code, [*tmp_path.iterdir()]) == ("impossible", [])
    reply_to(Keep(screen, grid, true, tmp_path))
    (case,) = cases(tmp_path)
    assert (case.verdict().label, case.verdict().outcome) == (Label(true, "person"), "exact")
    assert Image.open(case.image).width < 2 * grid.box.width
