"""From a photo to a board: find the grid, match the tiles, weigh the doubts.

The names below are the public library. The modules behind them may change.
"""

from moutons.vision.errors import PhotoError
from moutons.vision.inference.scan import Scan, Tile
from moutons.vision.pipeline import scan
from moutons.vision.settings import Settings
from moutons.vision.together import scan_together

__all__ = ["PhotoError", "Scan", "Settings", "Tile", "scan", "scan_together"]
