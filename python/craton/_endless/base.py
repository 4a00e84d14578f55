"""What every part of an endless world builds on."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import as_count, as_number, as_vector
from .._core.arrays import as_paired, empty, pointer
from .._core.calls import call
from .._core.handle import Handle
from .._core.library import lib
from .._heightmap.heightmap import Heightmap


class EndlessBase(Handle):
    _kind = "endless_world"

    def height_at(self, x: ArrayLike, z: ArrayLike) -> Any:
        """The height on the true ground's triangles, for numbers or arrays.

        It makes the ground under each point, which can take a second where nothing near has been
        made. For wide land use `heightmap`, and in a game's frame a streamer's `height_at`.

        >>> ct.EndlessWorld(7, sea=ct.constant(1)).height_at(1e9, 0) < 0
        True
        """
        east, south = as_paired(x=x, z=z)
        heights = empty(east.shape, np.float64)
        points = pointer(east), pointer(south), east.size
        call(lib.craton_endless_world_heights_at, self._handle, *points, pointer(heights))
        return heights if heights.ndim else float(heights)

    def heightmap(
        self, center: Sequence[float] = (0, 0), size: float = 8000, resolution: int = 401
    ) -> Heightmap:
        """The heights of a square, `size` metres and `resolution` samples along a side.

        It is as coarse as its samples. If they are under 6 m apart it is the true ground. From
        12 m it has no river beds, plots or roads, and is quick.

        >>> ct.EndlessWorld(7).heightmap((1e9, 0), size=37000, resolution=65).heights.shape
        (65, 65)
        """
        return Heightmap._create(
            lib.craton_endless_world_heightmap,
            self._handle,
            *as_vector(center, 2, "center"),
            as_number(size, "size"),
            as_count(resolution, "resolution"),
        )
