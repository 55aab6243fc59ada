import numpy as np
import pytest

from benchmarks.fresh import real_tiles
from benchmarks.traps import new_artwork, trap_table
from moutons.vision.photo.pixels import Photo
from moutons.vision.settings import DEFAULTS
from moutons.vision.tiles.crops import cut_crops
from moutons.vision.tiles.side_matching import match_sides
from moutons.vision.tiles.templates import TERRAINS, built_in_templates
from training.brush import rgb
from training.comic_art import Comic


def matched(shot):
    """The true terrain of each side, the best guess at it, and the matches, with tiles cut at the label's corners."""
    quads = {(tile["row"], tile["col"]): np.array(tile["corners"]) for tile in shot.tiles}
    crops = cut_crops(Photo(shot.picture, shot.picture.shape[1::-1]), quads)
    matches = match_sides(crops.signatures, built_in_templates(), np.ones(len(quads), bool), DEFAULTS)
    truth = np.array([list(tile["face"][:4]) for tile in shot.tiles])
    return truth, np.array([terrain.value for terrain in TERRAINS])[matches.likelihoods.argmax(axis=2)], matches


@pytest.mark.parametrize(("kind", "terrain"), [("water", "P"), ("angler", "P"), ("figures", "F")])
def test_new_artwork_is_read_untaught(photos, kind, terrain):
    right = []
    for seed in range(3):
        truth, guesses, _ = matched(trap_table(seed, kind))
        right.extend(guesses[truth == terrain] == terrain)
    assert len(right) > 30
    assert np.mean(right) > 0.97


@pytest.mark.parametrize("water", [rgb(90, 170, 100), rgb(120, 165, 80)])
def test_water_of_a_colour_never_imagined_is_not_taken_on_trust(photos, water):
    rng = np.random.default_rng(0)
    artist = Comic(rng)
    artist.inks["P"] = water
    truth, guesses, matches = matched(new_artwork(rng, real_tiles(), "water", artist))
    assert (truth == "P").sum() > 10
    trusted = ~matches.outliers & matches.proven & (matches.likelihoods.max(axis=2) >= 0.99)
    assert (guesses == truth)[trusted].all()
