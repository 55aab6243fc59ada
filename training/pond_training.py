"""Trains the two pond models on made-up boxes and exports them: `python -m training.pond_training PHOTO MODEL`."""

from __future__ import annotations

import argparse
import time
from collections.abc import Callable
from itertools import pairwise
from pathlib import Path

import cv2
import numpy as np
import torch
from torch import Tensor, nn
from torch.nn import functional

from moutons.calibration.templates.examples import labelled_examples
from moutons.vision.tiles.things import (
    MAP_SIZE,
    PATCH_SIZE,
    SIGNATURE_SIZE,
    USUAL_LENGTH,
    in_blocks,
    in_flips,
    things_in,
    water_maps,
)
from training import clipart, sprites
from training.brush import Array, Rng
from training.flock_art import flock_deck
from training.network import Level, Optimiser, Residual, layer_of
from training.pond_lessons import TILE_SIZE, Drawings, Lesson, lessons_of_a_box

DATA = Path(__file__).parents[1] / "vision" / "data"
_REPORT_EVERY = 500
_CROPS, _BOXES, _THINGS = 32, 28, 24  # in a batch; and of each box
_SHARPNESS = 4  # log-odds that two things are of one kind, for each unit by which their squared distance is under 1
_STRAY = -1  # the kind of what is found where no one thing lies


def water_network() -> nn.Sequential:
    """From `in_blocks` to `water_maps`."""
    inner = Level(32, 40, Residual(40))
    return nn.Sequential(layer_of(12, 16), Level(16, 32, inner, Residual(32)), layer_of(16, 16), nn.Conv2d(16, 7, 1))


def thing_network() -> nn.Sequential:
    """From `in_flips` to the log-odds of a fish, and a signature."""
    widths = 3 * PATCH_SIZE**2 + 4, 160, 160, 128
    layers = [
        nn.Sequential(nn.Linear(inputs, outputs, bias=False), nn.BatchNorm1d(outputs), nn.ReLU())
        for inputs, outputs in pairwise(widths)
    ]
    return nn.Sequential(*layers, nn.Linear(widths[-1], 1 + SIGNATURE_SIZE))


def drawings_of(photo: Path, folder: Path) -> Drawings:
    """Land from the labelled photo's tiles and from our own, and the drawings that may be trained on."""
    rng, real = np.random.default_rng(0), [each.picture[8:-8, 8:-8] for each in labelled_examples(photo)]
    drawn = [tile.picture for _ in range(40) for tile in flock_deck(rng, 8, TILE_SIZE) if "P" not in tile.sides]
    lands = drawn + 6 * [cv2.resize(each, (TILE_SIZE, TILE_SIZE), interpolation=cv2.INTER_CUBIC) for each in real]
    others = [each for each in map(sprites.loaded, clipart.for_ponds(folder)) if 0.13 < each.ink < 0.7]
    return Drawings(lands, list(map(sprites.loaded, clipart.named(clipart.FISH, folder))), others)


def _targets(lesson: Lesson) -> Array:
    """The maps that the first network should give, and then the weight of a thing's length and axis."""
    maps = np.zeros((8, MAP_SIZE, MAP_SIZE), np.float32)
    maps[1:4], (ys, xs) = (
        lesson.maps.transpose(2, 0, 1) / np.float32(255),
        (np.indices(maps.shape[1:]) + 0.5) / MAP_SIZE,
    )
    for x, y, length, cos, sin, *_ in lesson.things.tolist():
        peak = np.exp(-((xs - x) ** 2 + (ys - y) ** 2) / (2 * (0.014 + length / 12) ** 2))
        maps[4:7, peak > maps[0]] = np.array([[np.log(length / USUAL_LENGTH)], [cos], [sin]])
        maps[0] = np.maximum(maps[0], peak)
    maps[7] = maps[0] * (maps[0] > 0.3)
    return maps.astype(np.float16)


def _water_losses(network: nn.Module, rng: Rng, crops: Array, targets: Array) -> Tensor:
    chosen, flipped, transposed = rng.integers(len(crops), size=_CROPS), rng.random(2) < 0.5, rng.random() < 0.5
    pictures, maps = crops[chosen], targets[chosen].astype(np.float32)
    for axis in np.flatnonzero(flipped).tolist():
        pictures, maps = np.flip(pictures, 1 + axis), np.flip(maps, 2 + axis)
        maps[:, 6] *= -1
    if transposed:
        pictures, maps = pictures.swapaxes(1, 2), maps.swapaxes(2, 3)
        maps[:, 5] *= -1
    wanted = torch.from_numpy(maps.copy())
    found = network(torch.from_numpy(in_blocks(pictures)).contiguous(memory_format=torch.channels_last))
    chances = functional.binary_cross_entropy_with_logits(found[:, :4], wanted[:, :4], reduction="none").mean((0, 2, 3))
    shapes = functional.smooth_l1_loss(found[:, 4:], wanted[:, 4:7], reduction="none", beta=0.1) * wanted[:, 7:]
    return torch.cat([chances * torch.tensor([16, 0.6, 1.5, 1.5]), 0.4 * shapes.sum((0, 2, 3)) / wanted[:, 7].sum()])


def _found_in(lessons: list[Lesson]) -> tuple[Array, Array]:
    """The patches of what the first network finds in one box, with the kind of each and whether it is a fish."""
    crops, labels = np.stack([each.crop for each in lessons]), []
    things = things_in(crops, water_maps(crops))
    for tile, place in zip(things.tiles, things.places + 0.5, strict=True):
        true = lessons[tile].things
        misses = np.linalg.norm(true[:, :2] - place, axis=1) / true[:, 2]
        labels.append(true[misses.argmin(), 5:] if misses.min(initial=1) < 0.25 else (_STRAY, 0))
    return things.patches, np.array(labels, np.float32)


def _thing_losses(network: nn.Module, rng: Rng, boxes: list[tuple[Array, Array]]) -> Tensor:
    """Things are compared within a box alone, as a family's are."""
    chosen = [boxes[number] for number in rng.integers(len(boxes), size=_BOXES)]
    picks = [rng.permutation(len(labels))[:_THINGS] for _, labels in chosen]
    patches, labels = (np.stack([box[n][some] for box, some in zip(chosen, picks, strict=True)]) for n in (0, 1))
    flips = network(torch.from_numpy(in_flips(np.concatenate(list(patches)))))
    found, (kinds, fish) = flips.view(4, _BOXES, _THINGS, -1).mean(0), torch.from_numpy(labels).permute(2, 0, 1)
    distances = (found[:, :, None, 1:] - found[:, None, :, 1:]).square().sum(3)
    same = kinds[:, :, None] == kinds[:, None]
    telling = ~(same & (kinds == _STRAY)[:, None]) & ~torch.eye(_THINGS, dtype=torch.bool)
    pairs = functional.binary_cross_entropy_with_logits(_SHARPNESS * (1 - distances[telling]), same[telling].float())
    return torch.stack([pairs, 0.3 * functional.binary_cross_entropy_with_logits(found[..., 0], fish)])


def _train(network: nn.Module, steps: int, losses_of: Callable[[], Tensor], example: Array, file: Path) -> None:
    optimiser, recent, start = Optimiser(network, steps), torch.zeros(1), time.monotonic()
    for step in range(1, steps + 1):
        optimiser.step(losses := losses_of())
        recent = recent + 0.005 * (losses.detach() - recent)
        if step % _REPORT_EVERY == 0 or step == steps:
            torch.onnx.export(
                network,
                (torch.from_numpy(example),),
                str(file),
                dynamo=False,
                opset_version=13,
                input_names=["input"],
                dynamic_axes={"input": {0: "count"}},
            )
            print(f"step {step}, {time.monotonic() - start:.0f} s, losses {recent.numpy().round(3)}", flush=True)


def train_water(drawings: Drawings, boxes: int, steps: int) -> None:
    lessons = [each for box in range(boxes) for each in lessons_of_a_box((1, box), drawings, photos=1)]
    crops, targets = np.stack([each.crop for each in lessons]), np.stack(list(map(_targets, lessons)))
    network, rng = water_network(), np.random.default_rng(0)
    network.to(memory_format=torch.channels_last)  # type: ignore[call-overload, unused-ignore]
    losses = lambda: _water_losses(network, rng, crops, targets)  # noqa: E731
    _train(network, steps, losses, in_blocks(crops[:1]), DATA / "water.onnx")


def train_things(drawings: Drawings, boxes: int, steps: int) -> None:
    found = (_found_in(lessons_of_a_box((2, box), drawings)) for box in range(boxes))
    stocked, network, rng = (
        [each for each in found if len(each[1]) >= _THINGS],
        thing_network(),
        np.random.default_rng(0),
    )
    _train(network, steps, lambda: _thing_losses(network, rng, stocked), in_flips(stocked[0][0]), DATA / "things.onnx")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("photo", type=Path, help="a labelled photo, whose tiles are the land round the ponds")
    parser.add_argument("model", choices=["water", "things"], help="the second learns from what the first finds")
    parser.add_argument("--boxes", type=int, default=4500)
    parser.add_argument("--steps", type=int, default=20_000)
    parser.add_argument("--drawings", type=Path, default=clipart.FOLDER, help="the folder of Open Clip Art's PNGs")
    options = parser.parse_args()
    cv2.setNumThreads(1)
    torch.set_num_threads(1)
    torch.manual_seed(0)
    train = train_water if options.model == "water" else train_things
    train(drawings_of(options.photo, options.drawings), options.boxes, options.steps)


if __name__ == "__main__":
    main()
