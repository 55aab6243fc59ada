import re

import cv2
import numpy as np
import pytest

from moutons.web.net.qr import qr_text

URL = "http://192.168.1.23:8642/?token=0123456789abcdefghijkl"


def on_screen(text):
    """What a dark terminal shows: each character is one pixel wide and two high."""
    rows, ink, paper = [], 255, 0
    for line in text.splitlines():
        cells = []
        for code, letter in re.findall(r"\x1b\[([\d;]+)m|(.)", line):
            if code:
                ink, paper = (0, 255) if code == "30;107" else (255, 0)
            else:
                cells.append([ink if letter in lit else paper for lit in ("█▀#", "█▄#")])
        rows += list(np.array(cells, np.uint8).T)
    return cv2.resize(np.array(rows), None, fx=6, fy=6, interpolation=cv2.INTER_NEAREST)


@pytest.mark.parametrize("colours", [True, False])
@pytest.mark.parametrize("encoding", ["utf-8", "cp437", "cp1252", "ascii"])
def test_the_terminals_code_can_be_printed_and_scanned(encoding, colours):
    printed = qr_text(URL, encoding, colours).encode(encoding).decode(encoding)
    assert cv2.QRCodeDetector().detectAndDecode(on_screen(printed))[0] == URL
