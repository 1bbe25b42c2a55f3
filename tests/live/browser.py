"""Our own three pages, in a real Chromium window with no network."""

import json
import math
import os
import shutil
from pathlib import Path
from urllib.parse import urlencode

from tests.live.stage import until

PAGES = ("classic", "meadow", "night")
OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-quic",
    "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND",
]


class Page:
    def __init__(self, stage, name, zoom=100, window=(1200, 860), **board):
        assert shutil.which("chromium"), "chromium is missing: run scripts/test"
        self._stage, self.name = stage, name
        profile = stage.folder / "chromium"
        (profile / "Default").mkdir(parents=True)
        level = math.log(zoom / 100, 1.2)  # Chromium counts zoom in steps of 20%
        preferences = {"partition": {"default_zoom_level": {"x": level}}}
        (profile / "Default" / "Preferences").write_text(json.dumps(preferences))
        address = Path(__file__).with_name("pages").joinpath(f"{name}.html").as_uri()
        stage.start(
            "chromium",
            *OFFLINE,
            *["--no-sandbox"] * (os.geteuid() == 0),  # as root it starts no other way
            *("--no-first-run", "--disable-gpu", "--test-type", "--password-store=basic"),
            f"--user-data-dir={profile}",
            "--window-position=20,10",
            f"--window-size={window[0]},{window[1]}",
            f"{address}?{urlencode(board)}",
            env={"HOME": str(stage.home), "DBUS_SESSION_BUS_ADDRESS": "disabled:"},
        )
        self.window = stage.window("^page:", seconds=60)
        stage.wait_until_still(0.8)

    def results(self, count=0):
        """The page's own record, once it has that many games in it."""

        def read():
            return self._stage.xdotool("getwindowname", self.window).split(":")[1]

        until(lambda: len(read()) >= count, what=f"{count} results from the page")
        return [{"w": "won", "l": "lost"}[letter] for letter in read()]
