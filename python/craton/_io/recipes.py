"""One way in for every kind of recipe."""

import os
from collections.abc import Mapping, Sequence

from .._core.arguments import PathLike, as_path
from .._core.calls import call, context
from .._core.errors import ArgumentError
from .._core.library import ffi, lib, text_of
from .._core.options import DEFAULT, OptionTable, keywords
from .._core.random import Seed
from .._core.recipes import Recipe, as_json
from .._scene.scene import Scene

RECIPE = OptionTable("recipe")
_BEFORE_JSON = " \t\r\n\N{BYTE ORDER MARK}"


def _is_path(recipe: object) -> bool:
    if isinstance(recipe, str):
        is_json = recipe.lstrip(_BEFORE_JSON).startswith(("{", "["))
        return not is_json or recipe.lower().endswith(".json")
    return isinstance(recipe, os.PathLike)


def _source(recipe: Recipe | PathLike) -> tuple[bytes] | tuple[bytes, int]:
    """The C arguments for a file, or for text."""
    if _is_path(recipe):
        return (as_path(recipe, "recipe"),)
    if not isinstance(recipe, str | bytes | Mapping):
        raise ArgumentError(f"recipe must be a path, JSON or a dict, got {type(recipe).__name__}")
    text = as_json(recipe, "build")
    return text, len(text)


def kind_of(recipe: Recipe | PathLike) -> str:
    """One of "field", "terrain", "graph", "world" and "endless"."""
    kind = ffi.new("craton_recipe_kind *")
    function = lib.craton_recipe_kind_of_file if _is_path(recipe) else lib.craton_recipe_kind_of
    call(function, context, *_source(recipe), kind)
    return text_of(lib.craton_recipe_kind_name(kind[0]))


@keywords(RECIPE)
def build(
    recipe: Recipe | PathLike,
    *,
    seed: Seed = DEFAULT,
    instances: bool = DEFAULT,
    max_vertices: int | None = DEFAULT,
    size: float | Sequence[float] | None = DEFAULT,
) -> Scene:
    """The scene of any recipe, the same as `craton_recipe_build` gives in C.

    A world gives its scene. Other kinds give one node, named after the kind, that holds a mesh.
    An endless world's recipe is refused: `EndlessWorld.load` reads it.

    Args:
        recipe: A file's path, JSON text, or the dict that it parses to.
        seed: For a graph. The other kinds hold their own.
        instances: For a graph: keep copies of one mesh as true instances.
        max_vertices: For a graph: the limit on its size.
        size: For a field or a terrain: metres along x and z, round the origin. None is 256 for a
            field and eight chunks for a terrain.

    >>> ct.build(ct.nodes.box().to_json()).triangle_count
    12
    """
    options = RECIPE.fill(locals())
    function = lib.craton_recipe_build_file if _is_path(recipe) else lib.craton_recipe_build
    return Scene._create(function, context, *_source(recipe), options)
