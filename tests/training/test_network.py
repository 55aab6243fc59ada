import importlib
import os

import cv2
import numpy as np
import pytest

from moutons.vision.grid.network import predict_maps
from training import lessons

# A clone without PyTorch passes. CI does not.
needed = importlib.import_module if os.environ.get("CI") else pytest.importorskip
torch, network, train = map(needed, ["torch", "training.network", "training.train"])


@pytest.mark.filterwarnings("ignore::DeprecationWarning")
def test_an_exported_network_goes_on_from_where_it_was(tmp_path):
    pictures = torch.from_numpy(lessons.lessons_of_a_deck((1, 0))[0][:4]).permute(0, 3, 1, 2) / 64 - 2
    torch.manual_seed(0)
    first = network.grid_network()
    with torch.no_grad():
        first(pictures)  # moves the batch norms off their defaults
        network.export(first, tmp_path / "grid.onnx")
        wanted = first.eval()(pictures)
        loaded = network.load(tmp_path / "grid.onnx", pictures)
        assert torch.allclose(loaded.eval()(pictures), wanted, atol=1e-3)
        assert torch.allclose(loaded.train()(pictures), wanted, atol=1e-2)


@pytest.mark.parametrize(("height", "width"), [(160, 192), (256, 320)], ids=["small", "large"])
def test_opencv_and_pytorch_agree_on_the_shipped_model(samples, height, width):
    picture = cv2.resize(cv2.imread(str(samples / "first-game.jpg")), (width, height), interpolation=cv2.INTER_AREA)
    picture[:32] = 255  # so that it is not brightened
    pictures = torch.from_numpy(picture[None]).permute(0, 3, 1, 2) / 64 - 2
    with torch.no_grad():
        wanted = network.load(train.MODEL, pictures).eval()(pictures)[0].permute(1, 2, 0)
    wanted[..., : lessons.SCALE].sigmoid_()
    maps = predict_maps(picture)
    found = np.dstack(
        [maps.area, maps.seam, maps.centre, maps.corner, maps.hidden, maps.scale, maps.twist, maps.squash]
    )
    assert maps.area.max() > 0.9
    np.testing.assert_allclose(found, wanted.numpy(), atol=1e-3)
