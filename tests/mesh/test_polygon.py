"""Triangulation, through extruded floor plans and the builder's polygons."""

import numpy as np
import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st

import craton as ct
from support.common import seeds
from support.shapes import area_of, assert_normals_agree, assert_watertight, volume_of

SQUARE = np.array([(0, 0), (1, 0), (1, 1), (0, 1)])


def shoelace(ring):
    x, z = np.transpose(ring)
    return abs(x @ np.roll(z, 1) - z @ np.roll(x, 1)) / 2


def assert_filled(outline, holes=()):
    """Caps that all face outwards and close the walls can neither overlap nor leave a gap."""
    mesh = ct.shapes.extruded_polygon(outline, 2, holes=holes)
    assert_watertight(mesh, handles=len(holes))
    assert_normals_agree(mesh)
    area = shoelace(outline) - sum(map(shoelace, holes))
    assert volume_of(mesh) == pytest.approx(2 * area, rel=1e-4)


def star(rng, count, least, most):
    angles = (np.arange(count) + rng.uniform(0, 0.4, count)) * 2 * np.pi / count
    points = np.column_stack([np.cos(angles), np.sin(angles)]) * rng.uniform(
        least, most, (count, 1)
    )
    return points[:: rng.choice([-1, 1])]


def turned(ring, angle):
    return ring @ np.array([[np.cos(angle), np.sin(angle)], [-np.sin(angle), np.cos(angle)]])


@given(seeds, st.integers(3, 80))
def test_concave_outlines_of_either_winding(seed, count):
    assert_filled(star(np.random.default_rng(seed), count, 0.1, 5))


@settings(max_examples=150)
@example(882, True, np.pi / 4)
@given(seeds, st.booleans(), st.sampled_from([0, np.pi / 2, np.pi / 4, 0.3]))
def test_holes_in_line_with_each_other_or_not(seed, square, angle):
    rng = np.random.default_rng(seed)
    cells = np.argwhere(rng.random((5, 5)) < 0.6) * 2 - 4
    holes = [turned(cell + (SQUARE if square else star(rng, 6, 0.2, 0.9)), angle) for cell in cells]
    assert_filled(turned(SQUARE * 16 - 8 if square else star(rng, 30, 8, 20), angle), holes)


@settings(max_examples=150)
@given(st.lists(st.integers(1, 4), min_size=1, max_size=12), st.floats(0, 7), st.integers(1, 3))
def test_corners_in_line_and_repeated(storeys, angle, repeats):
    floor = [(x, 0) for x in range(len(storeys), -1, -1)]
    skyline = [(x + side, z) for x, z in enumerate(storeys) for side in (0, 0.5, 1)]
    outline = np.repeat([*floor, *skyline, floor[0]], repeats, axis=0)
    assert_filled(turned(outline, angle))


@given(seeds, st.integers(5, 40))
def test_a_polygon_in_any_plane_faces_the_way_that_it_winds(seed, count):
    rng = np.random.default_rng(seed)
    outline = star(rng, count, 0.1, 5)
    corners = outline @ np.linalg.qr(rng.normal(size=(3, 3)))[0][:2] + rng.normal(size=3)
    builder = ct.MeshBuilder()
    builder.polygon(corners, two_sided=False)
    mesh = builder.to_mesh()
    assert_normals_agree(mesh)
    assert area_of(mesh) == pytest.approx(shoelace(outline), rel=1e-4)
    facing = np.cross(corners, np.roll(corners, -1, axis=0)).sum(axis=0) / 2
    np.testing.assert_allclose(mesh.normals @ facing, shoelace(outline), rtol=1e-5)


def test_a_tilted_pentagram_crosses_itself():
    angles = np.arange(5) * 4 * np.pi / 5
    corners = np.column_stack([np.cos(angles), np.sin(angles), np.sin(angles) / 2])
    with pytest.raises(ct.ArgumentError, match="crosses or touches itself"):
        ct.MeshBuilder().polygon(corners)


def test_a_spiral():
    t = np.linspace(1, 30, 400)
    outer, inner = (np.column_stack([np.cos(t), np.sin(t)]) * (t + gap)[:, None] for gap in (3, 0))
    assert_filled(np.vstack([outer, inner[::-1]]))


def test_random_scribbles_are_filled_or_refused():
    rng = np.random.default_rng(1)
    filled, refusals = 0, []
    for _ in range(1500):
        outline = rng.integers(0, 5, (rng.integers(4, 9), 2))
        try:
            assert_filled(outline)
            filled += 1
        except ct.ArgumentError as refusal:
            refusals.append(str(refusal))
    assert filled > 100
    assert all("crosses or touches itself" in text or "no area" in text for text in refusals)


@pytest.mark.parametrize(
    ("outline", "holes", "words"),
    [
        (SQUARE[[0, 2, 1, 3]], [], "the polygon crosses or touches itself: .* 1 and 0"),
        ([(0, 0), (1, 1), (3, 3)], [], "no area"),
        ([(1, 1)] * 3, [], "no area"),
        (SQUARE[:2], [], "at least 3 corners"),
        ([(0, 0), (1, 0), (np.nan, 1)], [], "corner 2"),
        (SQUARE, [SQUARE + 0.5], "hole 0 crosses or touches the polygon"),
        (SQUARE, [SQUARE + 2], "hole 0 lies outside the polygon"),
        (SQUARE * 9, [SQUARE * 5 + 1, SQUARE + 2], "hole 1 lies inside hole 0"),
        (SQUARE * 9, [SQUARE[:2] + 1], "hole 0 needs at least 3"),
        (SQUARE * 9, SQUARE + 1, "hole 0 must have the shape"),
        (None, [SQUARE], "need an outline"),
    ],
)
def test_bad_outlines_are_named(outline, holes, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.shapes.extruded_polygon(outline, holes=holes)


def test_the_limit_is_stated():
    with pytest.raises(ct.LimitError, match="limit of 10000"):
        ct.shapes.extruded_polygon(star(np.random.default_rng(0), 10_001, 1, 2))
