"""The mine total: find lines of text (`lines`), read them (`words`), weigh them (`evidence`)."""

from .reader import FARTHEST, CounterReader

__all__ = ["FARTHEST", "CounterReader"]
