"""Trains the network of `best` by self-play."""
