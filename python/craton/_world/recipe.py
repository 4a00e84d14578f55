"""A world's recipe, and worlds made from another's."""

import base64
import inspect
import json
from collections.abc import Mapping
from numbers import Real
from typing import TYPE_CHECKING, Any, TypeAlias, TypeVar, cast

import numpy as np

from .._core.arguments import PathLike, as_path
from .._core.arrays import bytes_of
from .._core.calls import call, context, create
from .._core.errors import ArgumentError
from .._core.library import CData, ffi, lib
from .._core.options import OptionTable, unknown_name
from .._core.random import parse_seed
from .._core.recipes import Recipe, as_json
from .._field.field import Field
from .._heightmap.heightmap import Heightmap
from .base import WorldBase
from .landform import LANDFORM, own_land, wants_erosion

if TYPE_CHECKING:
    from .world import World

STAGES = (
    "landform", "erosion", "water", "biomes", "villages", "roads", "ground", "forests", "dungeon",
    "spawn",
)  # fmt: skip

Plan: TypeAlias = dict[str, dict[str, Any] | None]
"""Each stage's keywords, or None where it is off. The landform's include `land` and `seed`."""

W = TypeVar("W", bound="Recipes")


def _keywords_of(stage: str) -> list[str]:
    from .world import World

    method = getattr(World, stage if stage == "landform" else f"add_{stage}")
    return [name for name in inspect.signature(method).parameters if name != "self"]


def _changed(stage: str, before: dict[str, Any] | None, choice: Any) -> dict[str, Any] | None:
    if choice is None:
        return before
    if isinstance(choice, bool | np.bool_):
        if stage == "landform" and not choice:
            raise ArgumentError("the landform cannot be switched off")
        return (before or {}) if choice else None
    if stage == "villages" and isinstance(choice, Real):
        choice = {"count": choice}
    if not isinstance(choice, Mapping):
        raise ArgumentError(f"{stage} must be a dict of options, True or False, got {choice!r:.80}")
    known = _keywords_of(stage)
    for name in choice:
        if name not in known:
            raise unknown_name(f"option of {stage}", str(name), known)
    return (before or {}) | dict(choice)


def with_changes(plan: Plan, changes: Mapping[str, Any]) -> Plan:
    """Checks every name, so that a slip in a late stage does not wait for the early ones."""
    loose = {name: value for name, value in changes.items() if name not in STAGES}
    known = _keywords_of("landform")
    for name in loose:
        if name not in known:
            raise unknown_name("option", name, [*known, *STAGES])
    changed = {stage: _changed(stage, plan[stage], changes.get(stage)) for stage in STAGES}
    return changed | {"landform": (changed["landform"] or {}) | loose}


def _check_values(plan: Plan) -> None:
    """A value that a late stage would refuse must not wait for the early ones either."""
    for stage in STAGES[1:]:
        if options := plan[stage]:
            OptionTable(f"world_{stage}" if stage in ("ground", "dungeon") else stage).fill(options)


def _check_memory(plan: Plan, first: str, ground: CData, options: CData) -> None:
    to_run = range(STAGES.index(first), len(STAGES))
    stages = sum(1 << i for i in to_run if plan[STAGES[i]] is not None)
    call(lib.craton_world_check_memory, context, ground, stages, options)


def _start(plan: Plan) -> "World":
    from .world import World

    keywords = dict(plan["landform"] or {})
    options = LANDFORM.fill(keywords)
    own = own_land(keywords.get("land"))
    _check_memory(
        plan, "landform", own._handle if isinstance(own, Heightmap) else ffi.NULL, options
    )
    return World.landform(**(keywords if own is None else keywords | {"land": own}))


def build(plan: Plan, start: "World | None" = None, first: str = "landform") -> "World":
    """Runs the stages from `first` on."""
    _check_values(plan)
    if start:
        _check_memory(plan, first, start._ground, ffi.NULL)
    made = start or _start(plan)
    for stage in STAGES[max(1, STAGES.index(first)) :]:
        if (options := plan[stage]) is not None:
            made = getattr(made, f"add_{stage}")(**options)
    return made


def _land_in(options: dict[str, Any]) -> Field | Heightmap | None:
    """Takes the user's own land out of a recipe's landform."""
    if "field" in options:
        return Field.from_json({"kind": "field", "version": 1, **options.pop("field")})
    if grid := options.pop("heights", None):
        heights = np.frombuffer(base64.b64decode(grid["base64"]), "<f4")
        land = Heightmap(heights.reshape(-1, grid["width"]), spacing=options.pop("spacing"))
        land.is_elevation = options.pop("elevation", False)
        if voids := options.pop("voids", None):
            bits = np.frombuffer(base64.b64decode(voids), np.uint8)
            marks = np.unpackbits(bits, count=heights.size, bitorder="little")
            land._set_voids(marks.reshape(land.heights.shape))
        return land
    return None


def _is_same_value(old: Any, new: Any) -> bool:
    if old is new:
        return True
    if isinstance(old, Heightmap) and isinstance(new, Heightmap):
        return (
            (old.spacing, old.is_elevation) == (new.spacing, new.is_elevation)
            and np.array_equal(old.heights, new.heights)
            and np.array_equal(old.voids, new.voids)
        )
    if isinstance(old, Heightmap | Field) or isinstance(new, Heightmap | Field):
        return False
    # As objects, since a 64-bit seed would lose digits as a float.
    return np.array_equal(np.array(old, object), np.array(new, object))


def _is_same(before: dict[str, Any] | None, after: dict[str, Any] | None) -> bool:
    if before is None or after is None:
        return before is after
    try:
        return before.keys() == after.keys() and all(
            _is_same_value(value, after[name]) for name, value in before.items()
        )
    except (TypeError, ValueError):
        return False  # The stage will say what is wrong with it.


def _replaced(before: Plan, changes: Mapping[str, Any]) -> Plan:
    """`with_changes`, where what followed from the old land follows from the new one."""
    after = with_changes(before, changes)
    old, new = before["landform"] or {}, after["landform"] or {}
    nested = changes.get("landform")
    given = {*changes, *(nested if isinstance(nested, Mapping) else ())}
    if "land" in given and "shape" not in given:
        new.pop("shape", None)
    # Each of these two takes back the other.
    if "sea_level" in given and "no_sea" not in given:
        new.pop("no_sea", None)
    elif "sea_level" not in given and new.get("no_sea"):
        new.pop("sea_level", None)
    usual: dict[str, Any] | None = {} if wants_erosion(old["land"]) else None
    if changes.get("erosion") is None and before["erosion"] == usual:
        after["erosion"] = {} if wants_erosion(new["land"]) else None
    return after


class Recipes(WorldBase):
    @property
    def recipe(self) -> dict[str, Any]:
        """The seed, and every option that is not its default, as a new dict.

        >>> ct.world(7, resolution=65, villages=False).recipe["landform"]
        {'resolution': 65}
        """
        recipe: dict[str, Any] = json.loads(self.to_json())
        return recipe

    def to_json(self) -> str:
        """The recipe as text, from which C or Python rebuilds the same bits.

        >>> text = ct.World.landform(seed=7, resolution=33).to_json()
        >>> ct.World.from_json(text).to_json() == text
        True
        """
        return bytes_of(create("buffer", lib.craton_world_to_json, self._handle)).decode()

    @classmethod
    def from_json(cls: type[W], recipe: Recipe) -> W:
        """The world that a recipe describes, as JSON or as the dict that it parses to.

        >>> ct.World.from_json({"seed": 7, "landform": {"resolution": 65}}).seed
        7
        """
        text = as_json(recipe, "World")
        return cls._create(lib.craton_world_from_json, context, text, len(text))

    def save_recipe(self, path: PathLike) -> None:
        """Writes the recipe to a .json file, and your own heights beside it as an .r32 file.

        >>> import os
        >>> ct.World.landform(ct.Heightmap([[0, 1, 2]] * 3)).save_recipe("ramp.json")
        >>> sorted(os.listdir())
        ['ramp.1a699127bc6dff18.r32', 'ramp.json']
        """
        self._warn_of_edits("a recipe")
        call(lib.craton_world_save_recipe, self._handle, as_path(path))

    @classmethod
    def load(cls: type[W], path: PathLike) -> W:
        """Builds the world of a recipe's file, such as the `recipe.json` that `save` writes.

        >>> ct.World.landform(seed=7, resolution=33).add_water().save_recipe("isle.json")
        >>> ct.World.load("isle.json").stages
        ('landform', 'water')
        """
        return cls._create(lib.craton_world_load, context, as_path(path))

    @property
    def stages(self) -> tuple[str, ...]:
        """The names of the stages that made it, in order."""
        return tuple(
            stage for i, stage in enumerate(STAGES) if lib.craton_world_after(self._handle, i)
        )

    def after(self: W, stage: str) -> W:
        """The world as it stood after a stage. Nothing is run or copied.

        >>> ct.world(7, resolution=65).after("water").stages
        ('landform', 'erosion', 'water')
        """
        if stage not in STAGES:
            raise unknown_name("stage", str(stage), STAGES)
        if stage not in self.stages:
            raise ArgumentError(f"this world was made without the {stage} stage")
        return self._share(lib.craton_world_after(self._handle, STAGES.index(stage)))

    def replace(self, **changes: Any) -> "World":
        """Another world, with some of the arguments of `ct.world` changed.

        A stage's dict is laid over the options that it had. The stages before the first changed one
        are shared, and not run again. New `land` is eroded or not as in `ct.world`, unless this
        world's erosion was other than its land's default.

        >>> island = ct.world(7, resolution=65)
        >>> island.replace(forests=False, dungeon={"kind": "cave"}).recipe["dungeon"]
        {'kind': 'cave'}
        """
        before = self._plan()
        after = _replaced(before, changes)
        for stage in STAGES:
            if not _is_same(before[stage], after[stage]):
                kept = [name for name in self.stages if STAGES.index(name) < STAGES.index(stage)]
                self._warn_of_edits("the new world")
                return build(after, cast("World", self.after(kept[-1])) if kept else None, stage)
        return cast("World", self)

    def _plan(self) -> Plan:
        recipe = self.recipe
        recipe["landform"] |= {
            "land": _land_in(recipe["landform"]),
            "seed": parse_seed(recipe["seed"]),
        }
        return {stage: None if recipe[stage] is False else recipe[stage] for stage in STAGES}
