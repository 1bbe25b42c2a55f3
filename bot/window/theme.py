"""A ttk theme in light and dark.

Ready-made themes are bitmaps of one size, which are tiny or blurred at 200%. This one draws its
parts for the scale of the screen.
"""

import io
import tkinter as tk
from collections.abc import Callable
from tkinter import font, ttk
from typing import Any

import darkdetect
from PIL import Image

from . import system
from .palettes import DARK, LIGHT, Palette
from .preferences import Colours
from .shapes import Sketch, icon

Draw = Callable[[Palette], Image.Image]
RADIUS = 6
_FAMILIES = ("Inter", "Cantarell", "Noto Sans", "DejaVu Sans")  # for X11, whose default is poor
_FONTS = {"small": 9, "body": 10, "strong": 10, "action": 12, "heading": 13, "title": 18}  # points


def photo_data(image: Image.Image) -> bytes:
    # Not ImageTk, which cannot find the Tk that is built into uv's Pythons.
    data = io.BytesIO()
    image.save(data, "PNG" if image.mode == "RGBA" else "PPM", compress_level=0)
    return data.getvalue()


def _palette(colours: Colours) -> Palette:
    is_dark = darkdetect.isDark() if colours == "system" else colours == "dark"
    return DARK if is_dark else LIGHT


class Theme:
    """Any style may be prefixed with "Card.", for a widget that stands on a card."""

    def __init__(self, root: tk.Tk, colours: Colours) -> None:
        self._root, self.scale, self.palette = root, system.scale_of(root), _palette(colours)
        self._style: Any = ttk.Style(root)
        self._pictures: list[tuple[tk.PhotoImage, Draw]] = []
        self._followers: list[Callable[[Palette], object]] = []
        self._style.theme_create("sweepbot", "default")
        self._style.theme_use("sweepbot")
        self._fonts = self._make_fonts()  # Tk drops a font that Python no longer holds
        self._make_buttons()
        self._make_fields()
        self._make_bars()
        self._make_tables()
        self._colour_widgets()

    def px(self, pixels: float) -> int:
        return round(pixels * self.scale)

    def pad(self, *pixels: float) -> Any:
        return tuple(map(self.px, pixels))

    def picture(self, draw: Draw) -> tk.PhotoImage:
        """One that follows the colours."""
        image = tk.PhotoImage(master=self._root, data=photo_data(draw(self.palette)))
        self._pictures.append((image, draw))
        return image

    def icon(self, name: str, side: int, colour: str) -> tk.PhotoImage:
        """`colour` names a field of the palette."""
        return self.picture(lambda p: icon(name, self.px(side), getattr(p, colour)))

    def follow(self, recolour: Callable[[Palette], object]) -> None:
        """For the widgets that ttk does not colour."""
        self._followers.append(recolour)
        recolour(self.palette)

    def use(self, colours: Colours) -> None:
        self.palette = _palette(colours)
        for image, draw in self._pictures:
            image.blank()
            image.configure(data=photo_data(draw(self.palette)))
        self._colour_widgets()

    def _colour_widgets(self) -> None:
        palette = self.palette
        self._colour_styles(palette)
        self._root.configure(background=palette.window)
        for recolour in self._followers:
            recolour(palette)
        system.colour_title_bar(self._root, palette.is_dark)

    def _make_fonts(self) -> list[font.Font]:
        family = font.nametofont("TkDefaultFont", self._root).actual("family")
        if system.SYSTEM not in ("win32", "darwin"):
            family = next(filter(set(font.families(self._root)).__contains__, _FAMILIES), family)
        factor = 4 / 3 if system.SYSTEM == "darwin" else 1  # a Mac has 72 points to the inch
        return [
            font.Font(
                self._root,
                name=name,
                family=family,
                size=round(size * factor),
                weight="normal" if name in ("small", "body") else "bold",
            )
            for name, size in _FONTS.items()
        ]

    def _plate(self, fill: str, line: str | None, focus: str | None = None) -> tk.PhotoImage:
        """Large, since Tk fills a widget by repeating its middle, and each repeat is slow."""

        def draw(palette: Palette) -> Image.Image:
            colours: dict[str | None, Any] = {None: None, **palette._asdict()}  # type: ignore[dict-item]
            sketch = Sketch(160, 80, self.scale)
            sketch.box((0, 0, 160, 80), RADIUS, colours[fill], colours[line], 1)
            if focus:
                sketch.box((0, 0, 160, 80), RADIUS, None, colours["card"], 3)
                sketch.box((0, 0, 160, 80), RADIUS, None, colours[focus], 2)
            return sketch.done()

        return self.picture(draw)

    def _element(self, name: str, *images: Any) -> None:
        edge = self.px(RADIUS + 1)
        options = {"border": edge, "padding": 0, "sticky": "nsew", "width": edge, "height": edge}
        self._style.element_create(name, "image", *images, **options)

    def _make_buttons(self) -> None:
        plate, style = self._plate, self._style
        plain = [
            ("disabled", plate("window", "line")),
            ("focus", "active", plate("hovered", "line", "text")),
            ("focus", plate("control", "line", "text")),
            ("active", plate("hovered", "line")),
        ]
        accent = [
            ("disabled", plate("line", None)),
            ("focus", plate("accent", None, "text")),
            ("active", plate("accent_hovered", None)),
        ]
        rest, accent_rest = plate("control", "line"), plate("accent", None)
        chosen = [("selected", *spec) for spec in accent] + [("selected", accent_rest)]
        self._element("Plain.plate", rest, *plain)
        self._element("Accent.plate", accent_rest, *accent)
        self._element("Choice.plate", rest, *chosen, *plain)
        self._element("Quiet.plate", plate("window", None), *plain)
        self._element("Card.plate", plate("card", "line"), ("focus", plate("card", None, "text")))
        self._element(
            "Action.plate",
            plate("card", "line"),
            ("focus", "active", plate("hovered", "line", "text")),
            ("focus", plate("card", "line", "text")),
            ("active", plate("hovered", "line")),
        )
        inside = {"sticky": "nsew", "children": [("Button.label", {"sticky": "nsew"})]}
        for name, element, padding in (
            ("TButton", "Plain", (14, 7)),
            ("Accent.TButton", "Accent", (16, 7)),
            ("Quiet.TButton", "Quiet", (8, 7)),
            ("Tile.TButton", "Plain", (4, 4)),
            ("Choice.Toolbutton", "Choice", (10, 5)),
        ):
            children = [("Button.padding", inside)]
            style.layout(name, [(f"{element}.plate", {"sticky": "nsew", "children": children})])
            style.configure(name, padding=self.pad(*padding), anchor="center", width=0)
        style.configure("TLabel", borderwidth=0, padding=0)
        style.layout("Panel.TFrame", [("Card.plate", {"sticky": "nsew"})])
        style.layout("Action.TFrame", [("Action.plate", {"sticky": "nsew"})])

    def _switch(self, is_on: bool, has_focus: bool) -> tk.PhotoImage:
        def draw(p: Palette) -> Image.Image:
            sketch = Sketch(46, 28, self.scale)
            if has_focus:
                sketch.box((0, 1, 46, 27), 13, None, p.text, 2)
            sketch.box((3, 4, 43, 24), 10, p.accent if is_on else p.window)
            if is_on:
                return sketch.disc(33, 14, 6.5, p.on_accent).done()
            return sketch.box((3, 4, 43, 24), 10, None, p.muted, 1).disc(13, 14, 6, p.muted).done()

        return self.picture(draw)

    def _make_fields(self) -> None:
        style = self._style
        style.element_create(
            "Switch.indicator",
            "image",
            self._switch(False, False),
            ("selected", "focus", self._switch(True, True)),
            ("selected", self._switch(True, False)),
            ("focus", self._switch(False, True)),
        )
        parts = [("Switch.indicator", {"side": "right"}), ("Checkbutton.label", {"side": "left"})]
        style.layout("TCheckbutton", parts)
        self._element(
            "Field.plate",
            self._plate("control", "line"),
            ("invalid", self._plate("control", None, "bad")),
            ("focus", self._plate("control", None, "accent")),
        )
        arrows = []
        for way in ("up", "down"):
            image, hovered = self.icon(way, 12, "muted"), self.icon(way, 12, "accent")
            element = f"Spinbox.{way}arrow"  # Tk knows an arrow by the end of its name
            style.element_create(
                element, "image", image, ("active", hovered), width=self.px(24), sticky=""
            )
            arrows.append((element, {"side": "right", "sticky": "ns"}))
        for name, kind, more in (("TEntry", "Entry", []), ("TSpinbox", "Spinbox", arrows)):
            text = {"sticky": "nsew", "children": [(f"{kind}.textarea", {"sticky": "nsew"})]}
            children = [*more, (f"{kind}.padding", text)]
            style.layout(name, [("Field.plate", {"sticky": "nsew", "children": children})])
            style.configure(name, padding=self.pad(9, 6), insertwidth=self.px(1))

    def _make_bars(self) -> None:
        style, flat = self._style, {"borderwidth": 0, "relief": "flat", "troughrelief": "flat"}
        style.configure("TProgressbar", thickness=self.px(4), pbarrelief="flat", **flat)
        style.configure("TScrollbar", width=self.px(7), arrowsize=self.px(7), **flat)
        for way, sticky in (("Vertical", "ns"), ("Horizontal", "ew")):
            thumb = [(f"{way}.Scrollbar.thumb", {"sticky": "nsew"})]
            trough = {"sticky": sticky, "children": thumb}
            style.layout(f"{way}.TScrollbar", [(f"{way}.Scrollbar.trough", trough)])

    def _make_tables(self) -> None:
        style = self._style
        style.layout("Treeview", [("Treeview.treearea", {"sticky": "nsew"})])
        style.configure("Treeview", rowheight=self.px(26), font="body")
        style.configure("Heading", font="small", relief="flat", padding=self.pad(4, 4))

    def _colour_styles(self, p: Palette) -> None:
        style = self._style
        style.configure(".", background=p.window, foreground=p.text, font="body")
        style.configure(".", selectbackground=p.accent, selectforeground=p.on_accent)
        style.configure(".", insertcolor=p.text)
        style.map(".", foreground=[("disabled", p.disabled)], background=[])
        style.configure("Muted.TLabel", foreground=p.muted)
        style.configure("Card.Status.TLabel", foreground=p.accent, background=p.card)
        for name in ("TFrame", "TLabel", "TButton"):
            style.configure(f"Notice.{name}", background=p.notice)
        style.configure("Bad.TLabel", foreground=p.bad)
        style.configure("Accent.TButton", foreground=p.on_accent, font="strong")
        style.configure("Link.Quiet.TButton", foreground=p.accent)
        chosen = [("disabled", p.disabled), ("selected", p.on_accent)]
        style.map("Choice.Toolbutton", foreground=chosen)
        for name in ("TFrame", "TLabel", "Muted.TLabel", "TCheckbutton", "TSpinbox", "TEntry"):
            style.configure(f"Card.{name}", background=p.card)
        for name in ("TButton", "Accent.TButton", "Choice.Toolbutton"):
            style.configure(f"Card.{name}", background=p.card)
        for name in ("Action.TLabel", "Action.Muted.TLabel"):
            style.configure(name, background=p.card)
            style.map(name, background=[("active", p.hovered)])
        style.configure("Treeview", background=p.card, fieldbackground=p.card, foreground=p.text)
        style.map("Treeview", background=[("selected", "focus", p.accent), ("selected", p.line)])
        style.map("Treeview", foreground=[("selected", "focus", p.on_accent)])
        style.configure("Heading", background=p.card, foreground=p.muted)
        style.configure("TProgressbar", background=p.accent, troughcolor=p.line)
        style.configure("TScrollbar", background=p.disabled, troughcolor=p.card)
