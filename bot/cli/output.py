"""Results go to standard output, as text or JSON lines. Everything else goes to standard error."""

import json
from collections.abc import Iterator, Mapping
from contextlib import contextmanager

import typer
from rich.console import Console, RenderableType

from ..errors import SweepbotError

FAILED, WRONG_ARGUMENTS, INTERRUPTED = 1, 2, 130


class Output:
    """Used as a context, it reports any SweepbotError and ends with the right exit status."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self.status = as_json, 0
        # File names and window titles are text: never markup.
        self._results = Console(markup=False, highlight=False, emoji=False, soft_wrap=True)
        self.aside = Console(
            markup=False, highlight=False, emoji=False, soft_wrap=True, stderr=True
        )

    @property
    def width(self) -> int:
        return self._results.width

    def __enter__(self) -> "Output":
        return self

    def __exit__(self, _: object, error: BaseException | None, __: object) -> None:
        if isinstance(error, SweepbotError):
            self.fail(str(error), error.code)
        elif error:
            return
        raise typer.Exit(self.status)

    def result(self, kind: str, fields: Mapping[str, object], *for_people: RenderableType) -> None:
        if self.as_json:
            print(json.dumps({"type": kind, **fields}), flush=True)
        else:
            self.show(*for_people)

    def show(self, *for_people: RenderableType) -> None:
        """Text that is no JSON line, and so leaves standard output under --json."""
        for part in for_people:
            (self.aside if self.as_json else self._results).print(part)

    def say(self, message: str) -> None:
        self.aside.print(message)

    def fail(self, message: str, code: str, **fields: object) -> None:
        self.status = FAILED
        if self.as_json:
            self.result("error", {**fields, "error": message, "code": code})
        else:
            self.say(f"{fields['input']}: {message}" if fields else message)

    @contextmanager
    def about(self, source: object) -> Iterator[None]:
        """Work on one input, whose failure does not stop the others."""
        try:
            yield
        except SweepbotError as error:
            self.fail(str(error), error.code, input=str(source))
