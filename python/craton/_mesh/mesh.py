"""The mesh class."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from .._core.arguments import PathLike, as_path
from .._core.arrays import FloatArray, as_array, bytes_of, pointer, view
from .._core.calls import call, context, create
from .._core.errors import ArgumentError
from .._core.handle import Handle
from .._core.library import lib

_ATTRIBUTES: dict[str, int] = {
    "positions": lib.CRATON_ATTRIBUTE_POSITION,
    "normals": lib.CRATON_ATTRIBUTE_NORMAL,
    "uvs": lib.CRATON_ATTRIBUTE_UV,
    "colors": lib.CRATON_ATTRIBUTE_COLOR,
}


def _as_rows(values: ArrayLike, name: str) -> FloatArray:
    width = lib.craton_attribute_width(_ATTRIBUTES[name])
    rows = as_array(values, np.float32, name)
    if rows.shape == (0,):
        return rows.reshape(0, width)
    if name == "colors" and rows.shape[1:] == (3,):
        return np.pad(rows, ((0, 0), (0, 1)), constant_values=1)
    if rows.shape[1:] != (width,):
        raise ArgumentError(f"{name} must have the shape (vertices, {width}), got {rows.shape}")
    return rows


def _as_indices(values: ArrayLike) -> NDArray[np.uint32]:
    indices = as_array(values, np.uint32, "indices")
    if indices.ndim != 1 and indices.shape[1:] != (3,):
        raise ArgumentError(f"indices must have the shape (triangles, 3), got {indices.shape}")
    return indices


class Mesh(Handle):
    """Triangles whose front faces are counter-clockwise, with y up.

    It copies the arrays that it is given, one row for each vertex. Without `indices`, each three
    vertices in turn are a triangle. Normals are scaled to unit length. Colors are linear, from 0 to
    1, with or without alpha.

    Its own arrays are views of the library's memory. All but `indices` may be written in place.

    >>> mesh = ct.Mesh([[0, 0, 0], [0, 0, 1], [1, 0, 0]], uvs=[[0, 0], [0, 1], [1, 0]])
    >>> mesh.positions[:, 1] += 2
    >>> mesh
    <Mesh of 3 vertices and 1 triangle, with uvs>
    """

    __module__ = "craton"
    _kind = "mesh"

    def __init__(
        self,
        positions: ArrayLike,
        indices: ArrayLike | None = None,
        *,
        normals: ArrayLike | None = None,
        uvs: ArrayLike | None = None,
        colors: ArrayLike | None = None,
    ) -> None:
        points = _as_rows(positions, "positions")
        corners = None if indices is None else _as_indices(indices)
        arrays = (pointer(points), len(points), pointer(corners), getattr(corners, "size", 0))
        self._handle = create(self._kind, lib.craton_mesh_create, context, *arrays)
        for name, values in (("normals", normals), ("uvs", uvs), ("colors", colors)):
            if values is not None:
                self._set(name, values)

    def _get(self, name: str) -> FloatArray | None:
        buffer = lib.craton_mesh_attribute(self._handle, _ATTRIBUTES[name])
        shape = (self.vertex_count, lib.craton_attribute_width(_ATTRIBUTES[name]))
        return view(buffer, np.float32, shape) if buffer else None

    def _set(self, name: str, values: ArrayLike) -> None:
        rows = _as_rows(values, name)
        attribute = _ATTRIBUTES[name]
        call(lib.craton_mesh_set_attribute, self._handle, attribute, pointer(rows), len(rows))

    @property
    def vertex_count(self) -> int:
        """The number of rows in each attribute."""
        return int(lib.craton_mesh_vertex_count(self._handle))

    @property
    def triangle_count(self) -> int:
        """The number of rows in `indices`."""
        return int(lib.craton_mesh_triangle_count(self._handle))

    @property
    def positions(self) -> FloatArray:
        """x, y and z in metres, as `[vertices, 3]`."""
        buffer = lib.craton_mesh_attribute(self._handle, lib.CRATON_ATTRIBUTE_POSITION)
        return view(buffer, np.float32, (self.vertex_count, 3))

    @positions.setter
    def positions(self, values: ArrayLike) -> None:
        self._set("positions", values)

    @property
    def normals(self) -> FloatArray | None:
        """Unit vectors as `[vertices, 3]`, or None."""
        return self._get("normals")

    @normals.setter
    def normals(self, values: ArrayLike) -> None:
        self._set("normals", values)

    @property
    def uvs(self) -> FloatArray | None:
        """Texture coordinates as `[vertices, 2]`, with v running down the picture, or None."""
        return self._get("uvs")

    @uvs.setter
    def uvs(self, values: ArrayLike) -> None:
        self._set("uvs", values)

    @property
    def colors(self) -> FloatArray | None:
        """Linear red, green, blue and alpha as `[vertices, 4]`, or None."""
        return self._get("colors")

    @colors.setter
    def colors(self, values: ArrayLike) -> None:
        self._set("colors", values)

    @property
    def indices(self) -> NDArray[np.uint32]:
        """Each triangle's vertices, as a read-only `[triangles, 3]`."""
        buffer = lib.craton_mesh_indices(self._handle)
        return view(buffer, np.uint32, (self.triangle_count, 3), writable=False)

    def save(self, path: PathLike) -> None:
        """Writes a `.glb` or an `.obj` file. If that fails, an older file is left as it was.

        >>> ct.Mesh([[0, 0, 0], [0, 0, 1], [1, 0, 0]]).save("triangle.glb")
        """
        call(lib.craton_mesh_save, self._handle, as_path(path))

    def to_glb(self) -> bytes:
        """The bytes that `save` writes to a `.glb` file.

        >>> ct.Mesh([[0, 0, 0], [0, 0, 1], [1, 0, 0]]).to_glb()[:4]
        b'glTF'
        """
        glb = lib.CRATON_MESH_FORMAT_GLB
        return bytes_of(create("buffer", lib.craton_mesh_encode, self._handle, glb))

    def _attributes(self) -> dict[str, FloatArray]:
        return {name: rows for name in _ATTRIBUTES if (rows := self._get(name)) is not None}

    def __repr__(self) -> str:
        vertices = f"{self.vertex_count:,} {'vertex' if self.vertex_count == 1 else 'vertices'}"
        triangles = f"{self.triangle_count:,} triangle{'' if self.triangle_count == 1 else 's'}"
        extras = ", ".join(list(self._attributes())[1:])
        return f"<Mesh of {vertices} and {triangles}{extras and ', with '}{extras}>"

    def __getstate__(self) -> dict[str, Any]:
        return {"indices": self.indices, "attributes": self._attributes()}

    def __setstate__(self, state: dict[str, Any]) -> None:
        # Values go in as they were written, in place, so that even a half-edited mesh comes back.
        blanks = {name: np.zeros_like(rows) for name, rows in state["attributes"].items()}
        Mesh.__init__(self, indices=state["indices"], **blanks)
        for name, rows in self._attributes().items():
            rows[...] = state["attributes"][name]
