"""The viewer's methods on every class. The viewer is imported late, since it needs them all."""

import os
from typing import Any

from .arguments import PathLike, as_path


def show(self: object, **options: Any) -> None:
    """Shows it in 3D: below a notebook's cell, or else in a browser until Ctrl-C. See `ct.show`.

    >>> ct.village(seed=1).show()
    """
    from ..viewer import showing

    showing.show(self, **options)


def is_page(path: PathLike, name: str = "path") -> bool:
    return os.fsdecode(as_path(path, name)).lower().endswith(".html")


def save_page(thing: object, path: PathLike, **options: Any) -> None:
    from ..viewer import showing

    showing.save(thing, path, **options)
