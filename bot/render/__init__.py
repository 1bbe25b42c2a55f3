"""Positions, readings and games as pixels or terminal text."""
