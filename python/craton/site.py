"""What a style's rules may ask about a place. Each is a `Field`, to combine with other fields.

Such a field has a value only in a world, as a rule of its `Style` or the area of a `Paint` guide. A
noise in a style's rule is reseeded by the world's seed. Moving a field, as with `warp`, moves its
noise but not these. The distance to a thing of which the world has none is 1e9. In an endless
world so is one of over 500 m, or to a wash of over 96 m, and `humidity` changes across the land.

>>> lookout = (ct.site.prominence > 10) * (ct.site.slope < 0.2)
>>> '"prominence"' in lookout.to_json()
True
"""

from ._core.arguments import as_text as _as_text
from ._core.calls import context as _context
from ._core.library import lib as _lib
from ._field.field import Field

__all__ = [
    "above_sea",
    "above_snow",
    "above_water",
    "altitude",
    "biome",
    "by_sea",
    "cell_size",
    "drainage",
    "grade",
    "height",
    "hollow",
    "humidity",
    "material",
    "moisture",
    "northness",
    "painted",
    "pattern_scale",
    "prominence",
    "rule",
    "slope",
    "to_fresh_water",
    "to_road",
    "to_sea",
    "to_village",
    "to_wash",
    "to_water",
    "valley",
]


def rule(name: str) -> Field:
    """One of the style's named `rules`. The style refuses a name that it lacks.

    >>> '"broad"' in (ct.site.rule("broad") > 0).to_json()
    True
    """
    return Field._create(_lib.craton_field_input, _context, _as_text(name, "name"))


def biome(name: str) -> Field:
    """1 within the style's biome of that name, and 0 outside it, changing across one cell.

    >>> wild = ct.site.biome("broadleaf") * (ct.site.to_village > 200)
    >>> '"biome:broadleaf"' in wild.to_json()
    True
    """
    return Field._create(_lib.craton_field_input, _context, b"biome:" + _as_text(name, "name"))


def material(name: str) -> Field:
    """The weight of the style's ground material of that name, 0 to 1. Not for biomes.

    >>> '"material:sand"' in ct.site.material("sand").to_json()
    True
    """
    return Field._create(_lib.craton_field_input, _context, b"material:" + _as_text(name, "name"))


def _input(name: str, description: str) -> Field:
    """Also lists it in the module's help, which would show only its name."""
    field = rule(name)
    field.__doc__ = description
    globals()["__doc__"] = f"{__doc__}\n{name}: {description}"
    return field


height = _input("height", "Metres.")
above_sea = _input("above_sea", "Metres over the sea's level, and 1e9 if there is no sea.")
slope = _input("slope", "Radians from level.")
grade = _input("grade", "Rise over run.")
northness = _input(
    "northness", "From -1 on steep ground that faces south, to 1 where it faces north (-z)."
)
prominence = _input(
    "prominence", "Metres over the mean of the land within about 200 m, times `pattern_scale`."
)
hollow = _input("hollow", "From -1 on a crest to 1 in a gully, at the scale of a field.")
valley = _input(
    "valley", "From -1 on a summit or a headland to 1 in a valley or a bay, at the scale of a hill."
)
drainage = _input("drainage", "From 0 on a divide to 1 where much land drains through.")
altitude = _input("altitude", "0 at the foot of the land, and 1 at the tree line.")
above_snow = _input("above_snow", "Metres over the snow line.")
humidity = _input("humidity", "The option `moisture` of the biomes stage, 0 to 1.")
moisture = _input("moisture", "The ground's, from 0 (parched) to 1 (sodden).")
to_water = _input("to_water", "Metres to the nearest sea, lake or river.")
above_water = _input("above_water", "Metres over that water's surface, and negative under it.")
by_sea = _input("by_sea", "1 if that water is the sea, and otherwise 0.")
to_sea = _input("to_sea", "Metres to the sea.")
to_fresh_water = _input("to_fresh_water", "Metres to the nearest lake or river.")
to_wash = _input("to_wash", "Metres to the nearest edge of a dry stream bed, and 0 in one.")
to_village = _input(
    "to_village", "Metres to the nearest village's edge, and 0 inside one. Not for biomes."
)
to_road = _input(
    "to_road", "Metres to the nearest edge of a road between villages. Only for plants and props."
)
painted = _input(
    "painted", "1 where a `Paint` guide chose the biome, and 0 elsewhere. Not for biomes."
)
pattern_scale = _input(
    "pattern_scale", "1 on a map of up to 3 km, and growing with the square root of its width."
)
cell_size = _input("cell_size", "Metres between the ground's samples.")
