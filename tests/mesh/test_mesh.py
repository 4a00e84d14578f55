import copy
import gc
import pickle

import numpy as np
import pytest

import craton as ct
from support.common import assert_same_bits, memory_used, odd_layouts
from support.meshes import arrays_of, hills

TRIANGLE = [[0, 0, 0], [0, 0, 1], [1, 0, 0]]


def test_without_indices_each_three_vertices_are_a_triangle():
    mesh = ct.Mesh(TRIANGLE * 2)
    assert (mesh.vertex_count, mesh.triangle_count) == (6, 2)
    assert mesh.indices.tolist() == [[0, 1, 2], [3, 4, 5]]
    assert (mesh.normals, mesh.uvs, mesh.colors) == (None, None, None)
    assert repr(mesh) == "<Mesh of 6 vertices and 2 triangles>"


def test_no_indices_at_all_is_not_the_same_as_none():
    assert ct.Mesh(TRIANGLE, []).triangle_count == 0
    assert ct.Mesh([]).positions.shape == (0, 3)


def test_attributes_are_live_views_and_indices_are_read_only():
    mesh = hills(colors=True)
    for name, array in arrays_of(mesh).items():
        assert np.shares_memory(array, getattr(mesh, name))
        assert array.flags.writeable == (name != "indices")
    with pytest.raises(ValueError, match="WRITEABLE"):
        mesh.indices.flags.writeable = True


def test_assigning_writes_in_place_or_adds_the_attribute():
    mesh = ct.Mesh(TRIANGLE)
    earlier = mesh.positions
    mesh.positions += 1
    mesh.positions = mesh.positions[::-1] * 2
    mesh.colors = [[1, 0, 0.5]] * 3
    assert earlier.tolist() == [[4, 2, 2], [2, 2, 4], [2, 2, 2]]
    assert mesh.colors.tolist() == [[1, 0, 0.5, 1]] * 3


def test_a_view_outlives_its_mesh_and_then_frees_its_memory():
    gc.collect()
    before = memory_used()
    mesh = hills(colors=True)
    slices = [array[3:7] for array in arrays_of(mesh).values()]
    expected = [part.tolist() for part in slices]
    del mesh
    gc.collect()
    hills(colors=True, max_height=9)
    assert [part.tolist() for part in slices] == expected
    del slices
    gc.collect()
    assert memory_used() == before


def test_odd_arrays_give_a_clean_copys_result():
    positions, indices = np.arange(12).reshape(4, 3), np.array([[0, 1, 2], [3, 2, 1]])
    for name, odd in odd_layouts(positions).items():
        mesh = ct.Mesh(odd, odd_layouts(indices)[name])
        assert mesh.positions.tolist() == positions.tolist(), name
        assert mesh.indices.tolist() == indices.tolist(), name


def test_normals_of_any_length_become_unit():
    mesh = ct.Mesh(TRIANGLE, normals=[[3e30, 0, 4e30], [0, 0, 0], [0, -1e-40, 0]])
    np.testing.assert_allclose(mesh.normals, [[0.6, 0, 0.8], [0, 1, 0], [0, -1, 0]], atol=1e-7)


@pytest.mark.parametrize("duplicate", [copy.deepcopy, lambda m: pickle.loads(pickle.dumps(m))])
def test_copies_keep_every_bit_even_of_a_half_edited_mesh(duplicate):
    mesh = hills(colors=True)
    mesh.normals[0], mesh.colors[1] = np.nan, 7
    other = duplicate(mesh)
    for name, array in arrays_of(mesh).items():
        assert_same_bits(getattr(other, name), array)
        assert not np.shares_memory(getattr(other, name), array)


@pytest.mark.parametrize(
    ("arguments", "words"),
    [
        ({"indices": [[0, 1, 2], [0, 3, 1]]}, "triangle 1 has the index 3, but .* only 3"),
        ({"indices": [0, 1, -1]}, "indices must hold whole numbers .* got -1"),
        ({"indices": [0, 1, 1.5]}, "indices must hold whole numbers .* got 1.5"),
        ({"indices": [0, 1]}, "three indices each, got 2"),
        ({"indices": [[0, 1]] * 3}, r"indices must have the shape \(triangles, 3\)"),
        ({"positions": TRIANGLE[:2]}, "three vertices"),
        ({"positions": [[0, 0]] * 3}, r"positions must have the shape \(vertices, 3\)"),
        ({"positions": [*TRIANGLE[:2], [0, np.nan, 0]]}, "positions .* vertex 2 has NaN"),
        ({"positions": "box"}, "positions must hold real numbers"),
        ({"normals": TRIANGLE[:2]}, "2 normals for 3 vertices"),
        ({"uvs": [[0, 0], [1e39, 0], [0, 0]]}, "uvs .* vertex 1 has infinity"),
        ({"colors": [[255, 0, 0]] * 3}, "colors must be 0 to 1, but vertex 0 has 255"),
    ],
)
def test_bad_arrays_are_named(arguments, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.Mesh(**{"positions": TRIANGLE} | arguments)
