"""Each expression beside a NumPy version of it."""

import math
import operator
import pickle

import numpy as np
import pytest
import scipy.interpolate
import scipy.ndimage
from hypothesis import given
from hypothesis import strategies as st
from scipy.spatial.transform import Rotation

import craton as ct
from support.common import (
    assert_golden,
    assert_same_bits,
    digest,
    odd_layouts,
    peak_memory_of,
    seeds,
)

X, Y, Z = (ct.coordinate(axis) for axis in "xyz")
POINTS = np.random.default_rng(0).uniform(-4, 4, (3, 3000))
CURVE = np.array([(-3, -1), (-1, 0), (0, 0), (0.5, 4), (2, 5), (3, -2)])
PATH = np.array([(-3, 1, -3), (0, 2, 1), (0, 2, 1), (2, -1, -2), (3, 0, 3)], float)
HEIGHTS = np.arange(15).reshape(3, 5) ** 2 % 11


def close(found, expected):
    np.testing.assert_allclose(found, expected, rtol=2e-7, atol=1e-9)


def ease(t):
    t = np.clip(t, 0, 1)
    return 3 * t**2 - 2 * t**3


def to_path(path, *position):
    samples = np.stack(position, axis=-1)[:, None]
    run = np.diff(path, axis=0)
    t = np.sum((samples - path[:-1]) * run, -1) / np.maximum(np.sum(run**2, -1), 1e-300)
    nearest = path[:-1] + np.clip(t, 0, 1)[..., None] * run
    return np.linalg.norm(samples - nearest, axis=-1).min(axis=1)


EXPRESSIONS = {
    "constant": (ct.constant(2.5), lambda x, y, z: 2.5 + 0 * x),
    "negate": (-X + (+Y), lambda x, y, z: y - x),
    "min": (X.min(Z).min(1), lambda x, y, z: np.minimum(np.minimum(x, z), 1)),
    "max": (X.max(Z).max(1), lambda x, y, z: np.maximum(np.maximum(x, z), 1)),
    "abs": (abs(X) + Z.abs(), lambda x, y, z: abs(x) + abs(z)),
    "pow": (abs(X).pow(Z), lambda x, y, z: abs(x) ** z),
    "whole pow": (X**2 + Z**3 + Y**-1 + 2**X, lambda x, y, z: x**2 + z**3 + 1 / y + 2**x),
    "unreal pow": (X**1.5, lambda x, y, z: np.maximum(x, 0) ** 1.5),
    "sqrt": (X.sqrt(), lambda x, y, z: np.sqrt(np.maximum(x, 0))),
    "exp": (X.exp(), lambda x, y, z: np.exp(x)),
    "floor": (X.floor(), lambda x, y, z: np.floor(x)),
    "sin": ((X * Z).sin(), lambda x, y, z: np.sin(x * z)),
    "cos": ((X * Z).cos(), lambda x, y, z: np.cos(x * z)),
    "clamp": (X.clamp(-1, abs(Z)), lambda x, y, z: np.clip(x, -1, abs(z))),
    "remap": (X.remap(-1, 3, 10, Z), lambda x, y, z: 10 + (x + 1) / 4 * (z - 10)),
    "lerp": (X.lerp(Y, Z), lambda x, y, z: x + (y - x) * z),
    "smoothstep": (X.smoothstep(Y, Z), lambda x, y, z: ease((x - y) / (z - y))),
    "hard step": (X.smoothstep(1, 1), lambda x, y, z: x >= 1),
    "select": (X.select(Y, Z), lambda x, y, z: np.where(x > 0, y, z)),
    "terrace": (
        X.terrace(1.5, 0.25),
        lambda x, y, z: 1.5 * (x // 1.5 + ease((x / 1.5 % 1 - 0.25) / 0.75)),
    ),
    "stairs": (X.terrace(0.5, 1), lambda x, y, z: x // 0.5 * 0.5),
    "lines": (X.curve(CURVE, smooth=False), lambda x, y, z: np.interp(x, *CURVE.T)),
    "curve": (
        X.curve(CURVE),
        lambda x, y, z: scipy.interpolate.PchipInterpolator(*CURVE.T)(np.clip(x, -3, 3)),
    ),
    "two-point curve": (X.curve(CURVE[:2]), lambda x, y, z: np.interp(x, *CURVE[:2].T)),
    "point": (ct.distance((1, 2)), lambda x, y, z: np.hypot(x - 1, z - 2)),
    "3d point": (ct.distance((1, 2, 3)), lambda x, y, z: np.hypot(np.hypot(x - 1, y - 2), z - 3)),
    "polyline": (ct.distance(PATH[:, ::2]), lambda x, y, z: to_path(PATH[:, ::2], x, z)),
    "3d polyline": (ct.distance(PATH), lambda x, y, z: to_path(PATH, x, y, z)),
    "translate": ((X * Y - Z).translate(1, 2, 3), lambda x, y, z: (x - 1) * (y - 2) - (z - 3)),
    "2d translate": ((X * Y - Z).translate((1, 3)), lambda x, y, z: (x - 1) * y - (z - 3)),
    "scale": ((X * Y - Z).scale(2, -3, 5), lambda x, y, z: x / 2 * y / -3 - z / 5),
    "even scale": ((X * Y - Z).scale(2), lambda x, y, z: x * y / 4 - z / 2),
    "order": (X.scale(2).translate(1, 0), lambda x, y, z: (x - 1) / 2),
    "at": ((X * Y - Z).at(x=Z, z=7), lambda x, y, z: z * y - 7),
    "samples": (
        ct.Heightmap(HEIGHTS, spacing=(0.5, 2)).to_field(),
        lambda x, y, z: scipy.ndimage.map_coordinates(
            HEIGHTS.astype(float), [z / 2, x / 0.5], order=1, mode="nearest"
        ),
    ),
}
EVERYTHING = sum(field.clamp(-50, 50) for field, _ in EXPRESSIONS.values()).rotate(0.3).warp(2)

each_expression = pytest.mark.parametrize(("field", "twin"), EXPRESSIONS.values(), ids=EXPRESSIONS)


@each_expression
def test_an_expression_equals_numpy(field, twin):
    close(field(*POINTS), twin(*POINTS))


@each_expression
def test_an_expression_gives_the_same_bits_on_a_grid_and_from_its_recipe(field, twin):
    x, y, z = (np.arange(-9, n) * 0.31 for n in (10, 4, -4))
    copy = pickle.loads(pickle.dumps(field))
    assert_same_bits(copy.grid(19, 13, start=-9, step=0.31), field(x, y[:, None]))
    solid = field(x, y[:, None], z[:, None, None])
    assert_same_bits(copy.grid3(19, 13, 5, start=-9, step=0.31), solid)


@pytest.mark.parametrize("name", ["add", "sub", "mul", "truediv", "mod", "lt", "le", "gt", "ge"])
def test_an_operator_takes_fields_and_numbers_on_either_side(name):
    operate, (x, _, z) = getattr(operator, name), POINTS
    close(operate(X, Z)(x, z), operate(x, z))
    close(operate(X, 1.5)(x, z), operate(x, 1.5))
    close(operate(3, Z)(x, z), operate(3, z))
    close(operate(np.float32(-2), Z)(x, z), operate(-2, z))
    assert operate(X, Z)(2, 2) == operate(2, 2)


def test_arithmetic_with_no_answer_gives_zero():
    assert [field(0, 0) for field in (1 / X, 1 % X, X**-1, Z.remap(X, 0, 0, 1))] == [0] * 4


@pytest.mark.parametrize("axis", "xyz")
def test_rotation_is_right_handed(axis):
    turned = Rotation.from_euler(axis, 0.7).apply([1, 2, 3])
    found = ct.distance((1, 2, 3)).rotate(0.7, axis)(*POINTS)
    close(found, np.linalg.norm(POINTS.T - turned, axis=1))


def test_rotation_takes_east_to_north():
    assert ct.distance((10, 0)).rotate(math.pi / 2)(0, -10) == pytest.approx(0, abs=1e-9)


@pytest.mark.parametrize("axes", [(X, Z), (X, Y, Z)], ids=["2d", "3d"])
def test_a_warp_moves_each_coordinate_by_its_own_noise(axes):
    points = POINTS[: len(axes)] * 500
    shifts = np.array([(axis.warp(5, seed=9) - axis)(*points) for axis in axes], float)
    assert 4 < abs(shifts).max() <= 5
    assert abs(np.corrcoef(shifts) - np.eye(len(axes))).max() < 0.1
    land = ct.noise(fractal="fbm")
    np.testing.assert_allclose(land.warp(5, seed=9)(*points), land(*(points + shifts)), atol=1e-6)


@pytest.mark.parametrize(("edge", "padding"), [("clamp", "edge"), ("wrap", "wrap")])
@pytest.mark.parametrize("interpolation", ["bilinear", "bicubic", "nearest"])
def test_a_sampled_heightmap_equals_a_convolution(interpolation, edge, padding):
    def weights(position, size):
        position = np.clip(position, 0, size - 1) if edge == "clamp" else position % size
        d = abs(position[:, None] - np.arange(-2, size + 2))
        keys = np.where(d < 1, 1.5 * d**3 - 2.5 * d**2 + 1, -0.5 * d**3 + 2.5 * d**2 - 4 * d + 2)
        kinds = {"bilinear": np.maximum(1 - d, 0), "bicubic": keys * (d < 2), "nearest": d < 0.5}
        return kinds[interpolation]

    x, _, z = POINTS * 3
    expected = np.einsum("nj,ji,ni->n", weights(z, 3), np.pad(HEIGHTS, 2, padding), weights(x, 5))
    field = ct.Heightmap(HEIGHTS).to_field(interpolation=interpolation, edge=edge)
    close(field(x, z), expected)
    assert_same_bits(field.grid(5, 3), HEIGHTS.astype(np.float32))


def test_a_long_polyline_on_a_grid_equals_brute_force():
    path = np.cumsum(np.random.default_rng(2).normal(0, 12, (60, 2)), axis=0)
    z, x = np.mgrid[-150:150, -150:150].reshape(2, -1).astype(float)
    close(ct.distance(path).grid(300, 300, start=-150).ravel(), to_path(path, x, z))


def test_coordinates_keep_their_precision_far_out():
    x = 1e9 + np.arange(100) * 0.01
    np.testing.assert_allclose(X.sin()(x, 0), np.sin(x), atol=1e-6)
    close(ct.distance((1e9, 0))(x, 0), x - 1e9)


STEPS = [
    lambda a, b: a + b,
    lambda a, b: a * b.clamp(-1, 1),
    lambda a, b: a.max(b) - a,
    lambda a, b: a.select(b, 0.5),
    lambda a, b: a.translate(3, -1, 2),
    lambda a, b: a.scale(-0.4, 2, 3),
    lambda a, b: a.rotate(1),
    lambda a, b: a.at(x=b),
    lambda a, b: a.at(x=Z, z=X),
    lambda a, b: a.at(z=4),
    lambda a, b: a.warp(7, type="value"),
]


@given(seeds)
def test_a_random_expression_gives_the_same_bits_on_a_grid_as_at_points(seed):
    rng = ct.Random(seed)
    parts = [X, Y, Z, ct.noise("perlin", frequency=0.1), ct.noise(seed=rng, fractal="ridged")]
    for _ in range(10):
        parts.append(rng.pick(STEPS)(rng.pick(parts[-4:]), rng.pick(parts)))
    field = ct.Field.from_json((parts[-1] + parts[-2]).to_json())
    x, y, z = np.arange(21.0), np.arange(9.0), np.arange(2.0)
    assert_same_bits(field.grid(21, 9), (parts[-1] + parts[-2])(x, y[:, None]))
    assert_same_bits(field.grid3(21, 9, 2), field(x, y[:, None], z[:, None, None]))


@given(st.integers(1, 60))
def test_a_shared_part_is_computed_once(doublings):
    field = X
    for _ in range(doublings):
        field = field + field
    assert field(1, 0) == 2.0**doublings


def test_a_grid_needs_its_output_and_a_constant():
    land = (30 * ct.noise("perlin", fractal="fbm") + 80 * ct.noise(fractal="ridged")).warp(40)
    extras = [peak_memory_of(lambda n=n: land.grid(n, n)) - 4 * n * n for n in (1152, 2304)]
    assert extras[1] <= extras[0] < 600_000 * ct.configure().threads


@pytest.mark.parametrize("layout", odd_layouts(np.zeros((2, 2))))
def test_odd_arrays_give_a_clean_copys_result(layout):
    x, z = np.arange(24.0).reshape(4, 6), np.arange(24.0).reshape(4, 6) ** 2
    land = ct.noise()
    assert_same_bits(land(odd_layouts(x)[layout], odd_layouts(z)[layout]), land(x, z))
    assert_same_bits(ct.distance(odd_layouts(PATH)[layout])(x, z), ct.distance(PATH)(x, z))


def test_results_go_into_out_and_numbers_give_a_number():
    out = np.zeros((3, 5), np.float32)
    assert (X + 100 * Z).grid(5, 3, out=out) is out
    assert out.tolist() == [[x + 100 * z for x in range(5)] for z in range(3)]
    assert X(np.arange(5), np.zeros((3, 1)), out=out) is out
    assert out.tolist() == [list(range(5))] * 3
    assert type(X(np.float32(2), 1)) is type(X(2, 1)) is float
    assert (X.grid(0, 4).shape, X([], []).shape) == ((4, 0), (0,))


def nested(depth, step):
    field = X
    for _ in range(depth):
        field = step(field)
    return field


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: X + math.nan, "must be finite, got NaN"),
        (lambda: X + "1", "got str"),
        (lambda: np.zeros(3) * X, "got ndarray"),
        (lambda: X / 0, "divided by the number 0"),
        (lambda: min(X, Z), "neither true nor false"),
        (lambda: X.clamp(1, 0), "low is above"),
        (lambda: X.remap(1, 1, 0, 1), "equal ends"),
        (lambda: X.terrace(0), "step must be above 0"),
        (lambda: X.scale(0), "cannot be 0"),
        (lambda: X.translate(1), r"takes \(x, z\)"),
        (lambda: X.rotate(math.inf), "angle must be"),
        (lambda: X.warp(math.nan), "amplitude must be"),
        (lambda: X.curve([(0, 0), (0, 1)]), "must rise, but point 1"),
        (lambda: X.curve([(0, 0)]), "at least two"),
        (lambda: ct.distance([(0, 0), (1, math.nan)]), "point 1.*NaN"),
        (lambda: ct.distance(np.zeros((0, 2))), "at least one"),
        (lambda: ct.distance([(0, 0), (1,)]), "regular array"),
        (lambda: ct.coordinate("w"), "axis must be"),
        (lambda: X(1), "got 1 arguments"),
        (lambda: X([0, 1], [2, math.nan]), "z of point 1 is NaN"),
        (lambda: X([0, 1], [1, 2, 3]), "do not fit"),
        (lambda: X(1j, 0), "real numbers"),
        (lambda: X.exp().grid(200, 1), r"overflows at \(89, 0\)"),
        (lambda: X.grid(-1, 4), "width must not be negative"),
        (lambda: X.grid(4, 4, step=0), "step along x"),
        (lambda: X.grid(4, 4, step=(1, math.nan)), "step along z"),
        (lambda: X.grid(4, 4, start=0.5), "start must be a whole number"),
        (lambda: X.grid(4, 4, start=2**63 - 1), "past the limit"),
        (lambda: X.grid(10**5, 10**5), "100000 x 100000 samples is past the limit"),
        (lambda: X.grid3(2000, 2000, 2000), "2000 x 2000 x 2000"),
        (lambda: X.grid(4, 2, out=np.zeros((4, 2), np.float32)), r"shape \(2, 4\)"),
        (lambda: X.grid(2, 2, out=np.zeros((2, 2))), "got float64"),
        (lambda: X.grid(2, 2, out=np.zeros((2, 4), np.float32)[:, ::2]), "strided"),
        (lambda: nested(2000, lambda f: f + 1), "nests past the limit of 1024"),
        (lambda: nested(40, lambda f: f.scale(2) + f.scale(3))(0, 0), "limit of 65536 steps"),
    ],
)
def test_bad_input_is_named(use, words):
    with pytest.raises(ct.CratonError, match=words):
        use()


def test_the_deepest_field_works():
    field = nested(1023, lambda f: f.translate(-1, 0))
    assert ct.Field.from_json(field.to_json())(0, 0) == 1023


def test_golden_hash():
    def make():
        flat = EVERYTHING.grid(260, 200, start=-100, step=0.05)
        return digest(flat, EVERYTHING.grid3(9, 9, 9, start=-4, step=0.9))

    assert_golden(make, "de782b66001946ac")


def test_equality_is_a_mask_like_the_other_comparisons():
    x = ct.coordinate("x")
    assert ((x.floor() == 1) * 5).grid(5, 1, step=0.5).tolist() == [[0, 0, 5, 5, 0]]
    assert (x != x * x).grid(3, 1).tolist() == [[0, 0, 1]]
    assert (x == "x", x != "x", {x: 1}[x]) == (False, True, 1)


def test_out_may_lie_over_the_coordinates():
    x = np.arange(5000.0)
    out = x.view(np.float32)[5000:]
    assert ct.coordinate("x")(x, 0, out=out).tolist() == list(range(5000))


def test_a_step_on_the_way_may_be_infinite():
    x = ct.coordinate("x")
    assert (1 / (1 + (-x).exp()))([-1000, 0, 1000], 0).tolist() == [0, 0.5, 1]
    beyond = ct.noise().at(x=x.exp())
    assert beyond(1000, 0) == beyond(700, 0) == ct.noise().at(x=x * 2.0**51)(1000, 0)
