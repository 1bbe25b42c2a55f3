"""The games that `play` and `assist` keep."""
