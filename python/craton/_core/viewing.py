"""The viewer's methods on every class. The viewer is imported late, since it needs them all."""

import os
import re
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from .arguments import PathLike, as_path
from .errors import ArgumentError


def show(self: object, **options: Any) -> None:
    """Shows it in 3D: below a notebook's cell, or else in a browser until Ctrl-C. See `ct.show`.

    >>> ct.village(seed=1).show()
    """
    from ..viewer import showing

    showing.show(self, **options)


def is_page(path: PathLike, name: str = "path") -> bool:
    return os.fsdecode(as_path(path, name)).lower().endswith(".html")


@contextmanager
def offering_page() -> Iterator[None]:
    """Adds `.html`, which the C library does not write, to its list of a file's endings."""
    try:
        yield
    except ArgumentError as error:
        if re.search(r"\.\w+ or \.\w+$", str(error)):
            error.args = (f"{error}, or .html for the viewer",)
        raise


def save_page(thing: object, path: PathLike, **options: Any) -> None:
    from ..viewer import showing

    showing.save(thing, path, **options)
