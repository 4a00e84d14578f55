"""The ways to spoil one argument of a valid call."""

import math
import sys
from fnmatch import fnmatchcase
from functools import reduce
from typing import NamedTuple

from arguments.headers import ENUMS, rows_of, size_of
from arguments.samples import AWKWARD
from craton._core.library import ffi, lib

FLOAT_MAX = 3.4e38
NOT_FINITE = [math.nan, math.inf, -math.inf]
INT32 = [0, -1, 2**31 - 1, -(2**31)]
# No array can be this long. The last wraps round to 8 when it is multiplied by 8.
IMPOSSIBLE_COUNTS = [2**64 - 1, 2**63, 2**61 + 1]
NUMBERS = {
    "double": [0, -1, 5e-324, 1e9, 1e30, sys.float_info.max, -1e300, *NOT_FINITE],
    "float": [0, -1, 1e-45, FLOAT_MAX, -FLOAT_MAX, *NOT_FINITE],
    "int32_t": INT32,
    "int64_t": [0, -1, 2**40, 2**63 - 1, -(2**63)],
    "uint8_t": [0, 255],
    "uint32_t": [0, 1, 2**31, 2**32 - 1],
    "uint64_t": [0, 2**32, 2**64 - 1],
    "size_t": [0, 1, *IMPOSSIBLE_COUNTS],
}
TEXTS = {"empty": b"", "long": b"x" * 5000, "not UTF-8": b"\xff\xc0%s%n", "two lines": b"a\nb"}

# Patterns of "function.argument" that the headers allow. All other such values must be refused.
MAY_BE_NULL = [
    "guides_from_sketch.legend",
    "*.material",
    "*.transform",
    "*.palette",
    "*.density",
    "*.mask",
    "*_surface.normals",
    "context_create.hooks*",
    "endless_world_chunk.previous",
    "endless_world_places.kind",
    "field_at.[xyz]",
    "field_grid*.start",
    "field_grid*.step",
    "function_to_mesh.user",
    "graph_apply.name",
    "graph_parameter.fallback",
    "graph_*.inputs.graph",
    "graph_*.parameters.graph",
    "heightmap_create.heights",
    "heightmap_decode.name",
    "heightmap_save.range",
    "heightmap_scatter.area",
    "heightmap_set_voids.voids",
    "image_texture_create.name",
    "mesh_create.indices",
    "mesh_set_materials.indices",
    "pbr_material_create.name",
    "pbr_material_create.textures",
    "scene_set_extras.json",
    "mesh_merge.transforms",
    "mesh_refresh_normals.moved",
    "path_grid_find_path.cells",
    "path_grid_find_path.cost",
    "scene_add*.name",
    "scene_add*.node",
    "scene_add.mesh",
    "scene_decode.name",
    "scene_decode.side_files*",
    "scene_set_name.name",
    "scene_set_mesh.mesh",
    "scene_*_collider.mesh",
    "scene_*_collider.heightmap",
    "shape_tube.radii",
    "style_*.files*",
    "*_surface.heights",
    "tile_map_create.tiles",
    "tile_map_to_costs.tile_costs",
    "window_update.changed",
    "world_*.changes.*",
    "world_camera.scene",
    "world_save_with_scene.scene",
    "world_check_memory.heightmap",
]
MAY_BE_NAN = ["*.nodata"]
MAY_BE_INFINITE = ["*.nodata", "*.costs", "*.tile_costs", "heightmap_scatter.area"]


class Spoiled(NamedTuple):
    """`value` goes to `path`: a parameter's name, then indices and members within it."""

    path: tuple
    value: object
    shown: str
    is_refused: bool = False
    names: str = ""  # What the message must hold.

    def __str__(self):
        steps = (f"[{step}]" if isinstance(step, int) else f".{step}" for step in self.path[1:])
        return f"{self.path[0]}{''.join(steps)} = {self.shown}"

    def apply(self, call):
        value = self.value
        if callable(value) and not isinstance(value, ffi.CData):
            value = value(call)
        *way, last = self.path
        holder = reduce(_step_into, way, call.arguments)
        if isinstance(last, int) or not way:
            holder[last] = value
        else:
            setattr(holder, last, value)
        return call


def _step_into(holder, step):
    return (
        holder[step] if isinstance(step, int) or isinstance(holder, dict) else getattr(holder, step)
    )


def _allowed(patterns, function, path):
    name = ".".join([function, *(step for step in path if isinstance(step, str))])
    return any(fnmatchcase(name, pattern) for pattern in patterns)


def _is_refused(function, path, kind, value):
    if math.isnan(value):
        return not _allowed(MAY_BE_NAN, function, path)
    if math.isinf(value):
        return not _allowed(MAY_BE_INFINITE, function, path)
    return value in IMPOSSIBLE_COUNTS and path[-1] != "index" and kind == "size_t"


def _within(function, path, kind):
    """Each number and pointer in a value of the cffi type `kind`. Of an array, its two ends."""
    if kind.kind == "primitive":
        for value in NUMBERS[kind.cname]:
            yield Spoiled(path, value, repr(value), _is_refused(function, path, kind.cname, value))
    elif kind.kind == "array":
        for index in sorted({0, kind.length - 1}):
            yield from _within(function, (*path, index), kind.item)
    elif kind.kind == "struct":
        for name, member in kind.fields:
            yield from _within(function, (*path, name), member.type)
    else:
        yield Spoiled(path, ffi.NULL, "NULL", not _allowed(MAY_BE_NULL, function, path))


def outside(row):
    """Values that an option's row forbids, from the nearest to the farthest."""
    if row.type == lib.CRATON_OPTION_SEED:
        return []
    if row.type == lib.CRATON_OPTION_DOUBLE:
        values = [
            math.nextafter(row.min, -math.inf),
            math.nextafter(row.max, math.inf),
            *NOT_FINITE,
        ]
    elif row.type == lib.CRATON_OPTION_COLOR:
        values = [2**24, 2**32 - 1]
    else:
        values = [value for value in (int(row.min) - 1, int(row.max) + 1, *INT32) if value < 2**31]
    return [
        value
        for value in values
        if not row.min <= value <= row.max and not (row.optional and value == row.defaults[0])
    ]


def _cut_to(name, size):
    """The struct of an older header, in memory that ends where it does."""

    def cut(call):
        if call.function.name.endswith("_options_init"):
            call.arguments["size"] = size
        call.kept = ffi.new("char[]", size)
        ffi.memmove(call.kept, call.arguments[name], size)
        ffi.cast("uint32_t *", call.kept)[0] = size
        return ffi.cast(call.parameters[name].type, call.kept)

    return cut


def _options(parameter):
    name, whole = parameter.name, size_of(parameter.base)
    is_read = not parameter.is_writable
    yield Spoiled((name,), ffi.NULL, "NULL")
    for size in (0, 3, whole + 8, 2**32 - 1):
        yield Spoiled((name, 0, "struct_size"), size, str(size), is_read, "size" if is_read else "")
    for size in sorted({4, whole - 8, whole - 1} - {0}):
        yield Spoiled((name,), _cut_to(name, size), f"the first {size} bytes")
    for option, row in rows_of(parameter.topic).items() if is_read else ():
        path = (name, 0, option, row.count - 1) if row.count > 1 else (name, 0, option)
        for value in outside(row):
            yield Spoiled(path, value, repr(value), True, option)


def _zeroed(name):
    return lambda call: ffi.new(ffi.typeof(call.arguments[name]), len(call.arguments[name]))


def _is_input_array(parameter, value):
    is_read = not parameter.is_writable or parameter.base == "random"
    return is_read and "*" in parameter.type and ffi.typeof(value).kind == "array"


def spoilings(call):
    function = call.function.name
    for name, parameter in call.parameters.items():
        path, valid = (name,), call.arguments[name]
        if parameter.topic:
            yield from _options(parameter)
            continue
        if parameter.type in ENUMS:
            for value in (-1, len(ENUMS[parameter.type]), 2**31 - 1, -(2**31)):
                yield Spoiled(path, value, str(value), True)
            for value, shown in enumerate(ENUMS[parameter.type]):
                yield Spoiled(path, value, shown)
            continue
        yield from _within(function, path, ffi.typeof(parameter.type))
        if parameter.is_handle:
            for shown, make in AWKWARD.get(parameter.base, {}).items():
                yield Spoiled(path, lambda call, make=make: make(call.shop), shown)
        elif isinstance(valid, bytes):
            has_length = {"size", "length"} & call.parameters.keys() and name != "name"
            for shown, text in TEXTS.items():
                yield Spoiled(path, text.ljust(len(valid), b"\0") if has_length else text, shown)
        elif _is_input_array(parameter, valid):
            yield Spoiled(path, _zeroed(name), "all zeros")
            for index in sorted({0, len(valid) - 1}):
                yield from _within(function, (name, index), ffi.typeof(valid).item)
