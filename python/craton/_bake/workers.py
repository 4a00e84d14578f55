"""Running a function on every tile, with only a few tiles under way at a time."""

from abc import ABC, abstractmethod
from collections import deque
from collections.abc import Callable, Iterable, Iterator
from concurrent.futures import ThreadPoolExecutor, wait
from typing import Any, TypeVar

from .._core.settings import configure
from .ground import ground_of
from .layout import Key

T = TypeVar("T")

PATIENCE = 0.2  # Seconds between looks for Ctrl-C while a tile is awaited.


class Workers(ABC):
    @abstractmethod
    def use(self, recipe: str) -> None:
        """Sets the ground that tasks are given."""

    @abstractmethod
    def capacity(self) -> int:
        """How many tasks may be under way."""

    @abstractmethod
    def submit(self, task: Callable[..., object], *arguments: object) -> Any:
        """Starts `task(ground, *arguments)`, and returns its future."""

    @abstractmethod
    def result(self, future: Any, waiting: Callable[[], None]) -> Any:
        """Calls `waiting` now and then until it is there."""

    @abstractmethod
    def close(self) -> None:
        """Drops what has not been done."""

    def map(
        self,
        task: Callable[..., T],
        keys: Iterable[Key],
        arguments: tuple[object, ...],
        waiting: Callable[[], None],
    ) -> Iterator[T]:
        """`task(ground, key, *arguments)` for each key, in order."""
        futures: deque[Any] = deque()
        for key in keys:
            futures.append(self.submit(task, key, *arguments))
            while len(futures) >= self.capacity():
                yield self.result(futures.popleft(), waiting)
        while futures:
            yield self.result(futures.popleft(), waiting)


class Threads(Workers):
    """As many as `configure` gives."""

    def __init__(self) -> None:
        self._count = configure().threads
        self._pool = ThreadPoolExecutor(self._count, "craton-bake")

    def use(self, recipe: str) -> None:
        self._ground = ground_of(recipe)

    def capacity(self) -> int:
        return 2 * self._count

    def submit(self, task: Callable[..., object], *arguments: object) -> Any:
        return self._pool.submit(task, self._ground, *arguments)

    def result(self, future: Any, waiting: Callable[[], None]) -> Any:
        while wait([future], PATIENCE).not_done:
            waiting()
        return future.result()

    def close(self) -> None:
        self._pool.shutdown(cancel_futures=True)
