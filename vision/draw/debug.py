"""Numbered pictures of each step of a scan."""

from collections.abc import Iterator

import cv2
import numpy as np

from moutons.vision.arrays import Picture
from moutons.vision.draw.overlay import draw_grid, draw_overlay
from moutons.vision.grid.detection import Grid
from moutons.vision.grid.network import Maps, predict_maps
from moutons.vision.grid.search import SIZES
from moutons.vision.inference.scan import Scan
from moutons.vision.photo.pixels import Photo
from moutons.vision.tiles.crops import Crops
from moutons.vision.tiles.signatures import SIZE

Pictures = Iterator[tuple[str, Picture]]  # each with the name of its step

STEPS = ("1-photo", "2-first-look", "3-second-look", "4-grid", "5-crops", "6-light-corrected", "7-overlay")


def photo_pictures(photo: Photo) -> Pictures:
    yield STEPS[0], photo.pixels
    small = photo.resized(SIZES[0])
    yield STEPS[1], _beside_its_maps(small, predict_maps(small))


def grid_pictures(photo: Photo, grid: Grid) -> Pictures:
    yield STEPS[2], _beside_its_maps(grid.view.picture, grid.view.maps)
    yield STEPS[3], draw_grid(photo, {cell: tile.corners for cell, tile in grid.tiles.items()})


def crop_pictures(crops: Crops) -> Pictures:
    yield STEPS[4], _mosaic(crops, crops.raw)
    yield STEPS[5], _mosaic(crops, crops.corrected)


def scan_pictures(photo: Photo, scan: Scan) -> Pictures:
    yield STEPS[6], draw_overlay(photo, scan)


def _beside_its_maps(picture: Picture, maps: Maps) -> Picture:
    """The picture beside the network's maps: seams in blue, centres in green, corners in white and covers in red."""
    colours = (
        cv2.merge([maps.seam, maps.centre, maps.hidden.sum(axis=2).clip(0, 1)]) * 0.7
        + (0.15 * maps.area + maps.corner**2)[..., None]
    )
    return np.hstack([picture, cv2.resize(cv2.convertScaleAbs(colours, alpha=255), picture.shape[1::-1])])


def _mosaic(crops: Crops, pictures: Picture) -> Picture:
    places = (np.array(crops.cells) - np.min(crops.cells, axis=0)) * (SIZE + 2)
    mosaic = np.zeros((*(places.max(axis=0) + SIZE), 3), np.uint8)
    for (top, left), picture in zip(places, pictures, strict=True):
        mosaic[top : top + SIZE, left : left + SIZE] = picture
    return mosaic
