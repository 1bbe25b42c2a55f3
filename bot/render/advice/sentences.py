"""Sentences whose parts know the cells that they speak of. This module loads no solver."""

from collections.abc import Iterable
from string import Formatter
from typing import NamedTuple, Self

from ...game.rules import Cell


class Part(NamedTuple):
    """One that has cells is a few words, which belong on one line."""

    text: str
    cells: tuple[Cell, ...] = ()
    group: int | None = None  # an index of GROUPS

    @property
    def unbroken(self) -> str:
        return self.text.replace(" ", "\N{NO-BREAK SPACE}") if self.cells else self.text


class Sentence(str):
    """Its text is that of its parts. The methods of `str` give text alone, so build with `say`."""

    parts: tuple[Part, ...]

    def __new__(cls, parts: Iterable[Part]) -> Self:
        parts = tuple(part for part in parts if part.text)
        sentence = super().__new__(cls, "".join(part.text for part in parts))
        sentence.parts = parts
        return sentence

    def __reduce__(self) -> tuple[type[Self], tuple[tuple[Part, ...]]]:
        return type(self), (self.parts,)


def parts_of(value: str | int | Cell) -> tuple[Part, ...]:
    """A cell is named by its place."""
    if isinstance(value, Sentence):
        return value.parts
    return (Part(str(value), (value,) if isinstance(value, tuple) else ()),)


def about(cells: Iterable[Cell], text: str, group: int | None = None) -> str:
    return Sentence([Part(str(text), tuple(cells), group)])


def say(template: str, *values: str | int | Cell) -> str:
    """Puts a value in the place of each {}, or of each {0}, {1} and so on."""
    parts: list[Part] = []
    for turn, (text, field, _, _) in enumerate(Formatter().parse(template)):
        parts.append(Part(text))
        if field is not None:
            parts += parts_of(values[int(field) if field else turn])
    return Sentence(parts)


def joined(pieces: Iterable[str], separator: str = " ") -> str:
    parts = [part for piece in pieces if piece for part in (Part(separator), *parts_of(piece))]
    return Sentence(parts[1:])


def capital(sentence: str) -> str:
    first, *rest = parts_of(sentence) or [Part("")]
    return Sentence([first._replace(text=first.text[:1].upper() + first.text[1:]), *rest])
