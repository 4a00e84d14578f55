"""A kind of prop, for a style to place."""

from collections.abc import Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, TypeAlias

from .._core.arguments import PathLike
from .._field.field import Field
from .._mesh.mesh import Mesh
from .._scene.scene import Scene

Model: TypeAlias = PathLike | Scene | Mesh
Rule: TypeAlias = Field | float | str | Sequence[Any] | Mapping[str, Any]


@dataclass(frozen=True, eq=False)
class Prop:
    """A kind of thing that stands in the wild, such as a camp or a ruin, for `Style.replace`.

    Each stands on dry ground, clear of all that is built, and collides as its own triangles.
    `World.places` lists them. The style checks the values, and copies the models.

    Args:
        name: Its `kind` among the places, and its nodes' name in the scene's group "props". It
            cannot be that of another kind, such as "well" or "spawn".
        model: A file, a `Scene` or a `Mesh`, whose front is +z; several, of which each prop takes
            one; or a style's shape, as a dict. Its lowest point is stood on the ground.
        where: A rule over `ct.site`: the chance of one, 0 to 1, where there is room.
        spacing: The least metres between two. Where the rule holds there is one to about every
            three squares of that side.
        clear: The radius of a clearing, which plants, the dungeon and the spawn point keep out of.
            It is at least the prop's own.
        facing: "random", "downhill", the nearest "water", "road" or "village", or a yaw in radians.
        scale: A number or a rule.
        scale_range: The least and the most of a random factor of that.
        height: Metres to which the models are scaled first. None keeps their own size.
        max_slope: Of the ground under it, in radians.
        slope_alignment: 0 stands upright, and 1 lies with the ground. None is 1 for a prop whose
            radius is more than its height, and else 0.

    >>> east = ct.site.rule("x") > 0
    >>> tent = ct.Prop("tent", {"type": "wedge", "height": 2}, where=east, spacing=60)
    >>> style = ct.Style().replace(props=[tent])
    >>> plain = ct.World.landform(ct.Heightmap(np.ones((33, 33)), spacing=10), style=style)
    >>> {place.position[0] > 0 for place in plain.add_props().places if place.kind == "tent"}
    {True}
    """

    __module__ = "craton"

    name: str
    model: Model | Sequence[Model] | Mapping[str, Any]
    _: KW_ONLY
    where: Rule = 1
    spacing: float = 400
    clear: float = 0
    facing: str | float = "random"
    scale: Rule = 1
    scale_range: tuple[float, float] = (1, 1)
    height: float | None = None
    max_slope: float = 0.25
    slope_alignment: float | None = None

    def _style_entry(self) -> dict[str, Any]:
        # It replaces the whole of an earlier prop of its name.
        entry = {"*": None} | {key: value for key, value in vars(self).items() if value is not None}
        entry.pop("model", None)
        size = {"height": entry.pop("height")} if "height" in entry else {}
        if isinstance(self.model, Mapping):
            return entry | {"shape": {**self.model, **size}}
        return entry | {"shape": {"type": "model", "files": self.model, **size}}
