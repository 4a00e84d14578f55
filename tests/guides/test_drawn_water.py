import functools
import itertools
import warnings

import numpy as np
import pytest
from hypothesis import Phase, given, settings
from hypothesis import strategies as st
from matplotlib.path import Path
from scipy import ndimage
from scipy.spatial import KDTree

import craton as ct
from craton import guides as g
from support.guides_sites import sites
from support.guides_water import lakes, places, rivers
from support.worlds import odd_maps

DRY, SEA, LAKE, RIVER = range(4)
ROUND = np.ones((3, 3), bool)
SIZE, SIDE = 1280, 161
CELL = SIZE / (SIDE - 1)
Z, X = (np.mgrid[:SIDE, :SIDE] - SIDE // 2) * CELL
FLAT = np.full(X.shape, 20.0)
SLOPE = 40 - 0.08 * X  # It meets the sea at x = 500.
LANDS = [("island", 1), ("highlands", 2), ("inland", 3), ("fjords", 4)]
some = settings(max_examples=12, phases=[Phase.generate])


@functools.cache
def eroded(land, seed):
    made = ct.World.landform(land, seed=seed, resolution=SIDE, size=SIZE).add_erosion()
    return made.heightmap.heights, made.sea_level


def watered(ground, *guides, sea_level=0, style="temperate", **options):
    """A world on given heights or on one of LANDS, and its warnings as one text."""
    if isinstance(ground, tuple):
        ground, sea_level = eroded(*ground)
    with warnings.catch_warnings(record=True) as caught:
        warnings.simplefilter("always")
        heights = ct.Heightmap(ground, spacing=CELL)
        land = ct.World.landform(heights, sea_level=sea_level, guides=guides, style=style)
        world = land.add_water(**options)
    check_water(world)
    return world, "\n".join(str(warning.message) for warning in caught)


def quietly(*arguments, **options):
    world, said = watered(*arguments, **options)
    assert not said
    return world


def ring(x, z, radius):
    turns = np.linspace(0, 2 * np.pi, 24, endpoint=False)
    return np.column_stack([x + radius * np.cos(turns), z + radius * np.sin(turns)])


def samples(points):
    columns, rows = np.floor(np.atleast_2d(points)[:, ::2].T / CELL + SIDE / 2).astype(int)
    return rows, columns


def along(points):
    steps = [np.linspace(a, b, 60) for a, b in itertools.pairwise(points)]
    return np.vstack(steps)


def named(things, name):
    (found,) = (thing for thing in things if thing.name == name)
    return found


def drawn(world, guide):
    (found,) = (each for each in (*world.lakes, *world.rivers) if each.id == g.place_id(guide))
    return found


def check_water(world):
    """What holds of all water, guided or not."""
    heights = world.heightmap.heights
    for index, river in enumerate(world.rivers):
        x, level, z = river.points.T
        assert (np.diff(level) <= 0).all()
        assert (world.height_at(x, z) < level).all()
        mouth = river.points[-1]
        if river.ends == "edge":
            assert abs(mouth[::2]).max() > SIZE / 2 - CELL
        elif river.ends == "river":
            assert (world.rivers[river.into].points[river.confluence] == mouth).all()
            assert index in world.rivers[river.into].tributaries
        elif river.ends == "lake":
            assert mouth[1] == world.lakes[river.into].level
            assert index in world.lakes[river.into].inflows
        else:
            assert world.water[samples(mouth)] == SEA
    labels, count = ndimage.label(world.water == LAKE, ROUND)
    assert count == len(world.lakes)
    beds = ndimage.binary_dilation(world.water == RIVER, ROUND, 3)
    for lake in world.lakes:
        inside = labels == labels[samples(lake.position)]
        assert (world.water_level[inside] == lake.level).all()
        shore = ndimage.binary_dilation(inside, ROUND) & ~inside
        assert (heights[shore & ~beds] >= lake.level).all()
    assert [lake.area for lake in world.lakes] == sorted(
        (a.area for a in world.lakes), reverse=True
    )
    ids = [each.id for each in (*world.lakes, *world.rivers, *world.washes)]
    assert len(set(ids)) == len(ids)


# Lakes


@some
@given(st.sampled_from(LANDS), lakes(450))
def test_a_lake_fills_its_outline_on_any_ground(land, guide):
    """Its shore is within two cells and half its inner radius of the outline."""
    world = quietly(land, guide, lakes=0, lake_area=1e9, lake_depth=1e3)
    assert drawn(world, guide).name == "Mere"
    grid = np.column_stack([X.ravel(), Z.ravel()])
    inside = Path(guide.outline).contains_points(grid).reshape(X.shape)
    to_edge = KDTree(along([*guide.outline, guide.outline[0]])).query(grid)[0].reshape(X.shape)
    wrong = inside != (world.water == LAKE)
    assert to_edge[wrong].max(initial=0) < 2 * CELL + to_edge[inside].max() / 2


def test_a_lake_on_a_slope_has_no_wall_and_no_pit():
    world = quietly(200 - 0.2 * X, g.Lake(ring(0, 0, 100)), rivers=False)
    grades = np.hypot(*np.gradient(world.heightmap.heights, CELL))
    assert grades[world.water == DRY].max() < 0.65
    assert (world.heightmap.heights == (200 - 0.2 * X).astype("f4"))[np.hypot(X, Z) > 550].all()


def test_a_lake_has_its_level_depth_place_and_islands():
    guide = g.Lake(
        ring(0, 0, 200), holes=[ring(-60, 0, 60)], level=37, depth=9, deepest=(96, 8), name="Tarn"
    )
    world = quietly(SLOPE, guide)
    (lake,) = world.lakes
    assert (lake.position, lake.depth) == ((96, 37, 8), pytest.approx(9))
    assert world.water[samples([-60, 0, 0])] == DRY
    assert named(world.places, "Tarn")[:4] == (lake.id, "lake", "Tarn", lake.position)


def test_each_part_of_a_mask_is_a_lake_at_its_own_level():
    mask = (np.hypot(X + 300, Z) < 70) | (np.hypot(X - 200, Z) < 90)
    low, high = quietly(SLOPE, g.Lake(mask, name="Great")).lakes
    assert low.name == "Great" != high.name
    assert high.level - low.level == pytest.approx(40, abs=5)


def test_a_lake_takes_the_place_of_one_that_it_overlaps():
    (old, *_) = quietly(LANDS[1]).lakes
    guide = g.Lake(ring(*old.position[::2], 30))
    world = quietly(LANDS[1], guide)
    assert old.id not in {lake.id for lake in world.lakes}
    assert drawn(world, guide).level == pytest.approx(old.level, abs=1.5)


@pytest.mark.parametrize(
    ("guides", "words"),
    [
        ([g.Lake(ring(2000, 0, 50))], "guides[0] (lake): it lies 1310 m off the map"),
        ([g.Lake(ring(-620, 0, 100))], "reaches 80 m past the map's edge"),
        ([g.Lake(ring(300, 0, 50), level=-3)], "3.0 m below the sea's"),
        ([g.Lake(ring(0, 0, 90)), g.Lake(ring(60, 0, 80))], "guides[1] (lake): it is no lake of"),
        ([g.River([(900, 0), (990, 0)])], "260 m off the map"),
        ([g.River([(560, 0), (600, 200)])], "no river of its own"),
        ([g.River([(600, -300), (0, 0), (600, 300)])], "runs both ways"),
    ],
)
def test_what_cannot_be_met_is_warned_of(guides, words):
    assert words in watered(SLOPE, *guides)[1]


# Rivers


@some
@given(st.sampled_from(LANDS), rivers(400), st.sampled_from(["temperate", "desert"]))
def test_a_river_follows_its_line_or_warns(land, guide, style):
    """Within its wander, three widths and four cells."""
    world, said = watered(land, guide, style=style)
    line = along(guide.points)
    on_map = line[abs(line).max(axis=1) < SIZE / 2]
    if "no river of its own" in said:
        assert (world.water[samples(np.insert(on_map, 1, 0, 1))] == SEA).mean() > 0.5
        return
    assert drawn(world, guide).name == "Ouse"
    own = np.vstack([river.points[:, ::2] for river in world.rivers if river.name == "Ouse"])
    still = np.isin(world.water, (SEA, LAKE))
    gaps = KDTree(np.vstack([own, np.column_stack([X[still], Z[still]])])).query(on_map)[0]
    wander = np.clip(0.05 * np.hypot(*np.diff(line, axis=0).T).sum(), 1.5 * CELL, 40)
    tolerance = wander + 3 * (guide.width or 6) + 4 * CELL
    assert gaps.max() < tolerance or "misses" in said


@pytest.mark.parametrize("order", [1, -1])
@pytest.mark.parametrize("end", [0, 620])
def test_a_river_runs_down_to_the_sea_however_it_is_drawn(order, end):
    guide = g.River([(-400, -200), (end, 100)][::order], width=12)
    world = quietly(SLOPE, guide, rivers=False, style="desert")
    river = drawn(world, guide)
    assert river.ends == "sea"
    assert np.hypot(*(river.points[0, ::2] - (-400, -200))) < CELL
    assert np.median(river.widths) == pytest.approx(
        12, rel=world.style.document["water"]["rivers"]["pools"]
    )


@pytest.mark.parametrize("start", [0, 90, 115])
@pytest.mark.parametrize("way", [(1, 0), (0, -1), (-0.6, 0.8)])
def test_a_lake_drains_by_the_river_that_leaves_it(start, way):
    lake, outlet = g.Lake(ring(0, 0, 100)), g.River(np.outer([start, 450], way))
    world = quietly(FLAT, lake, outlet)
    assert [river for river in world.rivers if river.out_of == 0] == [drawn(world, outlet)]
    assert world.rivers[world.lakes[0].outflow].points[0, 1] == world.lakes[0].level


@pytest.mark.parametrize("order", [1, -1])
def test_a_river_keeps_its_name_through_a_lake(order):
    river = g.River([(-500, 0), (600, 0)][::order], name="Ouse")
    world = quietly(SLOPE, g.Lake(ring(0, 0, 90)), river, rivers=False)
    assert sorted((each.name, each.ends, each.out_of) for each in world.rivers) == [
        ("Ouse", "lake", None),
        ("Ouse", "sea", 0),
    ]


@pytest.mark.parametrize("ground", [SLOPE, FLAT], ids=["slope", "flat"])
@pytest.mark.parametrize("order", [1, -1])
def test_a_river_that_ends_on_another_is_its_tributary(ground, order):
    main = g.River([(-200, 0), (630, 0)], name="Main")
    side = g.River([(-600, -500), (100, -10)], name="Side")
    world = quietly(ground, *[main, side][::order], rivers=False)
    assert [river.name for river in world.rivers] == ["Main", "Side"]
    assert world.rivers[0].tributaries == (1,)


def test_rivers_that_cross_join():
    main, other = g.River([(-500, 0), (620, 0)]), g.River([(-300, -300), (300, 300)], name="X")
    world, said = watered(SLOPE, main, other, rivers=False)
    assert sorted(river.ends for river in world.rivers if river.name == "X") == ["river", "sea"]
    assert 'guides[1] (river "X"): it leads out of another river' in said


def test_the_streams_that_a_river_cuts_join_it():
    valleys = SLOPE + 6 * np.cos(Z / 40)
    guide = g.River([(0, -500), (300, 500), (620, 520)])
    assert len(drawn(watered(valleys, guide, catchment=8000)[0], guide).tributaries) >= 3


def test_a_river_over_a_ridge_cuts_a_gorge_and_says_how_deep():
    ridge = 30 - 0.01 * X + 50 * np.exp(-((X / 80) ** 2))
    guide = g.River([(-300, 0), (500, 0)])
    world, said = watered(ridge, guide, rivers=False, lakes=0)
    depth = int(said.split("gorge ")[1].split()[0])
    cut = (ridge - world.heightmap.heights)[:, SIDE // 2]
    assert depth == pytest.approx(cut.max(), abs=3)
    assert abs(np.diff(cut)).max() < 1.3 * CELL


def test_a_level_gorge_is_left_by_its_far_end():
    """The ground behind its source is as low as its floor, and so is as good a way out."""
    dome = 20 + 25 * np.exp(-((X / 150) ** 2))
    guide = g.River([(-420, 0), (380, 0)])
    world, said = watered(dome, guide, rivers=False)
    assert "misses" not in said
    assert drawn(world, guide).points[:, 0].max() > 380


@pytest.mark.filterwarnings("ignore::craton.CratonWarning")
@pytest.mark.parametrize("name", odd_maps())
def test_awkward_ground_and_guides(name):
    ground, sea_level = odd_maps()[name]
    guides = [
        g.Lake(ring(0, 0, 1e-3)),
        g.Lake(ring(90, 0, 80), level=1e6, depth=1e4),
        g.Lake(ring(9e8, 0, 1e7)),
        g.River([(-1e9, -1e9), (1e9, 1e9)], width=1000, wander=1e4),
        g.River([(0, 0), (0, 0), (1e-9, 0)]),
        g.River(np.tile(ring(0, 0, 150), (9, 1)), wander=0),
    ]
    for chosen in (guides, guides[3:], [g.Lake(ring(0, 0, 1e8))]):
        world = ct.World.landform(ground, sea_level=sea_level, guides=chosen).add_water()
        assert np.isfinite(world.heightmap.heights).all()
        assert all((np.diff(river.points[:, 1]) <= 0).all() for river in world.rivers)


# Fixed ground


@some
@given(st.sampled_from(LANDS), sites(400), rivers(300))
def test_water_keeps_off_a_site(land, site, river):
    world, said = watered(land, site, river)
    assert "guides[0]" not in said
    if site.outline:
        inside = Path(site.outline).contains_points(np.column_stack([X.ravel(), Z.ravel()]))
    else:
        inside = np.hypot(X - site.at[0], Z - site.at[1]).ravel() < site.radius
    assert not world.water.ravel()[inside].any()
    level = named(world.places, "site").position[1]
    assert (world.heightmap.heights.ravel()[inside] == level).all()


def test_a_stream_goes_round_a_site_in_its_valley():
    valley = SLOPE + 0.1 * abs(Z)
    (main, *_) = quietly(valley, g.Site(at=(0, 0), radius=40)).rivers
    assert main.points[0, 0] < -200
    assert main.ends == "sea"
    assert np.hypot(*main.points[:, ::2].T).min() > 40 + CELL


def test_a_brushed_pit_stays_dry_and_only_a_drawn_river_cuts_a_brush():
    valley = SLOPE + 0.1 * abs(Z)
    pit = g.Brush("lower", (0, 0), radius=60, amount=8)
    world = quietly(valley, pit)
    inside = np.hypot(X, Z) < 50
    assert not world.water[inside].any()
    assert (world.heightmap.heights == world.after("shaping").heightmap.heights)[inside].all()

    river = g.River([(-400, 0), (600, 0)], wander=0)
    world = quietly(valley, river, g.Brush("raise", (0, 0), radius=60, amount=2))
    assert np.hypot(*drawn(world, river).points[:, ::2].T).min() < 25


# Locality


def systems(world):
    """For each river, the id of the one by which its water leaves the land."""

    def last(river):
        below = river.into if river.ends == "river" else None
        below = world.lakes[river.into].outflow if river.ends == "lake" else below
        return river.id if below is None else last(world.rivers[below])

    return [last(river) for river in world.rivers]


def is_same(a, b):
    return a.name == b.name and np.array_equal(a.points, b.points) and (a.widths == b.widths).all()


@some
@given(st.sampled_from(LANDS), lakes(450) | rivers(250) | sites(450))
def test_other_river_systems_keep_every_bit(land, guide):
    """Those that pass no nearer than 100 m to ground that is changed, or whose flow is."""
    before, after = quietly(land), watered(land, guide)[0]
    changed = after.after("shaping").heightmap.heights != before.after("landform").heightmap.heights
    changed |= (after.flow != before.flow) & (np.maximum(after.flow, before.flow) > 30 * CELL**2)
    distance = ndimage.distance_transform_edt(~changed, CELL)
    pairs = list(zip(before.rivers, systems(before), strict=True))
    touched = {system for river, system in pairs if distance[samples(river.points)].min() < 100}
    now = {each.id: each for each in (*after.rivers, *after.lakes)}
    assert all(is_same(river, now[river.id]) for river, key in pairs if key not in touched)

    for river, key in pairs:
        changed[samples(river.points)] |= key in touched
    wet = ndimage.label(before.water == LAKE, ROUND)[0]
    changed |= np.isin(wet, wet[ndimage.binary_dilation(changed, ROUND) & (wet > 0)])
    far = ndimage.distance_transform_edt(~changed, CELL) > 150
    assert all(lake == now[lake.id] for lake in before.lakes if far[samples(lake.position)])
    assert (after.water == before.water)[far].all()
    assert (after.heightmap.heights == before.heightmap.heights)[far].all()


def test_a_river_keeps_its_bends_above_and_below_a_change():
    valley = 30 - 0.03 * X + 0.02 * abs(Z)
    before = quietly(valley, sea_level=None).rivers[0]
    after = named(quietly(valley, g.Site(at=(0, 0), radius=25), sea_level=None).rivers, before.name)
    assert after.id == before.id
    far = abs(before.points[:, 0]) > 330
    assert far.sum() > 40
    assert KDTree(after.points).query(before.points[far])[0].max() == 0


def test_names_differ_and_ids_are_the_same_each_time():
    world = quietly(LANDS[1], catchment=3000)
    sources = [river for river in world.rivers if river.out_of is None]
    names = [each.name for each in (*sources, *world.lakes)]
    assert len(names) > 50
    assert len(set(names)) == len(names)
    assert [r.id for r in quietly(LANDS[1], catchment=3000).rivers] == [r.id for r in world.rivers]


# Edits and layouts


def test_a_lake_is_removed():
    first, *others = quietly(LANDS[1]).lakes
    assert list(quietly(LANDS[1], g.Remove(first.id)).lakes) == others
    guide = g.Lake(ring(0, 0, 60))
    gone = quietly(SLOPE, guide, g.Remove(g.place_id(guide)))
    assert np.array_equal(gone.heightmap.heights, quietly(SLOPE).heightmap.heights)


@settings(max_examples=6)
@given(places(350), st.booleans())
def test_a_lake_is_moved_with_its_name(goal, is_drawn):
    guides = [g.Lake(ring(400, 400, 60), name="Mere")] * is_drawn
    lakes_before = quietly(LANDS[1], *guides).lakes
    old = named(lakes_before, "Mere") if is_drawn else lakes_before[0]
    new = named(quietly(LANDS[1], *guides, g.Move(old.id, goal)).lakes, old.name)
    assert new.id == old.id
    assert np.hypot(*np.subtract(new.position[::2], goal)) < 2 * CELL
    assert new.area == pytest.approx(old.area, rel=0.2)


def test_a_river_is_removed_with_its_tributaries_and_never_moved():
    before = quietly(LANDS[2])
    gone = next(river for river in before.rivers if river.ends == "river" and river.tributaries)
    after = {river.id: river for river in quietly(LANDS[2], g.Remove(gone.id)).rivers}
    assert not {gone.id, before.rivers[gone.tributaries[0]].id} & after.keys()
    assert is_same(before.rivers[gone.into], after[before.rivers[gone.into].id])
    assert "a river is not moved" in watered(LANDS[2], g.Move(gone.id, (0, 0)))[1]
    with pytest.raises(ct.ArgumentError, match="no place has the id"):
        watered(LANDS[2], g.Remove(gone.id + 32))


@pytest.mark.parametrize("style", ["temperate", "desert"])
def test_a_layout_holds_a_drafts_lakes(style):
    def made(**options):
        land = ct.World.landform("highlands", seed=2, size=SIZE, **options)
        return land.add_erosion().add_water()

    draft = made(resolution=SIDE // 2 + 1)
    final = made(resolution=SIDE, style=style, guides=draft.layout)
    check_water(final)
    assert len(final.lakes) == len(draft.lakes) > 0
    for old in draft.lakes:
        new = named(final.lakes, old.name)
        assert (new.id, new.level) == (old.id, old.level)
        assert new.position == pytest.approx(old.position, abs=2 * CELL)
        assert new.area == pytest.approx(old.area, rel=0.3)


def test_a_river_with_no_wander_keeps_to_its_line_on_a_plain():
    world, _ = watered(20 - 0.002 * X, g.River([(-500, 0), (500, 0)], wander=0, name="Cut"))
    points = np.concatenate([river.points for river in world.rivers if river.name == "Cut"])
    drawn = points[abs(points[:, 0]) < 450]
    assert np.ptp(drawn[:, 0]) > 850
    assert abs(drawn[:, 2]).max() < CELL / 2
