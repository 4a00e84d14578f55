"""Seeds and random numbers."""

from __future__ import annotations

import functools
import operator
from collections.abc import Callable, MutableSequence, Sequence
from typing import Any, ParamSpec, TypeAlias, TypeVar, overload

import numpy as np
from numpy.typing import NDArray

from .arguments import as_count, as_integer, as_number
from .arrays import empty, pointer
from .calls import call
from .errors import ArgumentError
from .handle import Handle
from .library import CData, ffi, lib

H = TypeVar("H", bound=Handle)
P = ParamSpec("P")
T = TypeVar("T")


class Random:
    """A stream of random numbers that is the same everywhere, and the same from C.

    It is xoshiro256++, seeded through SplitMix64. A seed is an integer, taken modulo 2**64; a
    string, which stands for the 64-bit FNV-1a hash of its UTF-8; or a `Random` to draw one from.

    >>> rng = ct.Random("world-1")
    >>> 4 <= rng.range(4, 7) < 7
    True
    >>> rng.fork("trees").next_u64() == ct.Random("world-1").fork("trees").next_u64()
    True
    """

    __module__ = "craton"

    def __init__(self, seed: Seed = 0) -> None:
        self._stream = ffi.new("craton_random *")
        self._text = seed if isinstance(seed, str) else None
        lib.craton_random_init(self._stream, as_seed(seed))

    @property
    def seed(self) -> int:
        """The 64-bit integer that the stream started from."""
        return int(self._stream.seed)

    def next_u64(self) -> int:
        """The next 64 bits.

        >>> hex(ct.Random(7).next_u64())
        '0xe2c1a002aae913d'
        """
        return int(lib.craton_random_next(self._stream))

    @overload
    def random(self) -> float: ...
    @overload
    def random(self, size: int) -> NDArray[np.float64]: ...
    def random(self, size: int | None = None) -> float | NDArray[np.float64]:
        """A uniform float in [0, 1), or an array of `size` of them.

        >>> ct.Random(7).random(3).round(3).tolist()
        [0.055, 0.172, 0.718]
        """
        if size is None:
            return float(lib.craton_random_uniform(self._stream))
        return self.range(0, 1, size)

    @overload
    def range(self, low: float, high: float) -> float: ...
    @overload
    def range(self, low: float, high: float, size: int) -> NDArray[np.float64]: ...
    def range(self, low: float, high: float, size: int | None = None) -> Any:
        """A float in [low, high), or an array of `size` of them.

        >>> round(ct.Random(7).range(4, 7), 3)
        4.166
        """
        ends = as_number(low, "low"), as_number(high, "high")
        return self._draw(lib.craton_random_range, ends, np.float64, size)

    @overload
    def integer(self, low: int, high: int) -> int: ...
    @overload
    def integer(self, low: int, high: int, size: int) -> NDArray[np.int64]: ...
    def integer(self, low: int, high: int, size: int | None = None) -> Any:
        """An integer from `low` up to but not including `high`, or an array of `size` of them.

        >>> ct.Random(7).integer(1, 7, size=5).tolist()  # Five dice.
        [6, 3, 3, 1, 5]
        """
        ends = as_integer(low, "low"), as_integer(high, "high")
        return self._draw(lib.craton_random_integers, ends, np.int64, size)

    def pick(self, items: Sequence[T]) -> T:
        """One of the items, each as likely as any other.

        >>> ct.Random(7).pick(["thatch", "tile", "slate"])
        'slate'
        """
        if not isinstance(items, Sequence | np.ndarray):
            raise ArgumentError(f"pick needs items in a fixed order, got {type(items).__name__}")
        if len(items) == 0:
            raise ArgumentError("pick needs at least one item")
        return items[int(lib.craton_random_below(self._stream, len(items)))]

    def shuffle(self, items: MutableSequence[Any] | NDArray[Any]) -> None:
        """Reorders a list, or the rows of an array, in place.

        >>> deck = [1, 2, 3, 4, 5]
        >>> ct.Random(7).shuffle(deck)
        >>> deck
        [5, 4, 3, 1, 2]
        """
        if not isinstance(items, MutableSequence | np.ndarray):
            raise ArgumentError(f"shuffle needs a list or an array, got {type(items).__name__}")
        order = np.arange(len(items), dtype=np.int64)
        lib.craton_random_shuffle(self._stream, pointer(order), len(order), order.itemsize)
        if isinstance(items, np.ndarray):
            items[:] = items[order]
        else:
            for place, item in enumerate([items[index] for index in order.tolist()]):
                items[place] = item

    def fork(self, label: str) -> Random:
        """A stream of its own, which depends on the seed and the label, not on earlier draws.

        >>> rng = ct.Random("isle")
        >>> first = rng.fork("trees").random()
        >>> _ = rng.random(100)
        >>> rng.fork("trees").random() == first
        True
        """
        if not isinstance(label, str):
            raise ArgumentError(f"label must be a string, got {label!r:.80}")
        encoded, fork = as_utf8(label), Random()
        lib.craton_random_fork(self._stream, encoded, len(encoded), fork._stream)
        return fork

    def _draw(
        self, function: Any, ends: tuple[float, float], dtype: type[np.generic], size: int | None
    ) -> Any:
        values = np.empty(1, dtype) if size is None else empty((as_count(size, "size"),), dtype)
        call(function, self._stream, *ends, pointer(values), values.size)
        return values.item() if size is None else values

    def __reduce__(self) -> tuple[Any, ...]:
        return Random, (self._given,), list(self._stream.state)

    def __setstate__(self, state: list[int]) -> None:
        self._stream.state = state

    def __repr__(self) -> str:
        return f"Random({self._given!r})"

    @property
    def _given(self) -> int | str:
        return self.seed if self._text is None else self._text


Seed: TypeAlias = int | str | Random
"""An integer (modulo 2^64), a string, or a `Random` to draw one from."""


def as_utf8(text: str) -> bytes:
    return text.encode(errors="surrogatepass")


def as_seed(seed: Seed) -> int:
    if isinstance(seed, Random):
        return seed.next_u64()
    if isinstance(seed, str):
        encoded = as_utf8(seed)
        return int(lib.craton_seed_from_text(encoded, len(encoded)))
    try:
        return operator.index(seed) % 2**64
    except TypeError:
        raise ArgumentError(
            f"seed must be an integer, a string or a Random, got {seed!r:.80}"
        ) from None


def as_seed_text(seed: Seed) -> CData:
    """The text that a seed was given as, for C, or NULL."""
    return ffi.new("char[]", as_utf8(seed)) if isinstance(seed, str) else ffi.NULL


def parse_seed(text: str) -> int | str:
    """As in a recipe or on the command line: digits are that integer, and other text stays text."""
    number = int(lib.craton_seed_parse(as_utf8(text)))
    return text if number == as_seed(text) else number


def keeps_seed_text(make: Callable[P, H]) -> Callable[P, H]:
    """Gives a new field or world the text of the keyword `seed`, which options hold as a hash."""

    @functools.wraps(make)
    def keeping(*args: P.args, **kwargs: P.kwargs) -> H:
        made = make(*args, **kwargs)
        if isinstance(seed := kwargs.get("seed"), str):
            is_world, text = made._kind == "world", as_utf8(seed)
            keep = lib.craton_world_set_seed_text if is_world else lib.craton_field_set_seed_text
            call(keep, made._handle, text, len(text))
        return made

    return keeping
