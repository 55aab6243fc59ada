"""The warnings about a photo."""

from collections.abc import Sequence

from moutons.scorer.board.board import Cell
from moutons.scorer.scoring.remark import Remark, cells_to_json
from moutons.scorer.words import gettext, listed, ngettext
from moutons.vision.tiles.observation import Layout, Loss


class PhotoWarning(Remark):
    """A flaw of some cells, or with none of the whole photo. A `serious` one could hide anything.

    Its `kind` and `text` are those of its class, unless they are given.
    """

    def __init__(
        self, cells: Sequence[Cell] = (), serious: bool = True, *, kind: str = "", text: str = "", **values: object
    ) -> None:
        self.serious = serious
        row, col = cells[0] if cells else (None, None)
        values = {"cells": cells_to_json(cells), "serious": serious, **values}
        super().__init__(kind or self.kind, row, col, text or self.text, values, cells)


class CutOff(PhotoWarning):
    kind = "cut-off"
    text = gettext("The layout goes on past the edge of the photo. Step back and take it again.")


class Covered(PhotoWarning):
    kind = "covered"
    text = gettext("A hand or an object hides some tiles. Move it away and take the photo again.")


class Glare(PhotoWarning):
    kind = "glare"
    text = gettext("Glare washes out some tiles. Move to one side, or turn off the flash.")


class Blur(PhotoWarning):
    kind = "blur"
    text = gettext("The photo is blurred. Hold still, add some light, and take it again.")


class TooSmall(PhotoWarning):
    kind = "too-small"
    text = gettext("The tiles are too small in this photo. Come closer, or send the full-size photo.")


class Apart(PhotoWarning):
    kind = "apart"
    text = gettext("Some tiles close to the layout are out of line with it, and were left out. Push them in, or away.")


class Unfamiliar(PhotoWarning):
    kind = "unfamiliar"
    text = gettext("This does not look like La guerre des moutons. If it is another edition, teach its tiles first.")


class Recognised(PhotoWarning):
    kind = "recognised"
    text = gettext("Some characters or fish were recognised from the tiles that you taught. Correct any that is wrong.")


class Unclear(PhotoWarning):
    kind = "unclear"
    text = gettext(
        "Too many tiles are unclear to vouch for this score. Take the photo again, from above, in good light."
    )


BY_KIND = {each().kind: each for each in PhotoWarning.__subclasses__()}


class Lost(PhotoWarning):
    """Cells where a tile could change the result, and that the photo does not show."""

    def __init__(self, cells: Sequence[Cell], loss: Loss) -> None:
        self.loss = loss
        super().__init__(cells, kind=loss.value, text=_LOSSES[loss])


class SeveralLayouts(PhotoWarning):
    """Several `layouts` in one photo, the scored one first. Each has the corners of one tile, which choose it."""

    kind = "layouts"

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.layouts = tuple(layouts)
        ours, *others = ("--corners=" + ",".join(str(n) for point in each.corners for n in point) for each in layouts)
        text = gettext(
            "The photo shows {n} layouts. Which is your game?[ For the one scored, add {ours}; else {others}.]",
            n=len(layouts),
            ours=ours,
            others=" or ".join(others),
        )
        outlines = [{name: cells_to_json(points) for name, points in each._asdict().items()} for each in layouts]
        super().__init__(text=text, layouts=outlines)


_LOSSES = {
    Loss.GLARE: gettext(
        "Glare hides a place where a tile could change the result. Move to one side, and take it again."
    ),
    Loss.BLUR: gettext("Blur hides a place where a tile could change the result. Wipe the lens, and take it again."),
}


class LeftOut(PhotoWarning):
    """A file that is not part of the table, numbered from 0. It is serious, since it may show the game."""

    kind = "left-out"

    def __init__(self, file: int, cause: str, advice: str, video: bool = False) -> None:
        if video:
            text = gettext("Video {n} was left out. {advice}", n=file + 1, advice=advice)
        else:
            text = gettext("Photo {n} was left out. {advice}", n=file + 1, advice=advice)
        super().__init__(text=text, photo=file, cause=cause)


class Changed(PhotoWarning):
    """Where a newer photo differs from the earlier ones."""

    kind = "changed"

    def __init__(self, added: Sequence[Cell], replaced: Sequence[Cell], removed: Sequence[Cell]) -> None:
        counts = (
            (added, ngettext("{n} new tile", "{n} new tiles", len(added))),
            (replaced, ngettext("{n} tile replaced", "{n} tiles replaced", len(replaced))),
            (removed, ngettext("{n} tile removed", "{n} tiles removed", len(removed))),
        )
        what = listed([words for cells, words in counts if cells])
        text = gettext("The table changed between the photos: {what}. The newest counts.", what=what)
        super().__init__([*added, *replaced, *removed], serious=False, text=text)
