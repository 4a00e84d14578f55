"""Watching and stopping long calls."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .calls import ProgressCallback, progress_callback
from .errors import ArgumentError

_BAR_FORMAT = "{desc}: {percentage:3.0f}%|{bar}| {elapsed}"


class _Bar:
    """One bar that follows stage after stage. Work that is over quickly never shows it."""

    def __init__(self) -> None:
        self._bar: Any = None

    def __call__(self, stage: str, fraction: float) -> None:
        if self._bar is None:
            from tqdm.auto import tqdm  # Imported late, because it is slow to import.

            self._bar = tqdm(
                total=1.0, desc=stage, bar_format=_BAR_FORMAT, leave=False, disable=None
            )
        self._bar.desc = stage
        self._bar.n = fraction
        self._bar.refresh()

    def close(self) -> None:
        if self._bar is not None:
            self._bar.close()


@contextmanager
def progress(callback: ProgressCallback | None = None) -> Iterator[None]:
    """Shows a bar, in a terminal or a notebook, for the long calls that are made inside it.

    Given a callback, it calls `callback(stage, fraction)` instead. Returning False from that stops
    the call with `CancelledError`, and an exception raised in it stops the call and is passed on.

    >>> before = ct.configure()
    >>> _ = ct.configure(progress_interval=0, threads=1)  # So that even a short call reports.
    >>> seen = []
    >>> with ct.progress(lambda stage, fraction: seen.append(fraction)):
    ...     ground = ct.heightmap(256, 256, erosion=10)
    >>> 0 <= min(seen) < max(seen) <= 1
    True
    >>> _ = ct.configure(**vars(before))
    """
    if callback is not None and not callable(callback):
        raise ArgumentError(f"callback must be a function, got {callback!r:.80}")
    bar = _Bar()
    token = progress_callback.set(bar if callback is None else callback)
    try:
        yield
    finally:
        progress_callback.reset(token)
        bar.close()
