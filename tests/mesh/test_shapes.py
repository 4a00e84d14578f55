"""The shapes, against geometry worked out by formula."""

from math import pi, sin, sqrt

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from craton import shapes
from support.common import allocation_count, assert_golden, assert_same_bits, digest, odd_layouts
from support.meshes import arrays_of
from support.shapes import (
    area_of,
    assert_normals_agree,
    assert_watertight,
    corners_of,
    facings_of,
    volume_of,
)

NAMES = [name for name in shapes.__all__ if name != "update_ribbon"]

lengths = st.floats(0.1, 20)
segments = st.integers(3, 24)
rings = st.integers(1, 5)


def unit_polygon_area(sides):
    return sides / 2 * sin(2 * pi / sides)


def turned_volume(radii, heights, sides):
    """Of a stack of frustums of a regular pyramid."""
    a, b = np.asarray(radii[:-1]), np.asarray(radii[1:])
    return unit_polygon_area(sides) * abs(np.sum((a * a + a * b + b * b) * np.diff(heights))) / 3


def assert_solid(mesh, volume, handles=0, within=1e-4):
    assert_watertight(mesh, handles)
    assert_normals_agree(mesh)
    assert volume_of(mesh) == pytest.approx(volume, rel=within)


def assert_same_mesh(a, b):
    for name, array in arrays_of(a).items():
        assert_same_bits(array, getattr(b, name))


@pytest.mark.parametrize("name", NAMES)
def test_each_shape_works_with_no_arguments(name):
    mesh = getattr(shapes, name)()
    assert_normals_agree(mesh)
    assert 1 <= np.ptp(mesh.positions, axis=0).max() <= 1.25
    assert np.all(np.ptp(mesh.uvs, axis=0) >= 0.99)
    assert np.abs(mesh.uvs - 0.5).max() <= (0.6 if name == "icosphere" else 0.5)


@pytest.mark.parametrize("name", NAMES)
def test_no_texture_is_mirrored(name):
    uvs = (mesh := getattr(shapes, name)()).uvs[mesh.indices]
    upright = np.stack([uvs[..., 0], -uvs[..., 1], 0 * uvs[..., 0]], axis=-1)
    assert facings_of(upright)[:, 2].min() > 0


@pytest.mark.parametrize(
    "name", ["plane", "disc", "sphere", "icosphere", "cylinder", "capsule", "lathe"]
)
def test_the_top_of_a_texture_is_at_the_top(name):
    mesh = getattr(shapes, name)()
    side = np.abs(mesh.normals[:, 1]) < 0.99
    assert np.corrcoef(mesh.positions[side, 1], mesh.uvs[side, 1])[0, 1] < -0.95


@given(st.tuples(lengths, lengths, lengths), st.tuples(rings, rings, rings))
def test_box(size, subdivisions):
    mesh = shapes.box(size, subdivisions=subdivisions)
    assert_solid(mesh, np.prod(size))
    np.testing.assert_array_equal(mesh.positions.max(axis=0), np.float32(size) / 2)


@given(lengths, lengths, rings, rings, segments)
def test_flat_shapes(width, depth, across, down, sides):
    for mesh, area, normal in [
        (shapes.plane((width, depth), subdivisions=(across, down)), width * depth, (0, 0, 1)),
        (shapes.grid((width, depth), subdivisions=(across, down)), width * depth, (0, 1, 0)),
        (shapes.disc(width, segments=sides), width**2 * unit_polygon_area(sides), (0, 0, 1)),
    ]:
        assert_normals_agree(mesh)
        assert np.all(mesh.normals == normal)
        assert area_of(mesh) == pytest.approx(area, rel=1e-5)


@given(st.tuples(lengths, lengths, lengths), segments, st.integers(2, 12))
def test_sphere(radii, sides, count):
    angles = np.linspace(0, pi, count + 1)
    volume = np.prod(radii) * turned_volume(np.sin(angles), np.cos(angles), sides)
    mesh = shapes.sphere(radii, segments=sides, rings=count)
    assert_watertight(mesh)
    assert volume_of(mesh) == pytest.approx(volume, rel=1e-5)
    gradients = mesh.positions / np.square(radii)
    np.testing.assert_allclose(
        mesh.normals, gradients / np.linalg.norm(gradients, axis=1, keepdims=True), atol=1e-5
    )
    assert_normals_agree(shapes.sphere(radii[0], segments=sides, rings=count))


@given(lengths, st.integers(2, 8), st.booleans())
def test_icosphere(radius, subdivisions, flat):
    edge = radius / sin(2 * pi / 5)
    assert_solid(shapes.icosphere(radius, subdivisions=1), 5 * (3 + sqrt(5)) / 12 * edge**3)
    mesh = shapes.icosphere(radius, subdivisions=subdivisions, flat=flat)
    assert_solid(mesh, 4 / 3 * pi * radius**3, within=0.6 / subdivisions**2)
    np.testing.assert_allclose(np.linalg.norm(mesh.positions, axis=1), radius, rtol=1e-6)


@given(lengths, lengths, lengths, segments, rings)
def test_cylinder_and_cone(radius, top, height, sides, count):
    steps = {"segments": sides, "rings": count}
    for mesh, radii in [
        (shapes.cylinder(radius, height, **steps), (radius, radius)),
        (shapes.cylinder(radius, height, top_radius=top, **steps), (radius, top)),
        (shapes.cylinder(0, height, top_radius=top, **steps), (0, top)),
        (shapes.cone(radius, height, **steps), (radius, 0)),
    ]:
        assert_solid(mesh, turned_volume(radii, (0, height), sides))


@given(lengths, st.just(0) | lengths, segments, rings, rings)
def test_capsule(radius, straight, sides, count, cap_rings):
    angles = np.linspace(0, pi, 2 * cap_rings + 1)
    ends = radius**3 * turned_volume(np.sin(angles), np.cos(angles), sides)
    mesh = shapes.capsule(
        radius, 2 * radius + straight, segments=sides, rings=count, cap_rings=cap_rings
    )
    assert_solid(mesh, ends + unit_polygon_area(sides) * radius**2 * straight)


@given(lengths, st.floats(0.05, 0.9), segments, segments)
def test_torus(radius, share, sides, tube_sides):
    mesh = shapes.torus(radius, share * radius, segments=sides, tube_segments=tube_sides)
    section = unit_polygon_area(tube_sides) * (share * radius) ** 2
    assert_solid(mesh, 2 * unit_polygon_area(sides) * radius * section, handles=1)


@given(st.lists(st.tuples(lengths, lengths), min_size=2, max_size=8), segments, st.booleans())
def test_lathe_takes_its_profile_in_either_order(steps, sides, downwards):
    radii, rises = np.transpose(steps)
    profile = np.column_stack([radii, np.cumsum(rises)])
    mesh = shapes.lathe(profile[::-1] if downwards else profile, segments=sides)
    assert_solid(mesh, turned_volume(radii, profile[:, 1], sides))


def test_lathe_closes_poles_and_rings_that_rounding_left_open():
    angles = np.linspace(0, pi, 33)
    ball = shapes.lathe(np.column_stack([np.sin(angles), np.cos(angles)]), segments=64)
    assert_solid(ball, 4 / 3 * pi, within=0.01)
    ring = shapes.lathe(np.column_stack([3 + np.cos(2 * angles), np.sin(2 * angles)]), segments=64)
    assert_solid(ring, 6 * pi**2, handles=1, within=0.01)


def test_lathe_shades_sharp_bends_as_edges():
    profile = [(1, 0), (2, 0), (2, 0), (2, 1), (1, 1), (1, 0)]
    assert_solid(shapes.lathe(profile, segments=4), 6, handles=1)
    assert set(shapes.lathe(profile).normals[:, 1].tolist()) == {-1, 0, 1}
    np.testing.assert_allclose(
        np.abs(shapes.lathe(profile, crease_angle=2).normals[:, 1]), sqrt(0.5)
    )


@given(
    st.tuples(*[st.integers(-3, 3)] * 3).filter(any),
    st.lists(lengths, min_size=2, max_size=5),
    segments,
)
def test_a_straight_tube_is_a_stack_of_frustums(direction, radii, sides):
    along = 40 * np.arange(len(radii))
    mesh = shapes.tube(np.outer(along, direction), radii, segments=sides)
    assert_solid(mesh, turned_volume(radii, along * np.linalg.norm(direction), sides))


@pytest.mark.parametrize("repeats_first", [False, True])
def test_a_knotted_tube_meets_itself_without_a_twist(repeats_first):
    t = np.linspace(0, 2 * pi, 200, endpoint=False)
    path = np.column_stack(
        [np.sin(t) + 2 * np.sin(2 * t), np.cos(t) - 2 * np.cos(2 * t), np.sin(3 * t)]
    )
    loop = np.vstack([path, path[:1]])
    steps = np.linalg.norm(np.diff(loop, axis=0), axis=1)
    mesh = shapes.tube(loop if repeats_first else path, 0.2, segments=12, closed=True)
    assert_solid(mesh, unit_polygon_area(12) * 0.04 * steps.sum(), handles=1, within=0.01)
    strides = np.linalg.norm(np.diff(mesh.positions.reshape(201, 13, 3), axis=0), axis=2)
    assert np.max(strides / steps[:, None]) < 1.25


def test_a_tube_passes_over_repeated_points():
    path = np.array([(0, 0, 0), (0, 2, 0), (1, 3, 0)])
    assert_same_mesh(shapes.tube(np.repeat(path, 2, axis=0)), shapes.tube(path))


def test_a_ribbon_closed_both_ways_is_a_torus():
    torus = shapes.torus(segments=24, tube_segments=12)
    paths = torus.positions.reshape(13, 25, 3)[:-1, :-1]
    mesh = shapes.ribbon(paths, close_paths=True, close_ends=True)
    assert_solid(mesh, volume_of(torus), handles=1)
    np.testing.assert_allclose(mesh.normals, torus.normals, atol=1e-5)


def test_a_path_that_shrinks_to_a_point_still_has_normals():
    fan = shapes.ribbon([[(0, 1, 0)] * 3, [(-1, 0, 0), (0, 0, 0), (1, 0, 0)]])
    assert np.all(fan.normals == (0, 0, 1))
    assert fan.uvs[:, 0].tolist() == [0, 0.5, 1] * 2


@given(st.integers(0, 999), st.integers(3, 9), st.integers(3, 9), st.booleans(), st.booleans())
def test_updating_a_ribbon_equals_a_rebuild_and_allocates_nothing(
    seed, count, points, close_paths, close_ends
):
    options = {"close_paths": close_paths, "close_ends": close_ends}
    paths = np.random.default_rng(seed).normal(size=(count, points, 3)).astype(np.float32)
    mesh = shapes.ribbon(np.zeros_like(paths), **options)
    positions, before = mesh.positions, allocation_count()
    shapes.update_ribbon(mesh, paths, **options)
    assert allocation_count() == before
    rebuilt = shapes.ribbon(paths, **options)
    assert_same_mesh(mesh, rebuilt)
    assert_same_bits(positions, rebuilt.positions)


def test_a_ribbon_can_be_updated_from_its_own_positions():
    mesh = shapes.ribbon()
    paths = mesh.positions.reshape(2, -1, 3)
    paths[0, :, 1] += 1
    expected = shapes.ribbon(paths.copy())
    shapes.update_ribbon(mesh, paths)
    assert_same_mesh(mesh, expected)


def test_a_refused_update_changes_nothing():
    paths = np.arange(36.0).reshape(3, 4, 3) ** 2
    mesh = shapes.ribbon(paths)
    spoiled = paths + 1
    spoiled[2, 3, 0] = np.nan
    for wrong, words in [
        (spoiled, "point 3 of path 2"),
        (paths.reshape(4, 3, 3), "not a ribbon of 4 paths"),
        (paths[:2], "not a ribbon of 2 paths"),
    ]:
        with pytest.raises(ct.ArgumentError, match=words):
            shapes.update_ribbon(mesh, wrong)
    assert_same_mesh(mesh, shapes.ribbon(paths))


def test_points_may_come_in_any_layout():
    path = np.array([(0, 0, 0), (0, 2, 0), (1, 3, 0)])
    for make, points in [
        (shapes.tube, path),
        (shapes.lathe, path[:, :2]),
        (shapes.extruded_polygon, path[:, :2]),
        (shapes.ribbon, np.stack([path, path + 1])),
    ]:
        for layout in odd_layouts(points).values():
            assert_same_mesh(make(layout), make(points))


@pytest.mark.parametrize("scale", [1e-6, 1e9])
def test_the_extremes_of_size_stay_closed(scale):
    for mesh in (
        shapes.box(scale),
        shapes.sphere(scale),
        shapes.icosphere(scale),
        shapes.cone(scale, scale),
    ):
        assert_watertight(mesh)
        assert_normals_agree(mesh)
        assert np.abs(corners_of(mesh)).max() <= np.float32(scale)


@pytest.mark.parametrize(
    ("name", "options", "words"),
    [
        ("box", {"size": (1, -1, 1)}, "size must be .* got -1"),
        ("grid", {"size": (1, 2, 3)}, "size takes one number or 2"),
        ("plane", {"subdivisions": 1.5}, "whole number"),
        ("disc", {"arc": pi}, "arc must be .* to 1"),
        ("sphere", {"radius": np.nan}, "radius must be"),
        ("sphere", {"segmnts": 4}, "did you mean 'segments'"),
        ("cylinder", {"segments": 2}, "segments must be at least 3"),
        ("cylinder", {"radius": 0}, "wider end"),
        ("capsule", {"radius": 1, "height": 1}, "at least 2, got 1"),
        ("ribbon", {"paths": [[(0, 0, 0), (1, 0, 0)]]}, "at least 2 paths"),
        ("ribbon", {"paths": [[(0, 0, 0)], []]}, "regular array"),
        ("ribbon", {"close_ends": True}, "at least 3 paths"),
        ("tube", {"path": [(0, 0), (1, 1)]}, r"shape \(points, 3\)"),
        ("tube", {"path": np.zeros((0, 3))}, r"got \(0, 3\)"),
        ("tube", {"path": np.zeros((4, 3))}, "2 different points"),
        ("tube", {"path": [(0, 0, 0), (np.inf, 0, 0)]}, "point 1 of the path"),
        ("tube", {"path": [(0, 0, 0), (1, 0, 0), (0, 0, 0)]}, "straight back at point 1"),
        ("tube", {"path": [(0, 0, 0), (3, 0, 0), (1, 0, 0)]}, "straight back at point 1"),
        ("tube", {"path": np.eye(3), "radius": [1, 2]}, "one for each point"),
        ("tube", {"path": np.eye(3), "radius": [1, 2, -1]}, "point 2 .* radius"),
        ("tube", {"path": np.eye(3), "radius": [0, 0, 0]}, "radius above 0"),
        ("tube", {"path": np.zeros((2, 3)), "radius": [1, 2]}, "radii differ"),
        ("lathe", {"profile": [(1, 0), (-1, 1)]}, "point 1 .* radius"),
        ("lathe", {"profile": [(0, 0), (0, 1)]}, "off the axis"),
    ],
)
def test_bad_input_is_named(name, options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        getattr(shapes, name)(**options)


def test_too_fine_a_shape_is_refused():
    with pytest.raises(ct.LimitError, match="past the limit"):
        shapes.sphere(segments=65536)


GOLDEN = {
    "box": "925fabf0e551bb5b",
    "capsule": "294ebe525213df8d",
    "cone": "729a1328d9571d83",
    "cylinder": "1874387a064a2708",
    "disc": "d142cc05b525a67e",
    "extruded_polygon": "4ea6ce003bbef6a4",
    "grid": "7ab6e8dde97e6768",
    "icosphere": "02518257e9f83f32",
    "lathe": "6d7f9660a3aabb18",
    "plane": "07611e5ba17797bb",
    "ribbon": "9c0f60892dc85d15",
    "sphere": "c8605b3d6347de0e",
    "torus": "9025de1205c905f5",
    "tube": "9563c059d67acb90",
}


@pytest.mark.parametrize("name", NAMES)
def test_golden(name):
    assert_golden(lambda: digest(*arrays_of(getattr(shapes, name)()).values()), GOLDEN[name])
