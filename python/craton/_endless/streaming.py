"""An endless world in chunks round a player."""

from collections.abc import Sequence
from typing import Any, NamedTuple

from .._core.arguments import as_count, as_vector
from .._core.calls import create
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.tuples import public_tuple
from .._terrain.chunk import Chunk, new_spec
from .._terrain.streamer import Key, Planner, Streamer
from .base import EndlessBase

ENDLESS_STREAMER = OptionTable("endless_streamer")


@public_tuple
class EndlessChunkSpec(NamedTuple):
    """A chunk that an endless world's `Planner` wants built: the arguments of its `chunk`.

    Attributes:
        x, z: Its place, counted in chunks.
        lod: Its cells are `3 * 2 ** lod` metres wide.
        neighbor_lods: The LOD of its north, east, south and west edges.
        corner_lods: The LOD of its corners, clockwise from the north-west.

    >>> ct.EndlessWorld(7).planner().update(-1, 400, budget=1).added
    [EndlessChunkSpec(x=-1, z=1, lod=0, neighbor_lods=(0, 0, 0, 0), corner_lods=(0, 0, 0, 0))]
    """

    x: int
    z: int
    lod: int
    neighbor_lods: tuple[int, int, int, int]
    corner_lods: tuple[int, int, int, int]

    @property
    def key(self) -> Key:
        """Its x and z, as in `Changes.removed`."""
        return self.x, self.z


def _as_corner_lod(value: object) -> int:
    lod = as_count(value, "corner_lods")
    if lod > (most := lib.CRATON_MAX_ENDLESS_CHUNK_LOD):
        raise ArgumentError(f"corner_lods must be from 0 to {most}, got {lod}")
    return lod


class Streaming(EndlessBase):
    @property
    def chunk_size(self) -> float:
        """Metres along a chunk's side.

        >>> ct.EndlessWorld(7).chunk_size
        384.0
        """
        return float(lib.CRATON_ENDLESS_CHUNK_SIZE)

    def chunk(
        self,
        x: int,
        z: int,
        lod: int = 0,
        *,
        neighbor_lods: int | Sequence[int] | None = None,
        corner_lods: int | Sequence[int] | None = None,
        previous: Chunk | None = None,
    ) -> Chunk:
        """The ground from (x, z) times `chunk_size` up to the next chunk, and what stands on it.

        Args:
            lod: From 0, the true ground in cells of 3 m, to 6. Each has cells twice as wide as the
                last, and less on them.
            neighbor_lods: Those to the north (-z), east, south and west. An edge takes the heights
                of the coarser side.
            corner_lods: The coarsest that meets at each corner, clockwise from the north-west.
            previous: The chunk that this one replaces. If only their edges differ, the new one
                shares its scene, and is quick to build.

        >>> ct.EndlessWorld(7).chunk(3, -2, lod=5).mesh.triangle_count
        32
        """
        spec = new_spec(x, z, lod, neighbor_lods)
        if corner_lods is not None:
            spec.corner_lods = [*map(_as_corner_lod, as_vector(corner_lods, 4, "corner_lods"))]
        old = ffi.NULL if previous is None else Chunk._original(previous, "previous")
        return Chunk._create(lib.craton_endless_world_chunk, self._handle, spec, old)

    @keywords(ENDLESS_STREAMER)
    def streamer(
        self,
        view_distance: float = DEFAULT,
        *,
        detail: float = DEFAULT,
        background: bool = DEFAULT,
    ) -> Streamer:
        """Follows a player, keeping the ground round them loaded, with all that stands on it.

        Args:
            view_distance: Metres within which no edge shows, once nothing is pending.
            detail: Scales the distances at which LODs change. At 1, a change moves the ground by
                a few pixels of 1080. The nine chunks round the player are always at LOD 0.
            background: Build on another thread. An update then reports what earlier ones started,
                or raises their error.

        >>> ct.EndlessWorld(7).streamer(view_distance=2000).update(0, 0, budget=0)
        <Changes: 0 added, 0 updated, 0 removed, 137 pending>
        """
        return Streamer._following(self, locals())

    @keywords(ENDLESS_STREAMER)
    def planner(self, view_distance: float = DEFAULT, *, detail: float = DEFAULT) -> Planner:
        """Decides as `streamer` does, and leaves the building to you and `chunk`.

        `view_distance` and `detail` are those of `streamer`.

        >>> ct.EndlessWorld(7).planner(view_distance=300).update(0, 0)
        <Changes: 9 added, 0 updated, 0 removed, 0 pending>
        """
        return Planner._following(self, locals())

    def _follow(self, kind: str, settings: dict[str, Any]) -> tuple[CData, dict[str, Any]]:
        options = {name: settings[name] for name in ENDLESS_STREAMER.defaults if name in settings}
        function = getattr(lib, f"craton_endless_world_{kind}")
        return create(kind, function, self._handle, ENDLESS_STREAMER.fill(options)), options

    @staticmethod
    def _spec_of(spec: CData) -> EndlessChunkSpec:
        return EndlessChunkSpec(
            spec.x, spec.z, spec.lod, tuple(spec.neighbor_lods), tuple(spec.corner_lods)
        )
