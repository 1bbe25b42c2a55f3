"""`play`: one game after another on the client that is on the screen."""

import math
from collections.abc import Collection
from dataclasses import replace

from ...desktop.interface import Desktop
from ...events import AskProfileName, Link, Notice
from ...profiles.profile import Profile
from ...solver.analysis import check_possible
from ...vision.board import with_total
from ..calibrate.writing import Learned, save_profile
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
        self._next_game = NextGame(channel, self.inputs, tracker)
        self._last_start = -math.inf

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
        self._next_game.start()

    def play_game(self, kind: type[Player] = Player) -> None:
        """If the person starts another meanwhile, that one takes its place."""
        tracker = self.tracker
        for restarts in range(MOST_RESTARTS + 1):
            self.start_game()
            player = kind(self.channel, self.inputs, tracker, self.options)
            player.play(may_restart=restarts < MOST_RESTARTS)
            self._last_start = tracker.game.started or self._last_start
            if tracker.game.stop_reason != "abandoned":
                break
        self._next_game.finish_game(self.options.keeps_frames)

    def learned(self, name: str) -> Learned:
        client, counter = self.tracker.client, self.tracker.window.reader.counter.learned
        profile = replace(client.as_profile(name), counter=counter)
        return Learned(profile, client.samples, self._next_game.pictures)


def play(desktop: Desktop, profiles: Collection[Profile], options: Options, link: Link) -> None:
    """Raises a SweepbotError if it cannot begin."""
    with running(desktop, link) as channel:
        session = Session.find(desktop, channel, profiles, options)
        for _ in range(options.games):
            session.play_game()
        client = session.tracker.client
        has_learned = client.is_stranger and client.profile.new_game
        if has_learned and isinstance(name := channel.ask(AskProfileName()), str):
            channel.send(save_profile(session.learned(name)))
