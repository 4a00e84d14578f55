"""An endless world: its land, a first view, a fast journey and a long one."""

import gc
import os
import runpy
import time

import numpy as np

import craton as ct
from craton._core.calls import context
from craton._core.library import lib

from .measure import best_times, compare, duration, report

SEED = 1
VIEW_DISTANCE = 2000
HEADING = np.array([0.8, 0.6])

SPEED, FRAME_RATE, JOURNEY = 50, 60, 3000
"""Metres a second, frames a second, and metres."""

LONG_JOURNEY, STOPS, SMALL_CACHE = 500_000, 12, 32
"""Metres, the places on the way at which a view is loaded, and MiB."""


def verdict(is_met: bool) -> str:
    return "met" if is_met else "MISSED"


def settle(streamer: ct.Streamer, x: float, z: float) -> ct.Streamer:
    while streamer.update(x, z).pending:
        streamer.wait()
    return streamer


def start() -> tuple[float, float]:
    x, _, z = ct.EndlessWorld(SEED).spawn.position
    return x, z


def race_pyramid() -> None:
    """Seven levels on both sides. Ours is also warped and resampled into heights."""
    side, depth, cell, far = 500, 6, 16, 1e9
    works = [lambda: ct.EndlessWorld(SEED).heightmap((far, far), cell * (side - 1), side)]
    if path := os.environ.get("DRAINAGE_PYRAMID_PY"):
        level = runpy.run_path(path)["level"]
        works.append(lambda: level(depth, int(far / cell), int(far / cell), side, side))
    ours, *theirs = best_times(*works)
    compare("A cold 500² window of the pyramid", ours, "NumPy", min(theirs, default=None), 10)


def race_first_view(x: float, z: float) -> None:
    ours, finite = best_times(
        lambda: ct.EndlessWorld(SEED).streamer(VIEW_DISTANCE).update(x, z),
        lambda: ct.world(SEED).scene,
        fewest_rounds=2,
    )
    compare("A cold first view of 2 km", ours, "The default finite world", finite, 0.5)


def timed_update(streamer: ct.Streamer, x: float, z: float) -> tuple[float, int]:
    """The CPU seconds of this thread, and what is pending. Like `timeit`, it holds off Python's
    collector, whose pauses depend on all else that the process holds."""
    gc.disable()
    before = time.thread_time()
    pending = streamer.update(x, z).pending
    seconds = time.thread_time() - before
    gc.enable()
    return seconds, pending


def time_journey(x: float, z: float) -> None:
    """Each frame waits for the background, whose time is counted apart from the game's."""
    streamer = settle(ct.EndlessWorld(SEED).streamer(VIEW_DISTANCE, background=True), x, z)
    updates = []
    backlog = longest_backlog = work = 0.0
    for metres in np.arange(0, JOURNEY, SPEED / FRAME_RATE):
        before = time.process_time()
        seconds, _ = timed_update(streamer, *((x, z) + metres * HEADING))
        streamer.wait()
        building = time.process_time() - before - seconds
        updates.append(seconds)
        work += building
        backlog = max(0.0, backlog + building - 1 / FRAME_RATE)
        longest_backlog = max(longest_backlog, backlog)
    load = work / (JOURNEY / SPEED)
    report(
        f"the background thread's load at {SPEED} m/s",
        f"{load:7.0%}      at worst {SPEED * longest_backlog:.0f} m behind"
        f"  (target under 100%: {verdict(load < 1)})",
    )
    report_slowest("slowest update of that journey", updates)


def time_jump(x: float, z: float) -> None:
    streamer = ct.EndlessWorld(SEED).streamer(10_000, background=True)
    updates = []
    for place in ((x, z), (x + 50_000, z)):
        pending = 1
        while pending:
            seconds, pending = timed_update(streamer, *place)
            updates.append(seconds)
            streamer.wait()
    report_slowest("slowest of loading 10 km, and a jump", updates)


def report_slowest(name: str, updates: list[float]) -> None:
    slowest = max(updates)
    report(name, f"{duration(slowest)}   (target 1 ms: {verdict(slowest < 1e-3)})")


def measure_memory(x: float, z: float) -> None:
    """To walk it all would take many minutes. Each stop is all new ground, and the cache is small
    enough to fill at once, so whatever else is kept for a place shows as growth."""
    before = lib.craton_context_memory_used(context)
    streamer = ct.EndlessWorld(SEED, cache_size=SMALL_CACHE).streamer(300, background=True)
    held = []
    for metres in np.linspace(0, LONG_JOURNEY, STOPS):
        place = (x, z) + metres * HEADING
        settle(streamer, *place).update(*place)  # The last hands over what was dropped.
        streamer.wait()
        held.append((lib.craton_context_memory_used(context) - before) / 2**20)
    quarters = ", ".join(f"{max(part):.0f}" for part in np.array_split(held, 4))
    report(f"most memory in each quarter of {LONG_JOURNEY // 1000} km", f"{quarters} MiB")


def run() -> None:
    race_pyramid()
    x, z = start()
    race_first_view(x, z)
    time_journey(x, z)
    time_jump(x, z)
    measure_memory(x, z)
