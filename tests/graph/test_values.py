"""The value operations of node geometry, against NumPy."""

import itertools

import numpy as np
import pytest
from tests.support.common import SIMD_LEVELS, configured, digest

import craton as ct
from craton.nodes import constant, node

POINTS = np.random.default_rng(1).uniform(-3, 3, (777, 3)).astype(np.float32)
POINTS[:27] = list(itertools.product((-1, 0, 0.5), repeat=3))
P = POINTS.astype(np.float64)
X, Y, Z = P.T
POSITION = node("position")


def at_points(value, points=POINTS, **options):
    """The value for each point, as three floats."""
    cloud = ct.Mesh(points, [[0, 1, 2]])
    return node("set_positions", geometry=cloud, positions=value).build(**options).positions


def check(value, expected, points=POINTS, tolerance=2e-7):
    """The value is right, with the same bits at every SIMD level."""
    results = []
    for simd in SIMD_LEVELS:
        with configured(simd=simd):
            results.append(at_points(value, points))
    assert len({digest(result) for result in results}) == 1
    expected = np.broadcast_to(np.reshape(expected, (len(points), -1)), points.shape)
    np.testing.assert_allclose(results[0], expected, rtol=tolerance, atol=tolerance)


def part(vector, index):
    return node("component", value=vector, index=index)


GX, GY, GZ = (part(POSITION, index) for index in range(3))


def quotient(a, b):
    return np.divide(a, b, out=np.zeros(np.broadcast(a, b).shape), where=b != 0)


def unit(vectors):
    return quotient(vectors, np.linalg.norm(vectors, axis=-1, keepdims=True))


UNARY = {
    "negate": np.negative,
    "abs": np.abs,
    "sign": np.sign,
    "floor": np.floor,
    "ceil": np.ceil,
    "round": lambda v: np.floor(v + 0.5),
    "fract": lambda v: v % 1,
    "sqrt": lambda v: np.sqrt(v.clip(0)),
    "exp": np.exp,
    "sin": np.sin,
    "cos": np.cos,
    "tan": np.tan,
    "asin": lambda v: np.arcsin(v.clip(-1, 1)),
    "acos": lambda v: np.arccos(v.clip(-1, 1)),
    "atan": np.arctan,
    "not": lambda v: v <= 0,
    "length": lambda v: np.linalg.norm(v, axis=1),
    "normalize": unit,
}

BINARY = {
    "add": np.add,
    "subtract": np.subtract,
    "multiply": np.multiply,
    "divide": quotient,
    "modulo": lambda a, b: np.mod(a, b, out=np.zeros_like(a), where=b != 0),
    "min": np.minimum,
    "max": np.maximum,
    "less": np.less,
    "less_equal": np.less_equal,
    "greater": np.greater,
    "greater_equal": np.greater_equal,
    "equal": np.equal,
    "not_equal": np.not_equal,
    "and": lambda a, b: (a > 0) & (b > 0),
    "or": lambda a, b: (a > 0) | (b > 0),
    "dot": lambda a, b: (a * b).sum(axis=1),
    "distance": lambda a, b: np.linalg.norm(a - b, axis=1),
    "cross": np.cross,
}


@pytest.mark.parametrize("name", UNARY)
def test_one_input(name):
    check(node(name, value=POSITION), UNARY[name](P))


@pytest.mark.parametrize("name", BINARY)
def test_two_inputs_and_a_number_that_fills_a_vector(name):
    turned = node("vector", x=GY, y=GZ, z=GX)
    check(node(name, a=POSITION, b=turned), BINARY[name](P, P[:, [1, 2, 0]]))
    check(node(name, a=GZ, b=POSITION), BINARY[name](P[:, [2, 2, 2]], P))


def test_logarithm_power_and_angle():
    check(node("log", value=POSITION + 4), np.log(P + 4))
    check(node("pow", a=POSITION + 4, b=GX), (P + 4) ** X[:, None])
    check(node("atan2", y=GY, x=GX), np.arctan2(Y, X))
    assert node("round", value=0.49999999999999994).evaluate() == 0


def test_ranges_and_conditions():
    check(node("where", condition=GX, a=POSITION, b=7), np.where(X[:, None] > 0, P, 7))
    check(node("clamp", value=POSITION, min=(-1, 0, 1), max=2), P.clip((-1, 0, 1), 2))
    check(node("lerp", a=GX, b=GY, t=GZ), X + (Y - X) * Z)
    check(node("remap", value=GX, from_min=-3, from_max=3, to_min=10, to_max=4), 7 - X)
    check(node("step", value=POSITION, edge=0.5), P >= 0.5)
    t = ((X + 1) / 3).clip(0, 1)
    check(node("smoothstep", value=GX, min=-1, max=2), 3 * t**2 - 2 * t**3)


EASE_IN = {
    "sine": lambda t, _: 1 - np.cos(t * np.pi / 2),
    "quad": lambda t, _: t**2,
    "cubic": lambda t, _: t**3,
    "quart": lambda t, _: t**4,
    "quint": lambda t, _: t**5,
    "expo": lambda t, _: (t != 0) * 1024 ** (t - 1),
    "circ": lambda t, _: 1 - np.sqrt((1 - t**2).clip(0)),
    "back": lambda t, both: t**3 + 1.70158 * (1.525 if both else 1) * (t**3 - t**2),
    "elastic": lambda t, both: (
        (t != 0) * 1024 ** (t - 1) * np.cos(2 * np.pi * (t - 1) / (0.45 if both else 0.3))
    ),
}


@pytest.mark.parametrize("family", EASE_IN)
def test_easing(family):
    t, curve = (P / 4 + 0.5).clip(0, 1), EASE_IN[family]
    forms = {
        "in": curve(t, False),
        "out": 1 - curve(1 - t, False),
        "in_out": np.where(t < 0.5, curve(2 * t, True) / 2, 1 - curve(2 - 2 * t, True) / 2),
    }
    for form, expected in forms.items():
        name = f"{form}_{family}"
        check(node("ease", value=POSITION / 4 + 0.5, curve=name), expected)
        ends = node("ease", value=(0, 1), curve=name).evaluate()
        np.testing.assert_allclose(ends, (0, 1), atol=1e-15)
        if name not in ("out_quad", "out_back", "in_out_back"):
            inside = node("clamp", value=POSITION / 4 + 0.5)
            check(node("babylon_ease", value=inside, curve=name), expected, tolerance=2e-4)


@pytest.mark.parametrize(
    ("curve", "expected"),
    [("out_quad", 0.0625), ("out_back", 0.0641365625), ("in_out_back", 1.22468184375)],
)
def test_babylons_unusual_curves(curve, expected):
    assert node("babylon_ease", value=0.75, curve=curve).evaluate() == pytest.approx(expected)


def turned(vectors, axis, angle):
    """Rodrigues's formula."""
    axis, angle = unit(np.array(axis, float)), np.reshape(angle, (-1, 1))
    along = (vectors @ axis)[:, None] * axis
    return along + (vectors - along) * np.cos(angle) + np.cross(axis, vectors) * np.sin(angle)


def test_matrices_that_vary_by_element():
    check(node("rotation", angle=GX, axis=(1, 2, 3)) @ POSITION, turned(P, (1, 2, 3), X))
    rolled = turned(turned(turned(P, (0, 0, 1), Z), (1, 0, 0), X), (0, 1, 0), Y)
    check(node("rotation", angle=POSITION) @ POSITION, rolled)
    place = node("translation", offset=POSITION) @ node("scaling", factor=POSITION + 4)
    check(place @ (1, 2, 3), P + (P + 4) * (1, 2, 3))
    check(node("transform_direction", matrix=place, vector=(1, 2, 3)), (P + 4) * (1, 2, 3))
    check(node("invert", matrix=place) @ (1, 2, 3), ((1, 2, 3) - P) / (P + 4))


def test_general_matrices():
    a, b = np.random.default_rng(2).normal(size=(2, 4, 4))
    np.testing.assert_allclose(node("multiply", a=a, b=b).evaluate(), a @ b)
    np.testing.assert_allclose(node("invert", matrix=a).evaluate(), np.linalg.inv(a))
    np.testing.assert_array_equal(node("transpose", matrix=a).evaluate(), a.T)
    projected = a @ (1, 2, 3, 1)
    np.testing.assert_allclose((constant(a) @ (1, 2, 3)).evaluate(), projected[:3] / projected[3])
    assert not node("invert", matrix=np.ones((4, 4))).evaluate().any()


@pytest.mark.parametrize("source", [(0, 1, 0), (1, 0, 0), (1, -2, 3)])
@pytest.mark.parametrize("towards", [1, -1, (3, 1, -2)])
def test_align_is_a_turn_onto_the_target(source, towards):
    target = np.multiply(source, towards).astype(float)
    turn = node("align", source=source, target=target).evaluate()[:3, :3]
    np.testing.assert_allclose(turn @ unit(np.array(source, float)), unit(target), atol=1e-12)
    np.testing.assert_allclose(turn @ turn.T, np.eye(3), atol=1e-12)
    assert np.linalg.det(turn) == pytest.approx(1)


def test_a_field_is_read_in_two_or_three_dimensions():
    field = ct.noise(frequency=0.7, fractal="fbm", seed=3) * 2 + ct.noise("cellular", frequency=1)
    check(node("sample", field=field, at=POSITION), field(X, Y, Z), tolerance=0)
    check(node("sample", field=field, at=node("vector", x=GX, y=GY)), field(X, Y), tolerance=0)


@pytest.mark.parametrize("edge", ["clamp", "wrap"])
@pytest.mark.parametrize("interpolation", ["nearest", "bilinear"])
@pytest.mark.parametrize("channels", [1, 2, 3, 4])
def test_texture_lookup(channels, interpolation, edge):
    texels = np.random.default_rng(4).random((5, 7, channels), np.float32)
    opaque = np.dstack([texels, np.ones((5, 7))])
    rgba = opaque[..., [0, 0, 0, 1] if channels < 3 else [0, 1, 2, 3]]

    def fetch(row, column):
        mode = "clip" if edge == "clamp" else "wrap"
        index = np.ravel_multi_index((row.astype(int), column.astype(int)), (5, 7), mode)
        return rgba.reshape(-1, 4)[index]

    expected = fetch(np.floor(Y * 5), np.floor(X * 7))
    if interpolation == "bilinear":
        (row, down), (column, across) = divmod(Y * 5 - 0.5, 1), divmod(X * 7 - 0.5, 1)
        expected = sum(
            fetch(row + j, column + i) * (abs(1 - j - down) * abs(1 - i - across))[:, None]
            for j, i in itertools.product((0, 1), repeat=2)
        )
    at = node("vector", x=GX, y=GY)
    color = node("sample_texture", texture=texels, at=at, interpolation=interpolation, edge=edge)
    for channel in range(4):
        check(part(color, channel), expected[:, channel])


@pytest.mark.parametrize(
    ("u", "interpolation", "edge", "expected"),
    [
        (0.25, "bilinear", "clamp", 0.5),
        (0.99, "nearest", "clamp", 1),
        (1.25, "bilinear", "clamp", 4),
        (1.25, "bilinear", "wrap", 0.5),
        (-0.25, "bilinear", "wrap", 2.5),
        (-1, "nearest", "wrap", 4),
        (1, "nearest", "wrap", 0),
    ],
)
def test_babylons_textures_end_at_texel_centres(u, interpolation, edge, expected):
    settings = {"interpolation": interpolation, "edge": edge, "layout": "babylon"}
    color = node("sample_texture", texture=np.float32([[0, 1, 4]]), at=(u, 0), **settings)
    assert color.evaluate()[0] == expected


def jenkins_perlin(points):
    cells = np.floor(points)
    inside = points - cells
    fade = 6 * inside**5 - 15 * inside**4 + 10 * inside**3
    total = 0
    for corner in itertools.product((0, 1), repeat=3):
        words = list(((cells + corner).astype(np.int64) + 0xDEADBEEF + 25).astype(np.int32).T)
        for step, turn in enumerate((14, 11, 25, 16, 4, 14, 24)):
            other, own = words[(step + 1) % 3], (step + 2) % 3
            words[own] = (words[own] ^ other) - (other << turn | other >> 32 - turn)
        choice, offset, rows = words[2] & 15, inside - corner, np.arange(len(points))
        second = offset[rows, np.array([1] * 4 + [2] * 8 + [0, 2, 0, 2])[choice]]
        slope = offset[rows, choice // 8] + np.where(choice & 2, -second, second)
        total += slope * np.where(corner, fade, 1 - fade).prod(axis=1)
    return 0.5 + total * 0.491


def test_babylons_noise():
    known = node("babylon_noise", at=(1.3, 2.7, -0.4)).evaluate()
    assert known == pytest.approx(0.5317930392696336, abs=2e-7)

    octaves, roughness = (X * 4 + 6).clip(0, 15), Y.clip(0, 1)
    weights = roughness ** np.arange(17)[:, None]
    layers = np.array([jenkins_perlin(P * 100 * 2**layer) for layer in range(17)])
    means = (layers * weights).cumsum(axis=0) / weights.cumsum(axis=0)
    expected = [np.interp(n, range(17), mean) for n, mean in zip(octaves, means.T, strict=True)]
    noise = node("babylon_noise", at=POSITION * 100, octaves=GX * 4 + 6, roughness=GY)
    check(noise, expected, tolerance=1e-6)


def test_babylons_noise_along_a_line_whose_points_share_cells():
    line = np.linspace((-3, 2, -1), (4, -5, 0.5), 1001, dtype=np.float32)
    noise = node("babylon_noise", at=POSITION, octaves=0)
    check(noise, jenkins_perlin(line.astype(float)), line, tolerance=1e-6)


def test_random_numbers_are_uniform_and_depend_on_the_seed_and_element_alone():
    points = np.zeros((40_000, 3), np.float32)
    chance = node("random", min=(0, 0, 2), max=(1, 1, 3))
    drawn = at_points(chance, points, seed=5)
    for column in (drawn - (0, 0, 2)).T:
        assert abs(np.sort(column) - np.linspace(0, 1, len(column))).max() < 0.01
    others = at_points(chance, points, seed=6)[:, 0], np.roll(drawn[:, 0], 1)
    assert abs(np.corrcoef([*drawn.T, *others]) - np.eye(5)).max() < 0.02
    np.testing.assert_array_equal(at_points(chance, points[:100], seed=5), drawn[:100])
    for simd, threads in itertools.product(SIMD_LEVELS, (1, 3)):
        with configured(simd=simd, threads=threads):
            np.testing.assert_array_equal(at_points(chance, points, seed=5), drawn)


def test_a_random_node_is_one_stream_and_two_are_two():
    first, second = node("random"), node("random")
    assert not at_points(first - first).any()
    assert at_points(first - second).all()


@pytest.mark.parametrize(("per", "count"), [("element", 15), ("instance", 5), ("build", 1)])
def test_how_often_a_random_node_draws(per, count):
    triangle = ct.Mesh(POINTS[:3], [[0, 1, 2]])
    moved = node("set_positions", geometry=triangle, positions=node("random", per=per))
    copies = node("instance_times", instance=moved, count=5).build()
    assert len(np.unique(copies.positions)) == count


def test_the_context_is_the_vertex():
    sphere = ct.shapes.sphere()
    for value, expected in (
        (node("normal"), sphere.normals),
        (node("vector", x=part(node("uv"), 0), y=part(node("uv"), 1), z=0), sphere.uvs),
        (node("vertex_id"), np.arange(sphere.vertex_count)[:, None]),
    ):
        moved = node("set_positions", geometry=sphere, positions=value).build()
        np.testing.assert_array_equal(moved.positions[:, : expected.shape[1]], expected)


def test_a_value_that_is_used_twice_is_worked_out_once():
    value = POSITION
    for _ in range(60):
        value = (value + value) / 2
    check(value, P)


@pytest.mark.parametrize(
    ("attempt", "message"),
    [
        (lambda: node("add", a=(1, 2), b=POSITION), "a is a vector of 2, but b is a vector of 3"),
        (lambda: part(POSITION, 3), "from 0 to 2"),
        (lambda: part(POSITION, 0.5), "whole number"),
        (lambda: part(POSITION, GX), "constant"),
        (lambda: node("ease", value=1, curve="in_qaud"), "in_quad"),
        (lambda: node("rotation", angle=(1, 2, 3), axis=(1, 0, 0)), "one angle"),
        (lambda: node("position", "here").evaluate(), "'here'.*no position"),
        (lambda: at_points(part(node("color"), 0)), "no color"),
        (lambda: at_points(node("log", "depth", value=GX) + 1), "'depth'.*not finite at element 0"),
        (lambda: at_points(POSITION * 1e300), "too large"),
    ],
)
def test_bad_input_is_refused_by_name(attempt, message):
    with pytest.raises(ct.ArgumentError, match=message):
        attempt()
