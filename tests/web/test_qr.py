"""The QR code in a terminal. The browser's tests scan the page's."""

import io
import re
import sys

import cv2
import numpy as np
import pytest

from moutons.cli.invitation import _qr_code_lines
from moutons.web.net.qr import qr_text

URL = "http://192.168.1.23:8642/?token=0123456789abcdefghijkl"
DARK, LIGHT = {"38": 255, "48": 0}, {"38": 0, "48": 255}  # the greys of the text and of the background
GREYS = {"232": 8, "255": 238}  # of a terminal's 256 colours


def on_screen(text, theme):
    """What a terminal shows: each character is one pixel wide and two high."""
    rows, colours = [], dict(theme)
    for line in text.splitlines():
        cells = []
        for layer, colour, letter in re.findall(r"\x1b\[(?:(\d+);5;(\d+)|0)m|(.)", line):
            if letter:
                cells.append([colours["38" if letter in lit else "48"] for lit in ("█▀", "█▄")])
            else:
                colours |= {layer: GREYS[colour]} if layer else theme
        rows += list(np.array(cells, np.uint8).T)
    screen = np.pad(rows, 6, constant_values=theme["48"])
    return cv2.resize(screen, None, fx=6, fy=6, interpolation=cv2.INTER_NEAREST)


@pytest.mark.parametrize(("colours", "theme"), [(True, DARK), (True, LIGHT), (False, DARK)])
@pytest.mark.parametrize("url", [URL, "http://10.0.0.7:80/?token=0123456789abcdefghijkl"])
def test_the_code_can_be_scanned(url, colours, theme):
    assert cv2.QRCodeDetector().detectAndDecode(on_screen(qr_text(url, colours), theme))[0] == url


@pytest.mark.parametrize(("encoding", "drawn"), [("utf-8", True), ("cp850", True), ("cp1252", False), ("ascii", False)])
def test_it_is_drawn_only_where_it_can_be_printed(monkeypatch, encoding, drawn):
    monkeypatch.setattr(sys, "stdout", io.TextIOWrapper(io.BytesIO(), encoding))
    printed = "\n".join(_qr_code_lines(URL)).encode(encoding).decode(encoding)
    assert ("█" in printed, "computer's screen" in printed) == (drawn, not drawn)
