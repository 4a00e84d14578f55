"""Subjects for the things that are shown as one GLB file."""

import math
from typing import Any

import numpy as np

from .._endless.area import Area
from .._heightmap.heightmap import Heightmap
from .._mesh.mesh import Mesh
from .._scene.environment import Environment
from .._scene.node import Node
from .._scene.scene import Scene
from .._tiles.tile_map import TileMap
from .._world.world import World
from .subject import GlbSubject

_MOST_CELLS = 1024
_TRUE_SPACING = 3
_EYE_HEIGHT = 1.7
_RELIEF = 0.12
"""Of its width: how high ground is shown whose heights only run from 0 to 1."""


def _place(name: str, position: Any, yaw: float) -> dict[str, Any]:
    return {"name": name, "position": [float(part) for part in position], "yaw": float(yaw)}


def _place_at(name: str, node: Node) -> dict[str, Any]:
    matrix = node.matrix
    return _place(name, matrix[:3, 3], math.atan2(matrix[0, 2], matrix[2, 2]))


class SceneSubject(GlbSubject):
    def __init__(self, scene: Scene, title: str = "Scene") -> None:
        super().__init__(scene.to_glb())
        self.title, self.environment = title, scene.environment
        marks = {name: scene.find(f"/{name}") for name in ("spawn", "start", "exit")}
        found = {name: _place_at(name.title(), node) for name, node in marks.items() if node}
        self.places = tuple(found.values())
        if first := found.get("spawn") or found.get("start"):
            self.spawn = (*first["position"], first["yaw"])


class WorldSubject(SceneSubject):
    def __init__(self, world: World) -> None:
        super().__init__(world.scene, "World")
        self._world, self.sea_level = world, world.sea_level
        places = list(self.places)
        for index, village in enumerate(world.villages):
            street = world.camera("street", village=index)
            (x, _, z), (to_x, _, to_z) = street["position"], street["target"]
            yaw = math.atan2(to_x - x, to_z - z)
            places.append(_place(village.name, (x, world.height_at(x, z), z), yaw))
        if world.entrance:
            (x, _, z), yaw = world.entrance
            x, z = x + 8 * math.sin(yaw), z + 8 * math.cos(yaw)
            places.append(_place("Dungeon entrance", (x, world.height_at(x, z), z), yaw + math.pi))
        if start := world.scene.find("/dungeon/level/start"):
            places.append(_place_at("Dungeon", start))
        self.places = tuple(places)

    def environment_at(self, time: str) -> Environment:
        return self._world.environment(time)


class AreaSubject(SceneSubject):
    def __init__(self, area: Area) -> None:
        super().__init__(area.scene, "Area")
        self._area, self.sea_level = area, 0.0
        if area.spacing > _TRUE_SPACING:
            return
        places = list(self.places)
        for index, village in enumerate(area.villages):
            street = area.camera("street", village=index)
            (x, y, z), (to_x, _, to_z) = street["position"], street["target"]
            if max(abs(x), abs(z)) < area.size[0] / 2:
                yaw = math.atan2(to_x - x, to_z - z)
                places.append(_place(village.name, (x, y - _EYE_HEIGHT, z), yaw))
        self.places = tuple(places)

    def environment_at(self, time: str) -> Environment:
        return self._area.environment(time)


def mesh_subject(
    mesh: Mesh, title: str = "Mesh", position: Any = (0, 0, 0), *, is_ground: bool = False
) -> SceneSubject:
    scene = Scene(Environment("noon", fog_end=0))
    scene.add(mesh, "mesh", position=position, kind="ground" if is_ground else None)
    return SceneSubject(scene, title)


def level_subject(level: TileMap, scene: Scene | None = None) -> SceneSubject:
    return SceneSubject(scene or level.to_scene(), "Dungeon" if level.rooms else "Caves")


def heightmap_subject(ground: Heightmap) -> SceneSubject:
    cells = np.array([ground.width - 1, ground.height - 1])
    shown = np.maximum(1, cells * min(1, _MOST_CELLS / max(1, cells.max()))).astype(int).tolist()
    title, top = "Heightmap", None
    if ground.heights.min() >= 0 and ground.heights.max() <= 1:
        top = float(f"{_RELIEF * (cells * ground.spacing).max():.2g}")
        title += f", with 1 shown as {top:g} m"
    mesh = ground.to_mesh(max_height=top, subdivisions=shown, colors=True)
    return mesh_subject(mesh, title, is_ground=True)
