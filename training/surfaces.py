"""What the tiles lie on, seen from above. Many surfaces are grids of their own, to be told from the game's."""

from __future__ import annotations

from collections.abc import Callable

import cv2
import numpy as np

from training.brush import (
    Array,
    Brush,
    Rng,
    any_angle,
    any_colour,
    blended,
    blob,
    box,
    grain,
    log_uniform,
    oval,
    pick,
    plain,
    rgb,
    scatter,
    shaded,
)

SPAN = 12  # a surface is this many tiles wide, and is mirrored beyond
Surface = Callable[[Rng, int], Array]


def cloth(rng: Rng, size: int) -> Array:
    """A plain cloth, often the very colour of grass, forest or pond."""
    lookalike = pick(rng, [rgb(14, 70, 88), rgb(40, 120, 60), rgb(140, 170, 90), rgb(130, 185, 220)])
    colour = pick(
        rng,
        [any_colour(rng), any_colour(rng, saturation=(0, 0.15), value=(0.03, 1)), lookalike * rng.uniform(0.7, 1.4)],
    )
    return dyed_cloth(rng, size, colour)


def dyed_cloth(rng: Rng, size: int, colour: Array) -> Array:
    folds = np.abs(grain(rng, (size, size), size / rng.uniform(2, 9), size / rng.uniform(6, 25)))
    return _woven(rng, shaded(plain(size, colour), 1 - folds * pick(rng, [0, 0.03, rng.uniform(0, 0.3)])))


def wood(rng: Rng, size: int) -> Array:
    colour = any_colour(rng, (0.01, 0.13), (0.05, 0.9), (0.2, 0.95))
    shape = (size, size)
    gain = 1 + rng.uniform(0.02, 0.15) * grain(rng, shape, size / rng.uniform(2, 14), size / rng.uniform(120, 400))
    gain += rng.uniform(0.02, 0.12) * grain(rng, shape, size / 2, size / rng.uniform(15, 70))
    if rng.random() < 0.65:
        plank, joint = int(size / rng.uniform(3, 22)), int(size / log_uniform(rng, 70, 500)) + 1
        darkness = rng.uniform(0.1, 0.85)
        for top in range(0, size, plank):
            gain[top : top + plank] = np.roll(gain[top : top + plank], rng.integers(size), 1) * rng.uniform(0.85, 1.15)
            gain[top : top + joint] *= darkness
            end = rng.integers(2 * size)
            gain[top : top + plank, end : end + joint] *= darkness
    if rng.random() < 0.25:
        block = np.arange(size) * rng.integers(3, 12) // size % 2
        gain = np.where(block[:, None] == block, gain, gain.T * rng.uniform(0.8, 1.1))
    return shaded(plain(size, colour), gain)


def gingham(rng: Rng, size: int) -> Array:
    stripes = (np.abs(_phase(size, log_uniform(rng, 3, 36)) - 0.5) < 0.25) * 0.5
    ground = plain(size, any_colour(rng, saturation=(0, 0.15), value=(0.7, 1)))
    dye = plain(size, any_colour(rng, saturation=(0.3, 1), value=(0.15, 0.9)))
    return _woven(rng, blended(ground, dye, stripes[:, None] + stripes))


def tartan(rng: Rng, size: int) -> Array:
    picture = plain(size, any_colour(rng))
    phase = np.abs(_phase(size, log_uniform(rng, 3, 30)) - 0.5)
    crossed = rng.random() < 0.8
    for _ in range(rng.integers(1, 4)):
        stripes = (np.abs(phase - rng.uniform(0, 0.5)) < log_uniform(rng, 0.015, 0.25)) * rng.uniform(0.25, 0.6)
        picture = blended(picture, plain(size, any_colour(rng)), stripes[:, None] + stripes * crossed)
    return _woven(rng, picture)


def floor(rng: Rng, size: int) -> Array:
    """Ceramic tiles with their grout: plain, chequered, mosaic, or all with one motif."""
    count = round(pick(rng, [log_uniform(rng, 2, 26), rng.uniform(8, 16)]))
    colour = any_colour(rng, saturation=(0, pick(rng, [0.3, 0.9])), value=(0.2, 1))
    slabs = colour * rng.normal(1, rng.uniform(0, 0.12), (count, count, 1))
    slabs += rng.normal(0, pick(rng, [0, 3, 18]), slabs.shape)
    if rng.random() < 0.3:
        slabs[np.indices((count, count)).sum(0) % 2 == 0] = any_colour(rng)
    picture = cv2.resize(slabs.clip(0, 255).astype(np.uint8), (size, size), interpolation=cv2.INTER_NEAREST)
    if rng.random() < 0.3:
        motif = _motif(rng, 64, colour)
        motif = np.minimum(np.minimum(motif, motif[::-1]), np.minimum(motif[:, ::-1], motif[::-1, ::-1]))
        picture = cv2.resize(np.tile(motif, (count, count, 1)), (size, size), interpolation=cv2.INTER_AREA)
    picture = shaded(picture, 1 + rng.uniform(0, 0.1) * grain(rng, picture.shape, size / log_uniform(rng, 20, 200)))
    grout = np.abs(_phase(size, count) - 0.5) > 0.5 - max(rng.uniform(0.008, 0.05), 0.6 * count / size)
    picture[grout] = picture[:, grout] = any_colour(rng, saturation=(0, 0.3))
    return picture


def oilcloth(rng: Rng, size: int) -> Array:
    """A cloth with dots, flowers or fruit: in repeats, or thrown at random."""
    colour = any_colour(rng, saturation=(0, pick(rng, [0.2, 1])), value=(0.2, 1))
    if rng.random() < 0.6:
        count = round(log_uniform(rng, 4, 32))
        repeats = np.tile(_motif(rng, size // count + 1, colour), (count, count, 1))
        return _woven(rng, repeats[:size, :size].copy())
    brush = Brush.over(plain(size, colour))
    dyes, radius = [any_colour(rng) for _ in range(rng.integers(2, 6))], log_uniform(rng, 0.008, 0.04)
    for x, y in rng.random((int(min(400, rng.uniform(0.04, 0.25) / radius**2)), 2)):
        brush.fill(blob(rng, x, y, radius * rng.uniform(0.5, 1.3), 0.35), pick(rng, dyes))
        brush.fill(oval(x, y, radius * 0.3), dyes[0])
    return _woven(rng, brush.picture)


def gravel(rng: Rng, size: int) -> Array:
    """Granite, carpet, terrazzo or pebbles."""
    colour = any_colour(rng, saturation=(0, pick(rng, [0.2, 0.7])), value=(0.2, 0.9))
    picture = plain(size, colour)
    if rng.random() < 0.5:
        stones = [colour * rng.uniform(0.4, 1.5) + rng.normal(0, pick(rng, [4, 25]), 3) for _ in range(9)]
        scatter(rng, picture, int(log_uniform(rng, 500, 3500)), stones, size / log_uniform(rng, 60, 220))
    return shaded(picture, 1 + rng.uniform(0.05, 0.35) * grain(rng, picture.shape, size / log_uniform(rng, 70, 300)))


def jumble(rng: Rng, size: int) -> Array:
    """Shapes and textures of every size on top of each other, as in a rug, a magazine or the room beyond the table."""
    mood, variety = any_colour(rng, saturation=(0, 0.7), value=(0.2, 0.9)), rng.uniform(5, 50)
    brush = Brush.over(plain(size, mood))
    for radius in np.sort(0.006 / rng.uniform(0.0005, 1, int(log_uniform(rng, 40, 400))) ** 0.6)[::-1]:
        shape = pick(rng, [blob(rng, 0, 0, 1, 0.4), box(0, 0, 1, 0.7), box(0, 0, 4, 0.15), oval(0, 0, 1, 0.6)])
        colour = mood * log_uniform(rng, 0.3, 1.8) + rng.normal(0, variety, 3)
        brush.at(rng.random(2), any_angle(rng), radius).fill(shape, colour)
    whole = (size, size)
    roughness = grain(rng, whole, size / 5).clip(0) * rng.uniform(0.05, 0.3)
    details = [grain(rng, whole, size / count, size / count * log_uniform(rng, 0.5, 3)) for count in (25, 70, 160)]
    return shaded(brush.picture, 1 + roughness * np.sum(details, axis=0) + 0.15 * grain(rng, whole, size / 7))


SURFACES = [*[cloth] * 3, *[wood, floor, oilcloth, jumble] * 2, gingham, tartan, gravel]


def _phase(size: int, repeats: float) -> Array:
    return np.asarray((np.arange(size) + 0.5) * round(repeats) / size % 1)


def _woven(rng: Rng, picture: Array) -> Array:
    size = len(picture)
    threads = log_uniform(rng, 0.003, 0.08) * grain(rng, picture.shape, size / rng.uniform(120, 300))
    return shaded(picture, 1 + threads + rng.uniform(0, 0.05) * grain(rng, picture.shape, size / 8))


def _motif(rng: Rng, size: int, ground: Array) -> Array:
    brush = Brush.over(plain(size, ground))
    dyes = [any_colour(rng) for _ in range(rng.integers(1, 4))]
    for _ in range(rng.integers(1, 9)):
        shape = pick(rng, [oval, box])(0, 0, rng.uniform(0.03, 0.25), rng.uniform(0.03, 0.25))
        brush.at(pick(rng, [(0.5, 0.5), tuple(rng.random(2))]), any_angle(rng)).fill(shape, pick(rng, dyes))
    return brush.picture
