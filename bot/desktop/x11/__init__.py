"""The back end for X11."""
