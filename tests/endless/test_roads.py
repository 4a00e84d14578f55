"""An endless world's roads, and its guides for them. tests/c/internal has them at 1e9 m."""

import warnings
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_roads import along, flat
from support.periods import assert_no_period

pytestmark = pytest.mark.unsanitized

SIZE = 3200


def island(seed, *guides):
    """Low hills, and a sea that keeps the land round them quick to make."""
    sea = (ct.distance([(0, 0)]) - 2000) / 8000
    return ct.EndlessWorld(seed, sea=sea, uplift=ct.constant(0.15), guides=guides)


@cache
def plain():
    """The first with a bridge and a junction."""
    for seed in range(3, 20):
        land = island(seed)
        area = land.area((0, 0), SIZE)
        if area.bridges and any("junction" in road.ends for road in area.roads):
            return SimpleNamespace(seed=seed, land=land, area=area)
    raise AssertionError("no island has a bridge and a junction")


def open_ground(area):
    """The place that is farthest from water and villages, of those 150 to 250 m from a road."""
    x, z = np.meshgrid(*[np.arange(-1200, 1200, 60)] * 2)
    places = np.c_[x.ravel(), z.ravel()]
    to_road = KDTree(np.vstack([flat(road.points) for road in area.roads])).query(places)[0]
    places = places[(to_road > 150) & (to_road < 250)]
    others = [river.points for river in area.rivers] + [[v.position] for v in area.villages]
    return tuple(places[KDTree(flat(np.vstack(others))).query(places)[0].argmax()])


@cache
def guided():
    """Each guide bears on a road of its own."""
    area = plain().area
    bridge = area.bridges[0]
    direct = [r for r in area.roads if r.ends == ("village",) * 2 and r.id != bridge.road]
    direct.sort(key=lambda road: np.abs(flat(road.points)).max())
    retraced, rerouted, removed = direct[:3]
    line = flat(retraced.points[::12])
    guides = [
        g.Road(line, start=retraced.start, end=retraced.end, name="King's Way", width=7),
        g.Road(start=rerouted.start, end=rerouted.end, name="Drove"),
        g.Site("arena", at=open_ground(area), radius=20, flat=True, road=True),
        g.Remove(removed.id),
        g.Remove(bridge.id),
    ]
    with warnings.catch_warnings():
        warnings.filterwarnings("ignore", ".*it strays")
        land = island(plain().seed, *guides)
    return SimpleNamespace(land=land, area=land.area((0, 0), SIZE), line=line, bridge=bridge,
                           retraced=retraced, rerouted=rerouted, removed=removed)  # fmt: skip


def on_triangles(area, places):
    """Heights at places from its origin. A cell is split from north-east to south-west."""
    heights = area.heightmap.heights.astype(float)
    cells, shares = np.divmod(places / 3 + (np.array(heights.shape[::-1]) - 1) / 2, 1)
    (x, z), (east, south) = np.moveaxis(cells.astype(int), -1, 0), np.moveaxis(shares, -1, 0)
    over = np.maximum(east + south - 1, 0)
    return (
        heights[z, x] * (1 - east - south + over)
        + heights[z, x + 1] * (east - over)
        + heights[z + 1, x] * (south - over)
        + heights[z + 1, x + 1] * over
    )


def named(area, name):
    (road,) = (road for road in area.roads if road.name == name)
    return road


both_worlds = pytest.mark.parametrize("world", [plain, guided])


@both_worlds
def test_roads_keep_their_grade_on_dry_ground_and_bridge_the_rest(world):
    area = world().area
    for road in area.roads:
        is_deck = np.zeros(len(road.points), bool)
        for bridge in area.bridges:
            is_deck[bridge.span] |= bridge.road == road.id
        places = flat(road.points) - area.origin[::2]
        steps = np.linspace(places[:-1], places[1:], 5, axis=1)
        is_seen = np.abs(steps).max((1, 2)) < SIZE / 2 - 60
        steps = steps[is_seen & ~(is_deck[:-1] & is_deck[1:])]
        rises = np.abs(np.diff(on_triangles(area, steps)))
        runs = np.linalg.norm(np.diff(steps, axis=1), axis=2)
        assert (rises <= road.max_grade * runs + 0.002).all()
        column, row = np.rint(steps / 3 + len(area.water) // 2).astype(int).reshape(-1, 2).T
        assert not area.water[row, column].any()
        assert area.road_mask[row, column].all()


@both_worlds
def test_roads_end_at_what_they_say(world):
    for road in world().area.roads:
        for point, kind, place in zip(road.points[[0, -1]], road.ends, road.places, strict=True):
            if np.abs(flat(point)).max() > SIZE / 2:
                continue
            if kind == "village":
                (village,) = (v for v in world().area.villages if v.id == place)
                assert KDTree(flat(village.gates["position"])).query(flat(point))[0] < 0.002
            elif kind == "junction":
                others = np.vstack([r.points for r in world().area.roads if r is not road])
                assert KDTree(others).query(point)[0] < 0.003
            elif world is not guided:
                (dungeon,) = (p for p in world().area.places if p.id == place)
                assert (kind, dungeon.kind) == ("site", "dungeon")
                away = flat(point - dungeon.position)
                assert np.linalg.norm(away) == pytest.approx(7, abs=0.01)


@both_worlds
def test_roads_keep_clear_of_buildings_and_touch_only_where_they_meet(world):
    roads = world().area.roads
    plots = np.concatenate([village.plots for village in world().area.villages])
    trees = [KDTree(flat(road.points)) for road in roads]
    for index, road in enumerate(roads):
        room = trees[index].query(flat(plots["position"]))[0]
        assert (room > np.minimum(plots["width"], plots["depth"]) / 2 + 1).all()
        for other, tree in zip(roads[:index], trees, strict=False):
            gaps, nearest = tree.query(flat(road.points))
            assert (gaps < 25).sum() * 2.5 < 150
            if gaps.min() < (road.width + other.width) / 2:
                shared = gaps.argmin()
                assert np.abs(road.points[shared] - other.points[nearest[shared]]).max() < 0.003


def test_no_grid_shows_in_roads():
    places = np.vstack([flat(road.points[20:-20:45]) for road in plain().area.roads])
    assert_no_period(places, [10, 12, 24, 48, 96, 384])


def test_a_drawn_road_follows_its_line_and_takes_the_place_of_the_link():
    road = named(guided().area, "King's Way")
    assert road.width == 7
    assert road.places == guided().retraced.places
    assert np.median(KDTree(along(guided().line)).query(flat(road.points))[0]) < 3
    assert guided().retraced.id not in {road.id for road in guided().area.roads}


def test_a_road_between_two_villages_joins_their_gates():
    assert named(guided().area, "Drove").places == guided().rerouted.places
    assert guided().rerouted.id not in {road.id for road in guided().area.roads}


def test_a_site_gets_the_road_that_it_asks_for():
    road = named(guided().area, "arena Road")
    assert road.ends[0] == "site"
    assert road.ends[1] in ("junction", "village")


def test_a_road_and_a_bridge_can_be_removed():
    area, bridge = guided().area, guided().bridge
    assert guided().removed.id not in {road.id for road in area.roads}
    assert bridge.id not in {bridge.id for bridge in area.bridges}


@pytest.mark.parametrize(
    ("end", "message"),
    [("Nowhere", 'no village or site among the guides is named "Nowhere"'), (66, "has the id 66")],
)
def test_an_end_that_names_nothing_is_refused(end, message):
    with pytest.raises(ct.ArgumentError, match=message):
        island(1, g.Road(start=(0, 0), end=end))


def test_a_road_at_sea_is_warned_of():
    with pytest.warns(ct.CratonWarning, match="none of its 200 m is built"):
        island(1, g.Road([(9e8, 0), (9e8, 200)]))
