"""Ground to bake, and baked folders read without the package's own reader."""

import json

import numpy as np
from PIL import Image

import craton as ct

from .chunks import crags
from .gltf import Glb


def rough_terrain(resolution=8):
    """With all that a recipe can hold: sampled heights, paint and edits, at an awkward step."""
    land = crags(0.7) + ct.heightmap(9, 9, max=5).to_field(edge="wrap")
    terrain = ct.Terrain(land, 0.7 * resolution, resolution, colors=True)
    terrain.edit("crater", 0, 1, radius=7, amount=4)
    terrain.edit("flatten", -3, 2, radius=3)
    return terrain


def contents(folder):
    files = (path for path in folder.rglob("*") if path.is_file())
    return {path.relative_to(folder).as_posix(): path.read_bytes() for path in files}


def index_of(folder):
    return json.loads((folder / "index.json").read_text())


def rows_of(folder):
    return list(map(json.loads, (folder / "tiles.jsonl").read_text().splitlines()))


def read_tile(folder, index, row):
    """Stored samples as [z, x], or a mesh's vertices in the world."""
    path = folder / index["path"].format(**row)
    if index["format"] == "png":
        return np.asarray(Image.open(path))
    if index["format"] == "glb":
        glb = Glb(path.read_bytes())
        positions = glb["meshes"][0]["primitives"][0]["attributes"]["POSITION"]
        return glb.accessor(positions).astype(np.float64) + row["origin"]
    side = (index["cells"] >> row["lod"]) + 1
    return np.fromfile(path, "<f4" if index["format"] == "r32" else "<u2").reshape(side, side)


def stitch(folder, lod=0):
    """The whole region as one grid. Fails unless all neighbours meet exactly."""
    index = index_of(folder)
    side = (index["cells"] >> lod) + 1
    tiles = [read_tile(folder, index, row) for row in rows_of(folder) if row["lod"] == lod]
    if index["format"] == "glb":
        tiles = [vertices[: side**2].reshape(side, side, 3) for vertices in tiles]
    grid = np.reshape(tiles, (*index["count"][::-1], *tiles[0].shape))
    assert grid[1:, :, 0].tobytes() == grid[:-1, :, -1].tobytes()
    assert grid[:, 1:, :, 0].tobytes() == grid[:, :-1, :, -1].tobytes()
    strips = [np.hstack([row[0], *row[1:, :, 1:]]) for row in grid]
    return np.vstack([strips[0], *(strip[1:] for strip in strips[1:])])
