"""Connects python3-xlib, which pyautogui uses too, to the X server, around its known faults."""

import contextlib
import io
import socket
from collections.abc import Iterator
from typing import Any

from Xlib import display, error, xauth
from Xlib.support import unix_connect

from ...errors import NoDesktop

_Authority: Any = xauth.Xauthority
_parse_name, _socket_by_address = unix_connect.get_display, unix_connect.get_socket
_FAMILY_WILD = 0xFFFF


class _LenientAuthority(_Authority):  # type: ignore[misc]
    """Copes with no Xauthority file, and with cookies for any display or any host."""

    entries: list[tuple[Any, ...]]

    def __init__(self, filename: str | None = None) -> None:
        self.entries = []
        with contextlib.suppress(error.XauthError):
            super().__init__(filename)

    def get_best_auth(self, family: int, address: str, number: int) -> tuple[bytes, bytes]:
        """The first that fits, as in libXau."""
        host = address.encode() if family == xauth.FamilyLocal else address.encode("latin-1")
        for its_family, its_host, its_number, scheme, cookie in self.entries:
            is_for_host = its_family == _FAMILY_WILD or (its_family, its_host) == (family, host)
            is_for_display = its_number in (b"", str(number).encode())
            if is_for_host and is_for_display and scheme == b"MIT-MAGIC-COOKIE-1":
                return scheme, cookie
        raise error.XNoAuthError((family, address, number))


class _Socket(socket.socket):
    def send(self, data: Any, flags: int = 0) -> int:
        """Xlib hangs after a failed write, but copes with the end of the stream that follows."""
        try:
            return super().send(data, flags)
        except ConnectionError:
            return len(data)


def _address_of(display_name: str | None) -> tuple[str, str, int, int]:
    """In "unix:0", as containers are often given, "unix" is no host to look up."""
    name, host, number, screen = _parse_name(display_name)
    return name, "" if host == "unix" else host, number, screen


def _open_socket(name: str, host: str, number: int) -> _Socket:
    """The abstract socket first, as mss takes it: in a container, the file may be another's."""
    if not host:
        abstract = _Socket(socket.AF_UNIX)
        with contextlib.suppress(OSError):
            abstract.connect(f"\0/tmp/.X11-unix/X{number}")
            return abstract
        abstract.close()
    return _Socket(fileno=_socket_by_address(name, host, number).detach())


def connect() -> Any:
    xauth.Xauthority = _LenientAuthority
    unix_connect.get_display, unix_connect.get_socket = _address_of, _open_socket
    try:
        # Xlib prints its warnings to standard output, where our JSON goes.
        with contextlib.redirect_stdout(io.StringIO()):
            return display.Display()
    except (error.DisplayError, error.ConnectionClosedError) as cause:
        raise NoDesktop(f"The X server cannot be used: {cause}.") from None


@contextlib.contextmanager
def watching_server() -> Iterator[None]:
    """Each library fails in its own way when the server ends, so after a failure we ask it."""
    witness = connect()
    try:
        yield
    except Exception:
        try:
            witness.sync()
        except error.ConnectionClosedError:
            raise NoDesktop("The X server has ended, so there is no screen to play on.") from None
        raise
    finally:
        with contextlib.suppress(error.ConnectionClosedError):
            witness.close()
