"""Runs every area's benchmarks, or those named: `make bench ONLY="noise"`."""

import importlib
import pkgutil
import platform
import sys
from pathlib import Path

import craton as ct

from .measure import races

PREFIX = "bench_"


def processor() -> str:
    info = Path("/proc/cpuinfo")
    lines = info.read_text().splitlines() if info.exists() else []
    names = [line.partition(":")[2].strip() for line in lines if line.startswith("model name")]
    return names[0] if names else platform.machine()


def main(wanted: list[str]) -> None:
    modules = pkgutil.iter_modules([str(Path(__file__).parent)])
    areas = [found.name.removeprefix(PREFIX) for found in modules if found.name.startswith(PREFIX)]
    if unknown := set(wanted) - set(areas):
        sys.exit(f"no benchmark is called {', '.join(unknown)}; there are {', '.join(areas)}")
    print(f"{processor()}, {ct.configure().simd}, one thread unless a row says otherwise")
    for area in wanted or areas:
        ct.configure(threads=1)
        print(f"\n{area.capitalize()}")
        importlib.import_module(f"benchmarks.{PREFIX}{area}").run()
    if races:
        print(
            "\n| Work | Craton | Peer | Ratio | Target |\n|---|---|---|---|---|", *races, sep="\n"
        )


main(sys.argv[1:])
