import numpy as np
import pytest

from moutons.vision.grid.network import predict_maps
from training import lessons

torch = pytest.importorskip("torch")
network = pytest.importorskip("training.network")
train = pytest.importorskip("training.train")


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


def test_the_scanner_sees_what_the_network_that_ships_was_taught_to():
    picture = lessons.lessons_of_a_deck((1, 0))[0][0][:160, :192].copy()
    picture[:32] = 255  # so that it is not brightened
    pictures = torch.from_numpy(picture[None]).permute(0, 3, 1, 2) / 64 - 2
    with torch.no_grad():
        taught = network.load(train.MODEL, pictures).eval()(pictures)[0]
    maps = predict_maps(picture)
    assert np.allclose(maps.area, taught[lessons.AREA].sigmoid().numpy(), atol=1e-3)
    assert np.allclose(maps.squash[..., 1], taught[lessons.SQUASH_SIN].numpy(), atol=1e-3)
