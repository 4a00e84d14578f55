"""Workers on a Dask cluster. Each sends its tiles back, so they need no shared disk."""

import asyncio
import concurrent.futures
import time
import warnings
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from .._core import library
from .._core.calls import warn
from .._core.errors import ArgumentError, ClusterError, CratonError
from .._core.extras import import_from_extra
from .ground import ground_of
from .workers import PATIENCE, Workers

_TASKS_A_THREAD = 4  # Enough to cover the trips through the scheduler.
_ROLL_CALL_SECONDS = 1.0


def _check_version(version: str) -> None:
    if library.__version__ != version:
        raise ClusterError(
            f"a worker has Craton {library.__version__} and this bake needs {version};"
            " install the same version on every machine"
        )


def _bake_task(version: str, recipe: str, task: Callable[..., object], *arguments: object) -> Any:
    _check_version(version)  # A worker may have joined since the start.
    return task(ground_of(recipe), *arguments)


def _bake_recipe(recipe: bytes) -> str:
    return recipe.decode()


async def _fetch(future: Any) -> Any:
    return await future


class Cluster(Workers):
    """`scheduler` is an address, or a `distributed.Client`, which is left open."""

    def __init__(self, scheduler: object) -> None:
        self._dask = import_from_extra("dask", "distributed", "baking on a cluster")
        self._owns_client = isinstance(scheduler, str)
        self._client = self._connect(scheduler)
        self._threads: list[str] = []
        self._next_roll_call = 0.0
        self._turn = 0
        self._recipe: Any = None
        self._under_way: set[Any] = set()
        try:
            self._check_installs()
        except BaseException:
            self.close()
            raise

    def _connect(self, scheduler: object) -> Any:
        if isinstance(scheduler, self._dask.Client):
            return scheduler
        if not isinstance(scheduler, str) or not scheduler:
            raise ArgumentError(
                f"scheduler must be an address or a distributed.Client, got {scheduler!r:.80}"
            )
        try:
            return self._dask.Client(scheduler, set_as_default=False)
        except (OSError, ValueError, TypeError) as cause:
            raise ClusterError(f"cannot reach the scheduler '{scheduler}': {cause}") from None

    @contextmanager
    def _explaining(self) -> Iterator[None]:
        try:
            yield
        except CratonError:
            raise
        except self._dask.KilledWorker:
            raise ClusterError(
                "one tile's workers died again and again, perhaps for want of memory;"
                " bake again to resume"
            ) from None
        except Exception as cause:
            is_lost = isinstance(cause, concurrent.futures.CancelledError | OSError)
            if not is_lost and self._client.status == "running":
                raise
            raise ClusterError(f"the cluster failed ({cause}); bake again to resume") from cause

    def _check_installs(self) -> None:
        # Defined here so that it is sent whole, and runs where Craton is missing.
        def installed_version() -> str | None:
            try:
                return str(__import__("craton").__version__)
            except ImportError:
                return None

        with self._explaining():
            versions = self._client.run(installed_version, on_error="ignore")
            is_idle = not versions
            versions["the scheduler"] = self._client.run_on_scheduler(installed_version)
        for place, version in versions.items():
            if version != library.__version__:
                raise ClusterError(
                    f"{place} has {f'Craton {version}' if version else 'no Craton'} and this bake"
                    f" needs {library.__version__}; install the same version on every machine"
                )
        if is_idle:
            warn("the cluster has no workers yet; waiting for one")

    def use(self, recipe: str) -> None:
        # A task, not scattered data, so that the scheduler can replace it when a worker dies.
        with self._explaining(), warnings.catch_warnings():
            warnings.filterwarnings("ignore", "Sending large graph")
            self._recipe = self._client.submit(_bake_recipe, recipe.encode(), pure=False)

    def _worker_threads(self) -> list[str]:
        """Each worker's address, once for each of its threads."""
        if time.monotonic() >= self._next_roll_call:
            with self._explaining():
                counts = self._client.nthreads()
            self._threads = [address for address, count in counts.items() for _ in range(count)]
            self._next_roll_call = time.monotonic() + _ROLL_CALL_SECONDS
        return self._threads

    def capacity(self) -> int:
        return _TASKS_A_THREAD * max(len(self._worker_threads()), 1)

    def submit(self, task: Callable[..., object], *arguments: object) -> Any:
        # Left alone, the scheduler would send every task to the worker that has the recipe.
        threads = self._worker_threads()
        self._turn += 1
        hint = {}
        if threads:
            hint = {"workers": [threads[self._turn % len(threads)]], "allow_other_workers": True}
        with self._explaining():
            future = self._client.submit(
                _bake_task, library.__version__, self._recipe, task, *arguments, pure=False, **hint
            )
        self._under_way.add(future)
        return future

    def result(self, future: Any, waiting: Callable[[], None]) -> Any:
        # Dask's own timeout would cancel a transfer under way, so a large tile might never arrive.
        with self._explaining():
            fetch = asyncio.run_coroutine_threadsafe(_fetch(future), self._client.loop.asyncio_loop)
        try:
            while not concurrent.futures.wait([fetch], PATIENCE).done:
                if self._client.status == "closed":
                    raise ClusterError("the cluster's client was closed; bake again to resume")
                waiting()
            with self._explaining():
                value = fetch.result()
        finally:
            fetch.cancel()
        self._under_way.remove(future)
        return value

    def close(self) -> None:
        for future in filter(None, [*self._under_way, self._recipe]):
            future.release()
        if self._owns_client:
            self._client.close()
