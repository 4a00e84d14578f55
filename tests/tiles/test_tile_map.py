import gc
import pickle
import subprocess
import sys

import numpy as np
import pytest
import pytiled_parser
from PIL import Image

import craton as ct
from craton.cli import main
from support.common import odd_layouts
from support.node import assert_valid_glb

TEXT = "#####\n#..+,\n####,"
TILES = np.array([[0, 0, 0, 0, 0], [0, 1, 1, 3, 2], [0, 0, 0, 0, 2]])


def test_a_map_gives_its_cells_as_x_and_y():
    level = ct.TileMap.from_text(TEXT)
    assert (level.width, level.height, level.rooms) == (5, 3, [])
    assert level.tiles.tolist() == TILES.tolist()
    assert level.get(3, 1) is ct.Tile.DOOR
    assert level.floor_cells.tolist() == [[1, 1], [2, 1], [3, 1], [4, 1], [4, 2]]
    assert [level.is_walkable(x, 1) for x in range(-1, 6)] == [False] * 2 + [True] * 4 + [False]
    assert level.to_costs(corridor=2, door=0)[1].tolist() == [0, 1, 1, 0, 2]


def test_tiles_is_a_view_that_outlives_its_map():
    level = ct.TileMap(TILES)
    row = level.tiles[0]
    row[0] = ct.Tile.FLOOR
    level.set(1, 0, ct.Tile.DOOR)
    assert level.to_text().startswith(".+###")
    del level
    gc.collect()
    assert row.tolist() == [1, 3, 0, 0, 0]


@pytest.mark.parametrize("layout", odd_layouts(TILES))
def test_odd_arrays_give_a_clean_copys_result(layout):
    assert ct.TileMap(odd_layouts(TILES)[layout]).to_text() == TEXT


@pytest.mark.parametrize(
    "saved",
    [
        TEXT.replace("\n", "\r\n") + "\r\n",
        TEXT.replace("\n", "\r"),
        "\ufeff" + TEXT + "\n\n \n",
        "\n    " + TEXT.replace("\n", " \t\n    "),
        TEXT.encode("utf-16"),
    ],
)
def test_text_as_people_save_it_reads_as_clean_text(saved):
    assert ct.TileMap.from_text(saved).to_text() == TEXT


def test_the_ends_lie_in_the_largest_piece_and_follow_edits():
    level = ct.TileMap.from_text("..#....")
    assert {level.start, level.exit} == {(3, 0), (6, 0)}
    level.set(2, 0, ct.Tile.DOOR)
    assert {level.start, level.exit} == {(0, 0), (6, 0)}
    assert ct.TileMap([[0]]).start is None


@pytest.mark.parametrize("make", [ct.caves, ct.dungeon])
def test_a_pickle_is_whole(make):
    level = make(40, 30, seed=5)
    copy = pickle.loads(pickle.dumps(level))
    assert (copy.rooms, copy.links.tolist()) == (level.rooms, level.links.tolist())
    assert copy.to_scene().to_glb() == level.to_scene().to_glb()


def test_the_picture_has_a_color_for_each_tile():
    level = ct.TileMap(TILES)
    pixels = np.asarray(level.preview(3))
    assert pixels.shape == (9, 15, 3)
    assert len({tuple(pixels[4, x]) for x in (1, 4, 10, 13)}) == 4
    assert level._repr_png_().startswith(b"\x89PNG")


def spoiled():
    level = ct.TileMap(TILES)
    level.tiles[2, 1] = 9
    return level


@pytest.mark.parametrize(
    ("use", "words"),
    [
        (lambda: ct.TileMap.from_text("###\n##\n###"), "line 2 has 2 tiles, and line 1 has 3"),
        (lambda: ct.TileMap.from_text("##\n\n##"), "line 2 is blank"),
        (lambda: ct.TileMap.from_text("##\n #@"), "line 2, column 3 has '@'"),
        (lambda: ct.TileMap.from_text(" \n"), "empty"),
        (lambda: ct.TileMap([[0, 4]]), r"tile at \(1, 0\) is 4"),
        (lambda: ct.TileMap([[0, -1]]), "whole numbers"),
        (lambda: ct.TileMap([0, 1]), "shape"),
        (lambda: ct.TileMap(TILES).get(5, 0), r"\(5, 0\) is outside the 5 x 3 map"),
        (lambda: ct.TileMap(TILES).set(0, -1, 1), "outside"),
        (lambda: ct.TileMap(TILES).set(0, 0, 7), "a tile must be 0 to 3"),
        (lambda: ct.TileMap(TILES).save("level.bmp"), r"saved as \.txt"),
        (lambda: spoiled().to_text(), r"tile at \(1, 2\) is 9"),
        (lambda: spoiled().to_scene(), "is 9"),
    ],
)
def test_bad_input_is_named(use, words):
    with pytest.raises(ct.CratonError, match=words):
        use()


def test_an_independent_reader_opens_the_tiled_map(tmp_path):
    level = ct.dungeon(50, 30, seed=2)
    level.save(tmp_path / "crypt é.tmj")
    opened = pytiled_parser.parse_map(tmp_path / "crypt é.tmj")
    tiles, places = opened.layers
    tileset = opened.tilesets[1]
    assert tuple(opened.map_size) == (50, 30)
    np.testing.assert_array_equal(np.array(tiles.data) - 1, level.tiles)
    boxes = [[n / 16 for n in (*item.coordinates, *item.size)] for item in places.tiled_objects]
    assert boxes == [list(box) for box in [*level.rooms, (*level.start, 1, 1), (*level.exit, 1, 1)]]
    with Image.open(tmp_path / tileset.image) as picture:
        assert picture.size == (tileset.image_width, tileset.image_height) == (64, 16)


@pytest.mark.parametrize("command", ["caves", "dungeon"])
def test_the_commands_print_or_write_each_format(command, tmp_path, capsys):
    arguments = [command, "--seed", "7", "--size", "40x24"]
    level = getattr(ct, command)(40, 24, seed=7)
    text = level.to_text()
    assert main(arguments) == 0
    assert capsys.readouterr().out == text + "\n"
    for ending in ("txt", "png", "tmj", "GLB"):
        assert main([*arguments, "-o", str(tmp_path / f"level.{ending}")]) == 0
    assert ct.TileMap.load(tmp_path / "level.txt").to_text() == text
    with Image.open(tmp_path / "level.png") as picture:
        assert picture.size == (800, 480)
    assert len(list(tmp_path.iterdir())) == 5
    assert (tmp_path / "level.GLB").read_bytes() == level.to_scene().to_glb()
    assert_valid_glb(tmp_path / "level.GLB")


def test_a_reader_that_stops_early_is_no_error():
    command = [sys.executable, "-m", "craton", "caves", "--size", "1000"]
    with subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.PIPE) as process:
        assert process.stdout.read(3) == b"###"
        process.stdout.close()
        assert (process.stderr.read(), process.wait()) == (b"", 0)


def test_the_commands_take_options_and_fail_in_one_line(capsys):
    assert main(["dungeon", "--no-doors", "--loops", "0.5", "--max-room-size", "6"]) == 0
    expected = ct.dungeon(80, 40, doors=False, loops=0.5, max_room_size=6)
    assert capsys.readouterr().out == expected.to_text() + "\n"
    for wrong, words in (("--fill-chance=1", "fill_chance must be"), ("--ceiling", "for a scene")):
        assert main(["caves", wrong]) == 1
        (line,) = capsys.readouterr().err.splitlines()
        assert words in line
