"""A first pass over the region, for what all of its tiles must share."""

import math
from typing import NamedTuple

import numpy as np

from .._core.arrays import FloatArray
from .._endless.world import EndlessWorld
from . import endless
from .ground import Ground
from .layout import SIXTEEN_BIT_FORMATS, Key, Layout

_SKIRT_GRAIN = 1 / 16


class Survey(NamedTuple):
    """`gap` is the most that two LODs differ in height along any tile's edge."""

    tiles: int = 0
    min: float = math.inf
    max: float = -math.inf
    gap: float = 0.0

    def joined(self, other: "Survey") -> "Survey":
        low, high = min(self.min, other.min), max(self.max, other.max)
        return Survey(self.tiles + other.tiles, low, high, max(self.gap, other.gap))

    def skirt(self) -> float:
        """Deep enough for every gap, even once a float has rounded its foot."""
        rounding = (max(-self.min, self.max) + self.gap) * 2**-22
        return (math.floor((self.gap + rounding) / _SKIRT_GRAIN) + 1) * _SKIRT_GRAIN


def is_needed(source: object, layout: Layout) -> bool:
    shares_skirt = (
        layout.format == "glb" and layout.lods > 1 and not isinstance(source, EndlessWorld)
    )
    return layout.format in SIXTEEN_BIT_FORMATS or shares_skirt


def read_heights(source: Ground, key: Key, lod: int = 0) -> FloatArray:
    """A chunk's samples as `[z, x]`, which is Bullet's order."""
    if isinstance(source, EndlessWorld):
        return endless.heights_of(source.chunk(*key, lod))
    ground = source.heightfield(*key, "bullet", lod=lod)
    return ground.heights.reshape(ground.samples)


def _widest_gap(heights: FloatArray, lods: int) -> float:
    edges = np.array([heights[0], heights[-1], heights[:, 0], heights[:, -1]], np.float64)
    along = np.arange(edges.shape[1] - 1)
    drawn = []
    for stride in (2**lod for lod in range(lods)):
        # Not np.interp, which may fuse its multiply and add on some CPUs.
        past = along % stride
        start, end = edges[:, along - past], edges[:, along - past + stride]
        drawn.append(start + (end - start) * (past / stride))
    return float(np.ptp(drawn, axis=0).max())


def extremes(heights: FloatArray) -> tuple[float, float]:
    """Adding zero drops the sign of a zero, which NumPy picks differently on each CPU."""
    return float(heights.min()) + 0.0, float(heights.max()) + 0.0


def survey_tile(source: Ground, key: Key, lods: int) -> Survey:
    if isinstance(source, EndlessWorld):  # Its coarse LODs are not samples of the finest.
        levels = [read_heights(source, key, lod).ravel() for lod in range(lods)]
        return Survey(1, *extremes(np.concatenate(levels)))
    heights = read_heights(source, key)
    return Survey(1, *extremes(heights), _widest_gap(heights, lods))
