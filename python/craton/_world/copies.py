"""The copies of a world's ground and dungeon, and noticing that they were written to.

A program may edit a copy to make something else of it, so it is writable. But one that expects the
world to change must be told. So when the world is next used, it warns and takes a new copy.
"""

import copy

import numpy as np
from numpy.typing import NDArray

from .._core.calls import warn
from .._core.library import CData, lib
from .._heightmap.heightmap import Heightmap
from .._tiles.tile_map import TileMap


def _nearest(metres: NDArray[np.float64], step: float, count: int) -> int | NDArray[np.intp]:
    """The index of the sample that is nearest to each place along one axis."""
    if metres.ndim == 0:  # NumPy would take ten times as long.
        return int(min(max(float(metres) / step + count / 2, 0), count - 1))
    reach = (count - 1) / 2 * step
    return np.asarray(metres.clip(-reach, reach) / step + count / 2, np.intp)


class Copies:
    def __init__(self, world: CData) -> None:
        self._world = world
        self._ground = Heightmap._share(lib.craton_world_heightmap(world))
        self._heights, self._spacing = self._ground.heights, self._ground.spacing
        self._heightmap: Heightmap | None = None
        self._dungeon: TileMap | None = None

    def heightmap(self) -> Heightmap:
        self._check_heightmap()
        self._heightmap = lent = self._heightmap or self._ground.copy()
        return lent

    def dungeon(self) -> TileMap | None:
        self._check_dungeon()
        self._dungeon = lent = self._dungeon or copy.deepcopy(self._level())
        return lent

    def check(self) -> None:
        self._check_heightmap()
        self._check_dungeon()

    def check_near(self, x: NDArray[np.float64], z: NDArray[np.float64]) -> None:
        """Looks only at the samples nearest to some places, so that a query stays cheap."""
        if (lent := self._heightmap) is None:
            return
        (rows, columns), (step_x, step_z) = self._heights.shape, self._spacing
        nearest = _nearest(z, step_z, rows), _nearest(x, step_x, columns)
        if np.count_nonzero(lent.heights[nearest] != self._heights[nearest]):
            self._check_heightmap()

    def _level(self) -> TileMap | None:
        level = lib.craton_world_dungeon(self._world)
        return TileMap._share(level) if level else None

    def _check_heightmap(self) -> None:
        lent = self._heightmap
        if lent is not None and not np.array_equal(lent.heights, self._heights):
            self._heightmap = None
            warn(
                "world.heightmap is a copy, so the world ignores what was written to it; edit"
                " `ground = world.heightmap.copy()` and settle that with `ct.world(seed, ground)`"
            )

    def _check_dungeon(self) -> None:
        lent = self._dungeon
        if lent is not None and (own := self._level()) and (lent.tiles != own.tiles).any():
            self._dungeon = None
            warn(
                "world.dungeon is a copy, so the world ignores what was written to it; edit"
                " `level = copy.deepcopy(world.dungeon)` and add `level.to_scene()` to world.scene"
            )
