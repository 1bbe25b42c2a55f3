"""A game in one line, as `history` and `review --summary` give it."""

from collections import Counter
from collections.abc import Iterable
from dataclasses import dataclass
from typing import Literal

from .effort import three_bv
from .record import Actor, Ending, GameRecord

KINDS = ("logical", "forced", "needless", "unproved", "wrong_flag", "unseen")


@dataclass(frozen=True)
class Summary:
    id: int | None  # in the history
    board: str
    result: Ending
    seconds: float
    three_bv: int | None
    clicks: int
    kinds: dict[str, int]  # how many moves there were of each of the KINDS
    actor: Actor | Literal["both"]
    player: str | None
    client: str | None
    played_at: float | None


def summarise(record: GameRecord, kinds: Iterable[str], id: int | None = None) -> Summary:
    """`kinds` has the verdict on each of the record's opening moves."""
    return Summary(
        id,
        record.positions[-1].size if record.positions else "",
        record.result or "stopped",
        record.seconds,
        three_bv(record),
        record.clicks,
        dict.fromkeys(KINDS, 0) | Counter(kinds),
        record.actor,
        record.player,
        record.header.client,
        record.played_at,
    )
