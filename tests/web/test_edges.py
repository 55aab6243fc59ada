"""What lies past the photo's edge is shown as such, and never as a mirrored tile."""

import cv2
import numpy as np

from moutons.calibration.teaching.lessons import lessons_in
from moutons.games.pictures import close_up
from moutons.vision.draw.edges import with_edge_shown
from moutons.vision.inference.layers import Layer
from moutons.vision.photo.pixels import Photo
from tests.tables import corrected, log_of, observation_of, sample_picture

PHOTO = Photo.of(sample_picture()[400:800, 500:900].copy())


def decoded(jpeg):
    return cv2.imdecode(np.frombuffer(jpeg, np.uint8), cv2.IMREAD_COLOR)


def variety(picture):
    return picture.std(axis=(0, 1)).max()


def test_a_close_up_is_blank_past_the_edge_and_nowhere_else():
    picture = decoded(close_up(PHOTO, np.array([(0, 100), (100, 100), (100, 200), (0, 200)], float)))
    assert variety(picture[:, :60]) < 1
    assert variety(picture[:, 75:100]) > 10


def test_a_taught_picture_shows_the_edge_that_matching_never_sees():
    layer = Layer(observation_of("RRRR\nVVVV . VVVV"))
    lessons = lessons_in(PHOTO, layer, log_of(corrected({(1, 0): "VVVV", (1, 2): "VVVV"})))
    at_the_edge, within = lessons[1, 0].jpeg, lessons[1, 2].jpeg
    assert variety(decoded(with_edge_shown(at_the_edge))[:, :8]) < 1
    assert variety(decoded(at_the_edge)[:, :8]) > 10
    assert with_edge_shown(within) == within
