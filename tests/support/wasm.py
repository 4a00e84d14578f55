"""The npm package that `make wasm` builds, as a user has it: packed, and installed in a project."""

import atexit
import functools
import json
import os
import shutil
import tempfile
from pathlib import Path

import pytest

from .common import ROOT, run_tool
from .installed import tool

PACKAGE = ROOT / "build" / "wasm" / "package"

_PRELUDE = """
import { createHash } from "node:crypto";
import { readFileSync } from "node:fs";
import { loadCraton } from "craton";

const craton = await loadCraton({ onWarning() {} });
const { %s } = JSON.parse(readFileSync(0, "utf8"));
const digest = (...parts) =>
  parts.reduce((hash, part) => hash.update(part ?? "-"), createHash("sha256")).digest("hex").slice(0, 16);
const meshDigest = (mesh) =>
  digest(mesh.positions, mesh.normals, mesh.uvs, mesh.colors, mesh.surfaces, mesh.tangents, mesh.indices);
console.log(JSON.stringify(await (async () => { %s })()));
"""  # noqa: E501


@functools.cache
def project():
    npm = tool("npm")
    if not (PACKAGE / "craton.wasm").is_file():
        (pytest.fail if os.environ.get("CI") else pytest.skip)("run `make wasm` first")
    folder = Path(tempfile.mkdtemp(prefix="craton-wasm-"))
    atexit.register(shutil.rmtree, folder)
    (folder / "package.json").write_text('{"private": true, "type": "module"}')
    tarball = run_tool(npm, "pack", "--silent", PACKAGE, cwd=folder).strip()
    run_tool(npm, "install", "--offline", "--no-audit", "--no-fund", f"./{tarball}", cwd=folder)
    shutil.copytree(ROOT / "tests" / "node" / "wasm", folder, dirs_exist_ok=True)
    return folder


def evaluate(body, **variables):
    """What the body of an async function returns. It sees `craton`, `digest` and `meshDigest`."""
    source = _PRELUDE % (", ".join(variables), body)
    command = tool("node"), "--input-type=module", "--eval", source
    return json.loads(run_tool(*command, cwd=project(), input=json.dumps(variables)))
