import locale
import shutil
import subprocess
import tempfile
from pathlib import Path

import numpy as np
import pytest

import craton as ct
from support.common import assert_golden, assert_same_bits, digest
from support.meshes import hills, read_obj
from support.node import load_in_three

TRIANGLE = [[0, 0, 0], [0, 0, 1], [1, 0, 0]]


@pytest.fixture
def obj_of(tmp_path):
    def write(mesh):
        mesh.save(tmp_path / "a.obj")
        return (tmp_path / "a.obj").read_text()

    return write


def test_values_read_back_exactly(obj_of):
    mesh = hills(50, 30, max_height=1 / 3)
    mesh.positions[0] = [-3e38, 1e-40, 123456792]
    lines = read_obj(obj_of(mesh))
    assert_same_bits(np.array(lines["v"], float).astype(np.float32), mesh.positions)
    assert_same_bits(np.array(lines["vn"], float).astype(np.float32), mesh.normals)
    np.testing.assert_allclose(np.array(lines["vt"], float), mesh.uvs * [1, -1] + [0, 1], atol=1e-7)
    assert lines["f"] == [[f"{i}/{i}/{i}" for i in face] for face in (mesh.indices + 1).tolist()]


@pytest.mark.parametrize(
    ("attributes", "corner"),
    [({}, "3"), ({"uvs": np.eye(3, 2)}, "3/3"), ({"normals": np.eye(3)}, "3//3")],
)
def test_faces_name_only_what_is_there(attributes, corner, obj_of):
    assert read_obj(obj_of(ct.Mesh(TRIANGLE, **attributes)))["f"][0][2] == corner


def test_three_js_loads_it_with_the_same_colors(tmp_path):
    mesh = hills(colors=True)
    mesh.save(tmp_path / "a.obj")
    (loaded,) = load_in_three(tmp_path / "a.obj")
    assert loaded["triangles"] == mesh.triangle_count
    assert loaded["bounds"] == [mesh.positions.min(0).tolist(), mesh.positions.max(0).tolist()]
    assert loaded["first_corner"]["normal"] == mesh.normals[0].tolist()
    np.testing.assert_allclose(loaded["first_corner"]["color"], mesh.colors[0, :3], atol=2e-4)


def test_a_decimal_comma_locale_changes_no_byte(obj_of, tmp_path, monkeypatch):
    if not shutil.which("localedef"):
        pytest.skip("there is no localedef to make a German locale with")
    monkeypatch.delenv("LD_PRELOAD", raising=False)
    command = ["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"]
    if subprocess.run(command, capture_output=True).returncode:
        pytest.skip("localedef has no source for de_DE: install the locales package")
    mesh = hills(colors=True)
    mesh.positions[0] = [-1.5e20, 2.5e-20, 0.1]
    field = ct.noise(frequency=0.1 + 0.2) * 1.5e-30

    def written_and_read():
        recipe = field.to_json()
        grid = ct.read_heightmap(b"ncols 2\nnrows 1\n0.30000000000000004 1.5e-30")
        read = ct.Field.from_json(recipe)(1, 2), grid.heights.tolist()
        folder = Path(tempfile.mkdtemp(dir=tmp_path))
        ground = ct.Heightmap([[0.5, 1.25], [-2.5, 9.75]], spacing=10.5)
        ground.save(folder / "ground.r16")
        ct.World.landform(ground).save(folder, preview_size=16)
        ct.dungeon(30, 20).save(folder / "level.tmj")
        ct.nodes.box(size=0.1).save(folder / "box.json")
        ct.Terrain(field, 2.5, colors=True).save(folder / "terrain.json")
        files = {path.name: path.read_bytes() for path in folder.iterdir()}
        world = ct.World.load(folder / "recipe.json").to_json()
        return obj_of(mesh), mesh.to_glb(), recipe, read, files, world

    expected = written_and_read()

    monkeypatch.setenv("LOCPATH", str(tmp_path))
    before = locale.setlocale(locale.LC_NUMERIC)
    try:
        locale.setlocale(locale.LC_NUMERIC, "de_DE")
        assert locale.localeconv()["decimal_point"] == ","
        assert written_and_read() == expected
    finally:
        locale.setlocale(locale.LC_NUMERIC, before)


def test_golden_obj(obj_of):
    assert_golden(lambda: digest(obj_of(hills(40, 30, colors=True)).encode()), "995019211b74d76d")
