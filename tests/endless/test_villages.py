"""An endless world's guides for villages. tests/c/internal has the planner's own."""

import re
import warnings
from functools import cache
from types import SimpleNamespace

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_villages import DOCK

pytestmark = pytest.mark.unsanitized

FAR, SIZE = 999_000_000, 4400


def island(east, *guides):
    """Low hills, with the warnings that making them gave."""
    sea = (ct.distance([(east, 0)]) - 2000) / 8000
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        land = ct.EndlessWorld(5, sea=sea, uplift=ct.constant(0.15), guides=guides)
    return land, "\n".join(str(each.message) for each in caught)


def villages_of(land, east):
    return {village.id: village for village in land.area((east, 0), SIZE).villages}


def xz(thing, east=0):
    return thing.position[0] + east, thing.position[2]


def corners_of(plots):
    """[plot, corner, x and z]"""
    sin, cos = np.sin(plots["yaw"]), np.cos(plots["yaw"])
    side = np.stack([cos, -sin], 1) * plots["width"][:, None] / 2
    front = np.stack([sin, cos], 1) * plots["depth"][:, None] / 2
    offsets = [side + front, side - front, -side - front, front - side]
    return plots["position"][:, None, ::2] + np.stack(offsets, 1)


@cache
def near():
    """Four of the planner's villages, each under another guide, and two pins at sea."""
    old = sorted(villages_of(island(0)[0], 0).values(), key=lambda v: v.position[2])
    beside, moved, covered, removed = old[:4]
    at_sea = g.Village("Quay", at=(0, 2700), houses=6), g.Village("Atlantis", at=(7000, 0))
    land, said = island(
        0,
        g.Remove(removed),
        g.Move(moved, xz(moved, 25)),
        g.Site("camp", at=xz(beside, 60), radius=25, road=False),
        g.Site("arena", at=xz(covered), radius=150, road=False),
        g.Remove(g.place_id(g.Village("Nowhere", at=(0, 0))), missing_ok=True),
        *at_sea,
    )
    return SimpleNamespace(**locals(), new=villages_of(land, 0))


@cache
def far():
    """Two pins on one village's ground, and another's house removed and its well moved."""
    plain, _ = island(FAR)
    old = villages_of(plain, FAR)
    edited, *_, replaced = sorted(old.values(), key=xz)
    places = plain.area(xz(edited), 2 * edited.radius + 20).places
    doors = [each for each in places if each.kind == "door"]
    (well,) = (each for each in places if each.kind == "well")
    pins = (
        g.Village("Ashby", at=xz(replaced), houses=9),
        g.Village("Oakley", at=xz(replaced, 110), houses=6),
    )
    stray = g.Move(g.place_id(pins[0]) // 32 * 32 + doors[0].id % 32, xz(edited))
    land, said = island(FAR, *pins, g.Remove(doors[0]), g.Move(well, xz(well, 1.5)), stray)
    return SimpleNamespace(**locals(), new=villages_of(land, FAR))


def test_a_village_is_removed_or_moved_with_its_name():
    case = near()
    assert case.removed.id not in case.new
    moved = case.new[case.moved.id]
    assert (moved.name, moved.pinned) == (case.moved.name, True)
    miss = np.hypot(*np.subtract(xz(moved), xz(case.moved, 25)))
    assert miss < 1e-3 or f"stands {miss:.0f} m away" in case.said


def test_a_village_makes_way_for_a_site():
    case = near()
    corners = corners_of(case.new[case.beside.id].plots)
    assert np.linalg.norm(corners - xz(case.beside, 60), axis=2).min() > 25
    assert case.covered.id not in case.new


def test_a_pin_at_sea_comes_ashore_or_is_left_out():
    case = near()
    assert re.search(r'"Atlantis"\): the village was left out: its place is in or too', case.said)
    at = re.search(r'"Quay"\): the village stands \d+ m away, at \((\S+), (\S+)\)', case.said)
    quay = case.new[g.place_id(case.at_sea[0])]
    assert xz(quay) == pytest.approx([float(each) for each in at.groups()], abs=0.6)
    assert (quay.plots["position"][:, 1] > 0).all()


def test_pinned_neighbours_share_level_dry_ground():
    case = far()
    first, second = (case.new[g.place_id(pin)] for pin in case.pins)
    assert case.replaced.id not in case.new
    assert (first.name, first.houses, second.name, second.houses) == ("Ashby", 9, "Oakley", 6)
    assert xz(first) == pytest.approx(xz(case.replaced), abs=1e-3)
    assert KDTree(first.plots["position"]).query(second.plots["position"])[0].min() > 12

    plots = np.concatenate([first.plots, second.plots])
    plots = plots[plots["kind"] != DOCK]
    area = case.land.area(xz(first), 2 * np.abs(corners_of(plots) - xz(first)).max() + 20)
    samples = np.rint((corners_of(plots) - area.origin[::2]) / 3).astype(int)
    rows, columns = (samples[..., 1 - i] + area.water.shape[i] // 2 for i in range(2))
    assert np.abs(area.heightmap.heights[rows, columns] - plots["position"][:, 1:2]).max() < 0.02
    assert not area.water[rows, columns].any()


def test_a_village_near_a_pin_stays_and_keeps_off_its_ground():
    planned = near().beside
    pin = g.Village("Ashby", at=xz(planned, -np.sign(planned.position[0]) * 480), houses=4)
    land, _ = island(0, pin)
    found = {each.id: each for each in land.area(xz(planned), 1300).villages}
    kept, pinned = found[planned.id], found[g.place_id(pin)]
    assert np.hypot(*np.subtract(xz(kept), xz(pinned))) < 600
    for village in kept, pinned:
        plots = village.plots[village.plots["kind"] != DOCK]
        heights = land.height_at(*corners_of(plots).transpose(2, 0, 1))
        assert np.abs(heights - plots["position"][:, 1:2]).max() < 0.05


def test_a_house_is_removed_and_a_well_is_moved():
    case = far()
    assert len(case.doors) == len(case.edited.plots) == len(case.new[case.edited.id].plots) + 1
    area = case.land.area(xz(case.edited), 2 * case.edited.radius + 20)
    after = {each.id: each for each in area.places}
    assert case.doors[0].id not in after
    assert all(xz(after[door.id]) == pytest.approx(xz(door), abs=1e-3) for door in case.doors[1:])
    assert xz(after[case.well.id]) == pytest.approx(xz(case.well, 1.5), abs=1e-3)


def test_other_villages_are_as_they_were():
    case = far()
    old = case.old
    others = old.keys() & case.new.keys() - {case.edited.id}
    assert others
    assert all(old[key].plots.tobytes() == case.new[key].plots.tobytes() for key in others)


def test_what_cannot_be_met_is_refused_or_warned_of():
    assert "so it has no effect" in near().said
    assert "only within its own village" in far().said
    with pytest.raises(ValueError, match="no place has the id"):
        island(0, g.Remove(g.place_id(g.Village("Nowhere", at=(0, 0)))))
    with pytest.raises(ValueError, match="an endless world takes only"):
        island(0, g.River([(0, 0), (500, 0)]))
    with pytest.raises(ValueError, match="form 'city'"):
        island(0, g.Village(at=(0, 0), form="city"))
