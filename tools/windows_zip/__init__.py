"""Builds the download for Windows, on Linux. scripts/windows-zip runs this."""
