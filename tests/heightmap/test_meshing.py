import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy import ndimage

import craton as ct
from support.common import assert_golden, digest, peak_memory_of, seeds
from support.meshes import arrays_of, hills

sides = st.sampled_from([2, 3, 4, 7, 127, 128, 129, 130, 257])


def test_a_non_square_map_is_not_transposed():
    z, x = np.mgrid[:3, :5]
    mesh = ct.Heightmap(x + 100 * z, spacing=(2, 10)).to_mesh()
    expected = np.stack([2 * x - 4, x + 100 * z, 10 * z - 10], axis=-1)
    np.testing.assert_array_equal(mesh.positions, expected.reshape(-1, 3))
    np.testing.assert_array_equal(mesh.uvs, np.stack([x / 4, z / 2], axis=-1).reshape(-1, 2))
    assert mesh.colors is None


@given(seeds, sides, sides, st.sampled_from([1, 40, -3]))
def test_normals_are_those_of_numpys_gradient(seed, width, height, top):
    heights = np.random.default_rng(seed).random((height, width), np.float32)
    mesh = ct.Heightmap(heights, spacing=(0.7, 3)).to_mesh(max_height=top)
    along_z, along_x = np.gradient(heights.astype(float) * top, 3, 0.7)
    expected = np.stack([-along_x, np.ones_like(along_x), -along_z], axis=-1).reshape(-1, 3)
    expected /= np.linalg.norm(expected, axis=1, keepdims=True)
    np.testing.assert_allclose(mesh.normals, expected, atol=1e-6)


@pytest.mark.parametrize("spacing", [1e-9, 1e-4, 1e9])
@pytest.mark.parametrize("rise", [0, 1e-30, 1e-4, 1e15])
def test_normals_are_unit_at_any_scale(spacing, rise):
    ground = ct.Heightmap(np.eye(4) * rise, spacing=spacing)
    mesh = ground.to_mesh(max_height=1e9, colors=True)
    np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-6)
    assert ((mesh.colors >= 0) & (mesh.colors <= 1)).all()


@given(sides, sides, st.sampled_from(["northeast", "northwest"]))
def test_triangles_face_up_and_cover_the_ground_once(width, height, diagonal):
    mesh = ct.Heightmap(np.zeros((height, width))).to_mesh(diagonal=diagonal)
    a, b, c = mesh.positions[mesh.indices.T]
    assert mesh.triangle_count == 2 * (width - 1) * (height - 1)
    assert (np.cross(b - a, c - a) == [0, 1, 0]).all()
    edges = mesh.indices.astype(np.int64) * mesh.vertex_count + np.roll(mesh.indices, 1, axis=1)
    assert np.diff(np.sort(edges, axis=None)).all()


@pytest.mark.parametrize(("options", "shared"), [({}, {1, 2}), ({"diagonal": "northwest"}, {0, 3})])
def test_the_diagonal_is_a_setting(options, shared):
    first, second = hills(2, 2, **options).indices.tolist()
    assert set(first) & set(second) == shared


@pytest.mark.parametrize(
    ("options", "low", "high"),
    [
        ({}, [-2, 0, -1], [2, 1, 1]),
        ({"width": 100}, [-50, 0, -25], [50, 1, 25]),
        ({"depth": 100}, [-100, 0, -50], [100, 1, 50]),
        ({"width": 6, "depth": 8, "min_height": -5, "max_height": 20}, [-3, -5, -4], [3, 20, 4]),
        ({"min_height": 10}, [-2, 10, -1], [2, 11, 1]),
    ],
)
def test_size_and_heights(options, low, high):
    positions = ct.Heightmap(np.eye(3, 5)).to_mesh(**options).positions
    assert (positions.min(axis=0).tolist(), positions.max(axis=0).tolist()) == (low, high)


@given(seeds, st.integers(1, 40), st.integers(1, 40))
def test_subdivisions_interpolate_as_scipy_does(seed, across, down):
    heights = np.random.default_rng(seed).random((7, 12))
    mesh = ct.Heightmap(heights).to_mesh(subdivisions=(across, down))
    places = np.meshgrid(np.linspace(0, 6, down + 1), np.linspace(0, 11, across + 1), indexing="ij")
    expected = ndimage.map_coordinates(heights, places, order=1, mode="nearest")
    np.testing.assert_allclose(mesh.positions[:, 1], expected.ravel(), atol=1e-6)


def test_bicubic_follows_a_parabola_between_samples():
    ground = ct.Heightmap([np.arange(-4, 5) ** 2] * 2)
    x, y, _ = ground.to_mesh(subdivisions=(32, 1), interpolation="bicubic").positions.T
    np.testing.assert_allclose(y[abs(x) <= 3], x[abs(x) <= 3] ** 2, atol=1e-5)


def test_a_function_is_read_at_the_vertices():
    x, y, z = ct.ground_mesh(lambda x, z: x + 100 * z, 5, 3, subdivisions=(5, 2)).positions.T
    assert x[:6].tolist() == [-2.5, -1.5, -0.5, 0.5, 1.5, 2.5]
    np.testing.assert_array_equal(y, x + 100 * z)
    assert ct.ground_mesh(lambda x, z: 2, 100, 50).vertex_count == 257 * 129


@pytest.mark.parametrize("subdivisions", [(8, 4), (5, 8), (4, 5), 1])
def test_a_field_is_read_at_the_vertices_and_past_the_edge_for_normals(subdivisions):
    field = 30 * ct.noise(seed=3, frequency=0.05)
    mesh = ct.ground_mesh(field, 40, 20, subdivisions=subdivisions)
    x, y, z = mesh.positions.T.astype(float)
    np.testing.assert_allclose(y, field(x, z), atol=1e-4)
    dx, dz = np.divide((40, 20), subdivisions)
    falls = (field(x - dx, z) - field(x + dx, z)) / dx, (field(x, z - dz) - field(x, z + dz)) / dz
    slopes = mesh.normals[:, ::2] / mesh.normals[:, 1:2]
    np.testing.assert_allclose(slopes, np.transpose(falls) / 2, atol=1e-4)


@pytest.mark.parametrize("raised", [ZeroDivisionError, KeyboardInterrupt])
def test_a_functions_own_exception_comes_through(raised):
    def fail(x, z):
        raise raised

    with pytest.raises(raised):
        ct.ground_mesh(fail)


def test_grass_lies_low_rock_on_cliffs_and_snow_on_top():
    profile = np.interp(np.arange(101), [0, 40, 50, 100], [0, 0, 100, 100])
    ground = ct.Heightmap([profile] * 20)
    mesh = ground.to_mesh(grass_color="lime", rock_color="red", snow_color="blue")
    strongest = mesh.colors[:, :3].argmax(axis=1).reshape(20, 101)
    assert (strongest[:, :39] == 1).all()
    assert (strongest[:, 41:50] == 0).all()
    assert (strongest[:, 52:] == 2).all()
    assert (
        not ground.to_mesh(grass_color="lime", rock_color="red", snow_line=1e3).colors[:, 2].any()
    )


@pytest.mark.parametrize("options", [{}, {"subdivisions": 200, "interpolation": "bicubic"}])
def test_an_island_lies_in_a_sea_behind_a_beach(options):
    island = ct.heightmap(129, 129, seed=3, fractal="fbm", island=True, min=-7.3, max=20, erosion=5)
    land = {"grass_color": "lime", "rock_color": "lime", "snow_color": "lime"}
    mesh = island.to_mesh(sea_color="blue", sand_color="red", **land, **options)
    above = mesh.positions[:, 1] - np.float32(-7.3)
    strongest = mesh.colors[:, :3].argmax(axis=1)
    assert np.allclose(mesh.colors[above <= 0], [0, 0, 1, 1], atol=1e-6)
    assert set(strongest[(above > 0.1) & (above < 0.25)]) == {0}
    assert set(strongest[above > 2]) == {1}


def test_other_ground_has_a_sea_only_where_asked():
    def blue(ground, **options):
        dry = {"grass_color": 0, "rock_color": 0, "snow_color": 0, "sand_color": 0}
        return ground.to_mesh(sea_color="blue", **dry, **options).colors[:, 2].round(3).tolist()

    hill = ct.Heightmap(np.pad([[1.0]], 1))
    assert blue(hill) == [1, 1, 1, 1, 0, 1, 1, 1, 1]
    assert not any(blue(hill, sea_level=-100))
    assert not any(blue(ct.Heightmap(-hill.heights)))
    assert not any(blue(ct.Heightmap(np.zeros((3, 3)))))
    ramp = ct.Heightmap([[0, 0.1, 1]] * 2)
    assert not any(blue(ramp))
    assert blue(ramp, sea_level=0.1) == [1, 1, 0] * 2


def test_the_snow_line_is_soft_and_irregular():
    mesh = ct.ground_mesh(lambda x, z: x / 10, grass_color=0, rock_color=0, snow_color="white")
    snow = mesh.colors[:, 0].reshape(257, 257)
    assert np.ptp((snow > 0.5).argmax(axis=1)) > 8
    assert abs(np.diff(snow)).max() < 0.5


def test_meshing_holds_little_beyond_its_result():
    ground = ct.Heightmap(np.zeros((300, 400)))
    assert peak_memory_of(ground.to_mesh) < 56 * 300 * 400 + 4096


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: hills(1, 5), "at least 2 x 2 samples, got 1 x 5"),
        (lambda: hills(subdivisions=0), "subdivisions must be 1 to"),
        (lambda: hills(subdivisions=100_000), "past the limit"),
        (lambda: hills(width=np.nan), "width .* NaN"),
        (lambda: hills(max_hieght=3), "did you mean 'max_height'"),
        (lambda: hills(diagonal="up"), "diagonal"),
        (lambda: hills(colors="red"), "colors must be True or False"),
        (lambda: hills(rock_color="granite"), "rock_color"),
        (lambda: ct.ground_mesh([1, 2]), "source must be a field or a function"),
        (lambda: ct.ground_mesh(lambda x, z: x[0]), "must return the shape of x and z"),
        (lambda: ct.ground_mesh(lambda x, z: None), "result must hold real numbers"),
        (lambda: ct.ground_mesh(lambda x, z: x * np.nan), "row 0, column 0 is NaN"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(ct.CratonError, match=words):
        make()


def test_nan_written_into_the_heights_is_refused():
    ground = ct.Heightmap(np.zeros((3, 4)))
    ground.heights[1, 2] = np.nan
    with pytest.raises(ct.ArgumentError, match="row 1, column 2 is NaN"):
        ground.to_mesh()


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        ({}, "f2533e2d57f0b0ed"),
        (
            {"subdivisions": (333, 170), "interpolation": "bicubic", "colors": True},
            "80726348961f865d",
        ),
    ],
)
def test_golden_meshes(options, expected):
    assert_golden(lambda: digest(*arrays_of(hills(300, 200, **options)).values()), expected)
