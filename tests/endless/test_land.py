"""The shape of an endless world's land: no lattice shows in it, and its slopes are real ones."""

from functools import cache

import numpy as np
import pytest
from scipy import ndimage

import craton as ct
from support.periods import assert_no_direction, assert_no_period

pytestmark = pytest.mark.unsanitized

FAR = (999_000_000, -999_000_000)
NO_SEA = ct.constant(-1)
SAMPLES = 400


@cache
def hills():
    """The same everywhere, so that only a lattice could make ridges crowd."""
    return ct.EndlessWorld(1, sea=NO_SEA, uplift=ct.constant(0.4))


@cache
def ground(spacing):
    return hills().heightmap(FAR, spacing * (SAMPLES - 1), SAMPLES).heights.astype(float)


def crests(spacing):
    """The tenth of the samples that stand highest over their neighbours, and the block of each."""
    bulge = -ndimage.laplace(ground(spacing))[1:-1, 1:-1]
    samples = np.argwhere(bulge > np.quantile(bulge, 0.9))[:, ::-1] + 1
    places = FAR + (samples - (SAMPLES - 1) / 2) * spacing
    return places, samples // 17 @ (1, SAMPLES)


# Spacings share no period with a cell. The pyramid's cells are 16 to 1024 m, its tiles are 32
# cells, and the ground's tiles are 384 m, or twice that at each LOD.
@pytest.mark.parametrize(
    ("spacing", "periods"),
    [
        (19.3, [16, 32, 64, 128, 256, 384, 512, 768, 1024]),
        (77.7, [64, 128, 256, 512, 1024, 1536, 2048, 3072, 4096]),
        (311.3, [256, 512, 1024, 6144, 8192, 16384]),
    ],
)
def test_no_cell_or_tile_shows_in_ridges(spacing, periods):
    places, blocks = crests(spacing)
    assert_no_period(places, periods, blocks)


@pytest.mark.parametrize("spacing", [19.3, 77.7, 311.3])
def test_hillsides_face_every_way_alike(spacing):
    assert_no_direction(np.arctan2(*np.gradient(ground(spacing))).ravel())


def has_real_slopes(worlds, across=4):
    """In degrees at 92 m, on the land of squares that lie far enough apart to meet every region."""
    slopes = []
    for land in worlds:
        for square in np.ndindex(across, across):
            heights = land.heightmap(np.multiply(square, 47_000), 92 * 16, 33).heights[::2, ::2]
            slopes.append(np.arctan(np.hypot(*np.gradient(heights, 92)))[heights > 0])
    gentle, median = np.degrees(np.percentile(np.concatenate(slopes), [10, 50]))
    return 1.4 < gentle < 3.4 and 5 < median < 11


def test_slopes_lie_in_the_range_of_real_land():
    assert has_real_slopes(ct.EndlessWorld(seed) for seed in range(3))
    for uplift in 0, 1:
        assert not has_real_slopes([ct.EndlessWorld(uplift=ct.constant(uplift), sea=NO_SEA)], 1)


@pytest.mark.parametrize("cell", [64, 128, 256, 512, 1024])
def test_far_ground_is_as_high_as_near_ground(cell):
    """Each level alone lies lower than the last, by 5% of the height at 64 m and 60% at the top."""
    size = 9216
    near = hills().heightmap(FAR, size, size // 32 + 1).heights[:: cell // 32, :: cell // 32]
    far = hills().heightmap(FAR, size, size // cell + 1).heights
    assert far.mean() == pytest.approx(near.mean(), rel=0.001 * cell**0.75)


def test_there_are_wide_ranges_and_wide_lowlands():
    heights = ct.EndlessWorld(1, sea=NO_SEA).heightmap(FAR, 250_000, 251).heights
    regions = ndimage.uniform_filter(heights, 20)
    even = ndimage.uniform_filter(hills().heightmap(FAR, 250_000, 251).heights, 20)
    assert np.quantile(regions, 0.95) > 4 * np.quantile(regions, 0.2)
    assert np.quantile(even, 0.95) < 2 * np.quantile(even, 0.2)
