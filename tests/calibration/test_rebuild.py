import json
import shutil
from pathlib import Path

import numpy as np
import pytest

from benchmarks.accuracy import composed
from benchmarks.labels import REAL
from benchmarks.tallies import tally
from benchmarks.teaching import calibrated
from moutons.calibration.learning.learn import catalogue_of
from moutons.calibration.rebuild import main
from moutons.vision.tiles.catalogue import Catalogue
from moutons.vision.tiles.templates import SideTemplates


def tile(face, col=0):
    return {"row": 0, "col": col, "face": face, "corners": [[0, 0], [99, 0], [99, 99], [0, 99]]}


def test_rebuilt_templates_read_other_photos(photos, tmp_path):
    main([str(REAL), "--rounds", "80", "--output", str(tmp_path / "templates.npz")])
    with np.load(tmp_path / "templates.npz") as arrays:
        catalogue = Catalogue(SideTemplates(**arrays))
    assert tally(composed("ordinary")[:3], catalogue).counts["board exact"] == 3


@pytest.mark.parametrize(
    "tiles",
    [
        None,
        [{"row": 0}],
        ["RRRR"],
        [tile("RRRR")],
        [tile("RBYK"), tile("VVFF", 1), tile("XXXX", 2)],
        [tile("RBYK"), tile("VVFF", 1) | {"corners": [[0, 0]]}],
    ],
)
def test_labels_that_will_not_do(samples, tmp_path, tiles):
    shutil.copy(samples / "ponds.jpg", tmp_path)
    if tiles:
        (tmp_path / "ponds.json").write_text(json.dumps({"tiles": tiles}))
    with pytest.raises(SystemExit, match="2"):
        main([str(tmp_path / "ponds.jpg"), "--output", str(tmp_path / "templates.npz")])
    assert not (tmp_path / "templates.npz").exists()


@pytest.mark.parametrize(
    ("rounds", "output", "complaint"),
    [
        ("-1", "mine", "1 or more"),
        ("0", "mine", "1 or more"),
        ("1", "mine", "more --rounds"),
        ("9", "no/a", "no folder"),
    ],
)
def test_options_that_will_not_do(tmp_path, capsys, rounds, output, complaint):
    with pytest.raises(SystemExit, match="2"):
        main([str(Path(__file__).parent / "case-format-1.zip"), "--rounds", rounds, "--output", str(tmp_path / output)])
    assert complaint in capsys.readouterr().err


def test_two_photos_teach_the_reprint(photos):
    counts = tally(composed("reprint")[2:], catalogue_of(calibrated(composed("reprint")[:2]))).counts
    assert (counts["board exact"], counts["silently wrong"]) == (4, 0)


@pytest.mark.parametrize("name", ["mine.npz", "mine"])
def test_another_file_is_not_written_over(samples, tmp_path, capsys, name):
    np.savez(tmp_path / "mine.npz", mine=[1])
    before = (tmp_path / "mine.npz").read_bytes()
    with pytest.raises(SystemExit, match="2"):
        main([str(samples / "ponds.jpg"), "--output", str(tmp_path / name)])
    assert "is not a file of templates" in capsys.readouterr().err
    assert (tmp_path / "mine.npz").read_bytes() == before
