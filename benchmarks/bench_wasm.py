"""The WebAssembly package in Node.js, beside the native library. `make wasm` builds it."""

import json
from functools import partial
from pathlib import Path

import craton as ct

from .bench_noise import fbm
from .measure import Work, best_times, duration, report
from .node import node_peer

PACKAGE = Path(__file__).parents[1] / "build" / "wasm" / "package" / "craton.js"
TURNS = 3


def run() -> None:
    terrain = ct.Terrain(ct.presets.mountains(seed=1), colors=True)
    # Each has its name in wasm_times.js, its recipe, its runs in a turn, and the same work here.
    jobs: dict[str, tuple[str, str, int, Work]] = {
        "a colored chunk of mountains": (
            "chunk",
            terrain.to_json(),
            100,
            partial(terrain.chunk, 3, 0),
        ),
        "Perlin on a 1024² grid": (
            "grid",
            fbm("perlin").to_json(),
            30,
            partial(fbm("perlin").grid, 1024, 1024),
        ),
        "the default world and its scene": (
            "build",
            ct.world(1).to_json(),
            1,
            lambda: ct.world(1).scene,
        ),
    }
    with node_peer("wasm_times.js") as peer:
        if not peer or not PACKAGE.exists():
            print("  Skipped: it takes Node.js and `make wasm`.")
            return
        for title, (job, recipe, runs, native) in jobs.items():
            request = json.dumps([PACKAGE.as_uri(), job, recipe, runs])
            ours, theirs = [], []
            for _ in range(TURNS):
                ours += best_times(native, seconds=0, fewest_rounds=runs)
                theirs.append(float(peer(request)))
            report(title, f"{duration(min(theirs))}   native {duration(min(ours))}")
