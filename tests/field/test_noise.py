import itertools
import math

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, assert_same_bits, digest, seeds

TYPES = ["simplex", "supersimplex", "perlin", "value", "value_cubic", "cellular"]
FRACTALS = ["none", "fbm", "ridged", "pingpong"]
DISTANCES = ["euclidean", "euclidean_sq", "manhattan", "hybrid"]
RESULTS = ["cell_value", "distance", "distance2"]
RESULTS += [f"distance2_{name}" for name in ("add", "sub", "mul", "div")]

SCATTERED = np.random.default_rng(0).uniform(-1e5, 1e5, (3, 100_000))

each_type = pytest.mark.parametrize("kind", TYPES)
each_dimension = pytest.mark.parametrize("dimensions", [2, 3])

options = st.fixed_dictionaries(
    {
        "seed": seeds,
        "frequency": st.sampled_from([0.003, 0.05, 1, 2.7]),
        "fractal": st.sampled_from(FRACTALS),
        "lacunarity": st.sampled_from([2, 1.9]),
        "weighted_strength": st.sampled_from([0, 0.6]),
        "distance": st.sampled_from(DISTANCES),
        "result": st.sampled_from(RESULTS),
        "period": st.sampled_from([None, None, 0.9, 100]),
    }
)
starts = st.integers(-200, 200) | st.integers(-(10**10), 10**10)
steps = st.sampled_from([0.1, 0.7, 1, -0.3, 45.5])


@each_type
@given(options, st.integers(1, 150), st.integers(1, 90), st.tuples(starts, starts), steps)
def test_a_grid_equals_its_points(kind, options, width, height, start, step):
    noise = ct.noise(kind, **options)
    x, z = (start[0] + np.arange(width)) * step, (start[1] + np.arange(height)) * step
    assert_same_bits(noise.grid(width, height, start=start, step=step), noise(x, z[:, None]))


@each_type
@given(options, st.tuples(starts, starts, starts), st.tuples(steps, steps, steps))
def test_a_3d_grid_equals_its_points(kind, options, start, step):
    noise = ct.noise(kind, **options)
    x, y, z = ((a + np.arange(n)) * b for a, b, n in zip(start, step, (19, 11, 3), strict=True))
    points = noise(x, y[:, None], z[:, None, None])
    assert_same_bits(noise.grid3(19, 11, 3, start=start, step=step), points)


@each_type
@pytest.mark.parametrize("step", [0.1, 0.7])
def test_neighbouring_grids_share_their_edges(kind, step):
    noise = ct.noise(kind, frequency=0.2, fractal="fbm").warp(3)
    whole = noise.grid(129, 129, start=-64, step=step)
    for x, z in itertools.product((0, 64), repeat=2):
        piece = noise.grid(65, 65, start=(x - 64, z - 64), step=step)
        assert_same_bits(piece, whole[z : z + 65, x : x + 65])


@each_type
@each_dimension
@pytest.mark.parametrize("fractal", FRACTALS)
def test_noise_keeps_to_its_range_and_uses_most_of_it(kind, dimensions, fractal):
    values = ct.noise(kind, fractal=fractal)(*SCATTERED[:dimensions])
    assert -1 <= values.min() < values.max() <= 1
    assert np.ptp(values) > (1.5 if fractal == "none" else 1.1)
    assert np.mean(abs(values) == 1) < 1e-3


@each_dimension
@pytest.mark.parametrize("distance", DISTANCES)
@pytest.mark.parametrize("result", RESULTS)
def test_every_cellular_result_uses_its_range(dimensions, distance, result):
    values = ct.noise("cellular", distance=distance, result=result)(*SCATTERED[:dimensions])
    assert -1 <= values.min() < -0.5
    assert 0.8 < values.max() <= 1
    assert np.mean(values == 1) < 1e-3


def roughness(noise, dimensions, origin):
    """The largest step between close samples, along lines in every direction."""
    rng = np.random.default_rng(1)
    bases = origin + rng.uniform(-3, 3, (dimensions, 60, 1))
    directions = rng.normal(size=(dimensions, 60, 1))
    directions /= np.linalg.norm(directions, axis=0)
    values = noise(*(bases + directions * np.arange(0, 3, 0.001)))
    return abs(np.diff(values)).max(), abs(np.diff(values, 2)).max(), values.std()


@each_type
@each_dimension
@pytest.mark.parametrize("origin", [0, 1e6, -1e9, 2**31, 2**32])
def test_noise_is_smooth_and_varied_round_zero_and_far_out(kind, dimensions, origin):
    step, bend, spread = roughness(ct.noise(kind, frequency=1), dimensions, origin)
    assert step < 0.01
    assert bend < 1e-4 or kind == "cellular"
    assert 0.18 < spread < 0.65


@each_dimension
@pytest.mark.parametrize("distance", DISTANCES)
def test_the_second_nearest_point_is_never_missed(dimensions, distance):
    noise = ct.noise("cellular", frequency=1, distance=distance, result="distance2")
    assert roughness(noise, dimensions, 0)[0] < 0.006


@each_type
def test_noise_is_not_constant_at_lattice_points(kind):
    assert ct.noise(kind, frequency=1).grid(32, 32).std() > 0.1
    assert ct.noise(kind, frequency=1).grid3(8, 8, 8).std() > 0.1
    assert np.std([ct.noise(kind, seed=seed)(0, 0) for seed in range(50)]) > 0.1


@each_type
def test_far_samples_are_unrelated_in_every_direction(kind):
    values = ct.noise(kind, frequency=1).grid(256, 256, step=math.sqrt(6)).astype(float)
    values -= values.mean()
    correlation = np.fft.ifft2(abs(np.fft.fft2(values)) ** 2).real / np.sum(values**2)
    # Samples at the same place in their cells share a little, whatever the hash.
    assert abs(correlation[3:-2, 3:-2]).max() < (0.2 if kind == "cellular" else 0.04)


def test_ten_thousand_seeds_give_ten_thousand_maps():
    odd = [-1, 2**63, 2**64 - 2, 10_000 + 256, 2**32, 2**32 + 1, "1"]
    maps = {ct.noise(seed=seed).grid(2, 2, step=50).tobytes() for seed in [*range(10_000), *odd]}
    assert len(maps) == 10_000 + len(odd)
    assert ct.noise(seed=-1)(3, 4) == ct.noise(seed=2**64 - 1)(3, 4)


def octaves_of(kind, count, **shared):
    """Each octave's own values, from fBm sums of one octave more each."""
    sums = [
        n * ct.noise(kind, fractal="fbm", octaves=n, gain=1, **shared)(*SCATTERED[:2, :5000])
        for n in range(1, count + 1)
    ]
    return np.diff([0 * sums[0], *sums], axis=0).astype(float)


def test_the_next_seed_is_not_the_next_octave():
    second = octaves_of("simplex", 2, seed=5)[1]
    neighbour = ct.noise(seed=6, frequency=0.02)(*SCATTERED[:2, :5000])
    assert abs(np.corrcoef(second, neighbour)[0, 1]) < 0.05


@pytest.mark.parametrize("fractal", FRACTALS[1:])
@pytest.mark.parametrize("weighted", [0, 0.7])
def test_a_fractal_is_the_sum_of_its_folded_octaves(fractal, weighted):
    expected, weight = 0, 1
    for n, octave in enumerate(octaves_of("perlin", 4)):
        bounce = np.arccos(np.cos((octave + 1) * 1.5 * np.pi)) / np.pi
        folded = {"fbm": octave, "ridged": 1 - 2 * abs(octave), "pingpong": 2 * bounce - 1}[fractal]
        expected = expected + folded * weight * 0.4**n / sum(0.4**k for k in range(4))
        weight = weight * (1 - weighted + weighted * (folded + 1) / 2)
    noise = ct.noise(
        "perlin",
        fractal=fractal,
        octaves=4,
        gain=0.4,
        weighted_strength=weighted,
        pingpong_strength=1.5,
    )
    np.testing.assert_allclose(noise(*SCATTERED[:2, :5000]), expected, atol=1e-5)


def test_frequency_and_lacunarity_set_the_size_of_features():
    def crossings(noise):
        return np.count_nonzero(np.diff(noise.grid(200_000, 1)[0] > 0))

    # Between random values, a sign changes at every second lattice point.
    assert crossings(ct.noise("value", frequency=0.02)) == pytest.approx(2000, rel=0.06)
    second = ct.noise("value", frequency=0.02, fractal="fbm", octaves=2, lacunarity=3, gain=100)
    assert crossings(second) == pytest.approx(6000, rel=0.06)


@pytest.mark.parametrize(
    ("distance", "measure"),
    [
        ("euclidean", lambda x, z: np.hypot(x, z)),
        ("euclidean_sq", lambda x, z: x * x + z * z),
        ("manhattan", lambda x, z: abs(x) + abs(z)),
        ("hybrid", lambda x, z: abs(x) + abs(z) + x * x + z * z),
    ],
)
def test_cellular_results_equal_brute_force_on_unjittered_points(distance, measure):
    def cells(result, distance=distance):
        return ct.noise("cellular", frequency=1, jitter=0, distance=distance, result=result)

    # A point lies at the bottom of each parabola of the squared distance.
    fine = np.arange(0, 1, 1e-3)
    near = cells("distance", "euclidean_sq")
    center = [fine[near(fine, 0).argmin()], fine[near(0, fine).argmin()]]
    x, z = SCATTERED[:2, :2000] % 3
    apart = [
        measure(x - center[0] - i, z - center[1] - j) for i in range(-2, 5) for j in range(-2, 5)
    ]
    d1, d2 = np.sort(apart, axis=0)[:2]
    for result, raw in zip(RESULTS[1:], [d1, d2, d2 + d1, d2 - d1, d2 * d1, d1 / d2], strict=True):
        values = cells(result)(x, z) + 1
        np.testing.assert_allclose(values, raw * values.sum() / raw.sum(), atol=0.01)
    owner = np.argmin(apart, axis=0)[d2 - d1 > 0.01]
    values = cells("cell_value")(x, z)[d2 - d1 > 0.01]
    assert len(set(zip(owner, values, strict=True))) == len(set(owner)) == len(set(values))


@each_type
@each_dimension
@pytest.mark.parametrize("period", [1.0, 3.0, 7.25])
def test_a_period_tiles_with_no_seam(kind, dimensions, period):
    noise = ct.noise(kind, frequency=0.9, fractal="fbm", octaves=2, lacunarity=1.7, period=period)
    points = np.round(SCATTERED[:dimensions, :500] * 64) / 64
    for shift in np.eye(dimensions)[:, :, None] * period * 3:
        assert_same_bits(noise(*points), noise(*(points - shift)))
    step, _, spread = roughness(noise, dimensions, 0)
    assert step < 0.015
    assert spread > 0.02


def test_choices_ignore_case():
    assert ct.noise("Perlin", fractal="FBm")(1, 2) == ct.noise("perlin", fractal="fbm")(1, 2)


@pytest.mark.parametrize(
    ("given", "words"),
    [
        ({"octaves": 0}, "octaves must be 1 to 24, got 0"),
        ({"octaves": 400}, "got 400"),
        ({"octaves": 2.5}, "whole number"),
        ({"octaves": "3"}, "octaves must be a number"),
        ({"octaves": (1, 2)}, "takes one number"),
        ({"frequency": math.nan}, "frequency must be .* got NaN"),
        ({"frequency": math.inf}, "got infinity"),
        ({"frequency": None}, "frequency must be a number"),
        ({"jitter": 1.5}, "jitter must be 0 to 1"),
        ({"period": 0}, "period must be"),
        ({"period": 1e12, "frequency": 5}, "period holds"),
        ({"type": "worley"}, "type must be simplex, .* or cellular, got 'worley'"),
        ({"fractal": 1}, "fractal must be a string"),
        ({"octave": 3}, "unknown option 'octave'; did you mean 'octaves'"),
        ({"seed": 0.5}, "seed must be"),
    ],
)
def test_bad_options_are_named(given, words):
    with pytest.raises(ValueError, match=words) as caught:
        ct.noise(**given)
    assert isinstance(caught.value, ct.CratonError)


@each_type
def test_the_wildest_options_stay_in_range(kind):
    noise = ct.noise(kind, frequency=1e6, fractal="pingpong", octaves=24, lacunarity=100, gain=100)
    assert np.all(abs(noise(*SCATTERED[:, :100] * 1e10)) <= 1)
    assert np.all(abs(noise.grid(9, 9, start=10**14)) <= 1)


GOLDEN = {
    "simplex": "dab51bef69f3d3ff",
    "supersimplex": "6cb50c565a26d2dc",
    "perlin": "05f478aa210e4599",
    "value": "705edceb7e954362",
    "value_cubic": "e6b20f43320c673f",
    "cellular": "5acc6bc6ce856d2e",
}


@each_type
def test_golden_hashes(kind):
    variants = [{"fractal": fractal} for fractal in FRACTALS]
    variants += [{"fractal": "fbm", "weighted_strength": 0.5, "lacunarity": 2.3, "period": 90}]
    if kind == "cellular":
        pairs = itertools.product(DISTANCES, RESULTS)
        variants += [{"distance": distance, "result": result} for distance, result in pairs]
    noises = [ct.noise(kind, seed="golden", frequency=0.03, **variant) for variant in variants]
    x, y, z = np.arange(-900, 900).reshape(3, -1) * [[1.37], [-0.61], [1e6 + 0.1]]

    def make():
        parts = [noises[1].grid(300, 250, start=(-150, 10**9), step=0.7)]
        for noise in noises:
            parts += [noise.grid(45, 40), noise.grid3(9, 8, 7, step=5), noise(x, z), noise(x, y, z)]
        return digest(*parts)

    assert_golden(make, GOLDEN[kind])
