"""The window's child processes. Only these load the reader and the solver."""
