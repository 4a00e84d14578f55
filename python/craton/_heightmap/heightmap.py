"""Finite ground: an array of heights, and the metres between them."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import as_count, as_number, as_vector
from .._core.arrays import FloatArray, as_array, pointer, view
from .._core.calls import context, create
from .._core.errors import ArgumentError
from .._core.handle import Handle
from .._core.library import lib


class Heightmap(Handle):
    """Finite ground, made from a copy of a `[z, x]` array whose row 0 is the north edge.

    `spacing` is the metres between samples: one number, or x and z.

    >>> ct.Heightmap([[0, 1, 2], [3, 4, 5]], spacing=(66, 93)).width
    3
    """

    __module__ = "craton"
    _kind = "heightmap"

    def __init__(self, heights: ArrayLike, *, spacing: float | Sequence[float] = 1.0) -> None:
        values = as_array(heights, np.float32, "heights")
        if values.ndim != 2:
            raise ArgumentError(f"heights must be a 2D array, [z, x], got shape {values.shape}")
        self._handle = create(
            self._kind,
            lib.craton_heightmap_create,
            context,
            pointer(values),
            as_count(values.shape[1], "width"),
            as_count(values.shape[0], "height"),
            *(as_number(step, "spacing") for step in as_vector(spacing, 2, "spacing")),
        )

    @property
    def width(self) -> int:
        """Samples along x."""
        return int(lib.craton_heightmap_width(self._handle))

    @property
    def height(self) -> int:
        """Samples along z."""
        return int(lib.craton_heightmap_height(self._handle))

    @property
    def spacing(self) -> tuple[float, float]:
        """Metres between samples, along x and z."""
        return (
            lib.craton_heightmap_spacing_x(self._handle),
            lib.craton_heightmap_spacing_z(self._handle),
        )

    @property
    def heights(self) -> FloatArray:
        """The heights themselves, float32 `[z, x]`. Writing to them changes the ground."""
        buffer = lib.craton_heightmap_heights(self._handle)
        return view(buffer, np.float32, (self.height, self.width))

    @property
    def voids(self) -> NDArray[np.bool_]:
        """Read-only `[z, x]`: True where the source had no data and the height was filled in."""
        shape = (self.height, self.width)
        buffer = lib.craton_heightmap_voids(self._handle)
        if not buffer:
            return np.broadcast_to(np.False_, shape)
        return view(buffer, np.bool_, shape, writable=False)
