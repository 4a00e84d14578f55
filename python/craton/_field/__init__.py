"""Endless, pure functions of position."""
