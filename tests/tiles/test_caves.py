import numpy as np
import pytest
import scipy.ndimage
from hypothesis import assume, given
from hypothesis import strategies as st

import craton as ct
from support.common import assert_golden, digest, seeds

# A row is kept in words of 64 cells.
widths = st.integers(3, 40) | st.sampled_from([63, 64, 65, 127, 128, 129, 200])
heights = st.integers(3, 40)
chances = st.sampled_from([0, 0.3, 0.45, 0.55, 0.7])

may_close_up = pytest.mark.filterwarnings("ignore:the caves closed up")


def by_the_rule(walls, steps, birth_limit, death_limit):
    ring = np.array([[1, 1, 1], [1, 0, 1], [1, 1, 1]])
    for _ in range(steps):
        count = scipy.ndimage.convolve(walls.astype(int), ring)
        walls = np.where(walls, count >= death_limit, count > birth_limit)
        walls = np.pad(walls[1:-1, 1:-1], 1, constant_values=True)
    return walls


@may_close_up
@given(seeds, widths, heights, chances, st.integers(1, 6), st.integers(0, 8), st.integers(0, 8))
def test_the_automaton_equals_numpy(seed, width, height, fill_chance, steps, birth, death):
    shared = {"seed": seed, "fill_chance": fill_chance, "keep_largest": False}
    first = ct.caves(width, height, steps=0, **shared).tiles == ct.Tile.WALL
    assume(np.sum(~first) > 1)
    for limits in ((birth, death), (4, 4)):
        expected = by_the_rule(first, steps, *limits)
        expected[height // 2, width // 2] &= not expected.all()
        options = {"steps": steps, "birth_limit": limits[0], "death_limit": limits[1]}
        np.testing.assert_array_equal(ct.caves(width, height, **options, **shared).tiles, ~expected)


@pytest.mark.parametrize("fill_chance", [0.1, 0.45, 0.8])
def test_cells_start_as_wall_independently_by_the_chance(fill_chance):
    tiles = ct.caves(402, 402, fill_chance=fill_chance, steps=0, keep_largest=False).tiles
    walls = tiles[1:-1, 1:-1] == 0
    assert walls.mean() == pytest.approx(fill_chance, abs=0.004)
    for shifted in (np.roll(walls, 1, 0), np.roll(walls, 1, 1), np.roll(walls, 64, 1)):
        assert abs(np.corrcoef(walls.ravel(), shifted.ravel())[0, 1]) < 0.01


@may_close_up
@given(seeds, widths, heights, chances, st.integers(0, 5))
def test_every_floor_is_reachable_inside_a_border(seed, width, height, fill_chance, steps):
    options = {"seed": seed, "fill_chance": fill_chance, "steps": steps}
    labels, _ = scipy.ndimage.label(ct.caves(width, height, keep_largest=False, **options).tiles)
    largest = ct.caves(width, height, **options).tiles
    np.testing.assert_array_equal(largest, labels == 1 + np.bincount(labels.ravel())[1:].argmax())

    joined = ct.caves(width, height, tunnel=True, **options).tiles
    np.testing.assert_array_equal(joined == ct.Tile.FLOOR, labels > 0)
    assert scipy.ndimage.label(joined)[1] == 1
    assert joined.sum() == joined[1:-1, 1:-1].sum()


def test_tunnels_are_short():
    options = {"seed": 2, "fill_chance": 0.53}
    _, caves = scipy.ndimage.label(ct.caves(200, 150, keep_largest=False, **options).tiles)
    dug = np.sum(ct.caves(200, 150, tunnel=True, **options).tiles == ct.Tile.CORRIDOR)
    assert caves > 30
    assert caves - 1 <= dug < 6 * caves


def test_a_map_with_no_floor_gets_one_cell_and_a_large_one_a_warning_too():
    assert ct.caves(3, 3).to_text() == "###\n#.#\n###"
    with pytest.warns(ct.CratonWarning, match="lower fill_chance"):
        assert ct.caves(50, 40, fill_chance=0.99).floor_cells.tolist() == [[25, 20]]


@pytest.mark.parametrize(
    ("make", "words"),
    [
        (lambda: ct.caves(30, 30, fill_chance=1), "fill_chance must be 0 to 0.99, got 1"),
        (lambda: ct.caves(30, 30, birth_limit=9), "birth_limit must be 0 to 8"),
        (lambda: ct.caves(2, 30), "need 3 x 3"),
        (lambda: ct.caves(10**6, 30), "past the limit of 16384"),
    ],
)
def test_bad_input_is_named(make, words):
    with pytest.raises(ct.CratonError, match=words):
        make()


def test_golden_hash():
    def make():
        both = [ct.caves(130, 70, seed="golden", tunnel=tunnel) for tunnel in (False, True)]
        return digest(*(cave.tiles for cave in both))

    assert_golden(make, "6ea98877f6a2d5da")
