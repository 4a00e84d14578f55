"""Measures of meshes, in NumPy, that share no code with the library."""

from collections import Counter

import numpy as np


def corners_of(mesh):
    return mesh.positions.astype(np.float64)[mesh.indices]


def facings_of(corners):
    """Each triangle's normal, as long as its area."""
    return np.cross(corners[:, 1] - corners[:, 0], corners[:, 2] - corners[:, 0]) / 2


def area_of(mesh):
    return np.linalg.norm(facings_of(corners_of(mesh)), axis=1).sum()


def volume_of(mesh):
    corners = corners_of(mesh)
    return np.sum(facings_of(corners) * (corners[:, 0] - corners[0, 0])) / 3


def assert_watertight(mesh, handles=0):
    """Joining only vertices of the same bits, each edge is crossed once in each direction."""
    _, welded = np.unique(mesh.positions.view(np.uint32), axis=0, return_inverse=True)
    triangles = welded.ravel()[mesh.indices].tolist()
    edges = Counter((t[i], t[i - 1]) for t in triangles for i in range(3))
    assert set(edges.values()) == {1}
    assert all(a != b and (b, a) in edges for a, b in edges)
    assert len({a for a, _ in edges}) - len(edges) // 2 + len(triangles) == 2 - 2 * handles


def assert_normals_agree(mesh):
    """Every normal is of unit length and on the front side of its triangles, which have area."""
    np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-6)
    agreement = np.einsum("tcx,tx->tc", mesh.normals[mesh.indices], facings_of(corners_of(mesh)))
    assert agreement.min() > 0
