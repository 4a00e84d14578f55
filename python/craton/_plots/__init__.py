"""Plots on matplotlib axes, and contact sheets."""
