"""The ground's triangles, as a GLB file holds them."""

import functools

import numpy as np
import pytest
from scipy.ndimage import binary_dilation

import craton as ct
from support.gltf import Glb
from support.triangles import assert_one_sheet, errors_on_samples, open_edges, smallest_angles, weld
from support.worlds import odd_maps, small_world

SEEDS = range(2)
ROUND = np.ones((3, 3), bool)


def exported(world, semantic="POSITION", name="tile_"):
    """`[triangle, corner, value]` for the ground's nodes whose names start so."""
    glb = glb_of(world)
    (group,) = (
        glb["nodes"][i] for i in glb["scenes"][0]["nodes"] if glb["nodes"][i]["name"] == "ground"
    )
    nodes = [glb["nodes"][i] for i in group["children"]]
    parts = [
        glb.corners(primitive, semantic)
        for node in nodes
        if node["name"].startswith(name)
        for primitive in glb["meshes"][node["mesh"]]["primitives"]
    ]
    return np.concatenate(parts).astype(np.float64) if parts else None


@functools.lru_cache(4)
def glb_of(world):
    return Glb(world.scene.to_glb())


def errors_of(world):
    return errors_on_samples(exported(world), world.heightmap.heights, world.heightmap.spacing)


@pytest.mark.parametrize("seed", SEEDS)
def test_the_stated_errors_are_true(seed):
    world = small_world(seed, "ground")
    errors = errors_of(world)
    assert world.ground_error == 2
    assert 1.5 < errors.max() <= 2
    built = (world.land_use >= 3) | (world.road_mask > 0)
    assert errors[binary_dilation(built, ROUND)].max() <= 0.02
    wet = world.water > 0
    shore = binary_dilation(wet, ROUND) & binary_dilation(~wet, ROUND)
    assert errors[shore | (world.water == 3)].max() <= 0.1


@pytest.mark.parametrize("seed", SEEDS)
def test_tiles_make_one_smooth_sheet_without_slivers(seed):
    world = small_world(seed, "ground")
    corners = exported(world)
    assert len(corners) == world.ground_triangle_count < 256 * 256
    assert_one_sheet(corners)
    assert smallest_angles(corners).min() > 5
    values = np.concatenate([corners, exported(world, "NORMAL"), exported(world, "COLOR_0")], 2)
    values = values.reshape(-1, values.shape[2])
    first, indices = weld(corners)
    assert np.array_equal(values[first][indices], values)


@pytest.mark.parametrize("stage", ["landform", "ground"])
def test_heights_are_on_the_triangles(stage):
    world = small_world(0, stage)
    corners = exported(world)
    weights = np.random.default_rng(0).dirichlet([0.3] * 3, len(corners))
    x, y, z = np.concatenate([np.einsum("tc,tcv->tv", weights, corners), corners[:, 0]]).T
    assert abs(world.height_at(x, z) - y).max() < 1e-6
    assert world.height_at(1e9, -1e9) == world.heightmap.heights[0, -1]


def test_colors_between_vertices_follow_the_map():
    world = small_world(0, "roads").add_ground(max_error=1000, color_error=0.04)
    corners, linear = exported(world), exported(world, "COLOR_0")
    srgb = np.where(linear < 0.0031308, 12.92 * linear, 1.055 * linear ** (1 / 2.4) - 0.055)
    for channel in range(2):
        corners[..., 1] = srgb[..., channel]
        assert errors_on_samples(corners, world.colors[..., channel] / 255, 12).max() < 0.0401


def test_only_ground_near_water_or_people_is_painted_over():
    world = small_world(0, "ground")
    changed = (world.colors != world.biome_colors).any(axis=2)
    marked = (world.water > 1) | (world.land_use > 0) | (world.road_mask > 0)
    assert not changed[~binary_dilation(marked, ROUND) & (world.water_distance >= 6)].any()
    assert changed[(world.water >= 2) | (world.land_use >= 3)].mean() > 0.95


def test_a_tile_collides_as_the_triangles_that_it_shows():
    glb = glb_of(small_world(0, "ground"))
    tiles = [node for node in glb["nodes"] if node.get("name", "").startswith("tile_")]
    assert [tile["name"] for tile in tiles] == ["tile_0_0", "tile_1_0", "tile_0_1", "tile_1_1"]
    for tile in tiles:
        (collider,), (shown,) = (
            tile["extras"]["colliders"],
            glb["meshes"][tile["mesh"]]["primitives"],
        )
        assert collider["positions"] == shown["attributes"]["POSITION"]
        assert collider["indices"] == shown["indices"]


def test_a_skirt_closes_the_edge_of_land_but_not_of_an_island():
    land = small_world(0, "landform", land="inland")
    world = land.add_ground()
    skirt = exported(world, name="skirt")
    gaps = open_edges(np.concatenate([exported(world), skirt]))
    assert (gaps[..., 1] < world.heightmap.heights.min()).all()
    facing = np.cross(skirt[:, 1] - skirt[:, 0], skirt[:, 2] - skirt[:, 0])
    assert ((facing * skirt[:, 0]).sum(axis=1) > 0).all()
    assert ((facing * exported(world, "NORMAL", "skirt")[:, 0]).sum(axis=1) > 0).all()
    assert exported(land.add_ground(skirt=False), name="skirt") is None
    assert exported(small_world(0, "ground"), name="skirt") is None


@pytest.mark.parametrize("name", odd_maps())
def test_any_ground_can_be_covered(name):
    ground, sea_level = odd_maps()[name]
    world = ct.World.landform(ground, sea_level=sea_level).add_ground()
    assert_one_sheet(exported(world))
    assert errors_of(world).max() <= world.ground_error
