"""What every command knows as it runs: which options of the other commands it lacks."""

from contextvars import ContextVar
from typing import Any

from typer.core import TyperCommand

lacking_options: ContextVar[frozenset[str]] = ContextVar("lacking_options", default=frozenset())


class Command(TyperCommand):
    def invoke(self, ctx: Any) -> Any:
        commands = ctx.find_root().command.commands.values()
        token = lacking_options.set(frozenset().union(*map(_options, commands)) - _options(self))
        try:
            return super().invoke(ctx)
        finally:
            lacking_options.reset(token)


def _options(command: TyperCommand) -> set[str]:
    return {name for parameter in command.params for name in parameter.opts}
