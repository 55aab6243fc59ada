"""The warnings about a photo."""

from collections.abc import Sequence

from moutons.scorer.board.board import Cell
from moutons.scorer.scoring.remark import Remark, cells_to_json
from moutons.scorer.words import gettext, listed, ngettext, template
from moutons.vision.tiles.observation import Cause, Layout


class PhotoWarning(Remark):
    """A flaw of some cells, or with none of the whole photo. A `serious` one could hide anything.

    Its `kind` and `text` are those of its class, unless they are given. If it was `filmed`, a `video_text` comes first.
    """

    video_text = ""

    def __init__(
        self,
        cells: Sequence[Cell] = (),
        serious: bool = True,
        filmed: bool = False,
        *,
        kind: str = "",
        text: str = "",
        **values: object,
    ) -> None:
        text = text or (filmed and self.video_text) or self.text
        self.serious = serious
        row, col = cells[0] if cells else (None, None)
        values = {"cells": cells_to_json(cells), "serious": serious, **values}
        super().__init__(kind or self.kind, row, col, text, values, cells)


class Glare(PhotoWarning):
    kind = "glare"
    text = gettext("Glare washes out some tiles. Move to one side, or turn off the flash.")


class Blur(PhotoWarning):
    kind = "blur"
    text = gettext("The photo is blurred. Hold still, add some light, and take it again.")
    video_text = gettext("The video is blurred. Film more slowly and from closer, in good light, or take photos.")


class TooSmall(PhotoWarning):
    kind = "too-small"
    text = gettext("The tiles are too small in this photo. Come closer, or send the full-size photo.")
    video_text = gettext(
        "The tiles are too small in this video. Film from closer, with about 8 tiles along the picture, or film "
        "with the Camera app and choose that video."
    )


class Unfamiliar(PhotoWarning):
    kind = "unfamiliar"
    text = gettext("This does not look like La guerre des moutons. If it is another edition, teach its tiles first.")
    video_text = gettext(
        "This video is unclear, or not of La guerre des moutons. Take photos. If it is another edition, teach its "
        "tiles first."
    )


class Recognised(PhotoWarning):
    kind = "recognised"
    text = gettext("Some characters or fish were recognised from the tiles that you taught. Correct any that is wrong.")


class Unclear(PhotoWarning):
    kind = "unclear"
    text = gettext(
        "Too many tiles are unclear to vouch for this score. Take the photo again, from above, in good light."
    )
    video_text = gettext(
        "Too many tiles are unclear to vouch for this score. Film again, slowly and from closer, or take photos."
    )


BY_KIND = {each().kind: each for each in PhotoWarning.__subclasses__()}


class Hidden(PhotoWarning):
    """Why some cells are asked about. Only the answers, or a photo that shows them, settle it."""

    def __init__(self, cells: Sequence[Cell], cause: Cause, why: str) -> None:
        super().__init__(cells, kind=cause.value, text=why)


class SeveralLayouts(PhotoWarning):
    """Several `layouts` in one photo or video, the scored one first."""

    kind = "layouts"

    def __init__(self, layouts: Sequence[Layout]) -> None:
        self.layouts = tuple(layouts)
        if layouts[0].frame is None:
            words = template(
                "[The photo shows {n} layouts. ]Which is your game?[ For the one scored, add {ours}; else {others}.]"
            )
            ours, *others = ("--corners=" + ",".join(str(n) for xy in each.corners for n in xy) for each in layouts)
        else:
            words = template(
                "[The video shows {n} layouts. ]Which is your game?[ If they are parts of one, film from higher up."
                " For the one scored, add {ours}; else {others}.]"
            )
            ours, *others = (f"--layout={number + 1}" for number in range(len(layouts)))
        shown = [
            {"outline": cells_to_json(each.outline), "corners": cells_to_json(each.corners)}
            | ({} if each.frame is None else {"frame": each.frame})
            for each in layouts
        ]
        super().__init__(text=gettext(words, n=len(layouts), ours=ours, others=" or ".join(others)), layouts=shown)


CAUSES = {
    Cause.CUT_OFF: gettext("The photo stops here."),
    Cause.COVERED: gettext("Something lies over this part."),
    Cause.GLARE: gettext("Glare hides this part."),
    Cause.BLUR: gettext("This part is blurred."),
}


def why_hidden(cause: Cause, filmed: bool) -> str:
    return gettext("The video does not show this part.") if filmed and cause is Cause.CUT_OFF else CAUSES[cause]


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
