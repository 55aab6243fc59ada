"""The questions about a photo's tiles and sides."""

from collections.abc import Sequence

from moutons.scorer import Face, Remark
from moutons.scorer.board.board import Cell, Edge
from moutons.scorer.board.terrain import Terrain
from moutons.scorer.notation.text import EMPTY
from moutons.scorer.scoring.gaps import edge_to_json
from moutons.scorer.scoring.regions import Region
from moutons.scorer.scoring.remark import cells_to_json
from moutons.scorer.words import NOUNS, SIDE_NAMES, gettext, ngettext, sheep
from moutons.vision.inference.warnings import why_hidden
from moutons.vision.tiles.observation import Cause


class FaceQuestion(Remark):
    """Which face a tile shows. The likeliest of the `options` comes first."""

    def __init__(self, cell: Cell, options: Sequence[Face]) -> None:
        self.options, names = tuple(options), list(map(str, options))
        text = gettext("Which tile is this[: {options}]?", options=" or ".join(names))
        super().__init__("face", *cell, text, {"options": names})


class TileQuestion(Remark):
    """Whether what shows in a cell is a tile at all. Among the `options`, None is no tile."""

    def __init__(self, cell: Cell, options: Sequence[Face | None]) -> None:
        self.options, names = tuple(options), [str(face or EMPTY) for face in options]
        super().__init__("tile", *cell, gettext("Is there a tile of the layout here?"), {"options": names})


class PlaceQuestion(Remark):
    """Whether tiles lie in some places that the photo does not show. They could close the `field`, if one is given."""

    def __init__(self, cells: Sequence[Cell], cause: Cause, field: Region | None = None, filmed: bool = False) -> None:
        self.cause, self.why = cause, why_hidden(cause, filmed)
        self.stake = gettext("A tile there could change the score.")
        if field:
            names = {"colour": NOUNS[field.terrain.noun], "sheep": sheep(field.size)}
            self.stake = gettext("A tile there could close the {colour} field of {sheep}.", **names)
        text = ngettext(
            "Is there a tile here?[ {stake}]",
            "Is there a tile in any of these places?[ {stake}]",
            len(cells),
            stake=self.stake,
        )
        super().__init__("place", *cells[0], text, {"cells": cells_to_json(cells), "cause": cause.value}, cells)


class PhotoQuestion(Remark):
    """Asks for a close photo of some hidden cells, or a new one of the `whole`: quicker than the questions after it."""

    kind = "photo"

    def __init__(self, cells: Sequence[Cell], cause: Cause, whole: bool, filmed: bool = False) -> None:
        self.cause, self.whole, self.why = cause, whole, why_hidden(cause, filmed)
        again = gettext("Take a photo of the whole table.") if filmed else gettext("Take the photo again.")
        text = again if whole else gettext("Take a close photo of this part.")
        values = {"cells": cells_to_json(cells), "cause": cause.value, "whole": whole}
        super().__init__(self.kind, *cells[0], text, values, cells)


class SideQuestion(Remark):
    """What one side is: whether it is this `terrain`, or with none, which."""

    def __init__(self, side: Edge, terrain: Terrain | None) -> None:
        self.side, self.terrain, name = side, terrain, SIDE_NAMES[side[2]]
        if terrain:
            text = gettext("Is this[ tile's {side}] side {terrain}?", side=name, terrain=NOUNS[terrain.noun])
        else:
            text = gettext("What is this[ tile's {side}] side?", side=name)
        super().__init__("side", *side[:2], text, {"side": side[2].name, "terrain": terrain and terrain.noun})


class JoinQuestion(Remark):
    """Whether some loose tiles belong in these cells. If they are `joined`, they are scored so."""

    def __init__(self, cells: Sequence[Cell], joined: bool) -> None:
        self.joined = joined
        text = ngettext("Does this loose tile belong here?", "Do these parts join like this?", len(cells))
        super().__init__("join", *cells[0], text, {"cells": cells_to_json(cells), "joined": joined}, cells)


class SpareQuestion(Remark):
    """Whether some tiles, which touch the layout but do not fit it, are part of the game."""

    def __init__(self, cells: Sequence[Cell]) -> None:
        text = ngettext("Is this tile in the game?", "Are these tiles in the game?", len(cells))
        super().__init__("spare", *cells[0], text, {"cells": cells_to_json(cells)}, cells)


class BoxQuestion(Remark):
    """Whether some tiles are all there, though the box would be short of them by `excess`."""

    def __init__(self, cells: Sequence[Cell], excess: int) -> None:
        text = gettext("Are all {n} on the real table?[ Your box holds {excess} fewer.]", n=len(cells), excess=excess)
        super().__init__("box", *cells[0], text, {"cells": cells_to_json(cells), "excess": excess}, cells)


class TerrainQuestion(Remark):
    """What some `sides` are, that look alike and like no template."""

    def __init__(self, sides: Sequence[Edge], guess: Terrain) -> None:
        self.sides, self.guess = tuple(sides), guess
        row, col, side = sides[0]
        others = gettext(", and {n} more like it", n=len(sides) - 1) if sides[1:] else ""
        names = {"side": SIDE_NAMES[side], "others": others, "guess": NOUNS[guess.noun]}
        text = gettext("What is this[ tile's {side} side{others}]?[ Our guess: {guess}.]", **names)
        values = {"sides": list(map(edge_to_json, sides)), "guess": guess.noun}
        super().__init__("terrain", row, col, text, values, [each[:2] for each in sides])
