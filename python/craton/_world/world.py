"""A whole world."""

from .landform import Landform
from .water import Water


class World(
    Landform,
    Water,
):
    """A world as its stages have left it. It never changes: each stage gives a new one."""

    __module__ = "craton"
