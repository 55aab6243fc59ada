"""The small boards that show each rule, in the manual and on the page."""

from moutons.scorer.drawing.svg import draw_board
from moutons.scorer.notation.text import parse_board
from moutons.scorer.scoring.score import score
from moutons.scorer.setup import Setup

# With " | " between rows.
BOARDS = {
    "closed": "VRVV BRRR FFFR | . RBBB",
    "open": ". BBRB | BRBB RRRR:shepherd BBBR",
    "centre": "BRBB PRBR BBBR",
    "misplaced": "BRBB BBBY",
    "wolf": "VRVV FFFR BBFF | . . FFFF:wolf",
    "corner": "BRBB BBBR | . BFBB FFFF:wolf",
    "shared-pond": "BRBB BBPR:fish=1 | BYBB PBBY:fish=2",
    "open-pond": "BRBB BBPR:fish=1",
    "fisherman": ". BBPB:fish=1 | BPBB:fish=1 PPPP:fisherman BBRP:fish=1 | . PBBB:fish=1 RBBB",
    "waterproof": "BRBB BBPR:fish=1 | BRBB PBBR:fish=2",
    "bonus-for-last": "BRRB BBRR | RYBB RBBY",
    "best-by-sheep": "BRBB BBPR:fish=1 BRRB BBBR | . PBBB:fish=2 RBBB",
    "guards-protect": "VRVV FFFR FFFF:hunter FFFF:wolf",
    "cross-open-ponds": "BRBB BPPR:fish=1 | BRBB PBBR:fish=2",
    "join-safe-parts": "BRBB BBPR:fish=1 | . PBBR:fish=2",
    "shared-ties": "BRBB BBBR BYBB BBBY | BRBB BBBR",
    "two-colours": "VRVV VVVR VKVV VVVK | VYVV VVVY",
}
_WATERPROOF = ("waterproof", "cross-open-ponds", "join-safe-parts")


def draw_example(name: str) -> str:
    """One of the boards, with the verdicts on its red and yellow fields."""
    board = parse_board(BOARDS[name].replace(" | ", "\n"))
    verdicts = score(board, Setup(waterproof=name in _WATERPROOF)).enclosures
    return draw_board(board, [verdict for verdict in verdicts if verdict.colour in ("red", "yellow")])
