"""Five octaves of fBm at frequency 0.01, into warm memory, beside FastNoise2."""

import os
from functools import partial

import numpy as np

import craton as ct

from .fastnoise2 import FastNoise2
from .measure import Work, best_times, compare, duration, peak_memory, report

OCTAVES = 5
FREQUENCY = 0.01
WARP = 30.0

GRIDS = [
    ("perlin", "Perlin", (1024, 1024), 5),
    ("value", "Value", (1024, 1024), 4),
    ("cellular", "CellularDistance", (1024, 1024), 2),
    ("simplex", "Simplex", (1024, 1024), 1.25),
    ("perlin", "Perlin", (128, 128, 128), 4),
]


def fbm(kind: str) -> ct.Field:
    return ct.noise(kind, seed=1, frequency=FREQUENCY, fractal="fbm", octaves=OCTAVES)


def race(name: str, ours: Work, theirs: Work | None, target: float) -> None:
    times = best_times(ours) if theirs is None else best_times(ours, theirs)
    compare(name, times[0], "FastNoise2", None if theirs is None else times[1], target)


def race_on_grids(peer: FastNoise2 | None) -> None:
    for kind, peer_kind, shape, target in GRIDS:
        out = np.zeros(shape, np.float32)
        ours = partial(fbm(kind).grid if len(shape) == 2 else fbm(kind).grid3, *shape, out=out)
        theirs = partial(peer.grid, peer.fbm(peer_kind, OCTAVES, FREQUENCY), out) if peer else None
        race(f"{kind} on a {shape[0]}{'²' if len(shape) == 2 else '³'} grid", ours, theirs, target)


def race_at_points(peer: FastNoise2 | None) -> None:
    # Each side gets the positions in its own type: doubles for us, floats for the peer.
    positions = np.random.default_rng(0).uniform(-5000, 5000, (2, 1024 * 1024))
    narrow = positions.astype(np.float32)
    out = np.zeros(positions.shape[1], np.float32)
    for name, is_warped in (("simplex at 1024² points", False), ("the same, warped", True)):
        field = fbm("simplex")
        if is_warped:
            # As the peer's gradient warp does, it blends random offsets over a square lattice.
            field = field.warp(WARP, type="value", frequency=FREQUENCY)
        theirs = None
        if peer:
            node = peer.fbm("Simplex", OCTAVES, FREQUENCY)
            if is_warped:
                settings = {"Feature Scale": 1 / FREQUENCY, "Warp Amplitude": WARP}
                node = peer.node("DomainWarpGradient", settings, node)
            theirs = partial(peer.points, node, narrow, out)
        race(name, partial(field, *positions, out=out), theirs, 0.9)


def show_memory() -> None:
    land = (30 * fbm("perlin") + 80 * ct.noise(fractal="ridged")).warp(WARP)
    for side in (1024, 4096):
        out = np.zeros((side, side), np.float32)
        work = partial(land.grid, side, side, out=out)
        (seconds,) = best_times(work, seconds=0)
        extra = peak_memory(work) / 1024
        report(
            f"a warped sum on {side}²", f"{duration(seconds)}   {extra:.0f} KiB beside its output"
        )


def run() -> None:
    path = os.environ.get("FASTNOISE2_LIB")
    if not path:
        print("  Set FASTNOISE2_LIB to FastNoise2's shared library to run it beside ours.")
    peer = FastNoise2(path) if path else None
    race_on_grids(peer)
    race_at_points(peer)
    show_memory()
