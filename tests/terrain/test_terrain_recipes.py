"""A terrain's recipe rebuilds the same bits, and a bad one is refused with its place."""

import copy
import json
import pickle

import numpy as np
import pytest

import craton as ct
from support.common import assert_golden, digest

FLAT = {"nodes": [{"id": "a", "op": "constant", "value": 5}], "output": "a"}
SMALLEST = {"kind": "terrain", "version": 1, "field": FLAT}


def edited(terrain):
    for number, brush in enumerate(["raise", "lower", "flatten", "crater"]):
        terrain.edit(brush, [1 / 3, 1e9 + 0.1], 3.7 * number, radius=9.1, strength=0.9)
    return terrain


def layered():
    layers = [ct.Layer("green"), ct.Layer("#806040", min_slope=0.1, mask=ct.noise(seed=2**63))]
    land = ct.presets.hills(1).carve_valley([(0, 0, 0), (90, -3, 40)])
    options = {"skirt": 2, "diagonal": "northwest", "texture_size": 7, "layers": layers}
    return edited(ct.Terrain(land, 20, 8, **options))


def sampled():
    ground = ct.heightmap(33, 17, seed=4, max=30, spacing=3)
    return edited(ct.Terrain(ground, 20, 8, edge="wrap", colors={"sea_level": 9}))


def bits(terrain):
    chunks = [terrain.chunk(x, 0) for x in (-1, 0, 50_000_000)]
    parts = [getattr(c.mesh, name) for c in chunks for name in ("positions", "uvs", "colors")]
    return digest(*parts, *(c.mesh.indices for c in chunks))


@pytest.mark.parametrize("make", [layered, sampled])
def test_every_way_round_gives_the_same_bits(make, tmp_path):
    terrain = make()
    terrain.save(tmp_path / "level.json")
    text = terrain.to_json()
    for again in [
        ct.Terrain.from_json(text),
        ct.Terrain.from_json(text.encode("utf-16")),
        ct.Terrain.from_json(json.dumps(json.loads(text), sort_keys=True)),
        ct.Terrain.load(tmp_path / "level.json"),
        pickle.loads(pickle.dumps(terrain)),
        copy.deepcopy(terrain),
    ]:
        assert bits(again) == bits(terrain)
        assert again.to_json() == text


def test_heights_lie_beside_the_recipe(tmp_path):
    sampled().save(tmp_path / "level.json")
    (heights,) = tmp_path.glob("level.*.r32")
    assert heights.stat().st_size == 33 * 17 * 4
    heights.unlink()
    with pytest.raises(ct.FileError, match=heights.name):
        ct.Terrain.load(tmp_path / "level.json")


def test_a_recipe_may_be_written_by_hand():
    edits = [{"center": [0, 0], "amount": 4}, {"center": [0, 0], "brush": "flatten", "radius": 80}]
    field = {"kind": "field", "version": 1, **FLAT}
    terrain = ct.Terrain.from_json({**SMALLEST, "field": field, "layers": None, "edits": edits})
    assert terrain.height_at([15, 90], 0).tolist() == [9, 5]


def test_the_most_strokes_fit_in_a_recipe():
    terrain = ct.Terrain(ct.constant(0))
    options = {"radius": 2, "amount": 1, "height": 7, "hardness": 1, "strength": 0.5}
    terrain.edit("flatten", np.arange(200_000) * 5, 0, **options)
    assert ct.Terrain.from_json(terrain.to_json()).height_at(199_999 * 5, 0) == 3.5


def test_golden():
    assert_golden(
        lambda: digest(np.frombuffer(sampled().to_json().encode(), np.uint8)), "a5d35afedd8b805d"
    )


@pytest.mark.parametrize(
    ("change", "words"),
    [
        ({"kind": "field"}, "kind is 'field'"),
        ({"version": 2}, "upgrade"),
        ({"chunksize": 3}, "chunk_size"),
        ({"resolution": 0}, "resolution"),
        ({"field": None}, "field"),
        ({"field": {**FLAT, "output": "b"}}, "field: output"),
        ({"colors": True}, "colors: .*object"),
        ({"layers": [{}, {"mask": 3}]}, "layer 2: mask"),
        ({"edits": {}}, "edits"),
        ({"edits": [{}]}, "edit 1: .*center"),
        ({"edits": [{"center": [1, 2, 3]}]}, "x and z"),
        ({"edits": [{"center": [1, "2"]}]}, "center"),
        ({"edits": [{"center": [1, 2], "radius": -1}]}, "edit 1: radius"),
    ],
)
def test_a_bad_recipe_is_refused_with_its_place(change, words):
    with pytest.raises(ct.FormatError, match=words):
        ct.Terrain.from_json(SMALLEST | change)
