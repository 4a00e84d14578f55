"""What a scene covers as seen from above, worked out from its meshes and nothing else."""

import itertools

import numpy as np
from scipy.spatial import ConvexHull, KDTree
from scipy.spatial.transform import Rotation


def outlines(group):
    """The convex outline, as (x, z) corners, of each mesh or instance among a node's children."""
    for node in group.children:
        points = node.mesh.positions.astype(float)
        points = points[ConvexHull(points[:, ::2]).vertices]
        if node.instances is None:
            yield (points @ node.matrix[:3, :3].T + node.matrix[:3, 3])[:, ::2]
            continue
        for position, rotation, scale in node.instances.tolist():
            yield (Rotation.from_quat(rotation).apply(points * scale) + position)[:, ::2]


def _are_apart(a, b):
    for outline, other in ((a, b), (b, a)):
        edges = np.roll(outline, -1, axis=0) - outline
        normals = np.stack([edges[:, 1], -edges[:, 0]])
        ours, theirs = outline @ normals, other @ normals
        if np.any((ours.max(0) <= theirs.min(0)) | (theirs.max(0) <= ours.min(0))):
            return True
    return False


def overlapping(shapes):
    """The pairs of convex outlines that share any ground."""
    centers = np.array([shape.mean(axis=0) for shape in shapes])
    radii = [np.linalg.norm(s - c, axis=1).max() for s, c in zip(shapes, centers, strict=True)]
    near = KDTree(centers).query_pairs(2 * max(radii))
    touching = [
        (i, j) for i, j in near if np.hypot(*(centers[i] - centers[j])) < radii[i] + radii[j]
    ]
    return list(itertools.filterfalse(lambda p: _are_apart(shapes[p[0]], shapes[p[1]]), touching))
