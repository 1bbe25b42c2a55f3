"""Position in, analysis out."""
