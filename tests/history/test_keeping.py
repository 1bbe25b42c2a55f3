"""Live games on a simulated desktop, by the way that the commands and the window take."""

import contextlib
from collections import Counter
from typing import get_args

import pytest

from sweepbot import analyze
from sweepbot.coaching.reviewing import review_game
from sweepbot.control import runs
from sweepbot.control.options import Options
from sweepbot.events import Advised, Displayed, Judged
from sweepbot.game.effort import fewest_clicks
from sweepbot.game.game import Game
from sweepbot.game.rules import Rule
from sweepbot.game.summary import KINDS
from sweepbot.history.store import History, history_file
from sweepbot.recordings.sources import persons_games
from sweepbot.solver.ladder import BEST, LADDER
from sweepbot.solver.reasons.judging import Kind
from tests.control.assist.person import PersonsDesktop
from tests.control.simulation import GameDesktop, Log, practice


@pytest.fixture
def run(monkeypatch):
    def run(desktop, kind, person=(), keeps_history=True, **options):
        """`person` yields the pauses between the things that they do."""
        log, person = Log(), iter(person)

        def go_on():
            if (pause := next(person, None)) is None:
                desktop.stop_key = "F9"
            else:
                desktop.later(pause, go_on)

        if kind is not runs.Play:
            desktop.later(0.5, go_on)
        monkeypatch.setattr(runs, "open_desktop", lambda _: contextlib.nullcontext(desktop))
        options = Options(rule=Rule.OPENING, **options)
        runs.run(kind(options, profiles=tuple(practice()), keeps_history=keeps_history), log)
        assert desktop.strays == []
        return log

    return run


def kept():
    """Oldest first. Each summary must say what a review of its record does."""
    with History() as history:
        games = [(game, history.load(game.id)) for game in history.summaries()][::-1]
    for game, record in games:
        reviewed = Counter(move.judgement.kind for move in review_game(record).moves)
        assert +Counter(game.kinds) == reviewed
    return games


def open_safe_cells(desktop):
    while not desktop.game.result and (safe := analyze(desktop.game.position).safe):
        yield desktop.click_by_hand(min(safe)) or 0.5


def test_a_summary_counts_every_kind():
    assert set(KINDS) == set(get_args(Kind))


@pytest.mark.parametrize("strategy", [BEST, LADDER["single-point"]])
def test_play_keeps_its_games(run, strategy):
    desktop = GameDesktop("9x9x18")
    desktop.lost_clicks = {4, 9}
    log = run(desktop, runs.Play, games=6, strategy=strategy)
    games = [game for game, _ in kept()]
    assert [game.result for game in games] == desktop.results
    assert [(g.id, g.board, g.seconds, g.clicks) for g in games] == [
        (ended.id, ended.board, ended.seconds, ended.clicks) for ended in log.outcomes
    ]
    assert sum(game.kinds["forced"] + game.kinds["needless"] for game in games)
    assert persons_games() == []


def test_nothing_is_stored_between_a_games_first_click_and_its_last(run):
    desktop, sizes = GameDesktop(), set()
    desktop.after_click = lambda _: sizes.add((desktop.game.seed, History().count()))
    first = desktop.game.seed
    run(desktop, runs.Play, games=3)
    assert sizes == {(first + game, game) for game in range(3)}


def test_no_history_keeps_nothing(run, home):
    assert run(GameDesktop(), runs.Play, keeps_history=False).outcomes[0].id is None
    assert not home.exists()


def test_play_goes_on_without_its_history_and_says_so_once(run, home):
    home.mkdir()
    history_file().write_text("Some other file, which is long enough to be looked at. " * 9)
    log = run(desktop := GameDesktop(), runs.Play, games=3)
    assert log.said.count("This game was not kept. The history in") == 1
    assert log.results == desktop.results
    assert len(log.results) == 3


def test_assist_keeps_who_made_each_move(run):
    desktop = PersonsDesktop()

    def person():
        yield desktop.click_by_hand((3, 3)) or 1
        desktop.presses.append("F8")
        yield 1
        yield from open_safe_cells(desktop)
        yield desktop.deal_again() or 1

    run(desktop, runs.Assist, person())
    ((game, record),) = kept()  # and not the next, in which no cell was opened
    assert [move.actor for move in record.moves[:3]] == ["person", "bot", "person"]
    assert (game.result, game.actor, record.is_aided) == ("won", "both", True)
    assert [source.id for source in persons_games()] == [game.id]


def test_watching_shows_and_clicks_nothing_and_keeps_every_game(run):
    desktop, boards = PersonsDesktop(), []

    def person():
        yield desktop.click_by_hand((3, 3)) or 1
        desktop.presses.append("F8")
        yield desktop.click_by_hand((3, 3)) or 1  # a wasted click
        desktop.click_by_hand((3, 3))  # and a wasted chord, by both buttons
        yield desktop.click_by_hand((3, 3), "secondary") or 1
        yield from open_safe_cells(desktop)
        boards.append(desktop.game.mines)
        yield desktop.deal_again() or 1
        yield desktop.click_by_hand((3, 3)) or 1
        yield desktop.click_by_hand(min(desktop.game.mines)) or 1
        boards.append(desktop.game.mines)
        yield desktop.deal_again() or 1
        yield desktop.click_by_hand((3, 3)) or 1

    log = run(desktop, runs.Watch, person())
    assert (desktop.inputs, desktop.sheets, log.of(Advised | Displayed | Judged)) == ([], [], [])
    games, records = zip(*kept(), strict=True)
    assert [game.result for game in games] == ["won", "lost", "stopped"]
    assert [record.mines for record in records[:2]] == boards
    assert [click.button for click in records[0].wasted] == ["left", "chord"]
    assert games[0].three_bv == len(fewest_clicks(Game(desktop.game.level).position, boards[0]))
    assert {(record.actor, record.is_aided) for record in records} == {("person", False)}
