"""Measures of ground triangles, worked out from their corners alone."""

import numpy as np


def heights_on_samples(corners, shape, spacing):
    """The lowest and highest y that any of `corners[triangle, corner, xyz]` gives each sample."""
    corners = np.asarray(corners, np.float64)
    middle = (np.array(shape[::-1]) - 1) / 2
    places = corners[..., ::2] / spacing + middle
    first = np.round(places.min(axis=1)).astype(int)
    sides = np.round(places.max(axis=1)).astype(int) - first + 1
    counts = sides.prod(axis=1)
    owner = np.repeat(np.arange(len(corners)), counts)
    step = np.arange(counts.sum()) - np.repeat(np.cumsum(counts) - counts, counts)
    samples = first[owner] + np.stack([step % sides[owner, 0], step // sides[owner, 0]], axis=1)
    inverse = np.linalg.inv(np.concatenate([places, np.ones_like(places[..., :1])], axis=2))
    weights = np.einsum("ni,nij->nj", np.c_[samples, np.ones(len(owner))], inverse[owner])
    inside = (weights > -1e-5).all(axis=1)
    heights = (weights * corners[owner, :, 1]).sum(axis=1)[inside]
    low, high = np.full(shape, np.inf), np.full(shape, -np.inf)
    np.minimum.at(low, tuple(samples[inside].T[::-1]), heights)
    np.maximum.at(high, tuple(samples[inside].T[::-1]), heights)
    return low, high


def errors_on_samples(corners, heights, spacing):
    """Infinite at a sample that no triangle covers."""
    low, high = heights_on_samples(corners, heights.shape, spacing)
    return np.maximum(abs(low - heights), abs(high - heights))


def weld(corners):
    """The first corner at each place, and for every corner the index of its place."""
    keys = np.zeros(corners.size // 3, np.int64)
    for axis in corners.reshape(-1, 3).T:
        values, ranks = np.unique(axis, return_inverse=True)
        keys = keys * len(values) + ranks
    return np.unique(keys, return_index=True, return_inverse=True)[1:]


def open_edges(corners):
    """`[edge, end, xyz]` of the edges that lack a twin, once equal corners are welded."""
    first, indices = weld(corners)
    points = corners.reshape(-1, 3)[first]
    starts = indices.reshape(-1, 3).astype(np.int64)
    ends = np.roll(starts, -1, axis=1)
    keys = starts * len(points) + ends
    assert np.diff(np.sort(keys, axis=None)).all(), "two triangles overlap"
    is_open = ~np.isin(ends * len(points) + starts, keys, assume_unique=True)
    return np.stack([points[starts[is_open]], points[ends[is_open]]], axis=1)


def assert_one_sheet(corners):
    """Every triangle faces up, and only the edges round the outside are open."""
    assert (np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0])[:, 1] > 0).all()
    half = abs(corners[..., ::2]).max(axis=(0, 1))
    assert (abs(open_edges(corners)[..., ::2]) == half).all(axis=1).any(axis=1).all()


def smallest_angles(corners):
    """In degrees, as seen from above."""
    sides = np.roll(corners[..., ::2], -1, axis=1) - corners[..., ::2]
    sides /= np.linalg.norm(sides, axis=2, keepdims=True)
    cosines = -(sides * np.roll(sides, 1, axis=1)).sum(axis=2)
    return np.degrees(np.arccos(cosines.max(axis=1)))
