"""Draws Minesweepers that never were, and trains the networks of the reader on them."""
