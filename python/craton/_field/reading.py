"""Reading a field on grids and at points."""

from collections.abc import Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import ArrayLike

from .._core.arguments import as_count, as_integer, as_number, as_vector
from .._core.arrays import FloatArray, as_array, as_numbers, output, pointer
from .._core.calls import call
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib

Start: TypeAlias = int | Sequence[int]
Step: TypeAlias = float | Sequence[float]


def read_grid(
    field: CData, sizes: dict[str, int], start: Start, step: Step, out: FloatArray | None
) -> FloatArray:
    counts = [as_count(size, name) for name, size in sizes.items()]
    call(lib.craton_grid_check_size, *[*counts, 1][:3])
    starts = [as_integer(index, "start") for index in as_vector(start, len(counts), "start")]
    steps = [as_number(length, "step") for length in as_vector(step, len(counts), "step")]
    values = output(out, tuple(reversed(counts)), np.float32)
    read = lib.craton_field_grid if len(counts) == 2 else lib.craton_field_grid3
    call(read, field, *counts, starts, steps, pointer(values))
    return values


def read_points(
    field: CData, coordinates: Sequence[ArrayLike], out: FloatArray | None
) -> FloatArray | float:
    if len(coordinates) not in (2, 3):
        raise ArgumentError(f"a field takes (x, z) or (x, y, z), got {len(coordinates)} arguments")
    names = "xz" if len(coordinates) == 2 else "xyz"
    read = lib.craton_field_points if len(coordinates) == 2 else lib.craton_field_points3

    if out is None and all(isinstance(number, float | int) for number in coordinates):
        value = ffi.new("float *")
        call(read, field, *([number] for number in map(as_number, coordinates, names)), 1, value)
        return float(value[0])

    arrays = list(map(as_numbers, coordinates, names))
    try:
        shape = np.broadcast_shapes(*(array.shape for array in arrays))
    except ValueError:
        shapes = ", ".join(
            f"{name} {array.shape}" for name, array in zip(names, arrays, strict=True)
        )
        raise ArgumentError(f"the coordinates' shapes do not fit together: {shapes}") from None
    values = output(out, shape, np.float32)
    inputs = [as_array(np.broadcast_to(array, shape), np.float64, "a point") for array in arrays]
    if out is not None:
        inputs = [array.copy() if np.may_share_memory(array, out) else array for array in inputs]
    call(read, field, *map(pointer, inputs), values.size, pointer(values))
    return float(values) if out is None and shape == () else values
