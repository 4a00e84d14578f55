"""Chunks beside Babylon.js, and the cost of standing on them."""

from functools import partial

import numpy as np

import craton as ct
from craton._core.library import ffi, lib

from .measure import Work, best_times, compare, duration, report
from .node import node_peer

TURNS = 6


def compare_meshes(land: ct.Field) -> None:
    with node_peer("babylon_terrain.js") as peer:
        for name, cells, runs, target in (("chunk", 64, 200, 15), ("terrain", 1024, 2, 12)):
            build = partial(ct.Terrain(land, cells, cells).chunk, 3, 0)
            ours, theirs = [], []
            for _ in range(TURNS):
                ours += best_times(build, seconds=0.15)
                theirs += [float(peer(cells + 1, runs))] if peer else []
            title = f"{name} mesh of {cells + 1}² with normals"
            compare(title, min(ours), "Babylon.js", min(theirs, default=None), target)


def time_each(work: Work, repeats: int = 100) -> float:
    """For calls so short that reading the clock would count."""
    return best_times(lambda: [work() for _ in range(repeats)], seconds=0.3)[0] / repeats


def report_heights(terrain: ct.Terrain) -> None:
    report("one height_at, from Python", duration(time_each(partial(terrain.height_at, 10.3, 7.9))))
    x, z, height = (ffi.new("double *", value) for value in (10.3, 7.9, 0))
    surface = partial(lib.craton_terrain_surface, terrain._handle, x, z)
    one, none = (time_each(partial(surface, n, 0, height, ffi.NULL, ffi.NULL)) for n in (1, 0))
    report("the same in C (less an empty call through cffi)", duration(one - none))
    points = np.random.default_rng(0).uniform(-1000, 1000, (2, 10_000))
    batch = best_times(partial(terrain.height_at, *points), seconds=0.3)[0]
    report("each of a batch of 10,000", duration(batch / 10_000))


def run() -> None:
    land = 30 * ct.noise("simplex", frequency=0.01, fractal="fbm", octaves=5)
    compare_meshes(land)
    terrain = ct.Terrain(land)
    layers = [ct.Layer(), ct.Layer(max_height=0), ct.Layer(min_slope=0.6), ct.Layer(min_height=20)]
    works: dict[str, Work] = {
        "the chunk, stitched on two sides": partial(
            terrain.chunk, 3, 0, neighbor_lods=(1, 1, 0, 0)
        ),
        "the chunk, with natural colors": partial(ct.Terrain(land, colors=True).chunk, 3, 0),
        "the chunk, with four layers": partial(ct.Terrain(land, layers=layers).chunk, 3, 0),
    }
    for name, work in works.items():
        report(name, duration(best_times(work, seconds=0.3)[0]))
    report_heights(terrain)
