"""One step of river erosion beside fastscapelib, and the whole of `Heightmap.erode`.

A step routes the water by steepest descent, drains every hollow over its lowest pass, adds up the
drainage area and solves the stream-power law implicitly. fastscapelib's grid, graph and eroder
are built beforehand, and the faster of its two spanning trees counts. Ours allocates in each call.
"""

import fastscapelib as fs
import numpy as np

import craton as ct

from .measure import Work, best_times, compare, duration, peak_memory, report

SIDE = 1024
SPACING = 30.0
YEARS = 1000.0
ERODIBILITY = 1e-4


def peer_step(ground: ct.Heightmap, tree: object) -> Work:
    grid = fs.RasterGrid([SIDE, SIDE], [SPACING, SPACING], fs.NodeStatus.FIXED_VALUE)
    graph = fs.FlowGraph(grid, [fs.SingleFlowRouter(), fs.MSTSinkResolver(tree)])
    eroder = fs.SPLEroder(graph, ERODIBILITY, 0.5, 1.0)
    heights = ground.heights.astype(np.float64)
    area, result = np.empty_like(heights), np.empty_like(heights)

    # The graph does not keep its grid alive, so the step holds it.
    def step(_grid: object = grid) -> None:
        graph.update_routes(heights)
        graph.accumulate(area, 1.0)
        np.subtract(heights, eroder.erode(heights, area, YEARS), out=result)

    return step


def our_step(ground: ct.Heightmap) -> Work:
    return lambda: ground.copy().incise(years=YEARS, erodibility=ERODIBILITY)


def run() -> None:
    fresh = ct.heightmap(SIDE, SIDE, fractal="fbm", octaves=6, max=800, spacing=SPACING)
    worn = fresh.copy().incise(30, years=20000, erodibility=ERODIBILITY, uplift=0.002)
    for name, ground in {"noise full of hollows": fresh, "drained ground": worn}.items():
        peers = [peer_step(ground, tree) for tree in (fs.MSTMethod.KRUSKAL, fs.MSTMethod.BORUVKA)]
        ours, *theirs = best_times(our_step(ground), *peers)
        compare(f"one step on {name}, {SIDE}²", ours, "fastscapelib", min(theirs), 2)

    island = ct.World.landform(seed=1)
    erode = island.add_erosion
    size = peak_memory(erode) / island.heightmap.heights.size
    report("eroding an island, 1025²", f"{duration(best_times(erode)[0])}   {size:.0f} B a sample")
