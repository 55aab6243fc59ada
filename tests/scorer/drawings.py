"""The drawings of docs/rules.md and rules-fr.md. Redraw them with `python -m tests.scorer.drawings`."""

import contextlib
import io
import tempfile
from pathlib import Path

from moutons.cli.main import main
from moutons.scorer.drawing.examples import BOARDS

FOLDER = Path(__file__).parents[2] / "docs" / "drawings"
FOLDERS = {"en": FOLDER, "fr": FOLDER / "fr"}

# Each drawing's options for `moutons score`.
DRAWINGS = {
    "closed": "--players red",
    "open": "--players red",
    "centre": "--players red",
    "misplaced": "--players red",
    "wolf": "--players red",
    "corner": "--players red",
    "shared-pond": "--players red,yellow",
    "open-pond": "--players red",
    "fisherman": "--players red",
    "waterproof": "--players red --waterproof",
    "bonus-for-last": "--players red,yellow --left yellow,red",
    "best-by-sheep": "--players red",
    "guards-protect": "--players red",
    "cross-open-ponds": "--players red --waterproof",
    "join-safe-parts": "--players red --waterproof",
    "shared-ties": "--players red,yellow",
    "two-colours": "--players red+yellow,blue+black",
}


def draw(name, language):
    """The SVG that the command writes, less its last line: the signature."""
    rows, options = BOARDS[name], DRAWINGS[name]
    with tempfile.TemporaryDirectory() as scratch, contextlib.redirect_stdout(io.StringIO()):
        board, drawing = Path(scratch, "board.txt"), Path(scratch, "board.svg")
        board.write_text(rows.replace(" | ", "\n"))
        assert main(["score", str(board), "--svg", str(drawing), *options.split(), "--lang", language]) == 0
        return drawing.read_text(encoding="utf-8").rpartition("<!--")[0]


if __name__ == "__main__":
    for name in DRAWINGS:
        for language, folder in FOLDERS.items():
            (folder / f"{name}.svg").write_text(draw(name, language), encoding="utf-8", newline="\n")
