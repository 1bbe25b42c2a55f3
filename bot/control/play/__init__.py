"""Play: which clicks to send and when, from one game to the next."""
