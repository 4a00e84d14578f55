import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import allocation_count, assert_golden, assert_same_bits, digest, seeds
from support.meshes import hills
from support.surfaces import bare, built, facings, mesh_digest, unit

SWELL = ct.noise("perlin", seed=3, frequency=0.4, fractal="fbm", octaves=3)


def rebuilt(mesh, **options):
    fresh = bare(mesh)
    fresh.refresh_normals(**options)
    return fresh


def test_golden_deformation():
    def make():
        water, planet = hills(150, 130), built("sphere", radius=3)
        ct.Deformer(water).displace(SWELL, (0.3, -7), amount=0.5)
        ct.Deformer(planet).displace(SWELL, along="normal")
        by_angle = rebuilt(planet, weighting="angle")
        return digest(*[mesh_digest(mesh).encode() for mesh in (water, planet, by_angle)])

    assert_golden(make, "91d561abbb9ec727")


@pytest.mark.parametrize("weighting", ["area", "angle", "equal"])
def test_a_normal_is_the_weighted_mean_of_its_faces(weighting):
    mesh = hills()
    corners = mesh.positions.astype(float)[mesh.indices]
    cosines = (unit(np.roll(corners, 1, 1) - corners) * unit(np.roll(corners, 2, 1) - corners)).sum(
        2
    )
    weights = {
        "area": np.linalg.norm(facings(mesh), axis=1)[:, None].repeat(3, 1),
        "angle": np.arccos(cosines),
        "equal": np.ones_like(cosines),
    }[weighting]
    sums = np.zeros((mesh.vertex_count, 3))
    np.add.at(sums, mesh.indices, weights[..., None] * unit(facings(mesh))[:, None])
    view = mesh.normals
    mesh.refresh_normals(weighting=weighting)
    np.testing.assert_allclose(view, unit(sums), atol=1e-6)


@given(st.lists(st.lists(st.integers(0, 53), max_size=6), max_size=4))
def test_refreshing_a_part_equals_a_rebuild(edits):
    mesh = rebuilt(hills())
    for moved in edits:
        mesh.positions[moved] += (0.1, -0.7, 0.05)
        mesh.refresh_normals(moved)
        assert_same_bits(mesh.normals, rebuilt(mesh).normals)


@pytest.mark.parametrize("moved", [[0, 1], slice(2), np.arange(54).reshape(6, 9) < 2])
def test_refreshing_a_part_touches_only_its_neighbours(moved):
    mesh = hills()
    mesh.normals[:] = 0
    mesh.refresh_normals([])
    mesh.refresh_normals(moved)
    near = np.unique(mesh.indices[(mesh.indices < 2).any(axis=1)])
    np.testing.assert_array_equal(np.flatnonzero(mesh.normals.any(axis=1)), near)


@given(seeds, st.lists(st.tuples(st.floats(-99, 99), st.floats(-99, 99)), min_size=1, max_size=3))
def test_displacing_in_place_equals_a_rebuild(seed, offsets):
    field, mesh = ct.noise(seed=seed, frequency=0.3), hills()
    deformer = ct.Deformer(mesh)
    x, y, z = mesh.positions.astype(float).T
    for dx, dz in offsets:
        deformer.displace(field, (dx, dz), amount=2)
    expected = ct.Mesh(np.column_stack([x, y + 2 * field(x + dx, z + dz), z]), mesh.indices)
    np.testing.assert_array_equal(mesh.positions, expected.positions)
    assert_same_bits(mesh.normals, rebuilt(expected).normals)
    np.testing.assert_array_equal(deformer.rest_positions, hills().positions)


@pytest.mark.parametrize(("along", "axis"), [("x", 0), ("y", 1), ("Z", 2)])
def test_an_offset_of_three_reads_the_field_in_3d(along, axis):
    mesh = hills()
    expected = mesh.positions.astype(float)
    expected[:, axis] += SWELL(*(expected + np.array([1, 2, 3])).T)
    ct.Deformer(mesh).displace(SWELL, (1, 2, 3), along=along)
    np.testing.assert_array_equal(mesh.positions, expected.astype(np.float32))


def test_a_displaced_ball_shows_no_seam():
    ball = built("sphere", radius=3)
    rest = ball.positions.astype(float)
    ct.Deformer(ball).displace(SWELL, along="normal", amount=0.5)
    np.testing.assert_allclose(np.linalg.norm(ball.positions, axis=1), 3 + SWELL(*rest.T) / 2, 1e-6)
    whole = rebuilt(bare(ball).welded(0))
    np.testing.assert_allclose(ball.normals[ball.indices], whole.normals[whole.indices], atol=1e-6)


def test_a_displaced_box_keeps_its_edges_sharp_and_closed():
    box = built("box")
    ct.Deformer(box).displace(ct.constant(3**0.5), along="normal")
    np.testing.assert_allclose(box.positions, 3 * built("box").positions, atol=1e-6)
    np.testing.assert_array_equal(box.normals, built("box").normals)


def test_the_two_sides_of_a_sheet_move_together():
    sheet = ct.merge([hills(), hills().flipped()])
    ct.Deformer(sheet).displace(SWELL, along="normal", amount=0.1)
    np.testing.assert_array_equal(*np.split(sheet.positions, 2))
    assert not np.array_equal(sheet.positions[:54], hills().positions)


def test_no_frame_after_the_first_allocates():
    mesh = hills(200, 200)
    deformer = ct.Deformer(mesh)

    def frame(time):
        deformer.displace(SWELL, (time, 0))
        deformer.displace(SWELL, (0, time, 0), along="normal")
        mesh.positions[100:300, 1] -= 1
        mesh.refresh_normals(slice(100, 300))
        mesh.refresh_normals()

    frame(0)
    before = allocation_count()
    for time in range(1, 4):
        frame(time)
    assert allocation_count() == before


def test_a_deformer_pickles_with_its_rest():
    deformer = ct.Deformer(bare(built("sphere")))
    deformer.displace(SWELL, along="normal")
    mesh, twin = pickle.loads(pickle.dumps((deformer.mesh, deformer)))
    assert twin.mesh is mesh
    assert mesh_digest(mesh) == mesh_digest(deformer.mesh)
    for each in (deformer, twin):
        each.displace(SWELL, (1, 2, 3), along="normal")
    assert mesh_digest(mesh) == mesh_digest(deformer.mesh)


@pytest.mark.parametrize(
    ("run", "words"),
    [
        (lambda d: d.displace(np.sin), "field must be a Field"),
        (lambda d: d.displace(SWELL, 1), r"offset must be \(x, z\) or \(x, y, z\)"),
        (lambda d: d.displace(SWELL, (np.nan, 0)), "offset"),
        (lambda d: d.displace(SWELL, along="up"), "along"),
        (lambda d: d.displace(ct.coordinate("x") * 1e38), "overflows"),
        (lambda d: d.displace(ct.coordinate("x") * 1e30, amount=1e15), "too far out"),
        (lambda d: d.mesh.refresh_normals([54]), "index 54, but there are only 54"),
        (lambda d: d.mesh.refresh_normals([-1]), "moved must hold whole numbers"),
        (lambda d: d.mesh.refresh_normals([True]), "1 flags for 54 vertices"),
    ],
)
def test_bad_input_is_named_and_moves_nothing(run, words):
    deformer = ct.Deformer(hills())
    with pytest.raises(ct.CratonError, match=words):
        run(deformer)
    assert mesh_digest(deformer.mesh) == mesh_digest(hills())


@pytest.mark.parametrize("moved", [None, [20]])
def test_a_nan_position_is_named_and_reaches_no_normal(moved):
    mesh = hills()
    mesh.positions[20, 0] = np.nan
    with pytest.raises(ct.ArgumentError, match="vertex 20"):
        mesh.refresh_normals(moved)
    assert np.isfinite(mesh.normals).all()
    with pytest.raises(ct.ArgumentError, match="vertex 20"):
        ct.Deformer(mesh)


def waves_by_hand(mesh):
    mesh.positions[:, 1] = np.sin(mesh.positions[:, 0])
    mesh.refresh_normals()


def waves_by_deformer(mesh):
    ct.Deformer(mesh).displace(ct.coordinate("x").sin())


def waves_by_ribbon(mesh):
    paths = mesh.positions.reshape(5, 201, 3).copy()
    paths[..., 1] = np.sin(paths[..., 0])
    ct.shapes.update_ribbon(mesh, paths)


@pytest.mark.parametrize("bend", [waves_by_hand, waves_by_deformer, waves_by_ribbon])
def test_tangents_follow_the_surface_as_it_bends(bend):
    z, x = np.mgrid[0:1:5j, 0:6:201j]
    mesh = ct.shapes.ribbon(np.dstack([x, 0 * x, z])).with_tangents()
    hands = mesh.tangents[:, 3].copy()
    bend(mesh)
    slope = np.cos(x.ravel())
    along = np.column_stack([np.ones_like(slope), slope, 0 * slope]) / np.hypot(1, slope)[:, None]
    np.testing.assert_allclose(mesh.tangents, np.column_stack([along, hands]), atol=0.02)


def test_tangents_without_uvs_are_made_square_to_the_normals():
    mesh = ct.Mesh([[0, 0, 0], [0, 0, 1], [1, 0, 0]], tangents=[[1, 0, 0, -1]] * 3)
    mesh.positions[2, 1] = 1
    mesh.refresh_normals()
    np.testing.assert_allclose(mesh.tangents, [[0.5**0.5, 0.5**0.5, 0, -1]] * 3, atol=1e-6)
