"""A seed that is given as text comes back as that text, and always as the same seed."""

import json
import pickle

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

import craton as ct
from craton._core.calls import call
from craton._core.library import lib
from craton.cli import main, view

KEPT = ["skye", "", " 7", "7.0", "+7", "-", "\u0667", 'a "b"\\\n', "島 🌋", "long " * 5000]
AS_INTEGERS = ["7", "-1", "007", "9" * 30, "a\0b", "\ud800"]


def fnv1a(text):
    value = 0xCBF29CE484222325
    for byte in text.encode(errors="surrogatepass"):
        value = (value ^ byte) * 0x100000001B3 % 2**64
    return value


def spelled(text):
    return text if text in KEPT else str(fnv1a(text))


def each_text(test):
    return pytest.mark.parametrize("text", KEPT + AS_INTEGERS, ids=lambda one: ascii(one)[:20])(
        test
    )


def seeds_in(field_recipe):
    return [node["seed"] for node in field_recipe["nodes"] if "seed" in node]


@each_text
def test_fields_terrains_and_graphs_keep_the_text(text):
    field = ct.noise(seed=text).warp(seed=text)
    again = pickle.loads(pickle.dumps(field))
    assert seeds_in(json.loads(again.to_json())) == [spelled(text)] * 2
    assert again(3, 4) == ct.noise(seed=fnv1a(text)).warp(seed=fnv1a(text))(3, 4)
    terrain = ct.Terrain.from_json(ct.Terrain(field).to_json())
    assert seeds_in(json.loads(terrain.to_json())["field"]) == [spelled(text)] * 2
    graph = ct.Graph.from_json(ct.nodes.sample(field, (1, 2, 3)).to_json())
    assert graph.to_json() == ct.nodes.sample(field, (1, 2, 3)).to_json()
    assert json.dumps(spelled(text)) in json.dumps(json.loads(graph.to_json()))


@each_text
def test_a_world_keeps_the_text(text, tmp_path):
    world = ct.World.landform(seed=text, resolution=17).add_biomes()
    world.save(tmp_path, preview_size=64)
    assert json.loads((tmp_path / "manifest.json").read_bytes())["seed"] == spelled(text)
    loaded, changed = ct.World.load(tmp_path / "recipe.json"), world.replace(peak=50)
    for one in world, loaded, changed, pickle.loads(pickle.dumps(world)):
        assert (one.seed, one.recipe["seed"]) == (fnv1a(text), spelled(text))
        assert one.seed_text == (text if text in KEPT else None)
    by_number = world.replace(seed=fnv1a(text))
    assert (by_number.heightmap.heights == loaded.heightmap.heights).all()
    assert len(repr(world)) < 200


@pytest.mark.parametrize(("typed", "seed"), [("島 skye", "島 skye"), ("7", 7), ("", fnv1a(""))])
def test_the_command_line_and_the_viewer_keep_the_text(typed, seed, tmp_path):
    stages = "erosion,water,villages,roads,forests,dungeon"
    options = ["--resolution", "17", "--without", stages, "-o", str(tmp_path)]
    assert main(["world", "--seed", typed, *options]) == 0
    assert repr(ct.World.load(tmp_path / "recipe.json")).startswith(f"<World of seed {seed!r}: ")
    assert view.subject_for(str(tmp_path), None).answer("describe", {})[0]["seed"] == str(seed)


@given(st.text(st.characters()) | st.from_regex(r"-?[0-9]+", fullmatch=True))
@example("\ud83d\ude00")
def test_any_text_gives_the_same_noise_from_its_recipe(text):
    again = ct.Field.from_json(ct.noise(seed=text).to_json())
    assert again(3, 4) == ct.noise(seed=fnv1a(text))(3, 4)


@pytest.mark.parametrize("seed", ["skye", "7", 7, 2**64 - 1])
def test_a_recipe_keeps_what_was_typed_in_it(seed):
    world = ct.World.from_json({"seed": str(seed), "landform": {"resolution": 17}})
    assert world.recipe["seed"] == str(seed)
    assert world.seed_text == world.after("landform").seed_text == {"skye": "skye"}.get(seed)


def test_a_stream_shows_its_text():
    assert repr(pickle.loads(pickle.dumps(ct.Random("7")))) == "Random('7')"
    assert repr(ct.Random(7)) == "Random(7)"


def test_c_refuses_text_that_is_not_the_seed():
    world, field = ct.World.landform(seed=1, resolution=17), ct.noise(seed=1)
    with pytest.raises(ct.ArgumentError, match="does not stand for the seed 1;"):
        call(lib.craton_world_set_seed_text, world._handle, b"skye", 4)
    with pytest.raises(ct.ArgumentError, match="must be a noise or a warp"):
        call(lib.craton_field_set_seed_text, field.abs()._handle, b"skye", 4)
