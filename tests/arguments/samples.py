"""How to make a small object of each kind, and awkward ones: empty, huge or written over."""

import math
from itertools import pairwise

from arguments.valid import CELLS, STAGES
from craton._core.library import ffi, lib


def made_by(function, *then, **arguments):
    """`then` are calls that take the new object first, with valid values for the rest."""

    def make(shop):
        handle = shop.make(function, **arguments)
        for step in then:
            shop.make(step, handle)
        return handle

    return make


def written_over(make, buffer_of, kind, value):
    def overwrite(shop):
        handle = make(shop)
        ffi.cast(f"{kind} *", lib.craton_buffer_data(buffer_of(handle)))[1] = value
        return handle

    return overwrite


def cancelled_context(shop):
    context = shop.make("context_create")
    lib.craton_context_set_cancelled(context, True)
    return context


def stage_after(before, stage):
    return lambda shop: shop.make(f"world_add_{stage}", shop.sample(before))


def whole_world(shop):
    lib.craton_world_retain(world := shop.sample(STAGES[-1]))
    return shop.own("world", world)


def open_sea(**options):
    """An area where there is least to make. Even that needs more than the usual memory."""

    def make(shop):
        sea = shop.options("endless", sea=shop.make("field_constant", value=1), cache_size=32)
        world = shop.make("endless_world_create", shop.new_context(64 << 20), sea)
        return shop.make("endless_world_area", world, shop.options("area", **options))

    return make


def positions(mesh):
    return lib.craton_mesh_attribute(mesh, lib.CRATON_ATTRIBUTE_POSITION)


def normals(mesh):
    return lib.craton_mesh_attribute(mesh, lib.CRATON_ATTRIBUTE_NORMAL)


def instances(scene):
    return lib.craton_scene_instances(scene, 1)


MESH = made_by("shape_sphere")
HEIGHTMAP = made_by("heightmap_create", "heightmap_set_voids")
TILE_MAP = made_by("dungeon")
SCENE = made_by(
    "scene_create",
    "scene_add",
    "scene_set_instances",
    "scene_add_collider",
    "scene_set_light",
)

SAMPLES = {
    "area": open_sea(center=[21700, 21700], size=2000, resolution=9),
    "buffer": made_by("buffer_create"),
    "builder": made_by("builder_create", "builder_push", "builder_box"),
    "cancelled context": cancelled_context,
    "chunk": made_by("terrain_chunk"),
    "context": made_by("context_create"),
    "cover": made_by("cover_create"),
    "deformer": lambda shop: shop.make("deformer_create", MESH(shop)),
    "endless_world": made_by("endless_world_create"),
    "field": made_by("field_noise"),
    "graph": lambda shop: shop.make(
        "graph_apply", inputs=[(ffi.from_buffer(b"size\0"), shop.sample("parameter"))]
    ),
    "grass": made_by("grass_create", "grass_update"),
    "guides": made_by("guides_create"),
    "heightmap": HEIGHTMAP,
    "image_texture": made_by("image_texture_create"),
    "layered material": lambda shop: shop.make(
        "pbr_material_with_layer", shop.make("pbr_material_create", textures=ffi.NULL)
    ),
    "mesh": MESH,
    "number": made_by("graph_numbers", count=1),
    "parameter": made_by("graph_parameter"),
    "path_grid": made_by("path_grid_create"),
    "pbr_material": made_by("pbr_material_create"),
    "planner": made_by("planner_create", "planner_update"),
    "prefab": made_by("prefab_lamp_post"),
    "quad": made_by("mesh_create"),
    "raycaster": made_by("raycaster_from_mesh"),
    "ribbon": made_by("shape_ribbon"),
    "scatter": made_by("scatter_create"),
    "scene": SCENE,
    "streamer": made_by("streamer_create", "streamer_update"),
    "style": made_by("style_builtin"),
    "terrain": made_by("terrain_create", "terrain_add_layer", "terrain_edit"),
    "tile_map": TILE_MAP,
    "true area": open_sea(center=[21700, 21700]),
    "window": made_by("window_from_field"),
    "world": whole_world,
    "landform": lambda shop: shop.make(
        "world_from_seed",
        options=shop.options(
            "landform", shape=lib.CRATON_LAND_INLAND, resolution=49, size=800, peak=40
        ),
    ),
    **{stage: stage_after(before, stage) for before, stage in pairwise(STAGES)},
}

AWKWARD = {
    "builder": {"empty": made_by("builder_create")},
    "field": {
        "level": made_by("field_constant", value=0),
        "huge": made_by("field_constant", value=3e38),
        "past a float": made_by("field_constant", value=1e300),
        "steep": lambda shop: shop.make(
            "field_curve", shop.sample("field"), points=[-0.01, -1e15, 0.01, 1e15], point_count=2
        ),
    },
    "graph": {"a number": made_by("graph_numbers", count=1), "a text": made_by("graph_text")},
    "grass": {"never updated": made_by("grass_create")},
    "heightmap": {
        "one sample": made_by("heightmap_create", width=1, height=1),
        "one row": made_by("heightmap_create", height=1),
        "level": made_by("heightmap_create", heights=ffi.NULL),
        "steep": made_by("heightmap_create", heights=[9e14, -9e14, 0] * (CELLS // 3)),
        "3e38 inside": written_over(HEIGHTMAP, lib.craton_heightmap_heights, "float", 3e38),
        "NaN inside": written_over(HEIGHTMAP, lib.craton_heightmap_heights, "float", math.nan),
        "infinity inside": written_over(HEIGHTMAP, lib.craton_heightmap_heights, "float", math.inf),
    },
    "mesh": {
        "empty": made_by("mesh_create", vertex_count=0, index_count=0),
        "two materials": made_by("mesh_create", "mesh_set_materials"),
        "no triangles": made_by("mesh_create", index_count=0),
        "no area": made_by("mesh_create", positions=[0] * 12),
        "3e38 inside": written_over(MESH, positions, "float", 3e38),
        "NaN inside": written_over(MESH, positions, "float", math.nan),
        "infinity inside": written_over(MESH, positions, "float", math.inf),
        "NaN inside normals": written_over(MESH, normals, "float", math.nan),
    },
    "planner": {"never updated": made_by("planner_create")},
    "scene": {
        "empty": made_by("scene_create"),
        "3e38 inside": written_over(SCENE, instances, "float", 3e38),
        "NaN inside": written_over(SCENE, instances, "float", math.nan),
    },
    "streamer": {"never updated": made_by("streamer_create")},
    "terrain": {
        "steep": lambda shop: shop.make("terrain_create", AWKWARD["field"]["steep"](shop)),
    },
    "tile_map": {
        "one cell": made_by("tile_map_create", width=1, height=1),
        "all wall": made_by("tile_map_create", tiles=ffi.NULL),
        "all floor": made_by("tile_map_create"),
        "no such tile inside": written_over(TILE_MAP, lib.craton_tile_map_tiles, "uint8_t", 255),
    },
    "world": {
        "two samples wide": lambda shop: shop.make(
            "world_from_seed", options=shop.options("landform", resolution=2)
        ),
        "level": lambda shop: shop.make("world_from_field", field=AWKWARD["field"]["level"](shop)),
    },
}
