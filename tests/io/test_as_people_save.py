"""Files as editors, spreadsheets and Windows save them read as clean ones do, or are explained."""

import base64
import codecs
import json
import os
import re
import sys

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton.cli import main
from support.common import assert_same_bits
from support.worlds import STAGES

FORMS = {
    "bom": lambda text: text.encode("utf-8-sig"),
    "crlf": lambda text: text.replace("\n", "\r\n").encode(),
    "cr": lambda text: text.replace("\n", "\r").encode(),
    "utf-16": lambda text: codecs.BOM_UTF16_LE + text.replace("\n", "\r\n").encode("utf-16-le"),
    "utf-16-be": lambda text: codecs.BOM_UTF16_BE + text.encode("utf-16-be"),
    "tabs": lambda text: text.replace(" ", "\t").encode(),
    "indented": lambda text: text.replace("\n", " \t\n\t ").encode(),
    "blank ends": lambda text: f"\n\n{text}\n \n".encode(),
    "no last line end": lambda text: text.rstrip().encode(),
}
each_form = pytest.mark.parametrize("form", FORMS)
FOREIGN = {"utf-16-le": "UTF-16", "utf-16-be": "UTF-16", "utf-32": "UTF-32", "utf-32-be": "UTF-32"}

LAND = {
    "nodes": [{"id": "a", "op": "noise", "seed": "Höhe山🌋", "frequency": 0.25}],
    "output": "a",
}
LINK = {"name": "geometry", "targetBlockId": 1, "targetConnectionName": "geometry"}
BOX = {"name": "size", "valueType": "number", "value": 0.25}
TERRAIN = ct.Terrain(ct.Field.from_json({"kind": "field", "version": 1, **LAND}), 0.25, 2)
RECIPES = {
    "field": (ct.Field, {"kind": "field", "version": 1, **LAND}),
    "terrain": (ct.Terrain, json.loads(TERRAIN.to_json())),
    "graph": (ct.Graph, json.loads(ct.nodes.box(size=0.25).to_json())),
    "babylon": (
        ct.Graph,
        {
            "outputNodeId": 2,
            "blocks": [
                {"customType": "BABYLON.BoxBlock", "id": 1, "name": "Höhe", "inputs": [BOX]},
                {
                    "customType": "BABYLON.GeometryOutputBlock",
                    "id": 2,
                    "inputs": [LINK | {"inputName": "geometry"}],
                },
            ],
        },
    ),
    "world": (
        ct.World,
        {"seed": "Höhe山🌋", "landform": {"resolution": 33}, **dict.fromkeys(STAGES[1:], False)},
    ),
}
each_recipe = pytest.mark.parametrize("kind", RECIPES)

ASC = "ncols 2\nnrows 2\ncellsize 2.5\nNODATA_value -9\n1.5 2\n-9 4.25\n"
PGM = "P2\n# by someone\n2 2\n8\n1 2\n4 8\n"
MAP = "####\n#.+#\n#,,#\n"
OBJ = "v 1 1 1\nv 2.5 1 1\nv 1 3 1\nv 1 1 5\nv 9 9 9\nf 1 3 2\nf 1 2 4\nf 1 4 3\nf 2 3 4\n"
NOTE = '{\n  "kind": "heightmap",\n  "version": 1,\n  "width": 8,\n  "height": 2\n}\n'


def text_of(kind):
    return json.dumps(RECIPES[kind][1], indent=1, ensure_ascii=False) + "\n"


@pytest.fixture
def saved(tmp_path):
    def save(name, content):
        path = tmp_path / name
        path.write_bytes(content.encode() if isinstance(content, str) else content)
        return path

    return save


@pytest.fixture
def command(tmp_path, capsys):
    """The file that a command writes, or else its complaint."""

    def run(*arguments, ending=".GLB"):
        output = tmp_path / f"out{ending}"
        status = main([*map(str, arguments), "-o", str(output)])
        complaint = capsys.readouterr().err
        return output.read_bytes() if status == 0 else complaint

    return run


@each_recipe
@each_form
def test_a_recipe_reads_as_the_clean_one(kind, form, saved):
    reader, recipe = RECIPES[kind]
    expected, data = reader.from_json(recipe).to_json(), FORMS[form](text_of(kind))
    assert reader.load(saved("Höhe 山.JSON", data)).to_json() == expected
    assert reader.from_json(data).to_json() == expected
    if "16" not in form:
        assert reader.from_json(data.decode()).to_json() == expected


@each_recipe
@pytest.mark.parametrize("form", ["bom", "utf-16"])
def test_building_takes_a_recipe_in_any_encoding(kind, form, saved, command):
    data = FORMS[form](text_of(kind))
    size = ["--size", "2"] if kind in ("field", "terrain") else []
    expected = command("build", saved("clean.json", text_of(kind)), *size)
    assert expected[:4] == b"glTF"
    assert command("build", saved("a.JSON", data), *size) == expected
    assert ct.build(data).triangle_count == ct.build(RECIPES[kind][1]).triangle_count


def upper_case_keys(text):
    return re.sub(r'"\w+":', lambda key: key[0].upper(), text)


SLIPS = {
    "no comments": lambda text: "// mine\n" + text,
    "remove the comma after the last item": lambda text: text.removesuffix("\n}\n") + ",\n}",
    "decimal comma": lambda text: re.sub(r"(: \d+)(\.\d+)?(?=,?\n)", r"\1,5", text, count=1),
    "straight double quotes": lambda text: re.sub(r'"(\w+)"', "\u201c\\1\u201d", text),
    "needs straight": lambda text: text.replace('"', "'"),
    "code fence": lambda text: f"```json\n{text}```\n",
    "no-break space": lambda text: text.replace(": ", ":\xa0"),
    "second byte-order mark": lambda text: "\ufeff\ufeff" + text,
    "(KIND|BLOCKS|SEED)'.* '(kind|blocks|seed)": upper_case_keys,
    "cut off": lambda text: text[:-9],
}


@each_recipe
@pytest.mark.parametrize("cause", SLIPS)
def test_a_slip_in_a_recipe_is_named(kind, cause, saved, command):
    path = saved("mine.json", SLIPS[cause](text_of(kind)))
    with pytest.raises(ct.FormatError, match=rf"mine\.json: .*{cause}"):
        RECIPES[kind][0].load(path)
    assert re.fullmatch(rf"craton: error: .*mine\.json: .*{cause}.*\n", command("build", path))


@pytest.mark.parametrize("form", ["crlf", "cr", "utf-16"])
def test_a_slips_place_is_the_one_that_an_editor_shows(form):
    with pytest.raises(ct.FormatError, match="line 3, column 10"):
        ct.Field.from_json(FORMS[form]('{\n\n"山山山": 1 2}'))


def test_a_seed_in_a_windows_code_page_is_not_taken_for_another(saved):
    text = text_of("world").replace("山🌋", "")
    with pytest.raises(ct.FormatError, match=r"line 2, column 12: .*save the file as UTF-8"):
        ct.World.load(saved("a.json", text.encode("cp1252")))


@pytest.mark.parametrize("encoding", FOREIGN)
def test_an_encoding_that_is_not_read_is_named(encoding, saved):
    for read, text in [
        (ct.Field.load, text_of("field")),
        (ct.build, text_of("world")),
        (ct.read_heightmap, ASC),
        (ct.read_heightmap, PGM),
        (ct.TileMap.load, MAP),
    ]:
        with pytest.raises(ct.FormatError, match=f"{FOREIGN[encoding]}.*save it as UTF-8"):
            read(saved("a.json", text.encode(encoding)))


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux takes any bytes as a file's name")
def test_a_recipe_whose_name_is_not_utf8_still_finds_its_heights(tmp_path):
    path = tmp_path / os.fsdecode("Höhe.json".encode("latin-1"))
    ct.Heightmap([[1, 2], [3, 6]]).to_field().save(path)
    assert ct.Field.load(path)(1, 1) == 6


@each_form
def test_text_heightmaps_read_as_clean_ones(form, saved, command):
    data = FORMS[form](ASC)
    for source in data, saved("a.ASC", data), saved("a.txt", data):
        ground = ct.read_heightmap(source)
        assert (ground.heights[~ground.voids].tolist(), ground.spacing) == (
            [1.5, 2, 4.25],
            (2.5, 2.5),
        )
    path = saved("a.PGM", FORMS[form](PGM))
    assert ct.read_heightmap(path).heights.tolist() == [[0.125, 0.25], [0.5, 1]]
    written = command("terrain", path, "--no-preview", ending=".R32")
    assert np.frombuffer(written, "<f4").tolist() == [0.125, 0.25, 0.5, 1]


@pytest.mark.parametrize(
    "data",
    [
        ASC.upper().replace("\n", "\n\n").encode(),
        ASC.replace(".", ",").replace(" ", "\t").encode("utf-16"),
        ASC.replace(" ", "\xa0").encode(),
        ("Höhen\n" + ASC.replace("e ", "e\xa0")).encode("cp1252"),
    ],
)
def test_an_ascii_grid_keeps_its_header_in_any_spelling(data):
    ground = ct.read_heightmap(data)
    assert (ground.heights[~ground.voids].tolist(), ground.spacing) == ([1.5, 2, 4.25], (2.5, 2.5))


def test_commas_that_may_mark_thousands_get_a_warning():
    head = b"ncols 3\nnrows 1\n"
    with pytest.warns(ct.CratonWarning, match="'1,250' was taken as a decimal point"):
        assert ct.read_heightmap(head + b"998 1,125 1,250").heights.tolist() == [[998, 1.125, 1.25]]
    for rest in b"9,5 1,125 1,250", b"0,500 1,125 1,250", b"cellsize 2,5\n9 1,125 1,250":
        assert ct.read_heightmap(head + rest).heights[0, 2] == 1.25
    with pytest.raises(ct.FormatError, match=r"line 3 has '1,125\.5'"):
        ct.read_heightmap(head + b"998 1,125.5 1")


@pytest.mark.parametrize("name", ["a.jpg", "a.JPEG", "a.asc", "a.r16", "a"])
def test_a_png_under_another_name_keeps_its_16_bits(name, tmp_path, command):
    samples = np.array([[1, 258, 65535], [0, 7, 40001]], np.uint16)
    Image.fromarray(samples).save(tmp_path / name, "PNG")
    expected = (samples / 65535).astype(np.float32)
    assert_same_bits(ct.read_heightmap(tmp_path / name).heights, expected)
    assert command("terrain", tmp_path / name, "--no-preview", ending=".r32") == expected.tobytes()


@each_form
def test_a_map_reads_as_the_clean_one(form, saved):
    data = FORMS[form](MAP)
    assert ct.TileMap.load(saved("a.TXT", data)).to_text() == MAP.strip()
    assert ct.TileMap.from_text(data).to_text() == MAP.strip()


def test_a_map_with_gaps_is_explained():
    with pytest.raises(ct.FormatError, match="line 1, column 2 has a tab"):
        ct.TileMap.from_text("#\t#\n#\t.")
    with pytest.raises(ct.FormatError, match="line 2 is blank"):
        ct.TileMap.from_text(MAP.replace("\n", "\n\n"))


@each_form
@pytest.mark.parametrize("ending", ["json", "JSON"])
def test_a_note_gives_the_size_however_it_was_saved(form, ending, saved):
    saved(f"a.r16.{ending}", FORMS[form](NOTE.replace("heightmap", "Heightmap")))
    assert ct.read_heightmap(saved("a.r16", bytes(32))).heights.shape == (2, 8)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (NOTE.replace("2\n", "2,\n"), "comma after the last"),
        (NOTE[:30], "cut off"),
        (NOTE.upper(), "'KIND' must be written 'kind'"),
        (NOTE.replace("1,", "2,"), "version 2"),
        ("", "empty"),
    ],
)
def test_a_damaged_note_is_named_and_the_map_is_not_taken_for_a_square(text, cause, saved):
    note, path = saved("a.r16.json", text), saved("a.r16", bytes(32))
    with pytest.raises(ct.FormatError, match=rf"noted in a\.r16\.json: .*{cause}"):
        ct.read_heightmap(path)
    with pytest.warns(ct.CratonWarning, match="read without its note"):
        assert ct.read_heightmap(path, width=8).heights.shape == (2, 8)
    ct.Heightmap(np.zeros((4, 4))).save(path)
    assert json.loads(note.read_text())["width"] == 4


@pytest.mark.parametrize(
    "data",
    [
        *(form(OBJ) for form in FORMS.values()),
        OBJ.upper(),
        OBJ.replace("v 2.5", "v\t2.5"),
        OBJ.replace("v 2.5", " v 2.5"),
        OBJ.replace("\n", " # 1, 2\n\n"),
        OBJ.replace("f 1 2", "f 1\\\n 2"),
        ("# C:\\Höhe\\\n" + OBJ).encode("cp1252"),
    ],
    ids=[*FORMS, "upper", "one tab", "one indent", "comments", "continued", "code page"],
)
def test_an_obj_loses_no_vertex(data, saved):
    mesh = ct.read_mesh(saved("a.OBJ", data))
    assert (mesh.triangle_count, mesh.volume) == (4, pytest.approx(1.5 * 2 * 4 / 6))


def test_an_obj_that_cannot_be_read_is_explained(saved):
    with pytest.raises(ct.FormatError, match="line 2 has a comma"):
        ct.read_mesh(saved("a.obj", OBJ.replace(".", ",")))
    with pytest.raises(ct.FormatError, match=r"not OBJ text in UTF-8"):
        ct.read_mesh(saved("a.obj", OBJ.encode("utf-16-le")))


@each_form
def test_a_gltf_reads_as_its_glb(form, saved):
    glb = ct.shapes.box(2).to_glb()
    end = 20 + int.from_bytes(glb[12:16], "little")
    document = json.loads(glb[20:end])
    saved("box.bin", glb[end + 8 :])
    inline = "data:application/octet-stream;base64," + base64.b64encode(glb[end + 8 :]).decode()
    for uri in "box.bin", inline:
        document["buffers"][0]["uri"] = uri
        assert (
            ct.read_mesh(saved("a.GLTF", FORMS[form](json.dumps(document, indent=1)))).volume == 8
        )


@pytest.mark.parametrize("name", ["a.GLB", "a.gltf", "a.obj"])
def test_a_glb_is_known_by_its_content(name, saved):
    assert ct.read_mesh(saved(name, ct.shapes.box(2).to_glb())).volume == 8


@pytest.mark.parametrize("form", ["bom", "crlf", "utf-16"])
def test_a_bake_that_version_control_rewrote_is_read_or_mended(form, tmp_path):
    def bake():
        return ct.bake(ct.coordinate("x"), tmp_path, 4, tile=2)

    def resave(name):
        (tmp_path / name).write_bytes(FORMS[form]((tmp_path / name).read_text()))

    bake()
    resave("index.json")
    resave("recipe.json")
    assert ct.Bake(tmp_path).heights(0, 0)[0].tolist() == [0, 1, 2]
    resave("tiles.jsonl")
    with pytest.raises(ct.FormatError, match=r"tiles\.jsonl .* other line ends or encoding"):
        ct.Bake(tmp_path).heights(0, 0)
    assert bake().heights(0, 0)[0].tolist() == [0, 1, 2]
