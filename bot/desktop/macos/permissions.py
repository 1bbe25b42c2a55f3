"""Without its two permissions, macOS hides all windows from a capture and drops input unsaid."""

import Quartz

from ...errors import NoDesktop


def check_permissions() -> None:
    """Asking also makes macOS list the terminal in its settings."""
    missing = []
    if not Quartz.CGPreflightScreenCaptureAccess():
        Quartz.CGRequestScreenCaptureAccess()
        missing.append("Screen Recording")
    if not Quartz.CGPreflightPostEventAccess():
        Quartz.CGRequestPostEventAccess()
        missing.append("Accessibility")
    if missing:
        raise NoDesktop(
            f"Allow your terminal {' and '.join(missing)} under System Settings, "
            "Privacy & Security, and then start the terminal again."
        )
