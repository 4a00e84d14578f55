"""`bake`: a survey if the tiles need one, and then every tile that the folder lacks."""

import hashlib
import math
import os
import time
from collections.abc import Iterator, Sequence
from contextlib import closing
from pathlib import Path
from typing import Any

from .._core import library
from .._core.arguments import PathLike, as_count, as_number, as_path, as_text, as_vector
from .._core.calls import progress_callback
from .._core.errors import ArgumentError, CancelledError
from .._core.options import keywords
from .._core.settings import configure
from .._endless.world import EndlessWorld
from .._field.field import Field
from .._terrain.terrain import Terrain
from . import endless, ground, survey
from .cluster import Cluster
from .folder import Folder, claim
from .index import Index
from .layout import FORMATS, SIXTEEN_BIT_FORMATS, Key, Layout, cover
from .reading import Bake
from .tiles import make_tile
from .workers import Threads, Workers

_CHECKPOINT_SECONDS = 2.0


class _Progress:
    """Tells `ct.progress` how many tiles of a stage are done."""

    def __init__(self, stage: str, total: int, done: int = 0) -> None:
        self._stage, self._total, self._done = stage, total, done
        self._callback = progress_callback.get()
        self._interval = configure().progress_interval
        self._due = 0.0

    def advance(self) -> None:
        self._done += 1
        self.report()

    def report(self) -> None:
        if self._callback is None or (time.monotonic() < self._due and self._done < self._total):
            return
        self._due = time.monotonic() + self._interval
        if self._callback(self._stage, self._done / self._total) is False:
            raise CancelledError(f"{self._stage} was cancelled; bake again to resume")


def _lay_out(source: ground.Ground, size: Any, center: Any, format: str, lods: int) -> Layout:
    name = as_text(format, "format").decode().lower()
    if name not in FORMATS:
        raise ArgumentError(f"format must be one of {', '.join(FORMATS)}, got {format!r:.80}")
    if isinstance(source, EndlessWorld):
        cells, most = endless.CELLS, endless.MOST_LODS
    else:
        cells, most = source.resolution, source.max_lod + 1
    lods = as_count(lods, "lods")
    if not 1 <= lods <= most:
        raise ArgumentError(f"lods must be 1 to {most} for a tile of {cells} cells, got {lods}")
    first, count = cover(size, center, source.chunk_size)
    layout = Layout(name, cells, source.chunk_size, first, count, lods)
    for corner in layout.first, layout.last:  # So that a region past the limit fails at once.
        survey.read_heights(source, corner, most - 1)
    return layout


def _as_range(value: Sequence[float] | None, layout: Layout) -> tuple[float, float] | None:
    if value is None:
        return None
    if layout.format not in SIXTEEN_BIT_FORMATS:
        raise ArgumentError(f"a height range is for 16-bit tiles, and {layout.format} holds floats")
    low, high = (as_number(end, "height_range") for end in as_vector(value, 2, "height_range"))
    if not 0 < high - low < math.inf:
        raise ArgumentError(f"the height range must rise, and be finite, got {low:g} to {high:g}")
    return low, high


def _survey(folder: Folder, workers: Workers, recipe: str) -> None:
    index, layout = folder.index, folder.index.layout
    if index.survey.tiles == layout.tile_count:
        return
    workers.use(recipe)
    progress = _Progress("surveying", layout.tile_count, index.survey.tiles)
    keys = layout.walk(skip=index.survey.tiles)
    due = time.monotonic() + _CHECKPOINT_SECONDS
    try:
        for found in workers.map(survey.survey_tile, keys, (layout.lods,), progress.report):
            index.survey = index.survey.joined(found)
            if time.monotonic() >= due:
                folder.save_index()
                due = time.monotonic() + _CHECKPOINT_SECONDS
            progress.advance()
    finally:
        folder.save_index()


def _fix_range_and_skirt(folder: Folder, recipe: str) -> None:
    """Fixes the height range or the skirt, from the survey."""
    index, found = folder.index, folder.index.survey
    if index.layout.format in SIXTEEN_BIT_FORMATS:
        low, high = index.asked_range or (found.min, found.max)
        if found.min < low or found.max > high:
            folder.abandon()
            raise ArgumentError(
                f"the region's heights run from {found.min} to {found.max}, past the height range"
                f" of {low:g} to {high:g}; widen it, or leave it out"
            )
        index.height_range = low, high
    elif index.layout.format == "glb":
        index.skirt = max(ground.skirt_of(recipe), found.skirt() if found.tiles else 0.0)
    folder.save_index()


def _make_tiles(folder: Folder, workers: Workers, recipe: str) -> int:
    """Returns how many were missing."""
    index, layout = folder.index, folder.index.layout
    workers.use(ground.with_skirt(recipe, index.skirt))
    progress = _Progress("baking", layout.tile_count)

    def missing() -> Iterator[Key]:
        for key in layout.walk():
            if folder.has_tile(key):
                progress.advance()
            else:
                folder.mark_incomplete()
                yield key

    made = 0
    tiles = workers.map(make_tile, missing(), (layout, index.height_range), progress.report)
    for _ in folder.save_tiles(tiles):
        made += 1
        progress.advance()
    return made


@keywords()
def bake(
    source: Terrain | Field | EndlessWorld,
    folder: PathLike,
    size: float | Sequence[float] = 2048.0,
    *,
    center: Sequence[float] = (0, 0),
    format: str = "r32",
    tile: int | None = None,
    lods: int = 1,
    step: float | None = None,
    height_range: Sequence[float] | None = None,
    scheduler: Any = None,
) -> Bake:
    """Cuts a region of endless ground into files. The same call resumes one that was stopped.

    Edits, paint and sampled heights are baked in, but not a layer's `weights`. UVs still repeat at
    each of the terrain's own chunks. If the ground passes a given `height_range`, the bake stops
    before its first tile and gives the true range. A region holds up to 2**32 tiles, of up to 4,096
    cells a side.

    An endless world's tiles are its chunks. As "glb", each also holds all that stands on it.

    It refuses a folder that holds other files, a damaged index, an edited recipe, or a bake of
    other options or by another version. A file lock keeps out a second bake, but some network disks
    do not share locks between machines.

    On a cluster with no workers it warns and waits. A lost scheduler, or a worker with another
    version of Craton, raises `ClusterError`.

    Args:
        folder: A new or empty one, or one that holds this same bake.
        size: Metres along x and z, round `center`. It is widened to whole tiles.
        format: Heightmaps as "r32", or in 16 bits as "png", "r16" or "raw"; or meshes as "glb".
        tile: Cells along a tile's side. For a terrain it is the resolution times a power of two,
            by default the first to reach 256.
        lods: How many levels of detail, each with half the cells a side of the one before.
        step: Metres between a field's samples; by default 1.
        height_range: What 0 and 65535 stand for; by default the region's own extremes.
        scheduler: The address of a Dask scheduler, or a `distributed.Client`. None bakes here.

    >>> ct.bake(ct.Terrain(ct.presets.hills()), "hills", 1000, format="png")
    <Bake of 4 x 4 png tiles of 256 m in 'hills'>
    """
    if not isinstance(source, Terrain | Field | EndlessWorld):
        raise ArgumentError(
            f"source must be a Terrain, a Field or an EndlessWorld, got {type(source).__name__}"
        )
    if not (path := as_path(folder, "folder")):
        raise ArgumentError("folder must not be an empty name")
    recipe = given = source.to_json()
    if isinstance(source, EndlessWorld):
        endless.check_tiling(tile, step)
        given = endless.stored_recipe(recipe)
    else:
        recipe = ground.in_tiles(source, given, tile, step)
    layout = _lay_out(ground.ground_of(recipe), size, center, format, lods)
    digest = hashlib.sha256(given.encode()).hexdigest()
    wanted = Index(library.__version__, digest, layout, _as_range(height_range, layout))

    workers = Threads() if scheduler is None else Cluster(scheduler)
    with closing(workers), claim(Path(os.fsdecode(path)), wanted, given.encode()) as claimed:
        if survey.is_needed(source, layout):
            _survey(claimed, workers, recipe)
        _fix_range_and_skirt(claimed, recipe)
        made = _make_tiles(claimed, workers, recipe)
        claimed.finish()
        result = Bake(claimed.path)
    result.tiles_made = made
    return result
