"""The instancers, and scenes of instances."""

import numpy as np
import pytest
from scipy import stats
from scipy.spatial import KDTree
from scipy.spatial.transform import Rotation
from tests.support.common import assert_golden, digest

import craton as ct

node = ct.nodes.node
BOX = ct.shapes.box()
BALL = ct.shapes.sphere(radius=1)
# An instance of this shows its site, and then its own x, y and z.
AXES = ct.Mesh([(0, 0, 0), *np.eye(3)], [(1, 2, 3)])
POSITION, NORMAL, ID = node("position"), node("normal"), node("instance_id")
SHEAR = np.array([[1, 0.5, 0, 1], [0, 1, 0, 2], [0, 0, 1, 3], [0, 0, 0, 1]])


def frames(kind, seed=0, **ports):
    """Each instance's origin, and the rows of its axes."""
    built = node(f"instance_{kind}", instance=AXES, **ports).build(seed=seed)
    points = built.positions.reshape(-1, 4, 3).astype(float)
    return points[:, 0], points[:, 1:] - points[:, :1]


def sites(kind, **ports):
    return frames(kind, **ports)[0]


def test_each_instance_is_scaled_rotated_put_through_its_matrix_and_moved():
    ports = {"rotation": ID * (0.1, 0.2, 0.3), "scale": ID / 600 + (1, 2, 3), "offset": ID / 100}
    origins, axes = frames("linear", count=600.9, step=(0, 0, 0.01), matrix=SHEAR, **ports)
    i = np.arange(600)[:, None]
    turns = Rotation.from_euler("zxy", i * (0.3, 0.1, 0.2)).as_matrix()
    expected = SHEAR[:3, :3] @ turns * (i / 600 + (1, 2, 3))[:, None]
    np.testing.assert_allclose(origins, i * (0.01, 0.01, 0.02) + (1, 2, 3), atol=1e-5)
    np.testing.assert_allclose(axes, expected.transpose(0, 2, 1), atol=1e-5)


def test_a_ring_closes_and_faces_outward():
    origins, axes = frames("radial", count=4, radius=2)
    outward = np.array([(0, 0, 1), (1, 0, 0), (0, 0, -1), (-1, 0, 0)])
    np.testing.assert_allclose([origins / 2, axes[:, 2]], [outward, outward], atol=1e-6)
    origins, axes = frames("radial", count=2, start_angle=np.pi / 2, end_angle=1.5 * np.pi, align=0)
    np.testing.assert_allclose(origins, outward[1:3], atol=1e-6)
    np.testing.assert_allclose(axes, [np.eye(3)] * 2, atol=1e-6)


def test_vertices_give_their_attributes_and_duplicates_are_optional():
    assert len(sites("on_vertices", geometry=BOX)) == 8
    assert len(sites("on_vertices", geometry=BOX, tolerance=2)) == 1
    offset = NORMAL * node("uv").x + node("vertex_id")
    found = sites("on_vertices", geometry=BOX, unique=0, offset=offset)
    expected = BOX.positions + BOX.normals * BOX.uvs[:, :1] + np.arange(24)[:, None]
    np.testing.assert_allclose(found, expected, atol=1e-5)


def test_instances_lean_to_the_normal():
    origins, axes = frames("on_vertices", geometry=BALL, align=1)
    np.testing.assert_allclose(axes[:, 1], origins, atol=1e-5)
    np.testing.assert_allclose(np.linalg.det(axes), 1, atol=1e-5)
    with pytest.raises(ct.ArgumentError, match="align needs normals"):
        frames("on_vertices", geometry=AXES, align=1)


def test_density_is_a_chance_and_raising_it_keeps_what_was_there():
    points = np.random.default_rng(0).random((6000, 3))
    ports = {"geometry": ct.Mesh(points), "offset": node("random") * (0, 1, 0)}
    few, many = (sites("on_vertices", density=density, **ports) for density in (0.2, 0.6))
    assert len(few) == pytest.approx(1200, abs=120)
    assert len(many) == pytest.approx(3600, abs=150)
    assert set(map(tuple, few)) < set(map(tuple, many))
    found = sites("on_vertices", density=POSITION.x > 0.5, **ports)
    np.testing.assert_allclose(found[:, 0], points[points[:, 0] > 0.5, 0], atol=1e-6)


def test_faces_share_instances_by_area_or_alike():
    corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (3, 0, 1), (0, 3, 1)]
    found = sites("on_faces", geometry=ct.Mesh(corners), count=5000)
    large = found[found[:, 2] > 0.5] / 3
    assert (len(found), len(large)) == (5000, pytest.approx(4500, abs=1))
    for share in large[:, 0], large[:, 1], 1 - large[:, 0] - large[:, 1]:
        assert stats.kstest(share, stats.beta(1, 2).cdf).pvalue > 0.001
    found = sites("on_faces", geometry=ct.Mesh(corners), count=50, by_area=0)
    assert (found[:, 2] > 0.5).sum() == 25


def test_faces_give_their_normal_uv_and_id():
    corners = [(0, 0, 0), (1, 0, 0), (0, 1, 0), (0, 0, 1), (0, 1, 1), (1, 0, 1)]
    mesh = ct.Mesh(corners, uvs=np.array(corners)[:, :2])
    uv = node("uv")
    offset = uv.x * (-1, 0, 0) + uv.y * (0, -1, 0) + NORMAL + node("face_id") * (7, 0, 0)
    found = sites("on_faces", geometry=mesh, count=20, offset=offset)
    np.testing.assert_allclose(found, [(0, 0, 1)] * 10 + [(7, 0, 0)] * 10, atol=1e-6)


def test_a_volume_is_filled_evenly():
    radii = np.linalg.norm(sites("in_volume", geometry=BALL, count=3000), axis=1)
    assert (len(radii), radii.max() < 1) == (3000, True)
    assert stats.kstest(radii**3, "uniform").statistic < 0.04


@pytest.mark.parametrize("step", [0.5, 1, 2])
def test_solids_that_overlap_touch_or_lie_apart_are_filled_as_one(step):
    pair = node("instance_linear", instance=BOX, count=2, step=(0, step, 0))
    y = sites("in_volume", geometry=pair, count=2000)[:, 1] + 0.5
    gap = max(step - 1, 0)
    assert not ((y > 1) & (y < step)).any()
    assert stats.kstest((y - gap * (y > 1)) / (1 + step - gap), "uniform").pvalue > 0.001


def test_a_grid_has_one_instance_for_each_cell_inside():
    centres = (np.indices((4, 4, 4)).reshape(3, -1).T - 1.5) / 2
    inside = centres[np.linalg.norm(centres, axis=1) < 1]
    found = sites("in_volume", geometry=BALL, count=1e6, grid=4)
    assert sorted(map(tuple, found.round(4))) == sorted(map(tuple, inside))


def test_nothing_to_stand_on_gives_nothing_and_no_room_is_an_error():
    for kind in "on_vertices", "on_faces", "in_volume":
        assert len(sites(kind, geometry=node("merge"))) == 0
    with pytest.raises(ct.ArgumentError, match="no area"):
        sites("on_faces", geometry=ct.Mesh(np.zeros((3, 3))))
    with pytest.raises(ct.ArgumentError, match="no volume"):
        sites("in_volume", geometry=ct.shapes.plane())


def test_the_instanced_geometry_reads_its_site_and_has_numbers_of_its_own():
    grown = node("transform", geometry=AXES, scale=POSITION.x + 1)
    built = node("instance_on_vertices", geometry=BOX, instance=grown).build()
    points = built.positions.reshape(8, 4, 3)
    np.testing.assert_array_equal(points[:, 2, 1] - points[:, 0, 1], points[:, 0, 0] + 1)
    shaken = node("set_positions", geometry=AXES, positions=node("random"))
    inner = node("instance_times", instance=shaken, count=5)
    built = node("instance_times", instance=inner, count=5).build()
    assert len(np.unique(built.positions[:, 0])) == 100


def grove(**ports):
    turn = node("random", min=(-4, -4, -4), max=(4, 4, 4))
    ring = node("instance_radial", instance=BOX, count=7, rotation=turn, scale=(0.1, 0.2, 0.3))
    return node("instance_on_faces", geometry=BALL, instance=ring, count=150, align=0.5, **ports)


@pytest.mark.parametrize(
    ("ports", "vertices"), [({}, 24), ({"scale": -2}, 24), ({"matrix": SHEAR}, 24 * 7 * 150)]
)
def test_a_scene_shows_what_the_merged_mesh_does(ports, vertices):
    scene, merged = grove(**ports).build_scene(), grove(**ports).build()
    (part,) = scene.children
    assert part.mesh.vertex_count == vertices
    flat = scene.to_mesh()
    assert flat.volume == pytest.approx(merged.volume, rel=1e-4)
    ours, theirs = (np.c_[mesh.positions, mesh.normals] for mesh in (flat, merged))
    assert len(ours) == len(theirs)
    assert KDTree(ours).query(theirs)[0].max() < 1e-5


def test_golden_instances():
    graph = node("instance_in_volume", geometry=BALL, instance=grove(), count=3)

    def make():
        built = graph.build(seed=5)
        return digest(built.positions, built.normals, built.uvs, built.indices)

    assert_golden(make, "70385ec113327fda")
