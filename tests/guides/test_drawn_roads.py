"""Road guides, and edits of roads and bridges."""

import re

import numpy as np
import pytest
from hypothesis import Phase, example, given, settings
from hypothesis import strategies as st
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_roads import (
    X,
    along,
    apart,
    assert_sound,
    bare,
    flat,
    guided,
    island,
    networks,
    plain,
    roads,
    vale,
)


def named(world, name):
    return [road for road in world.roads if road.name == name]


def test_a_road_follows_its_line_with_no_villages_at_all():
    line = [(-400, -300), (0, -250), (100, 100), (400, 300)]
    world = plain().replace(guides=[g.Road(line, name="Salt Way", width=7, max_grade=0.05)])
    (road,) = world.roads
    assert (road.name, road.width, road.max_grade) == ("Salt Way", 7, 0.05)
    assert (road.start, road.end, road.ends) == (None, None, ("free", "free"))
    assert road.id == g.place_id(world.guides[0])
    assert apart(flat(road.points), line) < 7
    assert world.road_mask[96 - 50, 96 - 2] > 0
    assert world.scene.find("roads/road_0").mesh.triangle_count
    assert_sound(world)


def test_roads_cross_fork_and_go_on_from_one_another_in_any_order():
    lines = [
        [(-300, 0), (300, 10)],
        [(-100, -300), (-20, 300)],
        [(150, 18), (200, 300)],
        [(305, 12), (450, 40)],
    ]
    for order in (lines, lines[::-1]):
        world = plain().replace(guides=[g.Road(line) for line in order])
        assert len(world.roads) == 4
        assert networks(world).n_subsets == 1
        assert sum(road.ends.count("free") for road in world.roads) == 5
        assert_sound(world)


def test_a_line_that_meets_itself_makes_a_junction():
    turns = np.linspace(0, 2 * np.pi, 40)
    world = plain().replace(guides=[g.Road(np.c_[300 * np.cos(turns), 150 * np.sin(2 * turns)])])
    assert networks(world).n_subsets == 1
    assert {kind for road in world.roads for kind in road.ends} == {"junction"}
    assert_sound(world)


def test_a_steep_line_gets_hairpins_and_a_warning_of_how_far_it_strays():
    line = [(-400, 0), (400, 0)]
    world, (message,) = guided(bare(np.clip(0.45 * X, -50, 50)), g.Road(line, name="Stair"))
    (road,) = world.roads
    said = re.match(r'guides\[0\] \(road "Stair"\): it strays (\d+) m', message)
    assert int(said[1]) == pytest.approx(apart(flat(road.points), line), abs=2)
    assert road.length > 100 / 0.12
    assert_sound(world)


def test_a_road_is_built_up_to_a_cliff_from_both_sides():
    world, (message,) = guided(bare(np.where(X > 0, 200.0, 0)), g.Road([(-400, 0), (400, 0)]))
    assert "in 2 pieces" in message
    below, above = (flat(road.points)[[0, -1], 0] for road in world.roads)
    assert np.allclose([below, above], [(-400, 0), (0, 400)], atol=20)
    assert_sound(world)


def test_a_drawn_road_bridges_a_river_and_leaves_the_planners_alone():
    world = vale().replace(guides=[g.Road([(-300, 300), (300, 330)], name="Lower")])
    assert [world.roads[bridge.road].name == "Lower" for bridge in world.bridges] == [False, True]
    assert world.bridges[0] == vale().bridges[0]
    before, after = (each.scene.find("roads/road_0").mesh for each in (vale(), world))
    assert np.array_equal(before.positions, after.positions)
    assert np.array_equal(before.colors, after.colors)
    assert_sound(world)


def test_a_road_between_two_villages_takes_the_place_of_the_planners():
    west, east = vale().villages
    for guide in (
        g.Road([(-280, 0), (-150, -110), (150, -110), (280, 0)]),
        g.Road(start=west.name, end=east.id),
        g.Road(start=west, end=(280, 0), via=[(-100, -120)]),
    ):
        world = vale().replace(guides=[guide])
        (road,) = world.roads
        assert (road.id, road.places) == (g.place_id(guide), (west.id, east.id))
        assert not guide.via or KDTree(flat(road.points)).query(guide.via[0])[0] < 1
        assert_sound(world)


def test_a_site_gets_a_road_to_its_edge_and_none_through_it():
    (old,) = vale().roads
    on_road = flat(old.points)[np.abs(old.points[:, 0] + 110).argmin()]
    square = [(150, -300), (220, -300), (220, -240), (150, -240)]
    camp, fort = g.Site("camp", at=on_road, radius=25), g.Site("fort", outline=square, road=True)
    world = vale().replace(guides=[camp, fort])
    held, link = world.roads
    assert (held.id, link.name, link.ends[0]) == (old.id, "fort Road", "site")
    assert np.linalg.norm(flat(held.points) - on_road, axis=1).min() > 25 + held.width / 2
    assert KDTree(along([*square, square[0]], 0.1)).query(flat(link.points[0]))[0] < 0.1
    assert networks(world).n_subsets == 1
    (held,) = vale().replace(guides=[camp]).roads
    far = old.points[np.linalg.norm(flat(old.points) - on_road, axis=1) > 200]
    assert len(far) > 10
    assert {*map(tuple, far)} <= {*map(tuple, held.points)}
    assert_sound(world)


def test_a_site_with_nothing_to_join_is_warned_of():
    _, (message,) = guided(plain(), g.Site("fort", at=(0, 0), road=True))
    assert message.startswith('guides[0] (site "fort"): it has no road')


@pytest.mark.parametrize("change", [{}, {"roads": {"width": 8, "seed": 5}}])
def test_a_removed_bridge_stays_away_whatever_else_changes(change):
    (bridge,) = vale().bridges
    world = vale().replace(guides=[g.Remove(bridge.id)], **change)
    assert world.bridges == ()
    assert [road.ends for road in world.roads] == [("village", "free"), ("free", "village")]
    assert np.linalg.norm(world.roads[0].points[-1] - world.roads[1].points[0]) < 40
    assert world.replace(guides=world.layout).bridges == ()
    assert_sound(world)


def test_a_moved_bridge_takes_its_road_with_it():
    (bridge,) = vale().bridges
    world = vale().replace(guides=[g.Move(bridge.id, (0, -170))])
    (place,) = (place for place in world.places if place.kind == "bridge")
    assert place.id == bridge.id == world.bridges[0].id
    assert np.hypot(place.position[0], place.position[2] + 170) < 20
    assert [road.places for road in world.roads] == [vale().roads[0].places]
    assert_sound(world)
    _, (message,) = guided(vale(), g.Move(bridge.id, (200, -170)))
    assert re.search(r"the bridge is (19|20)\d m from there", message)


def test_a_road_can_be_moved_and_removing_it_gives_the_ground_back():
    (road,) = vale().roads
    moved = vale().replace(guides=[g.Move(road.id, (-120, 140))])
    assert KDTree(flat(moved.roads[0].points)).query((-120, 140))[0] < 1
    world = vale().replace(guides=[g.Remove(road.id)])
    assert world.roads == world.bridges == ()
    assert not world.road_mask.any()
    assert np.array_equal(world.heightmap.heights, world.after("villages").heightmap.heights)


@pytest.mark.parametrize("seed", range(2))
def test_the_neighbours_of_a_removed_village_stay_joined(seed):
    before = island(seed)
    for village in before.villages[:3]:
        world = before.replace(guides=[g.Remove(village.id)])
        assert networks(world).n_subsets <= networks(before).n_subsets
        assert all("free" not in road.ends for road in world.roads)
        assert_sound(world)


def test_guided_villages_are_joined():
    places = {"Ashby": (-300, -250), "Brook": (300, -200), "Cole": (0, 300)}
    villages = [g.Village(name, at=at, houses=4) for name, at in places.items()]
    world = plain().replace(guides=villages, villages={"count": 0})
    assert (len(world.roads), networks(world).n_subsets) == (2, 1)
    assert_sound(world)


def test_a_layout_holds_roads_at_another_resolution():
    draft = island(0)
    final = draft.replace(guides=draft.layout, resolution=513)
    assert [(r.id, r.name, r.places) for r in final.roads] == [
        (r.id, r.name, r.places) for r in draft.roads
    ]
    for one, other in zip(draft.roads, final.roads, strict=True):
        assert apart(flat(one.points), flat(other.points)) < 30
    assert networks(final).n_subsets == networks(draft).n_subsets
    assert_sound(final)


@settings(max_examples=12, phases=[Phase.generate])
@given(st.integers(0, 1), roads(900))
@example(1, g.Road(start=(93, 720), end=(-900, -263)))  # It meets a long climb.
@example(1, g.Road(start=(126, 716), end=(-862, -303)))
@example(0, g.Road(start=(124, -331), end=(871, -84), max_grade=0.2))  # It ends in the sea.
@example(0, g.Road(start=(-138, -187), end=(-439, 184), via=[(-475, -100)], max_grade=0.2))
def test_a_road_is_within_30_m_or_warned_of_and_changes_nothing_far_away(seed, guide):
    """Heights keep their bits beyond 100 m from any waypoint that came or went, and from any
    village that made way. The triangles do beyond 250 m."""
    before = island(seed)
    world, messages = guided(before, guide.replace(name="Own"))
    assert_sound(world, holds_grades=not any("has a grade" in each for each in messages))
    if not any(each.startswith("guides[0]") for each in messages):
        built = np.concatenate([flat(road.points) for road in named(world, "Own")])
        wanted = along(guide.points) if guide.points else [guide.start, *guide.via, guide.end]
        by_village = [np.linalg.norm(wanted - flat(v.position), axis=1) < v.radius + 30
                      for v in world.villages]  # fmt: skip
        assert (KDTree(built).query(wanted)[0][~np.any(by_village, 0)] < 31.5).all()

    old, new = ({tuple(at) for r in w.roads for at in flat(r.points)} for w in (before, world))
    x, z = np.meshgrid(*[np.linspace(-0.5, 0.5, 257) * before.size[0]] * 2)
    regraded = (
        world.after("villages").heightmap.heights != before.after("villages").heightmap.heights
    )
    changed = KDTree([*(old ^ new), *np.c_[x[regraded], z[regraded]], (1e9, 0)])
    gaps = changed.query(np.dstack([x, z]), distance_upper_bound=300)[0]
    assert np.array_equal(world.heightmap.heights[gaps > 100], before.heightmap.heights[gaps > 100])
    far = x[gaps > 250] + 3, z[gaps > 250] + 5
    assert np.array_equal(world.height_at(*far), before.height_at(*far))


def test_smoothing_draws_no_road_over_the_corner_of_a_stream():
    world, _ = guided(
        island(3),
        g.Road(points=((434.0, -629.0), (712.0, -626.0)), width=9.0),
        g.Road(points=((-755.0, -100.0), (-223.0, -301.0), (-783.0, -681.0)), width=9.0),
        g.Site(name="a", at=(534.0, 141.0), radius=40.0, road=True),
        g.Village(at=(1524.0, 235.0), houses=8),
    )
    assert named(world, "a Road")
    assert_sound(world)


def test_a_road_that_is_led_on_to_another_does_not_cross_itself():
    world, _ = guided(
        island(0),
        g.Road(points=((630.0, -719.0), (961.0, -80.0), (-148.0, -235.0))),
        g.Road(points=((-683.0, -70.0), (-77.0, 348.0)), width=9.0),
        g.Site(name="a", at=(-243.0, 730.0), radius=40.0, road=True),
        g.Village(at=(-90.0, -28.0), houses=8),
    )
    assert_sound(world)


def test_roads_that_share_samples_all_hold_their_grade():
    world, messages = guided(
        island(4),
        g.Road(points=((326.0, 528.0), (513.0, 181.0), (499.0, -364.0)), width=9.0),
        g.Ridge(points=((109.0, -67.0), (25.0, 97.0)), height=200.0),
        g.Site(name="a", at=(-446.0, -807.0), radius=40.0, road=True),
        g.Village(at=(663.0, 99.0), houses=8),
    )
    assert not any("has a grade" in each for each in messages)
    assert_sound(world)


def test_a_planners_village_gives_up_its_name_to_a_guide():
    (road,) = vale().roads
    old = vale().villages[road.start]
    world = vale().replace(guides=[g.Village(old.name, at=(250, 380), houses=4)])
    names = {village.id: village.name for village in world.villages}
    assert len(set(names.values())) == 3
    assert names[g.place_id(world.guides[0])] == old.name
    assert names[vale().villages[road.end].id] == vale().villages[road.end].name
    assert (world.roads[0].id, world.roads[0].name) == (road.id, f"{names[old.id]} Road")


@pytest.mark.parametrize(
    ("guide", "message"),
    [
        (g.Road(), "it has no start"),
        (g.Road(start=(0, 0)), "it has no end"),
        (g.Road([(1, 1), (1, 1)]), "points"),
        (g.Road([(0, 0), (9, 9)], via=[(1, 1)]), "points or via"),
        (g.Road(start="Nowhere", end=(0, 0)), 'no village or site is named "Nowhere"'),
        (g.Road(start=33, end=(0, 0)), "no place has the id 33"),
        (g.Road([(0, 0), (9, 9)], bridges=[33]), "no bridge's id"),
        (g.Remove(12345 * 32 + 4), "no place has the id"),
        (g.Remove(12345 * 32 + 12), "no place has the id"),
    ],
)
def test_a_malformed_guide_is_an_error_that_names_it(guide, message):
    with pytest.raises(ct.ArgumentError, match=rf"guides\[0\].*{message}"):
        plain().replace(guides=[guide])


@pytest.mark.parametrize(
    ("line", "message", "count"),
    [
        ([(2000, 0), (1e9, 1e9)], "lies off the map", 0),
        ([(0, 0), (1e9, 0)], "off the map, where", 1),
        ([(0, 0), (0, 1e-9)], "no length", 0),
        ([(0, 0), (0, 2)], "too short", 0),
    ],
)
def test_what_cannot_be_built_is_warned_of(line, message, count):
    world, (said,) = guided(plain(), g.Road(line))
    assert message in said
    assert len(world.roads) == count
