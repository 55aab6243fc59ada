import pytest

from training import lessons

torch = pytest.importorskip("torch")
network = pytest.importorskip("training.network")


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
