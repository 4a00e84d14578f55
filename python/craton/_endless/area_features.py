"""An area's rivers, lakes, villages, roads and places, in world metres."""

from dataclasses import dataclass, field
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .._core.arrays import bytes_of
from .._core.calls import create
from .._core.handle import Handle
from .._core.library import CData, lib
from .._world.places import WorldPlace, unpack_places
from .._world.roads import OTHER_ENDS, ROAD_INFO, Bridge, Road
from .._world.villages import Settlement
from .._world.water import ENDS, RiverEnd

_ID, _POSITION, _NAME = ("id", np.uint64), ("position", np.float64, 3), ("name", "S128")
_POINTS = ("first_point", np.uint32), ("point_count", np.uint32)

WAYPOINT = np.dtype([_POSITION, ("width", np.float64)])
RIVER = np.dtype(
    [
        _ID,
        ("into", np.uint64),
        ("out_of", np.uint64),
        ("catchment", np.float64),
        ("length", np.float64),
        *_POINTS,
        ("end", np.int32),
        ("is_dry", np.int32),
        _NAME,
    ]
)
LAKE = np.dtype([_ID, _POSITION, ("depth", np.float64), ("area", np.float64), _NAME])
VILLAGE = np.dtype(
    [
        _ID,
        _POSITION,
        ("radius", np.float64),
        ("plots", np.uint32, 2),
        ("gates", np.uint32, 2),
        ("houses", np.uint32),
        ("pinned", np.int32),
        _NAME,
    ]
)
PLOT = np.dtype(
    [
        _POSITION,
        ("yaw", np.float32),
        ("width", np.float32),
        ("depth", np.float32),
        ("kind", np.uint32),
        ("village", np.uint64),
    ]
)
GATE = np.dtype(
    [_POSITION, ("direction", np.float32, 2), ("width", np.float32), ("village", np.uint64)],
    align=True,
)
ROAD = np.dtype([("info", ROAD_INFO), ("ends", np.uint32, 2), *_POINTS, ("length", np.float64)])
BRIDGE = np.dtype(
    [
        _ID,
        ("road", np.uint64),
        ("start", np.float64, 3),
        ("end", np.float64, 3),
        ("width", np.float64),
        *_POINTS,
    ]
)


@dataclass(frozen=True, eq=False)
class Reach:
    """One of `Area.rivers`: a piece of a river, mostly 0.5 to 2 km long.

    Attributes:
        id: The same from any area.
        name: Its river's.
        points: x, y and z on its surface, which never rises, from its head to its mouth.
        widths: Metres across at each.
        ends: In the "sea", a "lake" or a "river".
        into: The id of that lake or reach, which may lie outside the area. None at sea.
        out_of: The id of the lake that it drains, or None.
        catchment: Square metres that drain through its mouth.
        length: Metres, as on a map.

    >>> rivers = ct.EndlessWorld(7).area(size=1000).rivers
    >>> all((reach.into is None) == (reach.ends == "sea") for reach in rivers)
    True
    """

    __module__ = "craton"

    id: int
    name: str
    points: NDArray[np.float64] = field(repr=False)
    widths: NDArray[np.float64] = field(repr=False)
    ends: RiverEnd
    into: int | None
    out_of: int | None
    catchment: float
    length: float


@dataclass(frozen=True)
class EndlessLake:
    """One of `Area.lakes`: x, y and z on its surface over deep water, its depth there and its area.

    >>> all(lake.level >= 0 for lake in ct.EndlessWorld(7).area(size=1000).lakes)
    True
    """

    __module__ = "craton"

    id: int
    name: str
    position: tuple[float, float, float]
    depth: float
    area: float

    @property
    def level(self) -> float:
        """The height of its surface."""
        return self.position[1]


def _span(first: int, count: int) -> slice:
    return slice(int(first), int(first + count))


def _road(row: Any, waypoints: NDArray[Any]) -> Road:
    info, points = row["info"], waypoints[_span(row["first_point"], row["point_count"])]
    start, end = (OTHER_ENDS.get(end, "village") for end in row["ends"].tolist())
    places = int(info["start_place"]) or None, int(info["end_place"]) or None
    return Road(
        points["position"],
        float(points["width"].max()),
        float(row["length"]),
        places[0] if start == "village" else None,
        places[1] if end == "village" else None,
        int(info["id"]),
        info["name"].decode(),
        (start, end),
        places,
        float(info["max_grade"]),
    )


class AreaFeatures(Handle):
    _kind = "area"

    @cached_property
    def rivers(self) -> tuple[Reach, ...]:
        """The reaches of its rivers."""
        return self._reaches(is_dry=False)

    @cached_property
    def washes(self) -> tuple[Reach, ...]:
        """Its dry stream beds, which only some styles have. Their points are on their floors."""
        return self._reaches(is_dry=True)

    @cached_property
    def lakes(self) -> tuple[EndlessLake, ...]:
        """The lakes whose bounding rectangles touch it."""
        return tuple(
            EndlessLake(key, name.decode(), tuple(position.tolist()), depth, area)
            for key, position, depth, area, name in self._rows("LAKES", LAKE).tolist()
        )

    @cached_property
    def villages(self) -> tuple[Settlement, ...]:
        """The villages whose `radius` reaches it."""
        rows = self._rows("VILLAGES", VILLAGE).tolist()
        return tuple(
            Settlement(
                name.decode(),
                tuple(position.tolist()),
                radius,
                houses,
                bool(pinned),
                self.plots[_span(*plots)],
                self.gates[_span(*gates)],
                key,
            )
            for key, position, radius, plots, gates, houses, pinned, name in rows
        )

    @cached_property
    def plots(self) -> NDArray[Any]:
        """Those of all its villages, as `World.plots`."""
        return self._rows("PLOTS", PLOT)

    @cached_property
    def gates(self) -> NDArray[Any]:
        """Those of all its villages, as `World.gates`."""
        return self._rows("GATES", GATE)

    @cached_property
    def roads(self) -> tuple[Road, ...]:
        """Its roads. Their ends may be far outside it."""
        waypoints = self._rows("ROAD_POINTS", WAYPOINT)
        return tuple(_road(row, waypoints) for row in self._rows("ROADS", ROAD))

    @cached_property
    def bridges(self) -> tuple[Bridge, ...]:
        """Where its roads cross rivers within it."""
        rows = self._rows("BRIDGES", BRIDGE).tolist()
        return tuple(
            Bridge(tuple(start.tolist()), tuple(end.tolist()), width, road, _span(*span), key)
            for key, road, start, end, width, *span in rows
        )

    @cached_property
    def places(self) -> tuple[WorldPlace, ...]:
        """The places that lie in it, of the kinds in `World.places`."""
        return unpack_places(self._list("PLACES"))

    def _reaches(self, is_dry: bool) -> tuple[Reach, ...]:
        points, rows = self._rows("RIVER_POINTS", WAYPOINT), self._rows("RIVERS", RIVER).tolist()
        return tuple(
            Reach(
                key,
                name.decode(),
                points["position"][_span(first, count)],
                points["width"][_span(first, count)],
                ENDS[end],
                into or None,
                out_of or None,
                catchment,
                length,
            )
            for key, into, out_of, catchment, length, first, count, end, dry, name in rows
            if bool(dry) == is_dry
        )

    def _list(self, array: str) -> CData:
        which = getattr(lib, f"CRATON_AREA_{array}")
        return create("buffer", lib.craton_area_features, self._handle, which)

    def _rows(self, array: str, dtype: np.dtype[Any]) -> NDArray[Any]:
        return np.frombuffer(bytes_of(self._list(array)), dtype)
