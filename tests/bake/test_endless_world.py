"""Baking an endless world."""

import numpy as np
import pytest

import craton as ct
from craton.cli import main
from support.bakes import contents
from support.common import configured

pytestmark = pytest.mark.unsanitized

PAIR = {"size": (768, 1), "center": (384, 100)}  # The tiles (0, 0) and (1, 0).


@pytest.fixture(scope="module")
def land():
    return ct.EndlessWorld(7, sea=ct.constant(-1), uplift=ct.constant(0.15))


def test_meshes_hold_the_chunks_things_and_resume_to_the_same_bits(land, tmp_path):
    with configured(threads=2):
        baked = ct.bake(land, tmp_path / "land", format="glb", lods=2, **PAIR)
    whole = contents(baked.folder)
    chunk, scene = land.chunk(1, 0), ct.read_scene(baked.path(1, 0))
    assert baked.tile(1, 0).origin == tuple(chunk.origin)
    assert scene.find("ground").mesh.triangle_count == chunk.mesh.triangle_count
    assert scene.find("ground").colliders
    skirt = scene.find("skirt").mesh
    assert chunk.scene.triangle_count > 0
    parts = chunk.mesh, chunk.scene, skirt
    assert scene.triangle_count == sum(part.triangle_count for part in parts)

    outwards = skirt.positions[:, ::2] - 192
    assert ((skirt.normals[:, ::2] * outwards).sum(axis=1) > 0).all()
    west = skirt.positions[skirt.positions[:, 0] == 0]
    coarse = land.chunk(0, 0, lod=1).mesh.positions.reshape(65, 65, 3)[:, -1]
    for z, y in zip(coarse[:, 2], coarse[:, 1], strict=True):
        assert west[west[:, 2] == z, 1].min() < y

    baked.path(1, 0).unlink()
    with configured(threads=1):
        again = ct.bake(land.replace(cache_size=200), baked.folder, format="glb", lods=2, **PAIR)
    assert again.tiles_made == 1
    assert contents(baked.folder) == whole
    assert ct.EndlessWorld.load(baked.folder / "recipe.json") == land


def test_the_command_bakes_heights(land, tmp_path):
    land.save(tmp_path / "land.json")
    options = ["--size", "768x1", "--center=384,100", "--format", "png", "--lods", "3"]
    assert main(["bake", str(tmp_path / "land.json"), "-o", str(tmp_path / "maps"), *options]) == 0
    baked = ct.Bake(tmp_path / "maps")
    step = np.ptp(baked.height_range) / 65535
    for lod in range(3):
        true = land.chunk(0, 0, lod).mesh.positions[:, 1]
        assert np.abs(baked.heights(0, 0, lod).ravel() - true).max() < step
        assert (baked.heights(0, 0, lod)[:, -1] == baked.heights(1, 0, lod)[:, 0]).all()


@pytest.mark.parametrize(
    ("options", "words"),
    [({"tile": 256}, "its chunks"), ({"step": 1}, "its chunks"), ({"lods": 8}, "1 to 7")],
)
def test_a_terrains_tiling_is_refused(land, tmp_path, options, words):
    with pytest.raises(ct.ArgumentError, match=words):
        ct.bake(land, tmp_path / "land", **options)
    assert not (tmp_path / "land").exists()
