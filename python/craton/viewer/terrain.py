"""Endless terrain in the viewer, under a style."""

import math
from collections.abc import Sequence

import numpy as np

from .._core.arguments import as_vector
from .._core.handle import Handle
from .._core.library import lib
from .._core.options import OptionTable
from .._mesh.mesh import Mesh
from .._scene.environment import Environment, as_environment
from .._scene.scene import Scene
from .._style.style import StyleLike, as_style
from .._terrain.chunk import Chunk
from .._terrain.streamer import Streamer
from .._terrain.terrain import Terrain
from .streamed import FARTHEST, StreamedSubject, within
from .terrain_land import Land

COVER = OptionTable("cover")

_LOD_DISTANCES = (1.5, 2.9, 5, 9)
_USUAL_CHUNK_SIZE = 128
_COVER_SPACING = 3
_STYLE_RELIEF = 600
"""Metres of land that a style's tree line suits at a scale of 1."""
_ABOVE_THE_SHORE = 20
"""Metres above the sea at which a style sees the lowest ground of a land that has none."""


class Cover(Handle):
    _kind = "cover"

    def chunk(self, chunk: Chunk, lod: int) -> Scene:
        return Scene._create(lib.craton_cover_chunk, self._handle, chunk._handle, lod)


class TerrainSubject(StreamedSubject):
    """A terrain as it is now. `ct.show` describes the options."""

    title = "Endless terrain"

    def __init__(
        self,
        terrain: Terrain,
        *,
        start: Sequence[float] | None = None,
        view_distance: float | None = None,
        style: StyleLike | None = None,
        trees: float = 1,
        sea_level: float | None = None,
        environment: Environment | str = "morning",
    ) -> None:
        if sea_level is not None:
            sea_level = within(sea_level, "sea_level", -1e9, 1e9)
        self._trees = within(float(trees) if isinstance(trees, bool) else trees, "trees", 0, 1)
        self._land = land = Land(terrain, sea_level)
        self._keeps_paint = land.is_painted and style is None
        size = land.terrain.chunk_size
        self.sea_level = land.sea_level

        place = land.find_start() if start is None else as_vector(start, 2, "start")
        x, z = (within(at, "start", -FARTHEST, FARTHEST) for at in place)
        heights = land.coarse_grid(x, z)[2]
        if view_distance is None:
            # Tall land needs room to be seen whole.
            self._radius = 28.0 if np.ptp(heights) > 3 * size else 17.0
        else:
            metres = within(view_distance, "view_distance", 1, 1e9)
            self._radius = min(max(metres / size + 1.5, 4), 40)
        base = heights.min() - _ABOVE_THE_SHORE if self.sea_level is None else self.sea_level
        options = {
            "style": None if style is None else as_style(style),
            "sea": self.sea_level is not None,
            "base": float(base),
            "scale": float(np.clip((heights.max() - base) / _STYLE_RELIEF, 0.5, 4)),
        }
        filled = COVER.fill(options)
        self._cover = Cover._create(lib.craton_cover_create, land.terrain._handle, filled)
        self.environment = as_environment(environment)
        super().__init__(size, (x, z))
        self.spawn = (*self._to_page(x, land.terrain.height_at(x, z), z), land.find_view(x, z))

    def _new_streamer(self) -> Streamer:
        return self._land.terrain.streamer(
            self._radius, self._radius + 1, _LOD_DISTANCES, lod_hysteresis=1
        )

    def _cover_lod(self, lod: int) -> int:
        """It goes by the chunk's distance in metres, but the walker's own have all that fits."""
        finest = math.ceil(math.log2(self._size / _COVER_SPACING / lib.CRATON_MAX_COVER_CELLS))
        usual = lod and lod - 1 + math.floor(math.log2(self._size / _USUAL_CHUNK_SIZE))
        return min(max(usual, finest, 0), int(lib.CRATON_MAX_COVER_LOD))

    def _look_of(self, chunk: Chunk) -> tuple[Mesh, Scene]:
        if self._keeps_paint and not self._trees:
            return chunk.mesh, Scene()
        scene = self._cover.chunk(chunk, self._cover_lod(chunk.lod))
        ground = scene.children[0].mesh
        assert ground is not None
        scene.remove("/ground")
        if self._trees < 1:
            _thin(scene, self._trees)
        return chunk.mesh if self._keeps_paint else ground, scene


def _thin(scene: Scene, share: float) -> None:
    """By where they stand, so that every LOD keeps the same plants."""
    for node in scene.walk():
        if (instances := node.instances) is not None:
            is_kept = (instances["position"][:, ::2] @ (7.31, 11.17)) % 1 < share
            if is_kept.any():
                node.instances = instances[is_kept]
            else:
                node.remove()
