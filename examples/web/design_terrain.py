"""Saves the recipe that the pages stream. Change it, run it, and reload a page."""

from pathlib import Path

import craton as ct


def lake_district() -> ct.Terrain:
    """Mountains among lakes. The pages draw water at y = 0."""
    ranges = ct.presets.mountains("lakes", height=760, spacing=2600) - 55
    land = ranges * (0.3 + 0.7 * ranges.smoothstep(-80, 400))  # Gentle near the shore.
    patches = ct.noise(seed="woods", frequency=0.003, fractal="fbm", octaves=5, gain=0.6)
    layers = [
        ct.Layer("#6c8842"),
        ct.Layer("#2f5a32", min_height=12, mask=patches.smoothstep(0.08, -0.08)),
        ct.Layer("#8c9050", min_height=270, height_blend=120),
        ct.Layer("#c2b68c", max_height=3),
        ct.Layer("#6f6d6b", min_slope=0.8, slope_blend=0.2, min_height=40),
        ct.Layer("#f0f3f7", min_height=410, height_blend=70, max_slope=0.95, slope_blend=0.2),
    ]
    return ct.Terrain(land, chunk_size=384, resolution=64, layers=layers)


if __name__ == "__main__":
    lake_district().save(Path(__file__).with_name("terrain.json"))
