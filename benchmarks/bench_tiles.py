"""Caves beside NumPy and SciPy, paths beside libtcod."""

import os
import time
from functools import partial
from pathlib import Path

import numpy as np
import scipy.ndimage
import tcod.path
from numpy.typing import NDArray

import craton as ct

from .measure import best_times, compare, duration, report
from .movingai import read_benchmarks

PATHS = 40


def numpy_caves(side: int) -> NDArray[np.bool_]:
    draws = np.random.default_rng(0).integers(0, 2**16, (side, side), np.uint16)
    walls = (draws < 0.45 * 2**16).view(np.uint8)
    walls[[0, -1]] = walls[:, [0, -1]] = 1
    for _ in range(5):
        # With both limits at 4, the rule is a majority of the nine cells.
        across = walls[:, :-2] + walls[:, 1:-1] + walls[:, 2:]
        walls[1:-1, 1:-1] = across[:-2] + across[1:-1] + across[2:] > 4
    labels, _ = scipy.ndimage.label(walls == 0)
    largest: NDArray[np.bool_] = labels == 1 + np.bincount(labels.ravel())[1:].argmax()
    return largest


def race_paths() -> None:
    cave = ct.caves(512, 512)
    pairs = np.random.default_rng(0).choice(cave.floor_cells, (PATHS, 2)).tolist()
    grid = ct.PathGrid(cave.to_costs())
    uneven = cave.to_costs()
    uneven[0, 0] = 2  # In the border, where it changes no path, but it turns jumping off.
    plain = ct.PathGrid(uneven)
    peer = tcod.path.AStar(cave.tiles.T.astype(np.int8), diagonal=2**0.5)
    ours, without_jumps, theirs = best_times(
        lambda: [grid.find_path(a, b) for a, b in pairs],
        lambda: [plain.find_path(a, b) for a, b in pairs],
        lambda: [peer.get_path(*a, *b) for a, b in pairs],
    )
    compare("A* in a 512² cave", ours / PATHS, "libtcod", theirs / PATHS, 3)
    ratio = f"{theirs / without_jumps:.2f}x"
    report("the same, with uneven costs", f"{duration(without_jumps / PATHS)}   {ratio}")


def check_published_lengths() -> None:
    data = Path(os.environ.get("CRATON_TEST_DATA") or Path(__file__).parents[2] / "shared" / "data")
    if not data.is_dir():
        report("Moving AI's scenarios", "skipped: set CRATON_TEST_DATA to their folder's parent")
    for cells, scenarios in read_benchmarks(data / "movingai"):
        grid, began = ct.PathGrid(cells), time.perf_counter()
        paths = [(grid.find_path(start, goal), length) for start, goal, length in scenarios]
        each = (time.perf_counter() - began) / len(paths)
        right = sum(path is not None and abs(path.cost - length) < 1e-5 for path, length in paths)
        name = f"Moving AI's scenarios on {len(cells)}²"
        report(name, f"{duration(each)}   {right:,} of {len(paths):,} at the published length")


def run() -> None:
    ours, theirs = best_times(partial(ct.caves, 1024, 1024), partial(numpy_caves, 1024))
    compare("caves, 1024², the largest kept", ours, "NumPy and SciPy", theirs, 4)
    race_paths()
    check_published_lengths()
