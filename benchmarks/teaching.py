"""How well lessons carry over to later photos."""

from __future__ import annotations

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from pathlib import Path
from statistics import median

import cv2
import numpy as np

from benchmarks import speed
from benchmarks.accuracy import composed
from benchmarks.editions import PALETTES, PONDS, ink_by_ink, recoloured, reprinted, two_editions, with_ponds
from benchmarks.fresh import Painter, fresh_table
from benchmarks.labels import PHOTOS, checker, label_of
from benchmarks.players import Evening, play_through
from benchmarks.tallies import Tally, tally
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.teaching.aligning import BoardMismatchError, answers_from
from moutons.calibration.teaching.lessons import Lesson, lessons_in
from moutons.scorer import parse_board, parse_face
from moutons.scorer.board import box
from moutons.vision import PhotoError, scan
from moutons.vision.grid.detection import find_grid
from moutons.vision.inference.layers import Layer
from moutons.vision.photo.loading import load_photo
from moutons.vision.pipeline import observe
from moutons.vision.tiles.correlation import face_scores
from moutons.vision.tiles.crops import Crops, cut_crops
from moutons.vision.tiles.signatures import SIZE
from training.brush import Rng
from training.flock_art import draw_face
from training.inks import REAL_INKS
from training.layouts import Tile

# The first seed. It is apart from those for tuning and from the accuracy benchmark's, so no table serves twice.
HELD_OUT = 30_000
_EXPANSION = "PPRR PPYY PRRB PKKK PYYR PBBK PPBK PPPR PPPB PRYK PBYR PPKR PYKB PRRR PBBB PKKY"


def calibrated(photos: Iterable[Path], count: int = 2) -> list[tuple[str, Lesson]]:
    """The lessons of the first `count` photos that `moutons calibrate` would take."""
    lessons: dict[str, list[Lesson]] = {}
    for file in photos:
        photo = load_photo(file)
        try:
            observation = observe(photo)
            log = answers_from(photo, observation, parse_board(label_of(file)["board"]))
        except (PhotoError, BoardMismatchError) as error:
            print(f"  ({file.name} was refused: {error})")
            continue
        lessons[file.name] = list(lessons_in(photo, Layer(observation), log).values())
        if len(lessons) == count:
            break
    return [(name, lesson) for name in lessons for lesson in lessons[name]]


def tables(folder: Path, paint: Painter, seeds: Sequence[int]) -> list[Path]:
    return [fresh_table(seed, 50, paint).save(folder / f"table-{seed}.jpg") for seed in seeds]


def report(folder: Path, seeds: range) -> None:
    print("| box | photos | untaught: silently wrong | taught: board exact | certain and right | silently wrong |")
    print("|---|---|---|---|---|---|")
    reprints = composed("reprint")
    lessons = calibrated(reprints[:2])
    _row("composed/reprint", tally(reprints[2:]), tally(reprints[2:], catalogue_of(lessons)))
    _row(
        "composed/ordinary, reprint taught",
        tally(composed("ordinary")),
        tally(composed("ordinary"), catalogue_of(lessons)),
    )
    for name, palette in PALETTES.items():
        photos = [recoloured(photo, palette, folder) for photo in composed("ordinary")[:6]]
        _row(f"composed/ordinary, {name}", tally(photos[2:]), tally(photos[2:], catalogue_of(calibrated(photos[:2]))))
    painters = {name: reprinted(palette) for name, palette in PALETTES.items()}
    painters |= {f"{name} ponds": with_ponds(water) for name, water in PONDS.items()}
    for name, paint in painters.items():
        photos = tables(folder, paint, seeds[:14])
        catalogue = catalogue_of(calibrated(photos[:4]))
        _row(f"fresh, {name}", tally(photos[4:]), tally(photos[4:], catalogue))
        if name == next(iter(PALETTES)):
            mixed = tables(folder, reprinted(PALETTES[name], share=0.5), seeds[4:14])
            _row(f"fresh, {name}, on half the tiles", tally(mixed), tally(mixed, catalogue))
    report_marks(folder, seeds)
    report_first_use(folder, seeds)
    print(f"Pictures named on paper-overhead.jpg, turn included: {pictures_named()} of 72.\n")
    speed.report_row("12 MP, every face taught", speed.twelve_megapixels(), catalogue_of(_every_face(lessons)))


def _row(name: str, untaught: Tally, taught: Tally) -> None:
    figures = [taught.counts["photos"], untaught.counts["silently wrong"]]
    figures += [taught.counts[column] for column in ("board exact", "certain and right", "silently wrong")]
    print(f"| {name} | {' | '.join(map(str, figures))} |", flush=True)


def drawn_box(_: Rng, __: list[Tile]) -> list[Tile]:
    """One box with the expansion, in our own drawings. Each wolf, hunter, fisherman and warden is drawn anew."""
    rng = np.random.default_rng(0)
    faces = [face for face in box.FACES[:: len(box.FACES) // 40] if face.letters != "FFFF"]
    faces += [parse_face(f"{sides}:fish={rng.integers(3)}") for sides in _EXPANSION.split()]
    faces += 2 * [parse_face(text) for text in ("FFFF:wolf", "FFFF:hunter", "PPPP:fisherman", "PPPP:warden")]
    return [
        Tile(
            draw_face(rng, face.letters, 192, REAL_INKS, face.character or "", sum(filter(None, face.fish))),
            face.letters,
            str(face)[4:],
        )
        for face in faces
    ]


def report_marks(folder: Path, seeds: range) -> None:
    """Prints how marks are recognised, with one lesson for each character, and the fish of eight games."""
    photos = tables(folder, drawn_box, seeds[:18])
    lessons, met = [], set()
    for name, lesson in calibrated(photos[:8], count=8):
        character = lesson.face and lesson.face.character
        if character is None or character not in met:
            lessons.append((name, lesson))
        met.add(character)
    catalogue, outcomes = catalogue_of(lessons), Counter[tuple[str, str]]()
    for photo in photos[8:]:
        labels = [tile for tile in label_of(photo)["tiles"] if "P" in tile["face"][:4] or "FFFF" in tile["face"]]
        for tile in scan(photo, catalogue=catalogue).to_json()["tiles"]:
            for label in (label for label in labels if checker().lies_on(tile, label)):
                # A character's picture says nothing of the fish.
                read, true = (re.sub("(fisherman|warden):.*", r"\1", each["face"][4:]) for each in (tile, label))
                outcome = "asked" if "?" in read else "right" if read == true else "wrong"
                outcomes[label["face"][5:] if label["face"][:4] in ("FFFF", "PPPP") else "fish", outcome] += 1
    print("\n| drawn tiles | recognised | left to ask | wrong |\n|---|---|---|---|")
    for kind in sorted({kind for kind, _ in outcomes}):
        print(f"| {kind} | {outcomes[kind, 'right']} | {outcomes[kind, 'asked']} | {outcomes[kind, 'wrong']} |")


def report_first_use(folder: Path, seeds: range) -> None:
    print("\n| first use | games | screens: median, most | certain and right | silently wrong |")
    print("|---|---|---|---|---|")
    painters = {"drawn, with the expansion": drawn_box, "deep blue ponds": with_ponds(PONDS["deep blue"])}
    for name, photos in {"composed/reprint": composed("reprint"), **dict.fromkeys(painters)}.items():
        evenings = [play_through(photo) for photo in photos or tables(folder, painters[name], seeds[:10])]
        print(f"| {name} | {len(evenings)} | {_figures(evenings)} |", flush=True)


def one_game_painters() -> dict[str, Painter]:
    turned, swapped, pale = PALETTES.values()
    return {
        "built-in inks": reprinted(turned, share=0),
        **{name: reprinted(palette) for name, palette in PALETTES.items()},
        "built-in inks and hues turned back": reprinted(turned, share=0.5),
        "built-in inks and swapped": reprinted(swapped, share=0.5),
        "hues turned back and pale": two_editions(turned, pale),
        "each hue moved its own way": ink_by_ink(0),
    }


def report_one_game(folder: Path, seeds: range) -> None:
    """Prints what one game teaches. Each of six photos is in turn the first of an empty box, and then the next."""
    columns = "screens: median, most | certain and right | certain and wrong"
    print(f"| box | first game, {columns} | next game, {columns} | after a wrong answer, {columns} |\n|{'---|' * 10}")
    one_game_row("composed/reprint", composed("reprint"))
    for name, paint in one_game_painters().items():
        one_game_row(f"fresh, {name}", tables(folder, paint, seeds[:6]))


def one_game_row(name: str, photos: list[Path]) -> None:
    """Prints one box's row. The wrong answer is the first game's first, second or third."""
    firsts, nexts, spoilt = [], [], []
    for number, photo in enumerate(photos):
        later = photos[(number + 1) % len(photos)]
        firsts.append(play_through(photo))
        nexts.append(play_through(later, firsts[-1].lessons))
        slipped = play_through(photo, slip=number % 3 % max(firsts[-1].screens, 1))
        spoilt.append(play_through(later, slipped.lessons))
    print(f"| {name} | {' | '.join(map(_figures, (firsts, nexts, spoilt)))} |", flush=True)


def _figures(evenings: list[Evening]) -> str:
    screens, verdicts = [each.screens for each in evenings], [each.right for each in evenings if each.certain]
    return f"{median(screens):g}, {max(screens)} | {sum(verdicts)} | {verdicts.count(False)}"


def pictures_named() -> int:
    """Names another game's pictures with the product's own grid, light correction and picture matcher."""
    file = PHOTOS / "other-games" / "paper-overhead.jpg"
    photo, files = load_photo(file), sorted((file.parent / "pictures").glob("*.jpg"))
    quads = {cell: tile.corners for cell, tile in find_grid(photo).tiles.items()}
    raw = np.array([cv2.resize(load_photo(each).pixels, (SIZE, SIZE), interpolation=cv2.INTER_AREA) for each in files])
    pictures = Crops.of([(0, col) for col in range(len(files))], raw).corrected
    right = 0
    for quad, scores in zip(quads.values(), face_scores(cut_crops(photo, quads).corrected, pictures), strict=True):
        tile, (number, turns) = {"corners": quad.tolist()}, divmod(int(scores.argmax()), 4)
        name = files[number].stem
        period = 1 if name in "BCX" else 2 if name in "FGHU" else 4  # as the photos' README counts them
        right += any(
            checker().lies_on(tile, label)
            and label["picture"] == name
            and (turns + checker().turn_between(tile, label) - label["turns"]) % period == 0
            for label in label_of(file)["tiles"]
        )
    return right


def _every_face(lessons: list[tuple[str, Lesson]]) -> list[tuple[str, Lesson]]:
    """As many lessons as both boxes have faces, for their time alone: 141 of the base game and 72 of the expansion."""
    rng, others = np.random.default_rng(0), []
    faces = [*box.FACES, *(parse_face(text) for text in (_EXPANSION.split() * 5)[:72])]
    for number, face in enumerate(faces):
        picture = cv2.copyMakeBorder(
            draw_face(rng, face.letters, 96, REAL_INKS, face.character or ""), 16, 16, 16, 16, cv2.BORDER_REFLECT
        )
        others.append(("drawn", Lesson(str(number), face, face.sides, cv2.imencode(".jpg", picture)[1].tobytes())))
    return lessons + others
