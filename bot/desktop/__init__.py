"""The only code that touches the operating system: one back end for each."""
