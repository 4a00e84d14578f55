"""Small terrains to stream, and checks of what a streamer shows."""

import math

import numpy as np

import craton as ct
from support.common import digest
from support.meshes import arrays_of

SIZE = 8.0
RESOLUTION = 8


def rough_terrain(resolution=RESOLUTION):
    land = 6 * ct.noise("perlin", seed=3, frequency=0.13, fractal="fbm", octaves=2)
    return ct.Terrain(land, chunk_size=SIZE, resolution=resolution)


def middle_of(x, z):
    return (x + 0.5) * SIZE, (z + 0.5) * SIZE


def disc(radius, x=0, z=0):
    span = range(-int(radius), int(radius) + 1)
    return {(x + i, z + j) for i in span for j in span if math.hypot(i, j) <= radius}


def keys_of(chunks):
    return [chunk.key for chunk in chunks]


def bits_of(chunk):
    return digest(*arrays_of(chunk.mesh).values())


def is_idle(changes):
    return changes == ([], [], [], 0)


def settle(streamer, x, z, budget=None):
    while streamer.update(x, z, budget).pending:
        streamer.wait()


def apply_changes(shown, changes):
    """Does what an engine would to its own dictionary of chunks."""
    keys = keys_of(changes.added + changes.updated) + changes.removed
    assert len(set(keys)) == len(keys)
    assert not any(chunk.key in shown for chunk in changes.added)
    assert all(chunk.key in shown for chunk in changes.updated)
    for key in changes.removed:
        del shown[key]
    shown.update((chunk.key, chunk) for chunk in changes.added + changes.updated)


def world_triangles(chunks):
    return np.concatenate(
        [(chunk.mesh.positions + np.array(chunk.origin))[chunk.mesh.indices] for chunk in chunks]
    )


def assert_watertight(chunks):
    """After welding equal points, each open edge has loaded ground on one side only."""
    if not chunks:
        return
    corners = world_triangles(chunks.values()).reshape(-1, 3)
    order = np.lexsort(corners.T)
    is_new = np.r_[True, np.diff(corners[order], axis=0).any(axis=1)]
    points, welded = corners[order][is_new], np.empty(len(corners), np.int64)
    welded[order] = np.cumsum(is_new) - 1
    start, end = welded, np.roll(welded.reshape(-1, 3), 1, axis=1).ravel()
    is_open = ~np.isin(start * len(points) + end, end * len(points) + start)
    a, b = points[start[is_open]][:, ::2], points[end[is_open]][:, ::2]
    aside = np.sign(b - a)[:, ::-1] * (0.01, -0.01)
    sides = [np.floor(((a + b) / 2 + step) / SIZE).astype(int).tolist() for step in (aside, -aside)]
    assert len(a) >= 4
    for left, right in zip(*sides, strict=True):
        assert (tuple(left) in chunks) != (tuple(right) in chunks), f"crack at {left}, {right}"
