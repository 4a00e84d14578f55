"""`craton bake`."""

from pathlib import Path

import pytest

import craton as ct
from craton.cli import main
from support.bakes import contents, rough_terrain


@pytest.fixture(autouse=True)
def recipes(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    rough_terrain().save("land.json")
    ct.coordinate("x").save("ramp.json")
    Path("world.json").write_text('{"seed": 7}')
    Path("broken.json").write_text('{"kind": "terrain", ')


def bake(line):
    return main(["bake", *line.split()])


def test_it_gives_what_python_does_with_heights_beside_the_recipe(capsys):
    assert list(Path().glob("land.*.r32"))
    options = "--size 20x9 --center=-30,4 --tile 16 --format GLB --lods 2 -o out"
    assert bake(f"land.json {options}") == 0
    ct.bake(rough_terrain(), "same", (20, 9), center=(-30, 4), tile=16, format="glb", lods=2)
    assert contents(Path("out")) == contents(Path("same"))
    assert "out: 3 x 2 glb tiles of 11.2 m, 2 LODs, skirts of" in capsys.readouterr().out
    assert bake(f"out/recipe.json {options}") == 0
    assert "6 already there" in capsys.readouterr().out


def test_a_field_needs_no_options(capsys):
    assert bake("ramp.json -o out") == 0
    assert bake("ramp.json --step 8 --format raw --height-range=-3000,3000 -o wide") == 0
    assert capsys.readouterr().out.splitlines() == [
        "out: 8 x 8 r32 tiles of 256 m",
        "wide: 2 x 2 raw tiles of 2048 m, heights -3000 to 3000",
    ]


@pytest.mark.parametrize(
    ("line", "status", "message"),
    [
        ("land.json", 2, "-o"),
        ("land.json -o out --center 5", 2, "two numbers"),
        ("land.json -o out --format obj", 2, "r32"),
        ("land.json -o out --tile -1", 1, "tile must not be negative"),
        ("world.json -o out", 1, "is a world"),
        ("broken.json -o out", 1, "broken.json"),
        ("absent.json -o out", 1, "absent.json"),
        ("land.json -o .", 1, "new or empty folder"),
    ],
)
def test_a_mistake_is_one_line(capsys, line, status, message):
    assert bake(line) == status
    (complaint,) = capsys.readouterr().err.splitlines()
    assert message in complaint
    assert not Path("out").exists()
