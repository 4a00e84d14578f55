"""Heightmaps: finite ground."""

from .generate import heightmap, heightmap_async
from .heightmap import Heightmap
from .meshing import ground_mesh

__all__ = ["Heightmap", "ground_mesh", "heightmap", "heightmap_async"]
