"""Tiles on their way to the disk: written under hidden names, synced, and then renamed."""

import os
import sys
from collections import deque
from collections.abc import Iterator
from concurrent.futures import Future, ThreadPoolExecutor
from contextlib import contextmanager, suppress
from itertools import count
from pathlib import Path

from .._core.errors import file_error

PARTIAL = ".craton-partial"  # Only the holder of the bake's lock writes or removes these.
SYNCS_AT_ONCE = 8  # A sync mostly waits, and a disk serves several in the time of one.


@contextmanager
def _naming(target: Path) -> Iterator[None]:
    try:
        yield
    except OSError as cause:
        raise file_error(f"cannot write '{target}': {cause.strerror}", cause.errno) from None


def _sync_file(path: Path) -> None:
    with path.open("r+b") as file:
        os.fsync(file.fileno())


def _sync_folder(path: Path) -> None:
    """Windows logs renames in order, so there the index's own sync covers those before it."""
    if sys.platform != "win32":
        with suppress(OSError):  # Not every disk can.
            descriptor = os.open(path, os.O_RDONLY)
            try:
                os.fsync(descriptor)
            finally:
                os.close(descriptor)


class Staging:
    def __init__(self, folder: Path) -> None:
        self._folder = folder
        self._pool = ThreadPoolExecutor(SYNCS_AT_ONCE, "craton-sync")
        self._numbers = count()
        self._waiting: deque[tuple[Path, Path, Future[None]]] = deque()
        self._changed_folders: set[Path] = set()
        self._remove_partials()

    def add(self, name: str, content: bytes) -> None:
        partial, target = self._folder / f"{PARTIAL}-{next(self._numbers)}", self._folder / name
        with _naming(target):
            partial.write_bytes(content)
        self._waiting.append((partial, target, self._pool.submit(_sync_file, partial)))

    def commit_oldest(self) -> None:
        partial, target, synced = self._waiting.popleft()
        with _naming(target):
            synced.result()
            target.parent.mkdir(parents=True, exist_ok=True)
            partial.replace(target)
        self._changed_folders.add(target.parent)

    def sync_folders(self) -> None:
        """Makes the names so far outlast a power cut."""
        names = (path.relative_to(self._folder) for path in self._changed_folders)
        for folder in {part for name in names for part in (name, *name.parents)}:
            _sync_folder(self._folder / folder)
        _sync_folder(self._folder / os.pardir)

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
        self._remove_partials()

    def _remove_partials(self) -> None:
        for path in self._folder.glob(f"{PARTIAL}*"):
            path.unlink(missing_ok=True)
