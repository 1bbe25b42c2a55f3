"""Assist: follows the person's own game, advises on it, and clicks only when asked to."""
