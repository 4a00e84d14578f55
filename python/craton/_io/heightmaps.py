"""Heightmap files, in and out."""

from __future__ import annotations

from typing import TYPE_CHECKING

from .._core.arguments import PathLike, as_path
from .._core.calls import call
from .._core.library import ffi, lib

if TYPE_CHECKING:
    from .._heightmap.heightmap import Heightmap


def save_heightmap(heightmap: Heightmap, path: PathLike) -> tuple[float, float]:
    """Writes PNG, R16, RAW, R32 or NPY, and returns the heights that its 0 and 1 stand for."""
    extremes = ffi.new("double[2]")
    call(lib.craton_heightmap_save, heightmap._handle, as_path(path), extremes)
    return extremes[0], extremes[1]
