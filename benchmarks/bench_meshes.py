"""Mesh operations, and updating a mesh in place."""

from functools import partial

import craton as ct

from .measure import Work, best_times, duration, report

SIDE = 257


def run() -> None:
    swell = ct.noise(frequency=0.1, fractal="fbm", octaves=3)
    water = ct.ground_mesh(swell, 100, subdivisions=SIDE - 1)
    works: dict[str, Work] = {
        "displaced by three octaves": partial(ct.Deformer(water).displace, swell, (1, 0)),
        "all normals refreshed": water.refresh_normals,
        "one row's normals refreshed": partial(water.refresh_normals, slice(SIDE, 2 * SIDE)),
        "transformed": partial(water.transformed, rotation=1),
        "welded": water.welded,
        "shaded by crease angle": partial(water.smooth_shaded, 0.5),
        "with tangents": water.with_tangents,
    }
    for name, work in works.items():
        report(f"{name}, {SIDE}²", duration(best_times(work, seconds=0.3)[0]))
    report("the default village", duration(best_times(ct.village, seconds=0.3)[0]))
    boxes = [ct.shapes.box()] * 10_000
    report("10,000 boxes merged", duration(best_times(partial(ct.merge, boxes), seconds=0.3)[0]))
