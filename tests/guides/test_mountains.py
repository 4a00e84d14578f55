"""Ridges, peaks and brushes, the land's own summits, and how far any of them reaches."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import craton as ct
from craton import guides as g
from support.guides_land import brushes, local_land_guides, peaks, ridges
from support.shaped_land import (
    CELL,
    SIDE,
    X,
    Z,
    depth_in,
    distance_from,
    heights_of,
    peaks_of,
    shaped,
    warnings_of,
)
from support.worlds import quiet_world

REACH = 0.45 * SIDE


@settings(max_examples=15)
@given(peaks(REACH), st.sampled_from(["island", "mesas"]))
def test_a_peak_is_within_2_percent_of_its_height_at_the_nearest_sample(peak, land):
    world, warned = warnings_of(lambda: shaped(peak, land=land))
    (place,) = [each for each in peaks_of(world) if each.id == g.place_id(peak)]
    assert place.position[::2] == pytest.approx(peak.at, abs=CELL / 2)
    top = heights_of(world)[distance_from(place.position[::2]) <= 0.18 * peak.radius].max()
    assert warned or [top, place.position[1]] == pytest.approx([peak.height] * 2, rel=0.02)


@settings(max_examples=12)
@given(ridges(REACH))
def test_a_crest_runs_along_its_line_at_60_percent_of_its_height_or_more(ridge):
    world, warned = warnings_of(lambda: shaped(ridge))
    heights, wander = heights_of(world), 0.09 * ridge.width + CELL
    top = heights[distance_from(ridge.points) <= wander].max()
    assert warned or top == pytest.approx(ridge.height, rel=0.1)
    for start, end in zip(ridge.points, ridge.points[1:], strict=False):
        for at in np.linspace(start, end, 5):
            assert heights[distance_from(at) <= wander].max() > 0.6 * ridge.height


def test_a_ridge_has_a_height_for_each_point():
    points, asked = [(-900, 0), (0, 100), (900, 0)], [120, 400, 200]
    plain = ct.Heightmap(np.full(X.shape, 1000.0), spacing=CELL)
    ridge = g.Ridge(points, height=np.add(asked, 1000))
    heights = heights_of(ct.World.landform(plain, guides=[ridge]).add_shaping()) - 1000
    assert [heights[distance_from(at) < 60].max() for at in points] == pytest.approx(asked, abs=40)
    with pytest.raises(ct.ArgumentError, match=r"guides\[0\] \(ridge\).*2 heights for 3 points"):
        shaped(g.Ridge(points, height=[1, 2]))


def test_a_ridge_has_spurs_and_gullies_and_its_foot_has_no_step():
    plain = ct.Heightmap(np.zeros(X.shape), spacing=CELL)
    ridge = g.Ridge([(-1000, 0), (1000, 0)], height=300, width=1100)
    heights = heights_of(ct.World.landform(plain, guides=[ridge]).add_shaping())
    flank = heights[64 + 9, 25:104]
    assert (np.diff(np.sign(np.diff(flank))) < 0).sum() >= 5
    assert np.ptp(flank) > 40
    assert heights[distance_from(ridge.points) > 620].max() < 1.5


def test_a_peak_under_the_land_round_it_is_warned_of():
    plain = ct.Heightmap(np.full((33, 33), 100.0), spacing=20)
    with pytest.warns(ct.CratonWarning, match=r'guides\[0\] \(peak "Pit"\).*60 m too high'):
        ct.World.landform(plain, guides=[g.Peak((0, 0), height=40, name="Pit")]).add_shaping()


def beyond_reach(guide, slack):
    if guide.kind in ("land", "sea"):
        return depth_in(guide.outline) < -0.2 * SIDE - slack
    if guide.kind == "brush":
        return np.min([distance_from(at) for at in guide.points], axis=0) > guide.radius + slack
    if guide.kind == "peak":
        return distance_from(guide.at) > 1.5 * guide.radius + CELL + slack
    return distance_from(guide.points) > 0.75 * guide.width + CELL + slack


@settings(max_examples=15)
@given(local_land_guides(REACH), st.none() | peaks(REACH) | ridges(REACH))
def test_a_guide_changes_nothing_beyond_its_reach(guide, other):
    """A coast under a mountain may change that mountain as far as twice its width further."""
    earlier = [] if other in (None, guide) else [other.replace(name="first")]
    before, after = (warnings_of(lambda: shaped(*earlier, *more))[0] for more in ([], [guide]))  # noqa: B023
    far = beyond_reach(guide, 0)
    if earlier and guide.kind in ("land", "sea"):
        width = other.width if other.kind == "ridge" else 2 * other.radius
        far &= beyond_reach(other, 0) | beyond_reach(guide, 2 * width)
    assert (heights_of(after) == heights_of(before))[far].all()
    assert (after.sediment == before.sediment)[far].all()
    for peak in peaks_of(before):
        if far[distance_from(peak.position[::2]) < 0.015 * SIDE + CELL].all():
            assert peak in peaks_of(after)


@settings(max_examples=10)
@given(brushes(REACH))
def test_a_brush_does_what_a_terrains_does(brush):
    terrain = ct.Terrain(ct.constant(10))
    terrain.edit(brush.brush, *np.transpose(brush.points), radius=brush.radius)
    plain = ct.Heightmap(np.full(X.shape, 10.0), spacing=CELL)
    heights = heights_of(ct.World.landform(plain, guides=[brush]).add_shaping())
    assert abs(heights - terrain.height_at(X, Z)).max() < 1e-4


def test_a_crater_and_a_level_patch_are_in_the_finished_world():
    crater = g.Brush("crater", at=(-270, 170), radius=100, amount=15)
    patch = g.Brush("flatten", (-100, -500), radius=130, hardness=0.7)
    world = quiet_world(7, resolution=129, guides=[crater, patch], forests=False)
    bowl, level = distance_from(crater.points) < 100, distance_from(patch.points) < 90
    assert (heights_of(world) == heights_of(world.after("shaping")))[bowl].all()
    assert np.ptp(heights_of(world)[level]) == 0
    assert not world.water[bowl | level].any()


def test_summits_are_chosen_by_prominence():
    def cone(x, height):
        return height - 0.4 * np.hypot(X - x, Z)

    # The second is a shoulder, 12 m above its col, and the last rises on past the edge.
    cones = [cone(-960, 300), cone(-720, 228), cone(480, 120), cone(1600, 200)]
    world = ct.World.landform(ct.Heightmap(np.max([0 * X, *cones], axis=0), spacing=CELL))
    assert [peak.position for peak in world.places] == [(-960, 300, 0), (480, 120, 0)]
    assert len({peak.name for peak in world.places}) == 2


def test_a_summit_is_levelled_or_moved_even_by_its_id_in_a_draft():
    first, *others = peaks_of(shaped())
    removed = shaped(g.Remove(first.id))
    assert peaks_of(removed) == others
    assert heights_of(removed).max() < 0.75 * first.position[1]

    move = g.Move(first.id, (96, 480))
    (moved,) = [peak for peak in peaks_of(shaped(move)) if peak.id == first.id]
    assert moved == first._replace(position=(96, first.position[1], 480))
    finer = ct.World.landform(seed=7, resolution=257, guides=[move]).add_erosion().add_shaping()
    assert (first.id, first.name) in [(peak.id, peak.name) for peak in peaks_of(finer)]
    with pytest.raises(ct.ArgumentError, match="no place has the id"):
        shaped(g.Remove(first.id + 32))


def test_a_drawn_ridge_is_removed_or_moved_by_its_summit():
    ridge = g.Ridge([(0, 300), (500, 600)], height=250, name="Edge")
    assert (heights_of(shaped(ridge, g.Remove(g.place_id(ridge)))) == heights_of(shaped())).all()
    moved = shaped(ridge, g.Move(g.place_id(ridge), (960, -960)))
    assert ("Edge", (960, 250, -960)) in [(peak.name, peak.position) for peak in peaks_of(moved)]


@pytest.mark.parametrize(
    "guide",
    [
        g.Ridge([(-1e9, -1e9), (1e9, 1e9)], height=1e6, width=1),
        g.Ridge([(0, 0), (0, 0), (1e-300, 0)], height=[-1e6, 0, 1e6], width=1e6),
        g.Peak((1e9, 0)),
        g.Peak((0, 0), height=-1e6),
        g.Sea([(-1e9, -1e9), (1e9, -1e9), (0, 1e9)], roughness=2),
        g.Land([(0, 0), (1e-3, 0), (0, 1e-3)], add=True, height=1e6),
        g.Land(np.ones((4, 4)), add=True),
        g.Brush("lower", (0, 0), radius=1e6, amount=1e6),
    ],
)
@pytest.mark.parametrize("shape", [(2, 2), (9, 33)])
def test_extreme_values_give_finite_ground(guide, shape):
    ground = ct.Heightmap(np.full(shape, -3.0), spacing=10)
    world, _ = warnings_of(ct.World.landform(ground, sea_level=0, guides=[guide]).add_shaping)
    assert np.isfinite(heights_of(world)).all()


def test_a_ridge_that_dams_a_river_or_a_lake_warns_unless_the_water_is_drawn():
    z, x = np.mgrid[-640:641:10, -640:641:10]
    valley = ct.Heightmap(20 - 0.02 * x + 0.1 * abs(z), spacing=10)
    dam = g.Ridge([(200, -400), (200, 400)], height=70, width=160)

    def said(land, *guides):
        return warnings_of(lambda: ct.World.landform(land, guides=guides).add_water())

    world, (text,) = said(valley, dam)
    assert text.startswith("guides[0] (ridge): it dams the river")
    area = float(text.split(" floods ")[1].split()[0])
    assert area == pytest.approx(world.lakes[0].area / 1e4, rel=0.05)
    drained, (text,) = said(valley, dam, g.River([(-200, 0), (600, 0)]))
    assert "cuts a gorge" in text
    assert (drained.heightmap.heights - valley.heights)[x < 0].max() < 2  # Banks, and no silt.
    assert "dams" not in str(said(valley, dam, *world.layout[-1:])[1])

    hollow = ct.Heightmap(valley.heights - 12 * (np.hypot(x + 100, z) < 60), spacing=10)
    (old,) = said(hollow)[0].lakes
    world, (text,) = said(hollow, dam)
    rise = world.lakes[0].position[1] - old.position[1]
    assert f'dams the lake "{old.name}", which rises {rise:.1f} m' in text
