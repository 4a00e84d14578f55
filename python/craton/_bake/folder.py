"""A bake's folder while it is being written. It is fit to resume from at every moment."""

import errno
import json
import os
import sys
from collections import deque
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing, contextmanager
from pathlib import Path
from typing import BinaryIO

from .._core.errors import ArgumentError, CratonError, file_error
from .._core.files import write_file
from .index import (
    INDEX,
    RECIPE,
    ROW_BYTES,
    TILE_LIST,
    Index,
    read_content,
    read_index,
    read_row,
    write_row,
)
from .layout import Key
from .staging import SYNCS_AT_ONCE, Staging
from .tiles import Tile

_HIDDEN = ".craton-"  # How the names of unfinished files begin.
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


def _is_same_json(path: Path, content: bytes) -> bool:
    """However an editor or version control has laid it out."""
    try:
        return bool(json.loads(path.read_bytes()) == json.loads(content))
    except (ValueError, RecursionError):
        return False


class Folder:
    def __init__(self, path: Path, rows: BinaryIO, index: Index, staging: Staging) -> None:
        self.path = path
        self.index = index
        self._rows = rows
        self._staging = staging
        self._wrote_recipe = False

    def save_index(self) -> None:
        path, content = self.path / INDEX, self.index.to_bytes()
        if not (path.is_file() and path.read_bytes() == content):
            write_file(path, content)

    def save_recipe(self, recipe: bytes) -> None:
        """One that is there may be the bake's own input, so it stays."""
        if not (self.path / RECIPE).exists():
            write_file(self.path / RECIPE, recipe)
            self._wrote_recipe = True

    def has_tile(self, key: Key) -> bool:
        """Whether its file at every LOD is there and whole."""
        layout = self.index.layout
        for lod in range(layout.lods):
            tile = read_row(self._rows, layout, key, lod)
            if tile is None or read_content(self.path / layout.path(key, lod), tile) is None:
                return False
        return True

    def save_tiles(self, made: Iterable[Sequence[tuple[Tile, bytes]]]) -> Iterator[None]:
        """Takes each tile's files, and yields as each tile is safely in its place."""
        staged: deque[list[Tile]] = deque()
        for files in made:
            for tile, content in files:
                self._staging.add(self.index.layout.path((tile.x, tile.z), tile.lod), content)
            staged.append([tile for tile, _ in files])
            if len(staged) == SYNCS_AT_ONCE:
                self._commit(staged.popleft())
                yield
        for tiles in staged:
            self._commit(tiles)
            yield

    def _commit(self, tiles: Sequence[Tile]) -> None:
        for tile in tiles:
            self._staging.commit_oldest()
            write_row(self._rows, self.index.layout, tile)

    def mark_incomplete(self) -> None:
        if self.index.complete:
            self.index.complete = False
            self.save_index()

    def finish(self) -> None:
        self._rows.truncate(self.index.layout.tile_count * self.index.layout.lods * ROW_BYTES)
        os.fsync(self._rows.fileno())
        self._staging.sync_folders()
        self.index.complete = True
        self.save_index()

    def abandon(self) -> None:
        """Frees a folder that has no tile yet for other settings."""
        if self._wrote_recipe:
            (self.path / RECIPE).unlink(missing_ok=True)
        (self.path / INDEX).unlink()


def _refuse_other_files(path: Path, recipe: bytes) -> None:
    """Without an index, it may hold only its recipe, and what a bake leaves before it has one."""
    for entry in path.iterdir():
        is_ours = (
            entry.name.startswith(_HIDDEN)
            or (entry.name == TILE_LIST and not entry.stat().st_size)
            or (entry.name == RECIPE and _is_same_json(entry, recipe))
        )
        if not (is_ours or entry.name in _SYSTEM_FILES or (path / INDEX).exists()):
            raise ArgumentError(
                f"'{path}' is not a bake, and holds '{entry.name}'; choose a new or empty folder"
            )


def _settings(index: Index) -> dict[str, object]:
    layout = index.layout
    return {
        "the format": layout.format,
        "a tile of": f"{layout.cells} cells",
        "a tile size of": f"{layout.tile_size} m",
        "the tiles": f"{layout.first} to {layout.last}",
        "lods =": layout.lods,
        "the height range": index.asked_range or "left to the survey",
        "Craton": index.craton,
    }


def _refuse_another_bake(path: Path, found: Index, wanted: Index) -> None:
    way_out = "choose another folder, or delete that one"
    if found.recipe_sha256 != wanted.recipe_sha256:
        raise ArgumentError(f"'{path}' holds a bake of another recipe; {way_out}")
    for name, value in _settings(found).items():
        if value != (asked := _settings(wanted)[name]):
            raise ArgumentError(
                f"'{path}' was baked with {name} {value}, not {asked}; use the same, {way_out}"
            )


def _lock(rows: BinaryIO, path: Path) -> None:
    """The system lets go of it when the file closes, however the process ends."""
    try:
        if sys.platform == "win32":
            import msvcrt

            # Windows bars readers from locked bytes, so take one past any list's end.
            os.lseek(rows.fileno(), 2**50, os.SEEK_SET)
            msvcrt.locking(rows.fileno(), msvcrt.LK_NBLCK, 1)
            os.lseek(rows.fileno(), 0, os.SEEK_SET)
        else:
            import fcntl

            fcntl.flock(rows, fcntl.LOCK_EX | fcntl.LOCK_NB)
    except (BlockingIOError, PermissionError):
        raise file_error(f"another bake is running in '{path}'", errno.EBUSY) from None


def _resumed(path: Path, wanted: Index, recipe: bytes) -> Index:
    if not (path / INDEX).exists():
        _refuse_other_files(path, recipe)
        return wanted
    found = read_index(path)
    _refuse_another_bake(path, found, wanted)
    if (path / RECIPE).exists() and not _is_same_json(path / RECIPE, recipe):
        raise file_error(
            f"the bake would replace '{path / RECIPE}', which has changed since Craton saved it;"
            " move or delete it",
            errno.EEXIST,
        )
    return found


@contextmanager
def _naming(path: Path) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        if isinstance(cause, CratonError) or cause.errno is None:
            raise
        place = f" ('{cause.filename}')" if cause.filename not in (None, str(path)) else ""
        raise file_error(f"cannot bake in '{path}': {cause.strerror}{place}", cause.errno) from None


@contextmanager
def claim(path: Path, wanted: Index, recipe: bytes) -> Iterator[Folder]:
    """Takes a new or empty folder, or one that holds this very bake. It touches no other."""
    with _naming(path):
        path.mkdir(parents=True, exist_ok=True)
        _resumed(path, wanted, recipe)
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path / TILE_LIST, flags, 0o666), "r+b") as rows:
            _lock(rows, path)
            index = _resumed(path, wanted, recipe)  # Again, now that it cannot change.
            with closing(Staging(path)) as staging:
                folder = Folder(path, rows, index, staging)
                folder.save_index()
                folder.save_recipe(recipe)
                yield folder
