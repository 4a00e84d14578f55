"""The bytes of one answer about chunks, as js/terrain-things.js reads them."""

import hashlib
import io
from dataclasses import replace
from typing import Any

import numpy as np
from numpy.typing import NDArray

from .. import shapes
from .._core.handle import address_of
from .._mesh.material import Material
from .._mesh.mesh import Mesh
from .._scene.node import Node
from .._scene.scene import Scene
from .._terrain.chunk import Chunk

_SHARED_GROUPS = ("forests", "props")
"""Their nodes are instances of meshes that all chunks share."""


def _rounded(instances: NDArray[np.void]) -> NDArray[np.void]:
    """To a few millimetres, which a saved page compresses far better."""
    rounded = instances.copy()
    rounded["position"] = np.rint(256 * instances["position"]) / 256
    for part in "rotation", "scale":
        rounded[part] = instances[part].astype(np.float16)
    return rounded


class Parcel:
    def __init__(self, shared: set[str]) -> None:
        """`shared` names what the page has already, and grows."""
        self._shared = shared
        self._encoded: dict[tuple[int, int], tuple[str, Mesh]] = {}
        """Each model's name, and its mesh, which is held so that no other takes its address."""
        self.data = bytearray()
        self.files: list[bytes] = []
        self.patterns: list[dict[str, Any]] = []
        self.models: list[dict[str, Any]] = []

    def add(self, *arrays: NDArray[Any]) -> int:
        """Adds arrays and pads them to four bytes, and gives where they start."""
        offset = len(self.data)
        for array in arrays:
            self.data += array.tobytes()
        self.data += bytes(-len(self.data) % 4)
        return offset

    def add_pattern(self, chunk: Chunk) -> str:
        name = "".join(map(str, (chunk.lod, *chunk.neighbor_lods)))
        if self._is_new(name):
            indices = chunk.mesh.indices.astype("<u2")
            self.patterns.append({"name": name, "offset": self.add(indices), "count": indices.size})
        return name

    def add_things(self, ground: Mesh, scene: Scene) -> dict[str, Any]:
        things = self._add_scene(scene)
        if ground.materials:
            things["ground"] = self._add_layers(ground.materials[0])
        return things

    def _add_batch(self, node: Node, instances: NDArray[np.void]) -> dict[str, Any]:
        mesh, colliders = node.mesh, node.colliders
        assert mesh is not None
        key = address_of(mesh._handle), len(colliders)
        if key not in self._encoded:
            model = Scene()
            model.add(mesh, colliders=colliders, kind=node.kind)
            self._encoded[key] = self._add_model(model.to_glb()), mesh
        name, _ = self._encoded[key]
        return {"model": name, "offset": self.add(_rounded(instances)), "count": len(instances)}

    def _add_scene(self, scene: Scene) -> dict[str, Any]:
        groups = [group for group in scene.children if group.name in _SHARED_GROUPS]
        batches = [
            self._add_batch(node, instances)
            for group in groups
            for node in group.walk()
            if (instances := node.instances) is not None
        ]
        if len(groups) == len(scene.children):
            return {"batches": batches}
        if groups:
            scene, whole = Scene(), scene
            for group in scene.add(whole).children:
                if group.name in _SHARED_GROUPS:
                    group.remove()
        return {"batches": batches, "file": self._add_file(scene.to_glb())}

    def _add_layers(self, material: Material) -> dict[str, Any]:
        """A textured ground's layers are shared, on a model. Only its map is a chunk's own."""
        from PIL import Image  # Imported late, because it is slow to import.

        assert material.layer_map is not None
        codes = np.asarray(Image.open(io.BytesIO(material.layer_map.data)).getchannel(0))
        model = shapes.box().with_material(replace(material, layer_map=None)).to_glb()
        return {"model": self._add_model(model), "offset": self.add(codes), "shape": codes.shape}

    def _add_model(self, glb: bytes) -> str:
        name = hashlib.blake2b(glb, digest_size=12).hexdigest()
        if self._is_new(name):
            self.models.append({"name": name, "file": self._add_file(glb)})
        return name

    def _add_file(self, glb: bytes) -> int:
        self.files.append(glb)
        return len(self.files)

    def _is_new(self, name: str) -> bool:
        is_new = name not in self._shared
        self._shared.add(name)
        return is_new
