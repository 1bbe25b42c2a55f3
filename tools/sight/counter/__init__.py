"""The network that reads the numbers, words and icons around a board."""

from .training import train

__all__ = ["train"]
