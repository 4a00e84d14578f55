"""Heightmaps: finite ground."""

from .heightmap import Heightmap
from .meshing import ground_mesh

__all__ = ["Heightmap", "ground_mesh"]
