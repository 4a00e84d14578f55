import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.chunks import crags, diagonals, face_normals, key_near, places, steps, world_positions
from support.common import assert_same_bits, odd_layouts, seeds


@given(steps, diagonals, places, places, st.integers(0, 4), seeds)
def test_the_query_stands_on_the_emitted_triangles(step, diagonal, x, z, lod, seed):
    terrain = ct.Terrain(crags(step), 16 * step, 16, diagonal=diagonal)
    chunk = terrain.chunk(*key_near(terrain, x, z), lod)
    corners = chunk.mesh.positions.astype(np.float64)[chunk.mesh.indices]
    shares = 0.05 + 0.85 * np.random.default_rng(seed).dirichlet([1, 1, 1], len(corners))
    world = chunk.origin + np.einsum("tk,tkc->tc", shares, corners)
    normals = face_normals(chunk.mesh)
    # Far out, a double rounds the place, so the plane is read at where it really is.
    offset = world - chunk.origin - corners[:, 0]
    heights = corners[:, 0, 1] - (offset * normals)[:, ::2].sum(axis=1) / normals[:, 1]
    np.testing.assert_allclose(terrain.height_at(*world.T[::2], lod), heights, atol=1e-9)
    unit = normals / np.linalg.norm(normals, axis=1, keepdims=True)
    np.testing.assert_allclose(terrain.normal_at(*world.T[::2], lod), unit, atol=1e-9)


@pytest.mark.parametrize(("diagonal", "middle"), [("northeast", 13), ("northwest", 5)])
def test_a_scaled_and_shifted_saddle_follows_its_diagonal(diagonal, middle):
    saddle = ct.Heightmap([[5, 13], [13, 5]], spacing=3)
    terrain = ct.Terrain(saddle, 6, 2, edge="wrap", diagonal=diagonal)
    assert terrain.field(-10.5, 7.5) == 9
    assert terrain.height_at(-10.5, 7.5) == middle
    x, z = np.random.default_rng(0).uniform(0, 6, (2, 200))
    cast = terrain.chunk(-2, 1).mesh.height_at(x, z)
    np.testing.assert_allclose(terrain.height_at(x - 12, z + 6), cast, atol=1e-4)


def test_a_vertex_gives_its_own_height_exactly():
    terrain = ct.Terrain(crags(), 16, 16)
    x, y, z = world_positions(terrain.chunk(-1, -1)).T
    assert_same_bits(terrain.height_at(x, z), y)


@given(steps, st.integers(-2, 1))
def test_the_ground_is_continuous_across_borders_round_zero(step, border):
    terrain = ct.Terrain(crags(step), 16 * step, 16)
    across = border * terrain.chunk_size + np.array([-1e-9, -5e-324, 0, 1e-9])
    assert np.ptp(terrain.height_at(across, -0.3)) < 1e-3 * step
    assert np.ptp(terrain.height_at(-0.3, across)) < 1e-3 * step


def test_minus_a_half_is_in_chunk_minus_one():
    terrain = ct.Terrain(crags())
    on_mesh = terrain.chunk(-1, 0).mesh.height_at(63.5, 0.25)
    assert terrain.height_at(-0.5, 0.25) == pytest.approx(on_mesh, abs=1e-4)


def test_batches_are_the_single_answers_in_any_shape_and_layout():
    terrain = ct.Terrain(crags(), 44.8)
    x = np.arange(-200.0, 200).reshape(20, 20)
    expected = np.array([[terrain.height_at(float(at), 3.5) for at in row] for row in x])
    for layout in odd_layouts(x).values():
        assert_same_bits(terrain.height_at(layout, 3.5), expected)
        assert_same_bits(terrain.height_at(layout, np.full_like(x, 3.5)), expected)
    assert terrain.normal_at(x[0], x[:5, :1]).shape == (5, 20, 3)
    assert terrain.normal_at(1, 2).shape == (3,)
    assert terrain.height_at([], []).shape == (0,)
    assert terrain.height_at(np.float32(-200), 3.5) == expected[0, 0]


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ((float("nan"), 0), "must be finite"),
        (([0] * 300 + [float("inf")], 0), "must be finite"),
        ((0, -2e12), "past the terrain's limit"),
        ((0, 0, 7), "64 allows up to LOD 6"),
        (([1, 2], [1, 2, 3]), "shapes do not fit"),
        (("east", 0), "x must hold real numbers"),
    ],
)
def test_bad_positions_are_refused_with_the_reason(arguments, words):
    terrain = ct.Terrain(crags())
    for query in (terrain.height_at, terrain.normal_at):
        with pytest.raises(ct.CratonError, match=words):
            query(*arguments)
