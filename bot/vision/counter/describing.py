"""What a profile can say of a client's counter, from pictures of games in play."""

from collections.abc import Sequence

from ...frame import Frame
from ...game.position import FLAG
from ...profiles.profile import Counter
from ..reading import Reading
from .reader import CounterReader, counters_showing


def describe_counter(pictures: Sequence[tuple[Frame, Reading]]) -> Counter | None:
    """A wrong counter would lead to wrong proofs, so it is None unless the pictures agree."""
    found = {_as_read(*picture) for picture in pictures} - {None} or _as_labelled(pictures)
    return found.pop() if len(found) == 1 else None


def _as_read(frame: Frame, reading: Reading) -> Counter | None:
    """Until there are flags, a total that never changes looks just like the mines that remain."""
    reader, position = CounterReader(), reading.position
    total = reader.read_total(frame, reading, None)
    if not total or position.total not in (None, total.mines):
        return None
    flags = position.count(FLAG)
    if reader.learned or total.counter.number != total.mines - flags:
        return reader.learned
    places = counters_showing(frame, reading, total.mines - flags)
    return places.pop() if len(places) == 1 and (flags or total.counts_down) else None


def _as_labelled(pictures: Sequence[tuple[Frame, Reading]]) -> set[Counter | None]:
    """The places that always show the labelled total less the flags. Once could be the timer."""
    labelled = [(frame, r, total) for frame, r in pictures if (total := r.position.total)]
    left = [total - reading.position.count(FLAG) for _, reading, total in labelled]
    if len(set(left)) < 2 or left == [total for *_, total in labelled]:
        return set()
    places = (counters_showing(*each[:2], n) for each, n in zip(labelled, left, strict=True))
    return {*set.intersection(*places)}
