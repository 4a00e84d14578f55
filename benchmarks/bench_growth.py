"""Each area at ten times its size. Time and memory should grow no faster than the job."""

from collections.abc import Callable
from functools import partial
from math import sqrt

import numpy as np

import craton as ct

from .bench_noise import fbm
from .measure import Work, best_times, duration, peak_memory, report

FACTOR = 10


def side(usual: int, times: int) -> int:
    """Of a square with that many times the area."""
    return round(usual * sqrt(times))


def noise(times: int) -> Work:
    count = side(1024, times)
    return partial(fbm("simplex").grid, count, count)


def heightmap(times: int) -> Work:
    count = side(1024, times)
    return partial(ct.heightmap, count, count, fractal="fbm", island=True, erosion=10)


def ground_mesh(times: int) -> Work:
    count = side(1024, times)
    return ct.heightmap(count, count, fractal="fbm", max=100).to_mesh


def river_erosion(times: int) -> Work:
    count = side(1024, times)
    ground = ct.heightmap(count, count, fractal="fbm", octaves=6, max=800, spacing=30)
    return lambda: ground.copy().incise()


def streaming(times: int) -> Work:
    terrain, radius = ct.Terrain(30 * fbm("simplex")), side(12, times)
    return lambda: terrain.streamer(radius, radius + 2).update(0, 0, budget=10**6)


def scatter(times: int) -> Work:
    metres = side(2000, times)
    return partial(ct.Terrain(30 * fbm("perlin")).scatter, 4, (0, 0, metres, metres))


def caves(times: int) -> Work:
    count = side(1024, times)
    return partial(ct.caves, count, count, tunnel=True)


def dungeon(times: int) -> Work:
    count = side(1024, times)
    return partial(ct.dungeon, count, count, attempts=count * count // 100)


def distances(times: int) -> Work:
    cave = ct.caves(side(512, times), side(512, times), tunnel=True)
    return partial(ct.PathGrid(cave.to_costs()).distance_map, cave.floor_cells[0])


def graph(times: int) -> Work:
    ball = ct.nodes.sphere(segments=side(446, times), rings=side(223, times))
    return ball.displace(ct.noise("perlin", frequency=4, fractal="fbm", octaves=5)).build


def rays(times: int) -> Work:
    ground = ct.heightmap(side(256, times), side(256, times), fractal="fbm", max=100).to_mesh()
    x, z = np.random.default_rng(0).uniform(-100, 100, (2, 10_000 * times))
    return lambda: ct.Raycaster(ground).height_at(x, z)


def village(times: int) -> Work:
    return partial(ct.village, houses=1000 * times)


def village_file(times: int) -> Work:
    return ct.village(houses=1000 * times).to_glb


def world(times: int) -> Work:
    return lambda: ct.world(1, resolution=side(1024, times) + 1).scene


JOBS: dict[str, Callable[[int], Work]] = {
    "noise on a 1024² grid": noise,
    "an eroded island of 1024²": heightmap,
    "a 1024² heightmap to a mesh": ground_mesh,
    "a step of river erosion on 1024²": river_erosion,
    "a streamer's first load, radius 12": streaming,
    "scatter over 2 km at 4 m": scatter,
    "caves with tunnels, 1024²": caves,
    "a dungeon of 1024²": dungeon,
    "distances over a 512² cave": distances,
    "a displaced sphere of 100,000": graph,
    "a BVH over 256², and 10,000 rays": rays,
    "a village of 1,000 houses": village,
    "that village as GLB bytes": village_file,
    "a world of 1025² and its scene": world,
}


def repeat_keeping(work: Work) -> object:
    """One small result after another would reuse warm pages, which a large one cannot."""
    return [work() for _ in range(FACTOR)]


def run() -> None:
    for name, job in JOBS.items():
        small, large = job(1), job(FACTOR)
        rounds = 1 if job is world else 3
        many, one = best_times(partial(repeat_keeping, small), large, fewest_rounds=rounds)
        memory = peak_memory(large) / peak_memory(small)
        growth = f"{FACTOR * one / many:5.1f}x the time, {memory:4.1f}x the memory"
        report(name, f"{duration(many / FACTOR)}   {FACTOR}x: {duration(one)}  {growth}")
