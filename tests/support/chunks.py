"""Terrains to try, and chunks as they stand in the world."""

from collections import Counter

import numpy as np
from hypothesis import strategies as st

import craton as ct

SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))

steps = st.sampled_from([0.1, 0.7, 1.0, 2.8, 37.3])
diagonals = st.sampled_from(["northeast", "northwest"])
places = st.sampled_from([0.0, -1e3, 1e6, 1e9, -1e9, 9.9e11])


def crags(step=1.0):
    """Rough at every sample, with sheer cliffs."""
    rough = ct.noise(seed=1, frequency=0.23 / step, fractal="fbm", octaves=2)
    return step * (3 * rough + 20 * (2 * ct.noise(seed=2, frequency=0.11 / step)).floor())


def key_near(terrain, x, z):
    """The chunk north-west of the one that holds a place, so that 2 x 2 from it straddle 0."""
    return int(x // terrain.chunk_size) - 1, int(z // terrain.chunk_size) - 1


def stitched(terrain, corner, lods):
    """The chunks of a [z][x] table of LODs, each told of its neighbours."""
    table = {(corner[0] + x, corner[1] + z): int(lod) for (z, x), lod in np.ndenumerate(lods)}
    return [
        terrain.chunk(x, z, lod, neighbor_lods=[table.get((x + i, z + j), 0) for i, j in SIDES])
        for (x, z), lod in table.items()
    ]


def world_positions(chunk):
    return chunk.origin + chunk.mesh.positions.astype(np.float64)


def open_edges(chunks):
    """After welding only what is exactly equal, the ends of each edge that has no twin."""
    edges = Counter()
    for chunk in chunks:
        points = list(map(tuple, world_positions(chunk).tolist()))
        for a, b, c in chunk.mesh.indices.tolist():
            edges.update([(points[a], points[b]), (points[b], points[c]), (points[c], points[a])])
    assert max(edges.values()) == 1
    return np.array([edge for edge in edges if edge[::-1] not in edges])


def face_normals(mesh):
    """Each as long as twice its triangle's area."""
    a, b, c = mesh.positions.astype(np.float64)[mesh.indices].transpose(1, 0, 2)
    return np.cross(b - a, c - a)
