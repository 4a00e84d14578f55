"""Heightmaps: finite ground."""
