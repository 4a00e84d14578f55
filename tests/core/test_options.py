import gc
import inspect
import re

import pytest

import craton as ct
from craton._core.arguments import as_color
from craton._core.library import ffi, lib, text_of
from craton._core.option_types import POINTER_TYPES
from craton._core.options import OptionTable

TOPICS = [
    found[1] for name in dir(lib) if (found := re.fullmatch(r"craton_(\w+)_options_table", name))
]


def size_of(row):
    if row.type in (lib.CRATON_OPTION_NUMBERS, lib.CRATON_OPTION_POINTS, lib.CRATON_OPTION_OUTLINE):
        return ffi.sizeof("craton_list")
    if row.type == lib.CRATON_OPTION_RINGS:
        return ffi.sizeof("craton_rings")
    if row.type == lib.CRATON_OPTION_STYLES:
        return ffi.sizeof("craton_styles")
    wide = (lib.CRATON_OPTION_DOUBLE, lib.CRATON_OPTION_SEED)
    return row.count * (8 if row.type in wide else 4) or ffi.sizeof("void *")


@pytest.mark.parametrize("topic", TOPICS)
def test_a_table_describes_its_whole_struct_as_cffi_lays_it_out(topic):
    struct = ffi.typeof(f"craton_{topic}_options")
    table = getattr(lib, f"craton_{topic}_options_table")()
    assert table.size == ffi.sizeof(struct) == sum(ffi.sizeof(f.type) for _, f in struct.fields)
    assert table.size % 8 == 0 or ffi.alignof(struct) == 4
    assert (struct.fields[0][0], struct.fields[0][1].offset) == ("struct_size", 0)

    described = {
        text_of(row.name): (row.offset, size_of(row)) for row in table.options[0 : table.count]
    }
    assert described == {
        name: (member.offset, ffi.sizeof(member.type))
        for name, member in struct.fields
        if name != "struct_size" and not name.startswith("reserved")
    }


@pytest.mark.parametrize("topic", TOPICS)
def test_defaults_are_in_range_unless_they_mean_not_given(topic):
    table = getattr(lib, f"craton_{topic}_options_table")()
    for row in table.options[0 : table.count]:
        for value in row.defaults[0 : row.count]:
            assert (row.min <= value <= row.max) != row.optional, text_of(row.name)


@pytest.mark.parametrize("topic", TOPICS)
def test_init_writes_no_more_than_it_is_told(topic):
    whole = ffi.sizeof(f"craton_{topic}_options")
    for size in range(whole + 1):
        memory = ffi.new("unsigned char[]", b"\xaa" * (whole + 8))
        getattr(lib, f"craton_{topic}_options_init")(ffi.cast("void *", memory), size)
        assert set(memory[size : whole + 8]) == {0xAA}


def test_signatures_show_the_tables_defaults():
    defaults = {name: p.default for name, p in inspect.signature(ct.noise).parameters.items()}
    assert defaults == {
        "type": "simplex",
        "seed": 0,
        "frequency": 0.01,
        "fractal": "none",
        "octaves": 3,
        "lacunarity": 2,
        "gain": 0.5,
        "weighted_strength": 0,
        "pingpong_strength": 2,
        "distance": "euclidean_sq",
        "result": "distance",
        "jitter": 1,
        "period": None,
    }


@pytest.mark.parametrize("color", ["#FF8800", "#f80", 0xFF8800, (1, 0x88 / 255, 0)])
def test_a_color_has_several_spellings(color):
    assert as_color(color, "tint") == 0xFF8800


@pytest.mark.parametrize("color", ["#ff88", "#gg0000", "reddish", (255, 0, 0), (1, 1), -1, None])
def test_a_bad_color_is_named(color):
    with pytest.raises(ct.ArgumentError, match="tint"):
        as_color(color, "tint")


def test_colors_become_linear():
    linear = ffi.new("float[3]")
    lib.craton_color_to_linear(0xFF8005, linear)
    assert list(linear) == pytest.approx([1, 0.2158605, 5 / 255 / 12.92])


def test_a_count_that_is_not_given_is_zero_or_minus_one():
    tables = [getattr(lib, name)() for name in dir(lib) if name.endswith("_options_table")]
    rows = [row for table in tables for row in table.options[0 : table.count]]
    counts = [row for row in rows if row.optional and row.type == lib.CRATON_OPTION_INT]
    assert {(row.min > 0, row.defaults[0]) for row in counts} == {(True, 0), (False, -1)}


def test_a_struct_keeps_alive_what_it_points_to():
    villages, landform = OptionTable("villages"), OptionTable("landform")
    pinned = villages.fill({"at": [(1, 2), (3, 4)]})
    land = landform.fill({"field": ct.constant(5), "heights": ct.Heightmap([[1, 2], [3, 4]])})
    gc.collect()
    assert villages.read(pinned)["at"] == ((1, 2), (3, 4))
    assert landform.read(land)["field"](0, 0) == 5
    assert landform.read(land)["heights"].heights.tolist() == [[1, 2], [3, 4]]


@pytest.mark.parametrize(
    ("kind", "c_type", "good", "bad"),
    [
        ("TEXT", "char **", "Fjörd", 3),
        ("NUMBERS", "craton_list *", (1.5, 2), [[1, 2], [3, 4]]),
        ("OUTLINE", "craton_list *", ((0, 0), (4, 0), (0, 3)), [0, 0, 4, 0]),
    ],
)
def test_text_and_lists_reach_c_and_come_back(kind, c_type, good, bad):
    convert = POINTER_TYPES[getattr(lib, f"CRATON_OPTION_{kind}")]
    member, _referent = convert.to_c(good, "shore")
    stored = ffi.new(c_type, member)
    assert convert.from_c(stored[0]) == good
    with pytest.raises(ct.ArgumentError, match="shore must be"):
        convert.to_c(bad, "shore")
