"""Edits to a world's scene are kept, and no other write passes in silence."""

import base64
import copy
import dataclasses
import gzip
import json
import pickle
import re

import numpy as np
import pytest

import craton as ct
from craton.cli import main
from support.node import assert_valid_glb
from support.worlds import small_world


@pytest.fixture
def world():
    plain = ct.World.landform(ct.Heightmap(np.ones((9, 9)), spacing=50))
    return plain.add_ground().add_forests(max_count=5).add_dungeon(size=(16, 16))


def node_with(world, part):
    return next(node for node in world.scene.walk() if getattr(node, part) is not None)


def raise_a_vertex(world):
    node_with(world, "mesh").mesh.positions[0, 1] += 1


def raise_a_plant(world):
    node_with(world, "instances").instances["position"][0, 1] += 1


def add_a_tower(world):
    places = [[0, 0, 0], [9, 0, 0]]
    world.scene.add(ct.shapes.box(), "tower", instances=places, colliders=ct.Collider())


EDITS = {
    "add": add_a_tower,
    "remove": lambda world: world.scene.remove("forests"),
    "move": lambda world: setattr(world.scene.find("dungeon"), "position", (1, 0, 0)),
    "rename": lambda world: setattr(world.scene.find("dungeon"), "name", "crypt"),
    "light": lambda world: setattr(world.scene.root, "light", ct.Light()),
    "collider": lambda world: setattr(world.scene.find("tile_0_0"), "colliders", ()),
    "dusk": lambda world: setattr(world.scene, "environment", "dusk"),
    "vertex": raise_a_vertex,
    "instance": raise_a_plant,
    "another": lambda world: setattr(world, "scene", ct.prefabs.rock()),
}


def save(world, folder, **options):
    with pytest.warns(ct.CratonWarning, match="recipe"):
        world.save(folder, preview_size=16, **options)
    return (folder / "world.glb").read_bytes()


@pytest.mark.parametrize("edit", EDITS)
def test_an_edit_is_saved_pickled_and_copied(edit, world, tmp_path):
    generated = world.scene.to_glb()
    EDITS[edit](world)
    seen = world.scene.to_glb()
    assert seen != generated
    assert save(world, tmp_path) == seen
    for twin in pickle.loads(pickle.dumps(world)), copy.copy(world), copy.deepcopy(world):
        assert twin.scene.to_glb() == seen
        twin.scene.add(ct.shapes.box())
    assert world.scene.to_glb() == seen
    del world.scene
    assert world.scene.to_glb() == generated


def test_a_saved_page_holds_the_edits(world, tmp_path):
    add_a_tower(world)
    world.save(tmp_path / "a.html")
    (answers,) = re.findall(r'id="answers">(.*?)<', (tmp_path / "a.html").read_text())
    assert world.scene.to_glb() in gzip.decompress(base64.b64decode(answers))


def test_a_scene_that_is_as_it_was_made_is_no_edit(world, tmp_path):
    lean = pickle.dumps(world)
    world.scene.add(ct.shapes.box()).remove()
    world.save(tmp_path, preview_size=16)
    assert "scene_edited" not in json.loads((tmp_path / "manifest.json").read_text())
    assert pickle.dumps(world) == lean


def test_godot_gets_the_added_colliders_and_the_scene_stays_as_it_is(world, tmp_path):
    world.scene.remove("forests")
    world.scene.remove("dungeon")
    add_a_tower(world)
    add_a_tower(world)
    seen = world.scene.to_glb()
    save(world, tmp_path, engine="godot")
    written = (tmp_path / "world.tscn").read_text()
    for name in "tower", "tower_2":
        assert f'type="StaticBody3D" parent="{name}"' in written
    assert world.scene.to_glb() == seen
    manifest = json.loads((tmp_path / "manifest.json").read_text())
    assert manifest["scene_edited"]
    assert_valid_glb(tmp_path / "world.glb")
    save(world, tmp_path)
    assert json.loads((tmp_path / "manifest.json").read_text())["instances"] == {"tower": 4}


def test_what_cannot_hold_the_edits_says_so(world, tmp_path):
    add_a_tower(world)
    for use in (
        lambda: world.save_recipe(tmp_path / "a.json"),
        lambda: world.replace(forests=False),
        world.add_spawn,
    ):
        with pytest.warns(ct.CratonWarning, match=r"does not hold the edits to world\.scene"):
            use()


def test_to_rebuild_a_folder_does_not_drop_its_edits(world, tmp_path, capsys):
    add_a_tower(world)
    edited = save(world, tmp_path)
    assert main(["build", str(tmp_path / "recipe.json"), "-o", str(tmp_path)]) == 1
    assert main(["build", str(tmp_path / "recipe.json"), "-o", str(tmp_path / "a.glb")]) == 0
    assert capsys.readouterr().err.count("has an edited scene") == 2
    assert (tmp_path / "world.glb").read_bytes() == edited


USES = {
    "save": lambda world, folder: world.save(folder, preview_size=16),
    "page": lambda world, folder: world.save(folder / "a.html"),
    "recipe": lambda world, folder: world.save_recipe(folder / "a.json"),
    "render": lambda world, _: world.render(8, 6, samples=1),
    "pickle": lambda world, _: pickle.dumps(world),
    "copy": lambda world, _: copy.copy(world),
    "replace": lambda world, _: world.replace(forests=False),
    "stage": lambda world, _: world.add_spawn(),
    "read": lambda world, _: (world.heightmap, world.dungeon),
}


@pytest.mark.parametrize("use", USES)
@pytest.mark.parametrize(("name", "array"), [("heightmap", "heights"), ("dungeon", "tiles")])
def test_a_write_to_a_copy_is_told_and_does_not_stick(name, array, use, world, tmp_path):
    values = getattr(getattr(world, name), array)
    before = values.copy()
    values[0, 0] += 1
    with pytest.warns(ct.CratonWarning, match=rf"world\.{name} is a copy"):
        USES[use](world, tmp_path)
    assert np.array_equal(getattr(getattr(world, name), array), before)


@pytest.mark.parametrize("x", [150, [-1e9, 150]])
def test_a_query_where_the_copy_was_written_to_is_told(x, world):
    world.heightmap.heights[2, 7] = 9
    with pytest.warns(ct.CratonWarning, match="is a copy"):
        assert np.all(world.height_at(x, -100) == 1)


def test_a_copy_may_be_edited_and_settled_again(world):
    ground = world.heightmap
    ground.heights[4, 4] = 30
    assert ct.World.landform(ground).height_at(0, 0) == 30


def test_nothing_else_of_a_world_can_be_written_to():
    world = copy.copy(small_world(0, "ground")).add_forests(density=0.03).add_dungeon().add_spawn()

    def check(value, name):
        if isinstance(value, np.ndarray):
            assert value.size == 0 or not value.flags.writeable, name
        elif dataclasses.is_dataclass(value):
            assert value.__dataclass_params__.frozen, name
            check(tuple(vars(value).values()), name)
        elif isinstance(value, tuple):
            for item in value:
                check(item, name)
        elif isinstance(value, ct.Style):
            check((value.name, value.species, value.biomes, value.materials), name)
            value.document["biomes"].clear()
            assert value.document["biomes"]
        else:
            assert isinstance(value, int | float | str | slice | None), name

    editable = {"scene", "heightmap", "dungeon"}
    editable |= {"recipe", "climate", "guides", "layout"}  # Dicts and lists are made anew.
    names = [name for name in dir(world) if name[0] != "_" and not callable(getattr(world, name))]
    for name in set(names) - editable:
        check(getattr(world, name), name)
    for name in set(names) - {"scene"}:
        with pytest.raises(AttributeError):
            setattr(world, name, None)
