import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import craton as ct
from craton._scene.raycast import height_at, raycast
from support.common import assert_golden, digest, odd_layouts, peak_memory_of, seeds

DOWN = (0, -1, 0)
FLOOR = [[0, 0, 0], [0, 0, 4], [4, 0, 0]]


def soup(rng, count, size=1.0):
    corners = rng.uniform(-5, 5, (count, 1, 3)) + rng.normal(0, size, (count, 3, 3))
    return ct.Mesh(corners.reshape(-1, 3))


def brute_force(mesh, origins, directions, cull=False):
    """Each ray's distance to each triangle, by Cramer's rule, and the triangles' normals."""
    a, b, c = mesh.positions.astype(float)[mesh.indices].transpose(1, 0, 2)
    normals = np.cross(b - a, c - a)
    ways = (directions / np.linalg.norm(directions, axis=1, keepdims=True))[:, None]
    offsets = origins[:, None] - a
    facing = -(ways * normals).sum(-1)
    turned = np.cross(offsets, ways)
    u, v = (turned * (c - a)).sum(-1) / facing, -(turned * (b - a)).sum(-1) / facing
    distances = (offsets * normals).sum(-1) / facing
    met = (u >= 0) & (v >= 0) & (u + v <= 1) & (distances >= 0) & ((facing > 0) | (not cull))
    return np.where(met, distances, np.inf), normals / np.linalg.norm(normals, axis=1)[:, None]


def check_against_brute_force(mesh, origins, directions, cull=False, limit=np.inf):
    distances, normals = brute_force(mesh, origins, directions, cull)
    distances[distances > limit] = np.inf
    hits = raycast(mesh, origins, directions, cull_back_faces=cull, max_distance=limit)
    met = np.isfinite(distances.min(1))
    np.testing.assert_array_equal(hits.hit, met)
    np.testing.assert_array_equal(hits.triangle, np.where(met, distances.argmin(1), -1))
    np.testing.assert_allclose(hits.distance, distances.min(1), atol=1e-9)
    np.testing.assert_allclose(hits.normal[met], normals[hits.triangle[met]], atol=1e-9)
    ways = directions / np.linalg.norm(directions, axis=1, keepdims=True)
    np.testing.assert_allclose(hits.point[met], origins[met] + ways[met] * hits.distance[met, None])
    assert np.isnan(hits.point[~met]).all()


@settings(max_examples=30)
@given(seeds, st.integers(1, 300), st.booleans(), st.sampled_from([np.inf, 3.0]))
def test_casts_equal_brute_force(seed, count, cull, limit):
    rng = np.random.default_rng(seed)
    rays = rng.uniform(-6, 6, (100, 3)), rng.normal(size=(100, 3))
    check_against_brute_force(soup(rng, count), *rays, cull, limit)


def test_a_tree_built_in_parts_equals_brute_force():
    rng = np.random.default_rng(1)
    rays = rng.uniform(-6, 6, (30, 3)), rng.normal(size=(30, 3))
    check_against_brute_force(soup(rng, 40_000, 0.1), *rays)


@settings(max_examples=20)
@given(seeds, st.booleans())
def test_a_scene_is_hit_where_its_merged_mesh_is(seed, cull):
    rng = np.random.default_rng(seed)
    scene = ct.Scene()
    group = scene.add(position=(1, 2, 0), rotation=rng.normal(size=3), scale=(1, -0.5, 2))
    shared = soup(rng, 20)
    group.add(shared, rotation=1)
    scene.add(shared, instances=ct.instances(rng.normal(size=(5, 3)), rng.normal(size=(5, 3)), 0.7))
    rays = rng.uniform(-6, 6, (200, 3)), rng.normal(size=(200, 3))
    placed, merged = (raycast(x, *rays, cull_back_faces=cull) for x in (scene, scene.to_mesh()))
    np.testing.assert_allclose(placed.distance, merged.distance, atol=2e-3)
    np.testing.assert_allclose(placed.normal, merged.normal, atol=2e-3)


def test_a_hit_names_its_node_and_instance():
    scene = ct.Scene()
    first = scene.add(ct.Mesh(FLOOR))
    row = scene.add(ct.Mesh(FLOOR), instances=[[0, 0, 0], [10, 1, 0], [20, 2, 0]])
    hits = raycast(scene, [[x, 9, 1] for x in (1, 11, 21, 31)], DOWN)
    assert [ct.Node(scene, int(number)) for number in hits.node[:3]] == [first, row, row]
    assert hits.instance.tolist() == [0, 1, 2, -1]
    np.testing.assert_array_equal(height_at(scene, [1, 11, 21, 31], 1), [0, 1, 2, np.nan])


def test_instances_share_one_tree():
    scene = ct.Scene()
    scene.add(soup(np.random.default_rng(0), 5000), instances=np.arange(3000).reshape(-1, 3))
    assert peak_memory_of(lambda: ct.Raycaster(scene)) < 2_000_000


@pytest.mark.parametrize("scale", [1e-4, 1, 1e5])
def test_no_ray_slips_through_an_edge_or_a_corner(scale):
    rng = np.random.default_rng(2)
    builder = ct.MeshBuilder()
    builder.sphere(radius=scale)
    ball = builder.to_mesh()
    a, b, c = ball.positions.astype(float)[ball.indices].transpose(1, 0, 2)
    targets = np.concatenate([a, (a + b) / 2, b + (c - b) * rng.random((len(a), 1))])
    for inside in [np.zeros(3), *rng.uniform(-0.4, 0.4, (8, 3)) * scale]:
        assert raycast(ball, inside, targets - inside).hit.all()


def test_a_loose_quad_is_hit_from_both_sides_with_culling_on():
    origins, directions = [[0.3, 2, 0.4], [0.3, -2, 0.4]], [DOWN, (0, 1, 0)]
    for two_sided in (True, False):
        builder = ct.MeshBuilder()
        builder.quad((0, 0, 0), (0, 0, 1), (1, 0, 1), (1, 0, 0), two_sided=two_sided)
        hits = raycast(builder.to_mesh(), origins, directions, cull_back_faces=True)
        assert hits.hit.tolist() == [True, two_sided]
        assert hits.normal[hits.hit, 1].tolist() == [1, -1][: 1 + two_sided]


def test_the_height_over_each_vertex_is_its_own_even_on_the_rim():
    mesh = ct.Heightmap(np.random.default_rng(3).random((480, 220)), spacing=0.3).to_mesh()
    x, y, z = mesh.positions.T
    np.testing.assert_allclose(height_at(mesh, x, z), y, atol=1e-12)
    assert np.isnan(height_at(mesh, x.max() + 1e-3, 0))


def test_a_mesh_answers_as_it_is_now_and_a_snapshot_as_it_was():
    mesh = ct.Mesh(FLOOR)
    snapshot = ct.Raycaster(mesh)
    assert height_at(mesh, 1, 1) == 0
    mesh.positions[:, 1] += 2
    assert height_at(mesh, 1, 1) == 2
    del mesh
    assert snapshot.height_at(1, 1) == 0


def test_of_many_coincident_triangles_the_first_is_hit():
    assert raycast(ct.Mesh(np.tile(FLOOR, (20_000, 1))), (1, 1, 1), DOWN).triangle == 0


def test_nothing_is_hit_where_there_is_nothing():
    for empty in (ct.Mesh([]), ct.Scene(), ct.Mesh([[0, 0, 0]] * 3)):
        assert not raycast(empty, (0, 1, 0), DOWN).hit
        assert np.isnan(height_at(empty, 0, 0))
    assert raycast(ct.Mesh(FLOOR), np.empty((0, 3)), DOWN).point.shape == (0, 3)
    assert height_at(ct.Mesh(FLOOR), [], []).shape == (0,)


def test_rays_broadcast_and_come_in_any_layout_and_length():
    floor = ct.Raycaster(ct.Mesh(FLOOR))
    assert floor.raycast(np.ones((4, 5, 3)), DOWN).distance.shape == (4, 5)
    assert floor.height_at(np.ones((4, 1)), np.ones(5)).shape == (4, 5)
    for origins in odd_layouts(np.array([[1.0, 2, 1], [1, 7, 2]])).values():
        assert floor.raycast(origins, [[0, -1e-300, 0], [0, -1e300, 0]]).distance.tolist() == [2, 7]
    assert floor.raycast((1, 2, 1), DOWN, max_distance=2).hit


@pytest.mark.parametrize(
    ("origins", "directions", "words"),
    [
        ([[0, 0, 0], [0, np.nan, 0]], DOWN, "origins must be finite.*ray 1"),
        ((0, 0, 0), (0, 0, 0), "ray 0 has no length"),
        ((0, 0, 0), (np.inf, 0, 0), "directions must be finite"),
        ((0, 0), DOWN, "origins must have the shape"),
        (np.ones((2, 3)), np.ones((3, 3)), "do not fit together"),
    ],
)
def test_a_bad_ray_is_named(origins, directions, words):
    with pytest.raises(ct.ArgumentError, match=words):
        raycast(ct.Mesh(FLOOR), origins, directions)


def test_a_bad_subject_is_named():
    mesh = ct.Mesh(FLOOR)
    mesh.positions[2, 0] = np.nan
    with pytest.raises(ct.ArgumentError, match="vertex 2"):
        ct.Raycaster(mesh)
    with pytest.raises(ct.ArgumentError, match="a Mesh or a Scene, got Heightmap"):
        ct.Raycaster(ct.Heightmap([[0, 1]]))


def test_golden_casts():
    ground = ct.Heightmap(np.arange(150 * 150).reshape(150, 150) ** 2 % 11).to_mesh()
    directions = np.arange(9000).reshape(-1, 3) ** 2 % 101 - 50.5
    assert_golden(lambda: digest(*raycast(ground, (0, 20, 0), directions)), "cd96f7e2faef0dc0")
