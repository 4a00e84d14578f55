"""The first stage of a world: its land."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import TypeVar

from .._core.arguments import PathLike
from .._core.calls import context
from .._core.errors import ArgumentError
from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords, unknown_name
from .._core.random import Seed, keeps_seed_text
from .._field.field import Field
from .._heightmap.heightmap import Heightmap
from .._io.heightmaps import read_heightmap
from .base import WorldBase

LANDFORM = OptionTable("landform")

W = TypeVar("W", bound="Landform")


def is_shape(land: object) -> bool:
    return isinstance(land, str) and land in LANDFORM.choices("shape")


def wants_erosion(land: object) -> bool:
    """By default. A heightmap or a file is finished ground."""
    return land is None or isinstance(land, Field) or is_shape(land)


def own_land(land: object) -> Field | Heightmap | None:
    """The user's own land, read if it is a path, or None if the seed is to make it."""
    if land is None or is_shape(land):
        return None
    if isinstance(land, str) and land.isalpha() and not Path(land).exists():
        raise unknown_name("land", land, LANDFORM.choices("shape"))
    if isinstance(land, str | os.PathLike):
        return read_heightmap(land)
    if isinstance(land, Field | Heightmap):
        return land
    raise ArgumentError(
        'land must be "island", "inland", a Field, a Heightmap or a path, '
        f"got {type(land).__name__}"
    )


class Landform(WorldBase):
    @classmethod
    @keeps_seed_text
    @keywords(LANDFORM)
    def landform(
        cls: type[W],
        land: Field | Heightmap | PathLike | None = None,
        *,
        seed: Seed = DEFAULT,
        shape: str = DEFAULT,
        resolution: int | None = DEFAULT,
        size: float | None = DEFAULT,
        peak: float | None = DEFAULT,
        sea_level: float | None = DEFAULT,
        center: Sequence[float] = DEFAULT,
        no_sea: bool = DEFAULT,
    ) -> W:
        """Starts a world, on land that is made from the seed or on your own.

        Args:
            land: "island" or "inland", a field of heights in metres, a heightmap, or the path
                of an elevation file. A heightmap is kept as it is, but for the options you give.
            seed: Of the whole world.
            shape: "island" or "inland", where no `land` is given.
            resolution: Samples along the longer side. None is 1,025.
            size: Metres along a side. None is 3,072. From a heightmap it cuts a window.
            peak: Metres from the sea, or without one from the lowest ground, up to the highest.
            sea_level: None is 0 for an island made from the seed and for elevations with a coast,
                and no sea for other land.
            center: The x and z of the world's middle in a field, or from a heightmap's middle.
            no_sea: Leaves dry what would be sea by default.

        >>> ct.World.landform(seed="skye", resolution=129).heightmap.spacing
        (24.0, 24.0)
        """
        options = LANDFORM.fill(locals() | ({"shape": land} if is_shape(land) else {}))
        own = own_land(land)
        if own is None:
            return cls._create(lib.craton_world_from_seed, context, options)
        if isinstance(own, Field):
            return cls._create(lib.craton_world_from_field, own._handle, options)
        return cls._create(lib.craton_world_from_heightmap, own._handle, options)
