"""Guided villages are as asked or warned of, and leave the planner's others as they were."""

import functools
import json
import re
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import craton as ct
from craton import guides as g
from support.guides_villages import (
    DOCK,
    assert_plots_are_level_and_dry,
    blocked_doors,
    places_of,
    villages,
)
from support.worlds import STAGES, odd_maps

LATER = dict.fromkeys(STAGES[STAGES.index("villages") + 1 :], False)
Z, X = (np.mgrid[:129, :129] - 64) * 4.0


@functools.cache
def island():
    return ct.world(7, resolution=257, biomes=False, villages=5, **LATER)


def settled(heights, *guides, style="temperate", count=0, **options):
    ground = ct.Heightmap(heights, spacing=4)
    land = ct.World.landform(ground, style=style, guides=guides, **options)
    return (land.add_water() if options else land).add_villages(count=count, fields=0.2)


def warnings_of(make):
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        return make(), "\n".join(str(each.message) for each in caught)


def by_id(things):
    return {thing.id: thing for thing in things}


def buildings_of(village):
    plots, gates = village.plots, village.gates
    rows = [plots[key] for key in ("position", "yaw", "width", "kind")] + [gates["position"]]
    return village.name, village.position, village.houses, [row.tolist() for row in rows]


def around(world, values, village, reach):
    column, row = np.array(village.position[::2]) / world.heightmap.spacing + len(values) // 2
    cells = reach / world.heightmap.spacing[0]
    rows, columns = (slice(int(max(at - cells, 0)), int(at + cells)) for at in (row, column))
    return values[rows, columns]


def gap(a, b):
    return np.hypot(*np.subtract(a, b))


@settings(max_examples=20)
@given(villages(1300))
def test_a_village_is_as_asked_or_warned_of_and_changes_nothing_far_off(guide):
    """Its place to 1 mm and its yaw to 0.01. Its reach is 750 m from its edge."""
    world, said = warnings_of(lambda: island().replace(guides=[guide]))
    village = world.villages[-1]
    assert village.id == g.place_id(guide)
    assert village.name not in ("", *(other.name for other in island().villages))
    moved = gap(village.position[::2], guide.at)
    assert moved < 1e-3 or abs(int(re.search(r"stands (\d+) m away", said)[1]) - moved) < 1
    assert guide.houses in (None, village.houses) or f"only {village.houses} of" in said
    assert guide.harbour in (None, DOCK in village.plots["kind"]) or "no dock" in said
    yaw = by_id(world.places)[village.id].yaw
    assert guide.yaw is None or np.cos(yaw - guide.yaw) > np.cos(0.011) or "off its yaw" in said
    assert_plots_are_level_and_dry(world)

    kept = by_id(world.villages)
    assert list(kept)[:-1] == [old.id for old in island().villages if old.id in kept]
    for old in island().villages:
        if gap(old.position[::2], village.position[::2]) < 750 + village.radius:
            continue
        assert buildings_of(kept[old.id]) == buildings_of(old)
        for read in (lambda each: each.land_use), (lambda each: each.heightmap.heights):
            assert np.array_equal(*(around(world, read(w), old, 200) for w in (world, island())))


@pytest.mark.parametrize("grade", [0, 0.3, 0.55])
def test_a_hillside_takes_all_its_houses_on_terraces(grade):
    world = settled(200 - grade * Z + 3 * np.sin(X / 50), g.Village("Ash", at=(9, -7), houses=25))
    (village,) = world.villages
    assert (village.name, village.position[::2], village.houses) == ("Ash", (9, -7), 25)
    assert_plots_are_level_and_dry(world)


@pytest.mark.parametrize("style", ["temperate", "desert", "arctic", "tropical", "models"])
def test_a_coast_has_a_dock_and_a_body_has_room_at_every_door(style):
    if style == "models":
        style = ct.Style().replace(models={"house": ct.shapes.box(), "inn": ct.shapes.box()})
    guide = g.Village(at=(0, 0), houses=20)
    world = settled(0.05 * (X + 45), guide, style=style, sea_level=0)
    assert DOCK in world.plots["kind"]
    doors = places_of(world, "door")
    assert len({door.id for door in doors}) == len(world.plots)
    assert not blocked_doors(world)
    for door, plot in zip(doors, world.plots, strict=True):
        assert (
            gap(door.position[::2], plot["position"][::2])
            < gap((plot["width"], plot["depth"]), 0) / 2 + 1
        )
        assert np.cos(door.yaw - plot["yaw"]) > 0.999


def test_one_in_the_sea_goes_to_the_shore_and_leaves_others_their_places():
    drowned, dry = g.Village("A", at=(-240, 0), houses=9), g.Village("B", at=(40, 0), houses=9)
    with pytest.warns(ct.CratonWarning, match=r'guides\[0\] \(village "A"\): .* near water'):
        world = settled(0.05 * X, drowned, dry, sea_level=0)
    assert [village.houses for village in world.villages] == [9, 9]
    assert world.villages[0].position[0] < 60
    assert world.villages[1].position[::2] == (40, 0)


def test_a_long_name_is_whole_everywhere(tmp_path):
    name = '北の果ての港町 "Llanfair\\pwllgwyngyll" </script>'
    world = settled(0 * X, g.Village(name, at=(0, 0), houses=1))
    assert {place.name for place in world.places} == {name, world.villages[0].name} == {name}
    assert world.scene.find("villages").children[0].name == name
    world.save(tmp_path / "out", preview_size=16)
    (stored,) = json.loads((tmp_path / "out/manifest.json").read_text("utf-8"))["villages"]
    assert (stored["name"], stored["id"]) == (name, world.villages[0].id)


@settings(max_examples=5)
@given(st.integers(0, 4), st.integers(0, 4))
def test_moving_or_removing_one_changes_no_other(moved, removed):
    before = island().villages
    goal = np.add(before[moved].position[::2], (70, 50))
    edits = [g.Move(before[moved].id, goal), g.Remove(before[removed].id)][: 1 + (moved != removed)]
    world, said = warnings_of(lambda: island().replace(guides=edits))
    left = [old for old in before if old is before[moved] or old is not before[removed]]
    assert [(v.id, v.name, v.houses) for v in world.villages] == [
        (v.id, v.name, v.houses) for v in left
    ]
    for old, new in zip(left, world.villages, strict=True):
        if old is before[moved]:
            assert gap(new.position[::2], goal) < 1e-3 or "m away" in said
        else:
            assert buildings_of(new) == buildings_of(old)


def test_doors_and_wells_go_or_move_and_the_rest_stay():
    guide = g.Village("Ash", at=(0, 0), houses=12, form="street", yaw=0)
    before = settled(0 * X, guide)
    (well,), doors = places_of(before, "well"), places_of(before, "door")
    world = settled(0 * X, guide, g.Remove(doors[3].id), g.Remove(well.id))
    assert places_of(world, "door") == doors[:3] + doors[4:]
    assert world.villages[0].houses == 11
    assert not places_of(world, "well")
    assert "well" in {node.name for node in before.scene.walk()} - {
        n.name for n in world.scene.walk()
    }

    edits = g.Move(doors[3].id, (30, 20)), g.Move(well.id, (-40, 5)), g.Remove(doors[5].id)
    others = [g.Remove(door.id) for door in doors[:3] + doors[6:]]
    world = settled(0 * X, guide, *edits, *others)
    after = by_id(world.places)
    assert gap(after[doors[3].id].position[::2], (30, 20)) < 0.01
    assert after[well.id].position[::2] == (-40, 5)
    assert after[doors[4].id] == doors[4]
    assert not blocked_doors(world, walk=2)
    with pytest.warns(ct.CratonWarning, match=r"guides\[1\] \(move\): the door stands \d+ m away"):
        settled(0 * X, guide, g.Move(doors[3].id, (240, 0)))


def test_a_style_with_no_well_has_no_such_place():
    world = settled(0 * X, style=ct.Style().replace(fixtures={"well": None}), count=1)
    assert {place.kind for place in world.places} == {"village", "door"}


def test_villages_keep_off_sites_and_drawn_roads():
    old = island().villages[0]
    x, z = old.position[::2]
    world = island().replace(guides=[g.Site("camp", at=(x + 55, z), radius=25, flat=False)])
    new = world.villages[0]
    assert (new.id, new.name, new.houses) == (old.id, old.name, old.houses)
    rows, columns = np.nonzero(world.land_use > ct.LandUse.WILD)
    assert np.hypot((columns - 128) * 12 - x - 55, (rows - 128) * 12 - z).min() > 25

    plain = settled(0 * X, count=1)
    line = [(-250, plain.plots["position"][0, 2]), (250, plain.plots["position"][0, 2])]
    crossed = settled(0 * X, g.Road(line), count=1)
    assert crossed.villages[0].houses == plain.villages[0].houses
    assert np.abs(crossed.plots["position"][:, 2] - line[0][1]).min() > 6


@pytest.mark.parametrize("radius", [40, 300])
def test_a_village_under_a_site_moves_beside_it(radius):
    old, *others = island().villages
    at = old.position[::2]
    world = island().replace(guides=[g.Site("keep", at=at, radius=radius, flat=False)])
    new, *rest = world.villages
    assert (new.id, new.name) == (old.id, old.name)
    assert radius < np.hypot(*np.subtract(new.position[::2], at)) < radius + 250
    assert [*map(buildings_of, rest)] == [*map(buildings_of, others)]


def test_an_approximate_village_warns_only_of_a_long_move():
    village = g.Village(at=(0, 0), houses=5, approximate=True)
    yard = g.Site(at=(0, 0), radius=10, flat=False)
    assert settled(0 * X, yard, village).villages[0].position[::2] != (0, 0)
    with pytest.warns(ct.CratonWarning, match="the village stands"):
        settled(0 * X, yard, village.replace(approximate=False))
    with pytest.warns(ct.CratonWarning, match="the village stands"):
        settled(0 * X, yard.replace(radius=70), village)


@pytest.mark.unsanitized
@pytest.mark.parametrize("seed", [3, 7])
def test_a_coarse_layout_says_nothing_of_streets_or_short_moves(seed):
    draft = ct.world(seed, resolution=129, roads=False, forests=False)
    final = draft.replace(resolution=385, guides=draft.layout)
    assert [each.id for each in final.villages] == [each.id for each in draft.villages]


def test_a_village_stands_on_ground_that_was_flattened_for_it():
    brush = g.Brush("flatten", [(0, 0)], radius=120, hardness=0.8, height=50)
    world = settled(50 + 0.2 * X, brush, g.Village(at=(0, 0), houses=10))
    assert (world.villages[0].position, world.villages[0].houses) == ((0, 50, 0), 10)
    assert (world.heightmap.heights[np.hypot(X, Z) < 90] == 50).all()


@pytest.mark.parametrize(
    "change", [{}, {"resolution": 513}, {"style": "desert"}, {"style": "tropical"}], ids=str
)
def test_a_layout_holds_villages_and_their_gates(change):
    world = island().replace(guides=island().layout, **change)
    for old, new in zip(island().villages, world.villages, strict=True):
        assert (new.id, new.name, new.houses) == (old.id, old.name, old.houses)
        assert new.position[::2] == old.position[::2]
        ends = [each.gates["position"][:2, ::2] for each in (old, new)]
        np.testing.assert_allclose(*ends, atol=0.01)


def test_drawn_streets_are_followed():
    streets = [(0, 0), (50, 0), (90, 30), (0, 0), (-80, 0), (50, 0), (50, -60), (0, 0), (0, 70)]
    world = settled(0 * X, g.Village(at=(0, 0), houses=15, streets=streets, dead_ends=1))
    np.testing.assert_allclose(
        world.gates["position"][:, ::2], [(90, 30), (-80, 0), (50, -60)], atol=0.01
    )


def test_there_may_be_more_than_the_planner_makes():
    guides = [g.Village(at=(i % 9 * 90 - 360, i // 9 * 90 - 360), houses=1) for i in range(70)]
    land = ct.World.landform(ct.Heightmap(np.zeros((129, 129)), spacing=7.5), guides=guides)
    world, _ = warnings_of(lambda: land.add_villages(count=0, fields=0))
    assert len({village.name for village in world.villages}) == 70


@pytest.mark.parametrize("name", odd_maps())
def test_awkward_ground_gives_a_village_or_a_warning(name):
    ground, sea_level = odd_maps()[name]
    guides = [g.Village(at=(1e9, 0), houses=3, harbour=True), g.Village(at=(0, 0), houses=200)]
    land = ct.World.landform(ground, sea_level=sea_level, guides=guides)
    world, said = warnings_of(lambda: land.add_villages(count=0, fields=0))
    assert len(world.villages) + said.count("left out") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"form": "hamlit"}, r"guides\[0\] \(village\): unknown form 'hamlit'.*hamlet"),
        ({"streets": [(0, 0), (50, 0)]}, "2 to 12 streets, got 1"),
        ({"streets": [(5, 0), (50, 0)]}, r"streets\[0\] must lead somewhere from `at`"),
        ({"dead_ends": 1}, "dead_ends is 1"),
    ],
)
def test_a_malformed_guide_is_named(options, message):
    with pytest.raises(ValueError, match=message):
        settled(0 * X, g.Village(at=(0, 0), **options))
