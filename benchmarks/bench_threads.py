"""Two threads against one. The aim is 1.8 times on large grids."""

from functools import partial

import numpy as np

import craton as ct

from .bench_noise import fbm
from .measure import Work, best_times, duration, report


def on_threads(threads: int, work: Work) -> None:
    ct.configure(threads=threads)
    work()


def run() -> None:
    grid, cube = np.zeros((4096, 4096), np.float32), np.zeros((256, 256, 256), np.float32)
    points = np.random.default_rng(0).uniform(-5000, 5000, (2, 2**22))
    ground = ct.heightmap(2049, 2049, fractal="fbm", max=100)
    works: dict[str, Work] = {
        "Perlin on a 4096² grid": partial(fbm("perlin").grid, 4096, 4096, out=grid),
        "simplex on a 4096² grid": partial(fbm("simplex").grid, 4096, 4096, out=grid),
        "cellular on a 4096² grid": partial(fbm("cellular").grid, 4096, 4096, out=grid),
        "Perlin on a 256³ grid": partial(fbm("perlin").grid3, 256, 256, 256, out=cube),
        "simplex at 2048² points": partial(fbm("simplex"), *points, out=grid.ravel()[: 2**22]),
        "a 2049² heightmap to a mesh with colors": partial(ground.to_mesh, colors=True),
        "the default village rendered": ct.village().render,
        "the default world and its scene": lambda: ct.world(1).scene,
    }
    for name, work in works.items():
        one, two = best_times(partial(on_threads, 1, work), partial(on_threads, 2, work))
        report(name, f"{duration(one)}   two threads {duration(two)}  {one / two:5.2f}x")
