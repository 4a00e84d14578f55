"""Makes ground from a seed or a heightmap, as a mesh or as a heightmap.

examples:
  craton terrain --seed 7 -o hills.glb
  craton terrain --seed skye --island --erosion 30 --resolution 1025 -o skye.r16
  craton terrain N44W072.hgt --subdivisions 400 -o mountains.obj
  craton terrain tile.png --encoding terrarium --spacing 30 -o canyon.glb
"""

from argparse import ArgumentParser, Namespace
from pathlib import Path
from typing import Any

import craton as ct

from .._core.calls import warn
from .._core.errors import ArgumentError
from .._core.options import OptionTable
from .._core.random import Seed
from .._heightmap.meshing import GROUND_COLORS, MESHING
from . import arguments, files

_MESH_ENDINGS = (".glb", ".obj", ".html")
_HEIGHTMAP_ENDINGS = (".png", ".r16", ".raw", ".r32", ".npy")
_NOISE_OPTIONS = ("seed", "island", "noise", "fractal", "octaves", "features")
_FILE_OPTIONS = ("encoding", "height_unit", "nodata", "format", "raw_size", "big_endian")

_RESOLUTION = 513
_OCTAVES = 7
_FEATURES = 1.6
_SMOOTH_VALLEYS = 0.5  # How far low ground mutes the fine detail.
_RELIEF = 0.14  # Of the longer side, for ground whose heights have no unit.
_ISLAND_RELIEF = 0.08  # An island fills only part of its map.
_STEEPEST_RELIEF = 0.5  # Real ground never rises by more than this share of its side.
_MOST_CELLS = 2048  # Along a side, unless asked for: already eight million triangles.


def add_arguments(parser: ArgumentParser) -> None:
    parser.usage = "%(prog)s [HEIGHTMAP] [--seed S] -o FILE [options]"
    add = parser.add_argument
    add(
        "heightmap",
        nargs="?",
        type=arguments.path,
        metavar="HEIGHTMAP",
        help="a picture or elevation data: PNG, JPEG, R16, R32, NPY, HGT, ASC, GeoTIFF and more",
    )
    add(
        "-o",
        "--output",
        required=True,
        type=arguments.path,
        metavar="FILE",
        help=f"a mesh ({' '.join(_MESH_ENDINGS)}) or a heightmap ({' '.join(_HEIGHTMAP_ENDINGS)})",
    )
    files.add_preview_arguments(parser)
    _add_source_arguments(parser)
    _add_shape_arguments(parser)


def _add_source_arguments(parser: ArgumentParser) -> None:
    noise = OptionTable("noise")
    add = parser.add_argument_group("from a seed").add_argument
    add("--seed", type=arguments.seed, metavar="S", help="a number or any text (default: 0)")
    add("--island", action="store_true", default=None, help="sink the border behind a coast")
    add("--noise", metavar="TYPE", help=f"{', '.join(noise.choices('type'))} (default: simplex)")
    add("--fractal", metavar="TYPE", help=f"{', '.join(noise.choices('fractal'))} (default: fbm)")
    add("--octaves", type=int, metavar="N", help=f"layers of detail (default: {_OCTAVES})")
    add(
        "--features",
        type=arguments.positive,
        metavar="N",
        help=f"noise cells along the longer side: more give smaller hills (default: {_FEATURES:g})",
    )

    add = parser.add_argument_group("from a heightmap").add_argument
    add(
        "--encoding",
        metavar="NAME",
        help="how a color picture holds heights: red, luminance, terrarium or terrain-rgb",
    )
    add(
        "--height-unit",
        metavar="UNIT",
        help="m, ft or us-ft: the unit of the file's heights (default: what the file says)",
    )
    add("--nodata", type=float, metavar="VALUE", help="the sample that marks a gap to fill")
    add(
        "--format",
        metavar="NAME",
        help="r8, r16, r32 or hgt, for a headerless file with another ending",
    )
    add(
        "--raw-size",
        type=arguments.count_pair,
        metavar="WxH",
        help="the width and height of a headerless file that is not square",
    )
    add("--big-endian", action="store_true", default=None, help="a headerless file's byte order")


def _add_shape_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("the ground").add_argument
    add(
        "--resolution",
        type=arguments.count_pair,
        metavar="N[xN]",
        help=f"samples along x and z (default: {_RESOLUTION}, or the heightmap's own)",
    )
    add(
        "--spacing",
        type=arguments.positive_pair,
        metavar="M[xM]",
        help="metres between the source's samples (default: what the file says, or 1)",
    )
    add(
        "--height",
        type=arguments.positive,
        metavar="M",
        help="metres from the lowest ground to the highest (default: real elevation keeps its"
        f" own, and other meshes rise by up to {_RELIEF:.0%}% of their longer side)",
    )
    add("--erosion", type=int, default=0, metavar="N", help="iterations of thermal erosion")

    add = parser.add_argument_group("the mesh").add_argument
    add(
        "--subdivisions",
        type=arguments.count_pair,
        metavar="N[xN]",
        help=f"cells along x and z (default: a vertex for each sample, up to {_MOST_CELLS} cells)",
    )
    add("--snow-line", type=float, metavar="M", help="the height above which snow lies")
    add("--no-colors", action="store_true", help="leave out the sea, grass, rock and snow")


def _refuse_unused(options: Namespace, names: tuple[str, ...], reason: str) -> None:
    for name in names:
        if getattr(options, name) is not None:
            raise ArgumentError(f"--{name.replace('_', '-')} {reason}")


def _check(options: Namespace, is_mesh: bool, preview: Path | None) -> None:
    source, output = options.heightmap, options.output
    if source is None:
        _refuse_unused(options, _FILE_OPTIONS, "needs a HEIGHTMAP to read")
    else:
        _refuse_unused(options, _NOISE_OPTIONS, "shapes new ground; leave it or the HEIGHTMAP out")
    files.check_output(output, _MESH_ENDINGS + _HEIGHTMAP_ENDINGS, source)
    if is_mesh:
        MESHING.fill(vars(options))
        GROUND_COLORS.fill(vars(options))
    else:
        _refuse_unused(options, ("subdivisions", "snow_line"), "is for meshes, not heightmaps")
        files.check_output(Path(f"{output}.json"), [".json"], source)  # Records the range.
    if preview is not None:
        files.check_output(preview, [".png"], source)
        if files.is_same_file(preview, output):
            raise ArgumentError(f"the preview and the output are both '{output}'")


def _given(**values: Any) -> dict[str, Any]:
    return {name: value for name, value in values.items() if value is not None}


def _generate(options: Namespace) -> ct.Heightmap:
    width, height = options.resolution or (_RESOLUTION, _RESOLUTION)
    return ct.heightmap(
        width,
        height,
        # The map is one unit across at any size, so more samples give the same land in more detail.
        step=1 / max(width - 1, height - 1, 1),
        frequency=options.features or _FEATURES,
        fractal=options.fractal or "fbm",
        octaves=_OCTAVES if options.octaves is None else options.octaves,
        weighted_strength=_SMOOTH_VALLEYS,
        erosion=options.erosion,
        **_given(
            seed=options.seed, type=options.noise, island=options.island, spacing=options.spacing
        ),
    )


def _relief(ground: ct.Heightmap) -> float:
    return float(ground.heights.max()) - float(ground.heights.min())


def _extent(ground: ct.Heightmap) -> tuple[float, float]:
    return (ground.width - 1) * ground.spacing[0], (ground.height - 1) * ground.spacing[1]


def _read(options: Namespace, is_mesh: bool) -> tuple[ct.Heightmap, bool]:
    """The file's ground, and whether its heights are metres."""
    width, height = options.raw_size or (None, None)
    names = "encoding", "height_unit", "nodata", "format", "spacing"
    given = {name: getattr(options, name) for name in names}
    if options.big_endian:
        given["byte_order"] = "big"
    ground = ct.read_heightmap(options.heightmap, width=width, height=height, **given)
    has_spacing = ground.spacing != (1, 1)
    # Float pictures stray a little past 0 and 1.
    is_past_one = bool(ground.heights.min() < -0.5 or ground.heights.max() > 1.5)
    is_metres = is_past_one or (has_spacing and ground.is_elevation)

    side = max(_extent(ground))
    must_guess = is_mesh and is_metres and not (has_spacing or options.spacing or options.height)
    if must_guess and _relief(ground) > _STEEPEST_RELIEF * side > 0:
        spacing = float(f"{_relief(ground) / (_RELIEF * side):.2g}")
        warn(
            f"{options.heightmap} rises {_relief(ground):.0f} m over {side:.0f} samples, so they"
            f" were put {spacing:g} m apart; pass --spacing to set that"
        )
        ground = ct.Heightmap(ground, spacing=spacing)
    if options.resolution:
        ground = ground.resample(*options.resolution)
    if options.erosion:
        ground.erode_thermal(options.erosion)
    return ground, is_metres


def _make_mesh(ground: ct.Heightmap, options: Namespace) -> ct.Mesh:
    cells = ground.width - 1, ground.height - 1
    if options.subdivisions is None and options.resolution is None and max(cells) > _MOST_CELLS:
        x, z = (max(round(count * _MOST_CELLS / max(cells)), 1) for count in cells)
        warn(f"the mesh is thinned to {x} x {z} cells; pass --subdivisions for more")
        ground = ground.resample(x + 1, z + 1)
    return ground.to_mesh(
        subdivisions=options.subdivisions, colors=not options.no_colors, snow_line=options.snow_line
    )


def _save(ground: ct.Heightmap, options: Namespace, is_mesh: bool) -> str:
    if not is_mesh:
        ground.save(options.output)
        return f"{ground.width} x {ground.height} samples"
    mesh = _make_mesh(ground, options)
    mesh.save(options.output)
    width, depth = _extent(ground)
    return f"{mesh.triangle_count:,} triangles, {width:,.6g} x {depth:,.6g} m"


def _ground(options: Namespace, is_mesh: bool) -> ct.Heightmap:
    if options.heightmap is None:
        ground, is_metres = _generate(options), False
    else:
        ground, is_metres = _read(options, is_mesh)
    if options.height or (is_mesh and not is_metres):
        share = _ISLAND_RELIEF if options.island else _RELIEF
        ground.rescale(0, options.height or share * max(_extent(ground)))
    return ground


def default_mesh(seed: Seed | None = None, *, heightmap: Path | None = None) -> ct.Mesh:
    """What this command makes of a seed or a file, when it is given no other option."""
    parser = ArgumentParser()
    add_arguments(parser)
    options = parser.parse_args(["--output=unwritten.glb"])
    options.seed, options.heightmap = seed, heightmap
    return _make_mesh(_ground(options, is_mesh=True), options)


def run(options: Namespace) -> str:
    output: Path = options.output
    is_mesh = output.suffix.lower() in _MESH_ENDINGS
    preview = files.preview_path(options)
    _check(options, is_mesh, preview)

    ground = _ground(options, is_mesh)
    summary = _save(ground, options, is_mesh)
    report = f"{output}: {summary}, heights {ground.heights.min():g} to {ground.heights.max():g}"
    if preview is not None:
        files.save_picture(ground.preview(), preview)
        report += f"\n{preview}: preview"
    return report
