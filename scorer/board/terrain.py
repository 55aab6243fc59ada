"""The seven terrains, and the four sides of a tile."""

from enum import Enum, IntEnum


class Terrain(str, Enum):
    """What one side of a tile shows. The value is its letter in the notation."""

    RED = "R"
    BLUE = "B"
    YELLOW = "Y"
    BLACK = "K"
    VILLAGE = "V"
    FOREST = "F"
    POND = "P"

    @property
    def noun(self) -> str:
        """Its name in JSON and in options, such as "red" or "forest"."""
        return self._name_.lower()


COLOURS = (Terrain.RED, Terrain.BLUE, Terrain.YELLOW, Terrain.BLACK)


class Side(IntEnum):
    """A side of a tile, clockwise from north. It indexes `Face.sides`."""

    N = 0
    E = 1
    S = 2
    W = 3

    @property
    def noun(self) -> str:
        return ("north", "east", "south", "west")[self]

    def turned(self, quarter_turns: int) -> "Side":
        """Where this side ends up when its tile is turned clockwise."""
        return SIDES[(self + quarter_turns) % 4]


SIDES = tuple(Side)
OPPOSITE = (Side.S, Side.W, Side.N, Side.E)
STEPS = ((-1, 0), (0, 1), (1, 0), (0, -1))  # rows and columns to the cell that each side faces
