import json

import pytest

import craton as ct
from craton.cli import main
from support.sketches import LAND, SITE, Sketch
from support.worlds import odd_maps

SMALL = ["--resolution", "65", "--size", "1200"]


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def files_in(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir() if path.is_file()}


def test_build_remakes_every_file_from_the_recipe(tmp_path, capsys):
    flags = ["--pin=-100,50", "--without", "forests", "--set", "dungeon.kind=cave"]
    assert main(["world", "--seed", "skye", *SMALL, *flags, "-o", "new/first"]) == 0
    assert "1,200 x 1,200 m in 65 x 65 samples" in capsys.readouterr().out
    recipe = json.loads((tmp_path / "new/first/recipe.json").read_text())
    assert recipe["villages"]["at"] == [[-100, 50]]
    assert (recipe["forests"], recipe["dungeon"]["kind"]) == (False, "cave")
    assert main(["build", "new/first/recipe.json", "-o", "second/"]) == 0
    assert files_in(tmp_path / "second") == files_in(tmp_path / "new/first")


def test_a_heightmap_is_settled_and_its_recipe_needs_only_its_folder(tmp_path):
    odd_maps()["not square"][0].save("ground.r32")
    source = ["--heightmap", "ground.r32", "--spacing", "12x25", "--without", "dungeon,villages"]
    assert main(["world", *source, "--engine", "godot", "-o", "first"]) == 0
    (tmp_path / "ground.r32").unlink()
    assert main(["build", "first/recipe.json", "--engine", "godot", "-o", "second"]) == 0
    assert files_in(tmp_path / "second") == files_in(tmp_path / "first")
    assert ct.World.load("first/recipe.json").size == (64 * 12, 39 * 25)


def test_a_coast_has_its_sea_unless_told_otherwise(tmp_path):
    head = "ncols 12\nnrows 12\nxllcorner 500000\nyllcorner 4000000\ncellsize 30\n"
    (tmp_path / "coast.asc").write_text(head + "50 40 30 20 10 5 0 0 0 0 0 0\n" * 12)
    command = ["world", "--heightmap", "coast.asc", "--without", "villages,roads,dungeon,spawn"]
    assert main([*command, "-o", "wet"]) == 0
    assert (ct.World.load("wet/recipe.json").water == 1).mean() == 0.5
    assert main([*command, "--no-sea", "--height-unit", "ft", "-o", "dry"]) == 0
    dry = ct.World.load("dry/recipe.json")
    assert dry.sea_level is None
    assert dry.after("landform").heightmap.heights.max() == pytest.approx(15.24)


def test_a_hand_written_recipe_builds_a_folder_of_its_name_or_a_file(tmp_path):
    (tmp_path / "isle.json").write_text('{"seed": 7, "landform": {"resolution": 33, "size": 600}}')
    assert main(["build", "isle.json"]) == main(["build", "isle.json", "-o", "isle.glb"]) == 0
    assert (tmp_path / "isle/world.glb").exists()
    assert (tmp_path / "isle.glb").exists()


def test_a_picture_without_a_peak_is_said_to_be_flat(capsys):
    ct.heightmap(9, 9).save("ground.png")
    for flags, warns in ([], True), (["--peak", "5"], False):
        assert main(["world", "--heightmap", "ground.png", *flags, "-o", "x"]) == 0
        assert ("nearly flat" in capsys.readouterr().err) == warns


def test_an_unmet_wish_is_a_plain_warning(capsys):
    assert main(["world", "--resolution", "33", "--size", "200", "--villages", "9", "-o", "x"]) == 0
    lines = capsys.readouterr().err.splitlines()
    assert all(line.startswith("craton: warning: ") for line in lines)
    assert any("9" in line and "village" in line for line in lines)


@pytest.mark.parametrize(
    ("flags", "words"),
    [
        (["--without", "forest"], "did you mean 'forests'"),
        (["--set", "dungeon.knid=cave"], "did you mean 'kind'"),
        (["--set", "kind=cave"], "STAGE.OPTION=VALUE"),
        (["--villages", "2", "--without", "villages"], "left out"),
        (["--engine", "quake"], "godot"),
        (["--heightmap", "absent.hgt"], "absent.hgt"),
        (["-o", "file/isle"], "not a folder"),
        (["--heightmap", "heightmap.png", "-o", "."], "the input"),
    ],
)
def test_a_mistake_is_one_line_and_writes_nothing(flags, words, tmp_path, capsys):
    for name in "file", "heightmap.png":
        (tmp_path / name).write_text("mine")
    assert main(["world", "-o", "isle", *flags]) != 0
    (line,) = capsys.readouterr().err.splitlines()
    assert words in line
    assert sorted(path.name for path in tmp_path.iterdir()) == ["file", "heightmap.png"]


def test_a_sketch_and_files_of_guides_make_one_world(tmp_path, capsys):
    Sketch().disc(LAND, (0, 0), 1200).disc("black", (500, 0), 100).picture.save("map.png")
    (tmp_path / "legend.json").write_text('{"#36c": "sea", "#5a4": "land", "black": "site: keep"}')
    (tmp_path / "more.json").write_text('[{"kind": "site", "name": "camp", "at": [-200, 0]}]')
    (tmp_path / "hut.geojson").write_text('{"type": "Point", "coordinates": [0, 80]}')
    command = ["world", *SMALL, "--without", "villages,dungeon,forests", "--sketch", "map.png"]
    more = ["--guides", "more.json", "--guides", "hut.geojson", "--kind", "site: hut"]
    assert main([*command, "--legend", "legend.json", *more, "--units", "metres", "-o", "a"]) == 0
    world = ct.World.load("a/recipe.json")
    sites = {one.name: one.position[::2] for one in world.places if one.kind == "site"}
    assert sites.keys() == {"keep", "camp", "hut"}
    assert [*sites["keep"], *sites["hut"]] == pytest.approx([200, 0, 0, -80], abs=2)

    ct.Heightmap([[9] * 33] * 17).save("ground.r32")
    own = ["--heightmap", "ground.r32", "--spacing", "10", "--without", "villages,dungeon,forests"]
    Sketch("white").disc(SITE, (750, 0), 100).picture.save("marks.png")
    assert main(["world", *own, "--sketch", "marks.png", "-o", "own"]) == 0
    assert ct.World.load("own/recipe.json").guides[0].at == pytest.approx((80, 0), abs=1)

    capsys.readouterr()
    assert main([*command, "-o", "b"]) == 0
    assert "#000000 at pixel" in capsys.readouterr().err
    assert main(["world", "--legend", "legend.json", "-o", "c"]) == 1
    assert "--legend goes with --sketch" in capsys.readouterr().err
