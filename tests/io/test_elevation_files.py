"""Elevation as GIS programs store it comes out in metres, north up, with its voids marked."""

import gzip
import io
import sys
import zipfile

import numpy as np
import OpenEXR
import pytest
import rasterio
import tifffile
from PIL import Image
from rasterio.transform import Affine

import craton as ct
from craton.cli import main

RAMP = (100 + 3 * np.arange(8) + 10 * np.arange(6)[:, None]).astype(np.float32)
HOLE = np.zeros(RAMP.shape, bool)
HOLE[1:3, 2:5] = True
NORTH_UP = Affine(10, 0, 500_000, 0, -10, 5_000_000)
UTM, IN_US_FEET, US_FOOT = "EPSG:32632", "EPSG:2229", 1200 / 3937


@pytest.fixture(autouse=True)
def _nothing_is_printed(tmp_path, monkeypatch, capfd):
    monkeypatch.chdir(tmp_path)
    yield
    assert capfd.readouterr().err == ""


def write(name, values=RAMP, driver="GTiff", transform=NORTH_UP, crs=UTM, mask=None, **options):
    bands = values.reshape(-1, *values.shape[-2:])
    settings = {key: options.pop(key) for key in ("scales", "offsets", "units") if key in options}
    count, height, width = bands.shape
    shape = width, height, count
    with rasterio.open(name, "w", driver, *shape, crs, transform, bands.dtype, **options) as file:
        for key, value in settings.items():
            setattr(file, key, [value] * count)
        file.write(bands)
        if mask is not None:
            file.write_mask(~mask)
    return name


def assert_reads(source, heights=RAMP, spacing=10, voids=False, atol=1e-4, **options):
    ground = ct.read_heightmap(source, **options)
    np.testing.assert_array_equal(ground.voids, voids)
    np.testing.assert_allclose(ground.heights[~ground.voids], heights[~ground.voids], atol=atol)
    np.testing.assert_allclose(ground.spacing, spacing, rtol=1e-4)
    return ground


def test_scale_and_offset_apply_after_no_data_is_found():
    stored = np.where(HOLE, 7, (RAMP - 50) * 10).astype(np.int16)
    assert_reads(write("a.tif", stored, scales=0.1, offsets=50, nodata=7), voids=HOLE)
    assert_reads(write("b.tif", stored, scales=0.1, offsets=50), voids=HOLE, nodata=7)


@pytest.mark.parametrize(
    ("options", "metres", "spacing"),
    [
        ({"crs": f"{IN_US_FEET}+6360"}, US_FOOT, 10 * US_FOOT),
        ({"crs": f"{IN_US_FEET}+5703"}, 1, 10 * US_FOOT),
        ({"crs": f"{UTM}+8228"}, 0.3048, 10),
        ({"crs": f"{UTM}+5715"}, -1, 10),  # Depths.
        ({"crs": IN_US_FEET, "units": "metre"}, 1, 10 * US_FOOT),
        ({"units": "ft"}, 0.3048, 10),
        ({"units": "Foot_US"}, US_FOOT, 10),
        ({"units": "cm"}, 0.01, 10),
    ],
)
def test_heights_come_out_in_metres(options, metres, spacing):
    transform = Affine(10, 0, 6.5e6 if IN_US_FEET in options.get("crs", "") else 5e5, 0, -10, 2e6)
    ground = assert_reads(write("a.tif", transform=transform, **options), RAMP * metres, spacing)
    assert ground.is_elevation


@pytest.mark.parametrize(
    ("name", "driver"), [("a.tif", "GTiff"), ("a.asc", "AAIGrid"), ("a.bil", "EHdr")]
)
def test_a_file_in_feet_that_names_no_height_unit_is_taken_as_feet_aloud(name, driver):
    write(name, driver=driver, crs=IN_US_FEET, transform=Affine(10, 0, 6.5e6, 0, -10, 2e6))
    with pytest.warns(ct.CratonWarning, match=f"{name} names no unit.*as feet.*height_unit"):
        assert_reads(name, RAMP * US_FOOT, 10 * US_FOOT)
    assert_reads(name, RAMP, 10 * US_FOOT, height_unit="m")
    assert main(["terrain", name, "--height-unit", "ft", "-o", "out.npy", "--no-preview"]) == 0
    assert_reads("out.npy", RAMP * 0.3048, 10 * US_FOOT)


@pytest.mark.parametrize(
    "keys",
    [(1024, 1, 3072, 12345), (1024, 1, 3072, 32632, 4096, 5030), (1024, 2, 2048, 9), (1024, 7)],
)
def test_a_coordinate_system_that_gdal_complains_of_does_not_stop_the_read(keys):
    pairs = np.reshape(keys, (-1, 2)).tolist()
    directory = [1, 1, 1, len(pairs), *(n for key, value in pairs for n in (key, 0, 1, value))]
    tags = [(33550, "d", 3, (10, 10, 0)), (33922, "d", 6, (0, 0, 0, 5e5, 5e6, 0))]
    tifffile.imwrite("a.tif", RAMP, extratags=[*tags, (34735, "H", len(directory), directory)])
    assert_reads("a.tif")


def test_a_coordinate_system_may_be_named_in_a_code_page(tmp_path):
    crs = rasterio.CRS.from_proj4("+proj=tmerc +lon_0=9.5 +x_0=5e5 +ellps=bessel").to_wkt()
    path = tmp_path / write("a.tif", crs=crs.replace("unknown", "HXhe"))
    assert b"HXhe" in path.read_bytes()
    assert_reads(path.read_bytes().replace(b"HXhe", "Höhe".encode("latin-1")))


def test_an_unknown_unit_is_named():
    with pytest.warns(ct.CratonWarning, match="'cubits', so they were taken as metres"):
        assert_reads(write("a.tif", units="cubits"))


@pytest.mark.parametrize("crs", ["EPSG:3857", "ESRI:102100", "EPSG:3395", "ESRI:54004"])
def test_a_mercator_metre_is_half_a_real_one_at_60_degrees(crs):
    north = 8_399_738 if crs in ("EPSG:3857", "ESRI:102100") else 8_362_699
    ground = ct.read_heightmap(write("a.tif", crs=crs, transform=Affine(20, 0, 0, 0, -20, north)))
    assert ground.spacing[0] == ground.spacing[1] == pytest.approx(10.02, abs=0.006)


def test_degrees_become_metres_with_or_without_a_coordinate_system():
    seconds = Affine(1 / 3600, 0, 7, 0, -1 / 3600, 46)
    on_earth = np.array([21.5176, 30.8754])
    assert_reads(write("a.tif", transform=seconds, crs="EPSG:4326"), spacing=on_earth)
    assert_reads(write("b.tif", transform=seconds, crs=None), spacing=on_earth)
    moon = ct.read_heightmap(write("c.tif", transform=seconds, crs="+proj=longlat +R=1737400"))
    assert moon.spacing[1] == pytest.approx(1737400 * np.radians(1 / 3600), rel=0.005)


@pytest.mark.parametrize(
    ("stored", "steps"),
    [
        (RAMP[:, ::-1], (-10, 0, 0, -20)),
        (RAMP[::-1], (10, 0, 0, 20)),
        (RAMP[::-1, ::-1], (-10, 0, 0, 20)),
        (RAMP.T, (0, 10, -20, 0)),
        (np.rot90(RAMP), (0, -10, -20, 0)),
    ],
)
def test_mirrored_and_turned_grids_come_out_north_up(stored, steps):
    transform = Affine(*steps[:2], 5e5, *steps[2:], 5e6)
    assert_reads(write("a.tif", stored, transform=transform), spacing=(10, 20))


def test_every_way_to_mark_a_void_is_seen():
    zeroed = np.where(HOLE, 0, RAMP)
    with_alpha = np.stack([zeroed, 255 * ~HOLE])
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=True):
        write("inner.tif", zeroed, mask=HOLE)
    with rasterio.Env(GDAL_TIFF_INTERNAL_MASK=False):
        write("outer.tif", zeroed, mask=HOLE)
    for name in [
        "inner.tif",
        "outer.tif",
        write("alpha.tif", with_alpha.astype(np.uint8), alpha="yes"),
        write("float_alpha.tif", with_alpha.astype(np.float32), alpha="yes"),
        write("lerc.tif", np.where(HOLE, np.nan, RAMP), compress="lerc", nodata=np.nan),
        write("most.tif", np.where(HOLE, 32767, RAMP).astype(np.int16), nodata=32767),
    ]:
        assert_reads(name, voids=HOLE)


@pytest.mark.parametrize("nodata", [None, float(np.finfo(np.float32).min)])
def test_absent_tiles_are_voids(nodata):
    tiles = {"tiled": True, "blockxsize": 16, "blockysize": 16, "sparse_ok": True}
    with rasterio.open(
        "a.tif", "w", "GTiff", 32, 16, 1, UTM, NORTH_UP, "float32", nodata, **tiles
    ) as f:
        f.write(np.full((16, 16), 1000, np.float32), 1, window=((0, 16), (16, 32)))
    assert_reads("a.tif", np.full((16, 32), 1000), voids=np.tile(np.arange(32) < 16, (16, 1)))
    assert_reads(write("sea.tif", RAMP * 0), RAMP * 0)


def test_the_first_band_holds_the_heights():
    assert_reads(write("a.tif", np.stack([RAMP, RAMP * 0 + 2, RAMP * 0 + 7] * 2)))


def test_a_world_file_gives_the_spacing(tmp_path):
    tifffile.imwrite("a.tif", RAMP)
    Image.fromarray(RAMP[::-1].astype(np.uint8)).save("B.PNG")
    (tmp_path / "a.tfw").write_text("10\n0\n0\n-10\n500005\n4999995\n", "utf-8-sig")
    (tmp_path / "B.PGW").write_text("10\r\n0\r\n0\r\n20\r\n500005\r\n4999995\r\n", "utf-16")
    assert assert_reads("a.tif").is_elevation
    assert not assert_reads("B.PNG", RAMP / 255, (10, 20)).is_elevation
    (tmp_path / "a.tfw").write_text("10\n")
    with pytest.warns(ct.CratonWarning, match=r"a\.tfw does not hold"):
        assert_reads("a.tif", spacing=1)


def test_an_arcinfo_projection_file_names_the_unit_of_height(tmp_path):
    write("a.asc", driver="AAIGrid")
    text = "Projection UTM\nZone 32\nDatum WGS84\nZunits FEET\nUnits METERS\nParameters\n"
    (tmp_path / "a.prj").write_text(text)
    assert_reads("a.asc", RAMP * 0.3048)


def test_a_side_file_that_cannot_be_read_is_named(tmp_path, monkeypatch):
    write("a.asc", driver="AAIGrid")
    (tmp_path / "a.prj").write_text("to do")
    with pytest.warns(ct.CratonWarning, match=r"a\.prj names no known coordinate system"):
        assert_reads("a.asc")
    monkeypatch.setitem(sys.modules, "rasterio", None)
    with pytest.warns(ct.CratonWarning, match=r"a\.prj was not used.*craton\[geo\]"):
        assert_reads("a.asc")


def terragen():
    """Rows from the south. A height is base + sample * scale / 65536, in units of SCAL."""
    chunks = [
        b"TERRAGENTERRAIN SIZE" + np.array([5, 0], "<i2").tobytes(),
        b"XPTS" + np.array([8, 0], "<i2").tobytes() + b"YPTS" + np.array([6, 0], "<i2").tobytes(),
        b"SCAL" + np.full(3, 10, "<f4").tobytes() + b"ALTW" + np.array([64, 0], "<i2").tobytes(),
        np.rint(RAMP[::-1] / 10 * 65536 / 64).astype("<i2").tobytes() + b"EOF ",
    ]
    return b"".join(chunks)


def test_terragen_is_north_up():
    assert not assert_reads(terragen(), atol=0.005).is_elevation


def usgs_dem():
    """Record A, and a record B for each column from south to north, in blocks of 1024 letters."""
    west, south, east, north = 500_000, 4_999_950, 500_070, 5_000_000

    def whole(*numbers):
        return "".join(f"{number:6}" for number in numbers)

    def real(*numbers, width=24):
        return "".join(f"{number:{width}.{width - 9}E}" for number in numbers)

    header = " " * 144 + whole(1, 1, 1, 32) + real(*[0] * 15) + whole(2, 2, 4)
    header += real(west, south, west, north, east, north, east, south, 100, 171, 0)
    header += whole(0) + real(10, 10, 1, width=12) + whole(1, 8)
    columns = [
        whole(1, x + 1, 6, 1) + real(west + 10 * x, south, 0, 100, 171) + whole(*column[::-1])
        for x, column in enumerate(RAMP.T.astype(int))
    ]
    return "".join(record.ljust(1024) for record in (header, *columns))


GIS_FORMATS = [("a.bil", "EHdr"), ("a.flt", "EHdr"), ("a.bsq", "ENVI"), ("a.bt", "BT")]


@pytest.mark.parametrize(("name", "driver"), [*GIS_FORMATS, ("a.xyz", "XYZ"), ("a.dem", "USGSDEM")])
def test_gis_formats_read_also_from_a_zip(name, driver, tmp_path):
    if driver == "USGSDEM":
        (tmp_path / name).write_text(usgs_dem())
    else:
        write(name, driver=driver)
    assert assert_reads(name).is_elevation
    with zipfile.ZipFile("tile.zip", "w", zipfile.ZIP_DEFLATED) as archive:
        for path in tmp_path.glob("a.*"):
            archive.write(path, f"../Höhe 山/{path.name.upper()}")
        archive.writestr(f"__MACOSX/._{name}", "resource fork")
        archive.writestr("browse.jpg", "a picture of it")
    assert_reads("tile.zip")
    assert_reads((tmp_path / "tile.zip").read_bytes())


@pytest.mark.parametrize(("name", "driver"), [*GIS_FORMATS, ("a.tif", "GTiff")])
def test_a_cut_off_raster_is_refused(name, driver, tmp_path):
    path = tmp_path / write(name, driver=driver)
    path.write_bytes(path.read_bytes()[:-40])
    with pytest.raises(ct.FormatError, match=f"^{name}: .*cut off") as raised:
        ct.read_heightmap(name)
    assert "/vsi" not in str(raised.value)


def test_a_packed_tile_keeps_the_latitude_in_its_name(tmp_path):
    tile = (np.arange(1201 * 1201) % 999).astype(">i2").tobytes()
    (tmp_path / "N60E010.hgt").write_bytes(tile)
    (tmp_path / "N60E010.hgt.gz").write_bytes(gzip.compress(tile, 0))
    with zipfile.ZipFile("download.zip", "w") as archive:
        archive.write("N60E010.hgt")
    plain = ct.read_heightmap("N60E010.hgt")
    for name in "N60E010.hgt.gz", "download.zip":
        assert assert_reads(name, plain.heights, plain.spacing).is_elevation


def zipped(**members):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w") as archive:
        for name, content in members.items():
            archive.writestr(name.replace("_", "."), content)
    return file.getvalue()


def test_a_zip_without_one_good_heightmap_is_explained():
    for data, error, words in [
        (zipped(a_tif="", b_tif=""), ct.FormatError, r"2 heightmaps \(a.tif, b.tif\)"),
        (zipped(a_txt=""), ct.FormatError, "no file with the ending"),
        (zipped(a_tif=zipped(b_tif="")), ct.FormatError, "another archive"),
        (zipped(a_asc="ncols 2 nrows 2 1"), ct.FormatError, r"^a\.asc: .*cut off"),
        (zipped(a_bil="1234"), ct.FormatError, r"\.hdr"),
        (zipped(a_asc="ncols 99999 nrows 99999" + " 1" * 2**20), ct.LimitError, "99999 x 99999"),
    ]:
        with pytest.raises(error, match=words):
            ct.read_heightmap(data)


def test_a_raster_past_the_limit_is_refused_by_its_header():
    tiles = {"tiled": True, "blockxsize": 4096, "blockysize": 4096, "sparse_ok": True}
    rasterio.open(
        "a.tif", "w", "GTiff", 40_000, 40_000, 1, UTM, NORTH_UP, "float32", **tiles
    ).close()
    with pytest.raises(ct.LimitError, match="40000 x 40000"):
        ct.read_heightmap("a.tif")


LINES = [f"{5e5 + 10 * x} {5e6 - 10 * z} {h + 0.5}" for (z, x), h in np.ndenumerate(RAMP)]
XYZ = "\n".join(LINES) + "\n"


@pytest.mark.parametrize(
    "data",
    [
        XYZ.encode("utf-8-sig"),
        XYZ.replace("\n", "\r\n").encode("utf-16"),
        XYZ.replace(" ", ",").replace("\n", "\r").encode(),
        XYZ.replace(" ", ", ").encode(),
        XYZ.replace("\n", " checked twice\n").encode(),
        XYZ.replace(".", ",").replace(" ", ";").encode(),
        XYZ.replace(".", ",").replace(" ", "\t").encode(),
        f"2024 Höhen\n\nX Y Z\n{XYZ}# end\n\n".encode("cp1252"),
        "\n".join(sorted(LINES, key=lambda line: line[::-1]) + LINES[:1]).encode(),
        "\n".join(["id,Elevation (m),North,East"] + [
            ",".join(["7", *line.split()[::-1]]) for line in LINES
        ]).encode(),
    ],
)  # fmt: skip
def test_points_read_however_they_were_saved(data, tmp_path):
    (tmp_path / "a.XYZ").write_bytes(data)
    assert_reads("a.XYZ", RAMP + 0.5)


def test_missing_points_are_voids_and_bad_ones_are_named(tmp_path):
    path = tmp_path / "a.xyz"
    path.write_text("\n".join(np.array(LINES)[~HOLE.ravel()]))
    assert_reads(path, RAMP + 0.5, voids=HOLE)
    for text, words in [
        (XYZ.replace("103.5", "1O3"), "line 2 has '1O3'"),
        (XYZ.replace("100.5", "1O0"), "line 1 has '1O0'"),
        ("x y z\n" + XYZ.replace("500000.0", "5OOOOO", 1), "line 2 has '5OOOOO'"),
        (XYZ.replace("500000.0", "#VALUE!", 1), "x or y of point 1"),
        (XYZ[:-7], "line 48 has 2 values"),
        (XYZ + LINES[0] + "1", "500000, 5000000 has two different heights"),
        (XYZ.replace("500010.0", "500013.7"), "not evenly spaced along x"),
        (XYZ.replace(" ", ",").replace(".", ","), "commas may be decimal points"),
    ]:
        path.write_text(text)
        with pytest.raises(ct.FormatError, match=words):
            ct.read_heightmap(path)


def terrain_rgb():
    packed = np.where(HOLE, 0, (RAMP + 10_000) * 10).astype(int)
    return np.dstack([packed >> 16, packed >> 8, packed, 255 * ~HOLE]).astype(np.uint8)


@pytest.mark.parametrize("name", ["a.png", "a.webp", "a.tif"])
def test_transparent_terrain_rgb_is_void(name):
    Image.fromarray(terrain_rgb()).save(name, lossless=True)
    assert assert_reads(name, spacing=1, voids=HOLE, encoding="terrain-rgb").is_elevation


@pytest.mark.parametrize(
    ("name", "mode"), [("a.jpg", "RGB"), ("a.webp", "RGB"), ("a.webp", "RGBA"), ("a.tif", "RGB")]
)
def test_lossy_terrain_rgb_is_refused(name, mode):
    Image.fromarray(terrain_rgb()).convert(mode).save(name, compression="jpeg")
    for encoding in "terrain-rgb", "terrarium":
        with pytest.raises(ct.FormatError, match="lossy"):
            ct.read_heightmap(name, encoding=encoding)
    assert ct.read_heightmap(name, encoding="red").width == 8


def test_a_raw_file_of_8_bits_is_known_by_its_size(tmp_path):
    path, grey = tmp_path / "a.raw", RAMP.astype(np.uint8)
    path.write_bytes(grey[:, :6].tobytes())
    assert_reads(path, RAMP[:, :6] / 255, 1)
    path.write_bytes(grey.tobytes())
    assert_reads(path, RAMP / 255, 1, width=8, height=6)
    assert_reads(grey.tobytes(), RAMP / 255, 1, width=8, format="r8")


@pytest.mark.parametrize(
    ("dtype", "shape"), [("<u2", (32, 64)), (">u2", (32, 64)), ("<f4", (32, 32))]
)
def test_wider_samples_that_make_a_square_of_bytes_are_not_read_as_8_bits(dtype, shape, tmp_path):
    ground = ct.heightmap(*shape[::-1], seed=3).heights * 65535
    (tmp_path / "a.raw").write_bytes(ground.astype(dtype).tobytes())
    with pytest.raises(ct.FormatError, match="look like wider ones"):
        ct.read_heightmap("a.raw")


ZERO = RAMP * 0


@pytest.mark.parametrize(
    "channels",
    [
        {"R": RAMP, "G": ZERO, "B": ZERO, "A": ZERO + 1},
        {"height": RAMP, "mask": ZERO},
        {"Height": RAMP, "R": ZERO + 1, "G": ZERO + 2, "B": ZERO},
        {"height.R": RAMP, "flow.R": ZERO},
        {f"View.Combined.{name}": RAMP for name in "RGB"},
        {"Z": RAMP, "A": ZERO},
    ],
)
def test_the_channel_of_an_exr_that_holds_heights_is_found(channels, tmp_path):
    OpenEXR.File({}, dict(channels)).write("a.exr")
    assert_reads("a.exr", spacing=1)
    with pytest.raises(ct.FormatError, match="cut off"):
        ct.read_heightmap((tmp_path / "a.exr").read_bytes()[:-20])


def test_an_exr_with_no_clear_channel_is_explained():
    OpenEXR.File({}, {"flow": RAMP, "wear": ZERO}).write("a.exr")
    with pytest.raises(ct.FormatError, match=r"\['flow', 'wear'\]"):
        ct.read_heightmap("a.exr")


@pytest.mark.parametrize("marker", [-9999, -32767])
@pytest.mark.parametrize(("name", "driver"), [("a.tif", "GTiff"), ("a.xyz", "XYZ")])
def test_the_usual_markers_are_voids_unless_another_is_named(marker, name, driver):
    stored = np.where(HOLE, marker, RAMP).astype(np.float32)
    assert_reads(write(name, stored, driver), voids=HOLE)
    assert_reads(name, stored, nodata=7)
    assert_reads(write("named.tif", stored, nodata=7), stored)


@pytest.mark.parametrize("name", ["a.raw", "a.r16", "a.img", "a.dat"])
def test_an_envi_header_describes_a_file_of_any_ending(name):
    assert_reads(write(name, RAMP.astype(np.int16), "ENVI"))


def test_a_survey_stretched_into_a_raw_file_stays_a_picture():
    write("a.raw", np.eye(2, dtype=np.uint16) * 65535, "ENVI")
    assert_reads("a.raw", np.eye(2), spacing=1)


def test_a_radiance_picture_is_no_header(tmp_path):
    (tmp_path / "a.raw").write_bytes(b"\xff" * 8)
    (tmp_path / "a.hdr").write_text("#?RADIANCE\n")
    assert ct.read_heightmap("a.raw").heights.tolist() == [[1, 1], [1, 1]]


def test_a_gzip_takes_the_side_files_beside_it(tmp_path):
    plain = tmp_path / write("my tile.asc", driver="AAIGrid", crs=IN_US_FEET)
    (tmp_path / "my tile.asc.gz").write_bytes(gzip.compress(plain.read_bytes()))
    plain.unlink()
    with pytest.warns(ct.CratonWarning, match="taken as feet"):
        assert_reads("my tile.asc.gz", RAMP * US_FOOT, 10 * US_FOOT)
