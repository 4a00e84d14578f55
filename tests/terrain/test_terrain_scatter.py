import pickle

import numpy as np
import pytest

import craton as ct
from support.common import assert_golden, assert_same_bits, digest

LAND = 25 * ct.noise(seed=4, frequency=0.03, fractal="fbm")


def terrain_of(**options):
    return ct.Terrain(LAND, chunk_size=30.3, resolution=16, **options)


def assert_stands_on(found, chunk):
    above = found.instances["position"] + (np.subtract(found.origin, chunk.origin) + (0, 50, 0))
    assert len(above) > 100
    hits = chunk.mesh.raycast(above, (0, -1, 0))
    np.testing.assert_allclose(hits.distance, 50, atol=1e-3)


@pytest.mark.parametrize("key", [(0, 0), (-3, 2), (33_000_000, -33_000_000)])
@pytest.mark.parametrize("lod", [0, 2])
@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
def test_instances_stand_on_the_drawn_triangles(key, lod, diagonal):
    terrain = terrain_of(diagonal=diagonal, skirt=lod)
    stitched = terrain.chunk(*key, lod=lod, neighbor_lods=(3, 0, 4, 3))
    found = terrain.scatter(1, stitched)
    assert (found.origin == stitched.origin).all()
    assert_stands_on(found, stitched)
    x, _, z = stitched.origin
    inside = terrain.scatter(1, (x + 1, z + 2, x + 30, z + 30), lod=lod)
    assert_stands_on(inside, terrain.chunk(*key, lod=lod))


@pytest.mark.parametrize("first", [-1, 33_000_000])
def test_chunks_at_any_lods_share_out_a_rectangles_points(first):
    terrain = terrain_of()
    rules = {"seed": 3, "density": ct.noise() + 0.7, "max_slope": 0.8, "min_height": -10}
    low, high = first * 30.3, (first + 3) * 30.3
    whole = terrain.scatter(1.5, (low, low, high, high), **rules)
    chunks = [terrain.chunk(first + i, first + j, lod=i + j) for i in range(3) for j in range(3)]
    ids = np.concatenate([terrain.scatter(1.5, chunk, **rules).ids for chunk in chunks])
    assert len(whole) > 100
    assert_same_bits(np.sort(ids), np.sort(whole.ids))


def test_limits_go_by_the_terrains_own_heights_and_normals():
    terrain, area = terrain_of(), (-50, -50, 50, 50)
    every = terrain.scatter(2, area)
    x, y, z = every.positions.T
    assert_same_bits(y.copy(), terrain.height_at(x, z))
    wanted = (y <= 5) & (np.arccos(terrain.normal_at(x, z)[:, 1]) <= 0.6)
    assert 0 < wanted.sum() < len(every)
    assert_same_bits(terrain.scatter(2, area, max_height=5, max_slope=0.6).ids, every.ids[wanted])


@pytest.mark.parametrize("start", [0, -1e9, 9e11])
def test_a_rectangles_points_have_the_bits_of_height_at(start):
    terrain = terrain_of()
    x, y, z = terrain.scatter(10, (start, start, start + 300, start + 300), lod=1).positions.T
    assert len(y) > 100
    assert_same_bits(y.copy(), terrain.height_at(x, z, lod=1))


def test_only_the_terrains_own_chunks_are_taken():
    terrain = terrain_of()
    for other in (ct.Terrain(LAND + 500, 30.3, 16), ct.Terrain(LAND, 10, 16)):
        with pytest.raises(ct.ArgumentError, match="another terrain"):
            terrain.scatter(1, other.chunk(0, 0))
    with pytest.raises(ct.ArgumentError, match="a copied chunk"):
        terrain.scatter(1, pickle.loads(pickle.dumps(terrain.chunk(0, 0))))


def test_bad_input_is_refused():
    terrain = terrain_of()
    with pytest.raises(ct.CratonError, match=r"(?i)lod"):
        terrain.scatter(1, (0, 0, 9, 9), lod=5)
    with pytest.raises(ct.ArgumentError, match="a chunk has its own"):
        terrain.scatter(1, terrain.chunk(0, 0), lod=1)
    with pytest.raises(ct.ArgumentError, match="another terrain"):
        terrain.scatter(1, ct.Terrain(LAND, resolution=4).chunk(0, 0))
    with pytest.raises(ct.ArgumentError, match="area must be"):
        terrain.scatter(1)
    with pytest.raises(ct.CratonError, match="past the terrain"):
        terrain.scatter(1000, (0, 0, 2e12, 1))


def test_golden_terrain_scatter():
    def make():
        terrain = terrain_of()
        found = terrain.scatter(1, terrain.chunk(-9, 4, lod=1), max_slope=0.9, lean=0.3)
        return digest(found.instances, terrain.scatter(2, (1e9, 0, 1e9 + 50, 50)).instances)

    assert_golden(make, "9a12bcb40c6db192")
