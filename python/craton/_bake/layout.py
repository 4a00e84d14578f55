"""Which tiles a bake has, and what they are called."""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TypeAlias

from .._core.arguments import as_number, as_vector
from .._core.errors import ArgumentError, LimitError

Key: TypeAlias = tuple[int, int]

FORMATS = ("r32", "r16", "raw", "png", "glb")
SIXTEEN_BIT_FORMATS = ("r16", "raw", "png")
MOST_TILES = 2**32


@dataclass(frozen=True)
class Layout:
    """Tile (x, z) covers from (x, z) times `tile_size` metres up to the next."""

    format: str
    cells: int
    tile_size: float
    first: Key
    count: Key
    lods: int

    @property
    def tile_count(self) -> int:
        return self.count[0] * self.count[1]

    @property
    def last(self) -> Key:
        return self.first[0] + self.count[0] - 1, self.first[1] + self.count[1] - 1

    @property
    def path_pattern(self) -> str:
        return "tiles/{lod}/{z}/{x}." + self.format

    def walk(self, skip: int = 0) -> Iterator[Key]:
        """The keys, west to east in rows from north to south."""
        for number in range(skip, self.tile_count):
            row, column = divmod(number, self.count[0])
            yield self.first[0] + column, self.first[1] + row

    def path(self, key: Key, lod: int) -> str:
        return self.path_pattern.format(x=key[0], z=key[1], lod=lod)

    def row(self, key: Key, lod: int) -> int:
        """A file's place in the list of tiles."""
        number = (key[1] - self.first[1]) * self.count[0] + key[0] - self.first[0]
        return number * self.lods + lod


def _as_metres(value: object, name: str) -> list[float]:
    pair = [as_number(part, name) for part in as_vector(value, 2, name)]
    if not all(map(math.isfinite, pair)):
        raise ArgumentError(f"{name} must be finite, got {value!r:.80}")
    return pair


def cover(
    size: float | Sequence[float], center: Sequence[float], tile_size: float
) -> tuple[Key, Key]:
    """The first of the whole tiles that cover a region, and how many there are along x and z."""
    slack = 1e-6  # So that rounding adds no row of tiles.
    first, count = [], []
    for length, middle in zip(_as_metres(size, "size"), _as_metres(center, "center"), strict=True):
        if length <= 0:
            raise ArgumentError(f"size must be above 0, got {length:g}")
        low, high = (middle - length / 2) / tile_size, (middle + length / 2) / tile_size
        if max(-low, high) >= 2**53:
            raise LimitError(f"a size of {length:g} round {middle:g} is past the terrain's limit")
        first.append(math.floor(low + slack))
        count.append(max(math.ceil(high - slack) - first[-1], 1))
    if count[0] * count[1] > MOST_TILES:
        raise LimitError(
            f"{count[0]:,} x {count[1]:,} tiles is past the limit of {MOST_TILES:,};"
            " take a smaller size or a larger tile"
        )
    return (first[0], first[1]), (count[0], count[1])
