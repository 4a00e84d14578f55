"""Generating, eroding and meshing a map of 1025² samples."""

from functools import partial

import craton as ct

from .measure import Work, best_times, duration, report

SIDE = 1025


def run() -> None:
    hills = partial(ct.heightmap, SIDE, SIDE, fractal="fbm", octaves=5)
    ground = hills(max=100)
    works: dict[str, Work] = {
        "five octaves of simplex": hills,
        "the same, as an island": partial(hills, island=True),
        "the same, eroded 50 times": partial(hills, island=True, erosion=50),
        "to a mesh": ground.to_mesh,
        "to a mesh with colors": partial(ground.to_mesh, colors=True),
    }
    for name, work in works.items():
        report(f"{name}, {SIDE}²", duration(best_times(work, seconds=0.5)[0]))
