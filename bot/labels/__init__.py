"""Labelled screenshots: choosing them, keeping them, and testing the reader on them."""
