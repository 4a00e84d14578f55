from collections import defaultdict

import numpy as np
import pytest
from hypothesis import given, settings

import craton as ct
from support.common import assert_golden, seeds
from support.meshes import hills
from support.shapes import assert_normals_agree, assert_watertight, corners_of
from support.surfaces import mesh_digest


def loop_corners(positions, triangles):
    """Loop's scheme as a textbook has it, for a mesh with no seams."""
    opposites, neighbours = defaultdict(list), defaultdict(set)
    for triangle in triangles:
        for a, b, c in (np.roll(triangle, -turn) for turn in range(3)):
            opposites[frozenset((a, b))].append(c)
            neighbours[a] |= {b, c}

    def on_edge(a, b):
        far, ends = opposites[frozenset((a, b))], positions[a] + positions[b]
        return 3 / 8 * ends + positions[far].sum(axis=0) / 8 if len(far) == 2 else ends / 2

    def at_vertex(a):
        border = [b for b in neighbours[a] if len(opposites[frozenset((a, b))]) == 1]
        if border:
            return 3 / 4 * positions[a] + positions[border].sum(axis=0) / 8
        share = 5 / 8 - (3 / 8 + np.cos(2 * np.pi / len(neighbours[a])) / 4) ** 2
        return (1 - share) * positions[a] + share * positions[list(neighbours[a])].mean(axis=0)

    corners = []
    for a, b, c in triangles:
        ab, bc, ca = on_edge(a, b), on_edge(b, c), on_edge(c, a)
        corners += [
            [at_vertex(a), ab, ca],
            [at_vertex(b), bc, ab],
            [at_vertex(c), ca, bc],
            [ab, bc, ca],
        ]
    return np.array(corners)


SURFACES = {
    "box": ct.shapes.box,
    "grid": lambda: ct.shapes.grid(subdivisions=3),
    "sphere": lambda: ct.shapes.sphere(segments=7),
    "tube": lambda: ct.shapes.cylinder(segments=5, rings=2, caps=False),
}


@pytest.mark.parametrize("name", SURFACES)
@settings(max_examples=5)
@given(seeds)
def test_smoothing_follows_loops_rules_whatever_the_seams(name, seed):
    mesh = SURFACES[name]()
    waves = np.random.default_rng(seed).normal(size=(3, 3))
    mesh.positions[:] += 0.05 * np.sin(3 * mesh.positions @ waves)
    whole = mesh.welded(keep_seams=False)
    expected = loop_corners(whole.positions.astype(float), whole.indices)
    np.testing.assert_allclose(corners_of(mesh.subdivided()), expected, atol=1e-6)


def test_a_smoothed_box_is_closed_and_shaded_smooth():
    mesh = ct.shapes.box().subdivided(3)
    assert_watertight(mesh)
    assert_normals_agree(mesh)
    np.testing.assert_allclose(mesh.normals, mesh.smooth_shaded().normals, atol=1e-5)


def test_flat_subdivision_keeps_the_shape_and_interpolates():
    mesh = ct.shapes.box((1, 2, 3))
    mesh.uvs[:] = mesh.positions[:, :2]
    fine = mesh.with_tangents().subdivided(3, smooth=False)
    assert (fine.vertex_count, fine.triangle_count) == (6 * 9 * 9, 12 * 64)
    assert (fine.area, fine.volume) == pytest.approx((22, 6))
    assert np.array_equal(fine.positions[:24], mesh.positions)
    assert np.array_equal(fine.uvs, fine.positions[:, :2])
    assert fine.tangents is None


def test_three_faces_at_an_edge_make_a_crease():
    fins = ct.Mesh(
        [[0, 0, 0], [0, 1, 0], [1, 0, 0], [0, 0, 1], [2, 0, 2]], [[0, 1, 2], [0, 1, 3], [0, 1, 4]]
    )
    assert fins.subdivided().positions[[0, 1, 5]].tolist() == [[0, 0, 0], [0, 1, 0], [0, 0.5, 0]]


def test_no_levels_copy_and_no_triangles_stay_none():
    assert mesh_digest(hills().subdivided(0)) == mesh_digest(hills())
    assert ct.merge([]).subdivided(2).vertex_count == 0


def test_bad_input_is_refused():
    with pytest.raises(ValueError, match="levels"):
        hills().subdivided(13)
    with pytest.raises(ValueError, match="limit"):
        ct.shapes.sphere().subdivided(12)
    mesh = hills()
    mesh.positions[3] = np.nan
    with pytest.raises(ValueError, match="vertex 3"):
        mesh.subdivided()


def test_golden_subdivision():
    assert_golden(lambda: mesh_digest(hills().subdivided(2)), "a8eb7227d5a497bf")
