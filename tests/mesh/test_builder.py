import dataclasses
import pickle
from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import allocation_count, assert_golden, odd_layouts
from support.surfaces import agreement, bare, built, facings, mesh_digest, transforms, unit

SQUARE = [(0, 0, 0), (2, 0, 0), (2, 3, 0), (0, 3, 0)]
ELL = [(0, 0, 0), (3, 0, 0), (3, 1, 0), (1, 1, 0), (1, 3, 0), (0, 3, 0)]


def every_part():
    builder = ct.MeshBuilder()
    builder.box((0, 2, 0), (6, 4, 7), ct.Material("#e8dcc8", gloss=0.05), shade=0.2)
    with builder.transform((9, 0, 1), (0.1, 0.7, 0.3), (1, -2, 1.5)):
        builder.quad(*SQUARE, ct.Material("#ffcc88", glow=0.9))
        builder.triangle(*SQUARE[:3], "red", two_sided=False)
        builder.polygon(ELL)
        builder.cylinder((0, 1, 0), 0.4, 2, top_radius=0.2, segments=7)
        builder.cone((0, 3, 0), 1, 2, "green", segments=9)
        builder.sphere((4, 0, 0), (1, 2, 1), segments=8)
    return builder


def test_golden_builder():
    assert_golden(lambda: mesh_digest(every_part().to_mesh()), "6ef141ee3e08c1f3")


@given(transforms, transforms)
def test_a_box_under_nested_transforms_faces_out(outer, inner):
    builder = ct.MeshBuilder()
    with builder.transform(**outer), builder.transform(**inner):
        builder.box((1, 2, 3), (2, 3, 4))
    mesh = builder.to_mesh()
    growth = abs(np.prod(outer["scale"] + inner["scale"]))
    assert mesh.volume == pytest.approx(24 * growth, rel=1e-3)
    assert agreement(mesh) > 0.9999
    stepwise = built("box", (1, 2, 3), (2, 3, 4)).transformed(**inner).transformed(**outer)
    np.testing.assert_allclose(mesh.positions, stepwise.positions, atol=1e-4)


@pytest.mark.parametrize(
    ("part", "size", "volume"),
    [("cylinder", (2, 3), 12 * np.pi), ("cone", (2, 3), 4 * np.pi), ("sphere", (3,), 36 * np.pi)],
)
@pytest.mark.parametrize("mirror", [1, -1])
def test_round_parts_have_their_volume_and_place(part, size, volume, mirror):
    builder = ct.MeshBuilder()
    with builder.transform(scale=(mirror, 1, 1)):
        getattr(builder, part)((5, 6, 7), *size, segments=64)
    mesh = builder.to_mesh()
    assert mesh.volume == pytest.approx(volume, rel=0.01)
    assert agreement(mesh) > 0.99
    np.testing.assert_allclose(mesh.bounds.mean(axis=0), (5 * mirror, 6, 7), atol=1e-5)


@given(transforms, st.integers(0, 5), st.booleans())
def test_a_loose_face_has_a_front_each_way(transform, start, backwards):
    corners = np.roll(ELL, start, axis=0)[:: -1 if backwards else 1]
    builder = ct.MeshBuilder()
    with builder.transform(**transform):
        builder.polygon(corners)
    mesh = builder.to_mesh()
    assert agreement(mesh) > 0.9999
    front, back = np.split(facings(mesh), 2)
    np.testing.assert_allclose(front, -back, atol=1e-9)
    assert mesh.area == pytest.approx(10 * abs(np.prod(transform["scale"][:2])), rel=1e-3)


@given(st.lists(st.floats(0.2, 3), min_size=4, max_size=14))
def test_a_star_shaped_polygon_is_covered_once(radii):
    turns = np.linspace(0, 2 * np.pi, len(radii), endpoint=False)
    x, y = radii * np.cos(turns), radii * np.sin(turns)
    mesh = built("polygon", np.column_stack([x, y, 0 * x]), two_sided=False)
    assert mesh.area == pytest.approx((x @ np.roll(y, -1) - y @ np.roll(x, -1)) / 2, rel=1e-5)
    assert (mesh.normals == (0, 0, 1)).all()


def test_a_repeated_corner_or_a_line_makes_no_empty_triangle():
    assert built("polygon", [*SQUARE, SQUARE[0]], two_sided=False).triangle_count == 2
    assert built("quad", *SQUARE[:3], SQUARE[2], two_sided=False).triangle_count == 1
    assert built("triangle", (0, 0, 0), (0.1, 0.2, 0.3), (0.3, 0.6, 0.9)).vertex_count == 0


def test_each_part_keeps_its_material():
    builder = ct.MeshBuilder()
    builder.box(material=ct.Material("#ff8000", gloss=0.25, glow=3), shade=0.5)
    builder.quad(*SQUARE, "blue")
    mesh = builder.to_mesh()
    light = np.where(mesh.positions[:24, 1:2] > 0, 1, 0.5)
    np.testing.assert_allclose(mesh.colors[:24, :3], light * [1, 0.2158605, 0], atol=1e-6)
    assert (mesh.colors[24:] == (0, 0, 1, 1)).all()
    assert mesh.surfaces.tolist() == [[0.25, 3]] * 24 + [[0, 0]] * 8

    assert mesh_digest(built("mesh", mesh)) == mesh_digest(built("mesh", built("mesh", mesh)))
    assert (built("mesh", mesh).colors == mesh.colors).all()
    repainted = built("mesh", mesh, "red")
    assert (repainted.colors == (1, 0, 0, 1)).all()
    assert not repainted.surfaces.any()


def test_a_bare_mesh_gets_normals_and_the_default_material():
    box = built("box")
    mesh = built("mesh", bare(box))
    np.testing.assert_array_equal(mesh.normals, box.normals)
    np.testing.assert_array_equal(mesh.colors, box.colors)


def test_uvs_are_in_metres_upright_and_never_mirrored():
    builder = ct.MeshBuilder()
    builder.box(size=(2, 3, 4))
    builder.quad(*SQUARE)
    mesh = builder.to_mesh()
    a, b, c = mesh.uvs[mesh.indices.T]
    areas = (b - a)[:, 0] * (c - a)[:, 1] - (b - a)[:, 1] * (c - a)[:, 0]
    np.testing.assert_allclose(-areas, np.linalg.norm(facings(mesh), axis=1))
    walls = mesh.normals[:, 1] == 0
    np.testing.assert_allclose(mesh.uvs[walls, 1], -mesh.positions[walls, 1])


def test_a_small_face_has_unit_normals():
    mesh = built("polygon", np.array(ELL) * 1e-6 + 1e-4, two_sided=False)
    np.testing.assert_allclose(mesh.normals, unit(facings(mesh))[[0] * 6], atol=1e-6)


def test_thousands_of_parts_take_few_allocations():
    builder = ct.MeshBuilder()
    before = allocation_count()
    for x in range(2000):
        builder.box((x, 0, 0))
        builder.polygon(SQUARE, two_sided=False)
    assert allocation_count() - before < 60
    mesh = builder.to_mesh()
    assert (mesh.vertex_count, mesh.triangle_count) == (56_000, 28_000)
    assert mesh.indices.max() == 55_999


def test_threads_may_share_a_builder():
    builder = ct.MeshBuilder()
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda x: builder.sphere((x, 0, 0)), range(100)))
    assert builder.to_mesh().volume == pytest.approx(100 * built("sphere").volume, rel=1e-4)


@pytest.mark.parametrize("layout", odd_layouts(np.array(ELL)))
def test_odd_arrays_give_the_same_polygon(layout):
    corners = odd_layouts(np.array(ELL))[layout]
    assert mesh_digest(built("polygon", corners)) == mesh_digest(built("polygon", ELL))


@pytest.mark.parametrize(
    ("add", "words"),
    [
        (lambda b: b.box(size=(1, -1, 1)), "size must be"),
        (lambda b: b.box((0, np.nan, 0)), "center must be"),
        (lambda b: b.box((0, 0)), r"center must be \(x, y, z\)"),
        (lambda b: b.box(shade=2), "shade must be 0 to 1"),
        (lambda b: b.box(material="#12345"), "material"),
        (lambda b: b.polygon(SQUARE[:2]), "3 or more corners, got 2"),
        (lambda b: b.polygon([(0, 0), (1, 0), (0, 1)]), r"shape \(corners, 3\)"),
        (lambda b: b.triangle(*SQUARE[:2], (0, np.inf, 0)), "corner 2"),
        (lambda b: b.quad(*np.array(SQUARE)[[0, 2, 1, 3]]), "cross"),
        (lambda b: b.quad((0, 0, 0), (4, 4, 0), (4, 0, 0), (0, 1, 0)), "cross"),
        (lambda b: b.sphere(radius=-1), "radius"),
        (lambda b: b.cone((np.inf, 0, 0)), "center"),
        (lambda b: b.cylinder(segmnts=5), "did you mean 'segments'"),
        (lambda b: b.mesh("rock"), "mesh must be a Mesh"),
        (lambda b: b.transform(scale=0).__enter__(), "scale"),
    ],
)
def test_bad_input_is_named_and_adds_nothing(add, words):
    builder = every_part()
    before = mesh_digest(builder.to_mesh())
    with pytest.raises(ct.ArgumentError, match=words):
        add(builder)
    assert mesh_digest(builder.to_mesh()) == before


def test_an_error_inside_a_transform_leaves_it():
    builder, huge = ct.MeshBuilder(), {"scale": 1e9}
    with (
        builder.transform(**huge),
        builder.transform(**huge),
        pytest.raises(ct.LimitError, match="too far out"),
        builder.transform(**huge),
    ):
        builder.box(size=1e15)
    builder.box()
    assert builder.to_mesh().volume == 1


def test_a_builder_pickles_and_goes_on():
    builder = every_part()
    twin = pickle.loads(pickle.dumps(builder))
    builder.box()
    twin.box()
    for name in ("positions", "normals", "uvs", "colors", "surfaces", "indices"):
        assert np.array_equal(getattr(twin.to_mesh(), name), getattr(builder.to_mesh(), name))


def test_a_material_is_a_value():
    glass = ct.Material("#FC8", gloss=0.5)
    assert {glass, ct.Material(0xFFCC88, 0.5), pickle.loads(pickle.dumps(glass))} == {glass}
    assert dataclasses.replace(glass, glow=2) == ct.Material("#ffcc88", 0.5, 2)
    with pytest.raises(AttributeError):
        glass.gloss = 1


@pytest.mark.parametrize(
    ("options", "words"),
    [
        ({"color": "redd"}, "color"),
        ({"gloss": 1.5}, "gloss must be 0 to 1, got 1.5"),
        ({"glow": -1}, "glow must be 0 to 100"),
        ({"glow": np.nan}, "glow"),
        ({"gloss": "high"}, "gloss must be a number"),
    ],
)
def test_a_bad_material_is_named(options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.Material(**{"color": "red"} | options)
