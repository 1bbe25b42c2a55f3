from typing import Annotated, Literal

import pytest
from msgspec import Meta, Struct

from sweepbot.validation import Invalid, decode_json


class Part(Struct, forbid_unknown_fields=True):
    share: Annotated[float, Meta(ge=0, le=1)]


class Whole(Struct):
    side: Literal["above", "below"] = "above"
    part: Part | None = None
    named: dict[str, Part] = {}
    cell: tuple[int, int] = (0, 0)
    keys: tuple[Annotated[str, Meta(pattern="^f", description="a key")], ...] = ()


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        ("[]", "it must be a table of keys and values"),
        ('{"side": "left"}', 'side must be "above" or "below"'),
        ('{"part": {}}', "part.share is missing"),
        ('{"part": {"share": 1, "more": 1}}', "part.more is not a known key"),
        ('{"part": {"share": 2}}', "part.share must be a number from 0 up to 1"),
        ('{"named": {"a": {"share": "x"}}}', "named.share must be a number from 0 up to 1"),
        ('{"cell": [1]}', "cell must be a list of 2"),
        ('{"cell": [1, true]}', "each entry of cell must be a whole number"),
        ('{"keys": ["x"]}', "each entry of keys must be a key"),
        ('{"part": {"share": NaN}}', "it is not valid JSON"),
        pytest.param('{"other": ' + "[" * 100_000, "it is not valid JSON", id="deep"),
    ],
)
def test_a_fault_is_told_in_plain_words(text, complaint):
    with pytest.raises(Invalid) as caught:
        decode_json(text, Whole)
    assert str(caught.value) == complaint
