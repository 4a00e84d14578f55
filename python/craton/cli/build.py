"""Builds a recipe: a world, a graph (ours or Babylon.js's), a field or a terrain.

examples:
  craton build isle/recipe.json --engine unity -o isle
  craton build rock.json --seed 7 -o rock.glb
  craton build fence.json --set bays=12 --set wood=#8a6a48 -o fence.png
  craton build wood.json --set tree=pine.glb --set mask=mask.png --instances -o wood.glb
  craton build hills.json --size 500 -o hills.glb
"""

import os
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from collections.abc import Callable
from pathlib import Path
from typing import Any, NamedTuple, cast

import craton as ct

from .._core.calls import warn
from .._core.errors import ArgumentError
from .._core.viewing import is_page
from .._io.recipes import kind_of
from . import arguments, files, world

_ENDINGS = (".glb", ".obj", ".png", ".html")
_PICTURE_SIZE = (1200, 750)


def _setting(text: str) -> tuple[str, str]:
    name, equals, value = text.partition("=")
    if not (name and equals and value):
        raise ArgumentTypeError(f"expected NAME=VALUE, got {text!r}")
    return name, value


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s RECIPE [-o OUTPUT] [options]"
    add = parser.add_argument
    add("recipe", type=arguments.path, metavar="RECIPE", help="a .json file")
    add(
        "-o",
        "--output",
        metavar="OUTPUT",
        help="a mesh or scene (.glb, .obj), a picture (.png), a page (.html), or a world's folder"
        " (default for a world: the recipe's name without .json)",
    )
    world.add_folder_arguments(parser.add_argument_group("for a world").add_argument)
    add = parser.add_argument_group("for a graph").add_argument
    add("--seed", type=arguments.seed, metavar="S", help="a number or any text (default: 0)")
    add(
        "--set",
        type=_setting,
        action="append",
        metavar="NAME=VALUE",
        help="a parameter: 2, 1,0,3, true, #rrggbb, or the file of a mesh, picture or field",
    )
    add("--instances", action="store_true", default=None, help="keep copies as true instances")
    add("--max-vertices", type=int, metavar="N", help="raise or lower the limit on its size")
    add = parser.add_argument_group("for a field or a terrain").add_argument
    add("--size", type=arguments.positive_pair, metavar="WxD", help="metres round the origin")


def _parameter(name: str, text: str, kind: str | None) -> Any:
    """An unknown name is left for the build to refuse, which suggests the nearest."""
    if kind in ("geometry", "texture"):
        return arguments.path(text)
    if kind == "field":
        return ct.Field.load(arguments.path(text))
    if kind is None or text.startswith("#"):
        return text
    if text.lower() in ("true", "false"):
        return text.lower() == "true"
    try:
        numbers = [float(part) for part in text.strip("()[]").split(",")]
    except ValueError:
        raise ArgumentError(f"{name} must be numbers with commas between, got {text!r}") from None
    if kind == "points":
        return [numbers[first : first + 3] for first in range(0, len(numbers), 3)]
    return numbers


def _graph(options: Namespace) -> ct.Mesh | ct.Scene:
    graph = ct.Graph.load(options.recipe)
    types = graph.parameter_types
    values = {name: _parameter(name, text, types.get(name)) for name, text in options.set or ()}
    build = graph.build_scene if options.instances else graph.build
    return build(values, seed=options.seed or 0, max_vertices=options.max_vertices)


def _ground(options: Namespace) -> ct.Mesh:
    (node,) = ct.build(options.recipe, size=options.size).root.children
    return cast("ct.Mesh", node.mesh)


def _world(options: Namespace) -> ct.World:
    _check_edits(options.recipe, None)
    return ct.World.load(options.recipe)


class _Kind(NamedTuple):
    build: Callable[[Namespace], ct.Mesh | ct.Scene | ct.World]
    options: tuple[str, ...]


_KINDS = {
    "graph": _Kind(_graph, ("seed", "set", "instances", "max_vertices")),
    "field": _Kind(_ground, ("size",)),
    "terrain": _Kind(_ground, ("size",)),
    "world": _Kind(_world, ("engine", "omit_instances")),
}


def _check_edits(recipe: Path, folder: Path | None) -> None:
    """The world.glb beside a recipe may hold edits to its scene, which nothing can rebuild."""
    if recipe.name != "recipe.json" or not files.manifest_in(recipe.parent).get("scene_edited"):
        return
    fact = f"'{recipe.with_name('world.glb')}' has an edited scene, which the recipe does not hold"
    if folder is not None and files.is_same_file(folder, recipe.parent):
        raise ArgumentError(f"{fact}; choose another folder")
    warn(fact)


def _run_world(options: Namespace) -> str:
    folder = arguments.folder(options.output) if options.output else options.recipe.with_suffix("")
    world.check_folder(folder, None)
    _check_edits(options.recipe, folder)
    return world.save(ct.World.load(options.recipe), folder, options)


def _output_file(options: Namespace, kind: str) -> Path:
    if options.output is None:
        raise ArgumentError(f"a {kind} needs -o FILE, ending in {', '.join(_ENDINGS)}")
    world.refuse_folder_arguments(options, "file")
    try:
        output = arguments.path(options.output)
    except ArgumentTypeError as cause:
        raise ArgumentError(str(cause)) from None
    files.check_output(output, _ENDINGS, options.recipe)
    for _, value in options.set or ():
        files.check_output(output, _ENDINGS, Path(os.path.expanduser(value)))  # noqa: PTH111
    return output


def run(options: Namespace) -> str:
    kind = kind_of(options.recipe)
    if kind == "endless":
        raise ArgumentError(
            f"'{options.recipe}' is an endless world, which fits in no one file; use craton bake"
        )
    for name in (name for other in _KINDS.values() for name in other.options):
        if getattr(options, name) is not None and name not in _KINDS[kind].options:
            raise ArgumentError(f"--{name.replace('_', '-')} does not apply to a {kind}")
    if kind == "world" and not (options.output or "").lower().endswith(_ENDINGS):
        return _run_world(options)
    output = _output_file(options, kind)

    if kind in ("field", "terrain") and is_page(output) and options.size is None:
        (ct.Field if kind == "field" else ct.Terrain).load(options.recipe).save(output)
        return f"{output}: the ground round the origin"
    built = _KINDS[kind].build(options)
    if isinstance(built, ct.World) and is_page(output):
        return world.save_as_page(built, output)
    is_picture = output.suffix.lower() == ".png"
    if is_picture:
        files.save_picture(built.render(*_PICTURE_SIZE), output)
    if isinstance(built, ct.World):
        built = built.scene
    if not is_picture:
        built.save(output)
    report = f"{output}: {built.triangle_count:,} triangles"
    return f"{report}, {built.draw_calls:,} draw calls" if isinstance(built, ct.Scene) else report
