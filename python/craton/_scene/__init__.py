"""Scenes, ray casts and pictures."""
