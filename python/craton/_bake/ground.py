"""The terrain or the endless world whose chunks are a bake's tiles."""

import json
from functools import lru_cache
from typing import Any, TypeAlias

from .._core.arguments import as_count, as_number
from .._core.errors import ArgumentError
from .._endless.world import EndlessWorld
from .._field.field import Field
from .._io.recipes import kind_of
from .._terrain.terrain import Terrain

Ground: TypeAlias = Terrain | EndlessWorld

_USUAL_CELLS = 256


def _changed(recipe: str, **options: Any) -> str:
    # An integer would lose the sign of "-0", which C writes for a negative zero.
    root = json.loads(recipe, parse_int=lambda text: -0.0 if text == "-0" else int(text))
    return json.dumps(root | options)


def _with_chunk_cells(terrain: Terrain, recipe: str, cells: int | None) -> str:
    """Only a power of two leaves the distance between samples the same to the bit."""
    resolution = terrain.resolution
    if cells is None:
        cells = resolution
        while cells < _USUAL_CELLS:
            cells *= 2
    factor, rest = divmod(max(cells, resolution), min(cells, resolution))
    if rest or factor.bit_count() != 1:
        raise ArgumentError(
            f"tile must be the terrain's resolution of {resolution} times a power of two,"
            f" such as {2 * resolution} or {4 * resolution}, got {cells}"
        )
    if cells == resolution:
        return recipe
    return _changed(
        recipe,
        resolution=cells,
        chunk_size=terrain.chunk_size * (cells / resolution),
        texture_size=json.loads(recipe).get("texture_size") or terrain.chunk_size,
    )


def in_tiles(source: Field | Terrain, recipe: str, tile: int | None, step: float | None) -> str:
    """The recipe of the same ground, with chunks of `tile` cells a side."""
    cells = None if tile is None else as_count(tile, "tile")
    if cells == 0:
        raise ArgumentError("tile must be at least 1 cell, got 0")
    if isinstance(source, Terrain) and step is not None:
        raise ArgumentError("step is for a field; a terrain has its chunk_size and resolution")
    metres = 1.0 if step is None else as_number(step, "step")
    if isinstance(source, Terrain):
        recipe = _with_chunk_cells(source, recipe, cells)
    try:
        if isinstance(source, Field):
            cells = cells or _USUAL_CELLS
            recipe = Terrain(source, cells * metres, cells).to_json()
        ground_of(recipe)
    except ArgumentError as cause:
        raise ArgumentError(f"this tile or step makes no terrain: {cause}") from None
    return recipe


def skirt_of(recipe: str) -> float:
    return float(json.loads(recipe).get("skirt", 0))


def with_skirt(recipe: str, skirt: float) -> str:
    return _changed(recipe, skirt=skirt) if skirt else recipe


@lru_cache(maxsize=2)
def ground_of(recipe: str) -> Ground:
    """Tasks carry the recipe as text, and a process reads it once."""
    return (EndlessWorld if kind_of(recipe) == "endless" else Terrain).from_json(recipe)
