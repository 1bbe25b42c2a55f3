"""A Chromium with no window, driven through its DevTools pipe with real key and mouse events."""

import base64
import contextlib
import json
import os
import signal
import subprocess

from tests.live.browser import chromium
from tests.live.stage import until

DESKTOP, PHONE = (1366, 850), (375, 700)
_KEY_CODES = {"ArrowLeft": 37, "ArrowRight": 39, "Home": 36, "End": 35, "Enter": 13}


@contextlib.contextmanager
def open_tab(folder):
    # Chromium wants its pipes as descriptors 3 and 4, which a shell can arrange.
    options = "--headless", "--remote-debugging-pipe", f"--user-data-dir={folder / 'chromium'}"
    command = [
        "sh",
        "-c",
        'exec "$@" 3<&0 4>&1 >&2',
        "sh",
        *chromium(),
        *options,
        "--hide-scrollbars",
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    with subprocess.Popen(command, start_new_session=True, **pipes) as process:
        try:
            yield Tab(process)
        finally:
            os.killpg(process.pid, signal.SIGKILL)


class Tab:
    def __init__(self, process):
        self._process, self._unread, self._session = process, b"", {}
        self.faults, self.requests = [], []
        target = self._call("Target.createTarget", url="about:blank")
        self._session = self._call("Target.attachToTarget", flatten=True, **target)
        for domain in ("Runtime", "Log", "Network"):
            self._call(f"{domain}.enable")

    def _call(self, method, **params):
        message = {"id": 1, "method": method, "params": params, **self._session}
        self._process.stdin.write(json.dumps(message).encode() + b"\0")
        self._process.stdin.flush()
        while "id" not in (reply := self._next_message()):
            if reply["method"] in ("Runtime.exceptionThrown", "Log.entryAdded"):
                self.faults.append(reply["params"])
            elif reply["method"] == "Network.requestWillBeSent":
                self.requests.append(reply["params"]["request"]["url"])
        assert "result" in reply, reply
        return reply["result"]

    def _next_message(self):
        while b"\0" not in self._unread:
            more = self._process.stdout.read1()
            assert more, "Chromium has ended"
            self._unread += more
        message, _, self._unread = self._unread.partition(b"\0")
        return json.loads(message)

    def open(self, file, size=DESKTOP, colours="light"):
        screen = {"width": size[0], "height": size[1], "mobile": size == PHONE}
        scale = 2 if size == PHONE else 1
        self._call("Emulation.setDeviceMetricsOverride", deviceScaleFactor=scale, **screen)
        scheme = {"name": "prefers-color-scheme", "value": colours}
        self._call("Emulation.setEmulatedMedia", features=[scheme])
        self._call("Page.navigate", url=file.as_uri())
        until(lambda: self.value("document.readyState") == "complete", what="the page")

    def value(self, script):
        answer = self._call("Runtime.evaluate", expression=script, returnByValue=True)
        assert "exceptionDetails" not in answer, answer
        return answer["result"].get("value")

    def each(self, selector, expression="node.innerText"):
        """The value of an expression for each element that shows."""
        nodes = f"[...document.querySelectorAll({json.dumps(selector)})]"
        return self.value(f"{nodes}.filter(n => n.checkVisibility()).map(node => {expression})")

    def text(self, selector):
        (text,) = self.each(selector)
        return text

    def press(self, key):
        for kind in ("keyDown", "keyUp"):
            code = _KEY_CODES.get(key, 0)
            self._call("Input.dispatchKeyEvent", type=kind, key=key, windowsVirtualKeyCode=code)

    def point_at(self, selector, across=0.5):
        """Scrolls to the first such element, and returns the place."""
        node = f"document.querySelector({json.dumps(selector)})"
        self.value(f"{node}.scrollIntoView({{block: 'center', inline: 'center'}})")
        box = self.value(f"{node}.getBoundingClientRect().toJSON()")
        place = {"x": box["x"] + across * box["width"], "y": box["y"] + box["height"] / 2}
        self._call("Input.dispatchMouseEvent", type="mouseMoved", **place)
        return place

    def click(self, selector, across=0.5):
        place = self.point_at(selector, across)
        for kind in ("mousePressed", "mouseReleased"):
            self._call("Input.dispatchMouseEvent", type=kind, button="left", clickCount=1, **place)

    def screenshot(self, file):
        """Of the whole page."""
        size = self._call("Page.getLayoutMetrics")["cssContentSize"] | {"scale": 1}
        shot = self._call("Page.captureScreenshot", captureBeyondViewport=True, clip=size)
        file.write_bytes(base64.b64decode(shot["data"]))
