"""An endless world's styles, biomes, plants and props. tests/c/internal has every LOD's order."""

from functools import cache

import numpy as np
import pytest
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.periods import assert_no_period

SEED = 5
TILE, COVER_TILE = 384, 186
CLOSED_WOOD_SPACING = 5.5
FAR = 999_000_000
near_and_far = pytest.mark.parametrize("distance", [0, FAR])
# The C test covers the same code under the sanitizers.
pytestmark = pytest.mark.unsanitized


@cache
def world():
    return ct.EndlessWorld(SEED)


def island(x=0, **options):
    """Low land round (x, 0). The sea beyond it is quick to make."""
    sea = ct.distance((x, 0)) / 1400 - 1
    return ct.EndlessWorld(SEED, sea=sea, uplift=ct.constant(0.03), **options)


@cache
def camped(*guides):
    wild = ct.site.to_village > 50
    camp = ct.Prop("camp", {"type": "wedge", "height": 2}, where=wild, spacing=60, clear=12)
    village = g.Village("Ashby", at=(0, 250), houses=6)
    return island(style=ct.Style().replace(props=[None, camp]), guides=[village, *guides])


def camps_in(area):
    return [place for place in area.places if place.kind == "camp"]


@cache
def edited():
    """With three painted squares in a row, and without its first camp."""
    outlines = [np.add(square(70), (east, 0)) for east in (-200, 0, 200)]
    return camped(
        g.Paint("conifer", outlines[0], roughness=0),
        g.Paint("birch", outlines[1], roughness=0),
        g.Paint("plants", outlines[2], density=0, roughness=0),
        g.Remove(camps_in(settled(0))[0].id),
    )


@cache
def wide_land():
    area = world().area(size=12_000, resolution=257)
    assert (area.water == 0).mean() > 0.2
    return area


@cache
def settled(distance):
    """Round the first village to the east that has a river and a road nearby."""
    if distance == 0:
        return camped().area(size=600)
    for step in range(200):
        for village in world().area((distance + 1000 * step, 0), 1000).villages:
            area = world().area(village.position[::2], 600)
            if area.rivers and area.roads and len(area.plants) > 300:
                return area
    raise AssertionError("there are no villages")


def feet(area):
    return area.plants["position"][:, ::2] + area.origin[::2]


def at_plants(area, grid):
    column, row = np.rint(area.plants["position"][:, ::2] / area.spacing).astype(int).T
    return grid[row + len(grid) // 2, column + len(grid) // 2]


def ground_at(area, x, z):
    """On its triangles, whose diagonals run from the north-east to the south-west."""
    heights = area.heightmap.heights
    at = np.array([x, z], float) / area.spacing + len(heights) // 2
    column, row = corner = np.minimum(at.astype(int), len(heights) - 2)
    east, south = at - corner
    past = np.maximum(east + south - 1, 0)
    return (
        heights[row, column] * (1 - east - south + past)
        + heights[row, column + 1] * (east - past)
        + heights[row + 1, column] * (south - past)
        + heights[row + 1, column + 1] * past
    )


def names_of(land, area):
    return np.array(land.species_names)[area.species]


def square(half):
    return [(-half, -half), (half, -half), (half, half), (-half, half)]


@near_and_far
def test_plants_stand_on_dry_wild_ground_clear_of_roads_and_houses(distance):
    area = settled(distance)
    x, y, z = area.plants["position"].T
    assert np.abs(ground_at(area, x, z) - y).max() < 0.01
    assert not at_plants(area, area.land_use).any()
    assert (at_plants(area, area.water) != 1).all()
    plants = KDTree(feet(area))
    for river in area.rivers:
        assert (plants.query(river.points[:, ::2])[0] > river.widths / 2).all()
    for road in area.roads:
        assert plants.query(road.points[:, ::2])[0].min() > 2
    plots = area.plots
    halves = np.minimum(plots["width"], plots["depth"]) / 2
    assert (plants.query(plots["position"][:, ::2])[0] > halves).all()


@near_and_far
def test_overlapping_areas_agree_on_each_plant_once(distance):
    whole = settled(distance)
    land = world() if distance else camped()
    part = land.area(np.add(whole.origin[::2], (101, -67)), 300)
    inside = (np.abs(feet(whole) - part.origin[::2]) < part.size[0] / 2).all(axis=1)
    gaps, same = KDTree(feet(whole)).query(feet(part))
    assert gaps.max() < 1e-3
    assert sorted(same) == np.flatnonzero(inside).tolist()
    assert (whole.species[same] == part.species).all()
    assert (whole.plants["rotation"][same] == part.plants["rotation"]).all()


def test_a_closed_wood_keeps_its_spacing_and_shows_no_tile():
    distance = 1e9
    everywhere = {"*": None, "oak": {"shape": {"type": "tree"}, "density": 1}}
    land = island(distance, style=ct.Style().replace(plants=everywhere, props={"*": None}))
    places = feet(land.area((distance, 0), 2 * TILE - 20))
    assert KDTree(places).query(places, 2)[0][:, 1].min() > CLOSED_WOOD_SPACING - 0.01
    # Rivers and villages take plants together, so count by the square of 24 m.
    groups = (places // 24) @ (1, 1 << 20)
    assert_no_period(places, [6, 12, 24, 48], groups)
    # A strip along the borders of tiles is as full as those beside it.
    for size in TILE, COVER_TILE:
        away = np.abs((places + size / 2) % size - size / 2).ravel()
        on, beside = np.histogram(away, [0, 4, 8])[0]
        assert 0.8 < on / beside < 1.25
    # Nor does one tile repeat another.
    gaps = KDTree(places).query(places + np.array([TILE, 0]))[0]
    assert (gaps < 0.05).mean() < 0.01


def test_biomes_have_no_seam_at_their_tiles():
    area = settled(FAR)
    colors = area.biome_colors.astype(float)
    for axis in 0, 1:
        steps = np.abs(np.diff(colors, axis=axis)).mean(axis=(1 - axis, 2))
        first = round(area.origin[2 - 2 * axis] / 3) - len(colors) // 2
        for at in np.flatnonzero((first + 1 + np.arange(len(steps))) % (COVER_TILE // 3) == 0):
            around = np.delete(steps[max(at - 3, 0) : at + 4], min(at, 3))
            assert steps[at] < 1.5 * around.max()


def test_one_style_changes_within_a_walk_and_has_its_share_of_woods():
    area = wide_land()
    names = np.array(world().biome_names)[area.biomes]
    dry = area.water == 0
    wooded = np.isin(names, ["broadleaf", "conifer"])
    assert 0.3 < wooded[dry].mean() < 0.65
    assert {"meadow", "heath", "broadleaf"} <= set(names[dry])
    # Squares of a ten-minute walk run from open country to forest.
    side = round(800 / area.spacing)
    count = len(names) // side
    woods, land = (
        each[: count * side, : count * side].reshape(count, side, count, side).mean(axis=(1, 3))
        for each in (wooded, dry)
    )
    least, most = np.percentile(woods[land > 0.9], [10, 90])
    assert least < 0.25 < 0.65 < most


def test_far_woods_are_darker_than_their_floor():
    area = wide_land()
    wood = area.biomes == world().biome_names.index("broadleaf")
    assert area.colors[wood].mean() < 0.95 * area.biome_colors[wood].mean()


def test_styles_share_the_land_and_border_only_their_neighbours():
    styles = ["arctic", "temperate", "desert", "tropical"]
    land = ct.EndlessWorld(SEED, style=styles)
    walk = [styles.index(land.style_at(1e9 + 500 * step, 0).name) for step in range(4000)]
    assert np.abs(np.diff(walk)).max() == 1
    assert np.bincount(walk).min() > 0.12 * len(walk)
    assert land.biome_names[: len(world().biome_names)] == world().biome_names


def test_two_styles_mingle_where_they_meet():
    styles = ["temperate", "desert"]
    land = ct.EndlessWorld(SEED, style=styles)
    rules = [land.style_at(100 * step, 0).name for step in range(1000)]
    x = 100 * next(step for step in range(999) if rules[step] != rules[step + 1])
    land = island(x, style=styles)
    area = land.area((x, 0), 3000, resolution=129)
    assert (area.weights.sum(axis=2) == 255).all()
    is_desert = np.isin(np.array(land.biome_names)[area.biomes], ["dunes", "gravel", "scrub"])
    side = np.linspace(-0.5, 0.5, len(is_desert))[::4] * area.size[0]
    ruled = [
        [land.style_at(area.origin[0] + east, south).name == "desert" for east in side]
        for south in side
    ]
    agree = (is_desert[::4, ::4] == ruled)[area.water[::4, ::4] == 0].mean()
    assert 0.55 < agree < 0.98
    grown = set(names_of(land, land.area((x, 0), 1300, resolution=129)))
    assert grown & {"oak", "beech", "birch"}
    assert grown & {"cactus", "acacia", "dead_tree", "date_palm"}


def test_paints_choose_biomes_and_plants_and_change_nothing_else():
    land = edited()
    area, before = land.area(size=600), settled(0)

    def within(area, east, half):
        return (np.abs(feet(area) - (east, 0)) < half).all(axis=1)

    names = names_of(land, area)
    assert np.isin(names[within(area, -200, 60)], ["spruce", "pine"]).mean() > 0.6
    assert (names[within(area, 0, 60)] == "birch").mean() > 0.6
    assert not within(area, 200, 60).any()
    removed = camps_in(before)[0].position[::2]
    kept = [
        places[(np.abs(places[:, 1]) > 100) & (np.hypot(*(places - removed).T) > 30)]
        for places in (feet(area), feet(before))
    ]
    assert np.array_equal(*kept)
    far = land.area((-200, 0), 700, resolution=33)
    middle = len(far.biomes) // 2
    assert land.biome_names.index("conifer") in far.biomes[middle, middle - 1 : middle + 2]


def test_a_paint_that_its_style_cannot_read_is_refused():
    with pytest.raises(ct.ArgumentError, match=r'guides\[0\].*"conifr".*conifer'):
        ct.EndlessWorld(guides=[g.Paint("conifr", square(50))])
    with pytest.raises(ct.ArgumentError, match=r"guides\[0\].*to_road"):
        ct.EndlessWorld(guides=[g.Paint("heath", ct.site.to_road < 9)])
    styles = ["temperate", "desert"]
    with pytest.raises(ct.ArgumentError, match=r"guides\[0\].*style\[0\].*fallback"):
        ct.EndlessWorld(style=styles, guides=[g.Paint("dunes", square(1e5))])
    ct.EndlessWorld(style=styles, guides=[g.Paint("dunes", square(1e5), fallback="open")])


def test_props_keep_their_rule_their_spacing_and_their_clearing():
    area = settled(0)
    camps = camps_in(area)
    places = np.array([place.position for place in camps])
    assert len({place.id for place in camps}) == len(camps) > 10
    assert KDTree(places[:, ::2]).query(places[:, ::2], 2)[0][:, 1].min() > 59.99
    assert KDTree(feet(area)).query(places[:, ::2])[0].min() > 12
    x, y, z = (places - area.origin).T
    assert np.abs(ground_at(area, x, z) - y).max() < 0.5
    for village in area.villages:
        assert np.hypot(*(places - village.position).T[::2]).min() > village.radius + 49.9

    assert camps_in(edited().area(size=600)) == camps[1:]
