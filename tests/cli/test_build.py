"""`craton build`."""

import json

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton import nodes as g
from craton.cli import main


@pytest.fixture(autouse=True)
def row(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    part = g.parameter("part", g.box(g.parameter("Part size", (1, 1, 1))))
    height = g.random(1, 2) + g.texture(g.parameter("mask", np.zeros((2, 2))), (0.5, 0.5)).x
    graph = part.instance_linear(g.parameter("count", 3), scale=(1, height, 1))
    graph = graph.set_material(g.parameter("paint", "#808080"))
    graph.save("row.json")
    return graph


def build(line):
    return main(["build", *line.split()])


def assert_wrote(built, name="out.glb"):
    built.save("expected.glb")
    with open(name, "rb") as found, open("expected.glb", "rb") as expected:  # noqa: PTH123
        assert found.read() == expected.read()


def test_it_gives_what_python_gives(row, capsys):
    settings = ["--set=count=5", "--set=Part size=1,2,3", "--set=paint=#ff8800"]
    assert main(["build", "row.json", "--seed", "oak", *settings, "-o", "out.glb"]) == 0
    assert capsys.readouterr().out == "out.glb: 60 triangles\n"
    assert_wrote(row.build({"Part size": (1, 2, 3)}, seed="oak", count=5, paint="#ff8800"))


def test_it_binds_files_and_keeps_instances(row, capsys):
    ct.shapes.cone().save("cone.obj")
    Image.new("L", (2, 2), 255).save("mask.png")
    assert build("row.json --set part=cone.obj --set mask=mask.png --instances -o out.glb") == 0
    assert "1 draw call" in capsys.readouterr().out
    assert_wrote(row.build_scene(part="cone.obj", mask=np.ones((2, 2))))


def test_it_builds_fields_and_terrains():
    land = 20 * ct.noise()
    land.save("field.json")
    ct.Terrain(land).save("terrain.json")
    assert build("field.json --size 40x20 -o out.glb") == 0
    assert_wrote(land.to_mesh(40, 20, subdivisions=256))
    assert build("terrain.json --size 40 -o out.glb") == 0
    assert_wrote(ct.Terrain(land).to_mesh(40, 40))


def test_it_draws_a_picture():
    assert build("row.json -o row.png") == 0
    with Image.open("row.png") as picture:
        assert np.asarray(picture).std() > 5


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("row.json --set cont=3", "did you mean 'count'"),
        ("row.json --set count=many", "count must be numbers"),
        ("row.json --set count", "NAME=VALUE"),
        ("row.json --set count=1e9", "instance_linear"),
        ("row.json --set part=absent.glb", "absent.glb"),
        ("row.json --size 3", "--size does not apply to a graph"),
        ("absent.json", "absent.json"),
        ("broken.json", "line 1"),
        ("cake.json", "kind 'cake'; expected graph"),
    ],
)
def test_a_fault_is_one_line_and_writes_nothing(line, message, capsys, tmp_path):
    (tmp_path / "broken.json").write_text('{"kind": ]')
    (tmp_path / "cake.json").write_text('{"kind": "cake"}')
    assert build(f"{line} -o out.glb") != 0
    (complaint,) = capsys.readouterr().err.splitlines()
    assert message in complaint
    assert not (tmp_path / "out.glb").exists()


def test_it_builds_babylons_json(tmp_path):
    link = {"name": "geometry", "inputName": "geometry", "targetBlockId": 1}
    blocks = [
        {"customType": "BABYLON.BoxBlock", "id": 1, "name": "Box", "inputs": []},
        {
            "customType": "BABYLON.GeometryOutputBlock",
            "id": 2,
            "name": "Output",
            "inputs": [link | {"targetConnectionName": "geometry"}],
        },
    ]
    exported = {"customType": "BABYLON.NodeGeometry", "outputNodeId": 2, "blocks": blocks}
    (tmp_path / "box.json").write_text(json.dumps(exported), "utf-8-sig")
    assert build("box.json -o out.glb") == 0
    assert ct.read_mesh("out.glb").volume == 1
