"""An endless world's recipe."""

import json
import pickle

import numpy as np
import pytest

import craton as ct
from craton import guides as g
from craton.cli import main


@pytest.fixture(scope="module")
def land():
    style = ct.Style("desert").replace(props=[ct.Prop("post", ct.shapes.box(), spacing=300)])
    ranges = ct.Heightmap([[0, 1], [1, 0.5]], spacing=9000).to_field()
    return ct.EndlessWorld(
        "skye",
        style=["arctic", style],
        scale=0.75,
        sea=ct.noise(seed=3, frequency=1e-4) - 0.5,
        uplift=ranges,
        guides=[g.Paint("beach", [(0, 0), (90, 0), (0, 90)])],
        cache_size=32,
    )


def heights(land):
    return land.heightmap((1e9, 0), 8000, 9).heights


def test_every_copy_is_the_same_world(land, tmp_path):
    land.save(tmp_path / "land.json")
    assert {path.suffix for path in tmp_path.iterdir()} == {".json", ".glb", ".r32"}
    copies = [
        ct.EndlessWorld.load(tmp_path / "land.json"),
        ct.EndlessWorld.from_json(land.recipe),
        pickle.loads(pickle.dumps(land)),
        land.replace(),
    ]
    for copy in copies:
        assert copy == land
        assert hash(copy) == hash(land)
        assert copy.to_json() == land.to_json()
        assert copy.seed_text == "skye"
    np.testing.assert_array_equal(heights(copies[0]), heights(land))


def test_each_option_but_the_cache_makes_another_world(land):
    assert land.replace(cache_size=0) == land
    assert land.replace(seed=land.seed) == land
    changes = {"seed": 1, "scale": 1, "style": "arctic", "sea": None, "uplift": None, "guides": []}
    for name, value in changes.items():
        assert land.replace(**{name: value}) != land
    with pytest.raises(ct.ArgumentError, match="did you mean 'scale'"):
        land.replace(scal=2)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_one_is_written_by_hand(tmp_path, encoding):
    text = '{"kind": "Endless",\r\n "seed": "7", "style": "desert", "sea": null}\r\n'
    (tmp_path / "land.json").write_bytes(text.encode(encoding))
    assert ct.EndlessWorld.load(tmp_path / "land.json") == ct.EndlessWorld(7, style="desert")


@pytest.mark.parametrize(
    ("recipe", "words"),
    [
        ({"version": 3}, "upgrade Craton"),
        ({"kind": "world"}, "world"),
        ({"scael": 2}, "scale"),
        ({"scale": 9}, "scale must be"),
        ({"style": ["desert"] * 9}, "at most 8 styles"),
        ({"style": ["desert", 4]}, "style: it must be"),
        ({"guides": [{"kind": "river", "points": [[0, 0], [90, 0]]}]}, "takes only village"),
    ],
)
def test_a_wrong_one_is_explained(recipe, words):
    with pytest.raises(ct.FormatError, match=words):
        ct.EndlessWorld.from_json(recipe)


def test_what_takes_finite_recipes_points_the_way(tmp_path, capsys):
    path = tmp_path / "land.json"
    path.write_text(json.dumps({"kind": "endless"}))
    with pytest.raises(ct.ArgumentError, match="take an area"):
        ct.build(path)
    with pytest.raises(ct.FormatError, match="endless"):
        ct.World.load(path)
    assert main(["build", str(path), "-o", str(tmp_path / "land.glb")]) != 0
    assert "use craton bake" in capsys.readouterr().err


def test_an_areas_folder_has_the_worlds_recipe(tmp_path):
    sea = ct.EndlessWorld("skye", sea=ct.constant(1))
    for _ in range(2):
        sea.area((1e9, 0), 9).save(tmp_path / "area")
    assert ct.EndlessWorld.load(tmp_path / "area" / "recipe.json") == sea
