"""python -m sweepbot.window"""

from ..errors import SweepbotError
from .starting import open_window

if __name__ == "__main__":
    try:
        open_window()
    except SweepbotError as error:
        raise SystemExit(str(error)) from None
