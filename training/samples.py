"""Renders the sample tables from their boards: `python -m training.samples`."""

from __future__ import annotations

import math
from dataclasses import dataclass
from pathlib import Path

import cv2
import numpy as np

from moutons.scorer import Board, parse_board
from moutons.scorer.board.board import Cell
from training import camera, clutter, surfaces
from training.brush import Array, Rng, any_angle, rgb
from training.flock_art import draw_face
from training.inks import REAL_INKS, Inks
from training.layouts import Tile
from training.table import SQUARE, Cardboard, Table, spot_beside

FOLDER = Path(__file__).parents[1] / "sample_images"
_TILE_SIZE = 160  # pixels; an outline of one is then about as bold as the real tiles'
_CARDBOARD = Cardboard(untidiness=0.01, gap=0.012, rim=rgb(30, 30, 30), rim_strength=0.35, rounding=0.01, glared=0)


@dataclass(frozen=True)
class Scene:
    """How one sample is photographed."""

    seed: int
    surface: surfaces.Surface
    tilt: float  # degrees
    heading: float
    warmth: float


SCENES = {
    "first-game": Scene(19, surfaces.wood, tilt=8, heading=3, warmth=0.1),
    "wolf-and-hunter": Scene(6, surfaces.gingham, tilt=22, heading=-8, warmth=0.3),
    "ponds": Scene(6, surfaces.wood, tilt=14, heading=5, warmth=0),
    "full-table": Scene(13, surfaces.cloth, tilt=30, heading=12, warmth=0.6),
}


def draw_tiles(rng: Rng, board: Board, inks: Inks = REAL_INKS) -> dict[Cell, Tile]:
    layout = {}
    for cell, face in board.items():
        character, fish = face.character.value if face.character else "", sum(count or 0 for count in face.fish)
        layout[cell] = Tile(draw_face(rng, face.letters, _TILE_SIZE, inks, character, fish), face.letters)
    return layout


def render(board: Board, scene: Scene) -> Array:
    rng, size = np.random.default_rng(scene.seed), (3200, 2400)
    surface = scene.surface(rng, 2048)
    outline = np.array([(col, row) for row, col in board])[:, None] + SQUARE
    view = camera.viewpoint(math.radians(scene.tilt), 20, math.radians(scene.heading), about=outline.mean((0, 1)))
    table = Table(rng, size, camera.framed(view, outline.reshape(-1, 2), size, 0.84), surface, _CARDBOARD)
    table.add_thing(clutter.pencil, spot_beside(rng, board, 2.8))
    spares = [Tile(draw_face(rng, sides, _TILE_SIZE, REAL_INKS), sides) for sides in ("RRYK", "BBVK", "KKYB")]
    table.add_pile(spares, spot_beside(rng, board, 2), any_angle(rng))
    table.lay(draw_tiles(rng, board))
    picture = camera.lit(rng, cv2.resize(table.picture, (1600, 1200), interpolation=cv2.INTER_AREA), 0.3)
    return camera.captured(rng, camera.tinted(picture, scene.warmth, exposure=0.92), blur=0.4, noise=1, quality=95)


def main() -> None:
    for name, scene in SCENES.items():
        board = parse_board((FOLDER / f"{name}.txt").read_text(encoding="utf-8"))
        cv2.imwrite(str(FOLDER / f"{name}.jpg"), render(board, scene), [cv2.IMWRITE_JPEG_QUALITY, 80])


if __name__ == "__main__":
    main()
