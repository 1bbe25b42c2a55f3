"""Positions, mine layouts, the rules, seeded dealing and `.mine` files."""
