"""Thermal erosion, against a NumPy version and against how heaps behave."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import (
    assert_golden,
    assert_same_bits,
    configured,
    digest,
    peak_memory_of,
    seeds,
)
from support.erosion import erode_in_numpy, slopes_of_squares

spacings = st.sampled_from([(1, 1), (2, 5), (93, 66)])


@given(seeds, st.integers(1, 35), st.sampled_from([1, 2, 9, 64, 65, 131]), spacings)
def test_erosion_matches_numpy_and_keeps_volume_and_range(seed, width, height, spacing):
    before = np.random.default_rng(seed).random((height, width), np.float32) * 3 * spacing[0]
    after = ct.Heightmap(before, spacing=spacing).erode_thermal(7, talus=0.4).heights
    np.testing.assert_allclose(
        after, erode_in_numpy(before, 7, 0.4, spacing), atol=2e-6 * spacing[0]
    )
    assert after.sum(dtype=float) == pytest.approx(before.sum(dtype=float), rel=1e-6)
    assert before.min() <= after.min() <= after.max() <= before.max()


@pytest.mark.parametrize("spacing", [(1, 1), (1, 1.5)])
def test_a_pillar_falls_into_a_round_cone_at_the_talus(spacing):
    pillar = np.zeros((61, 61))
    pillar[30, 30] = 4000
    cone = ct.Heightmap(pillar, spacing=spacing).erode_thermal(5000, talus=0.5)
    z, x = np.mgrid[-30:31, -30:31]
    radius = np.hypot(x * spacing[0], z * spacing[1])
    peak = np.cbrt(3 * 4000 * spacing[0] * spacing[1] * 0.5**2 / np.pi)
    flank = (radius > 4) & (radius < 17)
    np.testing.assert_allclose(cone.heights[flank], peak - 0.5 * radius[flank], atol=0.02 * peak)
    east, south = np.diff(cone.heights) / spacing[0], np.diff(cone.heights, axis=0) / spacing[1]
    assert slopes_of_squares(east, south).max() < 0.501


def test_gentle_ground_stays_as_it_is():
    ramp = ct.Heightmap(np.arange(20) + 2 * np.arange(9)[:, None], spacing=4)
    assert_same_bits(ramp.copy().erode_thermal(50, talus=0.6).heights, ramp.heights)


def test_the_default_talus_is_a_hundredth_of_the_range_for_each_sample():
    cliff = ct.Heightmap(np.repeat([[0, 800]], 10, axis=1), spacing=16)
    assert_same_bits(cliff.copy().erode_thermal().heights, cliff.erode_thermal(talus=0.5).heights)


def test_cancelling_loses_nothing():
    before = np.random.default_rng(0).random((90, 90), np.float32)
    ground = ct.Heightmap(before)
    with (
        configured(progress_interval=0, threads=1),
        ct.progress(lambda _, fraction: fraction < 0.5),
        pytest.raises(ct.CancelledError, match="eroding"),
    ):
        ground.erode_thermal(50)
    assert_same_bits(ground.heights, before)


def test_erosion_needs_one_copy():
    ground = ct.Heightmap(np.eye(1024))
    with configured(threads=4):
        assert peak_memory_of(lambda: ground.erode_thermal(2)) < 1.1 * ground.heights.nbytes


def test_golden_erosion():
    ground = ct.Heightmap(np.arange(203 * 150).reshape(150, 203) ** 2 % 1009, spacing=(66, 93))
    assert_golden(lambda: digest(ground.copy().erode_thermal(15).heights), "1ff5e4acfbbeeb6f")
