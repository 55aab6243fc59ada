"""What the players say of a game's tiles, from the request into an entry of its log. Raises `RefusalError`."""

from moutons.scorer.board import Edge
from moutons.scorer.terrain import Side, Terrain
from moutons.vision.inference.doubts import NO_TILE
from moutons.vision.inference.log import Act, Entry
from moutons.vision.inference.scan import Scan, check_of
from moutons.web.refusals import RefusalError
from moutons.web.routes import views
from moutons.web.routes.forms import face_from, faces_from, field
from moutons.web.storage.games import Game


def face(game: Game, scan: Scan) -> Entry:
    """All that lies in one cell."""
    cell, text = (field("row", int), field("col", int)), field("face", str)
    if cell not in scan.board and cell not in views.vacant_cells(game, scan):
        raise RefusalError("bad-request", "this cell is not beside the layout")
    if text == NO_TILE and list(scan.board) == [cell]:
        raise RefusalError("last-tile")
    return Entry(Act.FACES, {scan.origin.of(cell): None if text == NO_TILE else face_from(text)})


def marks(_: Game, scan: Scan) -> Entry:
    """The characters or fish of some tiles."""
    faces = faces_from(field("tiles", list))
    if any(cell not in scan.board or scan.board[cell].sides != face.sides for cell, face in faces.items()):
        raise RefusalError("bad-request", "marks go on a tile of the board, and leave its sides as they are")
    return Entry(Act.MARKS, marks={scan.origin.of(cell): face for cell, face in faces.items()})


def terrains(_: Game, scan: Scan) -> Entry:
    """What some sides are."""
    sides = dict(map(_named_side, field("sides", list)))
    if not sides or any(edge[:2] not in scan.board for edge in sides):
        raise RefusalError("bad-request", "expected sides of the board's tiles")
    return Entry(Act.TERRAINS, terrains={(*scan.origin.of(edge[:2]), edge[2]): sides[edge] for edge in sides})


def check(_: Game, scan: Scan) -> Entry:
    kind = field("kind", str)
    if kind not in (warning.kind for warning in scan.warnings):
        raise RefusalError("bad-request", "this game has no such warning")
    return check_of(scan, kind)


def _named_side(data: object) -> tuple[Edge, Terrain]:
    match data:
        case {"row": int(row), "col": int(col), "side": str(side), "terrain": str(letter)}:
            if side in Side.__members__ and letter in [terrain.value for terrain in Terrain]:
                return (row, col, Side[side]), Terrain(letter)
    raise RefusalError("bad-request", "expected row, col, side and terrain")
