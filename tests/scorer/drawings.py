"""The drawings of docs/rules.md and rules-fr.md. Redraw them with `python -m tests.scorer.drawings`."""

import contextlib
import io
import tempfile
from pathlib import Path

from moutons.cli.main import main

FOLDER = Path(__file__).parents[2] / "docs" / "drawings"
FOLDERS = {"en": FOLDER, "fr": FOLDER / "fr"}

# Each drawing's board, with " | " between rows, and its options for `moutons score`.
DRAWINGS = {
    "closed": ("VRVV BRRR FFFR | . RBBB", "--players red"),
    "open": (". BBRB | BRBB RRRR:shepherd BBBR", "--players red"),
    "centre": ("BRBB PRBR BBBR", "--players red"),
    "misplaced": ("BRBB BBBY", "--players red"),
    "wolf": ("VRVV FFFR BBFF | . . FFFF:wolf", "--players red"),
    "corner": ("BRBB BBBR | . BFBB FFFF:wolf", "--players red"),
    "shared-pond": ("BRBB BBPR:fish=1 | BYBB PBBY:fish=2", "--players red,yellow"),
    "open-pond": ("BRBB BBPR:fish=1", "--players red"),
    "fisherman": (". BBPB:fish=1 | BPBB:fish=1 PPPP:fisherman BBRP:fish=1 | . PBBB:fish=1 RBBB", "--players red"),
    "waterproof": ("BRBB BBPR:fish=1 | BRBB PBBR:fish=2", "--players red --waterproof"),
    "bonus-for-last": ("BRRB BBRR | RYBB RBBY", "--players red,yellow --left yellow,red"),
    "best-by-sheep": ("BRBB BBPR:fish=1 BRRB BBBR | . PBBB:fish=2 RBBB", "--players red"),
    "guards-protect": ("VRVV FFFR FFFF:hunter FFFF:wolf", "--players red"),
    "cross-open-ponds": ("BRBB BPPR:fish=1 | BRBB PBBR:fish=2", "--players red --waterproof"),
    "join-safe-parts": ("BRBB BBPR:fish=1 | . PBBR:fish=2", "--players red --waterproof"),
    "shared-ties": ("BRBB BBBR BYBB BBBY | BRBB BBBR", "--players red,yellow"),
    "two-colours": ("VRVV VVVR VKVV VVVK | VYVV VVVY", "--players red+yellow,blue+black"),
}


def draw(name, language):
    """The SVG that the command writes, less its last line: the signature."""
    rows, options = DRAWINGS[name]
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        board, drawing = Path(scratch, "board.txt"), Path(scratch, "board.svg")
        board.write_text(rows.replace(" | ", "\n"))
        assert main(["score", str(board), "--svg", str(drawing), *options.split(), "--lang", language]) == 0
        return drawing.read_text(encoding="utf-8").rpartition("<!--")[0]


if __name__ == "__main__":
    for name in DRAWINGS:
        for language, folder in FOLDERS.items():
            (folder / f"{name}.svg").write_text(draw(name, language), encoding="utf-8", newline="\n")
