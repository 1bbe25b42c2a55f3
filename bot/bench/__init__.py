"""Games without a screen, and their statistics."""
