"""The C, Rust and Go examples, built against the installed library, give Python's bits."""

import functools
import re
import struct

import pytest

import craton as ct
from craton import nodes as g
from support import installed
from support.common import ROOT
from support.installed import attempt, configure, run, tool

EXAMPLES = ROOT / "examples"


def fnv1a(data):
    value = 0xCBF29CE484222325
    for byte in data:
        value = (value ^ byte) * 0x100000001B3 & 0xFFFFFFFFFFFFFFFF
    return f"{value:016x}"


def libdir():
    return installed.prefix() / "lib"


@functools.cache
def build_c():
    prefix, build = installed.prefix(), installed.WORK / "c"
    flags = (
        "-O1 -Wall -Wextra -pedantic -Werror -fsanitize=address,undefined -fno-sanitize-recover=all"
    )
    configure(EXAMPLES / "c", build, f"-DCMAKE_PREFIX_PATH={prefix}", f"-DCMAKE_C_FLAGS={flags}")
    run("cmake", "--build", build, "-j2")
    return build / "build_recipe"


def build_rust():
    target = installed.WORK / "rust"
    command = [tool("cargo"), "build", "-j2", "--target-dir", target]
    run(*command, cwd=EXAMPLES / "rust", PKG_CONFIG_PATH=libdir() / "pkgconfig")
    return target / "debug" / "build-recipe"


def build_go():
    program = installed.WORK / "buildrecipe"
    command = [tool("go"), "build", "-buildvcs=false", f"-ldflags=-r {libdir()}", "-o", program]
    run(*command, cwd=EXAMPLES / "go", PKG_CONFIG_PATH=libdir() / "pkgconfig")
    return program


@pytest.fixture(scope="module", params=[build_c, build_rust, build_go], ids=["c", "rust", "go"])
def program(request):
    return request.param()


def rock():
    return g.icosphere(subdivisions=8).displace(0.3 * ct.noise(seed=2**64 - 1, frequency=2))


SUBJECTS = {
    "field": lambda: ct.presets.dunes("sand"),
    "terrain": lambda: ct.Terrain(ct.presets.mountains(3), resolution=16, colors=True),
    "own heights": lambda: ct.Terrain(ct.heightmap(65, 65, max=30, spacing=8), resolution=16),
    "graph": rock,
}


@pytest.fixture(scope="module", params=[*SUBJECTS, "world"])
def recipe(request, tmp_path_factory):
    """A saved recipe, and the hash of the GLB file that Python makes of it."""
    folder = tmp_path_factory.mktemp("recipe") / "île 島"
    folder.mkdir()
    if request.param == "world":
        ct.world(seed="isle", resolution=257).save(folder)
    else:
        SUBJECTS[request.param]().save(folder / "recipe.json")
        ct.build(folder / "recipe.json").save(folder / "world.glb")
    return folder / "recipe.json", fnv1a((folder / "world.glb").read_bytes())


def test_the_hash_is_fnv1a():
    assert (fnv1a(b""), fnv1a(b"foobar")) == ("cbf29ce484222325", "85944171f73967e8")


def test_an_example_prints_pythons_hash(program, recipe):
    path, expected = recipe
    assert run(program, path) == f"{expected}\n"


def test_an_example_reports_the_librarys_error(program, tmp_path):
    (tmp_path / "cut.json").write_text(ct.noise().to_json()[:-9])
    for path in tmp_path / "cut.json", tmp_path / "absent.json":
        with pytest.raises(ct.CratonError) as caught:
            ct.build(path)
        done = attempt(program, path)
        assert (done.returncode, done.stdout) == (1, "")
        assert path.name in done.stderr
        assert done.stderr.strip() in str(caught.value)
    assert attempt(program).stderr.startswith("usage:")


def play(terrain):
    """The game loop's first two lines. It builds a planner's chunks, and this uses a streamer."""
    streamer = terrain.streamer(load_radius=4, unload_radius=5, lod_distances=(1.5, 3))
    drawn = bytearray()
    added = updated = removed = 0
    for frame in range(120):
        x, z = 4.0 * frame, -2.5 * frame
        drawn += struct.pack("=d", terrain.height_at(x, z))
        changes = streamer.update(x, z, budget=4)
        for key in changes.removed:
            drawn += struct.pack("=2q", *key)
        for chunk in (*changes.updated, *changes.added):
            drawn += struct.pack("=3d", *chunk.origin)
            for array in chunk.mesh.positions, chunk.mesh.normals, chunk.mesh.indices:
                drawn += array.tobytes()
        added += len(changes.added)
        updated += len(changes.updated)
        removed += len(changes.removed)
    assert min(added, updated, removed) > 10
    return [fnv1a(drawn), f"chunks: {added} added, {updated} updated, {removed} removed"]


def test_the_game_loop_streams_pythons_chunks_and_frees_all_that_it_took(tmp_path):
    terrain = ct.Terrain(ct.presets.mountains("alps"), resolution=16)
    terrain.save(tmp_path / "alps.json")
    *streamed, jobs, memory = run(
        build_c().with_name("game_loop"), tmp_path / "alps.json"
    ).splitlines()
    assert streamed == play(terrain)
    assert re.fullmatch(r"jobs: [1-9]\d\d+", jobs)
    assert re.fullmatch(r"bytes: [1-9]\d+ in play, 0 at exit", memory)


def test_the_game_loops_jobs_take_the_librarys_too_and_change_no_bit(tmp_path):
    ct.Terrain(ct.presets.hills(), resolution=256).save(tmp_path / "hills.json")
    command = build_c().with_name("game_loop"), tmp_path / "hills.json"
    alone, shared = (run(*command, CRATON_THREADS=threads).splitlines() for threads in (1, 4))
    assert shared[:2] == alone[:2]
    assert int(shared[2].removeprefix("jobs: ")) > int(alone[2].removeprefix("jobs: "))


def test_the_game_loop_stops_cleanly_when_its_allocator_refuses(tmp_path):
    ct.Terrain(ct.noise(), resolution=2048).save(tmp_path / "fine.json")
    done = attempt(build_c().with_name("game_loop"), tmp_path / "fine.json")
    assert (done.returncode, len(done.stderr.splitlines())) == (1, 1)
    assert re.search("memory|allocat", done.stderr)


def test_the_rust_example_passes_its_linters():
    run(tool("cargo"), "fmt", "--check", cwd=EXAMPLES / "rust")
    command = ["cargo", "clippy", "--target-dir", installed.WORK / "rust", "--", "-Dwarnings"]
    run(*command, cwd=EXAMPLES / "rust", PKG_CONFIG_PATH=libdir() / "pkgconfig")


def test_the_go_wrapper_passes_its_own_tests():
    command = [tool("go"), "test", "-count=1", f"-ldflags=-r {libdir()}", "./craton"]
    run(*command, cwd=EXAMPLES / "go", PKG_CONFIG_PATH=libdir() / "pkgconfig")


def test_the_go_example_passes_its_linters():
    assert run(tool("gofmt"), "-d", EXAMPLES / "go") == ""
    run("go", "vet", "./...", cwd=EXAMPLES / "go", PKG_CONFIG_PATH=libdir() / "pkgconfig")
