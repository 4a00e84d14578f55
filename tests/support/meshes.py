"""Meshes for tests, and readers for our files that share no code with the writers."""

import json
import struct

import numpy as np

import craton as ct

ATTRIBUTES = ("positions", "normals", "uvs", "colors")


def hills(columns=9, rows=6, **options):
    """Uneven ground made of exact arithmetic, so that it is the same on every machine."""
    z, x = np.mgrid[:rows, :columns]
    heights = (x * x * 7 + z * 13 + x * z * 3) % 17 / 16
    return ct.Heightmap(heights, spacing=(1.5, 0.7)).to_mesh(**options)


def arrays_of(mesh):
    """The arrays that a mesh has, by name."""
    named = {name: getattr(mesh, name) for name in (*ATTRIBUTES, "indices")}
    return {name: array for name, array in named.items() if array is not None}


def read_glb(data):
    """The first primitive's arrays, under the names that a mesh gives them."""
    magic, version, size, json_size, kind = struct.unpack_from("<4sIII4s", data)
    assert (magic, version, size, kind) == (b"glTF", 2, len(data), b"JSON")
    document = json.loads(data[20 : 20 + json_size])

    def read(index):
        accessor = document["accessors"][index]
        start = 28 + json_size + document["bufferViews"][accessor["bufferView"]]["byteOffset"]
        dtype = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3, "VEC4": 4}[accessor["type"]]
        return np.frombuffer(data, dtype, accessor["count"] * width, start).reshape(-1, width)

    primitive = document["meshes"][0]["primitives"][0]
    names = dict(zip(("POSITION", "NORMAL", "TEXCOORD_0", "COLOR_0"), ATTRIBUTES, strict=True))
    arrays = {names[name]: read(index) for name, index in primitive["attributes"].items()}
    return arrays | {"indices": read(primitive["indices"]).reshape(-1, 3)}


def read_obj(text):
    """The words after each tag, a list for each line."""
    lines = {}
    for line in text.splitlines():
        tag, *words = line.split()
        lines.setdefault(tag, []).append(words)
    return lines
