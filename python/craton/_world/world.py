"""A whole world."""

from .landform import Landform


class World(
    Landform,
):
    """A world as its stages have left it. It never changes: each stage gives a new one."""

    __module__ = "craton"
