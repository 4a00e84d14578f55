"""Small solids, and NumPy's answers about a mesh's surface."""

import numpy as np
from hypothesis import strategies as st

import craton as ct

from .common import digest

ARRAYS = ("positions", "normals", "uvs", "colors", "surfaces", "tangents", "indices")

_sizes = st.floats(0.2, 5) | st.floats(-5, -0.2)
transforms = st.fixed_dictionaries(
    {
        "position": st.tuples(*[st.floats(-20, 20)] * 3),
        "rotation": st.tuples(*[st.floats(-7, 7)] * 3),
        "scale": st.tuples(_sizes, _sizes, _sizes),
    }
)


def built(part, *arguments, **options):
    builder = ct.MeshBuilder()
    getattr(builder, part)(*arguments, **options)
    return builder.to_mesh()


def bare(mesh):
    return ct.Mesh(mesh.positions, mesh.indices)


def unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)


def facings(mesh):
    """Each triangle's normal by its winding, at twice its area."""
    a, b, c = mesh.positions.astype(float)[mesh.indices.T]
    return np.cross(b - a, c - a)


def agreement(mesh):
    """The least cosine between a corner's normal and its triangle's."""
    np.testing.assert_allclose(np.linalg.norm(mesh.normals, axis=1), 1, atol=1e-6)
    return np.einsum("tci,ti->tc", mesh.normals[mesh.indices], unit(facings(mesh))).min()


def mesh_digest(mesh):
    return digest(*[array for name in ARRAYS if (array := getattr(mesh, name)) is not None])
