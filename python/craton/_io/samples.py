"""What Python's libraries decode, on its way to the C code that makes heights of it."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.calls import context, create
from .._core.errors import FormatError
from .._core.library import CData, ffi, lib
from .._core.limits import check_grid_size

_SAMPLE_TYPES = {
    np.dtype(np.uint8): lib.CRATON_SAMPLE_UINT8,
    np.dtype(np.uint16): lib.CRATON_SAMPLE_UINT16,
    np.dtype(np.int16): lib.CRATON_SAMPLE_INT16,
    np.dtype(np.float32): lib.CRATON_SAMPLE_FLOAT32,
}


@dataclass
class Samples:
    """A `craton_samples`. `values` is `[row, column]` or `[row, column, channel]`."""

    values: NDArray[Any]
    full_scale: float = 0
    nodata: float | None = None
    spacing: tuple[float, float] = (0, 0)
    latitude: float | None = None
    """Given if the spacing is in degrees."""
    scale: float = 1
    offset: float = 0
    unit: float = 1
    is_elevation: bool = False
    is_lossy: bool = False

    def measure_in(self, unit: float) -> None:
        """Sets the metres in a unit of height, which are negative for depths."""
        self.unit = abs(unit)
        if unit < 0:
            self.scale, self.offset = -self.scale, -self.offset

    def to_heightmap(self, options: CData) -> CData:
        native = self.values.dtype.newbyteorder("=")
        with np.errstate(over="ignore"):
            values = np.ascontiguousarray(
                self.values, native if native in _SAMPLE_TYPES else np.dtype(np.float32)
            )
        data = ffi.from_buffer(values)
        members = {
            "struct_size": ffi.sizeof("craton_samples"),
            "data": data,
            "width": values.shape[1],
            "height": values.shape[0],
            "channels": values.shape[2] if values.ndim == 3 else 1,
            "type": _SAMPLE_TYPES[values.dtype],
            "has_nodata": self.nodata is not None,
            "nodata": self.nodata or 0,
            "full_scale": self.full_scale,
            "spacing": self.spacing,
            "latitude": self.latitude or 0,
            "in_degrees": self.latitude is not None,
            "is_elevation": self.is_elevation,
            "scale": self.scale,
            "offset": self.offset,
            "unit": self.unit,
            "is_lossy": self.is_lossy,
        }
        samples = ffi.new("craton_samples *", members)
        return create("heightmap", lib.craton_heightmap_from_samples, context, samples, options)


def check_size(width: int, height: int) -> None:
    """Refuses what a header declares, before anything that large is allocated."""
    if width < 1 or height < 1:
        raise FormatError(f"the header gives a size of {width} x {height}")
    check_grid_size(width, height)
