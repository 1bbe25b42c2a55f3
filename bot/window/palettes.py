"""The window's colours."""

from typing import NamedTuple


class Palette(NamedTuple):
    is_dark: bool
    window: str
    card: str
    line: str
    control: str
    hovered: str
    text: str
    muted: str
    disabled: str
    accent: str
    accent_hovered: str
    on_accent: str
    good: str
    bad: str
    notice: str
    covered: str
    opened: str
    digits: tuple[str, ...]  # from 1 to 8


LIGHT = Palette(
    is_dark=False,
    window="#f3f4f6",
    card="#ffffff",
    line="#d9dce2",
    control="#ffffff",
    hovered="#e9eef6",
    text="#1a1c20",
    muted="#5a606b",
    disabled="#a3a8b1",
    accent="#0a62c2",
    accent_hovered="#2474cd",
    on_accent="#ffffff",
    good="#0e7a3c",
    bad="#c42b1c",
    notice="#fff1c2",
    covered="#b4bfd0",
    opened="#f1f3f6",
    digits=("#1d4ed8", "#15803d", "#c81e1e", "#4c1d95", "#92400e", "#0e7490", "#111111", "#666666"),
)
DARK = Palette(
    is_dark=True,
    window="#1d1f23",
    card="#282b30",
    line="#41454d",
    control="#30343a",
    hovered="#3a3f47",
    text="#f1f2f4",
    muted="#aab0ba",
    disabled="#6b717b",
    accent="#62b8ff",
    accent_hovered="#85c8ff",
    on_accent="#06192b",
    good="#6fd598",
    bad="#ff9a8f",
    notice="#4d3f1a",
    covered="#5a6577",
    opened="#1f2226",
    digits=("#7db4ff", "#6fd598", "#ff8f85", "#c5a6ff", "#f2b56b", "#5fd8e6", "#f1f2f4", "#aab0ba"),
)
