"""Stopping, resuming and mending a bake, and the folders that it refuses."""

import errno
import itertools
import json
import re
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

import craton as ct
from craton._bake import survey
from craton._core import library
from craton._core.files import write_file
from support.bakes import contents, index_of, rough_terrain
from support.common import configured

OPTIONS = {"size": 20, "tile": 8, "format": "r16", "lods": 2}


def bake(folder, **changes):
    return ct.bake(**{"source": rough_terrain(), "folder": folder} | OPTIONS | changes)


def bake_watched(folder, callback):
    with configured(progress_interval=0), ct.progress(callback):
        return bake(folder)


@pytest.fixture(scope="module")
def whole(tmp_path_factory):
    return bake(tmp_path_factory.mktemp("whole")).folder


@pytest.fixture
def copy(whole, tmp_path):
    return shutil.copytree(whole, tmp_path / "copy")


def test_progress_rises_through_both_stages(tmp_path):
    reports = []
    bake_watched(tmp_path, lambda *report: reports.append(report))
    for stage in "surveying", "baking":
        fractions = [fraction for name, fraction in reports if name == stage]
        assert fractions == sorted(fractions)
        assert set(fractions) - {0} == {done / 16 for done in range(1, 17)}


def test_a_cancelled_bake_makes_only_what_is_left(tmp_path, whole):
    with pytest.raises(ct.CancelledError):
        bake_watched(tmp_path, lambda stage, fraction: stage != "baking" or fraction < 0.75)
    assert not ct.Bake(tmp_path).complete
    with pytest.raises(ct.FormatError, match="bake again"):
        ct.Bake(tmp_path).heights(1, 1)
    assert bake(tmp_path).tiles_made == 4
    assert contents(tmp_path) == contents(whole)


def test_a_survey_goes_on_from_ctrl_c(tmp_path, whole, monkeypatch):
    def interrupt(stage, fraction):
        if stage == "surveying" and fraction >= 0.75:
            signal.raise_signal(signal.SIGINT)

    with pytest.raises(KeyboardInterrupt):
        bake_watched(tmp_path, interrupt)
    surveyed, real = [], survey.survey_tile
    monkeypatch.setattr(survey, "survey_tile", lambda *task: surveyed.append(task) or real(*task))
    bake(tmp_path)
    assert len(surveyed) == 4
    assert contents(tmp_path) == contents(whole)


def test_it_resumes_from_what_is_on_disk_at_any_moment(tmp_path, monkeypatch):
    """A copy taken just before or after each rename is what a kill would leave."""
    folder, numbers, rename = tmp_path / "bake", itertools.count(), Path.replace

    def between_copies(step):
        def watched(*arguments):
            shutil.copytree(folder, tmp_path / f"moment{next(numbers)}")
            step(*arguments)
            shutil.copytree(folder, tmp_path / f"moment{next(numbers)}")

        return watched

    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", between_copies(rename))
        patch.setattr("craton._bake.folder.write_file", between_copies(write_file))
        bake(folder, size=(10, 1), center=(0, 2))
    moments = list(tmp_path.glob("moment*"))
    assert len(moments) >= 18
    for moment in moments:
        bake(moment, size=(10, 1), center=(0, 2))
        assert contents(moment) == contents(folder), moment.name


@pytest.mark.unsanitized
def test_a_killed_process_frees_the_folder(tmp_path, whole):
    script = f"""
import craton as ct
def pause(stage, fraction):
    if stage == "baking" and fraction >= 0.5:
        input("halfway\\n")
ct.configure(progress_interval=0)
with ct.progress(pause):
    ct.bake(ct.Terrain.load({str(whole / "recipe.json")!r}), {str(tmp_path)!r}, **{OPTIONS})
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            assert process.stdout.readline() == "halfway\n"
            before = contents(tmp_path)
            with pytest.raises(ct.FileError, match="another bake is running"):
                bake(tmp_path)
            assert contents(tmp_path) == before
        finally:
            process.kill()
    assert bake(tmp_path).tiles_made == 8
    assert contents(tmp_path) == contents(whole)


@pytest.mark.parametrize(
    ("name", "damage", "tiles"),
    [
        ("tiles/0/-1/1.r16", lambda content: content[:-1], 1),
        ("tiles/1/0/0.r16", lambda content: bytes([content[0] ^ 1]) + content[1:], 1),
        ("tiles/1/0/0.r16", None, 1),
        ("tiles.jsonl", lambda content: content[:-700], 2),
        ("tiles.jsonl", lambda content: bytes(100) + content[100:], 1),
        ("tiles.jsonl", lambda content: content + b"more", 0),
        ("tiles.jsonl", lambda content: with_a_wrong_digit(content, b'"origin"'), 1),
        ("tiles.jsonl", lambda content: with_a_wrong_digit(content, b'"min"'), 1),
        ("tiles.jsonl", lambda content: with_a_wrong_digit(content, b'"max"'), 1),
        ("tiles.jsonl", None, 16),
        ("recipe.json", None, 0),
    ],
)
def test_damage_is_mended(copy, whole, name, damage, tiles):
    if damage:
        (copy / name).write_bytes(damage((copy / name).read_bytes()))
    else:
        (copy / name).unlink()
    assert bake(copy).tiles_made == tiles
    assert contents(copy) == contents(whole)


def with_a_wrong_digit(content, key):
    place = re.compile(rb"\d").search(content, content.index(key)).start()
    return content[:place] + (b"2" if content[place] == ord("1") else b"1") + content[place + 1 :]


@pytest.mark.parametrize("key", [b'"min"', b'"max"', b'"gap"'])
def test_a_wrong_survey_does_not_rescale_the_tiles(copy, key):
    (copy / "index.json").write_bytes(with_a_wrong_digit((copy / "index.json").read_bytes(), key))
    before = contents(copy)
    with pytest.raises(ct.FormatError, match="survey does not match its checksum"):
        bake(copy)
    assert contents(copy) == before


def test_a_finished_bake_is_left_alone_and_so_are_files_added_to_it(copy):
    (copy / "notes.txt").write_text("mine")
    before = {path: path.stat().st_ino for path in copy.rglob("*")}
    assert bake(copy).tiles_made == 0
    assert {path: path.stat().st_ino for path in copy.rglob("*")} == before


def test_a_recipe_in_the_folder_is_never_rewritten(copy):
    recipe = copy / "recipe.json"
    laid_out = json.dumps(json.loads(recipe.read_text()), indent=8).replace("\n", "\r\n").encode()
    recipe.write_bytes(laid_out)
    assert bake(copy, source=ct.Terrain.load(recipe)).tiles_made == 0
    assert recipe.read_bytes() == laid_out
    edited_once_more().save(recipe)
    before = contents(copy)
    with pytest.raises(ct.FileError, match=r"recipe\.json', which has changed"):
        bake(copy)
    assert contents(copy) == before


def test_a_wrong_height_range_does_not_remove_the_input(tmp_path):
    (tmp_path / "recipe.json").write_text(rough_terrain().to_json())
    with pytest.raises(ct.ArgumentError, match="past the height range"):
        bake(tmp_path, height_range=(0, 0.001))
    assert ct.Terrain.load(tmp_path / "recipe.json").to_json() == rough_terrain().to_json()
    assert bake(tmp_path).complete


def test_a_full_disk_is_named_and_loses_nothing(copy, whole, monkeypatch):
    def fail_on_a_tile(source, target):
        if target.suffix == ".r16":
            raise OSError(errno.ENOSPC, "No space left on device")
        rename(source, target)

    rename = Path.replace
    (copy / "tiles/0/0/0.r16").unlink()
    with monkeypatch.context() as patch:
        patch.setattr(Path, "replace", fail_on_a_tile)
        with pytest.raises(ct.FileError, match=r"0\.r16': No space left"):
            bake(copy)
    assert not ct.Bake(copy).complete
    bake(copy)
    assert contents(copy) == contents(whole)


def edited_once_more():
    terrain = rough_terrain()
    terrain.edit("raise", 900, 900)
    return terrain


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"source": edited_once_more()}, "another recipe"),
        ({"format": "png"}, "format r16, not png"),
        ({"tile": 16}, "8 cells, not 16 cells"),
        ({"size": 30}, r"tiles \(-2, -2\) to \(1, 1\), not \(-3, -3\)"),
        ({"center": (5.6, 0)}, "the tiles"),
        ({"lods": 1}, "lods = 2, not 1"),
        ({"height_range": (-99, 99)}, "height range"),
    ],
)
def test_another_bake_is_refused(copy, whole, changes, message):
    with pytest.raises(ct.ArgumentError, match=message):
        bake(copy, **changes)
    assert contents(copy) == contents(whole)


def test_another_step_or_release_is_refused(tmp_path, monkeypatch):
    bake(tmp_path, source=ct.noise(), size=1)
    with pytest.raises(ct.ArgumentError, match=r"8\.0 m, not 16\.0 m"):
        bake(tmp_path, source=ct.noise(), size=1, step=2)
    monkeypatch.setattr(library, "__version__", "99.0.0")
    with pytest.raises(ct.ArgumentError, match=r"with Craton .*, not 99\.0\.0"):
        bake(tmp_path, source=ct.noise(), size=1)


@pytest.mark.parametrize("name", ["notes.txt", "recipe.json", "tiles.jsonl", "index.json"])
def test_a_folder_with_other_files_is_refused(tmp_path, name):
    (tmp_path / name).write_text("{}")
    with pytest.raises(ct.CratonError, match="is not a bake"):
        bake(tmp_path)
    assert contents(tmp_path) == {name: b"{}"}


def test_a_file_is_no_folder(tmp_path):
    (tmp_path / "file").touch()
    with pytest.raises(ct.FileError, match="cannot bake in"):
        bake(tmp_path / "file")
    with pytest.raises(ct.MissingFileError, match=r"index\.json"):
        ct.Bake(tmp_path)


def test_a_damaged_or_newer_index_is_refused(copy):
    index = index_of(copy)
    unread = {"about", "complete", "craton", "path", "tile_list"}
    odd = ["text", [1], {}, 10**400, float("nan")]
    texts = [json.dumps(index | {name: value}) for name in index.keys() - unread for value in odd]
    for text in [*texts, json.dumps(index)[:-9], "", "[" * 9999]:
        (copy / "index.json").write_text(text)
        with pytest.raises(ct.FormatError, match=r"index\.json"):
            ct.Bake(copy)
    (copy / "index.json").write_text(json.dumps(index | {"version": 2}))
    with pytest.raises(ct.FormatError, match="version 2, and this Craton reads 1"):
        bake(copy)
