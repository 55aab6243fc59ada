"""How well fish are proposed and learnt, and what a family is asked over a season with one box."""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator, Sequence
from pathlib import Path

from benchmarks.boxes import STYLES, deck_of, game_of
from benchmarks.labels import PHOTOS, checker, label_of, owned
from benchmarks.players import FISH_SLIPS, Evening, play_through
from benchmarks.teaching import calibrated
from moutons.calibration.learning.learn import catalogue_of
from moutons.scorer import parse_face
from moutons.scorer.board.face import Character
from moutons.vision import PhotoError, scan
from moutons.vision.tiles.catalogue import Catalogue

# The first seed. Boxes below 1000 were tuned on.
HELD_OUT = 110_000
_BOXES, _GAMES = 5, 4  # of each style; of each box
_TILES = "pond tiles", "proposed exactly", "after one game: counted", "wrongly", "after calibrate: counted", "wrongly "
_SEASON = (
    "first games", "with at most 2 screens", "later games", "asking only new names", "asking of no pond",
    "final and wrong", "games after a wrong answer", "final and wrong ",
)  # fmt: skip


def report(folder: Path, seeds: range) -> None:
    rows = {"photos/boxes": Counter[str]()}
    for box in sorted({file.name[:4] for file in (PHOTOS / "boxes").glob("*.jpg")}):
        rows["photos/boxes"] += tally(sorted((PHOTOS / "boxes").glob(f"{box}-*.jpg")), slips=True)
    for number, name in enumerate(STYLES):
        boxes = (fresh_box(folder, name, seed) for seed in seeds[number * _BOXES :][:_BOXES])
        rows[name] = sum((tally(photos, slips=n == 0) for n, photos in enumerate(boxes)), Counter[str]())
    for columns in (_TILES, _SEASON):
        print(f"\n| boxes | {' | '.join(map(str.strip, columns))} |\n|{'---|' * (len(columns) + 1)}")
        for name, counts in rows.items():
            print(f"| {name} | {' | '.join(str(counts[column]) for column in columns)} |", flush=True)


def fresh_box(folder: Path, style: str, seed: int) -> list[Path]:
    deck = deck_of(seed, STYLES[style])
    return [game_of(deck, (seed, game)).save(folder / f"box-{seed}-{game}.jpg") for game in range(_GAMES)]


def tally(photos: Sequence[Path], slips: bool) -> Counter[str]:
    """The figures of one box, whose games are played in order."""
    evenings, counts = list(season(photos)), Counter[str]()
    met = set(evenings[0].named)
    counts.update({"first games": 1, "with at most 2 screens": len(_besides_characters(evenings[0])) <= 2})
    for evening in evenings[1:]:
        quiet = not _besides_characters(evening) and met.isdisjoint(evening.named)
        counts.update(
            {"later games": 1, "asking only new names": quiet, "asking of no pond": "fish" not in evening.steps}
        )
        met |= evening.named
    counts["final and wrong"] = sum(each.certain and not each.right for each in evenings)
    for spoilt in _after_slips(photos, evenings) if slips else ():
        counts.update({"games after a wrong answer": 1, "final and wrong ": spoilt.certain and not spoilt.right})

    played, typed = catalogue_of(evenings[0].lessons), catalogue_of(calibrated(photos[:1]))
    for photo in photos:
        for proposed, _, true in pond_tiles(photo, None):
            counts.update({"pond tiles": 1, "proposed exactly": proposed == true})
    for catalogue, counted, wrong in ((played, *_TILES[2:4]), (typed, *_TILES[4:])):
        for _, count, true in (each for photo in photos[1:] for each in pond_tiles(photo, catalogue)):
            counts.update({counted: count is not None, wrong: count not in (None, true)})
    return counts


def season(photos: Sequence[Path], before: Evening | None = None) -> Iterator[Evening]:
    evening = before or Evening()
    for photo in photos:
        try:
            evening = play_through(photo, evening.lessons)
        except PhotoError:
            evening = Evening(["refused"], lessons=evening.lessons)
        yield evening


def pond_tiles(photo: Path, catalogue: Catalogue | None) -> Iterator[tuple[int | None, int | None, int]]:
    """For each labelled tile with a pond: the fish that are ringed, those that are counted, and those that it has."""
    label = label_of(photo)
    try:
        tiles = scan(photo, catalogue=owned(catalogue, label)).tiles
    except PhotoError:
        tiles = ()
    for each in (each for each in label["tiles"] if "P" in each["face"][:4]):
        true = sum(filter(None, parse_face(each["face"]).fish))
        tile = next((tile for tile in tiles if checker().lies_on(tile.to_json(), each)), None)
        if tile is None or tile.fish is None:
            yield None, None, true
        else:
            known = None not in tile.face.fish and tile.face.character is not Character.UNKNOWN
            yield len(tile.fish), sum(filter(None, tile.face.fish)) if known else None, true


def _besides_characters(evening: Evening) -> list[str]:
    return [step for step in evening.steps if step not in ("character", "first")]


def _after_slips(photos: Sequence[Path], evenings: Sequence[Evening]) -> Iterator[Evening]:
    """The two games that follow each wrong answer about fish or a character. Each answer is in turn the wrong one."""
    for game, evening in enumerate(evenings[:-1]):
        before = evenings[game - 1].lessons if game else []
        for screen, step in enumerate(evening.steps):
            for way in {"fish": FISH_SLIPS, "character": FISH_SLIPS[:1]}.get(step, ()):
                yield from season(photos[game + 1 :][:2], play_through(photos[game], before, screen, way=way))
