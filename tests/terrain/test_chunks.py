import gc
import itertools
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from hypothesis.extra.numpy import arrays

import craton as ct
from support.chunks import (
    crags,
    diagonals,
    face_normals,
    key_near,
    open_edges,
    places,
    steps,
    stitched,
    world_positions,
)
from support.common import assert_golden, assert_same_bits, digest, memory_used
from support.meshes import arrays_of

lod_tables = arrays(np.int8, (2, 2), elements=st.integers(0, 4), fill=st.nothing())


@given(steps, places, places, st.integers(0, 4))
def test_vertices_are_the_field_on_the_lattice(step, x, z, lod):
    terrain = ct.Terrain(crags(step), 16 * step, 16)
    key = key_near(terrain, x, z)
    chunk = terrain.chunk(*key, lod)
    side = (16 >> lod) + 1
    fine = terrain.field.grid(17, 17, start=[16 * index for index in key], step=step)
    points = chunk.mesh.positions.reshape(side, side, 3)
    assert_same_bits(points[..., 1], fine[:: 2**lod, :: 2**lod])
    along = np.linspace(0, 16 * step, side)
    np.testing.assert_allclose(points[0, :, 0], along, rtol=1e-6, atol=1e-15 * abs(x))
    np.testing.assert_allclose(points[:, 0, 2], along, rtol=1e-6, atol=1e-15 * abs(z))
    corner = np.array([key[0], 0, key[1]]) * terrain.chunk_size
    np.testing.assert_allclose(chunk.origin, corner, rtol=1e-15, atol=1e-7 * terrain.chunk_size)
    assert (chunk.key, chunk.lod, chunk.neighbor_lods) == (key, lod, (lod,) * 4)


@given(steps, diagonals, places, places, lod_tables)
def test_chunks_of_any_lods_leave_no_open_edge_but_the_rim(step, diagonal, x, z, lods):
    terrain = ct.Terrain(crags(step), 16 * step, 16, diagonal=diagonal)
    chunks = stitched(terrain, key_near(terrain, x, z), lods)
    ends = open_edges(chunks)[..., ::2]
    low, high = world_positions(chunks[0])[0, ::2], world_positions(chunks[-1])[-1, ::2]
    assert ((ends == low).all(axis=1) | (ends == high).all(axis=1)).any(axis=1).all()


@given(steps, places, places, lod_tables)
def test_shared_vertices_have_the_same_bits_in_every_chunk(step, x, z, lods):
    layers = [ct.Layer(), ct.Layer(min_slope=1), ct.Layer(mask=ct.noise(frequency=0.3 / step))]
    terrain = ct.Terrain(crags(step), 16 * step, 16, colors={"sea_level": -step}, layers=layers)
    seen = {}
    shared = 0
    for chunk in stitched(terrain, key_near(terrain, x, z), lods):
        mesh, points = chunk.mesh, world_positions(chunk)
        values = np.hstack([mesh.positions[:, 1:2], mesh.normals, mesh.colors, chunk.weights])
        for vertex in np.unique(mesh.indices):
            place, bits = tuple(points[vertex, ::2]), values[vertex].tobytes()
            shared += place in seen
            assert seen.setdefault(place, bits) == bits
    assert shared >= 7


@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
@pytest.mark.parametrize("resolution", [1, 2, 8, 12])
def test_no_pattern_of_edges_folds_or_flattens_a_triangle(resolution, diagonal):
    terrain = ct.Terrain(crags(), resolution, resolution, diagonal=diagonal)
    for lods in itertools.product(range(terrain.max_lod + 1), repeat=4):
        chunk = terrain.chunk(-1, 0, neighbor_lods=lods)
        doubled_areas = face_normals(chunk.mesh)[:, 1]
        assert doubled_areas.min() >= 1
        assert doubled_areas.sum() == 2 * resolution**2
        assert len(open_edges([chunk])) == sum(resolution >> lod for lod in lods)


def test_vertices_that_give_way_lie_on_the_coarse_edge():
    terrain = ct.Terrain(crags(), 16, 16)
    fine = terrain.chunk(0, 0, neighbor_lods=(0, 0, 3, 0)).mesh.positions[-17:]
    coarse = terrain.chunk(0, 1, lod=3).mesh.positions[:3]
    np.testing.assert_allclose(fine[:, 1], np.interp(fine[:, 0], *coarse.T[:2]), atol=1e-5)


@pytest.mark.parametrize(("lod", "neighbors"), [(0, 0), (2, 0), (1, (3, 2, 0, 6))])
def test_normals_are_those_of_the_surface(lod, neighbors):
    x, z = ct.coordinate("x"), ct.coordinate("z")
    chunk = ct.Terrain(0.01 * x * z + 0.004 * x * x).chunk(-1, 1, lod, neighbor_lods=neighbors)
    x, _, z = world_positions(chunk).T
    expected = np.stack([-0.01 * z - 0.008 * x, np.ones_like(x), -0.01 * x], axis=1)
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(chunk.mesh.normals, expected, atol=1e-5)


@pytest.mark.parametrize("height", [0, 1e-4, 1e30])
def test_normals_are_unit_on_any_ground(height):
    terrain = ct.Terrain(height * ct.noise(frequency=50), 0.064, 16, skirt=1)
    normals = terrain.chunk(0, 0, 1, neighbor_lods=(2, 0, 4, 0)).mesh.normals
    np.testing.assert_allclose(np.linalg.norm(normals, axis=1), 1, atol=1e-6)
    assert np.linalg.norm(terrain.normal_at(0.01, 0.02)) == pytest.approx(1)


def test_far_ground_is_as_smooth_and_as_varied_as_near():
    terrain = ct.Terrain(ct.noise(frequency=0.5), 25.6, 256)

    def character(key):
        heights = terrain.chunk(key, -key).mesh.positions[:, 1].reshape(257, 257)
        return heights.std(), np.diff(heights, 2).std()

    for key in (10**6 // 25, 10**9 // 25):
        assert character(key) == pytest.approx(character(0), rel=0.15)


def test_chunks_of_the_same_lod_and_edges_share_their_indices():
    terrain = ct.Terrain(crags())
    first = terrain.chunk(0, 0, 1, neighbor_lods=(2, 0, 1, 0)).mesh.indices
    assert np.shares_memory(first, terrain.chunk(9, -4, 1, neighbor_lods=(2, 1, 0, 1)).mesh.indices)
    assert not np.shares_memory(first, terrain.chunk(0, 0, 1).mesh.indices)


def test_indices_that_no_chunk_holds_are_not_kept_without_end():
    terrain = ct.Terrain(ct.constant(0), resolution=128)
    held = terrain.chunk(0, 0)
    gc.collect()
    before = memory_used()
    for lods in itertools.product(range(4), repeat=4):  # 100 MB of them.
        terrain.chunk(0, 0, neighbor_lods=lods)
    assert memory_used() - before < 18e6
    assert np.shares_memory(held.mesh.indices, terrain.chunk(1, 1).mesh.indices)


def test_a_skirt_hangs_from_every_drawn_edge_and_faces_out():
    terrain = ct.Terrain(crags(), 16, 16, skirt=2.5, colors=True)
    chunk = terrain.chunk(0, 0, neighbor_lods=(1, 0, 4, 2))
    bare = ct.Terrain(crags(), 16, 16).chunk(0, 0, neighbor_lods=chunk.neighbor_lods)
    hem, rim = open_edges([chunk]), open_edges([bare]) - (0, 2.5, 0)
    np.testing.assert_allclose(
        np.unique(hem[:, 0], axis=0), np.unique(rim[:, 0], axis=0), atol=1e-5
    )
    mesh, top = chunk.mesh, bare.mesh.triangle_count
    outward = mesh.positions[mesh.indices[top:]].mean(axis=1) - 8
    assert ((face_normals(mesh)[top:] * outward).sum(axis=1) > 0).all()
    assert_same_bits(mesh.colors[17 * 17 :][:17], mesh.colors[:17])


def test_uvs_span_each_chunk():
    mesh = ct.Terrain(crags(), 44.8).chunk(-7, 10**7, lod=2).mesh
    np.testing.assert_allclose(mesh.uvs, mesh.positions[:, ::2] / 44.8, atol=1e-6)


@given(places, st.sampled_from([0.3, 7.0, 500.0]))
def test_uvs_of_a_given_size_tile_across_borders(x, size):
    terrain = ct.Terrain(crags(), 44.8, 8, texture_size=size)
    west, east = (chunk.mesh.uvs for chunk in stitched(terrain, key_near(terrain, x, x), [[0, 0]]))
    jump = west[8::9] - east[::9]
    np.testing.assert_allclose(jump, jump.round(), atol=1e-4)
    np.testing.assert_allclose(np.diff(west[:8, 0]), 5.6 / size, rtol=1e-4)
    assert 0 <= west[0, 0] <= 1


@pytest.mark.parametrize(("edge", "mode"), [(None, "edge"), ("clamp", "edge"), ("wrap", "wrap")])
def test_a_heightmap_is_clamped_or_wraps(edge, mode):
    heights = np.random.default_rng(1).random((3, 5), np.float32)
    ground = ct.Heightmap(heights, spacing=2)
    terrain = ct.Terrain(ground, 16, 8, edge=edge)
    ground.heights[:] = 0
    padded = np.pad(heights, 17, mode)
    for x, z in itertools.product((-2, -1, 0, 1), repeat=2):
        found = terrain.chunk(x, z).mesh.positions[:, 1].reshape(9, 9)
        assert_same_bits(found, padded[17 + 8 * z :, 17 + 8 * x :][:9, :9])


@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
def test_a_region_is_the_ground_of_its_chunks(diagonal):
    terrain = ct.Terrain(crags(), 16, 16, diagonal=diagonal, colors=True)
    chunk = terrain.chunk(-62_500_000, 2).mesh
    region = terrain.to_mesh(16, center=(-1e9 + 8, 40))
    assert_same_bits(region.positions + np.float32([8, 0, 8]), chunk.positions)
    for name in ("normals", "colors", "indices"):
        assert_same_bits(getattr(region, name), getattr(chunk, name))
    assert terrain.to_mesh(9, 3, lod=1).bounds[:, ::2].tolist() == [[-6, -2], [6, 2]]


def test_threads_build_the_same_chunks():
    def build(terrain, index):
        chunk = terrain.chunk(index, -index, neighbor_lods=(index % 3, 0, index % 5, 1))
        return digest(*arrays_of(chunk.mesh).values())

    alone, shared = ct.Terrain(crags()), ct.Terrain(crags())
    with ThreadPoolExecutor(4) as pool:
        found = list(pool.map(build, [shared] * 60, range(60)))
    assert found == [build(alone, index) for index in range(60)]


def test_a_chunk_outlives_its_terrain():
    positions = ct.Terrain(ct.constant(7)).chunk(0, 0).mesh.positions
    gc.collect()
    assert (positions[:, 1] == 7).all()


def test_a_chunk_and_a_layer_pickle():
    layers = [ct.Layer(), ct.Layer("red", min_slope=0.5, mask=ct.noise())]
    chunk, rebuilt = (
        ct.Terrain(crags(), layers=given).chunk(3, -2, 1, neighbor_lods=(2, 0, 0, 0))
        for given in (layers, pickle.loads(pickle.dumps(layers)))
    )
    copy = pickle.loads(pickle.dumps(rebuilt))
    assert (copy.key, copy.lod, copy.neighbor_lods) == ((3, -2), 1, (2, 1, 1, 1))
    assert_same_bits(world_positions(copy), world_positions(chunk))
    assert_same_bits(copy.weights, chunk.weights)


def test_golden_chunks():
    def make():
        layers = [ct.Layer("green"), ct.Layer(min_slope=1, max_height=5, mask=ct.noise().abs())]
        parts = []
        for options in ({"colors": True}, {"layers": layers, "skirt": 1, "texture_size": 3}):
            terrain = ct.Terrain(crags(0.7), 44.8, **options)
            for chunk in stitched(terrain, (-1, 22_321_428), [[0, 1], [4, 2]]):
                parts += [chunk.origin, *arrays_of(chunk.mesh).values()]
        points = np.arange(-500, 500) * 0.37
        surface = terrain.height_at(points, points + 1e9), terrain.normal_at(points, 3, lod=2)
        return digest(*parts, chunk.weights, *surface)

    assert_golden(make, "8b735e9c700c4e14")


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda _: ct.Terrain([[1, 2]]), "source must be a Field or a Heightmap, got list"),
        (lambda t: ct.Terrain(t.field, edge="wrap"), "edge is for a heightmap"),
        (lambda t: ct.Terrain(t.field, chunk_size=0), "chunk_size must be"),
        (lambda t: ct.Terrain(t.field, resolution=0), "resolution must be 1 to 4096"),
        (lambda t: ct.Terrain(t.field, 0.01), "cells under a millimetre"),
        (lambda t: ct.Terrain(t.field, skirt=float("nan")), "skirt must be"),
        (lambda t: t.chunk(0, 0, lod=3), "2\\^3 divides; 60 allows up to LOD 2"),
        (lambda t: t.chunk(0, 0, lod=-1), "lod must not be negative"),
        (lambda t: t.chunk(0, 0, neighbor_lods=(0, 99, 0, 0)), "neighbor_lods: LOD 99"),
        (lambda t: t.chunk(0, 0, neighbor_lods=(0, 1)), "takes one number or 4"),
        (lambda t: t.chunk(0.5, 0), "x must be a whole number"),
        (lambda t: t.chunk(0, -(2**63)), "past the terrain's limit"),
        (lambda t: t.to_mesh(1e8), "take a coarser LOD"),
        (lambda t: t.to_mesh(10, -1), "depth must be"),
        (lambda t: t.to_mesh(center=(float("nan"), 0)), "must be finite"),
    ],
)
def test_bad_input_is_refused_with_the_reason(act, words):
    with pytest.raises(ct.CratonError, match=words):
        act(ct.Terrain(crags(), resolution=60))
