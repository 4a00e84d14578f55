"""Each preset has the features that its name promises."""

import pickle

import numpy as np
import pytest
import scipy.ndimage

import craton as ct
from support.common import assert_golden, assert_same_bits, digest

GOLDEN = {
    "archipelago": "8c19c3d69e861566",
    "canyons": "fe74e28b277615ba",
    "dunes": "5acf1f5fb621f54e",
    "hills": "efc81cdeddcb7db2",
    "mountains": "86350698ad048703",
}
each_preset = pytest.mark.parametrize("name", ct.presets.__all__)
two_seeds = pytest.mark.parametrize("seed", [1, "two"])


def preset(name, *arguments, **options):
    return getattr(ct.presets, name)(*arguments, **options)


def survey(field, step):
    """Heights and slopes at widely spaced points."""
    x, z = np.meshgrid(np.arange(200) * step, np.arange(200) * step)
    heights = field(x, z)
    return heights, np.hypot(field(x + 1, z) - heights, field(x, z + 1) - heights)


@each_preset
def test_golden(name):
    assert_golden(lambda: digest(preset(name, 5).grid(48, 48, start=-20, step=83.0)), GOLDEN[name])


@each_preset
def test_a_preset_is_a_plain_field_of_its_seed(name):
    heights = preset(name, "a").grid(32, 32, step=50.0)
    assert_same_bits(pickle.loads(pickle.dumps(preset(name, "a"))).grid(32, 32, step=50.0), heights)
    assert not np.array_equal(preset(name, "b").grid(32, 32, step=50.0), heights)


@each_preset
def test_height_and_spacing_only_stretch_it(name):
    depth = ({"depth": 30}, {"depth": 60}) if name == "archipelago" else ({}, {})
    small = preset(name, height=100, spacing=500, **depth[0]).grid(40, 40, step=30.0)
    large = preset(name, height=200, spacing=2000, **depth[1]).grid(40, 40, step=120.0)
    np.testing.assert_allclose(large, 2 * small, atol=1e-3)


@each_preset
@pytest.mark.parametrize("start", [-50_000, 10**10])
def test_the_ground_has_no_tear_near_or_far(name, start):
    heights = preset(name, 3).grid(100_000, 1, start=start, step=0.1)[0]
    assert np.ptp(heights) > 10
    assert np.abs(np.diff(heights)).max() < 1


@two_seeds
def test_hills_can_be_walked(seed):
    heights, slopes = survey(ct.presets.hills(seed), 61.0)
    assert 70 < heights.max() < 130
    assert np.percentile(slopes, 99) < np.tan(np.radians(35))


@two_seeds
def test_mountains_are_steep_above_gentle_floors(seed):
    heights, slopes = survey(ct.presets.mountains(seed), 151.0)
    assert 900 < heights.max() < 1400
    assert (heights < 20).mean() > 0.08
    assert np.median(slopes[heights < 20]) < 0.08
    assert np.median(slopes[heights > 500]) > 0.6


@pytest.mark.parametrize(("wind", "downwind"), [(1.5 * np.pi, (1, 0)), (0, (0, 1))])
def test_dunes_are_steep_in_the_lee(wind, downwind):
    dunes = ct.presets.dunes(2, wind=wind)
    x, z = np.meshgrid(np.arange(200) * 17.0, np.arange(200) * 17.0)
    rise = dunes(x + downwind[0], z + downwind[1]) - dunes(x, z)
    assert (rise > 0).mean() > 0.6
    assert -np.percentile(rise, 2) > 1.7 * np.percentile(rise, 98)
    assert 25 < np.degrees(np.arctan(-np.percentile(rise, 1))) < 37  # Sand rests at about 33°.


@pytest.mark.parametrize("land", [0.05, 0.3, 0.7])
def test_the_share_of_land_is_as_asked(land):
    heights = ct.presets.archipelago(4, land=land).grid(300, 300, step=301.0)
    assert (heights > 0).mean() == pytest.approx(land, abs=0.02)


@two_seeds
def test_islands_have_beaches_and_shelves_in_one_sea(seed):
    heights, slopes = survey(ct.presets.archipelago(seed), 60.0)
    assert scipy.ndimage.label(heights > 0)[1] > 20
    waters, _ = scipy.ndimage.label(heights < 0)
    assert np.bincount(waters[waters > 0]).max() > 0.8 * (heights < 0).sum()
    assert np.median(slopes[abs(heights) < 1]) < 0.15
    assert ((heights > -5) & (heights < 0)).mean() > 2 * ((heights > -15) & (heights < -10)).mean()
    assert heights.min() == -50


@two_seeds
def test_canyons_have_level_floors_and_mesas_with_cliffs_between(seed):
    heights, slopes = survey(ct.presets.canyons(seed), 61.0)
    assert (abs(heights - 140) < 2).mean() > 0.35
    assert (abs(heights) < 3).mean() > 0.04
    assert np.median(slopes[(heights > 75) & (heights < 95)]) > 2
    assert np.median(slopes[(heights > 98) & (heights < 101)]) < 0.4


def test_bad_options_are_named():
    with pytest.raises(ct.ArgumentError, match="spacing"):
        ct.presets.hills(spacing=0)
    with pytest.raises(ct.ArgumentError, match="did you mean 'height'"):
        ct.presets.dunes(heigth=3)
