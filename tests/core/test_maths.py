import math

import numpy as np
import pytest

from craton._core.library import lib
from support.common import digest

RNG = np.random.default_rng(0)
ANGLES = np.concatenate([RNG.uniform(-size, size, 1000) for size in (1e-6, 7, 1e4, 1e8)])
EXPONENTS = np.concatenate([RNG.uniform(-700, 700, 1000), RNG.uniform(-1, 1, 1000)])
POSITIVES = np.ldexp(RNG.uniform(0.5, 1, 3000), RNG.integers(-1070, 1020, 3000))
NEAR_ONE = RNG.uniform(0.5, 2, 2000)


def each(function, *arrays):
    return np.array(list(map(function, *arrays)))


@pytest.mark.parametrize("name", ["sin", "cos"])
def test_sine_and_cosine_agree_with_libm(name):
    ours = each(getattr(lib, f"craton_{name}"), ANGLES)
    np.testing.assert_allclose(ours, each(getattr(math, name), ANGLES), rtol=0, atol=3e-16)


def test_a_huge_angle_is_as_good_as_its_own_rounding():
    for angle in (1e9, 1e12, 1e15, 1e300):
        assert abs(lib.craton_sin(angle)) <= 1
        assert lib.craton_sin(angle) == pytest.approx(math.sin(angle), abs=2 * math.ulp(angle))


def test_exp_and_log_agree_with_libm():
    np.testing.assert_allclose(each(lib.craton_exp, EXPONENTS), each(math.exp, EXPONENTS), 5e-16)
    for values in (POSITIVES, NEAR_ONE):
        np.testing.assert_allclose(each(lib.craton_log, values), each(math.log, values), 5e-16)


def test_pow_agrees_with_libm():
    exponents = np.concatenate([EXPONENTS[:1000] / 10, np.rint(EXPONENTS[:1000] / 5)])
    bases = NEAR_ONE * np.repeat([1, -1], 1000)
    expected = each(math.pow, bases, exponents)
    allowed = 5e-16 * (2 + abs(exponents) + abs(np.log(abs(expected))))
    assert np.all(abs(each(lib.craton_pow, bases, exponents) / expected - 1) <= allowed)
    assert (lib.craton_pow(2, 10), lib.craton_pow(-3, 3), lib.craton_pow(4, -1)) == (
        1024,
        -27,
        0.25,
    )


def test_atan2_agrees_with_libm():
    y, x = EXPONENTS[:1000], EXPONENTS[999::-1]
    np.testing.assert_allclose(each(lib.craton_atan2, y, x), np.arctan2(y, x), rtol=0, atol=1e-15)
    assert [lib.craton_atan2(*point) for point in [(0, 0), (0, -1), (1, 0), (-2, 2)]] == [
        0,
        math.pi,
        math.pi / 2,
        -math.pi / 4,
    ]


def test_the_ends_of_each_domain():
    inf, nan = math.inf, math.nan
    np.testing.assert_equal(each(lib.craton_exp, [0, -inf, 710, -746, nan]), [1, 0, inf, 0, nan])
    np.testing.assert_equal(each(lib.craton_log, [1, 0, inf, -1, nan]), [0, -inf, inf, nan, nan])
    np.testing.assert_equal(each(lib.craton_sin, [0, inf, nan]), [0, nan, nan])
    np.testing.assert_equal(
        each(lib.craton_pow, [0, 0, 0, -2, 1], [0, 2.5, -1, 0.5, 1e300]), [1, 0, inf, nan, 1]
    )


def test_golden_bits():
    values = np.arange(1, 2000) / 37
    names = ["sin", "cos", "exp", "log"]
    results = [each(getattr(lib, f"craton_{name}"), values) for name in names]
    results += [each(two, values, values[::-1] - 9) for two in (lib.craton_pow, lib.craton_atan2)]
    assert digest(*results) == "a89d7084784b3de9"
