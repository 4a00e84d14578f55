"""The scripts of examples/graphs."""

import runpy

import pytest

import craton as ct
from support.common import ROOT, assert_golden
from support.surfaces import mesh_digest

FOLDER = ROOT / "examples" / "graphs"
GOLDEN = {
    "fence": ({"bays": 2}, "acbcf49ea510b8f1"),
    "planet": ({"detail": 16}, "8d1f1820c7cc73ee"),
    "rock": ({"detail": 16}, "85851859ffc4c776"),
    "wooded_hill": ({"density": 0.05}, "5d75e0050a5dd7d2"),
}


@pytest.mark.parametrize("name", sorted(path.stem for path in FOLDER.glob("*.py")))
def test_an_example_runs_and_its_recipe_builds_its_golden_hash(name, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    for subject in ct.Mesh, ct.Scene:  # A thumbnail is much quicker.
        monkeypatch.setattr(
            subject,
            "render",
            lambda self, *_, draw=subject.render, **view: draw(self, 16, 10, **view),
        )
    graph = runpy.run_path(str(FOLDER / f"{name}.py"), run_name="__main__")["graph"]
    assert sorted(path.suffix for path in tmp_path.iterdir()) == [".glb", ".json", ".png"]

    parameters, expected = GOLDEN[name]
    loaded = ct.Graph.load(f"{name}.json")
    assert mesh_digest(graph.build(parameters, seed=7)) == expected
    assert mesh_digest(graph.build(parameters, seed=8)) != expected
    assert_golden(lambda: mesh_digest(loaded.build(parameters, seed=7)), expected)
