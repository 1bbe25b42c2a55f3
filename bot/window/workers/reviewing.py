"""The worker that lists, reviews and adds up games. A list loads no solver, so it comes at once."""

import contextlib
from functools import partial

from ...errors import BadHistory
from ...history.store import History
from ..children import Channel, Closed, failure_of
from ..review_messages import Coach, Listed, ListGames, Request, Review
from .progress import Reporter, Superseded


def serve(channel: Channel) -> None:
    def send(number: int, reply: object) -> None:
        channel.send((number, reply))

    while not isinstance(message := channel.inbox.get(), Closed):
        number, request = message
        if request:
            with contextlib.suppress(Superseded):
                send(
                    number, reply_to(request, Reporter(partial(send, number), channel.inbox.empty))
                )


def reply_to(request: Request, reporter: Reporter) -> object:
    try:
        if isinstance(request, ListGames):
            return _list(request)
        from . import reports

        if isinstance(request, Review):
            return reports.review(request, reporter)
        if isinstance(request, Coach):
            return reports.coach(request, reporter)
        return reports.save(request, reporter)
    except Exception as error:
        return failure_of(error)


def _list(request: ListGames) -> Listed:
    damaged: list[BadHistory] = []
    with History() as history:
        if request.forget_all:
            history.forget_all()
        elif request.forget:
            history.forget(request.forget)
        games = list(history.summaries(request.limit, damaged.append))
        return Listed(games, history.count(), str(damaged[0]) if damaged else "")
