"""The nodes that geometry starts from, and those that wrap a mesh operation."""

import numpy as np
import pytest

import craton as ct
from craton.nodes import node, parameter
from support.common import assert_golden, peak_memory_of
from support.surfaces import mesh_digest

SHAPES = {
    "box": {"size": (1, 2, 3), "subdivisions": (2, 1, 3)},
    "capsule": {"radius": 0.3, "height": 2, "segments": 7, "rings": 2, "cap_rings": 3},
    "cylinder": {
        "radius": 1,
        "top_radius": 0,
        "height": 2,
        "segments": 5,
        "arc": 0.5,
        "caps": False,
    },
    "disc": {"radius": 2, "segments": 5, "arc": 0.3},
    "grid": {"size": (2, 3), "subdivisions": 4},
    "icosphere": {"radius": (1, 2, 3), "subdivisions": 2, "flat": True},
    "plane": {"size": 3, "subdivisions": (2, 5)},
    "sphere": {"radius": 2, "segments": 9, "rings": 3, "slice": 0.5},
    "torus": {"radius": 2, "tube_radius": 0.5, "segments": 5, "tube_segments": 4},
}


def lumpy():
    mesh = ct.shapes.sphere(segments=40)
    mesh.positions[:] += 0.05 * np.sin(9 * mesh.positions[:, ::-1])
    return mesh


@pytest.mark.parametrize("name", SHAPES)
def test_a_source_is_the_shape_of_its_name(name):
    for settings in ({}, SHAPES[name]):
        assert mesh_digest(node(name, **settings).build()) == mesh_digest(
            getattr(ct.shapes, name)(**settings)
        )


def test_sizes_may_be_expressions_and_counts_lose_their_fractions():
    size = parameter("size", 2.0)
    grid = node("grid", size=size, subdivisions=node("multiply", a=size, b=1.3))
    assert mesh_digest(grid.build(size=3)) == mesh_digest(ct.shapes.grid(3, subdivisions=3))
    with pytest.raises(ValueError, match=r"grid.*size"):
        grid.build(size=-1)


@pytest.mark.parametrize(
    "make",
    [
        lambda: node("sphere", segments=20_000),
        lambda: node("box", subdivisions=65_536),
        lambda: node("icosphere", subdivisions=2048),
        lambda: node("subdivide", geometry=node("box"), levels=12),
    ],
)
def test_too_many_vertices_are_refused_before_they_are_allocated(make):
    def attempt():
        with pytest.raises(ValueError, match="max_vertices"):
            make().build()

    assert peak_memory_of(attempt) < 1e6


def test_a_point_list_has_no_faces():
    points = np.arange(15, dtype=np.float32).reshape(5, 3)
    mesh = node("point_list", points=points).build()
    assert np.array_equal(mesh.positions, points)
    assert mesh.triangle_count == 0


@pytest.mark.parametrize("weighting", ["area", "angle", "equal"])
def test_normals_are_the_weighted_sums_of_the_faces(weighting):
    mesh = lumpy()
    corners = mesh.positions.astype(float)[mesh.indices]
    onward, back = np.roll(corners, -1, axis=1) - corners, np.roll(corners, 1, axis=1) - corners
    facings = np.cross(onward, back)
    areas = np.linalg.norm(facings, axis=2, keepdims=True)
    angles = np.arctan2(areas, (onward * back).sum(axis=2, keepdims=True))
    sums = np.zeros((mesh.vertex_count, 3))
    np.add.at(
        sums,
        mesh.indices,
        facings / areas * {"area": areas, "angle": angles, "equal": 1}[weighting],
    )
    sums[~sums.any(axis=1)] = 0, 1, 0
    found = node("compute_normals", geometry=mesh, weighting=weighting).build().normals
    np.testing.assert_allclose(found, sums / np.linalg.norm(sums, axis=1, keepdims=True), atol=1e-6)


@pytest.mark.parametrize("size", [1e-6, 1e9, 1e30])
@pytest.mark.parametrize("weighting", ["area", "angle", "equal"])
def test_normals_do_not_depend_on_size(size, weighting):
    box = ct.shapes.box()
    box.positions[:] *= size
    found = node("compute_normals", geometry=box, weighting=weighting).build().normals
    np.testing.assert_allclose(found, box.normals, atol=1e-6)


WRAPPERS = [
    ("shade", {}, ct.Mesh.smooth_shaded),
    ("shade", {"crease_angle": 0}, ct.Mesh.flat_shaded),
    ("weld", {}, ct.Mesh.welded),
    (
        "weld",
        {"tolerance": 0.1, "keep_seams": False},
        lambda mesh: mesh.welded(0.1, keep_seams=False),
    ),
    ("subdivide", {}, ct.Mesh.subdivided),
    ("subdivide", {"levels": 2, "smooth": False}, lambda mesh: mesh.subdivided(2, smooth=False)),
    ("flip", {}, ct.Mesh.flipped),
]


@pytest.mark.parametrize(("name", "settings", "method"), WRAPPERS)
def test_a_node_is_the_mesh_operation(name, settings, method):
    assert mesh_digest(node(name, geometry=lumpy(), **settings).build()) == mesh_digest(
        method(lumpy())
    )


@pytest.mark.parametrize("name", ["compute_normals", "shade", "weld", "subdivide", "flip"])
def test_nothing_gives_nothing_and_a_result_is_the_callers_own(name):
    assert node(name, geometry=node("merge")).build().vertex_count == 0
    graph = node(name, geometry=ct.shapes.box())
    before = mesh_digest(graph.build())
    graph.build().positions[:] = 0
    assert mesh_digest(graph.build()) == before


def test_golden_normals():
    graph = node("compute_normals", geometry=node("sphere", radius=(1, 2, 3)), weighting="equal")
    assert_golden(lambda: mesh_digest(graph.build()), "aa1de48313a8bc41")


def test_each_instance_may_have_its_own_size():
    boxes = node("instance_times", instance=node("box", size=node("instance_id") + 1), count=3)
    assert boxes.build().volume == pytest.approx(1 + 8 + 27)
