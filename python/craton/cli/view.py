"""Shows a village, a world, endless terrain or a file in your browser, to orbit and to walk.

examples:
  craton view
  craton view world --seed skye
  craton view mountains
  craton view isle
  craton view oak.glb
  craton view N44W072.hgt --no-browser --port 8000
"""

import json
from argparse import ArgumentParser, Namespace
from collections.abc import Callable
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


def _endless(preset: str, seed: Any) -> Subject:
    subject = things.fixed_subject(getattr(ct.presets, preset)(seed))
    subject.title = preset.title()
    return subject


_MAKERS: dict[str, Callable[..., object]] = {
    "village": ct.village,
    "world": ct.world,
    "terrain": terrain.default_mesh,
    "caves": partial(ct.caves, *levels.SIZE),
    "dungeon": partial(ct.dungeon, *levels.SIZE),
    "endless": partial(_endless, "hills"),
    **{preset: partial(_endless, preset) for preset in ct.presets.__all__},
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
    add("--style", metavar="NAME", help=f"for a world: {style.CHOICES}")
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


def subject_for(what: str, seed_text: str | None, style_name: str | None = None) -> Subject:
    seed = None if seed_text is None else arguments.seed(seed_text)
    if style_name is not None:
        if what != "world":
            raise ArgumentError("--style goes with `craton view world`")
        return things.as_subject(partial(ct.world, style=as_style(style_name)), seed=seed)
    if what in _MAKERS:
        return things.as_subject(_MAKERS[what], seed=seed, title="Terrain" * (what == "terrain"))
    if not what or not (path := arguments.folder(what)).exists():
        raise ArgumentError(f"'{what}' is neither a file nor one of {', '.join(_MAKERS)}")
    thing = _read(path)
    if seed is not None and not isinstance(thing, ct.World | ct.Graph):
        raise ArgumentError(f"--seed does not apply to '{what}'")
    return things.as_subject(thing, seed=seed, title=path.resolve().name)


def run(options: Namespace) -> str:
    with ct.progress():
        subject = subject_for(options.what, options.seed, options.style)
    showing.serve(subject, options.port, browser=options.browser)
    return "stopped"
