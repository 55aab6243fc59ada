"""Type aliases that say what each array holds, and its shape. A plural may have leading axes, such as tiles."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

Picture = NDArray[Any]  # (height, width, 3): BGR, uint8
Pictures = NDArray[Any]
Colour = NDArray[Any]  # (3,): BGR
Map = NDArray[Any]  # (height, width): one value for each pixel
Points = NDArray[Any]  # (..., 2): x and y
Quad = NDArray[Any]  # (4, 2): a tile's corners, north-west first, then clockwise
Quads = NDArray[Any]
Homography = NDArray[Any]  # (3, 3)
Homographies = NDArray[Any]
Signatures = NDArray[Any]  # (..., features): the colours of one side, in the last axis
Likelihoods = NDArray[Any]  # (..., 4, 7): for each side, the share of each terrain
Distances = NDArray[Any]  # (these, those): squared
Matrix = NDArray[Any]  # (rows, columns), which the place of use names
Values = NDArray[Any]  # one number or flag for each tile, side or template


# NumPy's min and max are many times slower along so short an axis.
def darkest(pixels: Picture) -> Map:
    """Each pixel's smallest channel."""
    return np.asarray(np.minimum(np.minimum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]))


def lightest(pixels: Picture) -> Map:
    return np.asarray(np.maximum(np.maximum(pixels[..., 0], pixels[..., 1]), pixels[..., 2]))


def sigmoid(odds: Values | float) -> Values:
    """The chances of these log-odds."""
    return np.asarray(1 / (1 + np.exp(-odds)))
