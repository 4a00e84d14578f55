"""Heights and normals under positions, for anything that shows ground."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import as_number
from .._core.arrays import as_array, as_numbers, empty, pointer
from .._core.calls import call
from .._core.errors import ArgumentError
from .._core.library import CData, ffi


def read_surface(
    function: Callable[..., int],
    owner: CData,
    x: ArrayLike,
    z: ArrayLike,
    *options: object,
    normals: bool,
) -> Any:
    """Calls `function(owner, x, z, count, *options, heights, normals)` for one of the two."""
    if not normals and isinstance(x, float | int) and isinstance(z, float | int):
        height = ffi.new("double *")
        call(
            function, owner, [as_number(x, "x")], [as_number(z, "z")], 1, *options, height, ffi.NULL
        )
        return height[0]

    xs, zs = as_numbers(x, "x"), as_numbers(z, "z")
    if xs.shape != zs.shape:
        try:
            xs, zs = np.broadcast_arrays(xs, zs)
        except ValueError:
            raise ArgumentError(
                f"the coordinates' shapes do not fit together: x {xs.shape}, z {zs.shape}"
            ) from None
        xs, zs = np.array(xs, np.float64, order="C"), np.array(zs, np.float64, order="C")
    shape = (*xs.shape, 3) if normals else xs.shape
    values = empty(shape, np.float64) if xs.size > 1 else np.empty(shape)
    inputs = [pointer(as_array(axis, np.float64, "a position")) for axis in (xs, zs)]
    results = (ffi.NULL, pointer(values)) if normals else (pointer(values), ffi.NULL)
    call(function, owner, *inputs, xs.size, *options, *results)
    return values if shape else float(values)
