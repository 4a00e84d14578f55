"""Files in and out."""

from .heightmaps import read_heightmap

__all__ = ["read_heightmap"]
