"""A bake's folder while it is being written. It is fit to resume from at every moment."""

import errno
import os
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import BinaryIO

from .._core.errors import ArgumentError, CratonError, file_error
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
from .tiles import Tile

_PARTIAL = ".craton-partial"  # Only the holder of the lock writes, so one name will do.
_SYSTEM_FILES = {".DS_Store", "Thumbs.db", "desktop.ini", "lost+found"}


class Folder:
    def __init__(self, path: Path, rows: BinaryIO, index: Index) -> None:
        self.path = path
        self.index = index
        self._rows = rows

    def _write(self, name: str, content: bytes, *, durable: bool = False) -> None:
        """A tile need not be durable: if a power cut spoils it, its hash says so."""
        partial, target = self.path / _PARTIAL, self.path / name
        try:
            with partial.open("wb") as file:
                file.write(content)
                if durable:
                    file.flush()
                    os.fsync(file.fileno())
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(target)
        except OSError as cause:
            raise file_error(f"cannot write '{target}': {cause.strerror}", cause.errno) from None

    def _keep(self, name: str, content: bytes) -> None:
        path = self.path / name
        if not (path.is_file() and path.read_bytes() == content):
            self._write(name, content, durable=True)

    def save_index(self) -> None:
        self._keep(INDEX, self.index.to_bytes())

    def save_recipe(self, recipe: bytes) -> None:
        self._keep(RECIPE, recipe)

    def has_tile(self, key: Key) -> bool:
        """Whether its file at every LOD is there and whole."""
        layout = self.index.layout
        for lod in range(layout.lods):
            tile = read_row(self._rows, layout, key, lod)
            if tile is None or read_content(self.path / layout.path(key, lod), tile) is None:
                return False
        return True

    def save_tile(self, tile: Tile, content: bytes) -> None:
        self._write(self.index.layout.path((tile.x, tile.z), tile.lod), content)
        write_row(self._rows, self.index.layout, tile)

    def mark_incomplete(self) -> None:
        if self.index.complete:
            self.index.complete = False
            self.save_index()

    def finish(self) -> None:
        self._rows.truncate(self.index.layout.tile_count * self.index.layout.lods * ROW_BYTES)
        self.index.complete = True
        self.save_index()

    def abandon(self) -> None:
        """Frees a folder that has no tile yet for other settings."""
        (self.path / RECIPE).unlink(missing_ok=True)
        (self.path / INDEX).unlink()


def _refuse_other_files(path: Path) -> None:
    """Without an index, it may hold only what a bake leaves before it has written one."""
    for entry in path.iterdir():
        is_ours = entry.name == _PARTIAL or (entry.name == TILE_LIST and not entry.stat().st_size)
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


def _resumed(path: Path, wanted: Index) -> Index:
    if not (path / INDEX).exists():
        _refuse_other_files(path)
        return wanted
    found = read_index(path)
    _refuse_another_bake(path, found, wanted)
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
def claim(path: Path, wanted: Index) -> Iterator[Folder]:
    """Takes a new or empty folder, or one that holds this very bake. It touches no other."""
    with _naming(path):
        path.mkdir(parents=True, exist_ok=True)
        _resumed(path, wanted)
        flags = os.O_RDWR | os.O_CREAT | getattr(os, "O_BINARY", 0)
        with os.fdopen(os.open(path / TILE_LIST, flags, 0o666), "r+b") as rows:
            _lock(rows, path)
            folder = Folder(path, rows, _resumed(path, wanted))  # Again, now that it cannot change.
            try:
                folder.save_index()
                yield folder
            finally:
                (path / _PARTIAL).unlink(missing_ok=True)
