"""The warnings about a photo."""

from collections.abc import Sequence

from moutons.scorer.board import Cell
from moutons.scorer.remark import Remark, cells_to_json
from moutons.scorer.words import say


class PhotoWarning(Remark):
    """A `serious` one could hide anything. With no cells, it is about the whole photo."""

    def __init__(self, cells: Sequence[Cell] = (), serious: bool = True) -> None:
        self.serious = serious
        row, col = cells[0] if cells else (None, None)
        super().__init__(self.kind, row, col, self.text, {"cells": cells_to_json(cells), "serious": serious})


class CutOff(PhotoWarning):
    kind = "cut-off"
    text = say("The layout goes on past the edge of the photo. Step back and take it again.")


class Covered(PhotoWarning):
    kind = "covered"
    text = say("A hand or an object hides some tiles. Move it away and take the photo again.")


class Glare(PhotoWarning):
    kind = "glare"
    text = say("Glare washes out some tiles. Move to one side, or turn off the flash.")


class Blur(PhotoWarning):
    kind = "blur"
    text = say("The photo is blurred. Hold still, add some light, and take it again.")


class TooSmall(PhotoWarning):
    kind = "too-small"
    text = say("The tiles are too small in this photo. Come closer, or send the full-size photo.")


class Apart(PhotoWarning):
    kind = "apart"
    text = say("Some tiles close to the layout are out of line with it, and were left out. Push them in, or away.")


class Unfamiliar(PhotoWarning):
    kind = "unfamiliar"
    text = say("This does not look like La guerre des moutons. If it is another edition, teach its tiles first.")


class Recognised(PhotoWarning):
    kind = "recognised"
    text = say("Some characters or fish were recognised from the tiles that you taught. Correct any that is wrong.")


class Unclear(PhotoWarning):
    kind = "unclear"
    text = say("Too many tiles are unclear to vouch for this score. Take the photo again, from above, in good light.")


BY_KIND = {each().kind: each for each in PhotoWarning.__subclasses__()}
