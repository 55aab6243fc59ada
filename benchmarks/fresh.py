"""New labelled photos, made at run time from the real photo and its tiles. They are never stored in the project."""

from __future__ import annotations

import json
import math
from collections.abc import Callable, Collection, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from pathlib import Path

import cv2
import numpy as np

from benchmarks.labels import PHOTOS, REAL, label_of
from moutons.calibration.templates.other_faces import all_one_side
from moutons.scorer import Board, format_board, parse_face, score
from moutons.scorer.board import box
from moutons.scorer.board.board import Cell
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import cut_out
from training import camera, clutter, figures, surfaces
from training.brush import CENTRE, Array, Brush, Rng, any_angle, log_uniform, pick, project, rgb, shift, turn, zoom
from training.layouts import Tile, every_way_up, play
from training.table import SQUARE, Cardboard, Table, spot_beside

TILE_SIZE = 192
Layout = Mapping[Cell, Tile]
Painter = Callable[[Rng, list[Tile]], list[Tile]]


@dataclass(frozen=True)
class Shot:
    """A photo and its label."""

    picture: Array
    tiles: list[dict[str, object]]
    board: Board
    notes: Mapping[str, object] = field(default_factory=dict)  # further keys of the label
    layout: Layout | None = None  # from which to take another photo

    def save(self, file: Path, quality: int = 88) -> Path:
        cv2.imwrite(str(file), self.picture, [cv2.IMWRITE_JPEG_QUALITY, quality])
        label = {"points": score(self.board).points, "board": format_board(self.board), "tiles": self.tiles}
        label["extras"] = extras_of(self.board)
        file.with_suffix(".json").write_text(json.dumps({**label, **self.notes}), encoding="utf-8")
        return file


def extras_of(board: Board) -> list[str]:
    """A game with more tiles than the real photo's repeats some, so its players own these beyond the base box."""
    faces = [face.letters for face in board.values() if box.copies(face)]
    return [faces[number] for crowd, excess in box.crowds(faces) for number in crowd[:excess]]


@cache
def real_tiles() -> list[Tile]:
    """The real photo's whole tiles, and a wolf and a hunter of our own drawn on its forest."""
    photo = Photo(np.asarray(cv2.imread(str(REAL))), tuple(label_of(REAL)["size"]))
    whole = [tile for tile in label_of(REAL)["tiles"] if not tile["clipped"]]
    deck = [Tile(cut_out(photo, np.array(tile["corners"]), TILE_SIZE), tile["face"][:4]) for tile in whole]
    wood = min((tile for tile in deck if tile.sides.count("F") == 3), key=lambda tile: tile.picture.mean())
    deepest = next(side for side in range(4) if wood.sides[(side + 2) % 4] != "F")
    for character in ("wolf", "hunter"):
        forest, _ = all_one_side(wood.picture, wood.sides, deepest)
        brush = Brush.over(forest).at(CENTRE)
        figures.wolf(brush) if character == "wolf" else figures.person(brush, character)
        deck.append(Tile(forest, "FFFF", f":{character}"))
    return deck


def fresh_table(seed: int, count: int | None = None, paint: Painter | None = None) -> Shot:
    """A game played with the real tiles, on a patterned surface, among clutter, from a chair, under a lamp."""
    rng = np.random.default_rng(seed)
    deck = faded(rng, real_tiles()) if paint is None else paint(rng, real_tiles())
    count = count or round(pick(rng, [log_uniform(rng, 2, 30), rng.uniform(30, 75), rng.uniform(45, 120)]))
    layout = with_one_square(play(rng, every_way_up(deck), count))
    if rng.random() < 0.1:
        cell = pick(rng, list(layout))
        layout[cell] = layout[cell].turned()
    return photograph(rng, layout)


def covered_table(seed: int) -> Shot:
    rng = np.random.default_rng(seed)
    return photograph(rng, with_one_square(play(rng, every_way_up(real_tiles()), 45)), cover=True)


def cut_table(seed: int) -> Shot:
    """A table that the frame cuts along a row, a little way into the next tiles. Its label is the whole game's."""
    shot, rng = fresh_table(seed, 45), np.random.default_rng([seed, 1])
    quads = np.array([tile["corners"] for tile in shot.tiles])
    quad = np.roll(quads[np.linalg.norm((quads - quads.mean(axis=(0, 1))).mean(axis=1), axis=1).argmin()], seed, axis=0)
    east = (quad[1] + quad[2] - quad[0] - quad[3]) / 2
    move, width = turn(-math.atan2(east[1], east[0])), np.linalg.norm(east)
    low, high = project(move, quads).min(axis=(0, 1)) - width, project(move, quads).max(axis=(0, 1)) + width
    high[0] = project(move, quad)[:, 0].max() + rng.uniform(0.05, 0.5) * width
    move, size = shift(*-low) @ move, (high - low).astype(int).tolist()
    picture = cv2.warpPerspective(shot.picture, move, size, borderMode=cv2.BORDER_REPLICATE)
    tiles = [{**tile, "corners": quad} for tile, quad in zip(shot.tiles, project(move, quads).tolist(), strict=True)]
    return Shot(picture, tiles, shot.board)


def photograph(rng: Rng, layout: Layout, long_side: int = 2048, cover: bool = False) -> Shot:
    table = set_table(rng, layout, outline_of(layout), long_side)
    corners = table.lay(layout)
    if cover:
        table.add_thing(pick(rng, clutter.COVERS[:-1]), np.array(pick(rng, list(layout))[::-1]), any_angle(rng))
    return labelled(through_lens(rng, under_lamp(rng, table.picture)), layout, corners)


def outline_of(layout: Layout) -> Array:
    """The corners of all its tiles, on the table."""
    return np.asarray(np.array([(col, row) for row, col in layout])[:, None] + SQUARE).reshape(-1, 2)


def tile_width(corners: Mapping[Cell, Array]) -> float:
    """In pixels of the photo, at the median."""
    return float(np.median([math.dist(*quad[:2]) for quad in corners.values()]))


def set_table(rng: Rng, layout: Layout, outline: Array, long_side: int) -> Table:
    """A table with its clutter, ready for the layout, and framed so that the points of `outline` are in sight."""
    size = pick(rng, [(long_side, long_side * 3 // 4), (long_side * 3 // 4, long_side)])
    distance = max(8, np.ptp(outline, axis=0).max() * rng.uniform(1.2, 2))
    view = camera.viewpoint(math.radians(rng.uniform(0, 45)), distance, any_angle(rng), about=outline.mean(axis=0))
    view = camera.framed(view, outline, size, rng.uniform(0.6, 0.9))
    untidiness = rng.uniform(0.005, 0.025)
    cardboard = Cardboard(untidiness, untidiness * rng.uniform(0, 1.2), rgb(30, 30, 30), rng.uniform(0, 0.3), 0.01, 0)
    table = Table(rng, size, view, _any_surface(rng), cardboard)
    for _ in range(rng.integers(4)):
        table.add_thing(pick(rng, [clutter.cup, clutter.paper, clutter.lid]), spot_beside(rng, layout, 4.2))
    for _ in range(rng.integers(4)):
        pile = [pick(rng, list(layout.values())) for _ in range(pick(rng, [1, 1, 4]))]
        table.add_pile(pile, spot_beside(rng, layout, rng.uniform(1.6, 3)), any_angle(rng))
    return table


def under_lamp(rng: Rng, picture: Array) -> Array:
    return camera.tinted(camera.lit(rng, picture, 0.9), rng.uniform(-0.5, 1.1), rng.uniform(0.55, 1.05))


def through_lens(rng: Rng, picture: Array) -> Array:
    return camera.captured(rng, picture, rng.uniform(0.6, 1.5) * max(picture.shape) / 2048, rng.uniform(1, 5), 95)


def labelled(picture: Array, layout: Layout, corners: Mapping[Cell, Array]) -> Shot:
    board = Board({cell: parse_face(tile.sides + tile.marks) for cell, tile in layout.items()})
    tiles: list[dict[str, object]] = [
        {"row": row, "col": col, "face": str(board[row, col]), "corners": quad.round(1).tolist(), "clipped": False}
        for (row, col), quad in corners.items()
    ]
    return Shot(picture, tiles, board, layout=layout)


def close_photo(rng: Rng, layout: Layout, cells: Collection[Cell]) -> Array:
    """Another photo of some cells and two rows around them, from where nothing hides them."""
    near = {cell: tile for cell, tile in layout.items() if min(math.dist(cell, each) for each in cells) < 2.5}
    middles = np.array([cell[::-1] for cell in (*near, *cells)])
    table = set_table(rng, layout, (middles[:, None] + 2 * SQUARE).reshape(-1, 2), 1400)
    table.lay(layout)
    return through_lens(rng, under_lamp(rng, table.picture))


def real_photo_variants(folder: Path) -> Iterator[Path]:
    """The real photo turned, shrunk, tinted and recompressed."""
    picture, label = np.asarray(cv2.imread(str(REAL))), label_of(REAL)
    angles = [(angle, 0.5, 0.0, 85) for angle in (7, 23, 45, 68, 90, 131, 180, 205, 250, 316)]
    others = [(0, 1 / 3, 0.0, 85), (0, 1 / 3, 0.0, 35), (0, 0.5, 1.2, 85), (0, 0.5, -0.8, 85), (38, 1 / 3, 1.0, 60)]
    for angle, scale, warmth, quality in angles + others:
        small = cv2.resize(picture, None, fx=scale, fy=scale, interpolation=cv2.INTER_AREA)
        frame = project(turn(math.radians(angle)), SQUARE * small.shape[1::-1])
        size = np.ptp(frame, axis=0).round().astype(int)
        move = shift(*size / 2) @ turn(math.radians(angle)) @ shift(-small.shape[1] / 2, -small.shape[0] / 2)
        turned = cv2.warpPerspective(small, move, size.tolist(), borderValue=(255, 255, 255))
        tiles = [{**tile, "corners": project(move @ zoom(scale), tile["corners"]).tolist()} for tile in label["tiles"]]
        board = Board({(tile["row"], tile["col"]): parse_face(tile["face"]) for tile in tiles})
        name = f"real-turn{angle}-scale{scale:.2f}-warmth{warmth}-quality{quality}.jpg"
        yield Shot(camera.tinted(turned, warmth), tiles, board).save(folder / name, quality)


def with_one_square(layout: dict[Cell, Tile]) -> dict[Cell, Tile]:
    """The game without its second village square, or fifth wolf or hunter, and whatever hung on to those."""
    seen: dict[str, int] = {}
    kept: dict[Cell, Tile] = {}
    for (row, col), tile in layout.items():
        kind = tile.sides + tile.marks
        joined = not kept or any(abs(row - r) + abs(col - c) == 1 for r, c in kept)
        if joined and seen.get(kind, 0) < {"VVVV": 1, "FFFF:wolf": 4, "FFFF:hunter": 4}.get(kind, len(layout)):
            kept[row, col], seen[kind] = tile, seen.get(kind, 0) + 1
    return kept if len(kept) > 1 else layout


def faded(rng: Rng, deck: list[Tile]) -> list[Tile]:
    """The deck, faded in one box out of two: up to a quarter of each ink, and some tiles more than others."""
    if rng.random() < 0.5:
        return deck
    inks, worn = rng.uniform(0, 0.25, 3), []
    for tile in deck:
        lost = inks * rng.uniform(0.4, 1.2)
        worn.append(
            Tile(cv2.transform(tile.picture, np.column_stack([np.diag(1 - lost), 235 * lost])), tile.sides, tile.marks)
        )
    return worn


def _any_surface(rng: Rng) -> Array:
    """A random surface. One in five is cut from an ordinary photo, a texture that the grid model was never shown."""
    if rng.random() < 0.2:
        name = pick(rng, ["orientation_1.jpg", "pixel6pro_ultrahdr_p3.jpg", "progressive.jpg", "two_frames.mpo"])
        return cv2.resize(load_photo(PHOTOS / "formats" / name).pixels, (1024, 1024), interpolation=cv2.INTER_AREA)
    patterned = [surfaces.gingham, surfaces.tartan, surfaces.floor, surfaces.floor, surfaces.oilcloth, surfaces.gravel]
    return pick(rng, [*patterned, surfaces.wood, surfaces.cloth])(rng, 1024)
