"""`play`: one game after another on the client that is on the screen."""

import math
from collections.abc import Collection
from dataclasses import replace

from ...desktop.interface import Desktop
from ...events import AskProfileName, BoardSeen, Link, Notice
from ...game.label import Basis
from ...game.layout import shown_mines
from ...game.position import State
from ...game.record import GameRecord
from ...labels.candidates import is_confirmed_by_end
from ...profiles.profile import Profile
from ...profiles.saving import Target
from ...solver.analysis import check_possible
from ...vision.board import with_total
from ..calibrate.writing import Example, Learned, save_profile
from ..channel import Channel, running
from ..options import Options
from ..track.tracker import Tracker
from ..window.finding import Finder
from ..window.inputs import Inputs
from .next_game import NextGame
from .player import Player

MOST_RESTARTS = 3  # in a row; a client that deals again by itself must not keep us for ever


class Session:
    """Games in a row, in one window."""

    def __init__(self, channel: Channel, tracker: Tracker, options: Options) -> None:
        self.channel, self.tracker, self.options = channel, tracker, options
        self.inputs = Inputs(tracker.window.desktop, channel)
        self.next_game = NextGame(channel, self.inputs, tracker)
        self._last_start = -math.inf
        self._boards: dict[object, tuple[BoardSeen, GameRecord]] = {}  # a few, to keep as fixtures

    @classmethod
    def find(
        cls, desktop: Desktop, channel: Channel, profiles: Collection[Profile], options: Options
    ) -> "Session":
        finder = Finder(desktop, channel, profiles, options)
        window, found = finder.find()
        if options.mines is not None and not found.reading.position.result:
            check_possible(with_total(found.reading, options.mines).position)
        finder.get_consent(window, found.reading)
        channel.has_pointer_moved()
        if window.profile.keeps_scores:
            channel.send(Notice("keeps_scores", window.profile.name))
        return cls(channel, Tracker(channel, window, found, options), options)

    def start_game(self) -> None:
        desktop, pace = self.tracker.window.desktop, self.tracker.client.profile.pace
        for _ in self.channel.polling(self._last_start + pace.between_games - desktop.now()):
            pass
        self.next_game.start()

    def play_game(self, kind: type[Player] = Player, wants_last_frame: bool = False) -> None:
        """If the person starts another meanwhile, that one takes its place."""
        tracker = self.tracker
        for restarts in range(MOST_RESTARTS + 1):
            self.start_game()
            player = kind(self.channel, self.inputs, tracker, self.options)
            player.play(may_restart=restarts < MOST_RESTARTS)
            self._last_start = tracker.game.started or self._last_start
            if tracker.game.stop_reason != "abandoned":
                break
        self.next_game.finish_game(wants_last_frame or self.options.keeps_frames)
        record = tracker.game.record
        for seen in tracker.game.first_and_last():
            if seen.may_store and seen.reading.state != "playing" and not seen.reading.doubtful:
                self._boards.setdefault((seen.reading.state, record.result), (seen, record))

    def learned(self) -> Learned:
        client, counter = self.tracker.client, self.tracker.window.reader.counter.learned
        examples: dict[State, Example] = {}
        for seen, record in self._boards.values():
            position, state = seen.reading.position, seen.reading.state
            is_confirmed = is_confirmed_by_end(position, record, shown_mines(record))
            if is_confirmed or state not in examples:
                basis: Basis = "end" if is_confirmed else "reader"
                name = f"The {state} board"
                examples[state] = Example(name, seen.picture, seen.reading.grid, position, basis)
        profile = replace(client.as_profile(), counter=counter)
        return Learned(profile, client.samples, self.next_game.pictures, list(examples.values()))


def play(desktop: Desktop, profiles: Collection[Profile], options: Options, link: Link) -> None:
    """Raises a SweepbotError if it cannot begin."""
    with running(desktop, link) as channel:
        session = Session.find(desktop, channel, profiles, options)
        for _ in range(options.games):
            session.play_game()
        client = session.tracker.client
        has_learned = client.is_stranger and client.profile.new_game
        if has_learned and isinstance(name := channel.ask(AskProfileName()), str):
            channel.send(save_profile(Target(name), session.learned()))
