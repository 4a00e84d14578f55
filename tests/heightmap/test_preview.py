"""The hillshaded picture."""

import io

import numpy as np
import pytest
from PIL import Image

import craton as ct
from support.common import assert_golden, digest

Z, X = np.mgrid[-30:31, -40:41]
HILL = np.maximum(25 - np.hypot(X, Z), 0)


def pixels(ground, **options):
    return np.asarray(ground.preview(**options)).astype(int)


def is_water(picture):
    return picture[..., 2] > picture[..., 0] + 40


@pytest.mark.parametrize(
    ("spacing", "max_size", "size"),
    [(1, 1024, (81, 61)), ((2, 4), 1024, (81, 122)), (1, 27, (27, 20)), ((1e9, 1e-9), 50, (50, 1))],
)
def test_pixels_are_square_on_the_ground(spacing, max_size, size):
    assert ct.Heightmap(HILL, spacing=spacing).preview(max_size).size == size


def test_light_comes_from_the_north_west():
    light = pixels(ct.Heightmap(HILL)).sum(axis=2)
    assert light[20, 30] > light[20, 50] > light[40, 50]
    assert light[20, 50] == light[40, 30]


def test_units_do_not_matter_unless_the_exaggeration_is_given():
    image, metres = ct.Heightmap(HILL / 25), ct.Heightmap(HILL * 60 + 300, spacing=90)
    assert abs(pixels(image) - pixels(metres)).max() <= 1
    assert abs(pixels(image, exaggeration=1) - pixels(metres, exaggeration=1)).max() > 20


def test_water_is_drawn_round_an_island_or_where_asked():
    np.testing.assert_array_equal(is_water(pixels(ct.Heightmap(HILL))), HILL == 0)
    np.testing.assert_array_equal(is_water(pixels(ct.Heightmap(HILL), sea_level=10)), HILL <= 10)
    for dry in (X, X + Z, np.zeros((4, 4)), [[3]]):
        assert not is_water(pixels(ct.Heightmap(dry))).any()


def test_a_notebook_gets_a_png():
    ground = ct.Heightmap(HILL)
    np.testing.assert_array_equal(Image.open(io.BytesIO(ground._repr_png_())), ground.preview())


def test_golden_preview():
    ground = ct.Heightmap(np.maximum(700 - X * X - Z * Z + X * Z % 17, 0)).resample(400, 300)
    assert_golden(lambda: digest(ground.preview(333).tobytes()), "6c924aa83bb63640")
