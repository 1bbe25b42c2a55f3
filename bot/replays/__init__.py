"""The files that players' own programs save: replays, and boards."""

SUFFIXES = (".avf", ".evf", ".rmv", ".mvf", ".rawvf")
