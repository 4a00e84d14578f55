"""How a generated thing can be made again with another seed, for the viewer's seed box."""

import functools
import inspect
from collections.abc import Callable
from typing import Any, NamedTuple, ParamSpec, TypeVar

from .random import Random

P = ParamSpec("P")
R = TypeVar("R")


class Origin(NamedTuple):
    seed: Any
    make: Callable[[Any], Any]


def origin_of(thing: object) -> Origin | None:
    return getattr(thing, "_origin", None)


def reseedable(generate: Callable[P, R]) -> Callable[P, R]:
    """Has what `generate` makes remember its arguments, of which one is called `seed`."""
    signature = inspect.signature(generate)
    names, default = list(signature.parameters), signature.parameters["seed"].default

    @functools.wraps(generate)
    def remembering(*args: P.args, **kwargs: P.kwargs) -> R:
        made = generate(*args, **kwargs)
        given = dict(zip(names, args, strict=False)) | kwargs
        seed = given.pop("seed", default)
        if not isinstance(seed, Random):  # A stream has moved on, and would not repeat itself.
            vars(made)["_origin"] = Origin(seed, lambda other: generate(seed=other, **given))  # type: ignore[call-arg, arg-type]
        return made

    return remembering
