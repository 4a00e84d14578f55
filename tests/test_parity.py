"""Whatever Python can generate, C can, and Python reaches nearly all of C."""

import re

import pytest

import craton as ct
from craton._core.library import ffi, lib
from support.common import ROOT

PACKAGE = ROOT / "python" / "craton"
SOURCES = {
    path.relative_to(PACKAGE).as_posix(): path.read_text("utf-8") for path in PACKAGE.rglob("*.py")
}

# Python puts these names together from their parts.
ASSEMBLED = re.compile(
    r"craton_(\w+_(retain|release|options_init|options_table)|shape_\w+|(raycaster|window)_from_\w+"
    r"|(streamer|planner)_(create|update|fog_distance)|endless_world_(streamer|planner))"
)
C_ONLY = {
    "Python has its own": """
        sin cos atan2 exp log pow context_set_cancelled streamer_chunks
        planner_chunks terrain_layer_count transform_init builder_clear pbr_material_equal
        texture_name
    """,
    "short for calls that Python makes": """
        builder_triangle builder_quad terrain_from_heightmap world_generate
        world_from_field world_from_heightmap
        world_save scene_read mesh_read
    """,
    "for an engine's memory budget": """
        context_memory_used context_take_memory_peak context_allocation_count
        world_check_memory
    """,
}


def test_every_c_function_is_used_by_python_or_known_not_to_be():
    headers = "".join(path.read_text("utf-8") for path in (ROOT / "include").rglob("*.h"))
    declared = set(re.findall(r"^CRATON_API [^;(]*?(craton_\w+)\(", headers, re.MULTILINE))
    used = set(re.findall(r"lib\.(craton_\w+)", "".join(SOURCES.values())))
    unused = {name for name in declared - used if not ASSEMBLED.fullmatch(name)}
    assert unused == {f"craton_{name}" for names in C_ONLY.values() for name in names.split()}


def test_python_works_out_nothing_that_could_differ_from_c():
    inexact = re.compile(
        r"\b(np|math)\.(random|linalg|a?sin|a?cos|a?tan2?|arc\w+|exp|log|pow(er)?|hypot)\b"
        r"|^import random",
        re.MULTILINE,
    )
    only_show = ("_plots/", "viewer/", "cli/")
    found = {
        name
        for name, source in SOURCES.items()
        if not name.startswith(only_show) and inexact.search(re.sub(r">>> .*", "", source))
    }
    # Readers of other people's files, and River.length. docs/c-abi.md lists them.
    assert found == {"_io/georeference.py", "_world/water.py"}


@pytest.mark.parametrize("edge", ["clamp", "wrap"])
def test_a_heightmaps_terrain_is_the_same_in_one_c_call(edge):
    ground = ct.Heightmap([[1, 2, 4], [8, 3, 5]], spacing=(7, 9))
    choice = getattr(lib, f"CRATON_EDGE_{edge.upper()}")
    in_c = ct.Terrain._create(lib.craton_terrain_from_heightmap, ground._handle, choice, ffi.NULL)
    assert in_c.to_json() == ct.Terrain(ground, edge=edge).to_json()
