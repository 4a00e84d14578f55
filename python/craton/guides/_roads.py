"""The guide for a road."""

from collections.abc import Sequence
from numbers import Real
from typing import Any

from numpy.typing import ArrayLike

from .._core.library import CData
from .._core.options import DEFAULT, OptionTable, keywords
from ._base import Guide
from ._edits import HasId

End = str | int | HasId | Sequence[float] | None


class _RoadTable(OptionTable):
    """C has three options for each end, which are one here."""

    def read(self, options: CData) -> dict[str, Any]:
        values = super().read(options)
        for end in ("start", "end"):
            name, place = values.pop(f"{end}_name"), values.pop(f"{end}_id")
            values[end] = values[end] or name or (place and int(place))
        values["bridges"] = values["bridges"] and tuple(map(int, values["bridges"]))
        return values

    def _set(self, options: CData, name: str, value: Any) -> None:
        if name in ("start", "end"):
            value = getattr(value, "id", value)
            name += "_name" if isinstance(value, str) else "_id" if isinstance(value, Real) else ""
        super()._set(options, name, value)


ROAD = _RoadTable("road_guide")


class Road(Guide, table=ROAD):
    """A road along drawn points, or by the best way between two places.

    It holds the grade of the planner's roads, by deeper cuttings if need be, and those that are in
    its way yield. It rounds its corners, bends a little to clear water, and bridges what it must
    cross. Where it cannot follow its line it takes the nearest way that holds the grade, and warns
    if that is over 30 m off. With no way at all, it is built up to the obstacle from both sides.

    Args:
        points: x and z along its line. An end in or near a village joins a gate, and one within
            20 m of a site or a road joins that.
        start, end: Where it leads: the name of a village or a site, a place or its id, or x and z.
            Both are needed if it has no points.
        via: x and z of points that a road with no `points` passes, in order.
        width: Metres, from 2 to 12. By default it is that of `World.add_roads`.
        max_grade: The steepest rise over run, with the same default.
        name: Its `Road.name`.
        bridges: Ids that its bridges take, as `World.layout` gives.
        approximate: It may stray 120 m with no warning, as in `World.layout`.
        id: Its `Road.id`. By default that follows from its name, or else from where it is.

    >>> ct.guides.Road([(0, 0), (400, 100)], width=6).width
    6.0
    >>> ct.guides.Road(start="Ashby", end=(400, 100))
    Road(start='Ashby', end=(400.0, 100.0))
    """

    @keywords(ROAD)
    def __init__(
        self,
        points: ArrayLike | None = DEFAULT,
        *,
        start: End = DEFAULT,
        end: End = DEFAULT,
        via: ArrayLike | None = DEFAULT,
        width: float | None = DEFAULT,
        max_grade: float | None = DEFAULT,
        name: str | None = DEFAULT,
        bridges: Sequence[int] | None = DEFAULT,
        approximate: bool = DEFAULT,
        id: int | None = DEFAULT,
    ) -> None:
        self._store(locals())
