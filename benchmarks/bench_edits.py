"""What a chunk costs for each preset, and among many strokes."""

from functools import partial

import numpy as np

import craton as ct

from .measure import best_times, duration, report


def time_chunk(name: str, terrain: ct.Terrain) -> None:
    best = best_times(partial(terrain.chunk, 0, 0), seconds=0.3)[0]
    report(f"a chunk of 64² cells, {name}", duration(best))


def run() -> None:
    for name in ct.presets.__all__:
        time_chunk(name, ct.Terrain(getattr(ct.presets, name)()))
    terrain = ct.Terrain(ct.presets.hills())
    x, z = np.random.default_rng(0).uniform(-5000, 5000, (2, 100_000))
    terrain.edit("crater", x, z)
    time_chunk("hills with 100,000 craters in 100 km²", terrain)
