"""An endless world's villages, and its guides for them. tests/c/internal has their layouts."""

import re
import warnings
from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_villages import DOCK

SEED = 5
near_and_far = pytest.mark.parametrize("distance", [0, 999_000_000])


@cache
def world():
    return ct.EndlessWorld(SEED)


@cache
def some_village(distance=0):
    """The first inland one of ten houses or more, on a walk to the east."""
    for step in range(200):
        for village in world().area((distance + 2000 * step, 0), 600).villages:
            if village.houses >= 10 and village.position[1] > 10:
                return village
    raise AssertionError("there are no villages")


def xz(thing, east=0, south=0):
    return thing.position[0] + east, thing.position[2] + south


def guided(*guides, **options):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        land = ct.EndlessWorld(SEED, guides=guides, **options)
    return land, "\n".join(str(each.message) for each in caught)


def villages_at(land, at, size=100):
    return {village.id: village for village in land.area(at, size).villages}


def corners_of(plots):
    """[plot, corner, x and z]"""
    sin, cos = np.sin(plots["yaw"]), np.cos(plots["yaw"])
    side = np.stack([cos, -sin], 1) * plots["width"][:, None] / 2
    front = np.stack([sin, cos], 1) * plots["depth"][:, None] / 2
    offsets = [side + front, side - front, -side - front, front - side]
    return plots["position"][:, None, ::2] + np.stack(offsets, 1)


def assert_stands_level_and_dry(land, village):
    area = land.area(xz(village), 2 * village.radius + 20)
    plots = village.plots[village.plots["kind"] != DOCK]
    x, z = np.moveaxis(corners_of(plots) - area.origin[::2], 2, 0)
    heights = area.heightmap.height_at(x, z)
    assert np.abs(heights - plots["position"][:, 1:2]).max() < 0.02
    rows, columns = area.water.shape
    wet = area.water[
        np.rint(z / 3 + rows // 2).astype(int), np.rint(x / 3 + columns // 2).astype(int)
    ]
    assert not wet.any()


@near_and_far
def test_a_village_has_a_door_for_each_plot_on_level_dry_ground(distance):
    village = some_village(distance)
    assert_stands_level_and_dry(world(), village)
    places = world().area(xz(village), 2 * village.radius + 20).places
    doors = [each for each in places if each.kind == "door" and each.name == village.name]
    assert len({door.id for door in doors}) == len(village.plots)
    gaps, _ = KDTree(village.plots["position"]).query([door.position for door in doors])
    assert gaps.max() < 20


@near_and_far
def test_pinned_neighbours_share_the_ground_and_the_planners_village_yields(distance):
    old = some_village(distance)
    pins = [
        g.Village("Ashby", at=xz(old, -60), houses=9),
        g.Village("Oakley", at=xz(old, 70), houses=6),
    ]
    land, _ = guided(*pins)
    found = villages_at(land, xz(old), 500)
    assert old.id not in found
    first, second = (found[g.place_id(pin)] for pin in pins)
    assert [(v.name, v.houses, v.pinned) for v in (first, second)] == [
        ("Ashby", 9, True),
        ("Oakley", 6, True),
    ]
    for village in (first, second):
        assert_stands_level_and_dry(land, village)
    gaps, _ = KDTree(first.plots["position"]).query(second.plots["position"])
    assert gaps.min() > 12


def test_a_pin_is_met_exactly_whatever_the_cache():
    old = some_village()
    pin = g.Village("Ashby", at=xz(old), houses=8)
    (kept, said), (forgetful, _) = guided(pin), guided(pin, cache_size=0)
    (village,), (again,) = (land.area(xz(old), 10).villages for land in (kept, forgetful))
    assert not said
    assert xz(village) == pytest.approx(xz(old), abs=1e-3)
    assert village.plots.tobytes() == again.plots.tobytes()


@near_and_far
def test_a_village_is_removed_or_moved_with_its_name(distance):
    old = some_village(distance)
    assert not villages_at(guided(g.Remove(old.id))[0], xz(old))
    land, said = guided(g.Move(old.id, xz(old, 40)))
    moved = villages_at(land, xz(old, 40), 400)[old.id]
    assert (moved.name, moved.pinned) == (old.name, True)
    assert "away" in said or xz(moved) == pytest.approx(xz(old, 40), abs=1e-3)


def test_a_house_is_removed_and_a_well_is_moved():
    old = some_village(999_000_000)
    places = world().area(xz(old), 2 * old.radius + 20).places
    door = [each for each in places if each.kind == "door"][-1]
    (well,) = (each for each in places if each.kind == "well")
    land, said = guided(g.Remove(door), g.Move(well, xz(well, 1.5)))
    after = {each.id: each for each in land.area(xz(old), 2 * old.radius + 20).places}
    assert not said
    assert door.id not in after
    assert xz(after[well.id]) == pytest.approx(xz(well, 1.5), abs=1e-3)
    assert len(villages_at(land, xz(old))[old.id].plots) == len(old.plots) - 1
    assert "only within its own village" in guided(g.Move(door, (0, 0)))[1]


def test_a_village_makes_way_for_a_site():
    old = some_village()
    camp = g.Site("camp", at=xz(old, 70), radius=25, road=False)
    land, _ = guided(camp)
    village = villages_at(land, xz(old), 300)[old.id]
    assert np.linalg.norm(corners_of(village.plots) - xz(old, 70), axis=2).min() > 25
    area = land.area(xz(old, 70), 10)
    assert [each.id for each in area.places if each.kind == "site"] == [g.place_id(camp)]
    assert area.scene.find("sites/camp") is not None
    covered, _ = guided(g.Site("arena", at=xz(old), radius=160, road=False))
    assert old.id not in villages_at(covered, xz(old), 600)


def test_a_pin_at_sea_comes_ashore_or_is_left_out():
    options = {"sea": ct.x / 8000, "uplift": ct.x * 0 + 0.1}
    heights = ct.EndlessWorld(SEED, **options).heightmap((0, 0), 8000, 81).heights[40]
    shore = 100 * (np.flatnonzero(heights > 0).max() - 40)
    pins = g.Village("Quay", at=(shore + 300, 0), houses=8), g.Village("Atlantis", at=(9000, 0))
    land, said = guided(*pins, **options)
    assert re.search(r'"Atlantis"\): the village was left out: its place is in or too near', said)
    at = re.search(r'"Quay"\): the village stands \d+ m away, at \((\S+), (\S+)\)', said).groups()
    (village,) = land.area([float(each) for each in at], 10).villages
    assert village.name == "Quay"
    assert_stands_level_and_dry(land, village)


def test_what_cannot_be_met_is_refused():
    stranger = g.place_id(g.Village("Nowhere", at=(0, 0)))
    with pytest.raises(ValueError, match="no place has the id"):
        guided(g.Remove(stranger))
    assert "has no effect" in guided(g.Remove(stranger, missing_ok=True))[1]
    with pytest.raises(ValueError, match="an endless world takes only"):
        guided(g.River([(0, 0), (500, 0)]))
    with pytest.raises(ValueError, match="form 'city'"):
        guided(g.Village(at=(0, 0), form="city"))
