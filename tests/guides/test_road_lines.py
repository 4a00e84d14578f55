"""A drawn road lies where it was drawn, and the planner's roads make way."""

import functools
import warnings

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_roads import (
    LATER,
    X,
    Z,
    along,
    apart,
    assert_sound,
    bare,
    flat,
    guided,
    island,
    networks,
    plain,
    vale,
)


@functools.cache
def stream():
    """It runs south along x = 0, and its upper half is about straight."""
    river = g.River([(0, -450), (0, 480)], wander=0)
    return bare(0.05 * abs(X) - 0.02 * Z, water={"catchment": 3e5}, guides=[river])


def quietly(world, *guides):
    world, messages = guided(world, *guides)
    assert messages == []
    assert_sound(world)
    return world


@pytest.mark.parametrize("degrees", [90, 60, 35])
def test_a_river_is_bridged_where_the_line_crosses_it(degrees):
    way = np.array([np.sin(np.radians(degrees)), np.cos(np.radians(degrees))])
    line = [(0, -220) - 250 * way, (0, -220) + 250 * way]
    world = quietly(stream(), *stream().guides, g.Road(line))
    (road,), (bridge,) = world.roads, world.bridges
    deck = road.points[bridge.span]
    assert apart(flat(road.points), line) < 12
    assert KDTree(along(flat(deck))).query((0, -220))[0] < 12
    (river,) = stream().rivers
    under = KDTree(flat(river.points)).query(flat(deck).mean(0))[1]
    assert deck[:, 1].min() > river.points[under, 1] + 1


def test_a_line_along_a_river_takes_one_bank():
    line = [(-40, -430), (0, -350), (0, -50), (-40, 30)]
    world = quietly(stream(), *stream().guides, g.Road(line))
    assert world.bridges == ()
    assert apart(flat(world.roads[0].points), line) < 30


def test_a_pond_is_bridged():
    pond = g.Lake([(-45, -200), (45, -200), (45, 200), (-45, 200)])
    world = quietly(stream(), *stream().guides, pond, g.Road([(-300, 0), (300, 0)]))
    (road,), (bridge,) = world.roads, world.bridges
    assert np.ptp(road.points[bridge.span, 0]) > 60
    assert abs(road.points[:, 2]).max() < 25


def test_a_hill_of_30_m_gets_a_cutting():
    line = [(-400, 0), (400, 0)]
    world = quietly(bare(30 * np.exp(-((X / 90) ** 2))), g.Road(line))
    assert apart(flat(world.roads[0].points), line) < 0.1
    assert 18 < world.height_at(0, 0) < 26


def test_roads_cross_at_the_angle_that_they_were_drawn():
    lines = [(-300, 0), (300, 0)], [(-250, -200), (250, 200)]
    world = quietly(plain(), *map(g.Road, lines))
    assert networks(world).n_subsets == 1
    for road, line in zip(world.roads, lines, strict=True):
        assert apart(flat(road.points), line) < 6


@pytest.mark.parametrize("slope", [0.25, 0.35, 0.5])
def test_hairpins_never_meet(slope):
    hillside = bare(np.clip(slope * X, -40, 40) + 4 * np.sin(Z / 40))
    world, _ = guided(hillside, g.Road([(-300, -40), (300, 60)]))
    (road,) = world.roads
    near = KDTree(flat(road.points)).query_pairs(road.width + 4, output_type="ndarray")
    assert np.ptp(near, axis=1).max() < 16
    assert_sound(world)


@pytest.mark.parametrize("seed", range(2))
def test_lines_over_gentle_land_are_met(seed):
    """That is, dry land that rises by under 12 m in any 100 m, away from villages."""
    before, random, lines = island(seed), np.random.default_rng(seed), []
    ground = before.after("villages")
    while len(lines) < 4:
        headings = random.uniform(0, 7) + random.normal(0, 0.4, 3).cumsum()
        steps = 200 * np.c_[np.cos(headings), np.sin(headings)]
        line = np.r_[random.uniform(-850, 850, (1, 2)), steps].cumsum(0)
        points = along(line, 5)
        heights = ground.height_at(*points.T)
        columns, rows = np.rint(points / before.heightmap.spacing + 128).astype(int).T
        if (
            heights.min() > 2
            and abs(heights[20:] - heights[:-20]).max() < 12
            and (before.water[rows, columns] > 0).mean() < 0.1
            and KDTree(flat(before.plots["position"])).query(points)[0].min() > 60
        ):
            lines.append(line)
    for line in lines:
        world = quietly(before, g.Road(line))
        assert networks(world).n_subsets <= networks(before).n_subsets + 1


def test_a_road_that_a_ridge_cuts_goes_round_it():
    ridge = g.Ridge([(120, -230), (120, 230)], height=150, width=150)
    world = quietly(vale(), ridge)
    assert networks(world).n_subsets == 1
    assert max(road.points[:, 1].max() for road in world.roads) < 60
    assert sum(road.length for road in world.roads) < 1400


@pytest.mark.parametrize(
    ("brush", "options", "kept"),
    [("crater", {"amount": 6}, 45), ("lower", {"amount": 3}, 45), ("flatten", {}, 30)],
)
@pytest.mark.parametrize("is_drawn", [False, True])
def test_roads_leave_brushed_ground_alone(brush, options, kept, is_drawn):
    """They cross what is level, and go round the rest."""
    (old,) = vale().roads
    at = flat(old.points)[np.abs(old.points[:, 0] + 120).argmin()]
    guides = [g.Brush(brush, at, radius=45, hardness=0.7, **options)]
    guides += [g.Road(np.add(at, [(0, -300), (0, 300)]), name="Own")] * is_drawn
    world, messages = guided(vale(), *guides)
    assert all("strays" in each and brush != "flatten" for each in messages)
    assert_sound(world)
    assert networks(world).n_subsets == 1
    under = np.hypot(X - at[0], Z - at[1]) < kept
    heights = (each.heightmap.heights[under] for each in (world, world.after("shaping")))
    assert np.array_equal(*heights)
    gap = min(KDTree(flat(road.points)).query(at)[0] for road in world.roads)
    assert (gap < 10) == (brush == "flatten")


@pytest.mark.parametrize(("seed", "resolution"), [(5, 257), (3, 129)])
def test_a_layouts_roads_are_met_at_another_resolution(seed, resolution):
    draft = ct.world(seed, resolution=resolution, **LATER)
    assert all(guide.approximate for guide in draft.layout if guide.kind == "road")
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ct.CratonWarning)
        final = ct.world(seed, resolution=385, guides=draft.layout, **LATER)
    assert not any("road" in str(each.message) for each in caught)
    assert [road.id for road in final.roads] == [road.id for road in draft.roads]
    assert_sound(final)


def test_an_approximate_road_may_stray_farther():
    hillside, road = bare(np.clip(0.3 * X, -25, 25)), g.Road([(-300, 0), (300, 0)])
    (message,) = guided(hillside, road)[1]
    assert "strays" in message
    quietly(hillside, road.replace(approximate=True))
