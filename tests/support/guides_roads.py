"""Worlds to draw roads on, random Road guides, and what must hold of any world's roads."""

import functools
import warnings

import numpy as np
from hypothesis import strategies as st
from scipy.cluster.hierarchy import DisjointSet
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g

from .world_checks import excess_rise, walk

LATER = dict.fromkeys(["props", "forests", "dungeon", "spawn"], False)
X, Z = np.meshgrid(np.arange(-96, 97) * 5.0, np.arange(-96, 97) * 5.0)


def bare(heights, **options):
    ground = ct.Heightmap(heights, spacing=5)
    return ct.world(1, ground, **{"water": False, "villages": False, **LATER, **options})


@functools.cache
def plain():
    return bare(3 * np.sin(X / 90) * np.cos(Z / 70))


@functools.cache
def vale():
    """A river runs south along x = 0, between two villages."""
    villages = {"count": 2, "at": [(-280, 0), (280, 0)], "houses": 5}
    return bare(0.05 * abs(X) - 0.02 * Z, water={"catchment": 2e4}, villages=villages)


@functools.cache
def island(seed):
    return ct.world(seed, resolution=257, **LATER)


def guided(world, *guides):
    """The world with those guides, and its warnings."""
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always", ct.CratonWarning)
        return world.replace(guides=guides), [str(each.message) for each in caught]


def points(reach):
    metres = st.integers(-reach, reach).map(float)
    return st.tuples(metres, metres)


def roads(reach=1000):
    """Drawn and routed roads within `reach` of the origin."""
    options = {
        "width": st.sampled_from([None, None, 2.5, 8]),
        "max_grade": st.sampled_from([None, None, 0.08, 0.2]),
    }
    line = st.lists(points(reach), min_size=2, max_size=4, unique=True)
    between = st.lists(points(reach), min_size=2, max_size=3, unique=True)
    return st.builds(g.Road, line, **options) | between.flatmap(
        lambda at: st.builds(
            g.Road, start=st.just(at[0]), end=st.just(at[1]), via=st.just(at[2:]), **options
        )
    )


def flat(points):
    return np.asarray(points, float)[..., ::2]


def along(corners, step=1.0):
    """Points along a line of (x, z)."""
    corners = np.asarray(corners, float)
    ends = np.r_[0, np.linalg.norm(np.diff(corners, axis=0), axis=1).cumsum()]
    steps = np.r_[np.arange(0, ends[-1], step), ends[-1]]
    return np.c_[np.interp(steps, ends, corners[:, 0]), np.interp(steps, ends, corners[:, 1])]


def apart(one, other):
    """The farthest that either line of (x, z) is from the other."""
    one, other = along(one), along(other)
    return max(KDTree(one).query(other)[0].max(), KDTree(other).query(one)[0].max())


def networks(world):
    """Sets of villages' and sites' ids and of roads' indices, joined where they share a point."""
    sets = DisjointSet([*range(len(world.roads)), *(village.id for village in world.villages)])
    owners = {tuple(at): v.id for v in world.villages for at in flat(v.gates["position"])}
    for index, road in enumerate(world.roads):
        for at in map(tuple, flat(road.points)):
            sets.merge(index, owners.setdefault(at, index))
        for place in filter(None, road.places):
            sets.add(place)
            sets.merge(index, place)
    return sets


def assert_ends_are_as_said(world):
    for road in world.roads:
        others = {tuple(at): y for r in world.roads if r is not road for at, y in
                  zip(flat(r.points), r.points[:, 1], strict=True)}  # fmt: skip
        for point, kind, village in zip(
            road.points[[0, -1]], road.ends, (road.start, road.end), strict=True
        ):
            if kind == "village":
                assert (flat(world.villages[village].gates["position"]) == flat(point)).all(1).any()
            elif kind != "site":
                assert others.get(tuple(flat(point))) == (point[1] if kind == "junction" else None)


def assert_roads_only_meet_at_junctions(world):
    """Where two overlap, a point that they share is near. None meets itself."""
    trees = [KDTree(flat(road.points)) for road in world.roads]
    for index, road in enumerate(world.roads):
        assert (np.ptp(trees[index].query_pairs(road.width, output_type="ndarray"), 1) < 20).all()
        for other, tree in zip(world.roads[:index], trees, strict=False):
            gaps = tree.query(flat(road.points))[0]
            touching = flat(road.points)[gaps < (road.width + other.width) / 2 - 0.5]
            if len(touching):
                assert (gaps == 0).any()
                assert KDTree(flat(road.points)[gaps == 0]).query(touching)[0].max() < 25


def assert_sound(world, holds_grades=True):
    assert len({road.id for road in world.roads}) == len(world.roads)
    assert len({bridge.id for bridge in world.bridges}) == len(world.bridges)
    assert_ends_are_as_said(world)
    assert_roads_only_meet_at_junctions(world)
    middle = (np.array(world.heightmap.heights.shape[::-1]) - 1) / 2
    for index, road in enumerate(world.roads):
        if holds_grades:
            assert excess_rise(walk(world, index)[1], road.max_grade) < 0.02
        on_ground = np.ones(len(road.points), bool)
        for bridge in world.bridges:
            on_ground[bridge.span] &= bridge.road != index
        columns, rows = np.rint(flat(road.points) / world.heightmap.spacing + middle).astype(int).T
        if "water" in world.stages:
            assert not world.water[rows, columns][on_ground].any()
        if len(world.plots):
            gaps = KDTree(flat(road.points)).query(flat(world.plots["position"]))[0]
            assert (gaps > np.minimum(world.plots["width"], world.plots["depth"]) / 2 + 1).all()
