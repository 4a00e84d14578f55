"""An endless world's chunks as a bake's tiles."""

import json

import numpy as np
from numpy.typing import NDArray

from .. import shapes
from .._core.arrays import FloatArray
from .._core.errors import ArgumentError
from .._core.library import lib
from .._endless.world import EndlessWorld
from .._mesh.mesh import Mesh
from .._scene.fittings import Collider
from .._scene.scene import Scene
from .._terrain.chunk import Chunk
from .layout import Key

CELLS: int = lib.CRATON_ENDLESS_CHUNK_CELLS
MOST_LODS: int = lib.CRATON_MAX_ENDLESS_CHUNK_LOD + 1

_SKIRT_MARGIN = 0.25  # Metres.


def check_tiling(tile: int | None, step: float | None) -> None:
    if step is not None or tile not in (None, CELLS):
        raise ArgumentError(
            f"an endless world's tiles are its chunks, of {CELLS} cells of 3 m;"
            " leave out tile and step"
        )


def stored_recipe(recipe: str) -> str:
    """Without the cache's size, so that a bake can be resumed with another."""
    key = '"cache_size":'
    if "cache_size" not in json.loads(recipe):
        return recipe
    start = recipe.index(key, recipe.index('"version":'))
    return recipe[:start] + recipe[recipe.index('"', start + len(key)) :]


def heights_of(chunk: Chunk) -> FloatArray:
    side = (CELLS >> chunk.lod) + 1
    return chunk.mesh.positions[:, 1].reshape(side, side).copy()


def _rim(lod: int) -> NDArray[np.intp]:
    """The vertices round a chunk, running right as seen from outside. The first is last too."""
    side = (CELLS >> lod) + 1
    grid = np.arange(side * side).reshape(side, side)
    return np.concatenate([grid[-1], grid[-2::-1, -1], grid[0, -2::-1], grid[1:, 0]])


def _skirt_depth(chunks: list[Chunk]) -> float:
    """A neighbour has the same edge at each LOD, so the tile's own LODs show every gap."""
    along = np.arange(4 * CELLS)
    drawn = []
    for chunk in chunks:
        rim = chunk.mesh.positions[_rim(chunk.lod), 1].astype(np.float64)
        before, past = np.divmod(along, 2**chunk.lod)
        drawn.append(rim[before] + (rim[before + 1] - rim[before]) * (past / 2**chunk.lod))
    return float(np.ptp(drawn, axis=0).max()) + _SKIRT_MARGIN


def _skirt(chunk: Chunk, depth: float) -> Mesh:
    rim = _rim(chunk.lod)
    top = chunk.mesh.positions[rim].astype(np.float64)
    skirt = shapes.ribbon([top, top - (0, depth, 0)])
    if chunk.mesh.colors is not None:
        skirt.colors = np.tile(chunk.mesh.colors[rim], (2, 1))
    return skirt


def _as_glb(chunk: Chunk, skirt: float) -> bytes:
    scene = Scene()
    scene.add(chunk.mesh, "ground", kind="ground", colliders=Collider("mesh"))
    if skirt:
        scene.add(_skirt(chunk, skirt), "skirt", kind="ground")
    scene.add(chunk.scene, "things")
    return scene.to_glb(sun=False)


def scene_files(world: EndlessWorld, key: Key, lods: int) -> list[tuple[FloatArray, bytes]]:
    """The heights and the GLB file of a tile at each LOD."""
    chunks = [world.chunk(*key, lod) for lod in range(lods)]
    skirt = _skirt_depth(chunks) if lods > 1 else 0.0
    return [(heights_of(chunk), _as_glb(chunk, skirt)) for chunk in chunks]
