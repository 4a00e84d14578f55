"""Whatever stops a writer, it says why, and the folder stays exactly as it was."""

import errno
import functools
import os
from contextlib import contextmanager

import numpy as np
import pytest

import craton as ct
from craton.cli import main

resource = pytest.importorskip("resource", reason="this system cannot limit a file's size")


def ground(version):
    """So small that the note or recipe beside it is the larger file."""
    return ct.Heightmap([[0, 5, 9], [version, 2, 3]], spacing=10)


@functools.cache
def world(version):
    return ct.World.landform(ground(version))


def scene(version):
    return ct.build(ct.nodes.box(size=version).to_json())


def builder(version):
    made = ct.MeshBuilder()
    made.box(size=version)
    return made


SAVERS = {
    "heightmap": (lambda v: ground(v).save, "png r16 raw r32 npy html"),
    "mesh": (lambda v: ct.shapes.box(v).save, "glb obj html"),
    "builder": (lambda v: builder(v).save, "glb"),
    "chunk": (lambda v: ct.Terrain(ct.constant(v), 4, 4).chunk(0, 0).save, "glb"),
    "scene": (lambda v: scene(v).save, "glb obj"),
    "tiles": (
        lambda v: ct.TileMap.from_text("###\n" + "#.#\n" * v + "###").save,
        "txt png tmj glb obj",
    ),
    "field": (lambda v: (ground(v).to_field() + ground(7).to_field()).save, "json"),
    "terrain": (lambda v: ct.Terrain(ground(v)).save, "json"),
    "graph": (lambda v: ct.nodes.box(size=v).save, "json"),
    "world": (lambda v: world(v).save_recipe, "json"),
}
each_writer = pytest.mark.parametrize(
    ("kind", "ending"),
    [(kind, ending) for kind, (_, endings) in SAVERS.items() for ending in endings.split()],
)


def saver(kind, version):
    return SAVERS[kind][0](version)


def snapshot(folder):
    return {path: path.is_file() and path.read_bytes() for path in folder.rglob("*")}


@contextmanager
def room_for(size):
    """No file can grow past it, so writes fail part way, as they do on a full disk."""
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (size, limits[1]))
    try:
        yield
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)


def tight_fits(folder):
    """No room at all, and one byte too few for each of its files in turn."""
    return sorted({0, *(len(content) - 1 for content in snapshot(folder).values() if content)})


def assert_fails_cleanly(save, path, size, folder):
    before = snapshot(folder)
    with pytest.raises(ct.FileError, match=r"write .*File too large") as raised, room_for(size):
        save(path)
    assert raised.value.errno == errno.EFBIG
    assert snapshot(folder) == before


@each_writer
def test_a_full_disk_leaves_old_files_whole_and_no_new_ones(kind, ending, tmp_path):
    model, folder = tmp_path / "model", tmp_path / "full"
    model.mkdir()
    folder.mkdir()
    save, path = saver(kind, 2), folder / f"a.{ending}"
    save(model / path.name)
    sizes = tight_fits(model)
    assert_fails_cleanly(save, path, sizes[-1], folder)
    saver(kind, 1)(path)
    for size in sizes:
        assert_fails_cleanly(save, path, size, folder)
    save(path)
    assert path.read_bytes() == (model / path.name).read_bytes()


@pytest.mark.parametrize("kind", ["mesh", "scene"])
def test_a_full_disk_leaves_an_old_rendering_whole(kind, tmp_path):
    """Only once for each, as rendering is slow."""
    (tmp_path / "a.png").write_text("old")
    assert_fails_cleanly(saver(kind, 1), tmp_path / "a.png", 100, tmp_path)


@each_writer
def test_a_place_that_cannot_be_written_is_named(kind, ending, tmp_path):
    save, name = saver(kind, 1), f"a.{ending}"
    (tmp_path / "file").write_text("mine")
    (tmp_path / name).mkdir()
    before = snapshot(tmp_path)
    with pytest.raises(ct.MissingFileError, match="absent"):
        save(tmp_path / "absent" / name)
    with pytest.raises(ct.FileError, match="Not a directory"):
        save(tmp_path / "file" / name)
    with pytest.raises(ct.FileError, match=r"directory|folder"):
        save(tmp_path / name)
    assert snapshot(tmp_path) == before


@each_writer
def test_any_name_is_taken_and_a_replaced_file_keeps_its_link_and_permissions(
    kind, ending, tmp_path
):
    target, link = tmp_path / f"Höhe 山.{ending.upper()}", tmp_path / f"Lien é.{ending.upper()}"
    target.write_text("old")
    target.chmod(0o640)
    link.symlink_to(target.name)
    saver(kind, 1)(link)
    assert link.is_symlink()
    assert target.read_bytes() != b"old"
    assert target.stat().st_mode & 0o777 == 0o640


@each_writer
def test_a_read_only_file_is_not_replaced(kind, ending, tmp_path):
    path = tmp_path / f"a.{ending}"
    path.write_text("old")
    path.chmod(0o444)
    if os.access(path, os.W_OK):
        pytest.skip("root may write any file")
    with pytest.raises(ct.FileError, match="Permission denied"):
        saver(kind, 1)(path)
    assert snapshot(tmp_path) == {path: b"old"}


@pytest.mark.parametrize(
    ("kind", "name", "companion"),
    [("heightmap", "a.png", "a.png.json"), ("tiles", "a.tmj", "*.png")],
)
def test_a_file_is_not_replaced_without_its_companion(kind, name, companion, tmp_path):
    saver(kind, 1)(tmp_path / name)
    (blocked,) = tmp_path.glob(companion)
    blocked.unlink()
    blocked.mkdir()
    before = snapshot(tmp_path)
    with pytest.raises(ct.FileError, match=blocked.name):
        saver(kind, 2)(tmp_path / name)
    assert snapshot(tmp_path) == before


def test_a_note_does_not_replace_another_programs_file(tmp_path):
    (tmp_path / "a.png.json").write_text('{"title": "mine"}')
    before = snapshot(tmp_path)
    with pytest.raises(ct.ArgumentError, match=r"a\.png\.json, which is another program's"):
        ground(1).save(tmp_path / "a.png")
    assert snapshot(tmp_path) == before


@pytest.mark.parametrize("engine", ["three", "unity"])
def test_a_full_disk_leaves_a_worlds_folder_as_it_was(engine, tmp_path):
    save = functools.partial(world(2).save, engine=engine, preview_size=16)
    save(tmp_path / "model")
    sizes = tight_fits(tmp_path / "model")
    world(1).save(tmp_path / "old", engine="godot", preview_size=16)
    for size in sizes:
        assert_fails_cleanly(save, tmp_path / "old", size, tmp_path)
    assert_fails_cleanly(save, tmp_path / "new" / "deeper", sizes[-1], tmp_path)


@pytest.mark.parametrize("format", ["r32", "png", "glb"])
def test_a_bake_that_fills_the_disk_resumes_to_the_same_bytes(format, tmp_path):
    def bake(folder):
        ct.bake(ct.noise(frequency=0.1), folder, 64, tile=32, format=format)

    def contents(folder):
        return {path.relative_to(folder): data for path, data in snapshot(folder).items()}

    bake(tmp_path / "model")
    for size in tight_fits(tmp_path / "model"):
        folder = tmp_path / str(size)
        with pytest.raises(ct.FileError, match="File too large"), room_for(size):
            bake(folder)
        assert not list(folder.rglob(".craton*"))
        bake(folder)
        assert contents(folder) == contents(tmp_path / "model")


@pytest.mark.parametrize(
    "line",
    [
        "terrain ground.npy -o a.glb",
        "terrain ground.npy -o a.png",
        "village --houses 1 --no-preview -o a.glb",
        "caves -o a.txt",
        "dungeon -o a.tmj",
        "build graph.json -o a.obj",
        "build graph.json -o a.html",
        "build world.json -o a.glb",
    ],
)
def test_a_command_fails_in_one_line_and_changes_nothing(line, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    np.save("ground.npy", ground(1).heights)
    ct.nodes.box().save("graph.json")
    world(1).save_recipe("world.json")
    *arguments, output = line.split()
    (tmp_path / output).write_text("old")
    before = snapshot(tmp_path)
    with room_for(20):
        statuses = main([*arguments, output]), main([*arguments, f"absent/{output}"])
    complaints = [text for text in capsys.readouterr().err.splitlines() if "warning" not in text]
    assert statuses == (1, 1)
    for complaint, cause in zip(complaints, ("File too large", "absent"), strict=True):
        assert complaint.startswith("craton: error: cannot write")
        assert cause in complaint
    assert snapshot(tmp_path) == before
