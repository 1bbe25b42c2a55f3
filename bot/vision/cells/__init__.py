"""From a grid's pixels to its symbols: cells are grouped by look, scored, and decoded."""
