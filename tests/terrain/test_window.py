"""The moving window: each of its promises."""

import pickle

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import allocation_count, assert_golden, assert_same_bits, digest

LAND = 30 * ct.noise("perlin", seed=4, frequency=0.03, fractal="fbm", octaves=3)
places = st.sampled_from([0.0, -777.3, 1e9, -1e9])
diagonals = st.sampled_from(["northeast", "northwest"])


def numbered_map():
    z, x = np.mgrid[:3, :5]
    return ct.Heightmap(x + 100 * z, spacing=(2, 3))


def in_world(window):
    return (window.mesh.positions.astype(np.float64) + window.origin).T


def steps(window, axis):
    return np.diff(np.unique(window.mesh.positions[:, axis])).tolist()


def test_it_has_sixty_quads_a_side_that_face_up():
    mesh = ct.MovingWindow(LAND).mesh
    assert (mesh.vertex_count, mesh.triangle_count) == (61 * 61, 2 * 60 * 60)
    a, b, c = mesh.positions[mesh.indices.T]
    assert np.all(np.cross(b - a, c - a)[:, 1] > 0)


@given(places, st.integers(0, 200), st.sampled_from([0.25, 1, 3]))
def test_its_vertices_lie_on_the_field_round_the_camera(place, altitude, spacing):
    window = ct.MovingWindow(LAND, (9, 12), spacing=spacing, lod_limits=[2])
    window.update(place, altitude, -place)
    x, y, z = in_world(window)
    assert_same_bits(y.astype(np.float32), LAND(x, z))
    assert np.abs(np.subtract(window.origin, (place, 0, -place))).max() <= window.lod * spacing


@pytest.mark.parametrize("source", [LAND, numbered_map(), ct.Terrain(LAND, colors=True)])
def test_it_is_updated_in_place_and_allocates_nothing(source):
    window = ct.MovingWindow(source, hook=lambda vertices: None)
    positions, indices = window.mesh.positions, window.mesh.indices.copy()
    first, before = positions.copy(), allocation_count()
    for step in range(1, 20):
        window.lod_limits = [step]
        assert window.update(step**7, 13 * step, -9 * step)
    assert allocation_count() == before
    assert np.shares_memory(positions, window.mesh.positions)
    assert not np.array_equal(positions, first)
    assert_same_bits(window.mesh.indices, indices)


@given(places)
def test_a_data_map_wraps(place):
    window = ct.MovingWindow(numbered_map(), 14, edge="wrap")
    window.update(place, 0, place)
    x, y, z = in_world(window)
    np.testing.assert_array_equal(y, x / 2 % 5 + 100 * (z / 3 % 3))


def test_a_data_map_may_be_clamped_with_its_texture_corner_to_corner():
    window = ct.MovingWindow(numbered_map(), 30)
    window.update(-11, 0, 14)
    x, y, z = in_world(window)
    np.testing.assert_array_equal(y, (x / 2).clip(0, 4) + 100 * (z / 3).clip(0, 2))
    np.testing.assert_allclose(window.mesh.uvs.T, [x / 8, z / 6], atol=1e-6)


@given(places)
def test_a_texture_stays_on_the_ground(place):
    window = ct.MovingWindow(LAND, 8, texture_size=(10, 7))
    window.update(place, 60, place + 33)
    x, _, z = in_world(window)
    repeats = np.array([x / 10, z / 7]) - window.mesh.uvs.T
    np.testing.assert_allclose(repeats, np.broadcast_to(repeats[:, :1].round(), (2, 81)), 0, 1e-6)


@pytest.mark.parametrize(("y", "lod"), [(-80, 1), (0, 1), (49.9, 1), (50, 2), (260, 6)])
def test_lod_rises_with_altitude(y, lod):
    window = ct.MovingWindow(LAND, 4)
    window.update(0, y, 0)
    assert window.lod == lod
    assert steps(window, 0) == steps(window, 2) == [lod] * 4


def test_the_caller_may_choose_the_lod():
    window = ct.MovingWindow(LAND, 4, lod=2, lod_altitude=10)
    for camera_lod, lod in (None, 5), (0, 2), (7, 9), (2**31, 65536):
        window.update(0, 35, 0, camera_lod=camera_lod)
        assert window.lod == lod


def test_each_limit_coarsens_the_outer_quads():
    window = ct.MovingWindow(LAND, (10, 7), lod_limits=[1, 3, 1])
    assert steps(window, 0) == [4, 2, 2, 1, 1, 1, 1, 2, 2, 4]
    assert steps(window, 2) == [4, 2, 2, 1, 2, 2, 4]
    window.lod_limits = [2]
    assert window.update(0, 0, 0)
    assert steps(window, 2) == [2, 2, 1, 1, 1, 2, 2]


def test_it_waits_for_the_tolerance_of_each_axis():
    window = ct.MovingWindow(LAND, tolerance=(4, 2), lod=3, spacing=0.5)
    window.update(0, 0, 0)
    assert not window.update(5.9, 0, -2.9)
    assert window.update(5.9, 0, -3.1)
    assert tuple(window.origin) == (0, 0, -3)
    assert window.update(13, 0, -3.1)
    assert tuple(window.origin) == (12, 0, -3)


def test_dithering_over_a_line_moves_nothing():
    window = ct.MovingWindow(LAND)
    assert sum(window.update(5 + side, 0, 0) for side in [0.4, -0.4] * 10) == 1


def test_the_inner_ground_does_not_swim():
    window = ct.MovingWindow(LAND, lod=4)
    heights = set()
    for x in np.linspace(-30, 30, 17):
        window.update(x, 0, x / 3)
        heights.add(round(float(window.height_at(1.3, 2.2)), 9))
    assert len(heights) == 1


def test_normals_are_optional_and_follow_the_hook():
    def tilt(vertices):
        vertices.positions[..., 1] = 0.75 * vertices.z

    assert ct.MovingWindow(LAND, normals=False).mesh.normals is None
    normals = ct.MovingWindow(LAND, 12, lod_limits=[3, 1], hook=tilt).mesh.normals
    np.testing.assert_allclose(normals, np.tile([0, 0.8, -0.6], (169, 1)), atol=1e-6)


def test_the_hook_knows_where_each_vertex_is():
    seen = []
    window = ct.MovingWindow(numbered_map(), (6, 4), lod_limits=[1], edge="wrap", hook=seen.append)
    seen.clear()
    window.update(1e9, 0, -1e9)
    window.update(1e9, 0, -1e9)
    (vertices,) = seen
    x, y, z = in_world(window).reshape(3, 5, 7)
    assert_same_bits(vertices.origin, window.origin)
    np.testing.assert_array_equal([vertices.x, vertices.z], [x, z])
    np.testing.assert_array_equal(vertices.map_x + 100 * vertices.map_z, y)
    np.testing.assert_array_equal(2 * vertices.lod_x[:, :-1], np.diff(x, axis=1))
    np.testing.assert_array_equal(3 * vertices.lod_z[:-1], np.diff(z, axis=0))


def test_the_hook_edits_fresh_positions_colors_and_uvs():
    def edit(vertices):
        vertices.positions[..., 1] += 2
        vertices.uvs *= 3
        vertices.colors[..., 0] *= 0.5

    plain, window = ct.MovingWindow(LAND, 5).mesh, ct.MovingWindow(LAND, 5, hook=edit)
    window.refresh()
    assert plain.colors is None
    np.testing.assert_array_equal(window.mesh.positions[:, 1], plain.positions[:, 1] + 2)
    np.testing.assert_array_equal(window.mesh.uvs, plain.uvs * 3)
    np.testing.assert_array_equal(window.mesh.colors, np.tile([0.5, 1, 1, 1], (36, 1)))


@pytest.mark.parametrize(
    ("fault", "error", "words"),
    [
        (lambda window, vertices: 1 / 0, ZeroDivisionError, "division"),
        (lambda window, vertices: vertices.positions.fill(np.nan), ct.ArgumentError, "hook"),
        (lambda window, vertices: window.refresh(), ct.ArgumentError, "cannot change"),
    ],
)
def test_a_failed_hook_leaves_the_window_as_it_was(fault, error, words):
    faults = []
    window = ct.MovingWindow(LAND, 8, hook=lambda v: faults and faults.pop()(window, v))
    before = digest(in_world(window), window.height_at(1.5, 2))
    faults.append(fault)
    with pytest.raises(error, match=words):
        window.update(500, 70, 0)
    assert digest(in_world(window), window.height_at(1.5, 2)) == before
    assert window.update(500, 70, 0)


@given(places, diagonals, st.sampled_from([0, 0.3, 4]))
def test_queries_are_on_the_triangles_that_the_hook_left(place, diagonal, sway):
    def bend(vertices):
        vertices.positions += np.random.default_rng(1).normal(0, (sway, 2, sway), (9, 13, 3))

    window = ct.MovingWindow(LAND, (12, 8), lod_limits=[2], diagonal=diagonal, hook=bend)
    window.update(place, 60, place)
    x, z = np.random.default_rng(2).integers(-18 * 1024, 18 * 1024, (2, 300)) / 1024 + 2**-12
    hits = window.mesh.raycast(np.column_stack([x, np.full(300, 99), z]), (0, -1, 0))
    assert 50 < hits.hit.sum() < 300
    at = (x + window.origin[0], z + window.origin[2])
    np.testing.assert_allclose(window.height_at(*at), hits.point[:, 1], atol=1e-6)
    upward = hits.normal * np.sign(hits.normal[:, 1:2])
    np.testing.assert_allclose(window.normal_at(*at), upward, atol=1e-6)


@given(places, st.sampled_from([0.1, 0.7]))
def test_every_vertex_has_a_height_even_on_the_rim(place, spacing):
    seen = []
    window = ct.MovingWindow(LAND, 10, spacing=spacing, hook=seen.append)
    window.update(place, 0, place)
    heights = window.height_at(seen[-1].x, seen[-1].z).ravel()
    np.testing.assert_allclose(heights, window.mesh.positions[:, 1], atol=1e-5)


def test_over_a_terrain_it_shows_the_chunks_ground_and_its_edits():
    terrain = ct.Terrain(LAND, chunk_size=32, diagonal="northwest")
    window = ct.MovingWindow(terrain)
    window.update(0, 0, 0)
    terrain.edit("crater", 900, 900, radius=5, amount=3)
    assert not window.update(0, 0, 0)
    terrain.edit("crater", 3, 3, radius=5, amount=3)
    assert window.update(0, 0, 0)
    x, z = np.random.default_rng(0).uniform(-15, 15, (2, 200))
    np.testing.assert_allclose(window.height_at(x, z), terrain.height_at(x, z), atol=1e-9)


def test_over_a_painted_terrain_it_has_the_chunks_colors():
    layers = [ct.Layer("green"), ct.Layer("gray", min_slope=0.6), ct.Layer("red", mask=ct.noise())]
    terrain = ct.Terrain(LAND, layers=layers)
    window = ct.MovingWindow(terrain, 64, normals=False)
    window.update(1e9 + 32, 0, -32)
    meshes = window.mesh, terrain.chunk(15_625_000, -1).mesh
    found, expected = (mesh.colors.reshape(65, 65, 4)[1:-1, 1:-1] for mesh in meshes)
    assert np.ptp(expected[..., 0]) > 0.1
    np.testing.assert_allclose(found, expected, atol=1e-4)


def test_it_pickles_where_it_stands():
    window = ct.MovingWindow(LAND, 16, tolerance=3, spacing=0.7, lod_limits=[2])
    for x in 0, 1e9, 1e9 - 50:
        window.update(x, 130, -x)
    assert_same_bits(in_world(pickle.loads(pickle.dumps(window))), in_world(window))


@pytest.mark.parametrize(
    ("act", "words"),
    [
        (lambda: ct.MovingWindow(5), "source must be"),
        (lambda: ct.MovingWindow(LAND, 0), "subdivisions"),
        (lambda: ct.MovingWindow(LAND, tolerance=31), "the most is 30"),
        (lambda: ct.MovingWindow(LAND, lod_limits=[31]), "the most is 30"),
        (lambda: ct.MovingWindow(LAND, lod_limits=[-1]), "lod_limits"),
        (lambda: ct.MovingWindow(LAND, hook=3), "hook must be"),
        (lambda: ct.MovingWindow(ct.Terrain(LAND), spacing=2), "leave spacing out"),
        (lambda: ct.MovingWindow(LAND).update(np.nan, 0, 0), "NaN"),
        (lambda: ct.MovingWindow(LAND).update(0, np.nan, 0), "NaN"),
        (lambda: ct.MovingWindow(LAND).update(0, 0, 0, camera_lod=-1), "negative"),
        (lambda: ct.MovingWindow(LAND).height_at(0, np.inf), "infinity"),
    ],
)
def test_bad_input_is_refused_with_the_reason(act, words):
    with pytest.raises(ct.CratonError, match=words):
        act()


def test_a_height_spoilt_in_place_is_refused():
    ground = numbered_map()
    window = ct.MovingWindow(ground)
    ground.heights[1, 2] = np.nan
    with pytest.raises(ct.ArgumentError, match="NaN"):
        window.refresh()


def test_golden():
    def make():
        window = ct.MovingWindow(LAND, lod_limits=[12, 5], spacing=0.7)
        window.update(1e9, 75, -4321)
        mesh, heights = window.mesh, window.height_at(1e9 + np.arange(40) / 3, -4320)
        return digest(mesh.positions, mesh.normals, mesh.uvs, mesh.indices, heights)

    assert_golden(make, "c325b3e425341f15")


@pytest.mark.parametrize(("texture_size", "metres"), [(None, 32), (5, 5)])
def test_a_terrains_texture_repeats_as_on_its_chunks(texture_size, metres):
    terrain = ct.Terrain(LAND, chunk_size=32, resolution=16, texture_size=texture_size)
    for mesh in (ct.MovingWindow(terrain, 8).mesh, terrain.chunk(0, 0).mesh):
        assert mesh.uvs[1, 0] - mesh.uvs[0, 0] == pytest.approx(2 / metres, abs=1e-6)


@pytest.mark.parametrize("source", [LAND, ct.Terrain(ct.Heightmap([[0, 1], [2, 3]]))])
def test_an_edge_that_would_do_nothing_is_refused(source):
    with pytest.raises(ct.ArgumentError, match="edge is for a heightmap"):
        ct.MovingWindow(source, edge="wrap")
