"""What the players say of a game's tiles, from the request into its reading. Anything amiss raises `RefusalError`."""

from moutons.scorer import Board
from moutons.scorer.board import Edge
from moutons.scorer.terrain import Side, Terrain
from moutons.vision.inference.doubts import NO_TILE
from moutons.vision.inference.reading import Reading
from moutons.web.refusals import RefusalError
from moutons.web.routes import views
from moutons.web.routes.forms import face_from, faces_from, field


def with_face(reading: Reading) -> Reading:
    """All that lies in one cell."""
    cell, text = (field("row", int), field("col", int)), field("face", str)
    if cell not in reading.places and cell not in views.vacant_cells(reading):
        raise RefusalError("bad-request", "this cell is not beside the layout")
    return reading.answered({cell: None if text == NO_TILE else face_from(text)})


def with_marks(reading: Reading, board: Board) -> Reading:
    """The characters or fish of some tiles."""
    faces = faces_from(field("tiles", list))
    if any(cell not in board or board[cell].sides != face.sides for cell, face in faces.items()):
        raise RefusalError("bad-request", "marks go on a tile of the board, and leave its sides as they are")
    return reading.marked(faces)


def with_terrains(reading: Reading) -> Reading:
    """What some sides are."""
    sides = dict(map(_told_side, field("sides", list)))
    if not sides or any(edge[:2] not in reading.places for edge in sides):
        raise RefusalError("bad-request", "expected sides of the board's tiles")
    for edge, terrain in sides.items():
        reading = reading.told([edge], terrain)
    return reading


def _told_side(data: object) -> tuple[Edge, Terrain]:
    match data:
        case {"row": int(row), "col": int(col), "side": str(side), "terrain": str(letter)}:
            if side in Side.__members__ and letter in [terrain.value for terrain in Terrain]:
                return (row, col, Side[side]), Terrain(letter)
    raise RefusalError("bad-request", "expected row, col, side and terrain")
