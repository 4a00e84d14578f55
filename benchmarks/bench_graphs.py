"""Node geometry beside Babylon.js. Both sides build the JSON that Babylon.js wrote."""

from collections.abc import Callable

import craton as ct

from .measure import best_times, compare, duration, report
from .node import node_peer

TURNS = 4
TARGET = 20


def native_sphere() -> ct.Graph:
    """As many vertices and layers as the imported one has, with our own sphere and noise."""
    g = ct.nodes
    height = ct.noise("perlin", frequency=4, fractal="fbm", octaves=5)
    return g.sphere(segments=446, rings=223).set_positions(g.position + g.normal * height)


def compare_builds(peer: Callable[..., str], name: str, graphs: dict[str, ct.Graph]) -> None:
    builds = [graph.build for graph in graphs.values()]
    ours, theirs = [], []
    for _ in range(TURNS):
        ours.append(best_times(*builds, seconds=0.3))
        seconds, vertices = map(float, peer(name, 3).split())
        theirs.append(seconds)
    for (title, graph), times in zip(graphs.items(), zip(*ours, strict=True), strict=True):
        assert abs(graph.build().vertex_count / vertices - 1) < 0.01, "the work is not the same"
        compare(title, min(times), "Babylon.js", min(theirs), TARGET)


def run() -> None:
    with node_peer("babylon_graph_times.js") as peer:
        if not peer:
            best = best_times(native_sphere().build)[0]
            report("sphere of 100,000, 5 layers of noise", f"{duration(best)}   Babylon.js skipped")
            return
        spheres = {
            "sphere of 100,000, 5 layers of noise": ct.Graph.from_json(peer("sphere")),
            "the same, with our own sphere and noise": native_sphere(),
        }
        compare_builds(peer, "sphere", spheres)
        boxes = {"10,000 boxes on faces, merged": ct.Graph.from_json(peer("boxes"))}
        compare_builds(peer, "boxes", boxes)
