"""Sorting triangles, casting rays and rendering."""

from functools import partial

import numpy as np

import craton as ct

from .measure import Work, best_times, duration, report

RAYS = 1_000_000


def town() -> ct.Scene:
    """13,000 triangles of boxes round eight lamps, at dusk."""
    builder = ct.MeshBuilder()
    builder.box((0, -0.5, 0), (160, 1, 160), "green")
    for x, z, height in np.random.default_rng(0).uniform((-70, -70, 1), (70, 70, 5), (1082, 3)):
        builder.box((x, height / 2, z), (2, height, 2), "tan")
    scene = ct.Scene("dusk")
    scene.add(builder.to_mesh())
    for lamp in range(8):
        scene.add(ct.Light(intensity=20, range=16), position=(4 * lamp - 14, 6, 0))
    return scene


def run() -> None:
    ground = ct.heightmap(1025, 1025, fractal="fbm", max=100).to_mesh()
    rays = ct.Raycaster(ground)
    x, z = np.random.default_rng(0).uniform(-500, 500, (2, RAYS))
    directions = np.column_stack([x, np.full(RAYS, -300), z])
    works: dict[str, Work] = {
        "sort 2M triangles": partial(ct.Raycaster, ground),
        "1M scattered rays at them": partial(rays.raycast, (0, 300, 0), directions),
        "1M scattered heights": partial(rays.height_at, x, z),
        "render 13,000 triangles, 800 x 600": town().render,
    }
    for threads, note in ((1, ""), (2, ", 2 threads")):
        ct.configure(threads=threads)
        for name, work in works.items():
            report(name + note, duration(best_times(work, seconds=0, fewest_rounds=2)[0]))
