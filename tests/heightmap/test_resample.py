"""Resampling, against matrices built in NumPy."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, assert_same_bits, digest, seeds

METHODS = ["bilinear", "bicubic", "nearest"]
sides = st.integers(2, 40)


def kernel(distance, method):
    d = np.abs(distance)
    if method == "nearest":
        return ((distance >= -0.5) & (distance < 0.5)).astype(float)
    if method == "bilinear":
        return np.maximum(1 - d, 0)
    return np.where(d < 1, 1.5 * d**3 - 2.5 * d**2 + 1, (d < 2) * -0.5 * (d - 1) * (d - 2) ** 2)


def reading(positions, size, method):
    """The matrix that interpolates at these positions, with the ends repeated."""
    indices = np.arange(-2, size + 2)
    return kernel(positions[:, None] - indices, method) @ np.eye(size)[indices.clip(0, size - 1)]


def resampler(old, new, method):
    centers = np.arange(new) * (old - 1) / (new - 1)
    ratio = (old - 1) / (new - 1)
    count = 1 if method == "nearest" else max(int(ratio + 0.5), 1)
    reach = np.r_[0, np.full(new - 2, ratio), 0]
    return sum(
        (1 - abs(offset)) / count * reading(centers + offset * reach, old, method)
        for offset in np.arange(1 - count, count) / count
    )


@pytest.mark.parametrize("method", METHODS)
@given(seeds, sides, sides, sides, sides)
def test_resampling_matches_numpy(method, seed, width, height, new_width, new_height):
    random = np.random.default_rng(seed)
    ground = ct.Heightmap(random.random((height, width)), spacing=(3, 7))
    ground._set_voids(random.random((height, width)) < 0.02)
    found = ground.resample(new_width, new_height, interpolation=method)
    down, along = resampler(height, new_height, method), resampler(width, new_width, method)
    np.testing.assert_allclose(found.heights, down @ ground.heights @ along.T, atol=1e-6)
    touched = (abs(down) > 1e-9) @ ground.voids @ (abs(along) > 1e-9).T
    np.testing.assert_array_equal(found.voids, touched)
    extent = np.multiply(found.spacing, (new_width - 1, new_height - 1))
    np.testing.assert_allclose(extent, (3 * (width - 1), 7 * (height - 1)))


@given(sides, sides, sides, sides)
def test_a_plane_stays_that_plane(width, height, new_width, new_height):
    def plane(columns, rows):
        return np.linspace(0, 4, columns) + 100 * np.linspace(0, 2, rows)[:, None]

    found = ct.Heightmap(plane(width, height)).resample(new_width, new_height)
    np.testing.assert_allclose(found.heights, plane(new_width, new_height), atol=1e-4)


@pytest.mark.parametrize("method", METHODS)
def test_the_same_size_changes_nothing(method):
    ground = ct.Heightmap(np.random.default_rng(1).random((9, 14)))
    assert_same_bits(ground.resample(14, 9, interpolation=method).heights, ground.heights)


@pytest.mark.parametrize("method", ["bilinear", "bicubic"])
@pytest.mark.parametrize("wavelength", [2, 3.1, 7.3])
def test_ripples_too_fine_to_keep_average_out(method, wavelength):
    ripples = np.cos(np.arange(1000) * 2 * np.pi / wavelength) * np.ones((4, 1))
    small = ct.Heightmap(ripples).resample(33, 4, interpolation=method)
    assert abs(small.heights[:, 1:-1]).max() < 0.02


@pytest.mark.parametrize("method", METHODS)
def test_tiles_that_met_still_meet(method):
    ground = ct.Heightmap(np.random.default_rng(2).random((65, 129)))
    west, east = (ground.crop(x, 0, 65, 65).resample(12, 12, interpolation=method) for x in (0, 64))
    assert_same_bits(west.heights[:, -1], east.heights[:, 0])


def test_golden_resampling():
    ground = ct.Heightmap(np.arange(300 * 250).reshape(250, 300) ** 2 % 1009)

    def make():
        maps = [ground.resample(411, 67, interpolation=method) for method in METHODS]
        return digest(*(each.heights for each in maps), ground.slope(), ground.normal_map())

    assert_golden(make, "263516366af7f72f")


def test_a_files_void_never_reaches_a_height(tmp_path):
    path = tmp_path / "ground.asc"
    path.write_text("ncols 3\nnrows 2\nxllcorner 0\nyllcorner 0\ncellsize 30\n5 -32768 7\n5 6 7\n")
    finer = ct.read_heightmap(path).resample(5, 3)
    assert 5 <= finer.heights.min() <= finer.heights.max() <= 7
    assert finer.voids.tolist() == [[0, 1, 1, 1, 0], [0, 1, 1, 1, 0], [0, 0, 0, 0, 0]]
