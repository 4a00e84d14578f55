"""An endless world's dungeons, spawn point, places and routes."""

import numpy as np
import pytest
from scipy.spatial import KDTree
from scipy.spatial.distance import pdist

import craton as ct
from craton import guides as g

pytestmark = pytest.mark.unsanitized

FAR = (9e8, -9e8)  # Guides reach to 1e9 m.
WALK = 830  # Metres in ten minutes.


@pytest.fixture(scope="module")
def land():
    return ct.EndlessWorld(7, sea=ct.constant(-1), uplift=ct.constant(0.15))


@pytest.fixture(scope="module")
def dungeons(land):
    searches = (land.places(FAR, reach, kind="dungeon") for reach in (1500, 2000, 3000))
    return next(found for found in searches if len(found) >= 2)


def flat(points):
    return np.asarray(points)[..., ::2]


def height_in(area, x, z):
    return area.heightmap.to_mesh().height_at(x - area.origin[0], z - area.origin[2])


def length_of(points):
    return np.linalg.norm(np.diff(flat(points), axis=0), axis=1).sum()


@pytest.mark.parametrize("seed", [2, 4])
def test_a_short_walk_from_the_spawn_point_meets_a_river_a_village_and_other_country(seed):
    land = ct.EndlessWorld(seed)
    x, y, z = land.spawn.position
    near = land.area((x, z), 2 * WALK / 2**0.5, resolution=65)
    assert near.rivers
    village = land.places((x, z), 400, kind="village")[0]
    towards = flat(village.position) - (x, z)
    assert land.spawn.yaw == pytest.approx(np.arctan2(*towards))
    shares = np.bincount(near.biomes[near.water == 0])
    assert np.sort(shares)[-2] > 0.05 * shares.sum()
    assert y == pytest.approx(height_in(land.area((x, z), 30), x, z), abs=1e-3)
    assert land.places((x, z), 1, kind="spawn")[0].position == land.spawn.position


def test_the_spawn_point_finds_a_far_island_and_says_when_there_is_none():
    x, z = ct.coordinate("x") - 20_000, ct.coordinate("z")
    island = ct.EndlessWorld(sea=(x * x + z * z) / 2500**2 - 1)
    assert np.linalg.norm(flat(island.spawn.position) - (20_000, 0)) < 3500
    assert island.spawn.position[1] > 0
    with pytest.raises(ct.ArgumentError, match=r"no land was found within 250 km.*sea field"):
        _ = ct.EndlessWorld(sea=ct.constant(1)).spawn


def test_entrances_stand_apart_on_dry_gentle_open_ground(land, dungeons):
    assert len(dungeons) >= 2
    assert pdist(flat([place.position for place in dungeons])).min() >= 700
    for place in dungeons[:3]:
        x, y, z = place.position
        area = land.area((x, z), 24)
        assert y == pytest.approx(height_in(area, x, z), abs=1e-3)
        assert not area.water.any()
        rim = height_in(area, x + np.array([7, -7, 0, 0]), z + np.array([0, 0, 7, -7]))
        assert np.abs(rim - y).max() < 0.3 * 7
        entrance = area.scene.find("dungeon/entrance")
        assert entrance.matrix[:3, 3] + area.origin == pytest.approx(place.position, abs=1e-3)
        for node in area.scene.find("forests").walk() if area.scene.find("forests") else ():
            if node.instances is not None:
                feet = flat(node.instances["position"] + area.origin + node.matrix[:3, 3])
                assert np.linalg.norm(feet - (x, z), axis=1).min() > 7
        assert ct.dungeon(48, 36, seed=place.id).tiles.shape == (36, 48)


def test_places_are_the_same_by_kind_and_by_area(land):
    village = land.places(FAR, 1100, kind="village")[0]
    every = land.places(village, 150)
    assert every[0] == village
    assert len({place.id for place in every}) == len(every)
    distances = [np.linalg.norm(flat(p.position) - flat(village.position)) for p in every]
    assert np.diff(distances).min() > -1e-4
    for kind in "village", "door":
        wanted = tuple(place for place in every if place.kind == kind)
        assert wanted
        assert land.places(village, 150, kind=kind) == wanted
    assert set(every) <= set(land.area(flat(village.position), 300).places)


def test_a_route_between_villages_keeps_to_their_roads_and_lanes(land):
    first = land.places(FAR, 1100, kind="village")[0]
    area = land.area(flat(first.position), 700)
    road = next(road for road in area.roads if None not in (road.start, road.end))
    ends = [land.places(point, 400, kind="village")[0] for point in road.points[[0, -1]]]
    way = land.route(*ends)
    for point, village in zip(way[[0, -1]], ends, strict=True):
        assert 0.5 < np.linalg.norm(flat(point) - flat(village.position)) < 8
    assert KDTree(way).query(road.points)[0].max() < 0.2
    assert length_of(road.points) < length_of(way) < length_of(road.points) + 800
    assert np.linalg.norm(np.diff(way, axis=0), axis=1).max() < 10


def test_a_route_ends_on_a_dungeons_threshold(land, dungeons):
    routes = ((land.route(place, place), place) for place in dungeons)
    way, place = next(pair for pair in routes if pair[0] is not None)
    facing = np.sin(place.yaw), np.cos(place.yaw)
    assert flat(way[-1]) - flat(place.position) == pytest.approx(4.7 * np.array(facing), abs=1e-5)


def test_a_route_follows_a_road_that_is_drawn_over_a_removed_dungeon(land, dungeons):
    x, z = flat(dungeons[0].position)
    guides = [g.Road([(x, z), (x + 20, z + 5), (x + 40, z)], name="Ride"), g.Remove(dungeons[0].id)]
    drawn = land.replace(guides=guides)
    assert drawn.places((x, z), 200, kind="dungeon") == ()
    road = next(road for road in drawn.area((x, z), 30).roads if road.name == "Ride")
    way = drawn.route(road.points[0], road.points[-1])
    assert flat(way[[0, -1]]).tolist() == flat(road.points[[0, -1]]).tolist()
    assert length_of(way) == pytest.approx(length_of(road.points), rel=1e-3)


@pytest.mark.parametrize(
    ("ask", "words"),
    [
        (lambda land: land.places((0, 0), kind="peak"), "kind 'peak'; expected village"),
        (lambda land: land.places((0, 0), -1), "radius"),
        (lambda land: land.places(3), r"near must be \(x, z\)"),
        (lambda land: land.route((0, 0), (np.nan, 0)), "x must be"),
    ],
)
def test_a_bad_question_is_explained(land, ask, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ask(land)
