"""Chunks beside Babylon.js."""

from functools import partial

import craton as ct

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
