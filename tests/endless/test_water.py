"""An endless world's rivers and lakes. tests/c/internal has their beds and their meshes."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.periods import assert_no_direction, assert_no_period

SEED = 1
pytestmark = pytest.mark.unsanitized
near_and_far = pytest.mark.parametrize("distance", [0, 999_000_000])


@cache
def world():
    return ct.EndlessWorld(SEED)


@cache
def lowland(distance):
    """The first square on a walk to the east that is nearly all land."""
    for step in range(200):
        center = (distance + 12_000 * step, 0)
        if (world().heightmap(center, 12_000, 9).heights > 0).mean() > 0.9:
            return center
    raise AssertionError("there is no land")


@cache
def region(distance):
    return world().area(lowland(distance), 12_000 if distance else 6000)


def xz(points):
    return np.asarray(points)[..., ::2]


@near_and_far
def test_every_river_falls_to_a_sea_or_a_lake(distance):
    known = {reach.id: reach for reach in region(distance).rivers}
    assert len(known) > 20
    for reach in region(distance).rivers:
        assert (np.diff(reach.points[:, 1]) <= 0).all()
        for _ in range(100):
            if reach.ends != "river":
                break
            end = reach.points[-1]
            if reach.into not in known:
                known |= {other.id: other for other in world().area(xz(end), 10).rivers}
            reach = known[reach.into]
            gap, nearest = KDTree(xz(reach.points)).query(xz(end))
            assert gap < 1e-3
            assert reach.points[nearest, 1] <= end[1]
        assert reach.ends in {"sea", "lake"}
    for reach in known.values():
        if reach.ends == "sea":
            assert reach.points[-1, 1] == 0
        elif reach.ends == "lake":
            lakes = {lake.id: lake for lake in world().area(xz(reach.points[-1]), 10).lakes}
            assert reach.points[-1, 1] == lakes[reach.into].level


def test_a_river_keeps_its_name_and_widens():
    rivers = {reach.id: reach for reach in region(999_000_000).rivers}
    pairs = [(one, rivers[one.into]) for one in rivers.values() if one.into in rivers]
    stems = [(one, below) for one, below in pairs if one.name == below.name]
    assert len(stems) > 10
    assert len({reach.name for reach in rivers.values()}) > 10
    assert np.mean([below.catchment >= one.catchment for one, below in pairs]) > 0.95
    assert np.median([below.widths.mean() / one.widths.mean() for one, below in pairs]) > 1.2


def test_an_area_at_the_head_of_a_long_inlet_lists_its_lake():
    plain = ct.EndlessWorld(11, uplift=0 * ct.noise())
    mouths = [reach for reach in plain.area((51_000, -77_400), 900).rivers if reach.ends == "lake"]
    assert mouths
    for reach in mouths:
        assert reach.into in {lake.id for lake in plain.area(xz(reach.points[-1]), 10).lakes}


def test_a_lake_on_a_river_has_an_inflow_and_an_outflow_at_its_level():
    lake = next(lake for lake in region(999_000_000).lakes if lake.level > 0)
    rivers = world().area(xz(lake.position), 900).rivers
    assert lake.name
    assert {reach.points[-1, 1] for reach in rivers if reach.into == lake.id} == {lake.level}
    assert [reach.points[0, 1] for reach in rivers if reach.out_of == lake.id] == [lake.level]


@near_and_far
def test_reaches_are_the_same_in_any_order_with_no_cache(distance):
    known = {reach.id: reach for reach in region(distance).rivers}
    uncached = ct.EndlessWorld(SEED, cache_size=0)
    for index in np.random.default_rng(distance).choice(len(known), 2):
        inside = np.abs(xz(region(distance).rivers[index].points) - lowland(distance)).max(axis=1)
        at = xz(region(distance).rivers[index].points)[inside.argmin()]
        shared = [reach for reach in uncached.area(at, 100).rivers if reach.id in known]
        assert shared
        for reach in shared:
            assert (reach.points == known[reach.id].points).all()
            assert (reach.widths == known[reach.id].widths).all()


def test_no_cell_or_tile_shows_in_rivers():
    rivers = region(999_000_000).rivers + region(0).rivers
    points = np.vstack([xz(reach.points) for reach in rivers])
    groups = np.repeat(np.arange(len(rivers)), [len(reach.points) for reach in rivers])
    assert_no_period(points, [16, 32, 64, 128, 256, 384, 512, 1024], groups)
    assert_no_period([xz(reach.points[0]) for reach in rivers], [256, 384, 1024])


def test_rivers_run_every_way_alike():
    chords = []
    for reach in region(999_000_000).rivers + region(0).rivers:
        line = xz(reach.points) @ (1, 1j)
        along = np.r_[0, np.abs(np.diff(line)).cumsum()]
        starts = np.arange(0, along[-1] - 300, 50)
        chords.append(np.interp(starts + 300, along, line) - np.interp(starts, along, line))
    assert_no_direction(np.angle(np.concatenate(chords)))


def test_a_desert_has_washes_and_few_rivers():
    desert = ct.EndlessWorld(SEED, style="desert").area(lowland(0), 4000)
    wet = world().area(lowland(0), 4000)
    assert desert.washes
    assert not wet.washes
    assert sum(r.length for r in desert.rivers) < 0.6 * sum(r.length for r in wet.rivers)


def test_a_flat_site_on_a_river_is_level_and_dry():
    rivers = region(999_000_000).rivers
    reach = next(r for r in rivers if r.ends == "river" and r.points[-1, 1] > 10 and r.length > 600)
    at = tuple(xz(reach.points[len(reach.points) // 2]))
    site = g.Site("arena", at=at, radius=40, flat=True, road=False)
    area = ct.EndlessWorld(SEED, guides=[site]).area(at, 48)
    assert np.ptp(area.heightmap.heights) == 0
    assert not area.water.any()


def test_a_brush_raises_the_ground_by_its_amount():
    heights = world().heightmap(lowland(0), 4000, 9).heights
    row, column = np.unravel_index(heights.argmax(), heights.shape)
    at = (lowland(0)[0] + 500.0 * (column - 4), 500.0 * (row - 4))
    brush = g.Brush("raise", at, radius=60, amount=7, hardness=0.5)
    raised = ct.EndlessWorld(SEED, guides=[brush]).area(at, 12).heightmap.heights
    assert raised - world().area(at, 12).heightmap.heights == pytest.approx(7, abs=1e-3)
