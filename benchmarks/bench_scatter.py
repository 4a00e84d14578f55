"""Scattering in bulk and by the chunk, and grass on a walk."""

from functools import partial
from itertools import count

import craton as ct

from .measure import best_times, duration, report


def show_rate(name: str, work: partial[ct.Scatter]) -> None:
    seconds, points = best_times(work, seconds=0.5)[0], len(work())
    report(name, f"{duration(seconds)}   {points:,} points, {points / seconds / 1e6:.2f} M/s")


def run() -> None:
    terrain = ct.Terrain(30 * ct.noise("perlin", fractal="fbm", octaves=5))
    area = (0, 0, 2000, 2000)
    show_rate("level ground, 2 km at 4 m", partial(ct.scatter, None, 4, area))
    show_rate("the same at 1e9 m", partial(ct.scatter, None, 4, [1e9 + end for end in area]))
    show_rate("on a terrain, leaning", partial(terrain.scatter, 4, area, lean=0.5))
    show_rate("one 64 m chunk at 4 m", partial(terrain.scatter, 4, terrain.chunk(3, -2)))

    grass, steps = terrain.grass(65_536, radius=32), count()
    for name, stride in ("a step of one row", 0.25), ("a jump", 100):
        work = partial(lambda by: grass.update(next(steps) * by, 0), stride)
        report(f"grass of 65,536 blades, {name}", duration(best_times(work, seconds=0.3)[0]))
