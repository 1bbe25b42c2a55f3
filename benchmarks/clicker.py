"""Sends a fixed list of clicks as fast as none is lost, and prints the seconds that it took."""

import json
import sys
import time
from contextlib import ExitStack

from sweepbot.desktop.base import load_pyautogui
from sweepbot.desktop.x11.desktop import X11Desktop

with ExitStack() as stack:
    desktop, gui, times = X11Desktop(stack, ()), load_pyautogui(), []
    for x, y, button in json.load(sys.stdin):
        gui.click(x, y, button=button)
        while desktop.is_button_down():  # any sooner, and the window manager loses clicks
            pass
        times.append(time.perf_counter())
print(times[-1] - times[0])
