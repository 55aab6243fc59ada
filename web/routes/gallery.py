"""The page's routes for pictures. An address always means the same picture, so browsers may keep them."""

import re

import numpy as np
from flask import Blueprint, Response, request

from moutons.games import pictures
from moutons.scorer import parse_face
from moutons.scorer.drawing import artwork
from moutons.scorer.drawing.examples import BOARDS, draw_example
from moutons.vision.draw.edges import with_edge_shown
from moutons.vision.photo.loading import load_photo
from moutons.vision.photo.pixels import Photo
from moutons.vision.photo.samples import samples
from moutons.web.context import context
from moutons.web.errors import ApiError
from moutons.web.routes.forms import corners_from
from moutons.web.routes.games import SAMPLE
from moutons.web.schemas.box import picture_name

blueprint = Blueprint("gallery", __name__, url_prefix="/page")

_CAPTION = re.compile(r"<text[^>]*>\d?[a-z]+</text>")


@blueprint.get("/photos/<photo_id>")
def photo(photo_id: str) -> Response:
    return _lasting(context().tables.editor_of(photo_id).repository.photo(photo_id)[0])


@blueprint.get("/photos/<photo_id>/thumbnail")
def thumbnail(photo_id: str) -> Response:
    return _lasting(pictures.thumbnail(_photo(photo_id)))


@blueprint.get("/photos/<photo_id>/close-up")
def close_up(photo_id: str) -> Response:
    return _close_up(_photo(photo_id))


@blueprint.get("/games/<game_id>/mosaics/<name>")
def mosaic(game_id: str, name: str) -> Response:
    return _lasting(_mosaic(game_id, name).jpeg)


@blueprint.get("/games/<game_id>/thumbnails/<version>")
def thumbnail_of_game(game_id: str, version: str) -> Response:
    """The layout as it now stands. The version only keeps browsers from showing an old one."""
    game = context().repository.game(game_id)
    if game.by_hand:
        return figure("black")
    shown = pictures.drawn(game.mosaic, _photo) if game.mosaic else _photo(game.photo)
    quads = [(game.mosaic or game.table).corners(cell) for cell, each in game.table.cells.items() if each.holds_tile]
    return _lasting(pictures.thumbnail_of_layout(shown, np.array(quads)) if quads else pictures.thumbnail(shown))


@blueprint.get("/games/<game_id>/mosaics/<name>/close-up")
def close_up_in_mosaic(game_id: str, name: str) -> Response:
    return _close_up(_mosaic(game_id, name))


@blueprint.get("/box/rows/<rows_id>/close-up")
def close_up_in_rows(rows_id: str) -> Response:
    rows = context().rows.repository.get(rows_id)
    return _close_up(pictures.decode(rows.jpeg, rows.observation.size))


@blueprint.get("/box/pictures/<int(max=9007199254740991):lesson_id>-<checksum>")
def taught_picture(lesson_id: int, checksum: str) -> Response:
    box = context().box
    if f"{lesson_id}-{checksum}" not in (picture_name(each) for each in box.lessons() if each.id == lesson_id):
        raise ApiError("lesson-gone")
    return _lasting(with_edge_shown(box.jpeg(lesson_id)))


@blueprint.get(f"/samples/{SAMPLE}")
def sample(name: str) -> Response:
    return _lasting(pictures.thumbnail(load_photo(samples()[name])))


@blueprint.get("/face")
def face() -> Response:
    try:
        return _drawing(artwork.draw_face(parse_face(request.args["face"])), "-50 -50 100 100")
    except ValueError as error:
        raise ApiError("bad-request", str(error)) from None


@blueprint.get(f"/rules/<any({', '.join(map(repr, BOARDS))}):name>")
def rule(name: str) -> Response:
    return _lasting(_CAPTION.sub("", draw_example(name)), "image/svg+xml")


@blueprint.get("/figures/<any(red, blue, yellow, black, village, forest, pond, fish, wolf):name>")
def figure(name: str) -> Response:
    return _drawing(artwork.figure(name), "-35 -35 70 70" if name == "wolf" else "-18 -19 38 38")


def _photo(photo_id: str) -> Photo:
    return pictures.decode(*context().tables.editor_of(photo_id).repository.photo(photo_id))


def _mosaic(game_id: str, name: str) -> Photo:
    shown = context().tables.editor_of(game_id).repository.game(game_id).mosaic
    if shown is None or shown.name != name:
        raise ApiError("conflict")
    return pictures.drawn(shown, _photo)


def _drawing(shapes: str, box: str) -> Response:
    """Some of the scorer's artwork, without its English captions: the page writes its own."""
    inside = _CAPTION.sub("", artwork.DEFINITIONS + shapes)
    svg = f'<svg xmlns="http://www.w3.org/2000/svg" viewBox="{box}" font-family="Arial, sans-serif">{inside}</svg>'
    return _lasting(svg, "image/svg+xml")


def _close_up(photo: Photo) -> Response:
    corners = corners_from(request.args["corners"].split(","), photo.size)
    return _lasting(pictures.close_up(photo, corners, "large" in request.args))


def _lasting(picture: bytes | str, mimetype: str = "image/jpeg") -> Response:
    return Response(picture, mimetype=mimetype, headers={"Cache-Control": "private, max-age=86400"})
