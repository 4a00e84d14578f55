"""Endless, pure functions of position."""

from .field import Field
from .noise import noise
from .sources import constant, coordinate, distance

__all__ = ["Field", "constant", "coordinate", "distance", "noise"]
