"""Keeping the chunks round a player loaded. `Terrain` takes `streamer` and `planner` as methods."""

from collections.abc import Sequence
from threading import RLock
from typing import Any, Generic, NamedTuple, Protocol, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import as_count, as_number
from .._core.arrays import as_array, pointer
from .._core.calls import call, create
from .._core.errors import ArgumentError
from .._core.handle import Handle
from .._core.library import CData, ffi, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.tuples import public_tuple
from .._core.unused import FixedOptions
from .chunk import Chunk
from .surface import read_surface

STREAMER = OptionTable("streamer")

Key: TypeAlias = tuple[int, int]
T = TypeVar("T")
F = TypeVar("F", bound="_Follower[Any]")


@public_tuple
class ChunkSpec(NamedTuple):
    """A chunk that a `Planner` wants built: the arguments of `Terrain.chunk`.

    Attributes:
        x, z: Its place, counted in chunks.
        lod: It shows every `2 ** lod`-th sample.
        neighbor_lods: The LOD of its north, east, south and west edges.

    >>> ct.Terrain(ct.noise()).planner(load_radius=0).update(-1, 70).added
    [ChunkSpec(x=-1, z=1, lod=0, neighbor_lods=(0, 0, 0, 0))]
    """

    x: int
    z: int
    lod: int
    neighbor_lods: tuple[int, int, int, int]

    @property
    def key(self) -> Key:
        """Its x and z, as in `Changes.removed`."""
        return self.x, self.z


@public_tuple
class Changes(NamedTuple):
    """What one update did. Apply it all in one frame, and the ground never shows a crack.

    Attributes:
        added: New chunks, nearest first. From a `Planner`, each is a `ChunkSpec` or an
            `EndlessChunkSpec`.
        updated: Chunks that replace those of the same key, with a new LOD, stitches or edits.
        removed: The keys of the chunks that were dropped.
        pending: How many chunks still wait to be loaded or to change their LOD.

    >>> ct.Terrain(ct.noise()).streamer(load_radius=1).update(0, 0, budget=2)
    <Changes: 2 added, 0 updated, 0 removed, 3 pending>
    """

    added: list[Any]
    updated: list[Any]
    removed: list[Key]
    pending: int

    def __repr__(self) -> str:
        return (
            f"<Changes: {len(self.added)} added, {len(self.updated)} updated,"
            f" {len(self.removed)} removed, {self.pending} pending>"
        )


class Source(Protocol):
    """A terrain or an endless world."""

    def _follow(self, kind: str, settings: dict[str, Any]) -> tuple[CData, dict[str, Any]]:
        """A new C streamer or planner, and the settings that would make it again."""

    def _spec_of(self, spec: CData) -> Any: ...


class _Follower(FixedOptions, Handle, Generic[T]):
    """What a streamer and a planner share."""

    _fixed = (*STREAMER.defaults, "lod_distances", "budget", "view_distance", "detail")

    def __init__(self, *_: object, **__: object) -> None:
        raise ArgumentError(f"a {type(self).__name__} comes from terrain.{self._kind}()")

    @classmethod
    def _following(cls: type[F], source: Source, settings: dict[str, Any]) -> F:
        made = cls.__new__(cls)
        made._start(source, settings)
        return made

    def _item_of(self, entry: CData) -> T:
        raise NotImplementedError

    def _start(self, source: Source, settings: dict[str, Any]) -> None:
        self._source = source
        self._handle, self._settings = source._follow(self._kind, settings)
        self._update = getattr(lib, f"craton_{self._kind}_update")
        self._unreported = ffi.new("craton_changes **")
        self._chunks: dict[Key, T] = {}
        self._lock = RLock()
        self._position: tuple[float, float] | None = None

    def update(self, x: float, z: float, budget: int | None = None) -> Changes:
        """Moves the player to (x, z) in metres, and returns what that changed.

        It drops what is too far, then loads or changes the LOD of the nearest `budget` chunks that
        need it, or of all. Restitching their neighbours and showing edits cost no budget. An update
        that fails loses no change.

        >>> streamer = ct.Terrain(ct.noise()).streamer(load_radius=1)
        >>> [chunk.key for chunk in streamer.update(0, 0, budget=3).added]
        [(0, 0), (0, -1), (-1, 0)]
        """
        position = as_number(x, "x"), as_number(z, "z")
        most = lib.CRATON_NO_BUDGET if budget is None else as_count(budget, "budget")
        with self._lock:
            # Ctrl-C can strike after the library has moved on. Those changes go out first.
            is_late = bool(self._unreported[0])
            if not is_late:
                call(self._update, self._handle, *position, most, self._unreported)
                self._position = position
            done = self._unreported[0]
            changes = Changes(
                self._keep(done.added, done.added_count),
                self._keep(done.updated, done.updated_count),
                self._forget(done.removed, done.removed_count),
                max(done.pending, int(is_late)),
            )
            self._unreported[0] = ffi.NULL
            return changes

    def _keep(self, entries: CData, count: int) -> list[T]:
        if count == 0:
            return []
        kept = {(entry.spec.x, entry.spec.z): self._item_of(entry) for entry in entries[0:count]}
        self._chunks.update(kept)
        return list(kept.values())

    def _forget(self, entries: CData, count: int) -> list[Key]:
        if count == 0:
            return []
        keys = [(entry.spec.x, entry.spec.z) for entry in entries[0:count]]
        for key in keys:
            self._chunks.pop(key, None)
        return keys

    @property
    def chunks(self) -> dict[Key, T]:
        """What is loaded now, by key, in a new dictionary."""
        with self._lock:
            return self._chunks.copy()

    @property
    def fog_distance(self) -> float:
        """Metres from the player within which there is no edge, whenever nothing is pending."""
        return float(getattr(lib, f"craton_{self._kind}_fog_distance")(self._handle))

    def __repr__(self) -> str:
        count = len(self._chunks)
        return f"<{type(self).__name__} of {count} chunk{'' if count == 1 else 's'}>"

    def __reduce__(self) -> tuple[Any, ...]:
        """The copy has loaded all that it needs where this one stands, as if put down there."""
        return type(self)._restore, (self._source, self._settings, self._position)

    @classmethod
    def _restore(
        cls: type[F],
        source: Source,
        settings: dict[str, Any],
        position: tuple[float, float] | None,
    ) -> F:
        made = cls._following(source, settings)
        while position is not None and made.update(*position).pending:
            lib.craton_streamer_wait(made._handle)  # Only a background streamer leaves any.
        return made


class Streamer(_Follower[Chunk]):
    """The chunks round a moving player, from `Terrain.streamer` or `EndlessWorld.streamer`.

    A chunk, or any array of it, stays as it is for as long as it is held. The memory of those that
    nobody holds is used again.

    An update that fails or is cancelled changes nothing. It builds before it drops, so a long jump
    with no budget needs memory for both areas. Make edits between updates: one from another thread
    during an update may show a crack until the next.

    A pickle keeps the terrain or the world, the options and the position, but no chunks.

    >>> streamer = ct.Terrain(ct.noise()).streamer(load_radius=2)
    >>> changes = streamer.update(0, 0)
    >>> streamer
    <Streamer of 13 chunks>
    """

    __module__ = "craton"
    _kind = "streamer"

    def _item_of(self, entry: CData) -> Chunk:
        return Chunk._share(entry.chunk)

    def wait(self) -> None:
        """Blocks until the builds under way in the background are ready for the next update.

        >>> streamer = ct.Terrain(ct.noise()).streamer(load_radius=2, background=True)
        >>> while streamer.update(0, 0).pending:
        ...     streamer.wait()
        >>> len(streamer.chunks)
        13
        """
        with self._lock:
            lib.craton_streamer_wait(self._handle)

    @overload
    def height_at(self, x: float, z: float) -> float: ...
    @overload
    def height_at(self, x: ArrayLike, z: ArrayLike) -> Any: ...
    def height_at(self, x: ArrayLike, z: ArrayLike) -> Any:
        """The y of the loaded triangles at each (x, z), or NaN where nothing is loaded.

        >>> streamer = ct.Terrain(ct.constant(5)).streamer(load_radius=1)
        >>> changes = streamer.update(0, 0)
        >>> streamer.height_at([10, 1000], 0)
        array([ 5., nan])
        """
        with self._lock:
            return read_surface(lib.craton_streamer_surface, self._handle, x, z, normals=False)

    def normal_at(self, x: ArrayLike, z: ArrayLike) -> NDArray[np.float64]:
        """The unit normal of the loaded triangle at each (x, z), or NaN where nothing is loaded.

        >>> streamer = ct.Terrain(ct.noise()).streamer(load_radius=1)
        >>> changes = streamer.update(0, 0)
        >>> streamer.normal_at([10, 20], 0).shape
        (2, 3)
        """
        with self._lock:
            normals: NDArray[np.float64] = read_surface(
                lib.craton_streamer_surface, self._handle, x, z, normals=True
            )
        return normals


class Planner(_Follower[Any]):
    """A streamer's decisions without its building, from a terrain's or a world's `planner`.

    >>> terrain = ct.Terrain(ct.noise())
    >>> plan = terrain.planner(load_radius=1).update(0, 0)
    >>> len([terrain.chunk(**spec._asdict()) for spec in plan.added + plan.updated])
    5
    """

    __module__ = "craton"
    _kind = "planner"

    def _item_of(self, entry: CData) -> Any:
        return self._source._spec_of(entry.spec)


def spec_of(spec: CData) -> ChunkSpec:
    return ChunkSpec(spec.x, spec.z, spec.lod, tuple(spec.neighbor_lods))


def follow(self: Handle, kind: str, settings: dict[str, Any]) -> tuple[CData, dict[str, Any]]:
    distances = as_array(settings["lod_distances"], np.float64, "lod_distances")
    if distances.ndim > 1:
        raise ArgumentError(f"lod_distances must be a flat list, got shape {distances.shape}")
    arguments = (self._handle, pointer(distances), distances.size, STREAMER.fill(settings))
    handle = create(kind, getattr(lib, f"craton_{kind}_create"), *arguments)
    options = {name: settings[name] for name in STREAMER.defaults if name in settings}
    return handle, options | {"lod_distances": distances.tolist()}


@keywords(STREAMER)
def streamer(
    self: Source,
    load_radius: float = DEFAULT,
    unload_radius: float | None = DEFAULT,
    lod_distances: Sequence[float] = (),
    *,
    lod_hysteresis: float = DEFAULT,
    shape: str = DEFAULT,
    background: bool = DEFAULT,
) -> Streamer:
    """Follows a player, keeping the chunks round them loaded. Distances are in chunks.

    Args:
        load_radius: Chunks this near to the player's chunk are loaded. At most 256.
        unload_radius: Chunks farther than this are dropped. None means 2 more than `load_radius`.
        lod_distances: Rising. A chunk's LOD is the number of these that it lies beyond. 2 to the
            power of their count must divide the terrain's resolution.
        lod_hysteresis: How far past such a distance a chunk keeps its finer LOD.
        shape: "round", or "square" for the larger of the distances along x and z.
        background: Build on another thread, at most 32 chunks at a time. An update then reports
            what earlier ones started, or raises their error. Only edits are still built inside it.

    >>> streamer = ct.Terrain(ct.noise()).streamer(load_radius=4, lod_distances=(1, 2))
    >>> sorted({chunk.lod for chunk in streamer.update(0, 0).added})
    [0, 1, 2]
    """
    return Streamer._following(self, locals())


@keywords(STREAMER)
def planner(
    self: Source,
    load_radius: float = DEFAULT,
    unload_radius: float | None = DEFAULT,
    lod_distances: Sequence[float] = (),
    *,
    lod_hysteresis: float = DEFAULT,
    shape: str = DEFAULT,
) -> Planner:
    """Decides as `streamer` does, and leaves the building to you.

    `load_radius`, `unload_radius`, `lod_distances`, `lod_hysteresis` and `shape` are those of
    `streamer`.

    >>> ct.Terrain(ct.noise()).planner(load_radius=1, shape="square").update(0, 0)
    <Changes: 9 added, 0 updated, 0 removed, 0 pending>
    """
    return Planner._following(self, locals())
