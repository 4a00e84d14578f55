"""A terrain in chunks that suit a page, its sea, and where to start on it."""

import json

import numpy as np
from numpy.typing import NDArray

from .._heightmap.meshing import GROUND_COLORS
from .._terrain.terrain import Terrain

_COMPASS = ((1, 0), (0, 1), (-1, 0), (0, -1))


class Land:
    """A snapshot of a terrain, with the same cells."""

    def __init__(self, terrain: Terrain, sea_level: float | None) -> None:
        recipe = json.loads(terrain.to_json())
        self.is_painted = "colors" in recipe or bool(recipe.get("layers"))
        if sea_level is None:
            sea_level = recipe.get("colors", {}).get("sea_level")
        if sea_level is not None and "colors" in recipe:
            # The page paints the water. Blue vertices under it would stain the beach.
            sand = recipe["colors"].get("sand_color", GROUND_COLORS.defaults["sand_color"])
            recipe["colors"].update(sea_level=sea_level, sea_color=sand)

        # A draw call costs more than its triangles, so chunks are about 128 m wide.
        cell = terrain.chunk_size / terrain.resolution
        cells = next((count for count in (128, 64, 32) if count * cell <= 192), 16)
        recipe.update(resolution=cells, chunk_size=cells * cell, skirt=0)
        self.terrain = Terrain.from_json(recipe)
        self.sea_level: float | None = sea_level

    def coarse_grid(self, x: float, z: float) -> tuple[NDArray[np.float64], ...]:
        """The x, z and height of a coarse grid round a place."""
        steps = np.linspace(-12, 12, 49) * self.terrain.chunk_size
        xs, zs = (axis.ravel() for axis in np.meshgrid(x + steps, z + steps))
        return xs, zs, self.terrain.height_at(xs, zs)

    def find_start(self) -> tuple[float, float]:
        """Dry, gentle ground near the origin, and above its surroundings for the view."""
        xs, zs, heights = self.coarse_grid(0, 0)
        is_wet = heights < (-np.inf if self.sea_level is None else self.sea_level + 3)
        steepness = 1 - self.terrain.normal_at(xs, zs)[:, 1]
        cost = np.hypot(xs, zs) / self.terrain.chunk_size + 100 * is_wet + 60 * steepness
        reach = self.terrain.chunk_size
        around = [self.terrain.height_at(xs + reach * dx, zs + reach * dz) for dx, dz in _COMPASS]
        cost += 25 * np.clip((np.max(around, axis=0) - heights) / reach, 0, 1)
        cost += 100 * (heights > np.percentile(heights, 85))  # Summits are bare.
        best = np.argmin(cost)
        return float(xs[best]), float(zs[best])

    def find_view(self, x: float, z: float) -> float:
        """The yaw, from +z towards +x, in which far land shows best over the near."""
        yaws = np.linspace(0, 2 * np.pi, 24, endpoint=False)[:, None]
        reach = np.geomspace(0.1, 12, 32) * self.terrain.chunk_size
        heights = self.terrain.height_at(x + np.sin(yaws) * reach, z + np.cos(yaws) * reach)
        rise = (heights - self.terrain.height_at(x, z)) / reach
        shown = rise[:, 24:].max(axis=1) - 1.5 * rise[:, :24].max(axis=1)
        shown -= 5 * np.maximum(rise.max(axis=1) - 0.15, 0)  # A higher skyline leaves no sky.
        if self.sea_level is not None:
            shown += 0.3 * (heights < self.sea_level).mean(axis=1)
        return float(yaws[np.argmax(shown), 0])
