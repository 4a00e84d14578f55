"""Guides for lakes and rivers."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._core.options import DEFAULT, OptionTable, keywords
from .._field.field import Field
from ._area import Area, Mask
from ._base import Guide

LAKE = OptionTable("lake_guide")
RIVER = OptionTable("river_guide")


class Lake(Guide, table=LAKE):
    """A lake that fills an area, on any ground, whatever the water stage's options say.

    Its basin is dug, and the ground round it is eased down or up to its shore. Each connected part
    of the area is one lake. It takes the place of any of the planner's that it overlaps. It drains
    by a `River` that is drawn out of it, or else where the ground was lowest.

    Args:
        area: An outline, a mask or a field, which may instead be given by those names.
        level: The height of its surface, no lower than the sea. None suits the ground.
        depth: Metres, at its deepest. None suits its size.
        roughness: 0 to 1. At 1, its shore strays from the area's edge by up to two cells and half
            the radius of the largest disc that fits in it.
        deepest: x and z of its position. None is near its middle.
        name: None takes one from the style.
        id: That of its place. None follows from its name, or else from its area.
        holes: The outlines of its islands.
        size: Metres along x and z that a mask or a field covers. None is the whole map.
        center: The middle of that.

    >>> len(ct.guides.Lake([(0, 0), (300, 0), (300, 200), (0, 200)]).outline)
    4
    """

    @keywords(LAKE)
    def __init__(
        self,
        area: Area | None = None,
        *,
        level: float | None = DEFAULT,
        depth: float | None = DEFAULT,
        roughness: float = DEFAULT,
        deepest: Sequence[float] | None = DEFAULT,
        name: str | None = DEFAULT,
        id: int | None = DEFAULT,
        outline: ArrayLike = DEFAULT,
        holes: Sequence[ArrayLike] = DEFAULT,
        mask: Mask | None = DEFAULT,
        field: Field | None = DEFAULT,
        size: float | Sequence[float] | None = DEFAULT,
        center: Sequence[float] = DEFAULT,
    ) -> None:
        self._store(locals())


class River(Guide, table=RIVER):
    """A river along a line, in a valley of its own. It holds water in every style.

    It runs towards the sea or the plainly lower end, and otherwise as its points are listed. Where
    the line stops on land, it goes on downhill to water. It joins a drawn river that it meets, and
    the streams that it cuts join it. It keeps within `wander`, three widths and four cells of its
    line, or warns. It cuts a gorge through higher ground, and warns of one deeper than about 12 m,
    or 45 m in hills that the seed made.

    Args:
        points: (x, z) each.
        width: Metres, which pools and riffles vary. None follows from what drains to it.
        wander: Metres by which its valley may stray from the line. None is 5% of its length, from
            1.5 cells up to 40 m or 3 cells. Under 1.5 cells it meanders less too, and at 0 not at
            all.
        name: None takes one from the style.
        id: None follows from its name, or else from its points.

    >>> ct.guides.River([(0, 0), (400, 100)], name="Ouse").name
    'Ouse'
    """

    @keywords(RIVER)
    def __init__(
        self,
        points: ArrayLike,
        *,
        width: float | None = DEFAULT,
        wander: float | None = DEFAULT,
        name: str | None = DEFAULT,
        id: int | None = DEFAULT,
    ) -> None:
        self._store(locals())
