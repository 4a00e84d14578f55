"""Guides for what covers the ground, the dungeon and the spawn point."""

from collections.abc import Sequence

from numpy.typing import ArrayLike

from .._core.options import DEFAULT, OptionTable, keywords
from .._field.field import Field
from ._area import Area, Mask
from ._base import Guide

PAINT = OptionTable("paint_guide")
DUNGEON = OptionTable("dungeon_guide")
SPAWN = OptionTable("spawn_guide")


class Paint(Guide, table=PAINT):
    """A biome, or the density of plants, over an area. Later paints cover earlier ones.

    A biome brings its colours, ground materials and plants. Cliffs keep their own cover, and woods
    keep off the sea's shore. Nothing is planted in water or on roads, plots, fields and sites. A
    finite world warns of a paint that changes nothing.

    Args:
        name: One of the style's biomes or plants, or a word that any style knows: "forest", "open"
            (no woods), "trees", "undergrowth", "rocks" or "plants" (all three). The temperate
            biomes' names work under every built-in style. A name that is both a biome's and a
            plant's is the plant's if it has a density; "biome:" or "plant:" before it settles that.
        area: An outline, a mask or a field. A field may read `ct.site`, though for a biome not
            `to_village` or `to_road`. Its noise keeps its own seed.
        density: Scales how many there are, of a biome's plants too, and 0 clears them. Each unit
            over 1 also plants a species at a quarter of a closed wood, where its rule has none.
            None is 1 for a biome and 2 for a group. For a species it is a closed stand, in place of
            the others of its kind.
        roughness: The most metres by which the edge strays from the drawn one. None is a quarter of
            the area's radius, up to 40, and 0 for a field.
        softness: Metres over which the edge of an outline or a mask breaks up into patches. With
            None an outline's is narrow, and a mask's greys are used.
        fallback: Stands for `name` under a style that lacks it.
        outline: The area, as points of x and z.
        holes: Outlines that are left out of it.
        mask: The area, as shares from 0 to 1, `[z, x]`.
        field: The area, as a field of such shares.
        size: Metres that a mask or a field covers. None is the whole map.
        center: The middle of that.

    >>> ct.guides.Paint("conifer", [(0, 0), (300, 0), (300, 200), (0, 200)]).name
    'conifer'
    """

    @keywords(PAINT)
    def __init__(
        self,
        name: str,
        area: Area | None = None,
        *,
        density: float | None = DEFAULT,
        roughness: float | None = DEFAULT,
        softness: float | None = DEFAULT,
        fallback: str | None = DEFAULT,
        outline: ArrayLike = DEFAULT,
        holes: Sequence[ArrayLike] = DEFAULT,
        mask: Mask | None = DEFAULT,
        field: Field | None = DEFAULT,
        size: float | Sequence[float] | None = DEFAULT,
        center: Sequence[float] = DEFAULT,
    ) -> None:
        self._store(locals())


class Dungeon(Guide, table=DUNGEON):
    """The dungeon's entrance. Plants and props give way to it, and it may stand on a `Site`.

    Where the ground is wet, built on or steep, or the level would leave the map, it moves to the
    nearest place that will do, with a warning.

    Args:
        at: x and z.
        yaw: The way that its door faces, in radians about y. None is downhill.
        approximate: It may move by 60 m with no warning, as in `World.layout`.

    >>> ct.guides.Dungeon((10, 20)).at
    (10.0, 20.0)
    """

    @keywords(DUNGEON)
    def __init__(
        self, at: Sequence[float], *, yaw: float | None = DEFAULT, approximate: bool = DEFAULT
    ) -> None:
        self._store(locals())


class Spawn(Guide, table=SPAWN):
    """Where the player starts. Plants give way to it, and it may stand on a road or a `Site`.

    In water, on a cliff or in something solid, it moves to the nearest place that will do, with a
    warning. The dungeon moves to within a walk of it, unless that was placed too.

    Args:
        at: x and z.
        yaw: Radians about y. None faces the nearest village.
        approximate: It may move by 60 m with no warning, as in `World.layout`.

    >>> ct.guides.Spawn((10, 20)).at
    (10.0, 20.0)
    """

    @keywords(SPAWN)
    def __init__(
        self, at: Sequence[float], *, yaw: float | None = DEFAULT, approximate: bool = DEFAULT
    ) -> None:
        self._store(locals())
