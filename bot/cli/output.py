"""Results go to standard output, as text or JSON lines. Everything else goes to standard error."""

import io
import json
import os
import re
import sys
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager
from typing import NoReturn

import typer
from rich.console import Console, ConsoleOptions, RenderableType, RenderResult

from ..errors import SweepbotError
from ..render.options import without_options
from .command import lacking_options

FAILED, WRONG_ARGUMENTS, INTERRUPTED = 1, 2, 130
LOG_SECONDS = 10

# Python keeps each byte of a file name that is not UTF-8 as a surrogate, which is no character.
_SURROGATES = re.compile(r"[\ud800-\udfff]")
# Those, the control codes but the newline, and the marks that turn the direction of text.
_HARMFUL = re.compile(r"[\ud800-\udfff\0-\t\v-\x1f\x7f-\x9f\u2028-\u202e\u2066-\u2069]")


def harmless(text: str) -> str:
    """With escapes, such as \\x1b, for whatever a terminal would obey or could not show."""
    return _HARMFUL.sub(_escape, text)


def one_line(name: object) -> str:
    return harmless(str(name)).replace("\n", "\\n")


def _escape(match: re.Match[str]) -> str:
    if 0xDC80 <= (code := ord(match[0])) <= 0xDCFF:
        return f"\\x{code - 0xDC00:02x}"
    return ascii(match[0])[1:-1]


class _Harmless:
    """Any renderable, since file names and window titles also get into styled text and tables."""

    def __init__(self, part: RenderableType) -> None:
        self._part = harmless(part) if isinstance(part, str) else part

    def __rich_console__(self, console: Console, options: ConsoleOptions) -> RenderResult:
        for segment in console.render(self._part, options):
            yield segment._replace(text=harmless(segment.text))


class StandardOutput(io.TextIOWrapper):
    """Ends the program with one sentence if it cannot be written to, whoever was printing."""

    def write(self, text: str, /) -> int:
        try:
            written = super().write(text)
            self.flush()
        except OSError as cause:
            self._give_up(cause)
        return written

    def _give_up(self, cause: OSError) -> NoReturn:
        os.dup2(os.open(os.devnull, os.O_WRONLY), self.fileno())  # Python flushes again as it ends
        if not isinstance(cause, BrokenPipeError):  # as after `| head`, which is no fault
            print(f"Standard output cannot be written: {cause.strerror}.", file=sys.stderr)
        sys.exit(FAILED)


class Output:
    """Used as a context, it reports any SweepbotError and ends with the right exit status."""

    def __init__(self, as_json: bool) -> None:
        self.as_json, self.status = as_json, 0
        self.lacking_options = lacking_options.get()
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
            line = {"type": kind, **fields}
            for key, value in fields.items():
                if isinstance(value, str):  # strict parsers refuse a lone surrogate
                    line[key] = _SURROGATES.sub(_escape, value)
            print(json.dumps(line), flush=True)
        else:
            self.show(*for_people)

    def show(self, *for_people: RenderableType) -> None:
        """Text that is no JSON line, and so leaves standard output under --json."""
        for part in for_people:
            (self.aside if self.as_json else self._results).print(_Harmless(part))

    def say(self, message: str) -> None:
        self.aside.print(_Harmless(message))

    @contextmanager
    def progress(self, title: str, total: int, things: str) -> Iterator[Callable[[int], None]]:
        """A bar on a terminal, below any results. A log gets a line now and then."""
        from rich.progress import MofNCompleteColumn, Progress

        results, is_log = self._results, not self.aside.is_terminal
        is_shared = results.is_terminal and not is_log
        bar = Progress(
            *Progress.get_default_columns(),
            MofNCompleteColumn(),
            console=self.aside,
            transient=True,
            redirect_stdout=is_shared,
            disable=is_log,
        )
        task, logged = bar.add_task(title, total=total), bar.get_time()

        def advance(more: int) -> None:
            nonlocal logged
            bar.advance(task, more)
            if is_log and bar.get_time() > logged + LOG_SECONDS:
                logged = bar.get_time()
                self.say(f"{title}: {bar.tasks[0].completed:,.0f} of {total:,} {things}")

        self._results = self.aside if is_shared else results
        try:
            with bar:
                yield advance
        finally:
            self._results = results

    def fitted(self, text: str) -> str:
        """Without advice to give an option that this command lacks."""
        return without_options(text, self.lacking_options)

    def fail(self, message: str, code: str, **fields: object) -> None:
        self.status, message = FAILED, self.fitted(message)
        if self.as_json:
            self.result("error", {**fields, "error": message, "code": code})
        else:
            self.say(f"{one_line(fields['input'])}: {message}" if fields else message)

    @contextmanager
    def about(self, source: object) -> Iterator[None]:
        """Work on one input, whose failure does not stop the others."""
        try:
            yield
        except SweepbotError as error:
            self.fail(str(error), error.code, input=str(source))
