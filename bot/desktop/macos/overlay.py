"""A clear window with no border, which ignores the mouse."""

import AppKit
import cv2
import numpy as np

from ...frame import Frame, Point
from ..monitors import Monitors
from .windows import flipped


class MacOverlay:
    def __init__(self, monitors: Monitors) -> None:
        self._monitors, self._size = monitors, (1.0, 1.0)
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
        self._view = AppKit.NSImageView.alloc().init()
        self._view.setImageScaling_(AppKit.NSImageScaleAxesIndependently)
        window.setContentView_(self._view)

    @property
    def _scale(self) -> float:
        return float(self._monitors.scale)

    def close(self) -> None:
        self._window.close()
        self._draw()

    def show(self, picture: Frame) -> None:
        # A window lies on whole points, so the picture is padded out to them.
        step = round(self._scale)
        (left, top), (height, width, _) = picture.origin, picture.pixels.shape
        margins = (
            (top % step, -(top + height) % step),
            (left % step, -(left + width) % step),
            (0, 0),
        )
        pixels = np.pad(picture.pixels, margins)
        data = cv2.imencode(".png", pixels)[1].tobytes()
        sheet = AppKit.NSBitmapImageRep.imageRepWithData_(data)
        # In the screen's own colours, a capture shows the very values that were painted.
        sheet = sheet.bitmapImageRepByRetaggingWithColorSpace_(
            AppKit.NSScreen.mainScreen().colorSpace()
        )
        self._size = pixels.shape[1] / self._scale, pixels.shape[0] / self._scale
        image = AppKit.NSImage.alloc().initWithSize_(self._size)
        image.addRepresentation_(sheet)
        self._view.setImage_(image)
        self.move(picture.origin)

    def move(self, origin: Point) -> None:
        left, top = origin[0] // self._scale, origin[1] // self._scale
        self._window.setFrame_display_(((left, flipped(top + self._size[1])), self._size), True)
        self._window.orderFrontRegardless()
        self._draw()

    def hide(self) -> None:
        self._view.setImage_(None)
        self._draw()

    def _draw(self) -> None:
        """Nothing reaches the screen until the run loop has had a turn."""
        self._window.displayIfNeeded()
        AppKit.NSRunLoop.currentRunLoop().runUntilDate_(AppKit.NSDate.date())
