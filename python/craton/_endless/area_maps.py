"""An area's grid, the maps on it, and its plants."""

from functools import cached_property
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import bytes_of, view
from .._core.calls import create
from .._core.handle import Handle
from .._core.library import CData, lib
from .._heightmap.heightmap import Heightmap
from .._scene.instances import INSTANCE

T = TypeVar("T", bound=np.generic)


class AreaMaps(Handle):
    _kind = "area"

    @property
    def origin(self) -> NDArray[np.float64]:
        """x, y and z of its middle sample, at y = 0. It is within a cell of the `center`."""
        return np.array(list(self._grid.origin))

    @property
    def spacing(self) -> float:
        """Metres between its samples. The true ground has 3."""
        return float(self._grid.spacing)

    @property
    def size(self) -> tuple[float, float]:
        """Metres across its ground along x and z, which is up to 8 cells more than was asked."""
        side = (self._grid.resolution - 1) * self.spacing
        return side, side

    @property
    def heightmap(self) -> Heightmap:
        """A new copy of its ground, with rivers, plots and roads cut in."""
        return Heightmap._create(lib.craton_area_heightmap, self._handle)

    @property
    def water(self) -> NDArray[np.uint8]:
        """What lies at each sample: 0 dry land, 1 sea, 2 lake, 3 river."""
        return self._map("WATER", np.uint8)

    @property
    def water_level(self) -> NDArray[np.float32]:
        """The height of the nearest water's surface, or the sea's if none is near."""
        return self._map("WATER_LEVEL", np.float32)

    @property
    def water_distance(self) -> NDArray[np.float32]:
        """Metres to the nearest water, up to 96."""
        return self._map("WATER_DISTANCE", np.float32)

    @property
    def flow(self) -> NDArray[np.float32]:
        """The square metres that drain through each sample."""
        return self._map("FLOW", np.float32)

    @property
    def biomes(self) -> NDArray[np.uint8]:
        """Each sample's index in its world's `biome_names`."""
        return self._map("BIOMES", np.uint8)

    @property
    def moisture(self) -> NDArray[np.uint8]:
        """From 0 (parched) to 255 (sodden)."""
        return self._map("MOISTURE", np.uint8)

    @property
    def weights(self) -> NDArray[np.uint8]:
        """How much of each ground material shows, as `World.weights`."""
        return self._map("WEIGHTS", np.uint8, lib.CRATON_TEXTURE_COUNT)

    @property
    def biome_colors(self) -> NDArray[np.uint8]:
        """The wild ground's sRGB colours."""
        return self._map("BIOME_COLORS", np.uint8, 3)

    @property
    def colors(self) -> NDArray[np.uint8]:
        """The ground as it is drawn, in sRGB."""
        return self._map("COLORS", np.uint8, 3)

    @property
    def land_use(self) -> NDArray[np.uint8]:
        """A `LandUse` for each sample. All is wild where they are over 12 m apart."""
        return self._map("LAND_USE", np.uint8)

    @property
    def road_mask(self) -> NDArray[np.uint8]:
        """How much of each sample a road covers, to 255. It is 0 where they are over 6 m apart."""
        return self._map("ROAD_MASK", np.uint8)

    @property
    def forest_mask(self) -> NDArray[np.uint8]:
        """How much of each sample the crowns of its `plants` cover, from 0 to 255."""
        return self._map("FOREST_MASK", np.uint8)

    @cached_property
    def plants(self) -> NDArray[Any]:
        """The `position` from `origin`, `rotation` and `scale` of each plant and rock in `scene`.

        Off the true ground there are only large ones, and none where samples are over 12 m apart.
        """
        return np.frombuffer(bytes_of(self._buffer("PLANTS")), INSTANCE)

    @cached_property
    def species(self) -> NDArray[np.uint8]:
        """Each plant's index in its world's `species_names`."""
        return np.frombuffer(bytes_of(self._buffer("SPECIES")), np.uint8)

    @property
    def _grid(self) -> CData:
        return lib.craton_area_get_grid(self._handle)

    def _buffer(self, array: str) -> CData:
        which = getattr(lib, f"CRATON_WORLD_{array}")
        return create("buffer", lib.craton_area_buffer, self._handle, which)

    def _map(self, array: str, dtype: type[T], *channels: int) -> NDArray[T]:
        side = self._grid.resolution
        return view(self._buffer(array), dtype, (side, side, *channels), writable=False)
