"""Saves in a process of their own, watched and killed at their system calls by strace."""

import re
import shutil
import signal
import subprocess
import sys
from concurrent.futures import ThreadPoolExecutor

import pytest

import craton as ct
from support.common import ROOT, run_tool

pytestmark = pytest.mark.unsanitized
needs_strace = pytest.mark.skipif(
    not (shutil.which("strace") and shutil.which("cc")), reason="it needs strace and cc"
)

# In C, since a start of Python for each kill would take too long.
PROGRAM = """
#include <craton/craton.h>
#include <stdlib.h>
int main(int count, char **arguments)
{
    craton_context *context;
    craton_world *world;
    craton_world_save_options options;
    craton_world_save_options_init(&options, sizeof options);
    options.preview_size = 16;
    options.engine = atoi(arguments[3]);
    return craton_context_create(NULL, NULL, &context, NULL) ||
           craton_world_load(context, arguments[1], &world, NULL) ||
           craton_world_save(world, arguments[2], &options, NULL);
}
"""
GODOT, UNITY = 3, 4
RENAMES, REMOVALS = "?rename,?renameat,?renameat2", "?unlink,?unlinkat"


def world(version):
    return ct.World.landform(ct.Heightmap([[0, 5, 9], [version, 2, 3]], spacing=10))


def save(folder, version):
    world(version).save(folder, preview_size=16)
    return contents(folder)


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.fixture(scope="module")
def save_until(tmp_path_factory):
    """Kills a save as it enters a system call for the nth time. False if it never does."""
    home = tmp_path_factory.mktemp("saver")
    (home / "save.c").write_text(PROGRAM)
    library = ct.library_path()
    flags = [f"-I{ROOT / 'include'}", library, f"-Wl,-rpath,{library.parent}"]
    run_tool("cc", home / "save.c", *flags, "-o", home / "save")
    for engine in GODOT, UNITY:
        world(engine).save_recipe(home / f"{engine}.json")

    def run(folder, engine, calls, nth):
        watch = ["strace", "-qq", f"-etrace={calls}", f"-einject={calls}:signal=KILL:when={nth}"]
        command = [*watch, home / "save", home / f"{engine}.json", folder, str(engine)]
        done = subprocess.run(command, capture_output=True, text=True, timeout=60, check=False)
        assert done.returncode in (0, -signal.SIGKILL), done.stderr
        return done.returncode != 0

    return run


@needs_strace
@pytest.mark.parametrize(("calls", "least"), [(RENAMES, 13), (REMOVALS, 4)])
def test_after_kills_at_any_moment_the_next_save_leaves_a_clean_folder(
    calls, least, save_until, tmp_path
):
    clean, folder, nth = save(tmp_path / "model", 1), tmp_path / "isle", 1
    save(folder, 1)
    while save_until(folder, UNITY, calls, nth):
        save_until(folder, GODOT, calls, (nth + 1) // 2)  # It dies on the first one's remains.
        assert save(folder, 1) == clean, nth
        nth += 1
    assert nth > least


@needs_strace
def test_a_killed_first_save_does_not_block_the_next(save_until, tmp_path):
    clean = save(tmp_path / "model", 1)
    for nth in 1, 2, 7, 13:
        assert save_until(tmp_path / str(nth), UNITY, RENAMES, nth)
        assert save(tmp_path / str(nth), 1) == clean


def test_a_live_saves_files_are_left_alone_and_a_killed_ones_go(tmp_path):
    script = f"""
import craton as ct
ct.configure(progress_interval=0)
world = ct.World.landform(seed=7, resolution=9)
with ct.progress(lambda stage, done: stage != "saving" or done < 0.5 or input("halfway\\n")):
    world.save({str(tmp_path)!r}, preview_size=16)
"""
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "text": True}
    with subprocess.Popen([sys.executable, "-c", script], **pipes) as process:
        try:
            assert process.stdout.readline() == "halfway\n"
            staged = contents(tmp_path)
            assert len(staged) >= 5
            assert staged.items() <= save(tmp_path, 1).items()
        finally:
            process.kill()
    (tmp_path / ".craton-notes.tmp").write_text("mine")
    ct.shapes.box().save(tmp_path / "box.glb")
    assert [path.name for path in tmp_path.glob(".*")] == [".craton-notes.tmp"]


def test_saves_at_once_leave_one_whole_world(tmp_path):
    models = [save(tmp_path / str(version), version) for version in range(4)]
    with ThreadPoolExecutor(4) as pool:
        list(pool.map(lambda n: world(n % 4).save(tmp_path / "isle", preview_size=16), range(12)))
    assert contents(tmp_path / "isle") in models


@needs_strace
def test_each_file_is_synced_before_it_is_renamed_and_its_folder_after(tmp_path):
    script = """
import craton as ct
ground = ct.Heightmap([[0, 5, 9], [1, 2, 3]], spacing=10)
ct.World.landform(ground).save("new/isle", preview_size=16)
ground.save("ground.png")
ct.Terrain(ground).save("terrain.json")
ct.bake(ct.noise(), "bake", 32, tile=16, lods=2)
"""
    folder, log = tmp_path / "work", tmp_path / "log"
    folder.mkdir()
    watch = ["strace", "-fqqy", "--seccomp-bpf", f"-etrace=fsync,{RENAMES}", "-o", log]
    subprocess.run([*watch, sys.executable, "-Bc", script], cwd=folder, timeout=120, check=True)
    synced, unsynced_folders, renamed = set(), set(), set()
    for line in log.read_text().splitlines():
        if found := re.search(r"fsync\(\d+<(.*?)>", line):
            synced.add(found[1])
            unsynced_folders.discard(found[1])
        elif found := re.search(r'rename\w*\(.*?"(.*?)".*?"(.*?)"', line):
            source, target = folder / found[1], folder / found[2]
            assert str(source) in synced, line
            unsynced_folders.add(str(target.parent))
            renamed.add(target)
    assert not unsynced_folders
    assert {str(folder / "new"), str(folder / "bake/tiles.jsonl")} <= synced
    files = {path for path in folder.rglob("*") if path.is_file()}
    assert files - renamed == {folder / "bake/tiles.jsonl"}
