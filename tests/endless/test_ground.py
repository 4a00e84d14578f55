"""An endless world's heights, and that the whole of it is the same however it is asked."""

import dataclasses
from concurrent.futures import ThreadPoolExecutor
from functools import cache

import numpy as np
import pytest

import craton as ct
from craton import guides as g

pytestmark = pytest.mark.unsanitized  # tests/c has the same code, on threads too.

KINDS = "rivers", "lakes", "villages", "roads", "bridges"
MAPS = "water", "water_level", "water_distance", "flow", "biomes", "moisture", "weights", "colors"
MAPS += "land_use", "road_mask", "forest_mask", "plants", "species"
near_and_far = pytest.mark.parametrize("distance", [0, 1e9])


def lowland(**options):
    return ct.EndlessWorld(7, sea=ct.constant(-1), uplift=ct.constant(0.15), **options)


world = cache(lowland)


@cache
def gate(distance):
    """Where a road leaves a village."""
    for radius in 600, 1200, 2400:
        for village in world().places((distance, 0), radius, kind="village"):
            for road in world().area(village.position[::2], 400).roads:
                away = np.linalg.norm(road.points - village.position, axis=1)
                return road.points[away.argmin(), ::2]
    raise AssertionError("no road leaves a village")


def bits_of(value):
    if dataclasses.is_dataclass(value):
        value = dataclasses.astuple(value)
    if isinstance(value, tuple):
        return [bits_of(each) for each in value]
    return value.tobytes() if isinstance(value, np.ndarray) else value


def read_all(land, center, size, names):
    area = land.area(center, size)
    parts = {name: bits_of(getattr(area, name)) for name in names}
    doors = land.places(center, size, kind="door")
    return parts | {"heights": area.heightmap.heights.tobytes(), "doors": bits_of(doors)}


@near_and_far
def test_random_windows_are_the_same_in_any_order_on_threads_with_a_tiny_cache(distance):
    """Each window costs seconds, since every read makes its layers again."""
    random, names = np.random.default_rng(1), KINDS + MAPS
    centers, sizes = gate(distance) + random.uniform(-60, 60, (2, 2)), random.uniform(60, 200, 2)
    expected = [read_all(world(), centers[i], sizes[i], names) for i in range(2)]
    for name in "villages", "roads", "doors", "plants":
        assert any(each[name] for each in expected), name

    tiny = lowland(cache_size=4)
    with ThreadPoolExecutor(2) as pool:
        found = {
            i: pool.submit(read_all, tiny, centers[i], sizes[i], random.permutation(names))
            for i in (1, 0)
        }
    for i, parts in enumerate(expected):
        assert [name for name in parts if found[i].result()[name] != parts[name]] == []


@near_and_far
def test_heights_lie_on_the_triangles_of_the_true_ground(distance):
    area = world().area(gate(distance), 420)  # Wider than a tile.
    x, z = np.random.default_rng(2).uniform(-200, 200, (2, 500))
    east, south = x + area.origin[0], z + area.origin[2]
    heights = world().height_at(east, south)
    drawn = ct.World.landform(area.heightmap).height_at(x, z)
    assert heights == pytest.approx(drawn, abs=1e-4)
    assert [world().height_at(east[i], south[i]) for i in range(20)] == heights[:20].tolist()


@near_and_far
def test_a_fine_heightmap_is_the_true_ground(distance):
    x, z = np.rint(gate(distance))
    steps = np.linspace(-200, 200, 101)
    expected = world().height_at(x + steps, z + steps[:, None]).astype(np.float32)
    assert np.array_equal(world().heightmap((x, z), 400, 101).heights, expected)


def test_a_coarse_heightmap_shows_brushes():
    raised = lowland(guides=[g.Brush("raise", [(500, 0)], radius=300, amount=40)])
    plain, hill = (land.heightmap(size=2000, resolution=21).heights for land in (world(), raised))
    assert (hill - plain)[10, 15] == pytest.approx(40, abs=0.01)
    assert np.array_equal(hill[:, :11], plain[:, :11])


@pytest.mark.parametrize("x", [np.nan, np.inf, 1e12 + 1])
def test_a_height_past_the_limit_is_refused(x):
    with pytest.raises(ct.ArgumentError, match="x must be"):
        world().height_at([0, x], 0)
