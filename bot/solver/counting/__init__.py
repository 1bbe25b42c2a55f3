"""Exact counts of the arrangements that fit some constraints. Nothing here knows of squares."""
