"""Writing, reading and judging recorded games and labelled screenshots."""

EVENTS_FILE = "events.jsonl"  # every recording has one
