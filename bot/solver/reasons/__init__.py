"""Why a move is right, in steps that a person can check. Plain Python, on top of an analysis."""
