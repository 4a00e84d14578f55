"""Shows a village, a world, an endless one or a file in your browser, to orbit and to walk.

examples:
  craton view
  craton view world --seed skye
  craton view endless --style temperate --style desert
  craton view mountains
  craton view isle
  craton view oak.glb
  craton view N44W072.hgt --no-browser --port 8000
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable, Sequence
from functools import partial
from pathlib import Path
from typing import Any

import craton as ct

from .._core.errors import ArgumentError
from .._io import models
from .._io.recipes import kind_of
from .._style.style import as_style
from ..viewer import showing, things
from ..viewer.subject import Subject
from . import arguments, levels, style, terrain

_PRESET_LOOKS: dict[str, dict[str, Any]] = {
    "archipelago": {"sea_level": 0},
    "canyons": {"style": "desert"},
    "dunes": {"style": "desert"},
}


def _preset(name: str, seed: Any, **look: Any) -> Subject:
    field = getattr(ct.presets, name)(seed)
    subject = things.fixed_subject(field, **_PRESET_LOOKS.get(name, {}) | look)
    subject.title = name.title()
    return subject


_MAKERS: dict[str, Callable[..., object]] = {
    "village": ct.village,
    "world": ct.world,
    "terrain": terrain.default_mesh,
    "caves": partial(ct.caves, *levels.SIZE),
    "dungeon": partial(ct.dungeon, *levels.SIZE),
    "endless": ct.EndlessWorld,
    **{preset: partial(_preset, preset) for preset in ct.presets.__all__},
}
_RECIPES: dict[str, Callable[[Path], object]] = {
    "graph": ct.Graph.load,
    "field": ct.Field.load,
    "terrain": ct.Terrain.load,
    "world": ct.World.load,
    "endless": ct.EndlessWorld.load,
}


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [WHAT] [--seed S] [--style NAME] [--port N] [--no-browser]"
    add = parser.add_argument
    add(
        "what",
        nargs="?",
        default="village",
        metavar="WHAT",
        help=f"{', '.join(_MAKERS)}; or a recipe, a world's folder, a heightmap, a tile map or a"
        " GLB, glTF or OBJ file (default: village)",
    )
    add("--seed", metavar="S", help="a number or any text (default: 0, or a recipe's own)")
    add(
        "--style",
        action="append",
        metavar="NAME",
        help=f"for a world, a preset or a terrain: {style.CHOICES}; endless takes several",
    )
    add("--port", type=int, default=0, metavar="N", help="on 127.0.0.1 (default: any free one)")
    add("--no-browser", dest="browser", action="store_false", help="only print the address")


def _holds_edits(folder: Path) -> bool:
    """Whether a saved world's GLB has edits that its recipe would not bring back."""
    try:
        return json.loads((folder / "manifest.json").read_bytes())["scene_edited"] is True
    except (OSError, ValueError, KeyError, TypeError):
        return False


def _read(path: Path) -> object:
    ending = path.suffix.lower()
    if path.is_dir():
        if not (path / "recipe.json").is_file():
            raise ArgumentError(f"'{path}' is not a world's folder: it has no recipe.json")
        is_area = kind_of(path / "recipe.json") == "endless" and (path / "world.glb").is_file()
        if is_area or _holds_edits(path):
            return _read(path / "world.glb")
        return ct.World.load(path / "recipe.json")
    if ending == ".json":
        return _RECIPES[kind_of(path)](path)
    if ending == ".txt":
        return ct.TileMap.load(path)
    if ending not in models.ENDINGS:
        return terrain.default_mesh(heightmap=path)
    model = ct.read_scene(path)
    if model.environment == ct.Scene().environment:  # A model may be of any size.
        model.environment = ct.Environment("noon", fog_end=0)
    return model


def _look(what: str, style_names: Sequence[str] | None) -> dict[str, Any]:
    if not style_names:
        return {}
    if what == "endless":
        return {"style": [as_style(name) for name in style_names]}
    if len(style_names) > 1:
        raise ArgumentError("only `craton view endless` takes more than one --style")
    return {"style": as_style(style_names[0])}


def subject_for(
    what: str, seed_text: str | None, style_names: Sequence[str] | None = None
) -> Subject:
    seed = None if seed_text is None else arguments.seed(seed_text)
    look = _look(what, style_names)
    no_style = ArgumentError("--style goes with world, endless, a preset or a terrain's recipe")
    if what in _MAKERS:
        if look and what not in ("world", "endless", *ct.presets.__all__):
            raise no_style
        make = partial(_MAKERS[what], **look)
        return things.as_subject(make, seed=seed, title="Terrain" * (what == "terrain"))
    if not what or not (path := arguments.folder(what)).exists():
        raise ArgumentError(f"'{what}' is neither a file nor one of {', '.join(_MAKERS)}")
    thing = _read(path)
    if seed is not None and not isinstance(thing, ct.World | ct.EndlessWorld | ct.Graph):
        raise ArgumentError(f"--seed does not apply to '{what}'")
    if look and not isinstance(thing, ct.Terrain | ct.Field):
        raise no_style
    return things.as_subject(thing, seed=seed, title=path.resolve().name, **look)


def run(options: Namespace) -> str:
    with ct.progress():
        subject = subject_for(options.what, options.seed, options.style)
    showing.serve(subject, options.port, browser=options.browser)
    return "stopped"
