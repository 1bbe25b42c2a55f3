"""Sentences that were written for the terminal, as the window says them."""

import re

_OPTION = re.compile(r"(?<![\w-])--[a-z]")
_SENTENCE_END = re.compile(r"(?<=\.) +(?=[A-Z])")


def without_options(text: str) -> str:
    """Drops advice that names an option, since the window has buttons instead."""
    kept = []
    for sentence in _SENTENCE_END.split(text):
        if not (option := _OPTION.search(sentence)):
            kept.append(sentence)
        elif cause := re.match(r"(.+)(?:[:;] |, so )", sentence[: option.start()]):
            kept.append(f"{cause[1]}.")
    return " ".join(kept)
