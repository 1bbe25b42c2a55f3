"""The link between a run and the window, and the jobs that the window's options make."""

import os
import pickle
from queue import SimpleQueue

import numpy as np
import pytest

from sweepbot import events
from sweepbot.control import runs
from sweepbot.frame import Box, Frame
from sweepbot.game.position import Position
from sweepbot.game.record import Header, Move
from sweepbot.game.rules import Rule
from sweepbot.profiles.saving import profile_folder
from sweepbot.vision.grid import Grid
from sweepbot.vision.reading import Reading
from sweepbot.window.children import Closed
from sweepbot.window.messages import Halted, Keys, Order, Reply, Result, Sighted, Start
from sweepbot.window.preferences import Preferences
from sweepbot.window.tally import Tally, progress_sentence
from sweepbot.window.workers import screen
from sweepbot.window.workers.relay import SECONDS_BETWEEN_BOARDS, Relay
from sweepbot.window.workers.running import job_for

GAME = Box(10, 20, 60, 50)


class FakeChannel:
    def __init__(self):
        self.inbox, self.sent, self.time = SimpleQueue(), [], 0.0

    def send(self, message):
        self.sent.append(pickle.loads(pickle.dumps(message)))


@pytest.fixture
def channel():
    return FakeChannel()


@pytest.fixture
def relay(channel, monkeypatch):
    monkeypatch.setattr(screen, "SYSTEM", "linux")
    return Relay(channel, lambda: channel.time)


def board(total):
    reading = Reading(Position(("H" * 200,), total), Grid.even(GAME, 200, 1), None, 1.0)
    return events.BoardSeen(reading, Frame(np.zeros((50, 60, 3), np.uint8), (10, 20)), False)


def grid(left, title="Mines"):
    return events.FoundGrid("9x9", Box(left, 0, 90, 90), title)


def test_of_a_burst_of_boards_only_the_first_and_the_last_are_sent(relay, channel):
    relay.send(events.GameBegan(Header(None, Rule.OPENING, None, "assumed")))
    for total in range(100):
        relay.send(board(total))
        relay.send(events.Moved(Move(total, 0.0, "open", (total, 0))))
        assert relay.receive() is None
    assert len(channel.sent) == 1
    channel.time += SECONDS_BETWEEN_BOARDS
    relay.receive()
    assert channel.sent[1:] == [Sighted(board(99).reading.position, Rule.OPENING, GAME, (99, 0))]


def test_a_games_last_board_comes_before_its_result(relay, channel):
    relay.send(board(1))
    relay.send(board(2))
    relay.send(events.GameEnded("lost", None, "9x9x10", None, 1.25, 1, 2, lost_on_guess=True))
    *_, last, result = channel.sent
    assert last.position.total == 2
    assert result == Result(
        False, 1.25, ["Lost on a guess.", "It took 1.2 s, 1 click and 2 guesses."]
    )


def test_on_a_retina_screen_the_game_is_given_in_points(relay, channel, monkeypatch):
    monkeypatch.setattr(screen, "SYSTEM", "darwin")
    monkeypatch.setattr(screen, "_pixels_per_point", lambda: 2.0)
    relay.send(board(1))
    assert channel.sent[0].game == Box(5, 10, 30, 25)


@pytest.mark.parametrize(
    ("message", "received"),
    [
        (Reply(1), events.Answer(1)),
        (Order("step"), events.Order(events.Command.STEP)),
        (Order("stop"), events.Cancel()),
        (Closed(), events.Cancel()),
    ],
)
def test_what_the_window_says_reaches_the_run(relay, channel, message, received):
    channel.inbox.put(message)
    assert (relay.receive(), relay.receive()) == (received, None)


def test_a_key_that_is_not_free_is_not_shown(relay, channel):
    keys = {events.Command.STEP: "Space", events.Command.VIEW: "V"}
    relay.send(events.Started(("Pause",)))
    relay.send(events.KeysTaken(keys, frozenset({events.Command.VIEW}), False))
    assert channel.sent[-1] == Keys(("Pause",), {"step": "Space"})


def test_boards_that_look_alike_are_told_apart_by_their_places(relay, channel):
    relay.send(events.AskWhichBoard((grid(900), grid(0, "x" * 300), grid(400))))
    assert channel.sent[0].answers == [
        (f"Left: 9x9 in “{'x' * 23}…”", Reply(1)),
        ("No. 2 from the left: 9x9 in “Mines”", Reply(2)),
        ("Right: 9x9 in “Mines”", Reply(0)),
    ]


def test_consent_can_be_given_or_refused(relay, channel):
    relay.send(events.AskConsent(grid(0), is_outlined=False))
    assert [reply.value for _, reply in channel.sent[0].answers] == [True, False]
    assert "pink" not in " ".join(channel.sent[0].sentences)


def test_a_new_profile_gets_a_free_name(relay, channel):
    profile_folder("my-game-1").mkdir(parents=True)
    relay.send(events.AskProfileName())
    assert [reply.value for _, reply in channel.sent[0].answers] == ["my-game-2", None]


def test_a_refusal_keeps_its_cause_and_loses_its_options(relay, channel):
    relay.send(events.Stopped("unreadable", "It is cut off. If it is whole, give --size."))
    assert channel.sent == [Halted("unreadable", "It is cut off.")]


def test_the_options_reach_the_job():
    chosen = Preferences(7, "slow", flags=False, stop_at_guess=True)
    options = job_for(Start("play", chosen, region=GAME, size=(3, 4))).options
    assert (options.games, options.flags, options.guess) == (7, False, False)
    assert (options.hints.region, options.hints.size) == (GAME, (3, 4))
    assert (options.delay, options.own_pid) == (1.5, os.getpid())
    assert job_for(Start("play", Preferences())).options.delay == 0
    hints = job_for(Start("assist", Preferences(hints_only=True), is_practice=True)).job
    assert (hints.settings.hints_only, hints.options.flags) == (True, False)


def test_assist_can_only_watch_and_any_run_can_keep_nothing():
    watching = Preferences(watch_only=True)
    assert type(job_for(Start("assist", watching))) is runs.Watch
    assert type(job_for(Start("assist", watching, is_practice=True)).job) is runs.Assist
    for kind in ("play", "assist"):
        assert job_for(Start(kind, Preferences())).keeps_history
        assert not job_for(Start(kind, Preferences(keeps_history=False))).keeps_history


def test_the_tally_counts_only_wins_towards_the_fastest():
    tally = Tally()
    for is_won, seconds in ((True, 3.0), (False, 0.1), (True, 2.0)):
        tally.add(Result(is_won, seconds, []))
    assert tally.line().split("   ·   ") == ["Won 2", "Lost 1", "Fastest win 2.0 s"]
    assert tally.ending() == ["Won 2 of 3 games."]
    assert "50% cleared" in progress_sentence(Position.parse("3x1x1\n1HH"))
