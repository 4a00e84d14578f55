"""What guides cost: 100 and 1,000 of them, scattered over the dry land of the default world."""

import warnings
from collections.abc import Callable
from functools import partial
from itertools import cycle

import numpy as np

import craton as ct
from craton import guides as g

from .measure import best_times, duration, report

SEED = 1
COUNTS = 100, 1000
Maker = Callable[[float, float], g.Guide]


def diamond(x: float, z: float, radius: float) -> list[tuple[float, float]]:
    return [(x - radius, z), (x, z - radius), (x + radius, z), (x, z + radius)]


KINDS: dict[str, Maker] = {
    "peaks": lambda x, z: g.Peak((x, z), height=80, radius=60),
    "lakes": lambda x, z: g.Lake(diamond(x, z, 20)),
    "rivers": lambda x, z: g.River([(x, z), (x + 60, z + 30)]),
    "brushes": lambda x, z: g.Brush("raise", (x, z), radius=15, amount=2),
    "sites": lambda x, z: g.Site(f"camp {x} {z}", at=(x, z), radius=8),
    "villages": lambda x, z: g.Village(at=(x, z), houses=4),
    "roads": lambda x, z: g.Road([(x, z), (x + 50, z + 30)]),
    "paints": lambda x, z: g.Paint("forest", diamond(x, z, 30)),
}


def dry_places(world: ct.World, count: int) -> list[list[float]]:
    places = np.random.default_rng(0).uniform(-1400, 1400, (10 * count, 2))
    return list(places[world.height_at(*places.T) > 5][:count].tolist())


def run() -> None:
    plain = ct.world(SEED)
    places = dry_places(plain, max(COUNTS))
    rows = {"all kinds in turn": list(KINDS.values())} | {n: [make] for n, make in KINDS.items()}
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ct.CratonWarning)  # They get in each other's way.
        for name, makers in rows.items():
            guides = [make(*at) for at, make in zip(places, cycle(makers), strict=False)]
            jobs = [partial(plain.replace, guides=guides[:count]) for count in COUNTS]
            few, many = best_times(*jobs, fewest_rounds=1)
            report(name, f"100: {duration(few)}   1,000: {duration(many)}   {many / few:4.1f}x")
