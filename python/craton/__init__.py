"""Craton turns a seed into a game-ready world."""

from . import guides, nodes, prefabs, presets, shapes, site
from ._bake.baking import bake
from ._bake.reading import Bake
from ._core.errors import (
    ArgumentError,
    CancelledError,
    ClusterError,
    CratonError,
    CratonWarning,
    FileError,
    FormatError,
    LimitError,
    MissingExtraError,
    MissingFileError,
    OutOfMemoryError,
)
from ._core.library import __version__ as __version__
from ._core.library import include_dir, library_path
from ._core.progress import progress
from ._core.random import Random
from ._core.settings import Settings, configure
from ._endless.area import Area
from ._endless.area_features import EndlessLake, Reach
from ._endless.streaming import EndlessChunkSpec
from ._endless.world import EndlessWorld
from ._field.field import Field
from ._field.noise import noise
from ._field.sources import constant, coordinate, distance
from ._graph.graph import Graph
from ._heightmap.generate import heightmap, heightmap_async
from ._heightmap.heightmap import Heightmap
from ._heightmap.meshing import ground_mesh
from ._io.heightmaps import read_heightmap
from ._io.models import read_mesh, read_scene
from ._io.recipes import build
from ._mesh.builder import MeshBuilder
from ._mesh.deformer import Deformer
from ._mesh.layers import DetailLayer
from ._mesh.material import Material
from ._mesh.mesh import Mesh, merge
from ._mesh.texture import Texture
from ._plots.sheet import contact_sheet
from ._scene.environment import Environment
from ._scene.fittings import Collider, Light
from ._scene.instances import instances
from ._scene.node import Node
from ._scene.placed import PlacedCollider
from ._scene.raycast import Hits, Raycaster
from ._scene.scene import Scene
from ._style.prop import Prop
from ._style.style import Style
from ._terrain.chunk import Chunk
from ._terrain.collision import Heightfield
from ._terrain.grass import Grass
from ._terrain.painting import Layer
from ._terrain.scatter import Scatter, scatter
from ._terrain.streamer import Changes, ChunkSpec, Planner, Streamer
from ._terrain.terrain import Terrain
from ._terrain.window import MovingWindow, WindowVertices
from ._tiles.generate import caves, dungeon
from ._tiles.paths import GridPath, PathGrid
from ._tiles.tile_map import Room, Tile, TileMap
from ._tiles.walkability import Walkability
from ._village.village import village
from ._world.biomes import Biome
from ._world.forests import Species
from ._world.making import world
from ._world.navigation import Network, NetworkEdge, NetworkNode
from ._world.places import WorldPlace
from ._world.roads import Bridge, Road
from ._world.spawn import Place
from ._world.villages import LandUse, Settlement
from ._world.water import Lake, River
from ._world.world import World
from .viewer.showing import explore, show

__all__ = [
    "Area",
    "ArgumentError",
    "Bake",
    "Biome",
    "Bridge",
    "CancelledError",
    "Changes",
    "Chunk",
    "ChunkSpec",
    "ClusterError",
    "Collider",
    "CratonError",
    "CratonWarning",
    "Deformer",
    "DetailLayer",
    "EndlessChunkSpec",
    "EndlessLake",
    "EndlessWorld",
    "Environment",
    "Field",
    "FileError",
    "FormatError",
    "Graph",
    "Grass",
    "GridPath",
    "Heightfield",
    "Heightmap",
    "Hits",
    "Lake",
    "LandUse",
    "Layer",
    "Light",
    "LimitError",
    "Material",
    "Mesh",
    "MeshBuilder",
    "MissingExtraError",
    "MissingFileError",
    "MovingWindow",
    "Network",
    "NetworkEdge",
    "NetworkNode",
    "Node",
    "OutOfMemoryError",
    "PathGrid",
    "Place",
    "PlacedCollider",
    "Planner",
    "Prop",
    "Random",
    "Raycaster",
    "Reach",
    "River",
    "Road",
    "Room",
    "Scatter",
    "Scene",
    "Settings",
    "Settlement",
    "Species",
    "Streamer",
    "Style",
    "Terrain",
    "Texture",
    "Tile",
    "TileMap",
    "Walkability",
    "WindowVertices",
    "World",
    "WorldPlace",
    "bake",
    "build",
    "caves",
    "configure",
    "constant",
    "contact_sheet",
    "coordinate",
    "distance",
    "dungeon",
    "explore",
    "ground_mesh",
    "guides",
    "heightmap",
    "heightmap_async",
    "include_dir",
    "instances",
    "library_path",
    "merge",
    "nodes",
    "noise",
    "prefabs",
    "presets",
    "progress",
    "read_heightmap",
    "read_mesh",
    "read_scene",
    "scatter",
    "shapes",
    "show",
    "site",
    "village",
    "world",
]


def __dir__() -> list[str]:
    return [*__all__, "__version__"]
