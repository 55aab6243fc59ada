"""What the players say of a game's tiles, from the request into an entry of its log. Raises `RefusalError`."""

from moutons.scorer.board.terrain import SIDES, Terrain
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.scan import Scan, check_of
from moutons.web.refusals import RefusalError
from moutons.web.routes.faces import edited
from moutons.web.routes.forms import face_in, field, has_field, named_cells
from moutons.web.routes.subjects import vacant_cells
from moutons.web.storage.games import Game


def face(game: Game, scan: Scan) -> Entry:
    """All that lies in some cells."""
    faces = {cell: face_in(said) for cell, said in named_cells()}
    tiles = dict.fromkeys(map(scan.origin.of, scan.board), True)
    if not faces.keys() <= {*tiles, *map(scan.origin.of, vacant_cells(game, scan))}:
        raise RefusalError("bad-request", "this cell is not beside the layout")
    if not any((tiles | faces).values()):
        raise RefusalError("last-tile")
    # Unless they say, a face that was agreed on stays so when its fish or its character are changed.
    agreed = [cell for cell in faces if cell in game.log.answers and game.log.answers[cell].agreed]
    if has_field("agreed"):
        agreed = list(faces) if field("agreed", bool) else []
    return Entry(Act.FACES, faces, agreed=tuple(agreed))


def marks(_: Game, scan: Scan) -> Entry:
    """The characters or fish of some tiles."""
    try:
        faces = {cell: edited(scan.board[scan.origin.back(cell)], said) for cell, said in named_cells()}
    except (LookupError, ValueError):
        raise RefusalError("bad-request", "marks go on a tile of the board that can bear them") from None
    if any(scan.board[scan.origin.back(cell)].sides != face.sides for cell, face in faces.items()):
        raise RefusalError("bad-request", "marks leave a tile's sides as they are")
    return Entry(Act.MARKS, marks=faces)


def terrains(_: Game, scan: Scan) -> Entry:
    """What some sides are."""
    sides, by_noun = {}, {terrain.noun: terrain for terrain in Terrain}
    for cell, said in named_cells():
        side, noun = said.get("side"), str(said.get("terrain"))
        if scan.origin.back(cell) not in scan.board or side not in SIDES or noun not in by_noun:
            raise RefusalError("bad-request", "expected sides of the board's tiles, each with its terrain")
        sides[(*cell, SIDES[SIDES.index(side)])] = by_noun[noun]
    return Entry(Act.TERRAINS, terrains=sides)


def check(_: Game, scan: Scan) -> Entry:
    kind = field("kind", str)
    if kind not in (warning.kind for warning in scan.warnings):
        raise RefusalError("bad-request", "this game has no such warning")
    return check_of(scan, kind)
