"""Building graphs: parameters, limits, reuse, and the operations on whole geometry."""

import numpy as np
import pytest
from scipy.spatial.transform import Rotation
from tests.support.common import allocation_count, memory_used, peak_memory_of

import craton as ct

node = ct.nodes.node
BOX = ct.shapes.box()
BALL = ct.shapes.sphere()
TRIANGLE = ct.Mesh([(0, 0, 0), (1, 0, 0), (0, 1, 0)], [(0, 1, 2)])
POSITION = node("position")


def merge(*parts):
    return node("merge", geometry=list(parts))


def moved(geometry, translation):
    return node("transform", geometry=geometry, translation=translation)


@pytest.mark.parametrize(
    ("attribute", "value", "expected"),
    [
        ("positions", POSITION + node("normal") * 2, BALL.positions + BALL.normals * 2),
        ("normals", POSITION * -5, -BALL.normals),
        ("uvs", node("uv") * (2, 3), BALL.uvs * (2, 3)),
        ("colors", POSITION, np.c_[BALL.positions.clip(0, 1), np.ones(BALL.vertex_count)]),
        ("colors", 0.25, np.tile([0.25, 0.25, 0.25, 1], (BALL.vertex_count, 1))),
        ("tangents", (0, 0, 3, -1), np.tile([0, 0, 1, -1], (BALL.vertex_count, 1))),
    ],
)
def test_setting_one_attribute_keeps_the_rest(attribute, value, expected):
    built = node(f"set_{attribute}", geometry=BALL, **{attribute: value}).build()
    np.testing.assert_allclose(getattr(built, attribute), expected, atol=1e-6)
    for other in {"positions", "normals", "uvs", "indices"} - {attribute}:
        np.testing.assert_array_equal(getattr(built, other), getattr(BALL, other))


def test_a_material_may_differ_by_vertex_and_one_that_does_not_keeps_instances():
    built = node("set_material", geometry=BOX, color=(1, 0, 0), gloss=POSITION.y + 0.5).build()
    np.testing.assert_array_equal(built.colors, [(1, 0, 0, 1)] * 24)
    np.testing.assert_array_equal(built.surfaces, np.c_[BOX.positions[:, 1] + 0.5, np.zeros(24)])
    row = node("instance_linear", instance=BOX, count=9)
    (part,) = node("set_material", geometry=row, glow=2).build_scene().children
    assert part.mesh.vertex_count == 24
    assert (part.mesh.surfaces == (0, 2)).all()


@pytest.mark.parametrize("scale", [(1, 2, 3), (-1, 2, 3), (-1, -2, 3)])
def test_a_transform_matches_scipy_and_keeps_faces_outward(scale):
    angles, pivot, shift = (0.3, -1.1, 2.0), np.array([1, 2, 3]), (5, 6, 7)
    built = node(
        "transform", geometry=BOX, translation=shift, rotation=angles, scale=scale, pivot=pivot
    ).build()
    turn = Rotation.from_euler("zxy", np.roll(angles, 1))
    expected = turn.apply((BOX.positions - pivot) * scale) + pivot + shift
    np.testing.assert_allclose(built.positions, expected, atol=1e-5)
    np.testing.assert_allclose(built.normals, turn.apply(BOX.normals * np.sign(scale)), atol=1e-6)
    assert built.volume == pytest.approx(6, rel=1e-5)


def test_a_matrix_with_perspective_is_refused():
    with pytest.raises(ct.ArgumentError, match="transform: the last row"):
        node("transform", geometry=BOX, matrix=np.ones((4, 4))).build()


def test_merging_fills_what_a_part_lacks():
    built = merge(TRIANGLE, BOX).build()
    np.testing.assert_array_equal(built.normals, [*[(0, 0, 1)] * 3, *BOX.normals])
    np.testing.assert_array_equal(built.uvs, [*[(0, 0)] * 3, *BOX.uvs])
    np.testing.assert_array_equal(built.indices, [(0, 1, 2), *(BOX.indices + 3)])
    assert merge().build().vertex_count == 0


@pytest.mark.parametrize(("index", "vertices"), [(0, 3), (1.9, 24), (2, 3), (-1, 24)])
def test_an_index_picks_and_wraps_round(index, vertices):
    assert node("pick", index=index, geometry=[TRIANGLE, BOX]).build().vertex_count == vertices


def test_a_random_pick_is_even_unless_it_is_made_once():
    pick = node("pick", geometry=[TRIANGLE, BOX])
    vertices = node("instance_times", instance=pick, count=2000).build().vertex_count
    assert 900 < (vertices - 3 * 2000) / 21 < 1100
    same = node("instance_times", instance=node("once", geometry=pick), count=2000)
    assert {same.build(seed=seed).vertex_count for seed in range(12)} == {3 * 2000, 24 * 2000}


def test_measures():
    shape = merge(node("transform", geometry=BALL, rotation=(1, 2, 3), scale=(1, 2, 3)), BOX)
    built = shape.build()
    low, high = (node(name, geometry=shape).evaluate() for name in ("bounds_min", "bounds_max"))
    np.testing.assert_allclose([low, high], built.bounds, atol=1e-6)
    assert node("vertex_count", geometry=shape).evaluate() == built.vertex_count
    assert node("face_count", geometry=shape).evaluate() == built.triangle_count
    assert not node("bounds_max", geometry=merge()).evaluate().any()


def test_a_measure_that_no_instance_changes_is_taken_once():
    shift = node("bounds_max", geometry=ct.shapes.sphere(segments=300, rings=150))
    copies = node("instance_times", instance=moved(BOX, shift * node("instance_id")), count=3000)
    assert copies.build(max_vertices=100_000).vertex_count == 72_000


def test_parameters_take_their_defaults_or_what_is_given():
    graph = moved(ct.nodes.parameter("shape", BOX), ct.nodes.parameter("shift", 2))
    np.testing.assert_array_equal(graph.build().positions, BOX.positions + 2)
    built = graph.build(shape=TRIANGLE, shift=-1)
    np.testing.assert_array_equal(built.positions, TRIANGLE.positions - 1)
    with pytest.raises(ct.ArgumentError, match="'shift' must not depend on the element"):
        graph.build(shift=POSITION.x)
    with pytest.raises(ct.ArgumentError, match="'shift' must have no parameters"):
        graph.build(shift=ct.nodes.parameter("shift", 2) + 1)


def test_a_parameter_is_held_to_its_ports_range():
    graph = node("instance_times", instance=BOX, count=ct.nodes.parameter("n", 2)).named("pile")
    with pytest.raises(ct.ArgumentError, match=r"'pile'.*count"):
        graph.build(n=-1)


def test_a_missing_attribute_is_named_and_not_taken_from_an_outer_loop():
    inner = node("set_positions", geometry=TRIANGLE, positions=node("normal")).named("puff")
    for graph in inner, node("instance_on_vertices", geometry=BOX, instance=inner):
        with pytest.raises(ct.ArgumentError, match=r"'puff'.*no normal"):
            graph.build()


def test_writing_to_a_result_leaves_the_graph_as_it_was():
    graph = node("set_uvs", geometry=BOX, uvs=0)
    graph.build().positions[:] = 9
    graph.build_scene().children[0].mesh.positions[:] = 9
    np.testing.assert_array_equal(graph.build().positions, BOX.positions)


def test_a_named_random_node_keeps_its_numbers_among_others():
    kept = moved(BOX, node("random").named("kept"))
    alone = kept.build(seed=3).positions
    together = merge(moved(BOX, node("random")), kept).build(seed=3).positions
    np.testing.assert_array_equal(together[24:], alone)
    assert (together[:24] != alone).all()


def nested(instance, count, depth):
    for level in range(depth):
        instance = node("instance_times", instance=instance, count=count).named(f"loop {level}")
    return instance


@pytest.mark.parametrize(
    ("graph", "culprit"),
    [
        (nested(BOX, 1e30, 1), "loop 0"),
        (nested(BOX, 1000, 4), "loop 1"),
        (node("instance_on_faces", geometry=BALL, instance=BOX, count=1e7), "instance_on_faces"),
        (node("instance_in_volume", geometry=BALL, instance=BOX, count=1e7), "instance_in_volume"),
    ],
)
def test_too_many_vertices_are_refused_before_they_are_allocated(graph, culprit):
    def build():
        with pytest.raises(ct.LimitError, match=f"{culprit}.*max_vertices"):
            graph.build()

    assert peak_memory_of(build) < 2_000_000


def test_the_limit_is_exact():
    assert nested(BOX, 10, 2).build(max_vertices=2400).vertex_count == 2400
    with pytest.raises(ct.LimitError, match="2400 vertices"):
        nested(BOX, 10, 2).build(max_vertices=2399)


def large_then_small(large=4):
    return ct.nodes.where(node("instance_id") < large, 500, 1)


SIZED_BY_TURN = {
    "count": lambda: ct.nodes.grid(subdivisions=large_then_small()),
    "pick": lambda: ct.nodes.pick(
        ct.nodes.grid(node("instance_id") + 1, subdivisions=500),
        ct.nodes.grid(),
        index=node("instance_id") >= 4,
    ),
    "measure": lambda: ct.nodes.grid(
        subdivisions=node("bounds_max", geometry=ct.nodes.box(2 * large_then_small())).x
    ),
    "steps": lambda: ct.nodes.grid(subdivisions=large_then_small()).displace(0.1).flip(),
}


@pytest.mark.parametrize("kind", SIZED_BY_TURN)
def test_a_loop_whose_large_pieces_come_first_is_held_to_its_true_size(kind):
    graph = node("instance_times", instance=SIZED_BY_TURN[kind](), count=3000)
    total = 4 * 501**2 + 2996 * 4
    assert graph.build(max_vertices=total).vertex_count == total
    with pytest.raises(ct.LimitError, match=f"{total} vertices"):
        graph.build(max_vertices=total - 1)


def test_a_dry_run_counts_no_vertex_that_a_step_takes_away():
    side = ct.nodes.where(node("instance_id") < 12, 300, 1)
    specks = ct.nodes.grid(1e-3, subdivisions=side).weld(tolerance=1, keep_seams=False)
    graph = node("instance_times", instance=merge(specks, BOX), count=4000)
    assert graph.build(max_vertices=110_000).triangle_count == 4000 * 12


def test_a_grid_in_a_volume_is_held_to_the_cells_that_lie_inside():
    graph = node("instance_in_volume", geometry=BALL, instance=TRIANGLE, count=1e9, grid=20)
    total = graph.build().vertex_count
    assert total / 3 == pytest.approx(20**3 * np.pi / 6, rel=0.1)
    assert graph.build(max_vertices=total).vertex_count == total


@pytest.mark.parametrize("levels", [1, 2, 4])
def test_faces_that_lie_back_to_back_subdivide_within_their_true_size(levels):
    sheet = ct.shapes.grid(subdivisions=3)
    both = ct.Mesh(sheet.positions, np.vstack([sheet.indices, sheet.indices[:, ::-1]]))
    graph = node("subdivide", geometry=both, levels=levels, smooth=0)
    total = (3 * 2**levels + 1) ** 2
    assert graph.build(max_vertices=total).vertex_count == total
    with pytest.raises(ct.LimitError, match=f"{total} vertices"):
        graph.build(max_vertices=total - 1)


def test_loops_that_make_nothing_still_end():
    nothing = node("pick", geometry=[merge(), merge()])
    with pytest.raises(ct.LimitError, match="more work"):
        nested(nothing, 1000, 5).build(max_vertices=1000)


def test_shared_nodes_are_made_once():
    doubled, measured = merge(), moved(BOX, 0)
    for _ in range(60):
        doubled = merge(doubled, doubled)
        size = node("bounds_max", geometry=measured)
        measured = node("transform", geometry=BOX, translation=size * 0, scale=size * 2)
    assert doubled.build().vertex_count == 0
    assert measured.build().volume == 1


def test_geometry_that_no_instance_changes_is_made_once():
    fixed = node("set_positions", geometry=BALL, positions=POSITION * 2)
    graph = node("instance_times", instance=moved(fixed, node("instance_id")), count=50)
    (part,) = graph.build_scene().children
    assert len(part.instances) == 50


def test_a_build_can_be_cancelled_and_leaks_nothing():
    graph = nested(moved(TRIANGLE, node("random")), 1000, 2)
    before, allocations = memory_used(), allocation_count()
    with ct.progress(lambda *_: False), pytest.raises(ct.CancelledError):
        graph.build()
    assert memory_used() == before
    assert allocation_count() - allocations < 1_000_000


def test_a_fault_in_a_nameless_step_names_the_first_named_node_that_it_feeds():
    bump = ct.nodes.box().displace(ct.nodes.color.x).named("bump")
    with pytest.raises(ct.ArgumentError, match=r"^node 'bump' \(shade\): set_positions: color"):
        bump.transform((1, 0, 0)).named("moved").build()
