import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, digest, seeds
from support.meshes import hills
from support.surfaces import agreement, bare, built, facings, mesh_digest, transforms, unit

OPERATIONS = {
    "transformed": lambda mesh: mesh.transformed((1, 2, 3), (0.3, 0.5, 0.7), (1, -2, 3)),
    "flipped": ct.Mesh.flipped,
    "welded": ct.Mesh.welded,
    "welded over seams": lambda mesh: mesh.welded(0.8, keep_seams=False),
    "smooth": ct.Mesh.smooth_shaded,
    "creased": lambda mesh: mesh.smooth_shaded(0.4),
    "flat": ct.Mesh.flat_shaded,
    "tangents": ct.Mesh.with_tangents,
    "merged": lambda mesh: ct.merge([mesh, bare(mesh)]),
}


def soup(mesh):
    return ct.Mesh(mesh.positions[mesh.indices.ravel()])


def test_golden_operations():
    def make():
        return digest(*[mesh_digest(run(hills())).encode() for run in OPERATIONS.values()])

    assert_golden(make, "532536347fc36f28")


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_operation_leaves_its_mesh_alone_and_refuses_nan(name):
    mesh = hills()
    OPERATIONS[name](mesh).positions[:] = 0
    assert mesh_digest(mesh) == mesh_digest(hills())
    mesh.positions[7, 1] = np.nan
    with pytest.raises(ct.ArgumentError, match="positions must be finite, but vertex 7"):
        OPERATIONS[name](mesh)


@pytest.mark.parametrize("name", OPERATIONS)
def test_an_empty_mesh_stays_empty(name):
    mesh = OPERATIONS[name](ct.MeshBuilder().to_mesh())
    assert (mesh.vertex_count, mesh.area, mesh.volume, mesh.bounds.any()) == (0, 0, 0, False)


@pytest.mark.parametrize("measure", ["bounds", "area", "volume"])
def test_a_box_has_its_measures_however_far_out(measure):
    mesh = built("box", (1e6, -2e6, 0), (2, 4, 6))
    expected = {"bounds": [[1e6 - 1, -2e6 - 2, -3], [1e6 + 1, -2e6 + 2, 3]], "area": 88}
    np.testing.assert_array_equal(getattr(mesh, measure), expected.get(measure, 48))
    mesh.positions[3] = np.inf
    with pytest.raises(ct.ArgumentError, match="vertex 3"):
        getattr(mesh, measure)


def test_a_transform_scales_then_turns_then_moves():
    mesh = ct.Mesh(np.eye(3)).transformed((10, 0, 0), np.pi / 2, (2, 3, 4))
    np.testing.assert_allclose(mesh.positions, [[10, 0, -2], [10, 3, 0], [14, 0, 0]], atol=1e-6)


@given(transforms)
def test_a_transformed_solid_faces_out_and_its_tangents_follow(transform):
    mesh = built("box", size=(1, 2, 3)).with_tangents().transformed(**transform)
    assert mesh.volume == pytest.approx(6 * abs(np.prod(transform["scale"])), rel=1e-3)
    assert agreement(mesh) > 0.9999
    np.testing.assert_allclose(mesh.tangents, mesh.with_tangents().tangents, atol=1e-3)


def test_flipping_turns_a_solid_inside_out():
    box = built("box").with_tangents()
    room = box.flipped()
    assert (room.volume, agreement(room)) == (-1, 1)
    np.testing.assert_array_equal(room.tangents, room.with_tangents().tangents)
    assert mesh_digest(room.flipped()) == mesh_digest(box)


def test_merging_fills_in_what_a_mesh_lacks():
    lamp = built("box", material=ct.Material("red", glow=2)).with_tangents()
    plain = bare(built("box", (3, 0, 0), 2))
    mesh = ct.merge([lamp, plain])
    np.testing.assert_array_equal(mesh.indices, np.vstack([lamp.indices, plain.indices + 24]))
    assert (mesh.volume, agreement(mesh), mesh.tangents) == (9, 1, None)
    assert (mesh.colors[24:] == built("box").colors).all()
    assert mesh.surfaces[:, 1].tolist() == [2] * 24 + [0] * 24
    assert ct.merge([lamp, lamp]).tangents is not None
    assert ct.merge([plain, plain]).normals is None
    assert ct.merge([]).vertex_count == 0


def test_welding_keeps_or_closes_seams():
    box = built("box")
    assert ct.merge([box, box]).welded().vertex_count == 24
    closed = box.welded(keep_seams=False)
    assert (closed.vertex_count, closed.volume) == (8, 1)
    np.testing.assert_allclose(closed.normals, unit(closed.positions), atol=1e-6)
    assert ct.Mesh([[0.0, 0, 0], [-0.0, 0, 0], [1, 0, 0]]).welded(0).indices.shape == (0, 3)


@given(seeds, st.floats(0.01, 1))
def test_welding_equals_comparing_every_pair(seed, tolerance):
    points = np.random.default_rng(seed).uniform(-1, 1, (90, 3)).astype(np.float32)
    kept, targets = [], []
    for point in points.astype(float):
        near = [i for i, other in enumerate(kept) if np.linalg.norm(point - other) <= tolerance]
        targets.append(near[0] if near else len(kept))
        kept += [] if near else [point]
    mesh = ct.Mesh(points).welded(tolerance)
    np.testing.assert_array_equal(mesh.positions, kept)
    triangles = np.reshape(targets, (-1, 3)).tolist()
    assert mesh.indices.tolist() == [corners for corners in triangles if len(set(corners)) == 3]


@given(transforms, st.floats(0, np.pi))
def test_normals_agree_with_the_winding_at_any_crease_angle(transform, angle):
    mesh = built("sphere", segments=16).transformed(**transform | {"scale": transform["scale"][0]})
    shaded = bare(mesh).smooth_shaded(angle)
    assert agreement(shaded) > 0.9
    np.testing.assert_array_equal(shaded.positions[shaded.indices], mesh.positions[mesh.indices])
    np.testing.assert_array_equal(shaded.positions[: mesh.vertex_count], mesh.positions)


def test_smooth_normals_cross_seams():
    ball = soup(built("sphere", segments=32)).smooth_shaded()
    np.testing.assert_allclose(ball.normals, unit(ball.positions), atol=0.01)
    box = built("box").smooth_shaded()
    np.testing.assert_allclose(box.normals, unit(box.positions), atol=1e-6)


def test_a_crease_angle_keeps_a_cylinder_round_and_its_rims_sharp():
    cylinder = built("cylinder", segments=12)
    mesh = bare(cylinder).welded().smooth_shaded(1)
    assert mesh.vertex_count == 4 * 12 + 2
    expected = cylinder.normals[cylinder.indices]
    np.testing.assert_allclose(mesh.normals[mesh.indices], expected, atol=1e-6)


def test_flat_faces_have_their_own_normals():
    assert agreement(hills().flat_shaded()) > 1 - 1e-6
    assert bare(built("box")).welded().flat_shaded().vertex_count == 24


def test_the_two_sides_of_a_sheet_are_smoothed_apart():
    ground = hills()
    front, back = np.split(ct.merge([ground, ground.flipped()]).smooth_shaded().normals, 2)
    np.testing.assert_allclose(front, ground.smooth_shaded().normals, atol=1e-6)
    np.testing.assert_allclose(back, -front, atol=1e-6)


@pytest.mark.parametrize("scale", [1e-30, 1e-4, 1, 1e30])
def test_degenerate_triangles_and_unused_vertices_get_unit_normals(scale):
    points = np.array([[0, 0, 0], [1, 0, 0], [0, 1, 0], [2, 0, 0], [5, 5, 5]]) * scale
    mesh = ct.Mesh(points, [[0, 1, 3], [0, 1, 2], [2, 2, 2]], uvs=np.zeros((5, 2)))
    expected = [[0, 0, 1]] * 3 + [[0, 1, 0]] * 2
    assert mesh.smooth_shaded().normals.tolist() == expected
    assert mesh.flat_shaded().normals.tolist() == expected
    assert built("mesh", mesh).normals.tolist() == expected
    for weighting in ("area", "angle", "equal"):
        mesh.refresh_normals(weighting=weighting)
        assert mesh.normals.tolist() == expected
    assert mesh.with_tangents().tangents.tolist() == [[1, 0, 0, 1]] * 5


def test_tangents_run_along_u_and_their_bitangents_up_the_picture():
    mesh = built("sphere", segments=32).with_tangents()
    assert abs((mesh.tangents[:, :3] * mesh.normals).sum(axis=1)).max() < 1e-6
    sides = np.diff(mesh.positions[mesh.indices], axis=1)
    along_u, along_v = unit(
        np.linalg.solve(np.diff(mesh.uvs[mesh.indices], axis=1), sides)
    ).swapaxes(0, 1)
    tangents, normals = mesh.tangents[mesh.indices[:, 0]], unit(facings(mesh))
    assert (tangents[:, :3] * along_u).sum(axis=1).min() > 0.95
    assert (np.cross(normals, tangents[:, :3]) * tangents[:, 3:] * along_v).sum(axis=1).max() < -0.9


def test_mirrored_uvs_split_their_seam():
    points = [[0, 0, 0], [0, 1, 0], [1, 0, 0], [-1, 0, 0]]
    mesh = ct.Mesh(points, [[0, 2, 1], [0, 1, 3]], uvs=[[0, 1], [0, 0], [1, 1], [1, 1]])
    mesh = mesh.flat_shaded().with_tangents()
    assert mesh.tangents[mesh.indices].tolist() == [[[1, 0, 0, 1]] * 3, [[-1, 0, 0, -1]] * 3]


def test_every_attribute_is_copied_and_pickled():
    mesh = built("box", material=ct.Material("red", 0.5, 7)).with_tangents()
    assert mesh_digest(mesh.copy()) == mesh_digest(mesh)
    assert mesh_digest(pickle.loads(pickle.dumps(mesh))) == mesh_digest(mesh)
    assert not np.shares_memory(mesh.copy().positions, mesh.positions)


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda mesh: mesh.transformed(scale=(1, 0, 1)), "scale"),
        (lambda mesh: mesh.transformed(rotation=np.nan), "rotation"),
        (lambda mesh: mesh.welded(-1), "tolerance"),
        (lambda mesh: mesh.smooth_shaded(30), "crease_angle must be 0 to 3.14"),
        (lambda mesh: bare(mesh).flat_shaded().with_tangents(), "has no uvs"),
        (lambda mesh: ct.merge([mesh, None]), "mesh 1 must be a Mesh"),
        (ct.merge, "a list of meshes, got Mesh"),
        (lambda mesh: setattr(mesh, "surfaces", [[2, 0]] * 24), "vertex 0: gloss must be 0 to 1"),
        (lambda mesh: setattr(mesh, "tangents", [[1, 0, 0, 1]]), "1 tangents for 24 vertices"),
    ],
)
def test_bad_input_is_named(run, words):
    with pytest.raises(ct.ArgumentError, match=words):
        run(built("box"))
