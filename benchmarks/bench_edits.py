"""What a chunk costs for each preset, and among many strokes; and what sculpting costs."""

import json
from functools import partial

import numpy as np

import craton as ct

from .measure import best_times, duration, report


def time_chunk(name: str, terrain: ct.Terrain) -> None:
    best = best_times(partial(terrain.chunk, 0, 0), seconds=0.3)[0]
    report(f"a chunk of 64² cells, {name}", duration(best))


def sculpt(count: int, *, streams: bool) -> ct.Terrain:
    """One call for each stroke, all on a patch 20 m wide."""
    terrain = ct.Terrain(ct.presets.hills())
    streamer = terrain.streamer(load_radius=1)
    for x, z in np.random.default_rng(0).uniform(20, 40, (count, 2)):
        terrain.edit("flatten", x, z, strength=0.1)
        if streams:
            streamer.update(30, 30)
    return terrain


def time_sculpting() -> None:
    for count in 10_000, 40_000:
        best = best_times(partial(sculpt, count, streams=False), fewest_rounds=1)[0]
        report(f"{count:,} flatten strokes on one patch", duration(best))
    best = best_times(partial(sculpt, 4000, streams=True), fewest_rounds=1)[0]
    report("4,000 of them, with a streamer's update each", duration(best))
    recipe = json.loads(sculpt(40_000, streams=False).to_json())
    for stroke in recipe["edits"]:
        del stroke["height"]
    best = best_times(partial(ct.Terrain.from_json, json.dumps(recipe)), fewest_rounds=1)[0]
    report("loading 40,000 that give no height", duration(best))


def run() -> None:
    for name in ct.presets.__all__:
        time_chunk(name, ct.Terrain(getattr(ct.presets, name)()))
    terrain = ct.Terrain(ct.presets.hills())
    x, z = np.random.default_rng(0).uniform(-5000, 5000, (2, 100_000))
    terrain.edit("crater", x, z)
    time_chunk("hills with 100,000 craters in 100 km²", terrain)
    time_sculpting()
