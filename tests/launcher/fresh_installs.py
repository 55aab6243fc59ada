"""Real installs, on the oldest and the newest Python. They need the network and micromamba: .ci/run runs them."""

import json
import re
import shutil
import subprocess
import sys
from importlib.metadata import distributions
from pathlib import Path
from urllib.request import ProxyHandler, Request, build_opener

import av
import pillow_heif
import pytest
from PIL import Image
from werkzeug.datastructures import FileStorage
from werkzeug.test import encode_multipart

from tests.launcher.test_ceilings import DEPENDENCIES, unlisted

PROJECT = Path(__file__).parents[2]
POINTS = {"red": 8, "blue": 4, "yellow": 10, "black": 4}  # of first-game.txt
FILES = ["table.jpg", "table.heic", "table.mp4", "latin-1.mp4"]


def output_of(*command, **options):
    done = subprocess.run(command, capture_output=True, text=True, timeout=600, **options)
    assert done.returncode == 0, done.stdout + done.stderr
    assert "Warning:" not in done.stderr, done.stderr  # a family would see it
    return done.stdout


@pytest.fixture(scope="module")
def inputs(tmp_path_factory, samples):
    """A folder with one table in each of FILES."""
    folder, table = tmp_path_factory.mktemp("inputs"), Image.open(samples / "first-game.jpg")
    shutil.copy(samples / "first-game.jpg", folder / "table.jpg")
    pillow_heif.from_pillow(table).save(folder / "table.heic", tile_size=512, enc_params={"preset": "ultrafast"})
    with av.open(folder / "table.mp4", "w") as video:
        video.metadata["title"] = "Partie de Noel"
        options = {"crf": "16", "preset": "ultrafast"}
        stream = video.add_stream("libx264", 10, options, width=table.width, height=table.height)
        for frame in [*(av.VideoFrame.from_image(table) for _ in range(3)), None]:
            video.mux(stream.encode(frame))
    before, after = (folder / "table.mp4").read_bytes().split(b"de Noel")
    (folder / "latin-1.mp4").write_bytes(before + "de Noël".encode("latin-1") + after)
    return folder


@pytest.fixture(scope="module")
def python(tmp_path_factory, program):
    """Gives the path of conda-forge's Python of some version."""

    def get(version):
        prefix = tmp_path_factory.getbasetemp() / f"python-{version}"
        if not prefix.exists():
            wanted = "python" if version == "newest" else f"python={version}"
            output_of(program("micromamba"), "create", "-qy", "-p", prefix, "-c", "conda-forge", wanted)
        return prefix / "bin" / "python"

    return get


def install_by_run_py(python, folder):
    output_of(python, folder / "run.py", "--version")
    return [python, folder / "run.py"]


def install_the_floors_by_pip(python, folder):
    floors = [f"{each.name}=={bound.version}" for each in DEPENDENCIES for bound in each.specifier if ">" in str(bound)]
    output_of(python, "-m", "venv", folder / ".venv")
    output_of(folder / ".venv/bin/pip", "install", "--only-binary", ":all:", "--no-compile", folder, *floors)
    return [folder / ".venv/bin/moutons"]


@pytest.fixture(
    scope="module",
    params=[("newest", install_by_run_py), ("3.10", install_by_run_py), ("3.10", install_the_floors_by_pip)],
    ids=["newest Python", "oldest Python", "oldest libraries"],
)
def installed(request, tmp_path_factory, python):
    """A fresh copy of the project, and the command that starts it."""
    (version, install), folder = request.param, tmp_path_factory.mktemp("clone")
    local = shutil.ignore_patterns(".*", "build", "node_modules", "*.egg-info", "__pycache__")
    shutil.copytree(PROJECT, folder, ignore=local, dirs_exist_ok=True)
    yield folder, install(python(version), folder)
    shutil.rmtree(folder)


def test_no_library_came_without_a_ceiling(installed):
    [packages] = {each.resolve() for each in installed[0].glob(".venv/lib/python3*/site-packages")}
    assert unlisted(distributions(path=[str(packages)])) == set()


def test_it_scores_a_photo_a_heic_and_videos(installed, inputs):
    scans = map(json.loads, output_of(*installed[1], "scan", "--json", *FILES, cwd=inputs).splitlines())
    assert [(scan["photo"], scan["points"]) for scan in scans] == [(file, POINTS) for file in FILES]


def test_it_scores_the_real_photo_and_a_sweep(installed, photos, inputs):
    [sweep] = (photos / "several" / "sweep-01").iterdir()
    printed = output_of(*installed[1], "scan", "--json", photos / "real" / "game-48.jpg", sweep, cwd=inputs)
    assert [json.loads(line)["points"] for line in printed.splitlines()] == [
        {"red": 2, "blue": 2, "yellow": 2, "black": 40},
        json.loads((photos / "several" / "sweep-01.json").read_bytes())["points"],
    ]


def test_it_learns_ponds_and_scans_with_them(installed, photos, tmp_path):
    photo, data = photos / "boxes" / "box1-06.jpg", ("--data-dir", tmp_path)
    label = json.loads(photo.with_suffix(".json").read_bytes())
    output_of(*installed[1], "calibrate", photo, "--board", "-", *data, input=label["board"])
    assert json.loads(output_of(*installed[1], "scan", "--json", photo, *data))["points"] == label["points"]


def test_it_serves_the_page_and_takes_an_upload(installed, inputs):
    command = [*installed[1], "--host", "127.0.0.1", "--port", "0", "--no-browser"]
    with (inputs / "table.jpg").open("rb") as file:
        boundary, body = encode_multipart({"photo": FileStorage(file, "Noël.jpg")})
    headers, fetch = {"Content-Type": f"multipart/form-data; boundary={boundary}"}, build_opener(ProxyHandler({})).open
    with subprocess.Popen(command, cwd=inputs, stdout=subprocess.PIPE, text=True) as server:
        try:
            url = re.search(r"http://127\.0\.0\.1:\d+/", server.stdout.readline())[0]
            for path in ("", "static/js/main.js", "page/words"):
                with fetch(url + path, timeout=60) as response:
                    assert response.status == 200
            with fetch(Request(url + "api/games", body, headers), timeout=60) as response:
                game = json.load(response)
        finally:
            server.kill()
    assert (game["photo"], game["points"]) == ("Noël.jpg", POINTS)


def test_every_library_has_a_wheel_for_a_raspberry_pi(tmp_path):
    """With the Python and the C library of Raspberry Pi OS 12, 64 bits."""
    platforms = [f"--platform=manylinux_2_{minor}_aarch64" for minor in range(17, 37)]
    pi = ["--python-version=3.11", "--only-binary=:all:", "--platform=manylinux2014_aarch64", *platforms]
    printed = output_of(
        sys.executable, "-m", "pip", "install", "--dry-run", "--target", tmp_path, *pi, *map(str, DEPENDENCIES)
    )
    assert re.search(r"opencv\S+aarch64", printed)
