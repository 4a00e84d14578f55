"""Valleys and arenas, against the same shapes in NumPy."""

from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, assert_same_bits, digest

GROUND = 20 * ct.noise("perlin", seed=2, fractal="fbm") + 40
X, Z = np.meshgrid(np.arange(-150, 150, 4.0), np.arange(-150, 150, 4.0))
BEND = np.array([(-100, 15, -60), (0, 5, 10), (30, 2, -80), (120, -10, 40)], float)
places = st.integers(-120, 120)


def ease(t):
    t = np.clip(t, 0, 1)
    return t * t * (3 - 2 * t)


def legs(plan):
    """For each leg, how far along it the nearest point lies, and how far away."""
    for (ax, az), (bx, bz) in pairwise(plan):
        dx, dz = bx - ax, bz - az
        along = np.clip(((X - ax) * dx + (Z - az) * dz) / (dx * dx + dz * dz or 1), 0, 1)
        yield along, np.hypot(X - ax - along * dx, Z - az - along * dz)


@given(st.lists(st.tuples(places, places), min_size=2, max_size=6), st.integers(0, 40))
def test_a_valley_by_depth_follows_the_ground(path, width):
    away = np.min([distance for _, distance in legs(path)], axis=0)
    carved = GROUND.carve_valley(path, width=width, bank=30, depth=9)(X, Z)
    expected = GROUND(X, Z) - 9 * (1 - ease((away - width / 2) / 30))
    np.testing.assert_allclose(carved, expected, atol=1e-4)
    outside = away > width / 2 + 30.001
    assert_same_bits(carved[outside], GROUND(X, Z)[outside])


@given(st.lists(st.tuples(places, st.integers(0, 70), places), min_size=2, max_size=6))
def test_a_valley_by_heights_only_cuts(path):
    path = np.array(path, float)
    along, away = np.array(list(legs(path[:, ::2]))).swapaxes(0, 1)
    heights = path[:-1, 1, None, None] + along * np.diff(path[:, 1])[:, None, None]
    floor = np.average(heights, axis=0, weights=1 / (away**4 + 1e-12)) - 2
    ground = GROUND(X, Z)
    expected = ground - np.maximum(ground - floor, 0) * (1 - ease((away.min(axis=0) - 5) / 30))
    carved = GROUND.carve_valley(path, width=10, bank=30, depth=2)(X, Z)
    np.testing.assert_allclose(carved, expected, atol=1e-3)
    assert (carved <= ground).all()


@pytest.mark.parametrize("offset", [0, -1e9])
def test_the_floor_runs_through_the_given_heights(offset):
    path = BEND + np.array([offset, 0, offset])
    x, y, z = np.concatenate([np.linspace(a, b, 50) for a, b in pairwise(path)]).T
    np.testing.assert_allclose(GROUND.carve_valley(path)(x, z), y, atol=1e-4)


def test_a_sharp_bend_leaves_no_step():
    heights = GROUND.carve_valley(BEND).grid(2000, 1, start=(-1000, -400), step=0.1)
    assert np.abs(np.diff(heights)).max() < 0.2


def test_the_longest_path_fits_in_a_recipe():
    along = np.linspace(0, 5000, 1024)
    path = np.stack([along, -along / 100, 80 * np.sin(along / 200)], axis=1)
    valley = ct.Field.from_json(GROUND.carve_valley(path).to_json())
    np.testing.assert_allclose(valley(path[:, 0], path[:, 2]), path[:, 1], atol=1e-3)


@given(places, places, st.integers(0, 80), st.none() | st.integers(-20, 90))
def test_an_arena_is_level_with_a_soft_rim(x, z, radius, height):
    found = GROUND.flatten_arena((x, z), radius, rim=25, height=height)(X, Z)
    level = GROUND(x, z) if height is None else height
    away, ground = np.hypot(X - x, Z - z), GROUND(X, Z)
    expected = level + (ground - level) * ease((away - radius) / 25)
    np.testing.assert_allclose(found, expected, atol=1e-4)
    assert (found[away <= radius] == level).all()
    assert_same_bits(found[away >= radius + 25], ground[away >= radius + 25])


def test_golden():
    shaped = GROUND.carve_valley(BEND).carve_valley(BEND[:, :2]).flatten_arena((50, 90))
    assert_golden(lambda: digest(shaped(X, Z)), "f8c77af8f5983d44")


@pytest.mark.parametrize(
    ("path", "words"),
    [
        ([(0, 0)], "number of points"),
        (np.zeros((1025, 2)), "1024"),
        ([0, 1, 2], "shape"),
        ([(0, 0), (np.nan, 1)], "coordinate"),
    ],
)
def test_a_bad_path_is_refused(path, words):
    with pytest.raises(ct.ArgumentError, match=words):
        GROUND.carve_valley(path)
