"""Endless ground."""
