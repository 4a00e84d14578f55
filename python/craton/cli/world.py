"""Makes a whole world from a seed or a heightmap, and saves it for an engine.

examples:
  craton world --seed 7 -o isle
  craton world --seed skye --land inland --villages 6 --engine godot -o skye
  craton world --seed 7 --resolution 257 --without forests --set roads.max_grade=0.08 -o draft
  craton world --seed 7 --style desert -o oasis
  craton world --heightmap N44W072.hgt -o mountains
  craton world --sketch map.png --legend legend.json --guides roads.geojson -o ours
"""

import json
import tempfile
from argparse import ArgumentParser, ArgumentTypeError, Namespace
from pathlib import Path
from typing import Any

import craton as ct

from .._core.calls import warn
from .._core.errors import ArgumentError, file_error
from .._core.options import unknown_name
from .._core.viewing import is_page
from .._world.landform import LANDFORM
from .._world.saving import SAVE
from .._world.stages import STAGES
from .._world.summary import contents
from . import arguments, files, style

ENGINES = SAVE.choices("engine")
LANDS = LANDFORM.choices("shape")


def _setting(text: str) -> tuple[str, str, Any]:
    name, equals, value = text.partition("=")
    stage, dot, option = name.partition(".")
    if not (equals and dot and value):
        raise ArgumentTypeError(f"expected STAGE.OPTION=VALUE, got {text!r}")
    for spelling in value, f"[{value}]", value.lower():
        try:
            return stage, option, json.loads(spelling)
        except (ValueError, RecursionError):
            continue
    return stage, option, value


def _place(text: str) -> tuple[float, float]:
    try:
        x, z = map(float, text.split(","))
    except ValueError:
        raise ArgumentTypeError(f"expected X,Z in metres, got {text!r}") from None
    return x, z


def add_engine_argument(add: Any) -> None:
    choices = f"{', '.join(ENGINES)} (default: {SAVE.defaults['engine']})"
    add("--engine", type=str.lower, choices=ENGINES, metavar="E", help=choices)


def add_folder_arguments(add: Any) -> None:
    add_engine_argument(add)
    add(
        "--omit-instances",
        action="store_true",
        default=None,
        help="list plants, props and buildings in instances.json only, for your own prefabs",
    )


def refuse_folder_arguments(options: Namespace, output: str) -> None:
    if options.engine or options.omit_instances:
        flag = "--engine" if options.engine else "--omit-instances"
        raise ArgumentError(f"{flag} applies to a folder, and -o names a {output}")


def engine_of(options: Namespace) -> str:
    """For a command whose output is one file."""
    if options.engine and not (options.output and options.output.suffix.lower() == ".glb"):
        raise ArgumentError("--engine is for a scene, so the output must end in .glb")
    return str(options.engine or SAVE.defaults["engine"])


def _add_guide_arguments(add: Any) -> None:
    add(
        "--sketch",
        type=arguments.path,
        metavar="FILE",
        help="a painted map: blue water, green land, dark green forest, yellow beach, brown ridges,"
        " orange roads, red villages, purple sites and a pink spawn point",
    )
    add(
        "--legend",
        type=arguments.path,
        metavar="FILE",
        help='your own colours for it, as JSON: {"#3366cc": "sea", "red": "village: Ashby"}',
    )
    add(
        "--guides",
        type=arguments.path,
        action="append",
        default=[],
        metavar="FILE",
        help="a list of guides as JSON, or GeoJSON; it may be repeated",
    )
    add("--kind", help="of GeoJSON's features that have none, such as land or river")
    add(
        "--units",
        type=str.lower,
        choices=("degrees", "metres"),
        help="of GeoJSON's coordinates (default: what they plainly are)",
    )


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [--seed S] [--style NAME] [--engine E] -o DIR [options]"
    add = parser.add_argument
    add("--seed", type=arguments.seed, metavar="S", help="a number or any text (default: 0)")
    add(
        "-o",
        "--output",
        required=True,
        type=arguments.folder,
        metavar="DIR",
        help="the folder, or a page with the viewer (.html)",
    )
    add("--style", metavar="NAME", help=f"{style.CHOICES} (default: temperate)")
    add_folder_arguments(add)

    group = parser.add_argument_group("the land")
    add = group.add_mutually_exclusive_group().add_argument
    add("--land", choices=LANDS, metavar="LAND", help=f"{', '.join(LANDS)} (default: the style's)")
    add("--heightmap", type=arguments.path, metavar="FILE", help="settle your own ground")
    add = group.add_argument
    add(
        "--spacing",
        type=arguments.positive_pair,
        metavar="M[xM]",
        help="metres between a heightmap's samples (default: what the file says, or 1)",
    )
    add(
        "--height-unit",
        metavar="UNIT",
        help="m, ft or us-ft: the unit of the file's heights (default: what the file says)",
    )
    add("--resolution", type=int, metavar="N", help="samples along a side (default: 1025)")
    add(
        "--size",
        type=arguments.positive,
        metavar="M",
        help="metres across (default: 3072); from a heightmap, it cuts a window",
    )
    add("--center", type=_place, metavar="X,Z", help="of that window, in metres from the middle")
    add("--peak", type=arguments.positive, metavar="M", help="metres up to the highest peak")
    add = group.add_mutually_exclusive_group().add_argument
    add("--sea-level", type=float, metavar="M", help="default: 0 for an island or a real coast")
    add("--no-sea", action="store_true", default=None, help="leave dry what would be sea")

    _add_guide_arguments(parser.add_argument_group("guides").add_argument)

    add = parser.add_argument_group("the stages").add_argument
    add("--villages", type=int, metavar="N", help="how many (default: as suits the land)")
    add(
        "--pin",
        type=_place,
        action="append",
        metavar="X,Z",
        help="a village's place, in metres from the middle; write --pin=-300,200 if X is negative",
    )
    add("--erode", action="store_true", help="erode a heightmap too")
    add(
        "--without",
        action="append",
        default=[],
        metavar="STAGE",
        help=f"leave out any of {', '.join(STAGES[1:])}",
    )
    add(
        "--set",
        type=_setting,
        action="append",
        default=[],
        metavar="STAGE.OPTION=VALUE",
        help="any stage's option, such as dungeon.kind=cave",
    )


def _stages(options: Namespace) -> dict[str, Any]:
    stages: dict[str, Any] = {"erosion": {}} if options.erode else {}
    flags = [("villages", "count", options.villages), ("villages", "at", options.pin)]
    for name in "resolution", "size", "center", "peak", "sea_level", "no_sea", "style":
        flags.append(("landform", name, getattr(options, name)))
    for stage, name, value in [flag for flag in flags if flag[2] is not None] + options.set:
        if stage not in STAGES:
            raise unknown_name("stage", stage, STAGES)
        stages.setdefault(stage, {})[name] = value
    for stage in (stage for text in options.without for stage in text.split(",")):
        if stage not in STAGES[1:]:
            raise unknown_name("stage", stage, STAGES[1:])
        if stages.get(stage, False) is not False:
            raise ArgumentError(f"{stage} has options, but is left out by --without")
        stages[stage] = False
    return stages


def check_folder(folder: Path, source: Path | None) -> None:
    """Refuses, before any work, a place that cannot be written or that would lose the input."""
    nearest = next(
        path for path in (folder.absolute(), *folder.absolute().parents) if path.exists()
    )
    if not nearest.is_dir():
        raise ArgumentError(f"cannot write in '{folder}': '{nearest}' is not a folder")
    try:
        tempfile.TemporaryFile(dir=nearest).close()
    except OSError as cause:
        raise file_error(f"cannot write in '{folder}': {cause.strerror}", cause.errno) from None
    if source is not None:
        files.check_input_is_spared(folder, source)


def save(world: ct.World, folder: Path, options: Namespace) -> str:
    engine = options.engine or SAVE.defaults["engine"]
    world.save(folder, engine=engine, omit_instances=bool(options.omit_instances))
    scene = folder / ("world.tscn" if engine == "godot" else "world.glb")
    return f"{folder}: {', '.join(contents(world))}\n{scene}: {scene.stat().st_size / 1e6:.1f} MB"


def save_as_page(world: ct.World, page: Path) -> str:
    world.save(page)
    return f"{page}: {', '.join(contents(world))}; {page.stat().st_size / 1e6:.1f} MB"


def _land(options: Namespace) -> ct.Heightmap | str | None:
    if options.heightmap is None:
        if options.spacing:
            raise ArgumentError("--spacing goes with --heightmap; other land takes --size")
        if options.height_unit:
            raise ArgumentError("--height-unit goes with --heightmap")
        land: str | None = options.land
        return land
    ground = ct.read_heightmap(
        options.heightmap, spacing=options.spacing, height_unit=options.height_unit
    )
    if options.peak is None and 0 <= ground.heights.min() < ground.heights.max() <= 1:
        warn("the heights run from 0 to 1, so the land is nearly flat; --peak gives it metres")
    return ground


def _guides(
    options: Namespace, land: ct.Heightmap | str | None, size: Any
) -> list[ct.guides.Guide]:
    if options.legend and not options.sketch:
        raise ArgumentError("--legend goes with --sketch")
    if (options.kind or options.units) and not options.guides:
        raise ArgumentError(f"--{'kind' if options.kind else 'units'} goes with --guides")
    if size is None and isinstance(land, ct.Heightmap):
        (rows, columns), (x, z) = land.heights.shape, land.spacing
        size = max((columns - 1) * x, (rows - 1) * z)
    sized = {} if size is None else {"size": size}
    guides = (
        ct.guides.from_sketch(options.sketch, options.legend, **sized) if options.sketch else []
    )
    for path in options.guides:
        guides += ct.guides.from_geojson(path, options.kind, units=options.units or "auto", **sized)
    return guides


def run(options: Namespace) -> str:
    stages = _stages(options)
    if is_page(options.output):
        refuse_folder_arguments(options, "page")
    for source in options.heightmap, options.sketch, options.legend, *options.guides:
        if is_page(options.output):
            files.check_output(options.output, (".html",), source)
        else:
            check_folder(options.output, source)
    land = _land(options)
    guides = _guides(options, land, stages.get("landform", {}).get("size"))
    world = ct.world(options.seed or 0, land, guides=guides, **stages)
    if is_page(options.output):
        return save_as_page(world, options.output)
    return save(world, options.output, options)
