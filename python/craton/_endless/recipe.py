"""An endless world's recipe, and worlds made from another's."""

import json
from typing import Any, TypeVar

from .._core.arguments import PathLike, as_path
from .._core.arrays import bytes_of
from .._core.calls import call, context, create
from .._core.library import lib, text_of
from .._core.options import OptionTable, unknown_name
from .._core.recipes import Recipe, as_json
from .._core.viewing import is_page, save_page
from ..guides._base import guides_in
from .base import EndlessBase

ENDLESS = OptionTable("endless")

W = TypeVar("W", bound="Recipes")


class Recipes(EndlessBase):
    @property
    def seed(self) -> int:
        """The seed, as the integer that it stands for.

        >>> ct.EndlessWorld(7).seed
        7
        """
        return int(lib.craton_endless_world_get_options(self._handle).seed)

    @property
    def seed_text(self) -> str | None:
        """The text that the seed was given as, which the recipe holds, or None for an integer.

        >>> ct.EndlessWorld("skye").seed_text
        'skye'
        """
        text = lib.craton_endless_world_seed_text(self._handle)
        return text_of(text) if text else None

    @property
    def recipe(self) -> dict[str, Any]:
        """Its options, guides and whole styles, as a new dict.

        >>> ct.EndlessWorld(7, style="desert").recipe["style"][0]["name"]
        'desert'
        """
        recipe: dict[str, Any] = json.loads(self.to_json())
        return recipe

    def to_json(self) -> str:
        """The recipe as text, from which C or Python rebuilds the same bits.

        >>> land = ct.EndlessWorld(7, scale=2)
        >>> ct.EndlessWorld.from_json(land.to_json()) == land
        True
        """
        return bytes_of(create("buffer", lib.craton_endless_world_to_json, self._handle)).decode()

    @classmethod
    def from_json(cls: type[W], recipe: Recipe) -> W:
        """The world that a recipe describes, as JSON or as the dict that it parses to.

        >>> ct.EndlessWorld.from_json({"seed": 7, "style": ["temperate", "arctic"]}).seed
        7
        """
        text = as_json(recipe, "EndlessWorld")
        return cls._create(lib.craton_endless_world_from_json, context, text, len(text))

    def save(self, path: PathLike) -> None:
        """Writes the recipe to a .json file, and your own heights, models and pictures beside it.

        An .html file gets the viewer, with the land round the spawn point.

        >>> ct.EndlessWorld("skye").save("land.json")
        >>> ct.EndlessWorld.load("land.json") == ct.EndlessWorld("skye")
        True
        """
        if is_page(path):
            save_page(self, path)
            return
        call(lib.craton_endless_world_save, self._handle, as_path(path))

    @classmethod
    def load(cls: type[W], path: PathLike) -> W:
        """The world that `save` wrote.

        >>> ct.EndlessWorld("skye").save("land.json")
        >>> ct.EndlessWorld.load("land.json").seed_text
        'skye'
        """
        return cls._create(lib.craton_endless_world_load, context, as_path(path))

    def replace(self: W, **changes: Any) -> W:
        """Another world, with some of the arguments of `EndlessWorld` changed.

        >>> ct.EndlessWorld(7, style="desert").replace(scale=2).recipe["scale"]
        2
        """
        for name in changes.keys() - ENDLESS.defaults.keys():
            raise unknown_name("option", name, ENDLESS.defaults)
        own = lib.craton_endless_world_get_options(self._handle)
        arguments = ENDLESS.read(own) | {"guides": guides_in(own.guides) or None}
        if self.seed_text is not None:
            arguments["seed"] = self.seed_text
        return type(self)(**arguments | changes)

    def _identity(self) -> dict[str, Any]:
        return self.recipe | {"seed": self.seed, "cache_size": None}

    def __eq__(self, other: object) -> bool:
        """Whether the recipes are the same, but for `cache_size`."""
        if not isinstance(other, Recipes):
            return NotImplemented
        return self is other or (self.seed == other.seed and self._identity() == other._identity())

    def __hash__(self) -> int:
        return hash(self.seed)

    def __reduce__(self) -> tuple[Any, ...]:
        return type(self).from_json, (self.to_json(),)
