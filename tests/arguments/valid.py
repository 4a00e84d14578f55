"""A valid value for every parameter: by function, else by type and name, else by type.

A list is an array of exactly that length, so that ASan sees a step past its end. A function is
called with the `Workshop`, for values that must be made."""

import math
from fnmatch import fnmatchcase
from functools import cache
from itertools import pairwise

from arguments.headers import ENUMS, FUNCTIONS, TABLES, size_of
from craton import Texture
from craton._core.library import ffi, lib
from craton._core.options import OptionTable
from craton._world.landform import LANDFORM
from craton._world.stages import STAGES
from craton.guides import Spawn, place_id

COUNT, WIDTH, HEIGHT, DEPTH = 4, 15, 13, 2
CELLS = WIDTH * HEIGHT

OUTLINE = [1, 1, 4, 1, 4, 3, 1, 4]
PATH = [0, 0, 0, 4, 0, 0, 4, 3, 0, 0, 4, 0]
RELIEF = [1 + math.sin(i) ** 2 for i in range(CELLS)]
TRANSFORM = {"position": [1, 2, 3], "rotation": [0, 0, 0, 1], "scale": [1, 2, 1]}
COLORS = ffi.new("uint32_t[]", [0xE8DCC8, 0x94412F])
HEIGHTS = ffi.new("float[]", RELIEF)
PARAMETER = ffi.new("char[]", b"size")
MAP_TEXT = b"####\n#.+#\n####"
PGM = b"P5 2 2 255\n\x01\x02\x03\x04"
OBJ = b"v 0 0 0\nv 1 0 0\nv 0 1 0\nf 1 2 3"
STYLE_CHANGES = b'{"sky": {"clouds": 1}}'
LEGEND = b'{"black": "land", "gray": "river"}'
GEOJSON = b'{"type": "Point", "coordinates": [300, 20], "properties": {"kind": "spawn"}}'
PNG = Texture([[128]]).data


def sample(name):
    return lambda shop: shop.sample(name)


def recipe(kind):
    return {"json": lambda shop: shop.json(kind), "size": lambda shop: len(shop.json(kind))}


def saved(writer, path):
    return {"path": lambda shop: shop.saved(writer, path)}


def endless_sea(shop):
    sea = shop.options("endless", sea=shop.make("field_constant", value=1), cache_size=32)
    return shop.make("endless_world_create", shop.new_context(64 << 20), sea)


def cancelled_endless_world(shop):
    context = shop.make("context_create")
    world = shop.make("endless_world_create", context)
    lib.craton_context_set_cancelled(context, True)
    return world


def geojson_file(shop):
    shop.make("file_save", bytes=GEOJSON, size=len(GEOJSON), path=b"in.geojson")
    return b"in.geojson"


def links(shop):
    return [{"name": PARAMETER, "graph": shop.sample("number")}]


@ffi.callback("craton_height_function")
def level_ground(_user, _x, columns, _z, rows, heights):
    ffi.memmove(heights, bytes(4 * columns * rows), 4 * columns * rows)
    return True


# Options that differ from the defaults, to keep the work small.
SMALL = {
    "area": {"size": 9},
    "endless": {"cache_size": 0},
    "endless_streamer": {"view_distance": 100},
    "grass": {"count": 32},
    "prefab_ground": {"width": 40},
    "heightmap_preview": {"max_size": 16},
    "landform": {"resolution": 33, "size": 400, "peak": 12},
    "forests": {"max_count": 40, "tiles": 1},
    "meshing": {"subdivisions": [6, 5]},
    "recipe": {"size": [16, 16]},
    "render": {"width": 8, "height": 6, "samples": 1},
    "sphere": {"segments": 6},
    "streamer": {"load_radius": 1},
    "terrain": {"resolution": 4, "chunk_size": 8},
    "village": {"houses": 2, "trees": 2, "lamps": 2, "stalls": 1},
    "villages": {"count": 2, "houses": [2, 3]},
    "walkability": {"cell_size": 8, "size": [40, 40]},
    "water": {"catchment": 8000},
    "window": {"subdivisions": [6, 4]},
    "world_dungeon": {"size": [12, 12]},
    "world_preview": {"size": 16},
    "world_save": {"preview_size": 16},
}

# What each kind of guide must be given.
CORNERS = ffi.new("double[]", [-90, -60, 80, -70, 100, 50, -60, 90])
DRAWN = {"outline": (CORNERS, 4)}
LINE = {"points": (CORNERS, 3)}
SPOT = {"at": [30, -20]}
CONIFER = ffi.new("char[]", b"conifer")
SPAWN_ID = place_id(Spawn((0, 0)))
for kinds, given in {
    "land sea lake": DRAWN,
    "ridge brush river road": LINE,
    "peak village site dungeon spawn": SPOT,
    "paint": DRAWN | {"name": CONIFER},
    "frame": {"size": 400},
    "remove": {"id": SPAWN_ID},
    "move": {"id": SPAWN_ID, "to": [30, -20]},
}.items():
    SMALL |= {f"{kind}_guide": given for kind in kinds.split()}
LAND = OptionTable("land_guide").fill({"outline": [(0, 0), (9, 0), (0, 9)]})

SMALL_LAND = LANDFORM.fill(SMALL["landform"] | {"resolution": 9})
PEAK = ffi.new("char[]", b"peak")

BY_TYPE = {
    "double": 2,
    "float": 0.5,
    "int64_t": 1,
    "uint64_t": 7,
    "craton_bool": 1,
    "craton_node": 1,
    "craton_height_function": level_ground,
    "craton_window_hook": ffi.callback("craton_window_hook", lambda *_: True),
    "craton_random *": [{"state": [1, 2, 3, 4]}],
    "const craton_random *": [{"state": [1, 2, 3, 4]}],
    "const craton_transform *": [TRANSFORM],
    "const craton_instance *": [TRANSFORM] * COUNT,
    "craton_instance *": [TRANSFORM] * COUNT,
    "const craton_material *": [{"color": [0.5, 0.5, 0.5, 1]}],
    "const craton_chunk_spec *": [{"x": 1, "z": -1, "neighbor_lods": [0, 1, 0, 0]}],
    "const craton_cell *": [(i, 1) for i in range(COUNT)],
    "const craton_room *": [(1 + 3 * i, 1, 2, 2) for i in range(COUNT)],
    "const craton_room_link *": [(0, 1), (1, 2), (2, 3), (0, 3)],
    "const craton_house_ring *": [{"radius": 15 * (i + 1), "houses": 1} for i in range(COUNT)],
    "const craton_palette *": [(COLORS, 2, COLORS, 2)],
    "const craton_hooks *": [{"struct_size": size_of("hooks")}],
    "const craton_side_files *": [{"struct_size": size_of("side_files")}],
    "const craton_option_table *": TABLES["noise"],
    "const craton_stage_change *": [
        {"stage": lib.CRATON_STAGE_LANDFORM, "options": SMALL_LAND},
        {"stage": lib.CRATON_STAGE_LANDFORM, "options": SMALL_LAND, "name": PEAK},
        {"stage": lib.CRATON_STAGE_FORESTS, "leave_out": 1},
        {"stage": lib.CRATON_STAGE_DUNGEON, "leave_out": 1},
    ],
    "const craton_guide *": [{"kind": lib.CRATON_GUIDE_LAND, "options": LAND}],
    "const craton_graph_link *": links,
    "const craton_field *const *": lambda shop: [shop.sample("field")] * 2,
    "const craton_mesh *const *": lambda shop: [shop.sample("mesh")] * COUNT,
    "craton_image_texture *const *": lambda shop: (
        [shop.sample("image_texture")] * lib.CRATON_SLOT_COUNT
    ),
    "craton_pbr_material *const *": lambda shop: [shop.sample("pbr_material")] * COUNT,
    "const craton_samples *": [
        {
            "struct_size": size_of("samples"),
            "data": HEIGHTS,
            "width": WIDTH,
            "height": HEIGHT,
            "channels": 1,
            "type": lib.CRATON_SAMPLE_FLOAT32,
            "spacing": [1e-3, 1e-3],
            "in_degrees": 1,
        }
    ],
    "craton_hit *": [{}] * COUNT,
}

BY_NAME = {
    "size_t": {"*count": COUNT, "size": 16, "length": 4, "item_size": 2, "index": 0},
    "uint32_t": {
        "width": WIDTH,
        "height": HEIGHT,
        "depth": DEPTH,
        "dimensions": 3,
        "channels": 1,
        "color": 0x336699,
        "lod": 1,
        "budget": 9,
        "scale": 2,
    },
    "int32_t": {"camera_lod": 1},
    "int64_t": {"high": 9},
    "double": {"max": 9, "high": 9, "shade": 0.5},
    "const char *": {"name": b"size", "text": b"teal", "label": b"tree", "path": b"out.json"},
    "void *": {"user": ffi.NULL, "items": lambda _: ffi.new("uint16_t[]", COUNT)},
    "const void *": {"bytes": PGM},
    "const double *": {
        "[xyz]": [0.5, 1.5, 2.5, 3.5],
        "center": [1, 2, 3],
        "size": [1, 2, 3],
        "area": [-5, -5, 5, 5],
        "origins": [0, 9, 0] * COUNT,
        "directions": [0.01, -1, 0.02] * COUNT,
        "lod_distances": [1, 3],
        "radii": [0.1] * COUNT,
        "positions": OUTLINE,
        "profile": OUTLINE,
        "values": [1, 2, 3, 4],
        "pins": [0, 0],
        "corners": PATH,
        "points": PATH,
        "path": PATH,
        "angles": PATH,
    },
    "const float *": {
        "heights": RELIEF,
        "values": RELIEF,
        "texels": RELIEF,
        "costs": RELIEF,
        "tile_costs": [0, 1, 2, 3],
        "points": PATH,
        "positions": PATH,
        "paths": PATH + [value + 1 for value in PATH],
    },
    "const uint8_t *": {"*": [1] * CELLS},
    "const uint32_t *": {"moved": [0, 1, 2, 3], "limits": [1] * COUNT},
    "double *": {
        "values": [0] * COUNT,
        "heights": [0] * COUNT,
        "normals": [0] * COUNT * 3,
        "positions": [0] * COUNT * 2,
        "distances": [0] * CELLS,
        "matrix": [0] * 16,
        "range": [0] * 2,
        "bounds": [0] * 6,
        "area": [0],
        "volume": [0],
        "cost": [0],
    },
    "float *": {
        "values": [0] * COUNT,
        "angles": [0] * CELLS,
        "costs": [0] * CELLS,
        "normals": [0] * CELLS * 3,
        "bounds": [0] * 6,
        "linear": [0] * 3,
    },
    "int64_t *": {"values": [0] * COUNT},
    "uint8_t *": {"visible": [0] * COUNT},
    "uint32_t *": {"width": [0], "height": [0], "color": [0]},
    "size_t *": {"count": [0]},
    "craton_cell *": {"cells": [{}] * COUNT},
}

TEAL = lib.craton_seed_from_text(b"teal", 4)

BY_FUNCTION = {
    "context_*": {"context": sample("context")},
    "options_set*": {"options": lambda shop: shop.options("noise"), "values": [3], "count": 1},
    "options_set": {"name": b"octaves"},
    "options_set_text": {"name": b"type", "text": b"perlin"},
    "area_buffer": {"array": lib.CRATON_WORLD_WATER},
    "area_features": {"area": sample("true area")},
    "area_walkability": {"area": sample("true area")},
    "area_save": {"folder": b"out"},
    "builder_triangle": {"corners": PATH[:9]},
    "endless_world_chunk": {"spec": [{"x": 1, "lod": 5, "neighbor_lods": [0, 6, 0, 0]}]},
    "endless_world_heights_at": {"world": endless_sea},
    "endless_world_heightmap": {"size": 9000, "resolution": 5},
    "field_apply": {"input_count": 2},
    "field_curve": {"points": [-1, 0, 0, 1, 1, 3, 2, 4]},
    "field_set_seed_text": {
        "field": lambda shop: shop.make("field_noise", options=shop.options("noise", seed=TEAL))
    },
    "field_grid": {"start": [1, 2], "step": [1, 2], "values": [0] * CELLS},
    "field_grid3": {"start": [1, 2, 3], "step": [1, 2, 3], "values": [0] * CELLS * DEPTH},
    "graph_apply": {"operation": b"box", "input_count": 1},
    "graph_build*": {"parameter_count": 1},
    "graph_evaluate": {"graph": sample("parameter"), "parameter_count": 1, "values": [0] * 16},
    "graph_fallback": {"parameter": sample("parameter")},
    "graph_parameter": {"fallback": sample("number")},
    "guides_create": {"count": 1},
    "guides_from_geojson": {"json": GEOJSON, "size": len(GEOJSON)},
    "guides_from_sketch": {"legend": LEGEND, "legend_size": len(LEGEND)},
    "guides_load": {"path": geojson_file},
    "guides_from_json": recipe("guides"),
    "heightmap_crop": {"x": 1, "z": 1, "width": 3, "height": 2},
    "heightmap_decode": {"size": len(PGM)},
    "heightmap_format": {"size": len(PGM)},
    "image_texture_create": {"bytes": PNG, "size": len(PNG)},
    "mesh_set_materials": {"mesh": sample("quad"), "indices": [3, 0], "triangle_count": 2},
    "pbr_material_layer": {"index": 0},
    "pbr_material_*layer*": {"material": sample("layered material")},
    "scene_set_extras": {"json": b'{"loot": [3]}'},
    "mesh_create": {"indices": [0, 1, 2, 0, 2, 3], "index_count": 6},
    "mesh_material": {"index": 0},
    "mesh_merge": {"transforms": [TRANSFORM] * COUNT},
    "mesh_set_attribute": {
        "mesh": sample("quad"),
        "attribute": lib.CRATON_ATTRIBUTE_TANGENT,
        "values": [1, 0, 0, 1] * COUNT,
    },
    "scene_add*": {"parent": 0},
    "scene_add_scene*": {"source": sample("prefab")},
    "scene_find": {"top": 0, "path": b"size"},
    "shape_extruded_polygon": {"corners": OUTLINE, "ring_sizes": [COUNT], "ring_count": 1},
    "shape_ribbon*": {"path_count": 2},
    "shape_ribbon_update": {"mesh": sample("ribbon")},
    "streamer_create": {"lod_count": 2},
    "planner_create": {"lod_count": 2},
    "terrain_scatter_chunk": {"terrain": sample("terrain")},
    "tile_map_from_text": {"text": MAP_TEXT, "size": len(MAP_TEXT)},
    "world_set_seed_text": {
        "world": lambda shop: shop.make(
            "world_from_seed", options=shop.options("landform", seed=TEAL, resolution=9)
        )
    },
    "world_add_villages": {"pin_count": 1},
    "world_check_memory": {"stages": 2 ** len(STAGES) - 1},
    "world_from_heightmap": {"options": lambda shop: shop.options("landform", size=20)},
    "world_generate": {"context": sample("cancelled context")},
    "heightmap_save": {"path": b"out.png"},
    "picture_save": {"path": b"out.png"},
    "mesh_save": {"path": b"out.glb"},
    "scene_save": {"path": b"out.glb"},
    "tile_map_save": {"path": b"out.txt"},
    "world_route": {"start": [1, 2], "goal": [20, -10]},
    "world_save": {"folder": b"out"},
    "world_save_with_scene": {"folder": b"out"},
    "file_save": {"size": len(PGM)},
    "heightmap_read": saved("heightmap_save", b"in.png"),
    "mesh_read": saved("mesh_save", b"in.obj"),
    "scene_read": saved("scene_save", b"in.obj"),
    "scene_decode": {"name": b"in.obj", "bytes": OBJ, "size": len(OBJ)},
    "side_file_read": saved("mesh_save", b"in.obj") | {"name": b"in.obj"},
    "tile_map_load": saved("tile_map_save", b"in.txt"),
    "recipe_*_file": saved("terrain_save", b"in.json"),
    "recipe_*": recipe("terrain"),
    "world_load": {"path": lambda shop: shop.saved("world_save_recipe", b"in.json", "landform")},
    "world_from_json": recipe("landform"),
    "style_builtin": {"name": b"desert"},
    "endless_world_spawn": {"world": cancelled_endless_world},
    "endless_world_places": {"world": endless_sea, "x": 1e9, "radius": 1, "kind": b"lake"},
    "endless_world_route": {"world": endless_sea, "start": [1, 2], "goal": [20, -10]},
    "endless_world_set_seed_text": {
        "world": lambda shop: shop.make(
            "endless_world_create", options=shop.options("endless", seed=TEAL)
        )
    },
    "endless_world_entry_name": {"list": b"plants"},
    "style_entry_name": {"list": b"plants"},
    "style_replace": {"json": STYLE_CHANGES, "size": len(STYLE_CHANGES)},
}
for kind in ("field", "terrain", "graph", "style", "endless_world"):
    BY_FUNCTION[f"{kind}_from_json"] = recipe(kind)
    BY_FUNCTION[f"{kind}_load"] = saved(f"{kind}_save", b"in.json")
for before, stage in pairwise(STAGES):
    BY_FUNCTION.setdefault(f"world_add_{stage}", {})["world"] = sample(before)
for topic in TABLES:
    BY_FUNCTION[f"{topic}_options_init"] = {"size": size_of(f"{topic}_options")}


@cache
def valid_value(function, parameter):
    if parameter.is_result:
        return [ffi.cast(parameter.type[:-1], 1)]  # A failure must clear it.
    for pattern, values in BY_FUNCTION.items():
        if parameter.name in values and fnmatchcase(function, pattern):
            return values[parameter.name]
    for pattern, value in BY_NAME.get(parameter.type, {}).items():
        if fnmatchcase(parameter.name, pattern):
            return value
    if parameter.type in BY_TYPE:
        return BY_TYPE[parameter.type]
    if parameter.type in ENUMS:
        return 0
    if parameter.topic:
        return lambda shop: shop.options(parameter.topic)
    if parameter.is_handle:
        return (
            (lambda shop: shop.context) if parameter.base == "context" else sample(parameter.base)
        )
    if parameter.is_writable and parameter.type.startswith("craton_"):
        return lambda _: ffi.new(f"craton_{parameter.base}[1]")
    header = FUNCTIONS[function].header
    raise LookupError(f"give {__name__} a value for {parameter} of {function}, in {header}.h")
