"""The grid model, a small U-Net, and the parts that the other models share. Every supported `cv2.dnn` can run them."""

from __future__ import annotations

import copy
from contextlib import ExitStack
from functools import partial
from pathlib import Path

import onnx  # type: ignore[import-not-found, unused-ignore]
import torch
from torch import Tensor, nn

from training.lessons import SQUASH_SIN


def layer_of(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    """A convolution, a batch norm and a ReLU."""
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=(kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class Residual(nn.Module):
    """A layer whose output is added to its input."""

    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = layer_of(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.layer(features))


class Level(nn.Module):
    """One level of the U-Net: downsamples by 2, runs the inner levels, upsamples, and adds that to its input."""

    def __init__(self, outer: int, width: int, *inner: nn.Module) -> None:
        super().__init__()
        self.branch = nn.Sequential(
            layer_of(outer, width, stride=2),
            Residual(width),
            *inner,
            layer_of(width, outer, kernel=1),
            nn.Upsample(scale_factor=2.0),
        )

    def forward(self, features: Tensor) -> Tensor:
        return features.add(self.branch(features))


def grid_network() -> nn.Sequential:
    """An untrained network, from pictures (about -2..2, sides a multiple of 32) to maps a quarter of their size."""
    level_32 = Level(64, 96, Residual(96))
    level_16 = Level(48, 64, level_32, Residual(64), Residual(64))
    level_8 = Level(32, 48, level_16, Residual(48), Residual(48))
    return nn.Sequential(
        # With the next layer, a kernel of 4 and a stride of 2. cv2.dnn takes twice as long over that in three channels.
        nn.Sequential(nn.ZeroPad2d(1), nn.PixelUnshuffle(2)),
        layer_of(12, 16, kernel=2),
        layer_of(16, 32, kernel=4, stride=2),
        level_8,
        layer_of(32, 32),
        nn.Conv2d(32, SQUASH_SIN + 1, 1),
    )


class Optimiser:
    """Muon for the inner layers and AdamW for the rest, at a rate that falls to nothing over so many steps."""

    def __init__(self, network: nn.Module, steps: int, rate: float = 1) -> None:
        self._network = network
        self._kernels = [layer.weight for layer in network.modules() if isinstance(layer, nn.Conv2d | nn.Linear)][1:-1]
        self._matrices = [_as_matrix(kernel) for kernel in self._kernels]
        others = [weights for weights in network.parameters() if not any(weights is each for each in self._kernels)]
        self._schedules = [
            torch.optim.lr_scheduler.LambdaLR(each, lambda step: min((step + 1) / 60, 1, (1 - step / steps) / 0.8))
            for each in (
                torch.optim.Muon(self._matrices, lr=0.012 * rate, weight_decay=0.03, momentum=0.9, ns_steps=4),
                torch.optim.AdamW(others, lr=0.004 * rate, weight_decay=0),
            )
        ]

    def step(self, losses: Tensor) -> None:
        self._network.zero_grad()
        torch.autograd.backward(losses.sum())
        for matrix, kernel in zip(self._matrices, self._kernels, strict=True):
            assert kernel.grad is not None
            matrix.grad = _as_matrix(kernel.grad)
        for schedule in self._schedules:
            schedule.optimizer.step()
            schedule.step()


def _as_matrix(kernel: Tensor) -> Tensor:
    """A view of a channels-last kernel with one row for each output, since Muon takes only matrices."""
    return kernel.detach().movedim(1, -1).view(len(kernel), -1)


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
