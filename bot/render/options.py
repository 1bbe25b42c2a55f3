"""Advice names options freely. Whoever shows it drops the ones that the person cannot give."""

import re
from collections.abc import Container

_OPTION = re.compile(r"(?<![\w-])--[a-z][\w-]*")
_SENTENCE_END = re.compile(r"(?<=\.) +(?=[A-Z])")


def without_options(text: str, options: Container[str] | None = None) -> str:
    """Drops advice that names one of these options, or any by default, but keeps its cause."""
    kept = []
    for sentence in _SENTENCE_END.split(text):
        named = list(_OPTION.finditer(sentence))
        if not any(options is None or option[0] in options for option in named):
            kept.append(sentence)
        elif cause := re.match(r"(.+)(?:[:;] |, so )", sentence[: named[0].start()]):
            kept.append(f"{cause[1]}.")
    return " ".join(kept)
