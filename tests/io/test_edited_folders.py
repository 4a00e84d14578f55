"""A folder's edited scene outlasts a save of the folder's own recipe, which lacks the edits."""

import numpy as np
import pytest

import craton as ct


def save_with_a_tower(world, folder):
    world.scene.add(ct.shapes.box(), "tower")
    with pytest.warns(ct.CratonWarning, match="recipe"):
        world.save(folder, preview_size=16)


def has_tower(folder):
    return b"tower" in (folder / "world.glb").read_bytes()


def test_a_loaded_recipe_does_not_replace_its_folders_edits(tmp_path):
    world = ct.World.landform(ct.Heightmap(np.ones((9, 9)), spacing=50))
    recipe = tmp_path / "recipe.json"
    save_with_a_tower(world, tmp_path)
    save_with_a_tower(ct.World.load(recipe), tmp_path)  # A script that is run again.
    before = {path: path.read_bytes() for path in tmp_path.iterdir()}
    with pytest.raises(ct.FileError, match=r"world\.glb, which has an edited scene"):
        ct.World.load(recipe).save(tmp_path, engine="godot", preview_size=16)
    assert {path: path.read_bytes() for path in tmp_path.iterdir()} == before

    del world.scene  # Whoever made the edits may take them back.
    world.save(tmp_path, preview_size=16)
    assert not has_tower(tmp_path)
    save_with_a_tower(world, tmp_path)
    (tmp_path / "world.glb").unlink()
    ct.World.load(recipe).save(tmp_path, preview_size=16)
    assert not has_tower(tmp_path)
