"""Rays against endless ground."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, digest

LAND = 12 * ct.noise("perlin", seed=9, frequency=0.11, fractal="fbm", octaves=2)
FLOOR = ct.Terrain(ct.constant(2))


@given(
    st.sampled_from([0, -3, 2 * 10**7, -2 * 10**7]),
    st.sampled_from(["northeast", "northwest"]),
    st.integers(0, 2),
    st.booleans(),
)
def test_rays_hit_what_they_hit_on_the_chunks_mesh(index, diagonal, lod, culls):
    terrain = ct.Terrain(LAND, chunk_size=48, resolution=32, diagonal=diagonal)
    terrain.edit("crater", 48 * index + 20, -48 * index + 26, radius=9, amount=3)
    chunk = terrain.chunk(index, -index, lod=lod)
    random = np.random.default_rng(0)
    starts = random.integers((18000, -9000, 18000), (31000, 12000, 31000), (300, 3)) / 1024
    ways = random.normal(size=(300, 3))
    options = {"max_distance": 17, "cull_back_faces": culls}
    expected = chunk.mesh.raycast(starts, ways, **options)
    found = terrain.raycast(starts + chunk.origin, ways, lod=lod, **options)
    assert 10 < expected.hit.sum() < 290
    np.testing.assert_array_equal(found.triangle, expected.triangle)
    np.testing.assert_allclose(found.distance, expected.distance, atol=1e-6)
    np.testing.assert_allclose(found.point - chunk.origin, expected.point, atol=1e-6)
    np.testing.assert_allclose(found.normal, expected.normal, atol=1e-6)


@pytest.mark.parametrize("diagonal", ["northeast", "northwest"])
@pytest.mark.parametrize("way", [(0, 0), (1, 0), (0, -1), (1, 1), (-1, 1), (-2, -1), (1e-300, 0)])
def test_no_ray_slips_through_along_edges_and_vertices(diagonal, way):
    terrain = ct.Terrain(LAND, diagonal=diagonal)
    x, z = np.mgrid[-3:3:0.5, -3:3:0.5].reshape(2, -1)
    hits = terrain.raycast(np.column_stack([x, np.full(144, 40), z]), (way[0], -0.1, way[1]))
    assert hits.hit.all()
    x, y, z = hits.point.T
    np.testing.assert_allclose(y, terrain.height_at(x, z), atol=1e-9)


def test_a_ray_ends_at_its_max_distance():
    assert FLOOR.raycast((0, 3, 0), (9000, -1, 0)).point == pytest.approx([9000, 2, 0])
    miss = FLOOR.raycast((0, 3, 0), (11000, -1, 0))
    assert (miss.hit, miss.distance, miss.triangle) == (False, np.inf, -1)
    assert FLOOR.raycast((0, 1e6, 0), (0, -1, 0), max_distance=np.inf).distance == pytest.approx(
        1e6 - 2, abs=1e-6
    )
    assert not FLOOR.raycast((0, 3, 0), (0, 1, 0), max_distance=np.inf).hit
    assert FLOOR.raycast((0, 1e6, 0), (0, -1, 0), max_distance=None).hit


def test_an_endless_ray_is_refused_and_not_followed_for_ever():
    with pytest.raises(ct.LimitError, match=r"ray 1: .*set max_distance"):
        FLOOR.raycast((0, 3, 0), [(0, -1, 0), (1, 0, 0)], max_distance=np.inf)


def test_rays_keep_their_shape():
    assert FLOOR.raycast(np.full((2, 5, 3), 9), (0, -1, 0)).point.shape == (2, 5, 3)
    assert FLOOR.raycast(np.zeros((0, 3)), (0, -1, 0)).hit.shape == (0,)


@pytest.mark.parametrize(
    ("origin", "direction", "options", "words"),
    [
        ((np.nan, 0, 0), (0, 1, 0), {}, "NaN"),
        ((0, np.inf, 0), (0, 1, 0), {}, "infinity"),
        ((0, 0, 0), (0, 0, 0), {}, "no length"),
        ((0, 0, 0), (np.nan, 0, 0), {}, "finite"),
        ((0, 0, 0), (0, 1, 0), {"lod": 7}, "(?i)lod"),
        ((0, 0, 0), (0, 1, 0), {"max_distance": -1}, "max_distance"),
    ],
)
def test_bad_rays_are_refused_with_the_reason(origin, direction, options, words):
    with pytest.raises(ct.CratonError, match=words):
        FLOOR.raycast(origin, direction, **options)


def test_golden():
    ways = np.column_stack([np.arange(-100, 100), np.full(200, -9), np.arange(200) % 17 - 8])
    terrain = ct.Terrain(LAND, chunk_size=44.8)
    assert_golden(lambda: digest(*terrain.raycast((1e9, 20, -77.7), ways)), "d5c540110fa2eda7")
