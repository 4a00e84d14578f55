"""The first stage of a world: its land."""

from typing import TypeVar

from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.random import Seed
from .._heightmap.heightmap import Heightmap
from .base import WorldBase

LANDFORM = OptionTable("landform")

W = TypeVar("W", bound="Landform")


class Landform(WorldBase):
    @classmethod
    @keywords(LANDFORM)
    def landform(
        cls: type[W], land: Heightmap, *, seed: Seed = DEFAULT, sea_level: float | None = DEFAULT
    ) -> W:
        """Starts a world."""
        ground = Heightmap._handle_of(land, "land")
        return cls._create(lib.craton_world_from_heightmap, ground, LANDFORM.fill(locals()))
