"""The page's route for the webcam's preview. It keeps nothing, and reads no face: colours are secret during play."""

import json
from typing import Any

import numpy as np
from flask import Blueprint, request

from moutons.scorer.words import gettext
from moutons.vision.grid.following import FrameProblem, track
from moutons.vision.grid.lattice import Lattice
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.forms import uploaded_file
from moutons.web.routes.replying import gives
from moutons.web.schemas import replies

blueprint = Blueprint("preview", __name__, url_prefix="/page")

_ADVICE = {
    FrameProblem.DARK: gettext("Too dark. Add some light."),
    FrameProblem.NO_TILES: gettext("Point the camera at the tiles, from above."),
    FrameProblem.COVERED: gettext("A hand or an object is in the way."),
    FrameProblem.CUT_OFF: gettext("The layout is cut off. Move the camera back."),
}
_FURTHEST = 1000  # cells


@blueprint.post("/preview")
@gives(replies.Sighting)
def preview() -> dict[str, Any]:
    """What one frame shows. The page sends each answer's `trail` back with the next frame."""
    file, last = uploaded_file()[0], _lattice(request.form.get("trail"))
    trouble, tiles, flawed, lattice = context().scanner.preview(file, lambda frame: track(frame, last))
    return {
        "trouble": trouble,
        "advice": trouble and _ADVICE[trouble],
        "tiles": tiles.round(1).tolist(),
        "flawed": flawed.round(1).tolist(),
        "trail": lattice and json.dumps([lattice.to_photo.tolist(), lattice.cells]),
    }


def _lattice(trail: str | None) -> Lattice | None:
    if not trail:
        return None
    try:
        matrix, listed = json.loads(trail)
        to_photo, cells = np.array(matrix, float).reshape(3, 3), np.array(listed, int).reshape(-1, 2)
        if np.abs(to_photo).max() < 1e6 and np.linalg.cond(to_photo) < 1e9 and np.abs(cells).max() < _FURTHEST:
            return Lattice(to_photo, list(map(tuple, cells.tolist())))
    except (ValueError, TypeError, OverflowError, RecursionError):
        pass
    raise ApiError("bad-request", "expected the trail of the last answer")
