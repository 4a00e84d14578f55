"""Writes stored files with today's writers: `PYTHONPATH=tests python -m stored.write FOLDER`.

A released format's folder is never written again. A new version, node or option gets new files.
"""

import json
import sys
from pathlib import Path

import numpy as np

import craton as ct
from craton import nodes as g
from craton._core.options import OptionTable
from craton._graph.operations import OPERATIONS
from stored.formats import defaults, every_babylon_block
from support import babylon_cases
from support.babylon import Block, build_in_babylon, constant, describe

NOISE = OptionTable("noise")
X, Y, Z = map(ct.coordinate, "xyz")


def noises():
    tuned = {"octaves": 4, "lacunarity": 2.3, "gain": 0.4, "weighted_strength": 0.5}
    for name in NOISE.choices("type"):
        yield ct.noise(name, seed=name)
    for fractal in NOISE.choices("fractal"):
        yield ct.noise(fractal=fractal)
    for distance in NOISE.choices("distance"):
        yield ct.noise("cellular", distance=distance, frequency=0.05)
    for result in NOISE.choices("result"):
        yield ct.noise("cellular", result=result, jitter=0.8)
    yield ct.noise(seed=2**64 - 1, fractal="pingpong", pingpong_strength=3, period=300, **tuned)


def field():
    a, b = ct.noise(seed=1, frequency=0.04), ct.noise("perlin", seed=2, frequency=0.03)
    bends = [(-1, -2), (0, 0.3), (1, 1)]
    parts = [
        *noises(),
        *(-a, abs(a), (9 * a).floor(), a.sqrt(), a.exp(), X.sin(), Z.cos(), Y, ct.constant(0.25)),
        *(a - b, a / (b + 2), a % 0.3, a.min(b), a.max(b), abs(a) ** b.abs(), a < b, a <= 0.1),
        *(a.clamp(-0.2, 0.4), a.smoothstep(0.5, -0.5), a.lerp(b, 0.3), a.select(b, 2)),
        *(a.terrace(0.2, 0.7), a.remap(-1, 1, 2, 5), a.curve(bends), a.curve(bends, smooth=False)),
        *(a.translate(3, 4, 5), a.scale(2, 3, 4), a.rotate(0.7), a.rotate(0.4, "x")),
        *(a.warp(), a.warp(7, type="value", seed=3, fractal="fbm"), a.at(x=Z, y=b, z=X.abs())),
        0.01 * ct.distance([(0, 0), (40, 30), (90, -20)]),
    ]
    return sum(parts[1:], parts[0])


def bowl(side):
    """Whole numbers, so that the same heights come from any NumPy."""
    x, z = np.meshgrid(np.arange(side), np.arange(side))
    return abs(x - side // 2) + z // 3 + (x * z) % 2


def field_on_heights():
    ground = ct.Heightmap(bowl(9)[:6], spacing=(7, 11))
    bicubic = ground.to_field(interpolation="bicubic", edge="wrap")
    recipe = json.loads((ground.to_field() + bicubic).to_json())
    recipe["nodes"][1]["origin"] = [-5, 3]
    return ct.Field.from_json(recipe) + ground.to_field(interpolation="nearest")


def terrain():
    colors = {
        **{"grass_color": "#507a32", "rock_color": "#706a5e", "snow_color": "#ffffff"},
        **{"sand_color": "#ddcd92", "sea_color": "#2456a4"},
        **{"rock_slope": 0.5, "snow_line": 6, "sea_level": -5},
    }
    layers = [
        ct.Layer(),
        ct.Layer("#cdbd92", min_height=-4, max_height=2, height_blend=1),
        ct.Layer("#807a6e", min_slope=0.3, max_slope=0.9, slope_blend=0.2, mask=X > 3),
    ]
    made = ct.Terrain(
        12 * ct.noise(seed="stored", frequency=0.03, fractal="fbm"),
        chunk_size=24,
        resolution=16,
        skirt=2,
        diagonal="northwest",
        texture_size=5,
        colors=colors,
        layers=layers,
    )
    made.edit("raise", 4, 4)
    made.edit("lower", 15, 6, radius=5, amount=1.5, hardness=0.6, strength=0.8)
    made.edit("flatten", 8, 16, height=3)
    made.edit("crater", 18, 18, radius=6)
    return made


SHEET = g.grid(2, subdivisions=2).set_positions(g.position + g.vector(0, 0.3 * g.position.x**2, 0))
PAINTED = SHEET.set_colors((0.2, 0.4, 0.6)).set_tangents((1, 0, 0, 1))
SHARE = 0.3 + 0.1 * g.position.x + 0.05 * g.position.z
TRIANGLE = ct.Mesh([[0, 0, 0], [0, 0, 1], [1, 0.5, 0]], uvs=[[0, 0], [0, 1], [1, 0]])
TURN = g.rotation(0.4, (1, 2, 3)) @ g.translation((0.1, 0.2, 0.3))

# What a port is given, by its name or by its operation and name. Other ports get SHARE.
PORTS = {
    **dict.fromkeys(["a", "vector", "normals", "positions", "source"], g.position + 2),
    **dict.fromkeys(["b", "target", "axis", "factor", "scale"], (0.5, 2.25, 1.5)),
    **dict.fromkeys(["rotation", "translation", "pivot", "offset", "step"], (0.3, 0.2, 0.1)),
    **dict.fromkeys(["subdivisions", "rings", "cap_rings", "levels", "grid"], 2),
    **dict.fromkeys(["segments", "tube_segments"], 5),
    **dict.fromkeys(["caps", "keep_seams", "smooth", "unique", "by_area"], 0),
    **dict.fromkeys(["flat", "tidy_faces", "index", "selector"], 1),
    **dict.fromkeys(["arc", "slice", "density", "align", "weight", "gloss", "glow"], 0.75),
    **dict.fromkeys(["top_radius", "tube_radius", "crease_angle", "start_angle"], 0.2),
    **dict.fromkeys(["max", "from_max", "to_max", "end_angle", "size", "height"], 1.5),
    **dict.fromkeys(["count", "octaves"], 3),
    **dict.fromkeys(["color", "colors"], (0.9, 0.5, 0.1)),
    **{"geometry": PAINTED, "instance": TRIANGLE, "matrix": TURN, "radius": 0.6, "at": g.position},
    **{"tolerance": 0.01, "uvs": g.position.xz, "tangents": (0, 0, 1, -1), "min": 0.25},
    **{
        "removed": g.vertex_id == 0,
        "condition": g.position.x > 0,
        "points": [(0, 1, 2), (3, 4, 5)],
    },
    **{"field": ct.noise(frequency=0.7), "texture": np.arange(24).reshape(2, 3, 4) / 32},
    ("component", "value"): g.position,
    ("length", "value"): g.position,
    ("normalize", "value"): g.position + 2,
    ("sample_texture", "at"): 1.3 * g.uv,
    ("instance_in_volume", "geometry"): g.box(3),
    ("merge", "geometry"): [SHEET, TRIANGLE],
    ("pick", "geometry"): [SHEET, TRIANGLE],
}


def forms_of(operation):
    """A node with its defaults, one with every port given, and one for each choice."""
    ports = OPERATIONS[operation]
    given = {
        name: PORTS.get((operation, name), PORTS.get(name, SHARE))
        for name, port in ports.items()
        if not port.choices
    }
    needed = {name: value for name, value in given.items() if ports[name].default is None}
    if {"matrix", "rotation"} <= ports.keys():
        yield g.node(operation, **needed)
        del needed["matrix"], given["matrix"]
    yield g.node(operation, **needed)
    if len(needed) < len(given):
        yield g.node(operation, **given)
    for name, port in ports.items():
        for choice in port.choices:
            if choice != port.default:
                yield g.node(operation, **given | {name: choice})


def as_number(value):
    if value.type == "matrix":
        value = value.transform_direction((1, 2, 3))
    return value if value.type == "number" else value.length()


def graph():
    of_copies = "face_id", "instance_id"
    forms = [form for name in OPERATIONS if name not in of_copies for form in forms_of(name)]
    pieces = [form for form in forms if form.type == "geometry"]
    numbers = [as_number(form) for form in forms if form.type != "geometry"]
    numbers.append(g.parameter("lift", 0.5))
    for first in range(0, len(numbers), 8):
        some = numbers[first : first + 8]
        pieces.append(PAINTED.set_positions(g.position + g.vector(0, sum(some[1:], some[0]), 0)))
    pieces.append(g.instance_on_faces(TRIANGLE, SHEET, 4, rotation=g.face_id, offset=g.instance_id))
    return g.merge(*pieces, g.parameter("part", TRIANGLE)).named("everything")


def babylon_graph():
    """Babylon.js's own export of a graph with every block that we read."""
    tile, moved = babylon_cases.TILE, babylon_cases.moved
    cases = [
        *(Block(kind) for kind in ("Box", "Grid", "Plane")),
        Block("Disc", tessellation=5),
        Block(
            "Instantiate",
            instance=moved(Block("Random", min=constant(0.5), max=constant(2)), tile),
            count=2,
        ),
        Block("InstantiateOnFaces", geometry=tile, instance=tile, count=3),
        Block("InstantiateOnVolume", geometry=Block("Box"), instance=tile, count=3),
        Block(
            "InstantiateOnVertices",
            geometry=Block("PointList", points=[[0, 1, 2], [3, 4, 5]]),
            instance=tile,
        ),
        Block("CleanGeometry", geometry=Block("GeometryOptimize", geometry=tile)),
        *babylon_cases.CASES.values(),
    ]
    merged, missing = Block("Null"), every_babylon_block()
    for case in cases:
        kinds = {block["kind"] for block in describe(case)}
        if kinds & missing:
            merged = Block("MergeGeometry", geometry0=merged, geometry1=case)
            missing -= kinds
    return build_in_babylon({"all": merged})["all"].text


def tuned_world():
    return ct.world(
        "stored",
        "inland",
        **{"resolution": 97, "size": 1500, "peak": 110, "sea_level": -10},
        erosion={
            **{"strength": 0.8, "valley_spacing": 300, "diffusion": 0.4},
            **{"sediment": 1.2, "talus": 0.7},
        },
        water={
            **{"lakes": 0, "breach": False, "catchment": 15_000, "river_width": 1.2},
            **{"meander": 1.5, "lake_depth": 1, "lake_area": 4000},
        },
        biomes={"moisture": 0.6, "tree_line": 70, "snow_line": 100, "forest_share": 0.3},
        villages={
            **{"count": 2, "houses": (3, 5), "spacing": 300},
            **{"max_grade": 0.3, "fields": 0.5, "lights": 2},
        },
        roads={"loops": 1, "max_grade": 0.15, "width": 4},
        ground={"skirt": False, "max_error": 2, "color_error": 0.2},
        forests={"max_count": 900, "density": 0.01, "rocks": 0.1, "tiles": 2},
        dungeon={"kind": "cave", "size": (24, 20), "cell_size": 1.5, "depth": 6},
    )


def world_on_heights():
    heights = bowl(33) / 4
    heights[3:10, 22:30] -= 6  # For a lake.
    return ct.world(
        3,
        ct.Heightmap(heights, spacing=(12, 10)),
        water={"rivers": False},
        villages={"count": 1, "houses": 4, "at": [(0, 20)]},
        forests=False,
        dungeon={"position": (-90, -80), "size": (20, 16)},
        spawn={"position": (150, 130), "yaw": 1},
    )


def world_on_field():
    land = 30 * ct.noise(seed=5, frequency=0.004)
    return ct.World.landform(land, seed=4, resolution=33, size=500, center=(40, -60))


def write(folder):
    folder.mkdir(parents=True)
    field().save(folder / "field.json")
    field_on_heights().save(folder / "field_on_heights.json")
    ct.constant(2.5).save(folder / "field_of_a_constant.json")
    terrain().save(folder / "terrain.json")
    ct.Terrain(20 * ct.noise(), colors=True).save(folder / "terrain_of_defaults.json")
    graph().save(folder / "graph.json")
    (folder / "babylon.json").write_text(babylon_graph() + "\n")
    tuned_world().save_recipe(folder / "world.json")
    ct.world(7, resolution=65).save_recipe(folder / "world_of_defaults.json")
    world_on_heights().save_recipe(folder / "world_on_heights.json")
    world_on_field().save_recipe(folder / "world_on_field.json")
    ct.bake(X * Z / 8 + X, folder / "bake", (8, 4), center=(0, 2), format="png", tile=4, lods=2)
    rows = [f"  {json.dumps(name)}: {json.dumps(row)}" for name, row in defaults().items()]
    (folder / "defaults.json").write_text("{\n" + ",\n".join(rows) + "\n}\n")


if __name__ == "__main__":
    write(Path(sys.argv[1]))
