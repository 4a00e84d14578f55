"""Plots of heights and of fields. `Heightmap` and `Field` take the functions here as methods."""

from __future__ import annotations

import math
from collections.abc import Sequence
from typing import TYPE_CHECKING, Any

import numpy as np

from .._core.arguments import as_count, as_number, as_vector
from .._core.errors import ArgumentError
from .axes import MAX_SAMPLES, Extent, add_colorbar, draw_image, map_axes, matplotlib, sample_extent

if TYPE_CHECKING:
    from matplotlib.axes import Axes

    from .._field.field import Field
    from .._heightmap.heightmap import Heightmap

LAND = ("#5c8f55", "#93b06a", "#d3cb8e", "#c4a172", "#9c8572", "#c9c2bb", "#ffffff")
SEA = ("#1f4a72", "#3f7ca6", "#9ccbdc")
SUNLIGHT, SHADOW = np.array([[255, 252, 235], [16, 22, 44]], np.uint8)


def _tints(low: float, high: float, sea_level: float | None) -> Any:
    """A color map for heights from `low` to `high`, which breaks sharply at the shore."""
    blend = matplotlib("colors").LinearSegmentedColormap.from_list
    if sea_level is None or sea_level < low:
        return blend("land", LAND)
    if sea_level >= high:
        return blend("sea", SEA)
    steps = 4096
    wet = min(int((sea_level - low) / (high - low) * steps) + 1, steps - 1)
    sea = blend("sea", SEA)(np.linspace(0, 1, wet) if wet > 1 else [0.6])
    land = blend("land", LAND)(np.linspace(0, 1, steps - wet))
    return matplotlib("colors").ListedColormap(np.vstack([sea, land]), "coast")


def _reduced(ground: Heightmap) -> Heightmap:
    if max(ground.width, ground.height) <= MAX_SAMPLES:
        return ground
    return ground.resample(min(ground.width, MAX_SAMPLES), min(ground.height, MAX_SAMPLES))


def draw_hillshade(
    ax: Axes, ground: Heightmap, extent: Extent, strength: float, sea_level: float | None
) -> None:
    """Lays light from the north-west over what is drawn. Level ground keeps its color."""
    surface = _reduced(ground).copy()
    if sea_level is not None:
        heights = surface.heights
        np.maximum(heights, min(sea_level, float(heights.max())), out=heights)
    east, up, south = np.moveaxis(surface.normal_map(), 2, 0)
    facing = -(east + south) / np.maximum(up, 1e-30)
    # Scaled by the map's own slopes, so that a plain reads as well as a range.
    slopes = np.abs(facing[facing != 0])
    typical = float(np.percentile(slopes, 75)) if slopes.size else 1.0
    light = np.tanh(facing / typical * 0.8)
    veil = np.empty((*light.shape, 4), np.uint8)
    veil[..., :3] = np.where(light[..., None] > 0, SUNLIGHT, SHADOW)
    veil[..., 3] = np.maximum(0.35 * light, -0.6 * light) * (255 * strength)
    draw_image(ax, veil, extent)


def draw_heights(
    ax: Axes,
    ground: Heightmap,
    extent: Extent,
    *,
    sea_level: float | None,
    hillshade: bool,
    legend: bool,
    **style: Any,
) -> None:
    ground = _reduced(ground)
    heights = ground.heights
    low, high = (
        float(extreme()) if style.get(name) is None else as_number(style[name], name)
        for name, extreme in (("vmin", heights.min), ("vmax", heights.max))
    )
    look = {"cmap": _tints(low, high, sea_level), "interpolation_stage": "rgba"}
    image = draw_image(ax, heights, extent, **(look | style))
    if hillshade:
        draw_hillshade(ax, ground, extent, 1, sea_level)
    if legend:
        add_colorbar(ax, image, "height (m)")


def _finite(value: Any, name: str) -> float:
    number = as_number(value, name)
    if not math.isfinite(number):
        raise ArgumentError(f"{name} must be finite, got {number}")
    return number


def as_length(value: Any, name: str) -> float:
    length = _finite(value, name)
    if length <= 0:
        raise ArgumentError(f"{name} must be above 0, got {length:g}")
    return length


def plot_heightmap(
    self: Heightmap,
    ax: Axes | None = None,
    *,
    sea_level: float | None = None,
    hillshade: bool = True,
    legend: bool = True,
    **style: Any,
) -> Axes:
    """Draws the heights on matplotlib axes and returns them. The middle is at 0, as in `to_mesh`.

    Args:
        ax: None makes a new figure.
        sea_level: Ground at or below it is drawn as water.
        hillshade: Lights the relief from the north-west.
        legend: Adds a color bar.
        style: Options of matplotlib's `imshow`, such as `cmap`, `vmin` and `vmax`.

    >>> axes = ct.heightmap(41, 21, max=90, spacing=10).plot(sea_level=20)
    >>> axes.get_xlabel()
    'x, east (m)'
    """
    sea = None if sea_level is None else _finite(sea_level, "sea_level")
    ax = map_axes(ax)
    x, z = self.spacing
    size = max(self.width - 1, 1) * x, max(self.height - 1, 1) * z
    extent = sample_extent(np.minimum(self.heights.shape, MAX_SAMPLES).tolist(), size)
    draw_heights(ax, self, extent, sea_level=sea, hillshade=hillshade, legend=legend, **style)
    return ax


def plot_field(
    self: Field,
    ax: Axes | None = None,
    *,
    width: float = 1000,
    depth: float | None = None,
    center: Sequence[float] = (0, 0),
    resolution: int = 512,
    hillshade: bool = False,
    sea_level: float | None = None,
    legend: bool = True,
    **style: Any,
) -> Axes:
    """Draws a stretch of the field on matplotlib axes, and returns them.

    Args:
        ax: None makes a new figure.
        width, depth: Metres along x and z. Without a depth it is a square.
        center: The x and z of its middle.
        resolution: Samples along the longer side, from 2 to 2,049.
        hillshade: Takes the values as heights, and lights them from the north-west.
        sea_level: Takes them as heights, with water at and below this one.
        legend: Adds a color bar.
        style: Options of matplotlib's `imshow`, such as `cmap`, `vmin` and `vmax`.

    >>> axes = ct.noise().plot(width=400, depth=200, resolution=64, cmap="gray")
    >>> axes.get_xlabel()
    'x, east (m)'
    """
    from .._heightmap.heightmap import Heightmap  # Heightmaps are built on fields.

    size = as_length(width, "width"), as_length(width if depth is None else depth, "depth")
    x, z = (_finite(axis, "center") for axis in as_vector(center, 2, "center"))
    sea = None if sea_level is None else _finite(sea_level, "sea_level")
    samples = as_count(resolution, "resolution")
    if not 2 <= samples <= MAX_SAMPLES:
        raise ArgumentError(f"resolution must be 2 to {MAX_SAMPLES}, got {samples}")
    columns, rows = (max(round(samples * length / max(size)), 2) for length in size)
    step = size[0] / columns, size[1] / rows
    west, north = x - size[0] / 2, z - size[1] / 2
    moved = self.translate(-west - step[0] / 2, -north - step[1] / 2)
    values = moved.grid(columns, rows, step=step)

    ax = map_axes(ax)
    extent = west, west + size[0], north + size[1], north
    if hillshade or sea is not None:
        ground = Heightmap(values, spacing=step)
        draw_heights(ax, ground, extent, sea_level=sea, hillshade=hillshade, legend=legend, **style)
    else:
        image = draw_image(ax, values, extent, **style)
        if legend:
            add_colorbar(ax, image, "value")
    return ax
