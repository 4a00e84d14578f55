"""Reading other programs' meshes, through trimesh."""

import io
import json
import os
from pathlib import Path
from typing import Any

import numpy as np

from .._core.arguments import PathLike, as_path
from .._core.errors import FormatError, file_error
from .._core.extras import import_from_extra
from .._mesh.mesh import Mesh, merge
from .obj_text import plain_obj

ENDINGS = (".glb", ".gltf", ".obj")


def _trimesh() -> Any:
    return import_from_extra("meshes", "trimesh", "reading a mesh file")


def _content(path: Path) -> tuple[bytes, str]:
    """The file as trimesh needs it, and its format. A GLB is known by its first bytes."""
    data = path.read_bytes()
    kind = "glb" if data.startswith(b"glTF") else path.suffix[1:].lower()
    if kind == "obj":
        return plain_obj(data), kind
    if kind == "gltf":
        data = data.decode(json.detect_encoding(data)).encode()
    if b'"EXT_mesh_gpu_instancing"' in data:
        raise ValueError("it has GPU instances, which trimesh drops; save it without them")
    return data, kind


def _colors(part: Any, *, is_linear: bool) -> Any:
    """Linear RGBA for each vertex, or None. A material's plain color counts."""
    visual = part.visual
    values = visual.vertex_colors if visual.kind == "vertex" else None
    if visual.kind == "texture":
        values = visual.vertex_attributes.get("color", part.vertex_attributes.get("color"))
    factor = getattr(getattr(visual, "material", None), "baseColorFactor", None)
    if values is None and factor is None:
        return None
    colors = np.ones((len(part.vertices), 4))
    if values is not None:
        values = np.asarray(values)
        top = np.iinfo(values.dtype).max if values.dtype.kind == "u" else 1
        colors[:, : values.shape[1]] = values / top
    if not is_linear:
        rgb = colors[:, :3]
        colors[:, :3] = np.where(rgb <= 0.04045, rgb / 12.92, ((rgb + 0.055) / 1.055) ** 2.4)
    return colors if factor is None else colors * np.asarray(factor) / 255


def _part(part: Any, matrix: Any, *, is_linear: bool) -> Mesh:
    uvs = getattr(part.visual, "uv", None)
    linear = matrix[:3, :3]
    return Mesh(
        part.vertices @ linear.T + matrix[:3, 3],
        part.faces[:, ::-1] if np.linalg.det(linear) < 0 else part.faces,
        normals=part.vertex_normals @ np.linalg.pinv(linear),
        uvs=None if uvs is None else uvs * (1, -1) + (0, 1),  # trimesh has v running up.
        colors=_colors(part, is_linear=is_linear),
    )


def read_mesh(path: PathLike) -> Mesh:
    """All the triangles of a GLB, glTF or OBJ file as one mesh, each where its node puts it.

    It keeps normals, UVs and colors, but no pictures. It needs `pip install "craton[meshes]"`.

    >>> ct.shapes.box(2).save("crate.glb")
    >>> ct.read_mesh("crate.glb").volume
    8.0
    """
    name = os.fsdecode(as_path(path))
    ending = Path(name).suffix.lower()
    if ending not in ENDINGS:
        raise FormatError(f"cannot read '{name}': the name must end in {', '.join(ENDINGS)}")
    trimesh = _trimesh()
    try:
        data, kind = _content(Path(name))
        folder = trimesh.resolvers.FilePathResolver(name)
        scene = trimesh.load(io.BytesIO(data), kind, folder, force="scene", process=False)
        placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
        parts = [
            _part(scene.geometry[key], matrix, is_linear=kind != "obj")
            for matrix, key in placed
            if len(getattr(scene.geometry[key], "faces", ()))
        ]
    except MemoryError:
        raise
    except Exception as cause:  # trimesh has no error of its own for a damaged file.
        if isinstance(cause, OSError) and cause.errno:
            raise file_error(f"cannot read '{name}': {cause.strerror}", cause.errno) from None
        raise FormatError(f"cannot read '{name}' as a mesh: {cause}") from None
    if not parts:
        raise FormatError(f"'{name}' holds no triangles")
    return parts[0] if len(parts) == 1 else merge(parts)
