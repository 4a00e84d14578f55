"""A command replaces no file that the user did not name, and never its own input."""

import pytest
from PIL import Image

import craton as ct
from craton.cli import main


@pytest.fixture(autouse=True)
def _in_an_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize(
    "line", ["terrain --resolution 9 -o a.glb", "village --houses 1 --picture-size 8x6 -o a.glb"]
)
def test_a_preview_replaces_only_a_picture_of_cratons(line, tmp_path, capsys):
    preview = tmp_path / "a.preview.png"
    assert main(line.split()) == 0
    first = preview.read_bytes()
    assert main([*line.split(), "--seed", "1"]) == 0
    assert preview.read_bytes() != first

    (tmp_path / "a.glb").unlink()
    with Image.open(preview) as picture:
        retouched = picture.convert("RGB")
    retouched.putpixel((0, 0), (255, 0, 255))
    for spoil in (lambda: retouched.save(preview)), (lambda: preview.write_text("mine")):
        spoil()
        mine = preview.read_bytes()
        assert main(line.split()) == 1
        assert "a.preview.png" in capsys.readouterr().err
        assert {path: path.read_bytes() for path in tmp_path.iterdir()} == {preview: mine}
    assert main([*line.split(), "--preview", "a.preview.png"]) == 0


@pytest.mark.parametrize(
    "line",
    [
        "terrain a.png -o a.png",
        "terrain a.png -o link.png",
        "terrain a.png --preview a.png -o a.glb",
        "terrain b.preview.png -o b.glb",
        "build graph.json --set shape=~/box.glb -o box.glb",
        "build graph.json -o graph.json",
        "build world.json -o world.json",
        "bake field.json -o field.json",
    ],
)
def test_no_command_writes_over_its_input(line, tmp_path, monkeypatch, capsys):
    monkeypatch.setenv("HOME", str(tmp_path))
    for name in "a.png", "b.preview.png":
        ct.heightmap(9, 9).save(name)
    (tmp_path / "link.png").symlink_to("a.png")
    ct.shapes.box().save("box.glb")
    ct.nodes.parameter("shape", ct.shapes.sphere()).save("graph.json")
    ct.noise().save("field.json")
    ct.World.landform(resolution=9).save_recipe("world.json")
    before = {path: (path.read_bytes(), path.stat().st_ino) for path in tmp_path.iterdir()}
    assert main(line.split()) == 1
    assert "craton: error: " in capsys.readouterr().err
    assert {path: (path.read_bytes(), path.stat().st_ino) for path in tmp_path.iterdir()} == before
