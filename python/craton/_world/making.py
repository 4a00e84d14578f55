"""A whole world in one call."""

import os
from collections.abc import Mapping
from typing import Any, TypeAlias

from .._core.arguments import PathLike
from .._core.random import Seed
from .._field.field import Field
from .._heightmap.heightmap import Heightmap
from .._io.heightmaps import read_heightmap
from .world import World

Choice: TypeAlias = Mapping[str, Any] | bool | None
STAGES = ("erosion", "water", "biomes", "villages", "roads", "ground", "forests", "dungeon", "spawn")


def world(seed: Seed = 0, land: str | PathLike | Field | Heightmap = "island", **options: Any) -> World:
    """A whole world from a seed."""
    choices = {name: options.pop(name, None) for name in STAGES}
    options |= options.pop("landform", {})
    if isinstance(land, os.PathLike) or (isinstance(land, str) and "." in land):
        land = read_heightmap(land)
    if isinstance(land, Heightmap) and choices["erosion"] is None:
        choices["erosion"] = False
    made = World.landform(land, seed=seed, **options)
    for name, choice in choices.items():
        if choice is not False and hasattr(made, f"add_{name}"):
            made = getattr(made, f"add_{name}")(**(choice if isinstance(choice, Mapping) else {}))
    return made
