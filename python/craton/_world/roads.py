"""The roads between a world's villages, and their bridges."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import TYPE_CHECKING

import numpy as np
from numpy.typing import NDArray

from .._core.library import lib
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.random import Seed
from .base import WAYPOINT, WorldBase

if TYPE_CHECKING:
    from .world import World

ROADS = OptionTable("roads")

ROAD = np.dtype(
    [
        ("first_point", np.uint32),
        ("point_count", np.uint32),
        ("start", np.uint32),
        ("end", np.uint32),
        ("length", np.float32),
    ]
)
ROAD_INFO = np.dtype(
    [
        ("id", np.uint64),
        ("start_place", np.uint64),
        ("end_place", np.uint64),
        ("width", np.float64),
        ("max_grade", np.float64),
        ("name", "S128"),
    ]
)
BRIDGE = np.dtype(
    [
        ("start", np.float32, 3),
        ("end", np.float32, 3),
        ("width", np.float32),
        ("road", np.uint32),
        ("first_point", np.uint32),
        ("point_count", np.uint32),
    ]
)


@dataclass(frozen=True, eq=False)
class Road:
    """A road of `World.roads`.

    Attributes:
        points: x, y and z along its middle, on its surface.
        width: Metres across, but where it tapers to a lane.
        length: Metres from end to end.
        start, end: The index of the village at that end, or else None.
        id: For `guides.Remove`. Where a road is cut, each piece after the first has its own.
        name: Its guide's, or that of the place that it was built to, as in "Ashby Road", or "".
        ends: What lies at its start and its end: "village", "junction" (a point of another road),
            "site", or "free" for nothing. Only guides make the last two.
        places: The id of the village or site at each of those, or None.
        max_grade: The steepest rise over run that it was built to.

    >>> plain = ct.World.landform(ct.Heightmap(np.zeros((129, 129)), spacing=8))
    >>> pair = plain.add_villages(count=2, at=[(-250, 0), (250, 0)], houses=4)
    >>> road = pair.add_roads().roads[0]
    >>> sorted([road.start, road.end]), road.width
    ([0, 1], 4.5)
    """

    __module__ = "craton"

    points: NDArray[np.floating] = field(repr=False)
    width: float
    length: float
    start: int | None
    end: int | None
    id: int = 0
    name: str = ""
    ends: tuple[str, str] = ("village", "village")
    places: tuple[int | None, int | None] = field(default=(None, None), repr=False)
    max_grade: float = field(default=ROADS.defaults["max_grade"], repr=False)


@dataclass(frozen=True)
class Bridge:
    """A straight bridge of `World.bridges`.

    Attributes:
        start, end: x, y and z where its deck meets the road.
        width: Metres between its parapets.
        road: An index into `World.roads`.
        span: Which of that road's points are on it.
        id: That of its place, for `guides.Remove` and `guides.Move`.

    >>> x, z = np.meshgrid(np.arange(-64, 65), np.arange(129))
    >>> vale = ct.World.landform(ct.Heightmap(0.3 * abs(x) - 0.1 * z, spacing=8))
    >>> banks = vale.add_water(catchment=1e5).add_villages(at=[(-250, 0), (250, 0)], count=2)
    >>> bridge = banks.add_roads(loops=0).bridges[0]
    >>> bridge.road, bridge.span.start < bridge.span.stop
    (0, True)
    """

    __module__ = "craton"

    start: tuple[float, float, float]
    end: tuple[float, float, float]
    width: float
    road: int
    span: slice
    id: int = 0


OTHER_ENDS = {
    lib.CRATON_JUNCTION: "junction",
    lib.CRATON_FREE_END: "free",
    lib.CRATON_SITE_END: "site",
}


def _village(index: int) -> int | None:
    return None if index in OTHER_ENDS else index


class Roads(WorldBase):
    @keywords(ROADS)
    def add_roads(
        self,
        *,
        max_grade: float = DEFAULT,
        width: float = DEFAULT,
        loops: int = DEFAULT,
        seed: Seed | None = DEFAULT,
    ) -> "World":
        """Joins the villages with roads that are cut into the ground, and bridges the rivers.

        It warns of villages on the same land that no road within the limit can join.

        Roads cross neither lakes nor the sea, have no tunnels, and never change water or plots.
        Where cells are much wider than a road, it leans with the hillside, and a bridge spans every
        cell that its river touches.

        Args:
            max_grade: The steepest rise over run along a road's middle, on the triangles and decks
                that are drawn. If no route keeps it, the gentlest is built and a warning gives its
                grade.
            loops: The most roads to add as short cuts, once the villages are joined. One is built
                only if it saves 30% of a journey.
            width: Metres, from 2 to 12. A road tapers to its lane's width at a village.
            seed: Of this stage alone. None is the world's.

        >>> plain = ct.World.landform(ct.Heightmap(np.zeros((129, 129)), spacing=8))
        >>> pair = plain.add_villages(count=2, at=[(-250, 0), (250, 0)], houses=4)
        >>> [road.width for road in pair.add_roads(width=6, loops=0).roads]
        [6.0]
        """
        return self._then(lib.craton_world_add_roads, ROADS.fill(locals()))

    @cached_property
    def roads(self) -> tuple[Road, ...]:
        """Each runs between the villages' gates, or meets another at a junction."""
        points = self._rows("ROAD_POINTS", WAYPOINT)
        return tuple(
            Road(
                points["position"][first : first + count],
                float(points["width"][first : first + count].max()),
                length,
                _village(start),
                _village(end),
                int(info["id"]),
                info["name"].decode(),
                (OTHER_ENDS.get(start, "village"), OTHER_ENDS.get(end, "village")),
                (int(info["start_place"]) or None, int(info["end_place"]) or None),
                float(info["max_grade"]),
            )
            for (first, count, start, end, length), info in zip(
                self._rows("ROADS", ROAD).tolist(), self._rows("ROAD_INFO", ROAD_INFO), strict=True
            )
        )

    @cached_property
    def bridges(self) -> tuple[Bridge, ...]:
        """Where roads cross rivers."""
        firsts = self._rows("ROADS", ROAD)["first_point"].tolist()
        return tuple(
            Bridge(
                tuple(start.tolist()),
                tuple(end.tolist()),
                width,
                road,
                slice(first - firsts[road], first - firsts[road] + count),
                place,
            )
            for (start, end, width, road, first, count), place in zip(
                self._rows("BRIDGES", BRIDGE).tolist(),
                self._rows("BRIDGE_IDS", np.dtype(np.uint64)).tolist(),
                strict=True,
            )
        )

    @property
    def road_mask(self) -> NDArray[np.uint8]:
        """How much of each sample a road covers, from 0 to 255, as `[z, x]`."""
        return self._map("ROAD_MASK", "roads", np.uint8)
