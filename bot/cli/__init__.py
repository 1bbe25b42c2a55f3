"""Arguments in, text out. Commands import what they need, so that --help stays quick."""
