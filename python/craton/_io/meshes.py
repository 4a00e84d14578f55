"""Reading other programs' meshes, through trimesh."""

import io
import json
import os
from contextlib import suppress
from pathlib import Path
from typing import Any

import numpy as np

from .._core.arguments import PathLike, as_path
from .._core.errors import FormatError, LimitError, file_error
from .._core.extras import import_from_extra
from .._core.library import lib
from .._core.limits import check_count
from .._mesh.mesh import Mesh, merge
from .obj_text import plain_obj

ENDINGS = (".glb", ".gltf", ".obj")


def _trimesh() -> Any:
    return import_from_extra("meshes", "trimesh", "reading a mesh file")


def _check_accessors(text: bytes) -> None:
    """A few bytes of a glTF's JSON can ask for any number of vertices."""
    for accessor in json.loads(text).get("accessors", []):
        if accessor["type"] == "SCALAR":
            check_count(accessor["count"] // 3, "triangles", lib.CRATON_MAX_TRIANGLES)
        else:
            check_count(accessor["count"], "vertices", lib.CRATON_MAX_VERTICES)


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
    text = data if kind == "gltf" else data[20 : 20 + int.from_bytes(data[12:16], "little")]
    with suppress(json.JSONDecodeError, UnicodeDecodeError):  # trimesh explains a damaged file.
        _check_accessors(text)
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


def _placed_parts(scene: Any) -> list[tuple[Any, Any]]:
    """Each part that has triangles, with its matrix. Nodes may repeat one past the limits."""
    names = scene.graph.geometry_nodes
    used = {key: part for key, part in scene.geometry.items() if len(getattr(part, "faces", ()))}
    vertices = sum(len(names.get(key, ())) * len(part.vertices) for key, part in used.items())
    triangles = sum(len(names.get(key, ())) * len(part.faces) for key, part in used.items())
    check_count(vertices, "vertices", lib.CRATON_MAX_VERTICES)
    check_count(triangles, "triangles", lib.CRATON_MAX_TRIANGLES)
    placed = [scene.graph[node] for node in scene.graph.nodes_geometry]
    return [(used[key], matrix) for matrix, key in placed if key in used]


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
        parts = [_part(*placed, is_linear=ending != ".obj") for placed in _placed_parts(scene)]
    except LimitError as cause:
        raise LimitError(f"cannot read '{name}': {cause}") from None
    except MemoryError:
        raise
    except Exception as cause:  # trimesh has no error of its own for a damaged file.
        if isinstance(cause, OSError) and cause.errno:
            raise file_error(f"cannot read '{name}': {cause.strerror}", cause.errno) from None
        raise FormatError(f"cannot read '{name}' as a mesh: {cause}") from None
    if not parts:
        raise FormatError(f"'{name}' holds no triangles")
    return parts[0] if len(parts) == 1 else merge(parts)
