"""The plot of a tile map. `TileMap` takes the function here as a method."""

from __future__ import annotations

from typing import TYPE_CHECKING, Any

import numpy as np

from .._core.arrays import as_array
from .._core.errors import ArgumentError
from .axes import add_legend, add_mark, draw_classes, map_axes
from .ground import as_length

if TYPE_CHECKING:
    from matplotlib.axes import Axes
    from numpy.typing import ArrayLike

    from .._tiles.paths import GridPath
    from .._tiles.tile_map import TileMap

TILES = {"wall": "#2f3340", "floor": "#eadfc4", "corridor": "#b3a78c", "door": "#c9772e"}


def plot_tiles(
    self: TileMap,
    ax: Axes | None = None,
    *,
    cell_size: float = 1,
    path: GridPath | ArrayLike | None = None,
    marks: bool = True,
    legend: bool = True,
    **style: Any,
) -> Axes:
    """Draws the tiles on matplotlib axes, where `to_scene` puts them, and returns the axes.

    Args:
        ax: None makes a new figure.
        cell_size: Metres along a cell.
        path: A `GridPath`, or rows of (x, y) cells, to draw as a line.
        marks: Marks the start and the exit.
        legend: Adds a legend.
        style: Options of matplotlib's `imshow`, such as `cmap`.

    >>> level = ct.dungeon(40, 30)
    >>> path = ct.PathGrid(level.to_costs()).find_path(level.start, level.exit)
    >>> level.plot(path=path).get_xlabel()
    'x, east (m)'
    """
    size = as_length(cell_size, "cell_size")
    rows: Any = getattr(path, "cells", path)
    cells = None if rows is None else as_array(rows, np.float64, "path")
    if cells is not None and cells.shape[1:] != (2,):
        raise ArgumentError(f"path must be rows of (x, y), got the shape {cells.shape}")
    ends = (self.start, self.exit) if marks else (None, None)

    ax = map_axes(ax)
    extent = 0, self.width * size, self.height * size, 0
    entries = draw_classes(ax, self.tiles, extent, TILES, **style)
    if cells is not None:
        entries += ax.plot(*((cells + 0.5) * size).T, color="#1f78d1", linewidth=2, label="path")
    for cell, look in zip(ends, (("start", "o", "#4cc36b"), ("exit", "s", "#e2483d")), strict=True):
        if cell is not None:
            entries.append(add_mark(ax, (cell[0] + 0.5) * size, (cell[1] + 0.5) * size, *look))
    if legend:
        add_legend(ax, entries)
    return ax
