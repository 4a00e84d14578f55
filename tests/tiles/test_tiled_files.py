"""Our Tiled maps read back equal, also in the forms that Tiled saves them in."""

import base64
import gzip
import json
import zlib

import numpy as np
import pytest
from PIL import Image

import craton as ct

LEVEL = ct.dungeon(40, 30, seed=2, loops=0.5)


def state_of(level):
    return {key: np.asarray(value).tolist() for key, value in level.__getstate__().items()}


@pytest.fixture
def edited(tmp_path):
    def load(edit, encoding="utf-8"):
        path = tmp_path / "a.tmj"
        LEVEL.save(path)
        document = json.loads(path.read_text())
        edit(document, *document["layers"])
        path.write_text(json.dumps(document, indent=1, sort_keys=True), encoding)
        return ct.TileMap.load(path.replace(tmp_path / "a.json"))

    return load


@pytest.mark.parametrize("level", [LEVEL, ct.caves(31, 17, seed=1), ct.TileMap([[0]])])
def test_a_map_reads_back_equal(level, tmp_path):
    level.save(tmp_path / "a.TMJ")
    assert state_of(ct.TileMap.load(tmp_path / "a.TMJ")) == state_of(level)


def test_a_map_with_more_cells_than_json_has_values_reads_back(tmp_path):
    level = ct.TileMap(np.eye(2049, dtype=np.uint8))
    level.save(tmp_path / "a.tmj")
    assert np.array_equal(ct.TileMap.load(tmp_path / "a.tmj").tiles, level.tiles)


@pytest.mark.parametrize("compression", ["", "zlib", "gzip"])
def test_each_layer_format_reads(compression, edited):
    def edit(_, tiles, _places):
        pack = {"": bytes, "zlib": zlib.compress, "gzip": gzip.compress}[compression]
        data = base64.b64encode(pack(np.array(tiles["data"], "<u4").tobytes())).decode()
        tiles.update(data=data, encoding="base64", compression=compression)

    assert state_of(edited(edit, "utf-16")) == state_of(LEVEL)


def test_rearranging_and_decorating_changes_nothing(edited):
    def edit(document, tiles, places):
        document["tilesets"][0]["firstgid"] = 11
        document["tilesets"].insert(0, {"firstgid": 1, "source": "props.tsj"})
        tiles["data"] = [0 if cell == 1 else cell + 10 | 0x80000000 for cell in tiles["data"]]
        props = {**tiles, "name": "props", "data": [cell and 3 for cell in tiles["data"]]}
        draft = {**tiles, "name": "draft", "data": [12] * 1200, "visible": False}
        for item in places["objects"]:
            item.update({"class": item.pop("type"), "x": item["x"] + 2.5})
        document["layers"] = [{"type": "group", "layers": [tiles, props, draft]}, places]

    assert state_of(edited(edit)) == state_of(LEVEL)


def test_edits_arrive(edited):
    def edit(document, tiles, places):
        document["layers"].append({**tiles, "name": "doors", "data": [4] + [0] * 1199})
        del places["objects"][0]

    level = edited(edit)
    assert level.get(0, 0) == ct.Tile.DOOR
    assert np.array_equal(level.tiles[1:], LEVEL.tiles[1:])
    assert level.rooms == LEVEL.rooms[1:]
    assert level.links.tolist() == [[a - 1, b - 1] for a, b in LEVEL.links.tolist() if a > 0]


@pytest.mark.parametrize(
    ("edit", "words"),
    [
        (lambda map, *_: map.update(type="tileset"), "no Tiled map"),
        (lambda map, *_: map.update(infinite=True), "untick Infinite"),
        (lambda map, *_: map.update(orientation="hexagonal"), "orthogonal"),
        (lambda map, *_: map.update(width=16000, height=16000), "too little data"),
        (lambda map, *_: map.update(tilesets=[{"firstgid": 1, "name": "grass"}]), "no tileset"),
        (lambda _, tiles, __: tiles["data"].pop(), "layer 'tiles'.*1200 tile ids"),
        (lambda _, tiles, __: tiles["data"].__setitem__(41, 9), r"tile at \(1, 1\)"),
        (lambda _, tiles, __: tiles.update(data="", encoding="base64", compression="zstd"), "zstd"),
        (lambda _, __, places: places["objects"][0].update(x=-999), "room_0"),
    ],
)
def test_a_map_that_cannot_be_read_is_explained(edit, words, edited):
    with pytest.raises(ct.FormatError, match=rf"a\.json: .*{words}"):
        edited(edit)


def test_a_repainted_tileset_is_kept_and_another_file_is_not_replaced(tmp_path):
    tileset = tmp_path / "a.tileset.png"
    Image.new("RGBA", (64, 16), "red").save(tileset)
    art = tileset.read_bytes()
    LEVEL.save(tmp_path / "a.tmj")
    assert tileset.read_bytes() == art

    (tmp_path / "a.tmj").unlink()
    Image.new("RGB", (64, 64)).save(tileset)
    with pytest.raises(ct.ArgumentError, match=r"a\.tileset\.png"):
        LEVEL.save(tmp_path / "a.tmj")
    assert list(tmp_path.iterdir()) == [tileset]
