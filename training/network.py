"""The grid model: a small U-Net, built only of layers that every supported `cv2.dnn` can run."""

from __future__ import annotations

import copy
from pathlib import Path

import torch
from torch import Tensor, nn

from training.lessons import SQUASH_SIN


def _layer(inputs: int, outputs: int, kernel: int = 3, stride: int = 1) -> nn.Sequential:
    convolution = nn.Conv2d(inputs, outputs, kernel, stride, padding=(kernel - 1) // 2, bias=False)
    return nn.Sequential(convolution, nn.BatchNorm2d(outputs), nn.ReLU(inplace=True))


class _Residual(nn.Module):
    def __init__(self, width: int) -> None:
        super().__init__()
        self.layer = _layer(width, width)

    def forward(self, features: Tensor) -> Tensor:
        return features + self.layer(features)


class _Level(nn.Module):
    """Looks at the features at half their size, through any coarser levels, and adds what it saw."""

    def __init__(self, outer: int, width: int, *inner: nn.Module) -> None:
        super().__init__()
        self.detour = nn.Sequential(
            _layer(outer, width, stride=2),
            _Residual(width),
            *inner,
            _layer(width, outer, kernel=1),
            nn.Upsample(scale_factor=2.0),
        )

    def forward(self, features: Tensor) -> Tensor:
        return features + self.detour(features)


def grid_network() -> nn.Sequential:
    """Takes pictures scaled to about -2..2, with sides a multiple of 32, and gives maps a quarter of their size."""
    level_32 = _Level(64, 96, _Residual(96))
    level_16 = _Level(48, 64, level_32, _Residual(64), _Residual(64))
    level_8 = _Level(32, 48, level_16, _Residual(48), _Residual(48))
    return nn.Sequential(
        _layer(3, 16, kernel=4, stride=2),
        _layer(16, 32, kernel=4, stride=2),
        level_8,
        _layer(32, 32),
        nn.Conv2d(32, SQUASH_SIN + 1, 1),
    )


def export(network: nn.Sequential, file: Path) -> None:
    """Write the network for `cv2.dnn`. The maps that are probabilities come out as log-odds."""
    torch.onnx.export(
        copy.deepcopy(network).eval(),
        (torch.zeros(1, 3, 256, 256),),
        str(file),
        dynamo=False,
        input_names=["picture"],
        output_names=["maps"],
        dynamic_axes={"picture": {2: "height", 3: "width"}, "maps": {2: "rows", 3: "columns"}},
        opset_version=13,
    )
