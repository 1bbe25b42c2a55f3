"""Runs the networks that ship beside the code. `python -m tools.sight` trains them."""

import threading
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from ..frame import Pixels

_IN_USE = threading.Lock()  # a network holds its input between two calls


def run_network(file: Path, inputs: Pixels) -> Pixels:
    with _IN_USE:
        network = _loaded(file)
        network.setInput(np.ascontiguousarray(inputs, np.float32))
        return network.forward()


def softmax(scores: Pixels, axis: int = -1) -> Pixels:
    powers = np.exp(scores - scores.max(axis, keepdims=True))
    chances: Pixels = powers / powers.sum(axis, keepdims=True)
    return chances


@cache
def _loaded(file: Path) -> cv2.dnn.Net:
    return cv2.dnn.readNetFromONNX(np.fromfile(file, np.uint8))
