"""Advice and verdicts: as sentences and marks, and those as terminal text, pixels and HTML."""
