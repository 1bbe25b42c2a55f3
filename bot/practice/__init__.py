"""A small Tk Minesweeper for the demo. It runs as a process of its own."""
