"""Heightmaps: finite ground."""

from .heightmap import Heightmap

__all__ = ["Heightmap"]
