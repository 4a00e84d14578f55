"""A whole world."""

from .biomes import Biomes
from .dungeon import Dungeon
from .erosion import Erosion
from .forests import Forests
from .ground import Ground
from .landform import Landform
from .map import Map
from .roads import Roads
from .spawn import Spawn
from .views import Views
from .villages import Villages
from .water import Water


class World(
    Biomes,
    Forests,
    Map,
    Views,
    Landform,
    Erosion,
    Ground,
    Water,
    Villages,
    Roads,
    Dungeon,
    Spawn,
):
    """A world as its stages have left it. It never changes: each stage gives a new one."""

    __module__ = "craton"
