from dataclasses import replace

import ms_toollib
import pytest
from PIL import Image, ImageSequence

from sweepbot import Position, SweepbotError
from sweepbot.control.exporting import export_game
from sweepbot.game.layout import known_mines
from sweepbot.game.playback import play_back
from sweepbot.game.record import GameRecord, Header, Move, TimedClick
from sweepbot.game.rules import Level, Rule
from sweepbot.render import animation
from sweepbot.render.saving import Destination
from sweepbot.replays.evf import evf_bytes, mbf_bytes
from sweepbot.replays.loading import load_replay
from tests.control.simulation import GameDesktop, play
from tests.replays.players import evf, random_game
from tests.replays.readers import by_ms_toollib, by_sweeping_view


def read_back(folder, record, mines):
    """Checks that both other readers and ours find this board and result, and returns ours."""
    (file := folder / "game.evf").write_bytes(data := evf_bytes(record))
    ours, end = load_replay(file), record.positions[-1]
    truth = (end.width, end.height), mines, record.result
    assert by_ms_toollib(data) == by_sweeping_view(data) == truth
    assert (ours.positions[-1].size, ours.mines, ours.result) == (end.size, *truth[1:])
    return ours


def seen(first, last, *moves, result):
    positions = [Position.parse(first), Position.parse(last)]
    header = Header(None, Rule.CLASSIC, positions[0].total, "given")
    return GameRecord(header, positions, [Move(0, 0, *move) for move in moves], result)


def test_three_readers_find_the_same_game_in_100_exports(tmp_path):
    results = set()
    for seed in range(100):
        record, _ = random_game(seed, actor=("person", "bot")[seed % 3 == 0])
        ours = read_back(tmp_path, record, record.mines)
        assert (ours.moves, ours.wasted) == (record.moves, record.wasted)
        results.add(record.result)
    assert results == {"won", "lost", "stopped"}


def test_question_marks_are_left_out(tmp_path):
    for seed in range(8):
        record, _ = random_game(seed, question_marks=True)
        read_back(tmp_path, record, record.mines)


@pytest.mark.parametrize("lost_clicks", [(), range(3, 200, 7)])
def test_games_that_were_played_by_sight_are_exported_with_their_true_mines(tmp_path, lost_clicks):
    results = set()
    for seed in range(6):
        desktop = GameDesktop("9x9x18", seed=seed)
        desktop.lost_clicks = set(lost_clicks)
        (ended,) = play(desktop).outcomes
        read_back(tmp_path, ended.record, desktop.game.mines)
        results.add(ended.result)
    assert results == {"won", "lost"}


def test_a_game_that_was_joined_late_and_won_by_flags_is_still_a_win(tmp_path):
    moves = ("open", (3, 0)), ("flag", (2, 0))
    record = seen("5x1x1\n01HHH", "5x1x1\n01F1H\n# won", *moves, result="won")
    read_back(tmp_path, replace(record, mines=frozenset({(2, 0)})), {(2, 0)})


def test_a_chord_on_a_wrong_flag_loses_there_too(tmp_path):
    clicks = [("left", (1, 0)), ("right", (0, 0)), ("chord", (1, 0))]
    timed = [TimedClick(time, *click) for time, click in enumerate(clicks)]
    record = play_back(Level(4, 1, 1), {(2, 0)}, timed)
    assert read_back(tmp_path, record, {(2, 0)}).fatal_move().action == "chord"


def test_an_export_names_sweepbot_and_is_no_fair_game():
    record, _ = random_game(0)
    video = ms_toollib.EvfVideo(raw_data=(data := evf_bytes(replace(record, player="A champion"))))
    video.parse()
    assert (video.software, video.player_identifier, video.mode) == ("sweepbot", "sweepbot", 2)
    assert data[1] & 0xE0 == 0x80  # completed, but neither official nor fair
    assert b"champion" not in data


def test_a_board_is_its_size_and_its_mines():
    record = play_back(Level(3, 2, 2), {(2, 0), (0, 1)}, [TimedClick(0, "left", (0, 0))])
    assert mbf_bytes(record) == bytes([3, 2, 0, 2, 0, 1, 2, 0])


@pytest.mark.parametrize(
    ("end", "result", "mines"),
    [
        ("5x1x2\n1H2H1", "won", {1, 3}),
        ("5x1\n1F2H1", "won", {1, 3}),
        ("6x1x3\n*1XF*H", "lost", {0, 3, 4}),
        ("6x1x2\n1F1H*H", "lost", {1, 4}),  # only the fatal mine is shown, and the flag is proved
        ("7x1x3\n1F1H*FH", "lost", None),  # that last flag may be wrong
        ("6x1x2\n01*F*H", "lost", None),  # the client does not mark a wrong flag
        ("6x1\n1F1H*H", "lost", None),
        ("5x1x2\n1HHHH", "stopped", None),
        ("5x1x2\n1HHHH", "won", None),  # a banner hid the last opening
        ("5x1\n1HHHH", "won", None),
        ("5x1\n001HH", "won", {3}),
    ],
)
def test_mines_are_known_or_not_but_never_invented(end, result, mines):
    size, row = end.split()
    record = seen(f"{size}\n{'H' * len(row)}", end, ("open", (4, 0)), result=result)
    assert known_mines(record) == (mines and {(x, 0) for x in mines})
    for write in (evf_bytes, mbf_bytes) if mines is None else ():
        with pytest.raises(SweepbotError, match="invents none"):
            write(record)


def test_a_loss_that_was_not_seen_is_not_made_up():
    record = seen("4x1x2\nHHHH", "4x1x2\n1*H*", ("open", (0, 0)), result="lost")
    with pytest.raises(SweepbotError, match="did not see"):
        evf_bytes(record)
    assert mbf_bytes(record)[4:] == bytes([1, 0, 3, 0])


def frames_of(file):
    with Image.open(file) as gif:
        return [(f.convert("RGB"), f.info["duration"]) for f in ImageSequence.Iterator(gif)]


def test_an_animation_shows_each_move_for_as_long_as_it_took(tmp_path):
    clicks = [(0, "left", (0, 0)), (0.7, "right", (3, 0)), (60, "left", (2, 0))]
    record = play_back(Level(4, 1, 1), {(2, 0)}, [TimedClick(*click) for click in clicks])
    export_game(record, Destination(tmp_path / "game.gif"))
    pictures, durations = zip(*frames_of(tmp_path / "game.gif"), strict=True)
    assert durations == (100, 700, 1500, 3000)
    rings = [(0, "open"), (3, "mark"), (2, "open"), (2, "fatal")]
    for picture, (x, ring) in zip(pictures, rings, strict=True):
        assert f"#{bytes(picture.getpixel((24 * x + 12, 1))).hex()}" == animation.RINGS[ring]
    covered, opened = (picture.getpixel((12, 12)) for picture in pictures[:2])
    assert sum(covered) < 600 < sum(opened)


def test_an_animation_ends_in_the_win_that_a_banner_hid(tmp_path):
    record, _ = random_game(0, "9x9x10")
    export_game(record, Destination(tmp_path / "seen.gif"))
    export_game(replace(record, positions=record.positions[:-1]), Destination(tmp_path / "hid.gif"))
    assert frames_of(tmp_path / "hid.gif")[-1] == frames_of(tmp_path / "seen.gif")[-1]


def test_a_long_animation_skips_frames_but_not_the_end(tmp_path, monkeypatch):
    record, _ = random_game(0, "9x9x10")
    export_game(record, Destination(tmp_path / "all.gif"))
    monkeypatch.setattr(animation, "MOST_PIXELS", 5 * (9 * 24) ** 2)
    export_game(record, Destination(tmp_path / "few.gif"))
    every, few = frames_of(tmp_path / "all.gif"), frames_of(tmp_path / "few.gif")
    assert len(few) <= 6 < len(every)
    assert few[-1][0].tobytes() == every[-1][0].tobytes()


@pytest.mark.parametrize("suffix", [".gif", ".evf", ".mbf"])
def test_only_our_own_files_are_replaced(tmp_path, suffix):
    (record, clicks), file = random_game(0, "9x9x10"), tmp_path / f"game{suffix}"
    file.write_bytes(theirs := evf(record, clicks))
    with pytest.raises(SweepbotError, match="--overwrite"):
        export_game(record, Destination(file))
    assert file.read_bytes() == theirs
    export_game(record, Destination(file, overwrite=True))
    ours, (another, _) = file.read_bytes(), random_game(1, "9x9x10")
    if suffix == ".mbf":  # it has no place for our name
        with pytest.raises(SweepbotError, match="--overwrite"):
            export_game(another, Destination(file))
    else:
        export_game(another, Destination(file))
        assert theirs != ours != file.read_bytes()
