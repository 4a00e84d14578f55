"""Exported files as other programs see them: the Khronos validator and three.js, in Node."""

import json
import shutil

import pytest

from support.common import ROOT, run_tool

_SCRIPTS = ROOT / "tests" / "node"


def run_in_node(script, paths):
    if not shutil.which("node"):
        pytest.skip("Node.js is not installed")
    if not (_SCRIPTS / "node_modules").is_dir():
        pytest.skip("the Node packages are absent: run `npm ci` in tests/node")
    return json.loads(run_tool("node", _SCRIPTS / script, *paths))


def assert_valid_glb(*paths):
    """The validator finds no error and no warning."""
    assert run_in_node("validate.js", paths) == [[] for _ in paths]


def load_in_three(path):
    """A summary of each mesh that three.js finds in a GLB or OBJ file."""
    return run_in_node("load.js", [path])[0]


def load_scenes_in_three(*paths):
    """For each GLB file, the draw calls, lights, colliders and extras that three.js finds."""
    return run_in_node("load.js", ["--scene", *paths])
