"""Writing, reading and judging recorded games and labelled screenshots."""
