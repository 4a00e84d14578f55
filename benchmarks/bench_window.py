"""The moving window, rays against endless ground, and colliders."""

from functools import partial

import numpy as np

import craton as ct

from .measure import Work, best_times, duration, report


def run() -> None:
    ct.configure(threads=1)
    land = 60 * ct.noise("perlin", frequency=0.005, fractal="fbm", octaves=5)
    terrain = ct.Terrain(land)
    window = ct.MovingWindow(land)
    x, z = np.random.default_rng(0).uniform(-30, 30, (2, 10_000))
    eyes = np.column_stack([x, terrain.height_at(x, z) + 2, z])
    aims = np.column_stack([z, np.zeros_like(x), x])
    works: dict[str, Work] = {
        "rewrite a 60 x 60 window over a field": window.refresh,
        "the same over a heightmap": ct.MovingWindow(ct.heightmap(512, 512)).refresh,
        "10,000 heights on a window": partial(window.height_at, x, z),
        "10,000 rays straight down at a terrain": partial(terrain.raycast, eyes, (0, -1, 0)),
        "10,000 level rays of up to 100 m": partial(terrain.raycast, eyes, aims, max_distance=100),
        "one chunk's heightfield": partial(terrain.heightfield, 0, 0),
    }
    for name, work in works.items():
        report(name, duration(best_times(work)[0]))
