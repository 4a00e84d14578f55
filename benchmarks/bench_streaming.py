"""A streamer's updates, as a game would call them from Python."""

import time

import numpy as np

import craton as ct

from .measure import Work, best_times, duration, report

FRAMES = 2000
BUDGET = 4


def loaded_streamer(terrain: ct.Terrain, *, background: bool = False) -> ct.Streamer:
    streamer = terrain.streamer(8, 10, lod_distances=(2, 4), background=background)
    while streamer.update(0, 0).pending:
        streamer.wait()
    return streamer


def time_walk(streamer: ct.Streamer) -> list[float]:
    """Seconds in each update, at two metres a frame. The background has the time between frames."""
    times = []
    for frame in range(FRAMES):
        start = time.perf_counter()
        streamer.update(1.6 * frame, 1.2 * frame, BUDGET)
        times.append(time.perf_counter() - start)
        streamer.wait()
    return times


def run() -> None:
    land = 40 * ct.noise("simplex", frequency=0.004, fractal="fbm", octaves=5)
    terrain = ct.Terrain(land, chunk_size=64.0, resolution=64)
    (first_load,) = best_times(lambda: loaded_streamer(terrain), seconds=0.5)
    report("first load of 197 chunks, three LODs", duration(first_load))

    for background, note in ((False, ""), (True, ", background")):
        # Every walk does the same work in the same frame, so a frame's best leaves out the noise.
        walks = [time_walk(loaded_streamer(terrain, background=background)) for _ in range(3)]
        slowest, mean = np.min(walks, axis=0).max(), np.min(walks, axis=0).mean()
        report(
            f"slowest update of a walk, budget {BUDGET}{note}",
            f"{duration(slowest)}   mean {duration(mean).strip()},"
            f" slowest of any run {duration(np.max(walks)).strip()}",
        )

    streamer = loaded_streamer(terrain)
    x, z = np.random.default_rng(0).uniform(-300, 300, (2, 100_000))
    works: dict[str, Work] = {
        "an update with nothing to do": lambda: streamer.update(0, 0, BUDGET),
        "one height on loaded chunks": lambda: streamer.height_at(3.5, 7.25),
        "100,000 heights on loaded chunks": lambda: streamer.height_at(x, z),
    }
    for name, work in works.items():
        report(name, duration(best_times(work, seconds=0.2)[0]))
