"""The library's limits, applied to an array's shape before the array is converted.

Converting copies, and an array that maps a file may be far larger than memory.
"""

from typing import Any

from numpy.typing import ArrayLike, NDArray

from .arrays import as_numbers
from .errors import LimitError
from .library import lib


def check_grid_size(width: int, height: int) -> None:
    side, total = lib.CRATON_MAX_GRID_SIDE, lib.CRATON_MAX_GRID_SAMPLES
    if max(width, height) > side or width * height > total:
        raise LimitError(
            f"{width} x {height} samples is past the limit of {side} a side and {total} in all"
        )


def check_count(count: int, things: str, most: int) -> None:
    if count > most:
        raise LimitError(f"{count} {things} are past the limit of {most}")


def within_grid_limit(values: ArrayLike, name: str) -> NDArray[Any]:
    array = as_numbers(values, name)
    if array.ndim == 2:
        check_grid_size(array.shape[1], array.shape[0])
    return array


def within_map_limit(values: ArrayLike, name: str) -> NDArray[Any]:
    array, side = as_numbers(values, name), lib.CRATON_MAX_TILE_MAP_SIDE
    if array.ndim == 2 and max(array.shape) > side:
        height, width = array.shape
        raise LimitError(f"{width} x {height} cells is past the limit of {side} a side")
    return array


def within_vertex_limit(values: ArrayLike, name: str, width: int) -> NDArray[Any]:
    """`width` numbers make a vertex."""
    array = as_numbers(values, name)
    check_count(array.size // width, "vertices", lib.CRATON_MAX_VERTICES)
    return array
