"""The grid model: a small U-Net, built only of layers that every supported `cv2.dnn` can run."""

from __future__ import annotations

import copy
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import onnx  # type: ignore[import-not-found, unused-ignore]
import torch
from torch import Tensor, nn

from training.lessons import SQUASH_SIN


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    """A convolution, a batch norm and a ReLU."""
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=(kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    """A layer whose output is added to its input."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.layer(features))


class _Level(nn.Module):
    """One level of the U-Net: downsamples by 2, runs the inner levels, upsamples, and adds that to its input."""

    def __init__(self, outer: int, width: int, *inner: nn.Module) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            _layer(outer, width, stride=2),
            _Residual(width),
            *inner,
            _layer(width, outer, kernel=1),
            nn.Upsample(scale_factor=2.0),
        )

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.branch(features))


def grid_network() -> nn.Sequential:
    """An untrained network, from pictures (about -2..2, sides a multiple of 32) to maps a quarter of their size."""
    level_32 = _Level(64, 96, _Residual(96))
    level_16 = _Level(48, 64, level_32, _Residual(64), _Residual(64))
    level_8 = _Level(32, 48, level_16, _Residual(48), _Residual(48))
    return nn.Sequential(
        # With the next layer, a kernel of 4 and a stride of 2. cv2.dnn takes twice as long over that in three channels.
        nn.Sequential(nn.ZeroPad2d(1), nn.PixelUnshuffle(2)),
        _layer(12, 16, kernel=2),
        _layer(16, 32, kernel=4, stride=2),
        level_8,
        _layer(32, 32),
        nn.Conv2d(32, SQUASH_SIN + 1, 1),
    )


def load(file: Path, pictures: Tensor) -> nn.Sequential:
    """Loads an exported network to train on. Export folds the batch norms away, so `pictures` measure new ones."""
    graph = onnx.load(str(file)).graph
    stored = {each.name: torch.tensor(onnx.numpy_helper.to_array(each)) for each in graph.initializer}
    *folded, last = ([stored[name] for name in node.input[1:]] for node in graph.node if node.op_type == "Conv")
    network = grid_network().eval()
    network[-1].load_state_dict(dict(zip(("weight", "bias"), last, strict=True)))
    convolutions = [layer for layer in network.modules() if isinstance(layer, nn.Conv2d)][:-1]
    norms = [layer for layer in network.modules() if isinstance(layer, nn.BatchNorm2d)]
    with torch.no_grad(), ExitStack() as hooks:
        for convolution, norm, (kernel, bias) in zip(convolutions, norms, folded, strict=True):
            # Rows of length 1, so that a step of the optimiser turns them all alike.
            lengths = kernel.flatten(1).norm(dim=1).clamp(min=1e-12)
            convolution.weight.copy_(kernel / lengths[:, None, None, None])
            hooks.enter_context(norm.register_forward_pre_hook(partial(_unfold, gain=lengths, bias=bias)))
        network(pictures)
    return network.train()


def _unfold(norm: nn.BatchNorm2d, inputs: tuple[Tensor], gain: Tensor, bias: Tensor) -> None:
    """Fits the norm to its inputs, so that it gives `gain * input + bias` whether it is training or not."""
    variance, mean = torch.var_mean(inputs[0], (0, 2, 3))
    norm.running_mean, norm.running_var = mean, variance
    norm.weight.copy_(gain * (variance + norm.eps).sqrt())
    norm.bias.copy_(gain * mean + bias)


def export(network: nn.Sequential, file: Path) -> None:
    """Writes the network as ONNX, less its first step, which the scanner does. Probabilities come out as log-odds."""
    in_blocks, *rest = copy.deepcopy(network)
    torch.onnx.export(
        nn.Sequential(*rest).eval(),
        (in_blocks(torch.zeros(1, 3, 256, 256)),),
        str(file),
        dynamo=False,
        input_names=["picture"],
        output_names=["maps"],
        dynamic_axes={"picture": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}},
        opset_version=13,
    )
