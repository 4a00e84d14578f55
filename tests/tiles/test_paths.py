import itertools
import math
import pickle
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import numpy as np
import pytest
from benchmarks.movingai import read_benchmarks
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import dijkstra

import craton as ct
from support.common import assert_golden, digest, odd_layouts, public_data, seeds


@st.composite
def cost_grids(draw):
    rng = np.random.default_rng(draw(seeds))
    shape = draw(st.integers(1, 14)), draw(st.integers(1, 20))
    costs = rng.choice(draw(st.sampled_from([[1], [2.5], [0.25, 1, 7]])), shape)
    return np.where(rng.random(shape) < draw(st.sampled_from([0, 0.1, 0.3])), -1, costs), rng


def step_cost(costs, a, b, neighbors):
    """Of one step between (x, y) cells, or 0 if it is not allowed."""
    length = math.dist(a, b)
    is_open = all(costs[y, x] > 0 for x in (a[0], b[0]) for y in (a[1], b[1]))
    return costs[b[1], b[0]] * length if is_open and length < (2 if neighbors == 8 else 1.1) else 0


def by_scipy(costs, sources, neighbors):
    height, width = costs.shape
    graph = np.zeros((costs.size, costs.size))
    for y, x, down, across in itertools.product(range(height), range(width), *[(-1, 0, 1)] * 2):
        if 0 <= x + across < width and 0 <= y + down < height:
            cost = step_cost(costs, (x, y), (x + across, y + down), neighbors)
            graph[y * width + x, (y + down) * width + x + across] = cost
    starts = [y * width + x for x, y in sources]
    return dijkstra(graph, indices=starts, min_only=True).reshape(costs.shape)


@pytest.mark.parametrize("neighbors", [4, 8])
@settings(max_examples=80)
@given(cost_grids())
def test_paths_and_distances_equal_scipys(neighbors, drawn):
    costs, rng = drawn
    costs[-1, -1] = costs.max(initial=1)
    cells = np.argwhere(costs > 0)[:, ::-1]
    grid = ct.PathGrid(costs, neighbors=neighbors)
    sources = rng.choice(cells, 3)
    np.testing.assert_allclose(grid.distance_map(sources), by_scipy(costs, sources, neighbors))

    start = sources[0]
    expected = by_scipy(costs, [start], neighbors)
    for goal in rng.choice(cells, 25):
        path = grid.find_path(start, goal)
        if math.isinf(expected[goal[1], goal[0]]):
            assert path is None
            continue
        steps = [step_cost(costs, a, b, neighbors) for a, b in itertools.pairwise(path.cells)]
        assert path.cells[[0, -1]].tolist() == [start.tolist(), goal.tolist()]
        assert all(steps)
        assert path.cost == pytest.approx(expected[goal[1], goal[0]]) == sum(steps)


def test_costs_equal_the_published_optimal_lengths():
    checked = 0
    for cells, scenarios in read_benchmarks(public_data("movingai")):
        # One dear cell in a corner of its own turns jumping off, so that plain A* is tried too.
        uneven = np.pad(cells.astype(np.float32), (0, 2))
        uneven[-1, -1] = 2
        for costs, count in ((cells, 200), (uneven, 12)):
            grid = ct.PathGrid(costs)
            for start, goal, length in scenarios[:: len(scenarios) // count]:
                assert grid.find_path(start, goal).cost == pytest.approx(length, abs=1e-5)
                checked += 1
    assert checked > 400


def touches(a, b, cell):
    """Whether the segment meets the closed square round a cell, in exact arithmetic."""
    first, last = Fraction(0), Fraction(1)
    for start, end, middle in zip(a, b, cell, strict=True):
        if start == end and start != middle:
            return False
        if start != end:
            ends = sorted(
                Fraction(2 * (middle - start) + side, 2 * (end - start)) for side in (-1, 1)
            )
            first, last = max(first, ends[0]), min(last, ends[1])
    return first <= last


@given(cost_grids())
def test_line_of_sight_equals_exact_geometry(drawn):
    costs, rng = drawn
    blocked = np.argwhere(costs <= 0)[:, ::-1].tolist()
    a, b = rng.integers(0, costs.shape[::-1], (2, 15, 2)).tolist()
    expected = [not any(touches(p, q, cell) for cell in blocked) for p, q in zip(a, b, strict=True)]
    grid = ct.PathGrid(costs)
    assert grid.line_of_sight(a, b).tolist() == grid.line_of_sight(b, a).tolist() == expected
    assert grid.line_of_sight(a[0], b[0]) is expected[0]


def test_a_blocked_end_gives_none_and_one_cell_is_a_path():
    grid = ct.PathGrid([[1, 0, math.inf]])
    assert grid.find_path((0, 0), (1, 0)) is grid.find_path((2, 0), (2, 0)) is None
    path = grid.find_path((0, 0), (0, 0))
    assert (path.cells.tolist(), path.cost) == ([[0, 0]], 0)


def test_cells_and_positions_convert_both_ways_after_pickling():
    grid = pickle.loads(pickle.dumps(ct.PathGrid(np.ones((3, 5)), cell_size=2, origin=(-10, 100))))
    assert grid.to_world([(0, 0), (4, 2)]).tolist() == [[-9, 101], [-1, 105]]
    assert grid.to_cells([(-10, 100), (-0.01, 104)]).tolist() == [[0, 0], [4, 2]]


@pytest.mark.parametrize("layout", odd_layouts(np.zeros((2, 2))))
def test_odd_arrays_give_a_clean_copys_result(layout):
    costs = np.arange(1.0, 16).reshape(3, 5)
    found = ct.PathGrid(odd_layouts(costs)[layout]).distance_map((4, 0))
    np.testing.assert_array_equal(found, ct.PathGrid(costs).distance_map((4, 0)))


def test_threads_share_one_grid():
    cave = ct.caves(200, 200)
    grid, start, goals = ct.PathGrid(cave.to_costs()), cave.start, cave.floor_cells[::300]
    with ThreadPoolExecutor(4) as pool:
        costs = list(pool.map(lambda goal: grid.find_path(start, goal).cost, goals))
    np.testing.assert_allclose(costs, grid.distance_map(start)[goals[:, 1], goals[:, 0]])


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda grid: grid.find_path((0, 0), (3, 0)), r"goal \(3, 0\) is outside the 3 x 2 map"),
        (lambda grid: grid.find_path((0, -1), (0, 0)), r"start \(0, -1\) is outside"),
        (lambda grid: grid.find_path((0.5, 0), (0, 0)), "whole numbers"),
        (lambda grid: grid.find_path([(0, 0)], (0, 0)), "each be one"),
        (lambda grid: grid.distance_map((2, 1)), r"source \(2, 1\) is blocked"),
        (lambda grid: grid.line_of_sight((0, 0), (0, 9)), "outside"),
        (lambda grid: grid.to_cells((math.nan, 0)), r"position \(NaN, 0\) is outside"),
        (lambda grid: ct.PathGrid([[1, math.nan]]), r"cell \(1, 0\) is NaN"),
        (lambda grid: ct.PathGrid([[1]], neighbors=6), "4 or 8"),
        (lambda grid: ct.PathGrid([1, 1]), "shape"),
        (lambda grid: ct.PathGrid(ct.caves(9, 9)), "to_costs"),
    ],
)
def test_bad_input_is_named(use, words):
    with pytest.raises(ct.ArgumentError, match=words):
        use(ct.PathGrid([[1, 1, 1], [1, 1, 0]]))


def test_golden_hash():
    level = ct.dungeon(90, 60, seed="golden")
    grids = [ct.PathGrid(level.to_costs(door=cost)) for cost in (1, 4)]
    paths = [lambda grid=grid: grid.find_path(level.start, level.exit).cells for grid in grids]
    assert_golden(lambda: digest(*(path() for path in paths)), "a3e392e428b2b827")


@pytest.mark.parametrize("is_shut", [False, True])
def test_scattered_pillars_which_defeat_jumps_still_give_the_cheapest_path(is_shut):
    costs = np.ones((700, 700))
    costs[tuple(np.random.default_rng(0).integers(1, 690, (2, 300)))] = 0
    costs[0 if is_shut else 1 :, -2] = 0
    grid, start, goal = ct.PathGrid(costs), (0, 699), (699, 699)
    path = grid.find_path(start, goal)
    if is_shut:
        assert path is None
    else:
        assert path.cost == pytest.approx(grid.distance_map(start)[699, 699])
        steps = itertools.pairwise(path.cells.tolist())
        assert sum(step_cost(costs, a, b, 8) for a, b in steps) == pytest.approx(path.cost)


def test_many_lines_of_sight_can_be_cancelled():
    grid = ct.PathGrid(np.ones((1, 16384)))
    with ct.progress(lambda *_: False), pytest.raises(ct.CancelledError, match="lines of sight"):
        grid.line_of_sight((0, 0), np.tile((16383, 0), (200_000, 1)))


@pytest.mark.parametrize("cost", [1e39, 1e-50])
def test_a_cost_that_would_round_to_blocking_is_refused(cost):
    with pytest.raises(ct.ArgumentError, match="does not fit a 32-bit float"):
        ct.PathGrid([[1, cost, 1]])


def test_an_empty_list_of_cells_is_a_list_of_cells():
    grid = ct.PathGrid([[1, 1]])
    assert grid.distance_map([]).tolist() == [[math.inf, math.inf]]
    assert grid.line_of_sight((0, 0), []).shape == (0,)
    assert grid.to_world([]).shape == grid.to_cells([]).shape == (0, 2)
