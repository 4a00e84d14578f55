"""Anything can be shown, saved as a page, and made again from another seed."""

import json
import sys

import numpy as np
import pytest

import craton as ct
from craton.cli import main, view
from craton.viewer import modules, showing
from craton.viewer.exploring import Explored
from craton.viewer.imports import PACKAGES
from craton.viewer.things import as_subject
from support.common import ROOT
from support.models import join_glb, split_glb


def described(subject):
    return subject.answer("describe", {})[0]


def glb_of(subject):
    return subject.answer("scene", {})[1][0]


def small_world(seed):
    hamlet = {"count": 1, "houses": 4}
    return ct.world(seed, resolution=65, villages=hamlet, forests=False, roads=False, dungeon=False)


def builder():
    made = ct.MeshBuilder()
    made.mesh(ct.shapes.box())
    return made


THINGS = {
    "mesh": ct.shapes.box,
    "builder": builder,
    "scene": ct.Scene,
    "heightmap": lambda: ct.heightmap(9, 17),
    "field": ct.noise,
    "tiles": lambda: ct.caves(20, 20),
    "graph": ct.nodes.box,
    "world": lambda: small_world(1),
    "terrain": lambda: ct.Terrain(ct.constant(0), resolution=4),
    "chunk": lambda: ct.Terrain(ct.noise()).chunk(1, 2),
}


@pytest.mark.filterwarnings("ignore::craton.CratonWarning")
@pytest.mark.parametrize("name", THINGS)
def test_everything_is_shown_and_saved(name, tmp_path, monkeypatch):
    served = []
    monkeypatch.setattr(showing, "serve", served.append)
    thing = THINGS[name]()
    thing.show(title="Mine")
    assert described(served[0])["title"] == "Mine"
    thing.save(tmp_path / "thing.HTML")
    assert [path.name for path in tmp_path.iterdir()] == ["thing.HTML"]
    assert (tmp_path / "thing.HTML").read_bytes().startswith(b"<!doctype html>")


@pytest.mark.parametrize(
    ("make", "scene_of"),
    [
        (lambda seed: ct.village(seed, houses=5, environment="night"), lambda made: made),
        (lambda seed: ct.caves(30, 20, seed=seed, tunnel=True), ct.TileMap.to_scene),
        (lambda seed: ct.dungeon(40, 30, seed=seed, doors=False), ct.TileMap.to_scene),
        (small_world, lambda made: made.scene),
    ],
)
def test_another_seed_keeps_the_other_options(make, scene_of):
    for subject in as_subject(make(1)), as_subject(make):
        for text, seed in ("12", 12), ("skye", "skye"):
            assert subject.answer("reseed", {"seed": text})[0]["seed"] == text
            assert glb_of(subject) == scene_of(make(seed)).to_glb()


def test_a_presets_terrain_takes_another_seed():
    def make(seed):
        return ct.Terrain(ct.presets.dunes(seed, height=30), chunk_size=32, colors=True)

    subject = as_subject(make(1))
    expected = described(as_subject(make(2))) | {"revision": 2}
    assert subject.answer("reseed", {"seed": "2"})[0] == expected
    assert described(subject)["spawn"] != described(as_subject(make(1)))["spawn"]


def test_the_seed_shown_gives_the_same_thing_again():
    for seed in "12", -1, "", "skye", " a", "a\nb", "\ud800", "é" * 300, "a" * 20_000:
        subject = as_subject(ct.caves(20, 20, seed=seed))
        before = glb_of(subject)
        typed = described(subject)["seed"].strip().replace("\n", "")
        assert (typed == seed) == (seed in ("skye", "é" * 300))
        subject.answer("reseed", {"seed": typed})
        assert glb_of(subject) == before


def test_what_was_changed_by_hand_has_no_seed_box():
    village, caves, land = ct.village(houses=5), ct.caves(20, 20), ct.Terrain(ct.presets.hills())
    village.add(ct.shapes.box())
    caves.set(0, 0, ct.Tile.FLOOR)
    land.edit("raise", 4, 4, amount=3)
    assert [described(as_subject(one))["seed"] for one in (village, caves, land)] == [None] * 3


@pytest.mark.parametrize(
    "edit",
    [
        lambda scene: scene.add(ct.shapes.box()),
        lambda scene: setattr(scene.find("ground"), "position", (0, 1, 0)),
        lambda scene: setattr(scene, "environment", ct.Environment("night")),
    ],
)
def test_an_edited_scene_takes_away_the_seed_box(edit):
    world, village = small_world(1), ct.village(houses=5)
    for thing, scene in (world, world.scene), (village, village):
        assert described(as_subject(thing))["seed"] is not None
        edit(scene)
        assert described(as_subject(thing))["seed"] is None


@pytest.mark.unsanitized
@pytest.mark.filterwarnings("ignore:the village pinned")
@pytest.mark.parametrize(
    "make",
    [
        lambda seed: small_world(seed).replace(peak=90, villages={"count": 1}, water=False),
        lambda seed: small_world(seed).after("erosion").add_biomes().add_villages(at=[(0, 0)]),
        lambda seed: ct.World.landform(ct.heightmap(9, 9, spacing=50), seed=seed).add_water(),
    ],
)
def test_another_seed_keeps_a_worlds_changed_stages(make):
    subject = as_subject(make(1))
    subject.answer("reseed", {"seed": "2"})
    assert glb_of(subject) == make(2).scene.to_glb()


def test_a_worlds_places_stand_on_its_ground():
    world = ct.world(1, resolution=129, forests=False)
    description = described(as_subject(world))
    places = {place["name"]: place["position"] for place in description["places"]}
    assert description["spawn"] == pytest.approx((*world.spawn.position, world.spawn.yaw))
    assert set(places) == {"Spawn", "Dungeon entrance", "Dungeon"} | {
        village.name for village in world.villages
    }
    x, y, z = places.pop("Dungeon")
    assert y < world.height_at(x, z)
    x, y, z = np.transpose(list(places.values()))
    assert y == pytest.approx(world.height_at(x, z), abs=0.01)


def test_controls_start_at_the_defaults_and_reach_the_function():
    calls = []

    def make(seed=4, count=3, size=9.0, kind="b", lid=False):
        calls.append((seed, count, size, kind, lid))
        return ct.shapes.box(6 // count)

    controls = {"count": (0, 6), "size": (1.0, 2.0), "kind": ["a", "b"], "lid": True}
    subject = Explored(make, controls)
    subject.answer("adjust", {"count": 99, "kind": 0, "lid": False})
    assert calls == [(4, 3, 1.5, "b", True), (4, 6, 1.5, "a", False)]
    failure = subject.answer("adjust", {"count": 0})[0]["failure"]
    assert "6 // count" in failure
    assert "ZeroDivisionError" in failure
    subject.answer("reseed", {"seed": "x"})
    assert calls[-1] == ("x", 6, 1.5, "a", False)


def test_an_error_opens_with_its_own_line_and_names_the_users():
    def make(houses=5):
        return ct.village(houses=houses)

    failure = Explored(make, {"houses": (-1, 9)}).answer("adjust", {"houses": -1})[0]["failure"]
    message, place, line, *rest = failure.splitlines()
    assert message.startswith("houses must be")
    assert __file__ in place
    assert line.strip() == "return ct.village(houses=houses)"
    assert "File" not in "".join(rest)


@pytest.mark.parametrize(
    ("misuse", "message"),
    [
        (lambda: ct.show("village"), "cannot show a str"),
        (lambda: ct.show(lambda seed: None), "cannot show a NoneType"),
        (lambda: ct.show(ct.shapes.box(), seed=1), "cannot be made again"),
        (lambda: ct.shapes.box().show(trees=0), "for endless ground"),
        (lambda: ct.noise().show(titel="a"), "did you mean 'title'"),
        (lambda: ct.explore(ct.village, layuot=(1, 2)), "did you mean 'layout'"),
        (lambda: ct.explore(ct.village, houses=(9, 2)), "from low to high"),
        (lambda: ct.explore(ct.village, houses=9), "a list or a bool"),
    ],
)
def test_misuse_is_explained(misuse, message):
    with pytest.raises(ct.ArgumentError, match=message):
        misuse()


def test_a_missing_extra_gives_the_command(monkeypatch):
    monkeypatch.setattr(showing, "_in_notebook", lambda: True)
    monkeypatch.delitem(sys.modules, "craton.viewer.widget", raising=False)
    monkeypatch.setitem(sys.modules, "anywidget", None)
    with pytest.raises(ct.MissingExtraError, match=r'pip install "craton\[notebook\]"'):
        ct.shapes.box().show()


def test_three_is_the_version_that_the_exports_are_tested_in():
    package = json.loads((ROOT / "tests/node/package.json").read_text())
    assert package["dependencies"]["three"] == PACKAGES["three"]


@pytest.mark.skipif(not modules.has_packages(), reason="the package was built without npm")
@pytest.mark.parametrize(
    "command",
    [
        "village",
        "caves",
        "dungeon",
        "terrain --resolution 33",
        "world --resolution 65 --without forests,roads",
    ],
)
def test_a_command_writes_a_page_and_nothing_else(command, tmp_path):
    assert main([*command.split(), "-o", str(tmp_path / "x.html")]) == 0
    assert [path.name for path in tmp_path.iterdir()] == ["x.html"]
    assert (tmp_path / "x.html").read_bytes().startswith(b"<!doctype html>")


@pytest.mark.filterwarnings("ignore::craton.CratonWarning")
def test_view_reads_each_kind_of_file(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    small_world(5).save("isle", preview_size=64)
    ct.nodes.box().save("graph.json")
    ct.presets.hills().save("field.json")
    ct.heightmap(9, 9).save("ground.png")
    found = {
        name: tuple(described(view.subject_for(name, None))[key] for key in ("kind", "seed"))
        for name in ("isle", "isle/world.glb", "graph.json", "field.json", "ground.png", "dunes")
    }
    assert found == {
        "isle": ("scene", "5"),
        "isle/world.glb": ("scene", None),
        "graph.json": ("scene", "0"),
        "field.json": ("terrain", None),
        "ground.png": ("scene", None),
        "dunes": ("terrain", "0"),
    }
    for name in "terrain", "caves", "dungeon":
        assert glb_of(view.subject_for(name, "a")) != glb_of(view.subject_for(name, "b"))
    for recipe in "graph.json", "isle/recipe.json":
        assert main(["build", recipe, "-o", "built.html"]) == 0


@pytest.mark.filterwarnings("ignore::craton.CratonWarning")
def test_view_shows_a_saved_worlds_edits(tmp_path):
    world = ct.World.landform(resolution=17)
    world.scene.add(ct.shapes.box(), "my_tower")
    world.save(tmp_path, preview_size=64)
    subject = view.subject_for(str(tmp_path), None)
    assert b"my_tower" in glb_of(subject)
    assert described(subject)["seed"] is None


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ("vilage", "neither a file nor one of village"),
        (".", "has no recipe.json"),
        ("cut.glb", "cannot read cut.glb"),
        ("linked.glb", "in or below its own folder"),
        ("box.glb --seed 1", "--seed does not apply"),
        ("box.glb --style desert", "--style goes with"),
        ("hills --style desert --style arctic", "more than one --style"),
    ],
)
def test_view_says_what_is_wrong(arguments, message, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    ct.shapes.box().save("box.glb")
    (tmp_path / "cut.glb").write_bytes(ct.shapes.box().to_glb()[:-4])
    document, binary = split_glb(ct.shapes.box().to_glb())
    document["buffers"][0]["uri"] = "../b.bin"
    (tmp_path / "linked.glb").write_bytes(join_glb(document, binary))
    assert main(["view", "--no-browser", *arguments.split()]) == 1
    assert message in capsys.readouterr().err


@pytest.mark.parametrize(
    "make", [ct.shapes.box, ct.Scene, lambda: ct.caves(20, 20), lambda: ct.Heightmap(np.eye(4))]
)
def test_an_unknown_ending_is_told_of_html(make, tmp_path):
    with pytest.raises(ct.ArgumentError, match=r"a\.htm\b.*\.png.*, or \.html for the viewer$"):
        make().save(tmp_path / "a.htm")


def test_the_page_is_told_which_fogs_are_presets():
    times = as_subject(ct.Scene(ct.Environment("dusk", fog_end=90))).describe()["environments"]
    assert [time for time, light in times.items() if not light["is_preset_fog"]] == ["dusk"]
