"""The QR code, for the page and for a terminal."""

from typing import Any

import qrcode
from qrcode.image.svg import SvgPathImage

_BORDER = 3  # modules


def qr_path(url: str) -> dict[str, Any]:
    """The dark modules as an SVG `path`, in a square of `side` units."""
    image: Any = _qr_code(url).make_image(SvgPathImage)
    return {"side": image.width + 2 * _BORDER, "path": image.path.get("d")}


def qr_text(url: str, colours: bool) -> str:
    """The code in block characters. With `colours` it suits any terminal, and without them a dark one."""
    text: str = _qr_code(url).get_ascii(tty=colours, invert=True)
    return text.removesuffix("\n")


def _qr_code(url: str) -> Any:  # noqa: ANN401 - the stubs lack get_ascii
    code = qrcode.QRCode(error_correction=qrcode.constants.ERROR_CORRECT_L, border=_BORDER)
    code.add_data(url)
    return code
