"""Heights and normals under positions, for anything that shows ground."""

from collections.abc import Callable
from typing import Any

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import as_number
from .._core.arrays import as_paired, empty, pointer
from .._core.calls import call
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

    xs, zs = as_paired(x=x, z=z)
    shape = (*xs.shape, 3) if normals else xs.shape
    values = empty(shape, np.float64) if xs.size > 1 else np.empty(shape)
    results = (ffi.NULL, pointer(values)) if normals else (pointer(values), ffi.NULL)
    call(function, owner, pointer(xs), pointer(zs), xs.size, *options, *results)
    return values if shape else float(values)
