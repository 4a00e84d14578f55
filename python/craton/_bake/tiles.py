"""Making one tile's files, in memory."""

import hashlib
import tempfile
from pathlib import Path
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import FloatArray
from .._endless.world import EndlessWorld
from .._heightmap.heightmap import Heightmap
from . import endless
from .ground import Ground
from .layout import Key, Layout
from .survey import extremes, read_heights

FULL_SCALE = 65535


class Tile(NamedTuple):
    """One file of a bake, as its list of tiles describes it.

    Attributes:
        origin: x, y and z of its corner of least x and z, at y = 0.
        min, max: Its ground's heights, without any skirt.
    """

    x: int
    z: int
    lod: int
    origin: tuple[float, float, float]
    min: float
    max: float
    bytes: int
    sha256: str


def _as_png(levels: NDArray[np.uint16]) -> bytes:
    """By the library's own compressor, as zlib's bytes differ from one build to the next."""
    with tempfile.TemporaryDirectory(prefix="craton-") as folder:
        path = Path(folder, "tile.png")
        Heightmap(levels / FULL_SCALE).save(path)
        return path.read_bytes()


def _encode(heights: FloatArray, format: str, height_range: tuple[float, float] | None) -> bytes:
    if height_range is None:
        return heights.astype("<f4", copy=False).tobytes()
    low, high = height_range
    scale = FULL_SCALE / (high - low) if high > low else 0.0
    levels = ((heights.astype(np.float64) - low) * scale + 0.5).astype("<u2")
    return _as_png(levels) if format == "png" else levels.tobytes()


def make_tile(
    source: Ground, key: Key, layout: Layout, height_range: tuple[float, float] | None
) -> list[tuple[Tile, bytes]]:
    """Its file at each LOD."""
    files = []
    scenes = []
    if layout.format == "glb" and isinstance(source, EndlessWorld):
        scenes = endless.scene_files(source, key, layout.lods)
    for lod in range(layout.lods):
        x, z = (index * layout.tile_size for index in key)
        if scenes:
            heights, content = scenes[lod]
        elif layout.format == "glb":
            chunk = source.chunk(*key, lod)
            heights = chunk.mesh.positions[: ((layout.cells >> lod) + 1) ** 2, 1]
            x, _, z = chunk.origin.tolist()
            content = chunk.mesh.to_glb()
        else:
            heights = read_heights(source, key, lod)
            content = _encode(heights, layout.format, height_range)
        digest = hashlib.sha256(content).hexdigest()
        tile = Tile(*key, lod, (x, 0.0, z), *extremes(heights), len(content), digest)
        files.append((tile, content))
    return files
