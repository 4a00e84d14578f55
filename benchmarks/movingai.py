"""The Moving AI Lab's path benchmarks."""

from collections.abc import Iterator
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Scenario = tuple[tuple[int, int], tuple[int, int], float]


def read_benchmarks(folder: Path) -> Iterator[tuple[NDArray[np.bool_], list[Scenario]]]:
    """For each scenario file, the open cells of its map, and its starts, goals and lengths."""
    for path in sorted(folder.glob("*.scen")):
        rows = [line.split() for line in path.read_text().splitlines()[1:] if line.strip()]
        lines = (folder / rows[0][1]).read_text().splitlines()[4:]
        cells = np.array([[symbol in ".G" for symbol in line] for line in lines])
        yield cells, [((int(r[4]), int(r[5])), (int(r[6]), int(r[7])), float(r[8])) for r in rows]
