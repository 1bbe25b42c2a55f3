"""The learned judge of `best`: what it sees of a position, and how it weighs that."""
