"""The QR code, drawn for the page and for a terminal."""

from typing import Any

import qrcode

_QUIET_ZONE = 3
_BLACK_ON_WHITE, _WHITE_ON_BLACK, _PLAIN = "\x1b[30;107m", "\x1b[97;40m", "\x1b[0m"
_HALVES = {(False, False): " ", (True, False): "▀", (False, True): "▄", (True, True): "█"}


def qr_path(url: str) -> dict[str, Any]:
    """The dark squares as an SVG path, in a square of `side` units."""
    rows = _modules(url)
    squares = (f"M{x},{y}h1v1h-1z" for y, row in enumerate(rows) for x, dark in enumerate(row) if dark)
    return {"side": len(rows), "path": "".join(squares)}


def qr_text(url: str, encoding: str, colours: bool) -> str:
    """In characters that the console can encode. Without `colours`, it is taken to be light on dark."""
    rows, halves = _modules(url), "".join(_HALVES.values())
    if halves.encode(encoding, "replace").decode(encoding) != halves:
        dark, light, end = (f"{_WHITE_ON_BLACK}  ", f"{_BLACK_ON_WHITE}  ", _PLAIN) if colours else ("  ", "##", "")
        return "\n".join("".join(dark if module else light for module in row) + end for row in rows)
    inked = [[module == colours for module in row] for row in [*rows, rows[0]]]
    start, end = (_BLACK_ON_WHITE, _PLAIN) if colours else ("", "")
    pairs = zip(inked[::2], inked[1::2], strict=False)
    return "\n".join(start + "".join(_HALVES[each] for each in zip(*pair, strict=True)) + end for pair in pairs)


def _modules(url: str) -> list[list[bool]]:
    code = qrcode.QRCode(error_correction=qrcode.constants.ERROR_CORRECT_L, border=_QUIET_ZONE)
    code.add_data(url)
    return [[bool(module) for module in row] for row in code.get_matrix()]
