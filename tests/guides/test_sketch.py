"""Pictures as people paint and save them give the guides that were meant."""

import io
import json
import warnings

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from matplotlib.figure import Figure
from matplotlib.path import Path
from PIL import Image, ImageDraw

import craton as ct
from craton import guides as g
from support.common import ROOT
from support.sketches import (
    FOREST,
    LAKE,
    LAND,
    RIDGE,
    RIVER,
    ROAD,
    SEA,
    SITE,
    SIZE,
    VILLAGE,
    Sketch,
    as_jpeg,
    blurred,
    gap,
    kinds,
    of_kind,
    outline_gap,
    ring,
)

COAST = {SEA: "sea", LAND: "land"}
LEGEND = COAST | {
    LAKE: "lake",
    RIVER: "river",
    FOREST: "forest",
    RIDGE: "ridge",
    ROAD: "road",
    VILLAGE: "village: Ashby",
    SITE: "site: arena",
}
SHORE = ring((0, 0), 1200)
STREAM = [(-200, -600), (0, -200), (-100, 300), (0, 1200)]
HIGHWAY = [(-700, 500), (-300, 550), (300, 450), (700, 300)]
CREST = [(-800, -400), (-400, -850), (200, -900)]


def read(picture, legend):
    return g.from_sketch(getattr(picture, "picture", picture), legend, size=SIZE)


def island(paper=SEA, pixels=300):
    return Sketch(paper, pixels).disc(LAND, (0, 0), 1200)


def everything(paper=SEA):
    sketch = island(paper).disc(LAKE, (550, -350), 200).disc(FOREST, (-650, 50), 250)
    sketch.line(RIDGE, CREST, 60).line(RIVER, [*STREAM, (0, 1300)]).line(ROAD, HIGHWAY)
    return sketch.disc(VILLAGE, (700, 300), 90).disc(SITE, (400, 850), 100)


def check_everything(guides, metres=30):
    assert kinds(guides) == ["land", "ridge", "lake", "river", "paint", "village", "site", "road"]
    land, ridge, lake, river, forest, village, site, road, frame = guides
    assert outline_gap(land.outline, SHORE) < metres
    assert not land.holes
    assert outline_gap(lake.outline, ring((550, -350), 200)) < metres
    assert outline_gap(forest.outline, ring((-650, 50), 250)) < metres
    for line, drawn in (ridge, CREST), (river, STREAM), (road, HIGHWAY):
        assert gap(line.points, drawn) < metres + 15
    assert river.points[-1][1] > 1150
    assert (village.name, site.name, forest.name, frame.size) == ("Ashby", "arena", "forest", SIZE)
    assert [*village.at, *site.at, site.radius] == pytest.approx([700, 300, 400, 850, 100], abs=15)


def with_grain(picture):
    noise = np.random.default_rng(1).normal(0, 5, (picture.height, picture.width, 3))
    return np.clip(np.asarray(picture.convert("RGB")) + noise, 0, 255).astype(np.uint8)


def with_specks(picture):
    random = np.random.default_rng(2)
    for color in list(LEGEND) * 8:
        ImageDraw.Draw(picture).point(random.integers(0, 300, 2).tolist(), color)
    return picture


@pytest.mark.parametrize(
    "spoil",
    [
        lambda picture: picture,
        as_jpeg,
        lambda picture: blurred(picture, 1.3),
        lambda picture: as_jpeg(blurred(picture, 1), 75),
        lambda picture: np.asarray(picture)[..., :3] * 0.92 + (16, 4, 12),
        lambda picture: picture.convert("RGB").quantize(32),
        lambda picture: picture.convert("CMYK"),
        lambda picture: np.asarray(picture).astype(">u2") * 257,
        lambda picture: np.asarray(picture) / 255,
        with_grain,
        with_specks,
    ],
    ids=[
        "clean",
        "jpeg",
        "soft",
        "soft-jpeg",
        "off",
        "palette",
        "cmyk",
        "16-bit",
        "floats",
        "grain",
        "specks",
    ],
)
def test_every_kind_lies_within_three_pixels_of_where_it_was_painted(spoil):
    check_everything(read(spoil(everything().picture), LEGEND))


@pytest.mark.parametrize("paper", ["white", "#eadfc0", "black", (255, 0, 0, 0)])
def test_bare_paper_round_land_is_sea(paper):
    legend = {color: kind for color, kind in LEGEND.items() if kind != "sea"}
    check_everything(read(everything(paper), legend))


def test_bare_paper_is_land_where_only_sea_is_painted():
    (land, _) = read(Sketch().disc("white", (0, 0), 1200), {SEA: "sea"})
    assert outline_gap(land.outline, SHORE) < 15


def test_an_outline_that_was_not_filled_in_is_an_island_and_a_thick_ring_an_atoll():
    (land, _) = read(Sketch("white").line(LAND, SHORE), {LAND: "land"})
    assert not land.holes
    (atoll, _) = read(island("white").disc("white", (0, 0), 700), {LAND: "land"})
    assert outline_gap(atoll.holes[0], ring((0, 0), 700)) < 15


def test_the_default_legend_takes_the_colours_that_people_pick():
    sketch = Sketch("dodgerblue").disc("limegreen", (0, 0), 1200).disc("darkgreen", (-650, 50), 250)
    sketch.disc("skyblue", (550, -350), 200).line("blue", STREAM).line("saddlebrown", CREST, 60)
    sketch.line("orange", HIGHWAY).disc("red", (700, 300), 90).disc("purple", (400, 850), 100)
    assert kinds(read(sketch, None)) == kinds(read(everything(), LEGEND))


@pytest.mark.parametrize("softness", [0, 2, 8])
@pytest.mark.parametrize("middle", ["lake", "river", "village", "marsh"])
def test_a_blend_of_two_colours_is_never_a_third(middle, softness):
    with pytest.warns(ct.CratonWarning, match=rf"'#448888' \({middle}\) is nowhere"):
        guides = read(blurred(island().picture, softness), COAST | {"#448888": middle})
    assert kinds(guides) == ["land"]
    assert outline_gap(guides[0].outline, SHORE) < 15


def test_a_picture_in_black_and_white_may_be_a_little_grey():
    picture = as_jpeg(Sketch("#fafafa").disc("#121212", (0, 0), 1200).picture)
    land, _ = read(picture.convert("L"), {"#000": "land", "#fff": "sea"})
    assert outline_gap(land.outline, SHORE) < 15


def test_a_band_that_was_painted_between_two_colours_stays():
    sketch = Sketch().disc("#448888", (0, 0), 1300).disc(LAND, (0, 0), 1200)
    _, marsh, _ = read(blurred(sketch.picture, 1), COAST | {"#448888": "marsh"})
    assert outline_gap(marsh.holes[0], SHORE) < 15


@pytest.mark.parametrize("save", [lambda picture: picture, as_jpeg])
@pytest.mark.parametrize("pencil", ["black", "#555555"])
def test_pencil_outlines_and_lettering_change_nothing(pencil, save):
    sketch = everything().line(pencil, SHORE, 12).line(pencil, ring((550, -350), 200), 8)
    sketch.text(pencil, (-500, 700), "Old Moor").text(pencil, (850, -1400), "SEA")
    check_everything(read(save(sketch.picture), LEGEND), metres=35)


@pytest.mark.parametrize(("width", "save"), [(8, lambda picture: picture), (20, as_jpeg)])
def test_a_hairline_is_followed(width, save):
    sketch = save(island().line(ROAD, HIGHWAY, width).line(RIVER, STREAM, width).picture)
    _, river, road, _ = read(sketch, COAST | {ROAD: "road", RIVER: "river"})
    assert gap(river.points, STREAM) < 40
    assert gap(road.points, HIGHWAY) < 40


def test_a_stroke_is_whole_across_gaps_and_under_other_paint():
    sketch = island().line(ROAD, [(-900, 0), (900, 0)]).disc(SITE, (500, 0), 130)
    for x in -600, -300, 0:
        sketch.line(LAND, [(x, -50), (x, 50)], 60)
    (road,) = of_kind(read(sketch, COAST | {ROAD: "road", SITE: "site"}), "road")
    assert gap(road.points, [(-900, 0), (900, 0)]) < 30


@pytest.mark.parametrize(("blue", "legend"), [(SEA, {SEA: "water"}), (LAKE, {LAKE: "lake"})])
def test_a_thin_stroke_of_still_water_is_a_river_that_runs_to_the_sea(blue, legend):
    inflow, outflow = [(-700, -600), (-141, -141)], [(0, 200), (200, 700), (0, 1200)]
    sketch = island().disc(blue, (0, 0), 200).line(blue, [*inflow, (0, 0), *outflow, (0, 1220)])
    sketch.line(ROAD, [(-500, 600), (600, 600)], 50)
    guides = read(sketch, {ROAD: "road"} | COAST | legend)
    assert kinds(guides) == ["land", "lake", "river", "river", "road"]
    assert outline_gap(guides[0].outline, SHORE) < 35
    assert outline_gap(guides[1].outline, ring((0, 0), 200)) < 45  # A river's width and a pixel.
    for river, drawn in zip(guides[2:4], [inflow, outflow], strict=True):
        assert gap(river.points, drawn) < 45
        assert river.points[-1] == pytest.approx(drawn[-1], abs=45)


def test_a_strait_and_a_pointed_bay_are_sea():
    sketch = island().line(SEA, [(0, -1300), (0, 1300)], 60)
    sketch.area(SEA, [(300, 0), (1300, -200), (1300, 200)])
    assert kinds(read(sketch, COAST)) == ["land", "land"]


def test_rivers_come_before_their_tributaries_and_roads_go_straight_through():
    branch = [(600, -100), (-100, 300)]
    sketch = island().line(RIVER, STREAM).line(RIVER, branch)
    _, main, tributary, _ = read(sketch, COAST | {RIVER: "river: Ouse"})
    assert (main.name, tributary.name) == ("Ouse", None)
    assert gap(main.points, STREAM) < 35
    assert tributary.points[-1] == pytest.approx(branch[-1], abs=35)

    drawn = [[(-900, 0), (900, 0)], [(-300, -700), (-300, 700)], [(400, 0), (500, 800)]]
    for line in drawn:
        sketch.line(ROAD, line)
    roads = of_kind(read(sketch, COAST | {RIVER: "ignore", ROAD: "road"}), "road")
    assert len(roads) == 3
    assert all(min(gap(road.points, line) for road in roads) < 35 for line in drawn)


def test_a_ring_road_is_closed():
    (road,) = of_kind(read(island().line(ROAD, ring((0, 0), 600)), COAST | {ROAD: "road"}), "road")
    assert road.points[0] == road.points[-1]
    assert gap(road.points, ring((0, 0), 600)) < 25


def test_blobs_are_places_with_sizes():
    sketch = island().disc(VILLAGE, (-600, 0), 50).disc(VILLAGE, (0, 600), 110)
    sketch.disc(RIDGE, (500, -300), 200).disc(SITE, (500, -300), 60)
    sketch.line(SITE, ring((-300, -600), 150), 25)
    legend = COAST | {VILLAGE: "village: Ashby", RIDGE: "ridge", SITE: "site: keep"}
    _, hill, hamlet, town, wide, narrow, _ = read(sketch, legend)
    assert (hill.kind, *hill.at, hill.radius) == pytest.approx(("peak", 500, -300, 200), abs=20)
    assert (hamlet.name, town.name, wide.name, narrow.name) == (None, "Ashby", "keep", "keep 2")
    assert hamlet.houses < 12 < 30 < town.houses
    assert [wide.radius, narrow.radius] == pytest.approx([160, 60], abs=15)


@pytest.mark.parametrize("box", [(0, 75, 300, 225), (75, 0, 225, 300)])
def test_a_canvas_of_any_shape_is_centred_and_not_stretched(box):
    land, _ = read(Sketch().disc(LAND, (100, -50), 600).picture.crop(box), COAST)
    assert outline_gap(land.outline, ring((100, -50), 600)) < 15


def test_land_that_runs_off_the_picture_runs_off_the_map():
    mainland = Sketch().area(LAND, [(-1600, -1600), (0, -1600), (0, 1600), (-1600, 1600)])
    land, _ = read(mainland.picture.crop((0, 100, 300, 200)), COAST)
    corners = [(-1550, -1550), (-1550, 1550), (-200, 1550), (200, 1400), (200, 0)]
    assert Path(land.outline).contains_points(corners).tolist() == [True] * 3 + [False] * 2


def test_a_single_pixel_counts_in_pixel_art():
    art = Image.new("RGB", (30, 30), SEA)
    ImageDraw.Draw(art).rectangle((5, 5, 24, 24), LAND)
    art.putpixel((20, 10), (0xDD, 0x22, 0x22))
    assert of_kind(read(art, COAST | {VILLAGE: "village"}), "village")[0].at == (550, -450)


@pytest.mark.unsanitized
def test_a_picture_that_must_be_reduced_keeps_its_place():
    wide = Image.new("RGB", (4101, 300), SEA)
    ImageDraw.Draw(wide).ellipse((3000, 50, 3200, 250), LAND)
    land, _ = g.from_sketch(wide, COAST, size=4101)
    assert outline_gap(land.outline, ring((1050, 0.5), 100)) < 10


def test_files_are_read_as_a_viewer_shows_them(tmp_path):
    picture = Sketch().disc(LAND, (500, -300), 600).picture.convert("RGB")
    turned = Image.Exif()
    turned[0x0112] = 6
    picture.transpose(Image.Transpose.ROTATE_90).save(tmp_path / "phone é.JPG", exif=turned)
    indexed = picture.quantize(8)
    indexed.save(tmp_path / "clear.gif", transparency=indexed.getpixel((0, 0)))
    grey = np.where(np.asarray(picture)[..., 1] > 136, 0x4000, 0xA000).astype(np.uint16)
    Image.fromarray(grey).save(tmp_path / "grey.png")
    for name, legend in {
        "phone é.JPG": COAST,
        "clear.gif": {LAND: "land"},
        "grey.png": {"#404040": "land", "#a0a0a0": "sea"},
    }.items():
        land, _ = read(tmp_path / name, legend)
        assert outline_gap(land.outline, ring((500, -300), 600)) < 20, name


@pytest.mark.parametrize(
    "legend",
    [
        {"#36C": "Sea", " #55AA44 ": " LAND "},
        {"#36C\xa0": "\xa0sea", "#55AA44": "land \xa0"},
        {"3366cc": "ocean", "5a4": {"kind": "island"}},
        {"Blue": "water", "green": "land"},
        {"royalblue": "sea", "ForestGreen": "land"},
        {(51, 102, 204): "sea", 0x55AA44: "land"},
    ],
)
def test_a_legend_may_be_spelt_in_many_ways(legend):
    assert read(island(), legend) == read(island(), COAST)


def test_a_legends_file_has_its_models_beside_it(tmp_path):
    ct.shapes.box().save(tmp_path / "keep.glb")
    site = {"kind": "site: keep", "model": "keep.glb", "road": True, "radius": 40}
    (tmp_path / "legend.json").write_text(json.dumps(COAST | {SITE: site}), "utf-8-sig")
    sketch = island().disc(SITE, (0, 0), 90)
    for legend in tmp_path / "legend.json", COAST | {SITE: site | {"model": tmp_path / "keep.glb"}}:
        keep = read(sketch, legend)[1]
        assert keep.replace(at=(0, 0), model=None) == g.Site(
            "keep", at=(0, 0), radius=40, road=True
        )
        (tmp_path / "held.glb").write_bytes(keep.model)
        assert len(ct.read_mesh(tmp_path / "held.glb").indices) == len(ct.shapes.box().indices)


def test_what_was_left_out_or_guessed_is_warned_of_by_colour_and_place():
    with pytest.warns(ct.CratonWarning, match=r"#ff00ff at pixel \((199|200), (119|120)\)"):
        land, _ = read(island().disc("magenta", (500, -300), 200), COAST)
    assert not land.holes
    with pytest.warns(ct.CratonWarning, match=r"#ff5a50 at pixel .* taken for .*'#b01010'"):
        guides = read(island().disc("#ff5a50", (0, 0), 100), COAST | {"#b01010": "village"})
    assert kinds(guides) == ["land", "village"]
    with pytest.warns(
        ct.CratonWarning, match=r"one spawn point, so the one at \((499|500), -?[01]\)"
    ):
        read(island().disc(SITE, (0, 0), 90).disc(SITE, (500, 0), 60), COAST | {SITE: "spawn"})
    with (
        pytest.warns(ct.CratonWarning, match="no more than specks"),
        pytest.warns(ct.CratonWarning, match="a dot at pixel .* of a road"),
    ):
        read(island().disc(ROAD, (0, 0), 90), COAST | {ROAD: "road"})


@pytest.mark.parametrize(
    ("legend", "message"),
    [
        ({"#36c": "lake"}, "ambiguous: '#3366cc' .sea. and '#36c' .lake. are the same"),
        ({"#3468ca": "lake"}, "too alike"),
        ({"sea": "blue"}, "'sea': that is not a colour"),
        ({"red": "vilage"}, "did you mean 'village'"),
        ({"red": "castle"}, "write 'site: castle'"),
        ({"red": 3}, "expected a kind"),
        ({"red": {"kind": "village", "huoses": 3}}, "did you mean 'houses'"),
        ({"red": {"kind": "village", "houses": -3}}, "houses must be"),
        ({"red": {"kind": "village", "houses": float("nan")}}, "'red' cannot be read"),
    ],
)
def test_a_bad_legend_is_refused(legend, message):
    with pytest.raises(ct.CratonError, match=message):
        read(island(pixels=60).disc("red", (0, 0), 200), COAST | legend)


def test_a_bad_picture_is_refused(tmp_path):
    file = io.BytesIO()
    Image.new("1", (8193, 8)).save(file, "PNG")
    (tmp_path / "wide.png").write_bytes(file.getvalue()[:60])
    with pytest.raises(ct.LimitError, match="8193 x 8 pixels is past the limit of 8192"):
        g.from_sketch(tmp_path / "wide.png")
    island().picture.save(tmp_path / "cut.png")
    (tmp_path / "cut.png").write_bytes((tmp_path / "cut.png").read_bytes()[:2000])
    with pytest.raises(ct.FormatError, match=r"cut\.png' is damaged or cut off"):
        g.from_sketch(tmp_path / "cut.png")
    with pytest.raises(ct.MissingFileError):
        g.from_sketch(tmp_path / "absent.png")
    with pytest.raises(ct.ArgumentError, match="nothing in the sketch"):
        read(Sketch("white"), None)
    with pytest.raises(ct.ArgumentError, match="all sea"):
        read(Sketch(), None)


@settings(max_examples=15)
@given(st.integers(0, 2**32), st.integers(2, 40), st.integers(2, 40), st.sampled_from([1, 3, 6]))
def test_any_scribble_gives_guides_that_are_well_formed(seed, width, height, zoom):
    colors = np.array([list(bytes.fromhex(color[1:])) for color in LEGEND], np.uint8)
    cells = np.random.default_rng(seed).integers(0, len(colors), (height, width))
    cells[0, 0] = 1
    with warnings.catch_warnings():
        warnings.simplefilter("ignore", ct.CratonWarning)
        try:
            guides = read(colors[cells.repeat(zoom, 0).repeat(zoom, 1)], LEGEND)
        except ct.ArgumentError as error:
            assert "all sea" in str(error)  # noqa: PT017
            return
    assert g.from_json(g.to_json(guides)) == guides


def test_a_world_takes_the_sketchs_size_or_says_that_it_has_another():
    guides = g.from_sketch(island(pixels=60).picture, COAST, size=900)
    world = ct.World.landform(resolution=33, guides=guides)
    assert world.size == (900, 900)
    assert world.replace(guides=[guides[0], g.Frame(1200)]).size == (1200, 1200)
    with pytest.warns(ct.CratonWarning, match=r"guides\[1\] \(frame\).* 900 m .* 2000 m"):
        ct.World.landform(resolution=33, size=2000, guides=guides)


def test_the_example_is_read_with_no_warning():
    folder = ROOT / "examples" / "sketch"
    guides = g.from_sketch(folder / "crescent.jpg", folder / "legend.json")
    assert " ".join(kinds(guides)) == (
        "land land ridge peak lake river river paint village site site road"
    )


def test_guides_are_laid_over_the_map_where_they_were_drawn():
    mask = np.zeros((20, 20), bool)
    mask[12:16, 4:8] = True
    guides = [g.Ridge([(-300, -250), (300, -250)]), g.Site("keep", at=(250, 250), radius=80)]
    plain = ct.Heightmap(np.full((33, 33), 20), spacing=1000 / 32)
    world = ct.World.landform(plain, guides=[*guides, g.Paint("marsh", mask)]).add_water()
    bare, marked = (np.asarray(world.preview(1000, guides=shown)) for shown in (False, True))
    assert marked[250, 500].tolist() == [0xFF, 0xE0, 0x30]
    assert marked[750, 830].tolist() == [0xFF, 0x50, 0xD0]
    assert marked[700, 200].tolist() == [0x90, 0xFF, 0x60]
    assert (bare != marked).any(axis=2).mean() < 0.02
    assert bare[750, 750].min() > bare[750, 600].min() + 30  # The site is pale.

    ax = world.plot(Figure().subplots(), guides=True)
    labels = [text.get_text() for text in ax.get_legend().get_texts()]
    assert labels == ["ridge guide", "site guide", "paint guide", "site"]
    assert [text.get_text() for text in ax.texts] == ["keep"]
    assert ax.get_xlim() == (-500, 500)
