"""A clear window with no border, which ignores the mouse."""

from collections import deque

import AppKit
import cv2
import numpy as np

from ...frame import Frame, Point
from .monitors import MacMonitors
from .pool import pooled
from .windows import flipped


class MacOverlay:
    def __init__(self, monitors: MacMonitors) -> None:
        self._monitors, self._size = monitors, (1.0, 1.0)
        self._recent: deque[Frame] = deque(maxlen=2)  # the last may not have reached the screen yet
        monitors.paint[self], self._is_shown = self._recent, False
        # As an accessory we have no Dock icon, and do not come to the front.
        program = AppKit.NSApplication.sharedApplication()
        program.setActivationPolicy_(AppKit.NSApplicationActivationPolicyAccessory)
        self._window = window = (
            AppKit.NSWindow.alloc().initWithContentRect_styleMask_backing_defer_(
                ((0, 0), self._size),
                AppKit.NSWindowStyleMaskBorderless,
                AppKit.NSBackingStoreBuffered,
                False,
            )
        )
        window.setReleasedWhenClosed_(False)
        window.setOpaque_(False)
        window.setBackgroundColor_(AppKit.NSColor.clearColor())
        window.setHasShadow_(False)
        window.setIgnoresMouseEvents_(True)
        window.setLevel_(AppKit.NSStatusWindowLevel)
        window.setCollectionBehavior_(  # or it would not show over a full-screen game
            AppKit.NSWindowCollectionBehaviorCanJoinAllSpaces
            | AppKit.NSWindowCollectionBehaviorFullScreenAuxiliary
        )
        self._view = AppKit.NSImageView.alloc().init()
        self._view.setImageScaling_(AppKit.NSImageScaleAxesIndependently)
        window.setContentView_(self._view)

    @property
    def _scale(self) -> float:
        return float(self._monitors.scale)

    @pooled()
    def close(self) -> None:
        del self._monitors.paint[self]
        self._window.close()
        self._draw()

    @pooled()
    def show(self, picture: Frame) -> None:
        self._recent.append(picture)
        self._is_shown = True
        # A window lies on whole points, so the picture is padded out to them.
        step = round(self._scale)
        (left, top), (height, width, _) = picture.origin, picture.pixels.shape
        margins = (
            (top % step, -(top + height) % step),
            (left % step, -(left + width) % step),
            (0, 0),
        )
        pixels = np.pad(picture.pixels, margins)
        self._size = pixels.shape[1] / self._scale, pixels.shape[0] / self._scale
        corner = left // self._scale, flipped(top // self._scale + self._size[1])
        self._window.setFrame_display_((corner, self._size), False)
        data = cv2.imencode(".png", pixels)[1].tobytes()
        sheet = AppKit.NSBitmapImageRep.imageRepWithData_(data)
        # In its screen's own colours, a capture shows the very values that were painted.
        screen = self._window.screen() or AppKit.NSScreen.mainScreen()
        sheet = sheet.bitmapImageRepByRetaggingWithColorSpace_(screen.colorSpace())
        image = AppKit.NSImage.alloc().initWithSize_(self._size)
        image.addRepresentation_(sheet)
        self._view.setImage_(image)
        self._window.orderFrontRegardless()
        self._draw()

    def move(self, origin: Point) -> None:
        """It may come to another screen, or lie otherwise among the points."""
        if self._is_shown:
            self.show(Frame(self._recent[-1].pixels, origin))

    @pooled()
    def hide(self) -> None:
        self._is_shown = False
        self._view.setImage_(None)
        self._draw()

    def _draw(self) -> None:
        """Nothing reaches the screen until the run loop has had a turn."""
        self._window.displayIfNeeded()
        AppKit.NSRunLoop.currentRunLoop().runUntilDate_(AppKit.NSDate.date())
