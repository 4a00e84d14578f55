"""Meshes that keep only the vertices that a tolerance needs."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.ndimage import gaussian_filter

import craton as ct
from support.triangles import assert_one_sheet, errors_on_samples, smallest_angles

shapes = st.sampled_from([(2, 2), (3, 5), (2, 300), (17, 129), (130, 9), (40, 33), (7, 260)])


def hills(seed, rows, columns, blur=4):
    noise = np.random.default_rng(seed).normal(size=(rows, columns))
    return (gaussian_filter(noise, blur) * 10 * (1 + 3 * blur)).astype(np.float32)


def corners_of(mesh):
    return mesh.positions[mesh.indices.reshape(-1, 3)].astype(np.float64)


@given(st.integers(0, 999), shapes, st.sampled_from([0, 0.1, 1, 20]), st.integers(0, 6))
def test_one_sheet_passes_within_the_error_of_every_sample(seed, shape, error, blur):
    heights = hills(seed, *shape, blur)
    corners = corners_of(ct.Heightmap(heights, spacing=(2, 3)).to_mesh(max_error=error))
    assert_one_sheet(corners)
    assert errors_on_samples(corners, heights, (2, 3)).max() <= error + 1e-9


def test_vertices_are_those_of_the_whole_grid():
    ground = ct.Heightmap(hills(1, 140, 300), spacing=2)
    some, every = ground.to_mesh(max_error=1), ground.to_mesh()
    column, row = np.round(some.uvs * (299, 139)).astype(int).T
    kept = row * 300 + column
    assert len(np.unique(kept)) == len(kept) < 0.2 * len(every.positions)
    assert np.array_equal(some.positions, every.positions[kept])
    assert np.array_equal(some.normals, every.normals[kept])


def test_a_plane_needs_two_triangles_for_each_tile():
    z, x = np.mgrid[:257, :257]
    assert len(corners_of(ct.Heightmap(x + 2.0 * z).to_mesh(max_error=0))) == 8


@pytest.mark.parametrize("top", [50, -50])
def test_the_error_is_in_metres_after_scaling(top):
    heights = hills(2, 60, 60) / 100
    mesh = ct.Heightmap(heights).to_mesh(max_error=0.2, max_height=top)
    assert 0.15 < errors_on_samples(corners_of(mesh), heights * top, 1).max() <= 0.2


def test_a_function_can_be_meshed_to_an_error():
    mesh = ct.ground_mesh(lambda x, z: np.sin(x / 9) * z / 9, 64, subdivisions=64, max_error=0.1)
    z, x = np.mgrid[-32:33, -32:33]
    assert 0.05 < errors_on_samples(corners_of(mesh), np.sin(x / 9) * z / 9, 1).max() <= 0.1


@pytest.mark.parametrize("column", [1, 60, 126, 127, 128, 131])
def test_a_ditch_across_a_plain_makes_no_slivers(column):
    heights = np.zeros((257, 257))
    heights[:, column] = -1
    heights[90, 200] = 5
    assert smallest_angles(corners_of(ct.Heightmap(heights).to_mesh(max_error=0.1))).min() > 5


def test_a_negative_error_is_refused():
    with pytest.raises(ct.ArgumentError, match="max_error"):
        ct.Heightmap(np.zeros((3, 3))).to_mesh(max_error=-1)
