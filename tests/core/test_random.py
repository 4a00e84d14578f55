import pickle
from collections import Counter

import numpy as np
import pytest
import scipy.stats
from hypothesis import given
from hypothesis import strategies as st

import craton as ct
from craton._core.library import lib
from support.common import seeds

MASK = 2**64 - 1


def xoshiro(seed, count):
    """The published algorithm, in Python's own integers."""
    state = []
    for _ in range(4):
        seed = (seed + 0x9E3779B97F4A7C15) & MASK
        z = ((seed ^ seed >> 30) * 0xBF58476D1CE4E5B9) & MASK
        z = ((z ^ z >> 27) * 0x94D049BB133111EB) & MASK
        state.append(z ^ z >> 31)

    def turn(value, bits):
        return (value << bits | value >> (64 - bits)) & MASK

    a, b, c, d = state
    for _ in range(count):
        yield (turn((a + d) & MASK, 23) + a) & MASK
        a, b, c, d = a ^ b ^ d, a ^ b ^ c, a ^ c ^ (b << 17 & MASK), turn(b ^ d, 45)


def test_seed_one_gives_the_published_vectors():
    rng = ct.Random(1)
    assert [f"{word:016x}" for word in rng._stream.state] == [
        "910a2dec89025cc1",
        "beeb8da1658eec67",
        "f893a2eefb32555e",
        "71c18690ee42c90b",
    ]
    published = [-3475142291704528229, -4665094578477473651, 1847458086238483744]
    assert [rng.next_u64() for _ in range(3)] == [value & MASK for value in published]


def test_a_string_is_its_fnv_hash():
    assert ct.Random("world-1").seed == 2415566837793212337
    expected = 0xCBF29CE484222325
    for byte in "île\0島".encode():
        expected = ((expected ^ byte) * 0x100000001B3) & MASK
    assert ct.Random("île\0島").seed == expected


@given(seeds)
def test_the_stream_is_xoshiro(seed):
    rng = ct.Random(seed)
    assert [rng.next_u64() for _ in range(20)] == list(xoshiro(seed, 20))
    assert ct.Random(seed).random(5).tolist() == [(x >> 11) / 2**53 for x in xoshiro(seed, 5)]


def test_integers_wrap_and_a_random_is_drawn_from():
    assert ct.Random(-1).seed == MASK
    assert ct.Random(2**64 + 5).seed == ct.Random(np.int8(5)).seed == 5
    assert ct.Random(ct.Random(1)).seed == next(xoshiro(1, 1))


@pytest.mark.parametrize(
    ("typed", "seed"),
    [("42", 42), ("-1", -1), (str(2**64 + 3), 3), ("4 2", "4 2"), ("-", "-"), ("", "")],
)
def test_typed_digits_are_an_integer(typed, seed):
    assert lib.craton_seed_parse(typed.encode()) == ct.Random(seed).seed


@given(seeds, st.floats(-1e9, 1e9), st.floats(1e-6, 1e9))
def test_a_range_leaves_out_its_top(seed, low, span):
    values = ct.Random(seed).range(low, low + span, 200)
    assert values.min() >= low
    assert values.max() < low + span


def test_a_range_one_float_wide_never_rounds_up_to_its_top():
    assert set(ct.Random().range(1, np.nextafter(1, 2), 100)) == {1}


def test_draws_are_uniform():
    rng = ct.Random("fair")
    assert scipy.stats.kstest(rng.range(4, 7, 20_000), "uniform", (4, 3)).pvalue > 0.001
    counts = Counter(rng.integer(-2, 4, 12_000).tolist())
    assert sorted(counts) == [-2, -1, 0, 1, 2, 3]
    assert scipy.stats.chisquare(list(counts.values())).pvalue > 0.001
    assert {rng.pick("abc") for _ in range(60)} == set("abc")


def test_a_huge_integer_range_has_no_modulo_bias():
    values = ct.Random().integer(-(2**63), 2**62, 6000)
    assert np.mean(values < -(2**62)) == pytest.approx(1 / 3, abs=0.03)


def test_every_order_is_as_likely():
    rng, counts = ct.Random(), Counter()
    for _ in range(2400):
        items = [1, 2, 3, 4]
        rng.shuffle(items)
        counts[tuple(items)] += 1
    assert len(counts) == 24
    assert scipy.stats.chisquare(list(counts.values())).pvalue > 0.001


def test_an_array_is_shuffled_by_rows_as_a_list_is():
    rows = np.arange(20).reshape(10, 2)
    listed = rows.tolist()
    ct.Random(3).shuffle(rows)
    ct.Random(3).shuffle(listed)
    assert rows.tolist() == listed != sorted(listed)


def test_a_fork_depends_on_the_seed_and_the_label_alone():
    rng = ct.Random("world")
    before = rng.fork("trees").seed
    rng.random(10)
    assert rng.fork("trees").seed == before
    others = [rng.fork("rocks"), ct.Random("other").fork("trees"), rng.fork("trees").fork("trees")]
    assert len({before, rng.seed, *(fork.seed for fork in others)}) == 5
    assert rng.fork("a").fork("b").seed != rng.fork("b").fork("a").seed


def test_golden_draws():
    rng = ct.Random("world-1").fork("trees")
    items = list(range(6))
    rng.shuffle(items)
    assert (rng.seed, items, rng.integer(0, 1000), rng.range(4, 7)) == (
        5670542291796073517,
        [0, 4, 1, 5, 3, 2],
        340,
        4.576202845570154,
    )


def test_a_pickle_keeps_its_place():
    rng = ct.Random(8)
    rng.random(3)
    copy = pickle.loads(pickle.dumps(rng))
    assert (copy.next_u64(), copy.seed) == (rng.next_u64(), 8)


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda rng: ct.Random(1.5), "seed must be"),
        (lambda rng: rng.range(2, 1), "low <= high"),
        (lambda rng: rng.range(0, float("nan")), "NaN"),
        (lambda rng: rng.integer(3, 3), "high must be above low"),
        (lambda rng: rng.integer(0, 1.5), "whole number"),
        (lambda rng: rng.random(-1), "negative"),
        (lambda rng: rng.pick([]), "at least one"),
        (lambda rng: rng.pick({1, 2}), "fixed order"),
        (lambda rng: rng.shuffle((1, 2)), "list or an array"),
        (lambda rng: rng.fork(3), "label"),
    ],
)
def test_bad_input_is_named(use, words):
    with pytest.raises(ct.ArgumentError, match=words):
        use(ct.Random())
