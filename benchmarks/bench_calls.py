"""Small calls on five octaves of simplex, from Python and from a C program."""

import shutil
import subprocess
import tempfile
from functools import partial
from pathlib import Path

import numpy as np

import craton as ct

from .measure import Work, best_times, duration, report

REPEATS = 50


def times_in_c(terrain: ct.Terrain) -> list[float]:
    library = ct.library_path()
    with tempfile.TemporaryDirectory() as folder:
        program = Path(folder) / "small_calls"
        source = Path(__file__).with_name("small_calls.c")
        flags = ["-O2", f"-I{ct.include_dir()}", f"-Wl,-rpath,{library.parent}"]
        subprocess.run(["cc", source, library, *flags, "-o", program], check=True)
        output = subprocess.check_output([program, terrain.to_json()])
    return [float(line) for line in output.split()]


def time_each(work: Work) -> float:
    """For calls so short that reading the clock would count."""

    def repeated() -> None:
        for _ in range(REPEATS):
            work()

    return best_times(repeated, seconds=0.3)[0] / REPEATS


def run() -> None:
    land = 30 * ct.noise("simplex", frequency=0.01, fractal="fbm", octaves=5)
    terrain = ct.Terrain(land)
    works: dict[str, Work] = {
        "a 65² grid": partial(land.grid, 65, 65, out=np.zeros((65, 65), np.float32)),
        "one point": partial(land, 10.3, 7.9),
        "one height on a terrain": partial(terrain.height_at, 10.3, 7.9),
        "a chunk of 65² vertices": partial(terrain.chunk, 3, 0),
    }
    in_c = list(map(duration, times_in_c(terrain))) if shutil.which("cc") else ["skipped"] * 4
    for (name, work), from_c in zip(works.items(), in_c, strict=True):
        report(name, f"C {from_c}   Python {duration(time_each(work))}")
    points = np.random.default_rng(0).uniform(-1000, 1000, (2, 10_000))
    batch = best_times(partial(terrain.height_at, *points), seconds=0.3)[0]
    report("each height of a batch of 10,000", duration(batch / 10_000))
