import numpy as np

from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.box_witness import doubted_by_the_box
from moutons.vision.tiles.templates import TERRAINS


def doubted(faces, misfits):
    """`misfits` are by letter, and 0.7 for the others."""
    guesses = np.array([[TERRAINS.index(letter) for letter in face] for face in faces])
    fits = np.array([[misfits.get(letter, 0.7) for letter in face] for face in faces])
    found = doubted_by_the_box(guesses, fits, np.ones(len(faces), bool), DEFAULTS)
    return [
        "".join(letter if flag else "." for letter, flag in zip(*pair, strict=True))
        for pair in zip(faces, found, strict=True)
    ]


def test_the_worst_side_of_a_face_that_the_box_lacks_is_doubted():
    assert doubted(["FRFB", "FFFR"], {"F": 1.3}) == ["F.F.", "FFF."]
    assert doubted(["FRBR", "FFFR"], {"F": 1.3}) == ["F...", "...."]


def test_what_fits_well_or_may_be_the_expansions_is_not():
    assert doubted(["FRFB", "FFFR"], {}) == ["....", "...."]
    assert doubted(["FRFP", "PRPB"], {"F": 1.3, "P": 1.3}) == ["....", "...."]


def test_more_forest_than_the_box_holds_is_doubted():
    assert set(doubted(["FFFR"] * 26, {"F": 1.1})) == {"...."}
    assert set(doubted(["FFFR"] * 27, {"F": 1.1})) == {"FFF."}
