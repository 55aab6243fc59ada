"""Our own simple artwork for one tile, as SVG. Each flock has a pattern as well as a colour."""

from moutons.scorer.board.face import Character, Face
from moutons.scorer.board.terrain import COLOURS, SIDES, STEPS, Side, Terrain

SIZE = 100  # of a tile, whose centre is at 0,0
CORNERS = ("-50,-50", "50,-50", "50,50", "-50,50")  # each side runs clockwise from its corner to the next
INK = "#2b2118"
FENCE = "#8a4b26"

_GROUND = {
    Terrain.RED: "#d5e2b8",
    Terrain.BLUE: "#c4e6b4",
    Terrain.YELLOW: "#e8e8a6",
    Terrain.BLACK: "#aed49a",
    Terrain.VILLAGE: "#f0dcb8",
    Terrain.FOREST: "#2f6b57",
    Terrain.POND: "#a8dcf2",
}


def _sheep(wool: str, pattern: str) -> str:
    return (
        f'<path d="M-6,6v6M5,6v6" stroke="{INK}" stroke-width="2.2" stroke-linecap="round"/>'
        f'<path d="M-10,-5a5,5 0 0 1 7,-3a5,5 0 0 1 7,0a5,5 0 0 1 7,4a5,5 0 0 1 0,8a5,5 0 0 1 -7,4a5,5 0 0 1 -7,0'
        f'a5,5 0 0 1 -7,-4a5.5,5.5 0 0 1 0,-9z" fill="{wool}" stroke="{INK}"/>{pattern}'
        f'<ellipse cx="13" cy="-4" rx="5" ry="4.2" fill="#fffaf0" stroke="{INK}"/>'
        f'<circle cx="14.5" cy="-5" r=".9" fill="{INK}"/>'
    )


def _medal(fill: str, figure: str, name: str) -> str:
    size = 11 if len(name) < 8 else 9
    return (
        f'<circle r="33" fill="{fill}" stroke="{INK}" stroke-width="1.5"/>{figure}'
        f'<text y="{size + 11}" font-size="{size}" font-weight="bold" text-anchor="middle" fill="{INK}">{name}</text>'
    )


def _person(hat: str) -> str:
    return (
        f'<circle cy="-4" r="12" fill="#f6cfa6" stroke="{INK}"/>'
        f'<path d="M-4.5,-5v1.5M4.5,-5v1.5M-4,2q4,3 8,0" fill="none" stroke="{INK}" stroke-width="1.6"'
        f' stroke-linecap="round"/>{hat}'
    )


_FISH = (
    f'<path d="M-9,0q8,-9 15,-1l5,-4v10l-5,-4q-7,8 -15,-1z" fill="#f58a3c" stroke="{INK}" stroke-linejoin="round"/>'
    f'<circle cx="-4" cy="-1" r=".9" fill="{INK}"/>'
)
_FIGURES = {
    "red": _sheep("#d8323c", '<path d="M-1,5l-5,-5a2.9,2.9 0 0 1 5,-3a2.9,2.9 0 0 1 5,3z" fill="#fff"/>'),
    "blue": _sheep("#2f6fd6", '<path d="M-7,-5v10M-2,-7v14M3,-6v12" stroke="#fff" stroke-width="1.8"/>'),
    "yellow": _sheep("#ffc526", '<path d="M-7,-6h4v4h4v-4h4v4h-4v4h4v4h-4v-4h-4v4h-4v-4h4v-4h-4z" fill="#8a5a00"/>'),
    "black": _sheep("#26262b", '<path d="M-11,0h19" stroke="#fff" stroke-width="2.6"/>'),
    "village": (
        f'<path d="M-9,-2h18v12h-18z" fill="#fffaf0" stroke="{INK}"/><path d="M-2,10v-7h4v7" fill="{FENCE}"/>'
        f'<path d="M-12,-1l12,-10l12,10z" fill="#e0752d" stroke="{INK}" stroke-linejoin="round"/>'
    ),
    "forest": '<path d="M0,-13l7,10h-3l7,10h-9v5h-4v-5h-9l7,-10h-3z" fill="#6fb58c"/>',
    "pond": '<path d="M-12,0q3,-4 6,0t6,0t6,0t6,0" fill="none" stroke="#4a9cc9" stroke-width="1.8"/>',
    "fish": _FISH,
    "shepherd": (
        f'<circle r="12" fill="#fffaf0" stroke="{INK}"/>'
        f'<path d="M2,8v-12a3.2,3.2 0 0 0 -6.4,0v1" fill="none" stroke="{FENCE}" stroke-width="2.4"/>'
    ),
    "wolf": _medal(
        "#ffd9d2",
        f'<path d="M-14,-26l9,8h10l9,-8l1,15l4,5l-11,7l-8,9l-8,-9l-11,-7l4,-5z" fill="#6d7078" stroke="{INK}"'
        ' stroke-linejoin="round"/><path d="M-11,-11l8,3l-5,2zM11,-11l-8,3l5,2z" fill="#ffe14d"/>'
        f'<circle cy="5" r="3" fill="{INK}"/>',
        "wolf",
    ),
    "hunter": _medal(
        "#fffaf0",
        _person(
            f'<path d="M-18,-10l8,-4l3,-10h14l3,10l8,4z" fill="#4c7a34" stroke="{INK}" stroke-linejoin="round"/>'
            '<path d="M6,-15l8,-11" stroke="#d8323c" stroke-width="3" stroke-linecap="round"/>'
        ),
        "hunter",
    ),
    "fisherman": _medal(
        "#ffd9d2",
        _person(
            f'<path d="M-16,-9l6,-6q10,-14 20,0l6,6z" fill="#ffc526" stroke="{INK}" stroke-linejoin="round"/>'
            f'<path d="M13,9l10,-26v18a2.5,2.5 0 0 0 5,0" fill="none" stroke="{INK}" stroke-width="1.5"/>'
        ),
        "fisherman",
    ),
    "warden": _medal(
        "#fffaf0",
        _person(
            f'<path d="M-11,-24h22v11l7,4h-29z" fill="#27427d" stroke="{INK}" stroke-linejoin="round"/>'
            '<circle cy="-17" r="3" fill="#ffc526"/>'
        ),
        "warden",
    ),
    "unknown": _medal("#fffaf0", '<text y="13" font-size="38" font-weight="bold" text-anchor="middle">?</text>', ""),
}
DEFINITIONS = "<defs>" + "".join(f'<g id="m-{name}">{figure}</g>\n' for name, figure in _FIGURES.items()) + "</defs>"


def middle_of(side: Side, reach: int) -> tuple[int, int]:
    """A point on the way from a tile's centre to the middle of one side."""
    down, right = STEPS[side]
    return right * reach, down * reach


def figure(name: str, x: float = 0, y: float = 0) -> str:
    return f'<use href="#m-{name}" x="{x:g}" y="{y:g}"/>'


def label(text: str, x: float, y: float, size: int = 12, fill: str = INK) -> str:
    """Bold text, centred on a point. It is not escaped: pass only numbers and our own words."""
    place = f'x="{x:g}" y="{y + 0.36 * size:g}" text-anchor="middle"'
    return f'<text {place} font-size="{size}" font-weight="bold" fill="{fill}">{text}</text>'


def draw_face(face: Face) -> str:
    """One tile, centred on 0,0. It uses the figures of `DEFINITIONS`."""
    return _ground(face) + _fences(face) + _bridge(face) + _occupants(face) + draw_character(face)


def _ground(face: Face) -> str:
    # The stroke hides the hairline between two triangles of one patch.
    return "".join(
        f'<path d="M0,0L{CORNERS[side]} {CORNERS[side.turned(1)]}z" fill="{_GROUND[terrain]}"'
        f' stroke="{_GROUND[terrain]}" stroke-width=".6"/>'
        for side, terrain in zip(SIDES, face.sides, strict=True)
    )


def _fences(face: Face) -> str:
    patch_at = face.division.patch_at
    rails = "".join(f"M0,0L{CORNERS[side]}" for side in SIDES if patch_at[side] != patch_at[side - 1])
    if not rails:
        return ""
    rail = f'<path d="{rails}" stroke="{FENCE}" stroke-linecap="round"'
    return f'{rail} stroke-width="2.4"/>{rail} stroke-width="5.5" stroke-dasharray="0 14.14"/>'


def _bridge(face: Face) -> str:
    """A lane across the centre, where opposite sides are joined."""
    if face.joined is None:
        return ""
    x, y = middle_of(face.joined, 10)
    lane = f'<path d="M{x},{y}L{-x},{-y}"'
    ground = _GROUND[face.sides[face.joined]]
    rails = f'{lane} stroke="{FENCE}" stroke-width="22"/>'
    return f'{rails}{lane} stroke="{ground}" stroke-width="17" stroke-linecap="square"/>'


def _occupants(face: Face) -> str:
    stocked = {pond.sides[0]: count for pond, count in zip(face.division.ponds, face.fish, strict=False) if count != 0}
    crowded = face.character not in (None, Character.SHEPHERD)
    drawn = []
    for side, terrain in zip(SIDES, face.sides, strict=True):
        x, y = middle_of(side, 42 if crowded else 33)
        if side in stocked:
            across, down = (9, 0) if side in (Side.N, Side.S) else (0, 8)
            count = "?" if stocked[side] is None else str(stocked[side])
            drawn += [figure("fish", x + across, y + down), label(count, x - across, y - down, size=15)]
        elif not crowded:
            drawn.append(figure(terrain.noun, x - 2 * (terrain in COLOURS), y))
    return "".join(drawn)


def draw_character(face: Face) -> str:
    if face.character is None:
        return ""
    order = "" if face.came_first is None else label("1st" if face.came_first else "2nd", -22, -3, size=9)
    return figure(face.character.name.lower()) + order
