"""The heightmap itself: arrays in and out, copies, rescaling and slopes."""

import copy
import gc
import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_same_bits, memory_used, odd_layouts, seeds

RAMP = np.arange(5) + 100.0 * np.arange(3)[:, None]


def with_void():
    ground = ct.Heightmap(RAMP, spacing=(66, 93))
    ground._set_voids(RAMP == 103)
    return ground


def test_a_non_square_map_keeps_its_axes():
    ground = ct.Heightmap(RAMP, spacing=(66, 93))
    assert (ground.width, ground.height, ground.spacing) == (5, 3, (66, 93))
    assert_same_bits(ground.heights, RAMP.astype(np.float32))
    assert ground.voids.shape == (3, 5)
    assert not ground.voids.any()
    assert repr(with_void()) == "<Heightmap 5 x 3, spacing 66 x 93, heights 0 to 204, voids 1>"


def test_elevations_stay_elevations_until_they_are_rescaled():
    ground = with_void()
    assert not ground.is_elevation
    assert not ground.copy().is_elevation
    ground.is_elevation = True
    for made in (
        ground.copy(),
        ground.crop(1, 1, 3, 2),
        ground.resample(9, 5),
        ct.Heightmap(ground, spacing=5),
        pickle.loads(pickle.dumps(ground)),
    ):
        assert made.is_elevation
        assert made.voids.any()
    assert not ground.rescale(0, 50).is_elevation


@pytest.mark.parametrize("layout", odd_layouts(RAMP))
def test_odd_arrays_give_a_clean_copys_result(layout):
    assert_same_bits(ct.Heightmap(odd_layouts(RAMP)[layout]).heights, RAMP.astype(np.float32))


def test_heights_are_a_view_and_the_source_is_copied():
    source = RAMP.astype(np.float32)
    ground = ct.Heightmap(source)
    ground.heights[1, 2] = -7
    assert np.asarray(ground)[1, 2] == -7
    assert np.shares_memory(np.asarray(ground), ground.heights)
    assert not np.shares_memory(np.array(ground), ground.heights)
    assert source[1, 2] == 102


def test_views_follow_changes_in_place():
    ground = ct.Heightmap(RAMP)
    heights = ground.heights
    assert ground.erode_thermal(3).rescale(2, 3) is ground
    assert (heights.min(), heights.max()) == (2, 3)


def test_views_outlive_their_owner_and_then_free_its_memory():
    gc.collect()
    before = memory_used()
    ground = with_void()
    row, voids = ground.heights[1, 1:], ground.voids[1]
    del ground
    gc.collect()
    for _ in range(20):
        ct.Heightmap(-RAMP)
    assert row.tolist() == [101, 102, 103, 104]
    assert voids.tolist() == [False, False, False, True, False]
    del row, voids
    assert memory_used() == before


@pytest.mark.parametrize(
    "duplicate",
    [ct.Heightmap.copy, copy.copy, copy.deepcopy, lambda g: pickle.loads(pickle.dumps(g))],
)
def test_copies_are_whole_and_independent(duplicate):
    ground = with_void()
    twin = duplicate(ground)
    ground.heights[:] = 0
    np.testing.assert_array_equal(twin.heights, RAMP)
    np.testing.assert_array_equal(twin.voids, RAMP == 103)
    assert twin.spacing == (66, 93)


def test_a_crop_is_a_slice():
    part = with_void().crop(2, 1, 3, 2)
    np.testing.assert_array_equal(part.heights, RAMP[1:, 2:])
    np.testing.assert_array_equal(part.voids, RAMP[1:, 2:] == 103)
    assert part.spacing == (66, 93)
    assert not with_void().crop(0, 0, 3, 3).voids.any()


@given(seeds, st.floats(-1e6, 1e6), st.floats(0, 1e6))
def test_rescaling_spans_exactly(seed, low, span):
    heights = np.random.default_rng(seed).normal(50, 9, (7, 11)).astype(np.float32)
    found = ct.Heightmap(heights).rescale(low, low + span).heights
    assert (found.min(), found.max()) == (np.float32(low), np.float32(low + span))
    expected = np.interp(heights, (heights.min(), heights.max()), (low, low + span))
    np.testing.assert_allclose(found, expected, atol=2e-7 * (abs(low) + span) + 1e-37)


def test_level_ground_rescales_to_min():
    assert (ct.Heightmap(np.full((2, 3), 8)).rescale(-4, 9).heights == -4).all()


@given(seeds, st.integers(2, 20), st.integers(2, 20))
def test_slopes_and_normals_match_numpys_gradient(seed, width, height):
    ground = ct.Heightmap(np.random.default_rng(seed).random((height, width)) * 9, spacing=(2, 5))
    south, east = np.gradient(ground.heights.astype(float), 5, 2)
    np.testing.assert_allclose(ground.slope(), np.arctan(np.hypot(east, south)), atol=1e-6)
    normals = np.dstack([-east, np.ones_like(east), -south])
    normals /= np.linalg.norm(normals, axis=2, keepdims=True)
    np.testing.assert_allclose(ground.normal_map(), normals, atol=1e-6)


@pytest.mark.parametrize(
    ("attempt", "words"),
    [
        (lambda: ct.Heightmap([1, 2, 3]), "2D array"),
        (lambda: ct.Heightmap(np.zeros((0, 4))), "at least 1"),
        (lambda: ct.Heightmap([[0, np.nan]]), "row 0, column 1"),
        (lambda: ct.Heightmap([["a"]]), "real numbers"),
        (lambda: ct.Heightmap(RAMP, spacing=0), "spacing"),
        (lambda: ct.Heightmap(RAMP, spacing=(1, 2, 3)), "spacing"),
        (lambda: with_void().rescale(2, 1), "min must not be above max"),
        (lambda: with_void().rescale(0, np.inf), "max"),
        (lambda: with_void().crop(3, 0, 3, 1), "outside the 5 x 3"),
        (lambda: with_void().crop(2**32 - 1, 0, 2, 1), "outside the 5 x 3"),
        (lambda: with_void().crop(-1, 0, 2, 1), "x must not be negative"),
        (lambda: with_void().resample(1, 3), "at least 2"),
        (lambda: with_void().resample(4, 4, interpolation="cubic"), "bicubic"),
        (lambda: with_void().erode_thermal(-1), "iterations"),
        (lambda: with_void().erode_thermal(tallus=1), "did you mean 'talus'"),
        (lambda: with_void().preview(0), "max_size"),
    ],
)
def test_bad_input_is_named(attempt, words):
    with pytest.raises(ct.ArgumentError, match=words):
        attempt()


@pytest.mark.parametrize(
    "method", ["rescale", "erode_thermal", "copy", "slope", "normal_map", "preview"]
)
def test_a_nan_written_in_place_is_found(method):
    ground = ct.Heightmap(RAMP)
    ground.heights[2, 4] = np.nan
    with pytest.raises(ct.ArgumentError, match="row 2, column 4"):
        getattr(ground, method)()


def test_a_heightmap_made_from_another_keeps_its_spacing():
    ground = ct.Heightmap([[0, 1], [2, 3]], spacing=(66, 93))
    assert ct.Heightmap(ground).spacing == (66, 93)
    assert ct.Heightmap(ground, spacing=2).spacing == (2, 2)


def test_options_that_would_do_nothing_are_warned_of():
    with pytest.warns(ct.CratonWarning, match="octaves has no effect without a fractal"):
        ground = ct.heightmap(9, 9, octaves=6)
    with pytest.warns(ct.CratonWarning, match="diagonal has no effect with max_error"):
        ground.to_mesh(max_error=0.1, diagonal="northwest")
