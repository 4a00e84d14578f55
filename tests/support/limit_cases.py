"""Input that is past a limit. Each case prepares what it needs, and returns the call to refuse."""

import functools
import io
import json
import os
import struct
import zlib
from collections.abc import Callable
from pathlib import Path
from typing import NamedTuple

import numpy as np

import craton as ct
from craton import nodes
from craton._core.calls import context
from craton._core.library import ffi, lib
from craton.viewer.terrain import Cover


class Case(NamedTuple):
    limit: str
    """The macro whose value the error must give, or else words that it must hold."""
    prepare: Callable


CASES = {}

SIDE, SAMPLES = "CRATON_MAX_GRID_SIDE", "CRATON_MAX_GRID_SAMPLES"
VERTICES, TRIANGLES = "CRATON_MAX_VERTICES", "CRATON_MAX_TRIANGLES"
FIELD_NODES, FIELD_DEPTH = "CRATON_MAX_FIELD_NODES", "CRATON_MAX_FIELD_DEPTH"
GRAPH_NODES, GRAPH_DEPTH = "CRATON_MAX_GRAPH_NODES", "CRATON_MAX_GRAPH_DEPTH"
MAP_SIDE, TEXTURE_SIDE = "CRATON_MAX_TILE_MAP_SIDE", "16384"
WIDE = 30_000


def prepared(name, limit, call, *makers):
    """`call` gets what each of `makers` returns."""
    assert name not in CASES
    CASES[name] = Case(limit, lambda: functools.partial(call, *(make() for make in makers)))


def calls(limit, **named):
    for name, call in named.items():
        prepared(name, limit, call)


def vast(*shape, dtype=np.float32):
    """An array that takes no memory until it is copied, as one that maps a file does."""
    return np.broadcast_to(np.ones((), dtype), shape)


def ground():
    return ct.heightmap(9, 9)


def cover_chunk(size, lod):
    land = terrain(chunk_size=size)
    return Cover._create(lib.craton_cover_create, land._handle, ffi.NULL).chunk(
        land.chunk(0, 0), lod
    )


def terrain(**options):
    return ct.Terrain(ct.noise(), **options)


# Samples

calls(
    SIDE,
    long_grid=lambda: ct.noise().grid(2**20 + 1, 400),
    long_heightmap=lambda: ct.heightmap(2**20 + 1, 400),
)
calls(
    SAMPLES,
    grid=lambda: ct.noise().grid(WIDE, WIDE),
    volume=lambda: ct.noise().grid3(1000, 1000, 1000),
    heightmap=lambda: ct.heightmap(WIDE, WIDE),
    resample=lambda: ground().resample(WIDE, WIDE),
    heightmap_from_an_array=lambda: ct.Heightmap(vast(WIDE, WIDE)),
    heightmap_from_integers=lambda: ct.Heightmap(vast(WIDE, WIDE, dtype=np.int16)),
)
calls(
    MAP_SIDE,
    caves=lambda: ct.caves(20_000, 20_000),
    dungeon=lambda: ct.dungeon(20_000, 20_000),
    tile_map_from_an_array=lambda: ct.TileMap(vast(20_000, 20_000, dtype=np.int64)),
    path_grid_from_an_array=lambda: ct.PathGrid(vast(20_000, 20_000)),
)
calls("width", render=lambda: ct.shapes.box().render(10**5, 10**5))
calls("resolution", world=lambda: ct.world(resolution=WIDE))
calls("resolution", chunk=lambda: terrain(resolution=WIDE).chunk(0, 0))
calls("max_size", heightmap_preview=lambda: ground().preview(max_size=10**6))


# Files: a header alone, and as the start of a file that is as large as the header says.


def png_chunk(kind, data):
    return struct.pack(">I", len(data)) + kind + data + struct.pack(">I", zlib.crc32(kind + data))


def png(width=WIDE, height=WIDE):
    header = png_chunk(b"IHDR", struct.pack(">IIBBBBB", width, height, 8, 0, 0, 0, 0))
    data = png_chunk(b"IDAT", zlib.compress(bytes(1000)))
    return b"\x89PNG\r\n\x1a\n" + header + data + png_chunk(b"IEND", b"")


def by_pillow(kind, sides):
    """A picture of 77 x 55 pixels, whose sides as `struct` packs them are then overwritten."""
    from PIL import Image

    file = io.BytesIO()
    Image.new("L", (77, 55)).save(file, kind)
    order = (55, 77) if kind == "JPEG" else (77, 55)
    return replaced(file.getvalue(), struct.pack(sides, *order), struct.pack(sides, WIDE, WIDE))


def replaced(data, old, new):
    assert old in data
    return data.replace(old, new)


def npy():
    file = io.BytesIO()
    header = {"descr": "<i2", "fortran_order": False, "shape": (WIDE, WIDE)}
    np.lib.format.write_array_header_1_0(file, header)
    return file.getvalue()


def tiff():
    import tifffile

    file = io.BytesIO()
    tifffile.imwrite(file, np.zeros((77, 77), np.float32), metadata=None)
    return replaced(file.getvalue(), struct.pack("<II", 1, 77), struct.pack("<II", 1, WIDE))


def exr():
    import OpenEXR

    OpenEXR.File({}, {"Y": np.zeros((55, 77), np.float32)}).write("small.exr")
    windows = (struct.pack("<4i", 0, 0, *last) for last in [(76, 54), (WIDE - 1, WIDE - 1)])
    return replaced(Path("small.exr").read_bytes(), *windows)


def file_of(name, make_start, size=None):
    """The rest of the file is a hole, which takes no room on the disk."""

    def write():
        Path(name).write_bytes(make_start())
        if size:
            os.truncate(name, size)
        return name

    return write


HEADERS = {
    "png": png,
    "jpg": lambda: by_pillow("JPEG", ">HH"),
    "bmp": lambda: by_pillow("BMP", "<ii"),
    "tga": lambda: by_pillow("TGA", "<HH"),
    "pgm": lambda: b"P5 %d %d 65535\n" % (WIDE, WIDE),
    "asc": lambda: b"ncols %d\nnrows %d\ncellsize 1\n1 2 3" % (WIDE, WIDE),
    "npy": npy,
    "tif": tiff,
    "exr": exr,
}
WHOLE = 2 * WIDE * WIDE


def read_opened(name):
    with Path(name).open("rb") as file:
        ct.read_heightmap(file)


for ending, header in HEADERS.items():
    prepared(f"{ending}_header", SAMPLES, ct.read_heightmap, header)
    prepared(f"{ending}_file", SAMPLES, ct.read_heightmap, file_of(f"a.{ending}", header, WHOLE))
prepared("r16_file", SAMPLES, ct.read_heightmap, file_of("a.r16", bytes, WHOLE))
prepared("r32_file", SAMPLES, ct.read_heightmap, file_of("a.r32", bytes, 2 * WHOLE))
prepared("opened_file", SAMPLES, read_opened, file_of("a.png", png, WHOLE))
prepared("opened_tiff", SAMPLES, read_opened, file_of("a.tif", tiff, WHOLE))
prepared("wide_map_text", MAP_SIDE, ct.TileMap.from_text, lambda: "#" * 16_385)
prepared("tall_map_text", MAP_SIDE, ct.TileMap.from_text, lambda: "##\n" * 16_385)
prepared(
    "map_file", "past the limit", ct.TileMap.load, file_of("a.txt", lambda: b"#" * WIDE, WHOLE)
)


def textured(picture):
    return nodes.texture(picture, (0, 0))


def opened_picture():
    from PIL import Image

    return Image.open(io.BytesIO(png(17_000, 5000)))


prepared("texture_file", TEXTURE_SIDE, textured, file_of("a.png", lambda: png(17_000, 5000)))
prepared("texture_picture", TEXTURE_SIDE, textured, opened_picture)
prepared("texture_array", TEXTURE_SIDE, textured, lambda: vast(17_000, 9000, dtype=np.uint8))
prepared("texture_bomb", "limit", textured, file_of("a.png", png))


# Vertices


def glb(change):
    """A box, with `change` made to its JSON."""
    data = ct.shapes.box(subdivisions=60).to_glb()
    end = 20 + struct.unpack_from("<I", data, 12)[0]
    document = json.loads(data[20:end])
    change(document)
    text = json.dumps(document).encode()
    text += b" " * (-len(text) % 4)
    body = struct.pack("<I", len(text)) + b"JSON" + text + data[end:]
    return b"glTF" + struct.pack("<II", 2, 12 + len(body)) + body


def many_zeros(document):
    """An accessor with no buffer view stands for zeros."""
    for accessor in document["accessors"]:
        if accessor["type"] == "VEC3":
            accessor["count"] = 6 * 10**8
            del accessor["bufferView"]


def many_copies(document):
    document["nodes"] = [{"mesh": 0} for _ in range(25_000)]
    document["scenes"] = [{"nodes": list(range(25_000))}]


def mesh_file(change):
    return file_of("a.glb", lambda: glb(change))()


def fine_grid():
    return ct.shapes.grid(subdivisions=200)


prepared("glb_accessor", VERTICES, ct.read_mesh, lambda: mesh_file(many_zeros))
prepared("glb_copies", VERTICES, ct.read_mesh, lambda: mesh_file(many_copies))


def many_meshes(document):
    """Each has the same accessors."""
    document["meshes"] *= 5000
    document["nodes"] = [{"mesh": index} for index in range(5000)]
    document["scenes"] = [{"nodes": list(range(5000))}]


def many_values():
    return file_of("a.gltf", lambda: b"[" + b"0," * 2**25 + b"0]")()


prepared("glb_meshes", "CRATON_MAX_GLTF_GROWTH", ct.read_scene, lambda: mesh_file(many_meshes))
prepared("glb_spare", "CRATON_MAX_GLTF_SPARE_BYTES", ct.read_scene, lambda: mesh_file(many_meshes))
prepared("gltf_values", "CRATON_MAX_GLTF_VALUES", ct.read_scene, many_values)


def vast_obj():
    path = file_of("a.obj", lambda: b"v 0 0 0\n")()
    os.truncate(path, 2**32)
    return path


def many_side_files(text):
    @ffi.callback("craton_status(void *, const char *, craton_buffer **, craton_error *)")
    def read(_user, _name, result, error):
        return lib.craton_buffer_create(context, 0, result, error)

    sides = ffi.new("craton_side_files *", [ffi.sizeof("craton_side_files"), ffi.NULL, read])
    ct.Scene._create(lib.craton_scene_decode, context, ffi.NULL, text, len(text), sides)


def many_libraries():
    return b"".join(b"mtllib %d.mtl\n" % number for number in range(65_537))


def obj_with_map(name, picture):
    Path(name).write_bytes(picture)
    Path("a.mtl").write_text(f"newmtl m\nmap_Pr {name}\n")
    Path("a.obj").write_text("mtllib a.mtl\nv 0 0 0\nv 1 0 0\nv 0 1 0\nusemtl m\nf 1 2 3\n")
    return "a.obj"


def plain_png_map():
    def chunk(body):
        return struct.pack(">I", len(body) - 4) + body + struct.pack(">I", zlib.crc32(body))

    header = b"IHDR" + struct.pack(">IIB4x", 12000, 12000, 1)
    chunks = header, b"IDAT" + zlib.compress(bytes(1501 * 12000)), b"IEND"
    return obj_with_map("a.png", b"\x89PNG\r\n\x1a\n" + b"".join(map(chunk, chunks)))


def plain_tga_map():
    return obj_with_map("a.tga", struct.pack("<2xB9xHHBx", 10, 13000, 13000, 24))


prepared("map_to_pack", "CRATON_MAX_MODEL_PIXELS_PER_BYTE", ct.read_scene, plain_png_map)
prepared("map_to_convert", "CRATON_MAX_MODEL_SPARE_PIXELS", ct.read_scene, plain_tga_map)
prepared("model_bytes", "CRATON_MAX_MODEL_BYTES", ct.read_scene, vast_obj)
prepared("model_side_files", "CRATON_MAX_SIDE_FILES", many_side_files, many_libraries)


def instanced():
    scene = ct.Scene()
    scene.add(fine_grid(), instances=ct.instances(np.zeros((20_000, 3))))
    return scene


calls(
    VERTICES,
    heightmap_mesh=lambda: ground().to_mesh(subdivisions=WIDE),
    field_mesh=lambda: ct.noise().to_mesh(10, 10, subdivisions=WIDE),
    function_mesh=lambda: ct.ground_mesh(lambda x, z: x + z, 10, 10, subdivisions=WIDE),
    grid_shape=lambda: ct.shapes.grid(subdivisions=WIDE),
    sphere=lambda: ct.shapes.sphere(segments=WIDE, rings=WIDE),
    torus=lambda: ct.shapes.torus(segments=WIDE, tube_segments=WIDE),
    built_sphere=lambda: ct.MeshBuilder().sphere(segments=WIDE, rings=WIDE),
    tube=lambda: ct.shapes.tube(np.arange(3.0 * WIDE).reshape(-1, 3), segments=WIDE),
    lathe=lambda: ct.shapes.lathe(np.arange(2.0 * WIDE).reshape(-1, 2), segments=WIDE),
    ribbon=lambda: ct.shapes.ribbon(vast(WIDE, WIDE, 3)),
    subdivision=lambda: fine_grid().subdivided(8),
    smooth_subdivision=lambda: fine_grid().subdivided(8, smooth=True),
    merge=lambda: ct.merge([fine_grid()] * 20_000),
    flattened_instances=lambda: instanced().to_mesh(),
    mesh_from_arrays=lambda: ct.Mesh(vast(6 * 10**8, 3), [[0, 1, 2]]),
)
calls(TRIANGLES, triangles=lambda: ct.Mesh(np.eye(3), vast(2**30 + 1, 3, dtype=np.uint32)))
calls(
    "limit",
    terrain_mesh=lambda: terrain().to_mesh(WIDE, WIDE),
    cobbles=lambda: ct.prefabs.ground(width=10_000, cell_size=0.1, pattern="checkered"),
    polygon=lambda: ct.shapes.extruded_polygon(np.random.default_rng(1).random((WIDE, 2))),
)
calls(SAMPLES, collision_mesh=lambda: terrain().collision_mesh(0, 0, chunks=10**4))


# Nodes and nesting


def chain(start, length):
    for _ in range(length):
        start = abs(start)
    return start


def doubling_field():
    """Each level reads the one below at two positions: 2^40 steps from 120 nodes."""
    field = ct.noise()
    for level in range(40):
        field = field.translate((level + 1, 0)) + field.scale(2)
    return field


def recipe(kind, steps):
    return json.dumps({"kind": kind, "version": 1, "nodes": steps, "output": steps[-1]["id"]})


def chain_recipe(kind, first, link, length):
    steps = [{"id": f"n{i + 1}", "op": "abs", **link(f"n{i}")} for i in range(length)]
    return lambda: recipe(kind, [{"id": "n0", "op": first}, *steps])


def field_chain(length):
    return chain_recipe("field", "noise", lambda before: {"inputs": [before]}, length)


def graph_chain(length):
    return chain_recipe("graph", "position", lambda before: {"value": before}, length)


def babylon_chain(length):
    blocks = [{"id": 0, "customType": "BABYLON.BoxBlock", "inputs": []}]
    for i in range(length + 1):
        link = {"name": "geometry", "targetBlockId": i}
        link["targetConnectionName"] = "output" if i else "geometry"
        kind = "ComputeNormals" if i < length else "GeometryOutput"
        blocks.append({"id": i + 1, "customType": f"BABYLON.{kind}Block", "inputs": [link]})
    return json.dumps({"outputNodeId": length + 1, "blocks": blocks})


def wide_graph():
    """Two halves, each within the limit, which are quicker to read than to link one by one."""
    boxes = [{"id": f"n{i}", "op": "box"} for i in range(2**15)]
    text = recipe(
        "graph", [*boxes, {"id": "all", "op": "merge", "geometry": [b["id"] for b in boxes]}]
    )
    return nodes.merge(ct.Graph.from_json(text), ct.Graph.from_json(text))


calls("CRATON_MAX_OCTAVES", octaves=lambda: ct.noise(octaves=10**9))
calls(FIELD_DEPTH, deep_field=lambda: chain(ct.noise(), 10**9))
calls(GRAPH_DEPTH, deep_graph=lambda: chain(nodes.position, 10**9))
calls(FIELD_NODES, doubling_field=lambda: doubling_field().grid(8, 8))
prepared("deep_field_recipe", FIELD_DEPTH, ct.Field.from_json, field_chain(20_000))
prepared("long_field_recipe", FIELD_NODES, ct.Field.from_json, field_chain(70_000))
prepared("deep_graph_recipe", GRAPH_DEPTH, ct.Graph.from_json, graph_chain(20_000))
prepared("long_graph_recipe", GRAPH_NODES, ct.Graph.from_json, graph_chain(70_000))
prepared("deep_babylon_graph", GRAPH_DEPTH, ct.Graph.from_json, lambda: babylon_chain(20_000))
prepared("wide_graph", GRAPH_NODES, ct.Graph.build, wide_graph)

for kind in (ct.Field, ct.Terrain, ct.Graph, ct.World):
    name = kind.__name__.lower()
    prepared(f"nested_{name}_json", "limit of 64", kind.from_json, lambda: '{"a":' + "[" * 10**7)
    prepared(f"long_{name}_json", "4194304", kind.from_json, lambda: "[" + "0," * 2**23 + "0]")
    prepared(f"{name}_file", "past the limit", kind.load, file_of("a.json", lambda: b"{", 2**32))
prepared("built_file", "past the limit", ct.build, file_of("a.json", lambda: b"{", 2**32))


# Work


def nested_loops(levels, count):
    geometry = nodes.box()
    for _ in range(levels):
        geometry = nodes.instance_linear(geometry, count=count)
    return geometry


def doubling_graph():
    geometry = nodes.box()
    for _ in range(60):
        geometry = nodes.merge(geometry, geometry)
    return geometry


def loops_that_keep_little():
    """Each turn makes a large grid anew, and keeps only the count of its vertices."""
    size = nodes.vertex_count(nodes.grid(size=nodes.loop_id + 1, subdivisions=300))
    return nodes.instance_times(nodes.box(size), count=500_000)


def varied_rocks(count):
    """Few enough for the limit on work. Only their vertices together are too many."""
    rock = nodes.icosphere(subdivisions=nodes.random(4, 9)).displace(nodes.random(0, 0.1))
    return nodes.instance_times(rock.set_colors("#888"), count=count)


calls(
    "max_vertices",
    varied_rocks=lambda: varied_rocks(20_000).build(),
    graph_grid=lambda: nodes.grid(subdivisions=5000).build(),
    graph_subdivision=lambda: nodes.grid(subdivisions=200).subdivide(6).build(),
    graph_instances=lambda: nodes.instance_on_faces(nodes.box(), nodes.box(), 10**7).build(),
    nested_loops=lambda: nested_loops(4, 1000).build(),
    deeply_nested_loops=lambda: nested_loops(40, 2).build(),
    nested_loops_as_a_scene=lambda: nested_loops(4, 1000).build_scene(),
    doubling_graph=lambda: doubling_graph().build(),
    loops_that_keep_little=lambda: loops_that_keep_little().build(),
)
calls("8,000 spacings", scatter=lambda: terrain().scatter(0.1, area=(0, 0, 1e4, 1e4)))
calls("CRATON_MAX_THREADS", threads=lambda: ct.configure(threads=10**5))
calls(
    "CRATON_MAX_TILE_MAP_SIDE",
    walkability=lambda: ct.World.landform(resolution=9).walkability(cell_size=0.1),
)
calls("CRATON_MAX_WALKER_CELLS", walker=lambda: ct.World.landform(resolution=9).walkability(33))
calls("CRATON_MAX_HOUSES", houses=lambda: ct.village(houses=10**7))
calls("CRATON_MAX_VILLAGES", villages=lambda: ct.world(villages={"count": 10**4}))
calls(
    "CRATON_MAX_ENDLESS_ROAD_SPAN",
    endless_road=lambda: ct.EndlessWorld(guides=[ct.guides.Road([(0, 0), (1e6, 0)])]),
)
calls("CRATON_MAX_STREAM_RADIUS", stream_radius=lambda: terrain().streamer(load_radius=10**5))
calls("CRATON_MAX_ENDLESS_DISTANCE", far_area=lambda: ct.EndlessWorld().area((2e12, 0)))
calls("CRATON_MAX_ENDLESS_MAP_SIZE", area_size=lambda: ct.EndlessWorld().area(size=1e7))
calls("CRATON_MAX_ENDLESS_RESOLUTION", area_samples=lambda: ct.EndlessWorld().area(resolution=9999))
calls("CRATON_MAX_AREA_FEATURES_SIZE", area_features=lambda: ct.EndlessWorld().area(size=1e5).roads)
calls("CRATON_MAX_VIEW_DISTANCE", view_distance=lambda: ct.EndlessWorld().streamer(1e6))
calls("CRATON_MAX_ENDLESS_STYLES", styles=lambda: ct.EndlessWorld(style=["desert"] * 9))
calls("CRATON_MAX_ENDLESS_CHUNK_LOD", chunk_lod=lambda: ct.EndlessWorld().chunk(0, 0, lod=7))
calls("CRATON_MAX_COVER_LOD", cover_lod=lambda: cover_chunk(64, lod=9))
calls("CRATON_MAX_COVER_CELLS", cover_cells=lambda: cover_chunk(1e5, lod=0))
calls("CRATON_MAX_PLACES_RADIUS", places_radius=lambda: ct.EndlessWorld().places((0, 0), 1e6))
calls("CRATON_MAX_ROUTE_DISTANCE", long_route=lambda: ct.EndlessWorld().route((0, 0), (1e6, 0)))
calls("CRATON_MAX_WINDOW_LOD", window_lod=lambda: ct.MovingWindow(ct.noise(), lod=2**20))
calls("CRATON_MAX_TERRAIN_DISTANCE", far_chunk=lambda: terrain().chunk(10**12, 0))
calls("CRATON_MAX_TERRAIN_LAYERS", layers=lambda: terrain(layers=[ct.Layer("#fff")] * 17))
calls("CRATON_MAX_STROKES", strokes=lambda: terrain().edit("raise", vast(10**9), vast(10**9)))
calls("CRATON_MAX_VALLEY_POINTS", valley=lambda: ct.noise().carve_valley(np.ones((10**6, 2))))
calls(
    "CRATON_MAX_RAY_CELLS",
    endless_ray=lambda: terrain().raycast((0, 5, 0), (1, 0, 0.3), max_distance=1e9),
)


# Rules and biomes


def styled(**changes):
    return lambda: ct.Style().replace(**changes)


calls("CRATON_MAX_STYLE_BIOMES", biomes=styled(biomes={f"b{i}": {} for i in range(99)}))
calls("CRATON_MAX_STYLE_RULES", rules=styled(rules={f"r{i}": 1 for i in range(999)}))
calls(
    "CRATON_MAX_STYLE_RULE_STEPS",
    rule_steps=styled(climate={"woods": ["add", *[["add", *range(99)]] * 99]}),
)


# Materials and extras

prepared(
    "material_texture_file",
    "CRATON_MAX_TEXTURE_SIDE",
    ct.Texture,
    file_of("b.png", lambda: png(17_000, 5000)),
)
calls(
    "CRATON_MAX_TEXTURE_SIDE",
    material_texture_array=lambda: ct.Texture(vast(17_000, 9000, 4, dtype=np.uint8)),
)
calls(
    "CRATON_MAX_DETAIL_LAYERS",
    detail_layers=lambda: ct.Material(layers=[ct.DetailLayer([[0]])] * 9),
)
calls(
    "CRATON_MAX_MESH_MATERIALS",
    mesh_materials=lambda: ct.Mesh(np.eye(3), materials=["red"] * 70_000),
)
calls(
    "CRATON_MAX_EXTRAS_DEPTH",
    deep_extras=lambda: ct.Scene().add(extras=json.loads('{"a":' * 99 + "0" + "}" * 99)),
)


# Styles


def style_with(**changes):
    return lambda: ct.Style().replace(**changes)


def style_with_many_models():
    boxes = [[ct.shapes.box(1 + i + 16 * j) for i in range(16)] for j in range(17)]
    return ct.Style().replace(models=dict(zip("abcdefghijklmnopq", boxes, strict=True)))


calls("CRATON_MAX_STYLE_VALUES", style_values=style_with(sky=[0] * 300_000))
calls("CRATON_MAX_STYLE_DEPTH", style_depth=style_with(sky=json.loads("[" * 62 + "]" * 62)))
calls("CRATON_MAX_STYLE_NAME_BYTES", style_name=style_with(name="x" * 1000))
calls(
    "CRATON_MAX_STYLE_VILLAGE_FORMS",
    style_forms=style_with(villages={"forms": {str(i): {} for i in range(17)}}),
)
calls("CRATON_MAX_STYLE_CROPS", style_rotation=style_with(farmland={"rotation": ["hay"] * 33}))
calls("CRATON_MAX_STYLE_NAME_PARTS", style_names=style_with(names={"starts": ["a"] * 1025}))
calls("CRATON_MAX_STYLE_VARIANTS", style_variants=style_with(models={"oak": ["a.glb"] * 17}))
calls(
    "CRATON_MAX_STYLE_BUILDINGS",
    style_buildings=style_with(buildings=[{"name": f"hut {i}"} for i in range(65)]),
)
calls(
    "CRATON_MAX_STYLE_FIXTURES",
    style_fixtures=style_with(fixtures=[{"name": f"pot {i}"} for i in range(33)]),
)
calls("CRATON_MAX_STYLE_FILES", style_files=style_with_many_models)


# Guides


def guided(*guides):
    return ct.World.landform(resolution=9, guides=guides)


def zigzag(count):
    return ct.guides.Ridge(np.arange(2 * count).reshape(-1, 2) % 1000)


prepared("guides", "CRATON_MAX_GUIDES", lambda ridge: guided(*[ridge] * 10_001), lambda: zigzag(2))
prepared(
    "guides_in_a_recipe",
    "CRATON_MAX_GUIDES",
    ct.World.from_json,
    lambda: json.dumps({"guides": [{}] * 10_001}),
)
prepared(
    "road_length",
    "CRATON_MAX_ROAD_LENGTH_IN_MAPS",
    lambda land: land.add_roads(),
    lambda: guided(ct.guides.Road([(-1500, 0), (1500, 0)] * 20)),
)
prepared("guide_points", "CRATON_MAX_GUIDE_POINTS", guided, lambda: zigzag(16_385))
prepared(
    "all_guide_points",
    "CRATON_MAX_TOTAL_GUIDE_POINTS",
    lambda ridge: guided(*[ridge] * 10_000),
    lambda: zigzag(16_000),
)
prepared(
    "village_guides",
    "CRATON_MAX_VILLAGE_GUIDES",
    lambda villages: guided(*villages),
    lambda: [ct.guides.Village(at=(x, 0)) for x in range(1025)],
)
STAR = [point for x in range(13) for point in ((0, 0), (x, 50))]
calls(
    "CRATON_MAX_VILLAGE_STREETS",
    village_streets=lambda: guided(ct.guides.Village(at=(0, 0), streets=STAR)),
)
calls("CRATON_MAX_LAKE_DEPTH", lake_depth=lambda: ct.guides.Lake(STAR[:4], depth=10_001))
calls("CRATON_MAX_GUIDE_MASK_SAMPLES", guide_mask=lambda: guided(ct.guides.Sea(vast(WIDE, WIDE))))
calls(
    "CRATON_MAX_GUIDE_NAME_BYTES", guide_name=lambda: guided(ct.guides.Site("x" * 128, at=(0, 0)))
)
calls("CRATON_MAX_SKETCH_SIDE", sketch=lambda: ct.guides.from_sketch(vast(WIDE, WIDE)))
calls(
    "CRATON_MAX_SKETCH_ENDS",
    sketch_ends=lambda: ct.guides.from_sketch(
        np.tile(np.eye(1, 9).reshape(3, 3), (50, 50)), {"white": "road", "black": "land"}
    ),
)
calls(
    "CRATON_MAX_LEGEND_COLORS",
    legend=lambda: ct.guides.from_sketch(np.ones((9, 9)), dict.fromkeys(range(65), "land")),
)


# Plants, props and their shapes


def with_prop(shape):
    return ct.Style().replace(props=[ct.Prop("thing", shape)])


def many_named(**keys):
    return [None, *({"name": str(i), "shape": {"type": "box"}, **keys} for i in range(99))]


calls("CRATON_MAX_STYLE_PLANTS", plants=lambda: ct.Style().replace(plants=many_named(density=1)))
calls("CRATON_MAX_STYLE_PROPS", props=lambda: ct.Style().replace(props=many_named()))
calls(
    "CRATON_MAX_STYLE_SHAPE_PARTS",
    shape_parts=lambda: with_prop({"type": "parts", "parts": [{"type": "box"}] * 99}),
)
calls(
    "CRATON_MAX_STYLE_SHAPE_COLORS",
    shape_colors=lambda: with_prop({"type": "box", "colors": ["#fff"] * 9}),
)
