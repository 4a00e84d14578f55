"""A world's props, and the places that a game may want to find."""

from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple

import numpy as np

from .._core.arrays import bytes_of
from .._core.calls import create
from .._core.library import CData, lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.random import Seed
from .._core.tuples import public_tuple
from .base import WorldBase

if TYPE_CHECKING:
    from .world import World

PROPS = OptionTable("props")
PLACE = np.dtype(
    [
        ("id", np.uint64),
        ("position", np.float64, 3),
        ("yaw", np.float64),
        ("scale", np.float64),
        ("kind", "S128"),
        ("name", "S128"),
    ]
)


@public_tuple
class WorldPlace(NamedTuple):
    """One of `World.places`.

    Attributes:
        id: For `guides.Remove` and `guides.Move`. It lasts while guides are added, and when the
            place is moved. It is below 2 ** 53.
        kind: "village", "well", "door", "bridge", "peak", "lake", "site", "dungeon", "spawn", or a
            prop's name. More may be added. A door is on the ground just outside it and faces out,
            in the order of `plots`.
        name: Its own, its village's for a well or a door, or else its kind.
        position: x, y and z: of a prop's foot, and the middle of a bridge's deck.
        yaw: A turn about y in radians. At 0 it faces +z, and at pi / 2 +x.
        scale: Of a prop's shape. It is 1 for all else.

    >>> plain = ct.World.landform(ct.Heightmap(np.ones((9, 9)), spacing=50))
    >>> (start,) = plain.add_spawn((30, -20), yaw=1).places
    >>> start.kind, start.position, start.yaw
    ('spawn', (30.0, 1.0, -20.0), 1.0)
    """

    id: int
    kind: str
    name: str
    position: tuple[float, float, float]
    yaw: float
    scale: float


def places_of(world: CData) -> tuple[WorldPlace, ...]:
    return unpack_places(create("buffer", lib.craton_world_places, world))


def unpack_places(buffer: CData) -> tuple[WorldPlace, ...]:
    packed = bytes_of(buffer)
    return tuple(
        WorldPlace(key, kind.decode(), name.decode(), tuple(position.tolist()), yaw, scale)
        for key, position, yaw, scale, kind, name in np.frombuffer(packed, PLACE).tolist()
    )


class Places(WorldBase):
    @keywords(PROPS)
    def add_props(
        self,
        *,
        density: float = DEFAULT,
        max_count: int = DEFAULT,
        seed: Seed | None = DEFAULT,
    ) -> "World":
        """Stands the style's props, such as stone circles or your own `Prop`s, in the wild.

        Kinds are placed in the style's order, each outside the clearings of those before it.
        Without the biomes stage, their rules follow the default biomes.

        Args:
            density: Scales how many there are: at 4, each kind's spacing is halved.
            max_count: Of each kind. More are thinned evenly, with a warning.
            seed: Of this stage alone. None is the world's.

        >>> posts = ct.Style().replace(props=[ct.Prop("post", {"type": "cylinder"}, spacing=50)])
        >>> plain = ct.World.landform(ct.Heightmap(np.ones((33, 33)), spacing=10), style=posts)
        >>> len(plain.add_props(density=4).places) > len(plain.add_props().places) > 0
        True
        """
        return self._then(lib.craton_world_add_props, PROPS.fill(locals()))

    @cached_property
    def places(self) -> tuple[WorldPlace, ...]:
        """All that a game may want to find, such as villages, peaks and props, with stable ids."""
        return places_of(self._handle)
