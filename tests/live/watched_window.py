"""A command with a window, which also keeps a file of what it shows: python -m THIS FILE ARGS

It only looks. The tests act on the window by real keys and clicks.
"""

import json
import sys
import tkinter as tk
from pathlib import Path
from tkinter import ttk

from sweepbot.files import write_file
from sweepbot.window.board import BoardView
from sweepbot.window.boxing import BoxCanvas


def shown(widget):
    for child in widget.winfo_children():
        if child.winfo_viewable():
            yield child
        yield from shown(child)


def box_of(widget):
    return widget.winfo_rootx(), widget.winfo_rooty(), widget.winfo_width(), widget.winfo_height()


def text_of(widget):
    if isinstance(widget, tk.Text):
        return widget.get("1.0", "end").replace("\N{NO-BREAK SPACE}", " ")
    if isinstance(widget, tk.Entry):
        return widget.get()
    if isinstance(widget, ttk.Treeview):
        rows = (map(str, widget.item(row, "values")) for row in widget.selection())
        return "".join(f"<chosen: {' | '.join(row)}>" for row in rows)
    if isinstance(widget, BoxCanvas):
        return "<picture>"
    return str(widget["text"]) if "text" in widget.keys() else ""  # noqa: SIM118


def report(root, file):
    root.after(50, report, root, file)
    root.update_idletasks()
    state = {"box": box_of(root), "texts": [], "board": None, "focus": str(root.tk.call("focus"))}
    state["focused_text"] = ""
    for widget in shown(root):
        if str(widget) == state["focus"]:
            state["focused_text"] = text_of(widget)
        if text := text_of(widget):
            state["texts"].append((text, box_of(widget)))
        if isinstance(widget, BoardView) and (scene := widget.scene):
            left, top = box_of(widget.canvas)[:2]
            state["board"] = {
                "position": str(scene.position),
                "marks": [(*cell, mark.shape) for cell, mark in scene.marks.items()],
                "first_cell": widget.cell_box((0, 0)).moved((left, top)),
            }
    write_file(file, json.dumps(state).encode())


if __name__ == "__main__":
    from sweepbot.cli.app import main

    def mainloop(root, real=tk.Tk.mainloop, file=Path(sys.argv[1])):
        report(root, file)
        real(root)

    tk.Tk.mainloop, sys.argv[1:] = mainloop, sys.argv[2:]
    sys.stdout = sys.stderr = None  # as under pythonw
    main()
