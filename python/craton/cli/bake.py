"""Cuts a region of an endless world, a terrain or a field into tiles.

Run the same command again to resume a bake that was stopped, or to mend damaged tiles.

examples:
  craton bake hills.json --size 8000 -o hills
  craton bake hills.json --size 8000x4000 --center=-2000,0 --format png --tile 1024 -o maps
  craton bake hills.json --size 4000 --format glb --lods 4 -o meshes
  craton bake land.json --size 4000 --format glb -o land
  craton bake hills.json --size 200000 --tile 2048 --scheduler tcp://127.0.0.1:8786 -o continent
"""

from argparse import ArgumentParser, ArgumentTypeError, Namespace

import craton as ct

from .._bake.layout import FORMATS
from .._core.errors import ArgumentError
from .._io.recipes import kind_of
from . import arguments

_OPTIONS = ("size", "center", "format", "tile", "lods", "step", "height_range", "scheduler")


def _pair(text: str) -> tuple[float, float]:
    try:
        first, second = map(float, text.split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected two numbers such as 0,300, got {text!r}") from None
    return first, second


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s RECIPE -o DIR [options]"
    add = parser.add_argument
    add("recipe", type=arguments.path, metavar="RECIPE", help="a .json file")
    add(
        "-o",
        "--output",
        type=arguments.folder,
        required=True,
        metavar="DIR",
        help="a new or empty folder, or one with this same bake",
    )
    add("--scheduler", metavar="ADDRESS", help="of a Dask cluster (default: local threads)")
    add = parser.add_argument_group("the region").add_argument
    add("--size", type=arguments.positive_pair, metavar="WxD", help="in metres (default: 2048)")
    add("--center", type=_pair, metavar="X,Z", help="write --center=-300,200 for a negative x")
    add = parser.add_argument_group("the tiles").add_argument
    add(
        "--format",
        type=str.lower,
        choices=FORMATS,
        help="float heights (the default), 16-bit heights, or meshes with a world's things",
    )
    add("--tile", type=int, metavar="CELLS", help="along a side (default: 256, or just over)")
    add("--lods", type=int, metavar="N", help="levels of detail (default: 1)")
    add(
        "--step",
        type=arguments.positive,
        metavar="M",
        help="a field's spacing (default: 1)",
    )
    add(
        "--height-range",
        type=_pair,
        metavar="LOW,HIGH",
        help="what 0 and 65535 stand for (default: the region's own extremes)",
    )


def _load(options: Namespace) -> ct.Terrain | ct.Field | ct.EndlessWorld:
    kind = kind_of(options.recipe)
    if kind == "graph":
        ct.Graph.load(options.recipe)  # Says what is wrong with broken JSON.
    if kind == "endless":
        return ct.EndlessWorld.load(options.recipe)
    if kind not in ("terrain", "field"):
        raise ArgumentError(
            f"'{options.recipe}' is a {kind}, and only a terrain, a field or an endless world is"
            " baked; use craton build"
        )
    return ct.Terrain.load(options.recipe) if kind == "terrain" else ct.Field.load(options.recipe)


def run(options: Namespace) -> str:
    given = {name: value for name in _OPTIONS if (value := getattr(options, name)) is not None}
    baked = ct.bake(_load(options), options.output, **given)
    parts = [f"{baked.count[0]} x {baked.count[1]} {baked.format} tiles of {baked.tile_size:g} m"]
    if baked.lods > 1:
        parts.append(f"{baked.lods} LODs")
    if baked.height_range:
        parts.append("heights {:g} to {:g}".format(*baked.height_range))
    if baked.skirt:
        parts.append(f"skirts of {baked.skirt:g} m")
    if kept := len(baked) - baked.tiles_made:
        parts.append(f"{kept:,} already there")
    return f"{options.output}: {', '.join(parts)}"
