"""Tile maps, caves, dungeons and paths."""
