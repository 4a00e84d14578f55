"""Every format, written by another library and read by ours."""

import io
import os
import struct
import sys
import zlib

import numpy as np
import OpenEXR
import pytest
import tifffile
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import craton as ct
from support.common import assert_golden, assert_same_bits, digest, peak_memory_of

RAMP = np.arange(5) + 100 * np.arange(3)[:, None]
GREY = RAMP.astype(np.uint8)
DEEP = (RAMP * 300 + 1).astype(np.uint16)
METRES = (RAMP - 50.25).astype(np.float32)


def written(write):
    file = io.BytesIO()
    write(file)
    return file.getvalue()


def picture(pixels, kind, mode=None, **options):
    image = Image.fromarray(pixels)
    return written(
        lambda file: (image.convert(mode) if mode else image).save(file, kind, **options)
    )


def tiff(values, **options):
    return written(lambda file: tifffile.imwrite(file, values, **options))


def npy(values):
    return written(lambda file: np.save(file, values))


def exr(**channels):
    return written(OpenEXR.File({}, channels).write)


def text_of(values):
    return "\n".join(" ".join(map(str, row)) for row in values.tolist()).encode() + b"\n"


def geotiff(values, scale, north, keys, *tags, **options):
    directory = [1, 1, 0, len(keys), *(n for key in keys for n in (key, 0, 1, keys[key]))]
    placing = [
        (33550, "d", 3, (*scale, 0)),
        (33922, "d", 6, (0, 0, 0, 10, north, 0)),
        (34735, "H", len(directory), directory),
    ]
    return tiff(values, extratags=[*placing, *tags], **options)


FILES = {
    "png": (picture(GREY, "PNG"), GREY / 255),
    "png-16": (picture(DEEP, "PNG"), DEEP / 65535),
    "png-palette": (picture(GREY, "PNG", "P"), GREY / 255),
    "png-rgba": (picture(np.dstack([GREY, GREY, GREY, GREY[::-1]]), "PNG"), GREY / 255),
    "jpeg": (picture(GREY * 0 + 51, "JPEG", quality=100), RAMP * 0 + 0.2),
    "jpeg-progressive": (picture(GREY * 0 + 51, "JPEG", "RGB", progressive=True), RAMP * 0 + 0.2),
    "p5": (b"P5 5 3 204\n" + GREY.tobytes(), GREY / 204),
    "p5-16": (b"P5\r\n# a\r\n5 3\r\n65535\r\n" + DEEP.astype(">u2").tobytes(), DEEP / 65535),
    "p2": (b"P2\n# a\n5 3\n1000\n" + text_of(RAMP), RAMP / 1000),
    "asc": (b"ncols 5\nnrows 3\n" + text_of(METRES), METRES),
    "npy": (npy(METRES), METRES),
    "npy-fortran": (npy(np.asfortranarray(RAMP.astype(">i8"))), RAMP),
    "npy-uint16": (npy(DEEP), DEEP),
    "bmp": (picture(GREY, "BMP"), GREY / 255),
    "tga": (picture(GREY, "TGA", compression="tga_rle"), GREY / 255),
    "webp": (picture(GREY, "WEBP", lossless=True), GREY / 255),
    "tiff": (picture(GREY, "TIFF", compression="tiff_lzw"), GREY / 255),
    "tiff-16": (tiff(DEEP, byteorder=">"), DEEP / 65535),
    "tiff-inverted": (tiff(DEEP, photometric="miniswhite"), 1 - DEEP / 65535),
    "tiff-planes": (tiff(np.stack([DEEP] * 3), photometric="rgb", planarconfig=2), DEEP / 65535),
    "tiff-float": (tiff(METRES, compression="lzw", predictor=True, tile=(16, 16)), METRES),
    "geotiff": (geotiff(DEEP, (30, 30), 0, {1024: 1}), DEEP),
    "exr": (exr(Y=METRES), METRES),
    "exr-rgb": (exr(R=METRES, G=METRES, B=METRES), METRES),
}


@pytest.mark.parametrize("name", FILES)
def test_the_content_decides_the_format(name, tmp_path):
    data, expected = FILES[name]
    path = tmp_path / "Höhe 山.PNG"
    path.write_bytes(data)
    for source in (data, bytearray(data), memoryview(data), io.BytesIO(data), path, str(path)):
        ground = ct.read_heightmap(source)
        assert_same_bits(ground.heights, expected.astype(np.float32))
        assert not ground.voids.any()


@pytest.mark.parametrize("name", FILES)
def test_a_cut_off_file_is_refused_or_has_lost_no_sample(name):
    data, expected = FILES[name]
    last_number = data.rindex(b" ") + 2 if name in ("p2", "asc") else len(data)
    for size in range(last_number):
        try:
            heights = ct.read_heightmap(data[:size]).heights
        except ct.FormatError:
            continue
        assert size > len(data) / 2
        assert_same_bits(heights, expected.astype(np.float32))


def test_headerless_files_go_by_their_ending(tmp_path):
    for name, data, options, expected in [
        ("a.R16", DEEP.tobytes(), {"width": 5}, DEEP / 65535),
        ("a.raw", DEEP.astype(">u2").tobytes(), {"height": 3, "byte_order": "big"}, DEEP / 65535),
        ("b.raw", DEEP[:, :3].tobytes(), {}, DEEP[:, :3] / 65535),
        ("c.raw", b"BMP5 5P5", {}, np.frombuffer(b"BMP5 5P5", "<u2").reshape(2, 2) / 65535),
        ("d.raw", FILES["png"][0], {}, GREY / 255),
        ("a.r32", METRES.tobytes(), {"width": 5, "height": 3}, METRES),
        ("a.bin", METRES.tobytes(), {"width": 5, "format": "R32"}, METRES),
        ("N01E002.hgt", (-RAMP).astype(">i2").tobytes(), {"width": 5}, -RAMP),
    ]:
        (tmp_path / name).write_bytes(data)
        heights = ct.read_heightmap(tmp_path / name, **options).heights
        assert_same_bits(heights, expected.astype(np.float32))


def test_colors_are_decoded_as_asked():
    pixels = np.random.default_rng(1).integers(1, 256, (3, 5, 3), np.uint8)
    r, g, b = np.moveaxis(pixels, 2, 0).astype(float)
    luminance = (0.3 * r + 0.59 * g + 0.11 * b) / 255
    for data in (picture(pixels, "PNG"), picture(pixels, "WEBP", lossless=True)):
        for encoding, expected in {
            "red": r / 255,
            "luminance": luminance,
            "Terrarium": r * 256 + g + b / 256 - 32768,
            "terrain-rgb": -10000 + 0.1 * (r * 65536 + g * 256 + b),
        }.items():
            heights = ct.read_heightmap(data, encoding=encoding).heights
            np.testing.assert_allclose(heights, expected, rtol=1e-7)
        with pytest.warns(ct.CratonWarning, match="terrarium or terrain-rgb"):
            np.testing.assert_allclose(ct.read_heightmap(data).heights, luminance, rtol=1e-7)


GRID = "ncols 2\nnrows 2\nxllcorner 5\nyllcorner 7\ncellsize 2.5\nNODATA_value -9\n1.5 2\n-9 4.25\n"


@pytest.mark.parametrize(
    "data",
    [
        GRID.encode("utf-8-sig"),
        GRID.replace("\n", "\r\n").encode("utf-16"),
        b"\xfe\xff" + GRID.encode("utf-16-be"),
        GRID.replace("\n", "\r").encode(),
        GRID.replace(" ", "\t").replace("\n", " \n\n").upper().encode(),
        GRID.replace(".", ",").encode(),
        GRID.replace(".", ",").replace(" ", ";").encode(),
        GRID.replace(" ", ",").encode(),
        GRID.replace(" ", ", ").encode(),
        GRID.replace("-9", "NaN").encode(),
        GRID.replace("-9", "none").encode(),
        GRID.replace("-9", "-3.4028234663852886e+38").encode(),
        b"2024 survey\n# note\n" + GRID.replace("\n", " ").encode() + b"\x1a",
        b"dy 2.5\nnRows 2\nyllcenter 0\ndx 2.5\nncols 2\n1.5\n2 -32768\n+425e-2",
    ],
)
def test_ascii_grids_read_however_they_were_saved(data):
    ground = ct.read_heightmap(data)
    assert ground.voids.tolist() == [[False, False], [True, False]]
    assert ground.heights[~ground.voids].tolist() == [1.5, 2, 4.25]
    assert ground.spacing == (2.5, 2.5)


def test_commas_part_negative_samples():
    ground = ct.read_heightmap(b"ncols,3\nnrows,2\n-1,-2,3\n-4,-5,-6\n")
    assert ground.heights.tolist() == [[-1, -2, 3], [-4, -5, -6]]


def test_a_message_quotes_other_encodings_as_valid_text():
    with pytest.raises(ct.FormatError, match=r"'é\?x'"):
        ct.read_heightmap("ncols 2\nnrows 1\n1 é".encode() + b"\xe9x")


def metres_per_degree(latitude):
    """From the radii of curvature of WGS 84."""
    angle, eccentricity_squared = np.radians(latitude), 0.00669437999
    w = np.sqrt(1 - eccentricity_squared * np.sin(angle) ** 2)
    return np.radians(6378137) * np.array([np.cos(angle) / w, (1 - eccentricity_squared) / w**3])


def test_spacing_comes_from_the_file(tmp_path):
    tile = bytes(2 * 1201 * 1201)
    for name, latitude in (("N44W072.hgt", 44.5), ("s61e010.SRTMGL3.HGT", -60.5)):
        (tmp_path / name).write_bytes(tile)
        spacing = ct.read_heightmap(tmp_path / name).spacing
        assert spacing == pytest.approx(metres_per_degree(latitude) / 1200, rel=1e-5)
    with pytest.warns(ct.CratonWarning, match="latitude"):
        ct.read_heightmap(tile, format="hgt")
    assert ct.read_heightmap(tile, format="hgt", spacing=(2, 3)).spacing == (2, 3)

    in_degrees = b"ncols 5 nrows 3 xllcorner 8 yllcorner 60 cellsize 0.001\n" + text_of(RAMP)
    mercator_60 = 6378137 * np.arcsinh(np.tan(np.radians(60)))
    mercator_step = np.mean(metres_per_degree(60) * (1, 0.5)) * np.degrees(10 / 6378137)
    for data, expected in [
        (in_degrees, metres_per_degree(60) / 1000),
        (in_degrees.replace(b" 60 ", b" 5e6 "), (0.001, 0.001)),
        (geotiff(METRES, (0.002, 0.001), 60, {1024: 2}), metres_per_degree(60) * (0.002, 0.001)),
        (geotiff(METRES, (10, 20), 5e6, {1024: 1, 3076: 9002}), (3.048, 6.096)),
        (geotiff(METRES, (10, 10), mercator_60, {1024: 1, 3072: 3857}), (mercator_step,) * 2),
        (FILES["png"][0], (1, 1)),
    ]:
        assert ct.read_heightmap(data, height_unit="m").spacing == pytest.approx(expected, rel=1e-4)


def test_no_data_never_becomes_ground():
    hole = RAMP == 102
    for data, options in [
        (np.where(hole, -32768, RAMP).astype(">i2").tobytes(), {"format": "hgt", "width": 5}),
        (npy(np.where(hole, np.nan, RAMP)), {}),
        (npy(np.where(hole, -1.7e308, RAMP)), {}),
        (npy(np.where(hole, -999.9, RAMP)), {"nodata": -999.9}),
        (tiff(np.where(hole, -32768, RAMP).astype(np.int16)), {}),
        (geotiff(np.where(hole, -9, RAMP), (1, 1), 0, {}, (42113, "s", 0, "-9")), {}),
    ]:
        ground = ct.read_heightmap(data, spacing=1, **options)
        np.testing.assert_array_equal(ground.voids, hole)
        np.testing.assert_array_equal(ground.heights, RAMP)


def test_a_large_hole_is_filled_like_a_membrane():
    z, x = np.mgrid[-1:1:301j, -1:1:401j]
    saddle = 100 * ((4 * x / 3) ** 2 - z**2 + x)  # Harmonic, so it is its own membrane.
    data = npy(np.where(np.hypot(x - 0.1, z) < 0.7, np.nan, saddle))
    assert np.abs(ct.read_heightmap(data).heights - saddle).max() < 0.005 * np.ptp(saddle)


def test_filled_voids_have_the_same_bits_everywhere():
    z, x = np.mgrid[:61, :83]
    data = npy(np.where((x - 40) ** 2 + (z - 9) ** 2 < 900, np.nan, x * z % 17))
    assert_golden(lambda: digest(ct.read_heightmap(data).heights), "268f612b958bacf1")


@given(st.integers(1, 40), st.integers(1, 40), st.floats(0, 1), st.integers(0, 2**32))
def test_filling_keeps_real_samples_and_their_range(width, height, share, seed):
    rng = np.random.default_rng(seed)
    values = rng.normal(1000, 300, (height, width)).astype(np.float32)
    voids = rng.random(values.shape) < share
    voids.flat[rng.integers(voids.size)] = False
    ground = ct.read_heightmap(npy(np.where(voids, np.nan, values)))
    np.testing.assert_array_equal(ground.voids, voids)
    assert_same_bits(ground.heights[~voids], values[~voids])
    assert ground.heights.min() == values[~voids].min()
    assert ground.heights.max() == values[~voids].max()


def png_of(width, height, rows, color_type=0, *extra):
    header = b"IHDR" + struct.pack(">2I5B", width, height, 8, color_type, 0, 0, 0)
    return b"\x89PNG\r\n\x1a\n" + b"".join(
        struct.pack(">I", len(chunk) - 4) + chunk + struct.pack(">I", zlib.crc32(chunk))
        for chunk in (header, *extra, b"IDAT" + zlib.compress(rows), b"IEND")
    )


def test_an_index_past_the_palette_is_black():
    data = png_of(2, 1, b"\0\0\xf0", 3, b"PLTE\xff\xff\xff")
    assert ct.read_heightmap(data).heights.tolist() == [[1, 0]]


def patched(name, marker, offset, replacement):
    data = FILES[name][0]
    start = data.index(marker) + offset
    return data[:start] + replacement + data[start + len(replacement) :]


BAD_FILES = [
    (b"", {}, ct.FormatError, "empty"),
    (b"<html>Not found</html>", {}, ct.FormatError, "not a heightmap"),
    (b"PK\3\4" + bytes(40), {}, ct.FormatError, "ZIP is cut off"),
    (patched("png", b"IDAT", 9, b"\xaa"), {}, ct.FormatError, "checksum"),
    (png_of(10**5, 10**5, b""), {}, ct.LimitError, "100000 x 100000"),
    (png_of(16385, 16385, b""), {}, ct.FormatError, "too little data"),
    (png_of(1, 1, bytes(10**7)), {}, ct.FormatError, "more data than"),
    (patched("jpeg", b"\xff\xc0", 5, b"\x40\0\x40\0"), {}, ct.FormatError, "too little data"),
    (patched("bmp", b"BM", 18, struct.pack("<2i", 10**5, 10**5)), {}, ct.LimitError, "limit"),
    (patched("tga", b"\0", 12, struct.pack("<2H", 16385, 16385)), {}, ct.FormatError, "cut off"),
    (patched("npy", b"(3, 5)", 0, b"(9999, 9999), }"), {}, ct.FormatError, "cut off"),
    (b"P5 16385 16385 255\n", {}, ct.FormatError, "cut off"),
    (b"P2 2 1 9 1 10", {}, ct.FormatError, "column 1 .* maxval of 9"),
    (b"P2 1 1 0 0", {}, ct.FormatError, "maxval"),
    (b"ncols 16385 nrows 16385 1", {}, ct.FormatError, "cut off"),
    (b"ncols 1e9 nrows 2 1", {}, ct.LimitError, "limit"),
    (b"ncols 1 nrows 1 1 2", {}, ct.FormatError, "too long"),
    (b"ncols 2\nnrows 1\n1 2x", {}, ct.FormatError, "line 3 has '2x'"),
    (b"ncols 1 nrows 1 cellsize 0 1", {}, ct.FormatError, "cellsize"),
    (b"ncols 1 nrows 1 -32768", {}, ct.FormatError, "every sample is a void"),
    (bytes(131071), {"format": "r16"}, ct.FormatError, "256 x 256 needs 131072"),
    (bytes(30), {"format": "r16", "width": 4}, ct.FormatError, "width and height"),
    (bytes(5000), {"format": "hgt"}, ct.FormatError, "no SRTM tile"),
    (npy(np.full((1, 1), 1e20)), {}, ct.FormatError, "no height"),
    (npy(np.zeros(4)), {}, ct.FormatError, "2D"),
    (npy(np.array([[{}]])), {}, ct.FormatError, "real numbers"),
    (FILES["png"][0], {"width": 4}, ct.ArgumentError, "5 x 3"),
    (FILES["asc"][0], {"encoding": "terrarium"}, ct.ArgumentError, "colour pictures"),
    (FILES["png"][0], {"encoding": "terarium"}, ct.ArgumentError, "terrarium"),
    (FILES["png"][0], {"spacing": np.nan}, ct.ArgumentError, "spacing"),
]


@pytest.mark.parametrize(
    ("data", "options", "error", "words"), BAD_FILES, ids=[row[3] for row in BAD_FILES]
)
def test_a_bad_file_is_named_before_any_large_allocation(data, options, error, words, tmp_path):
    (tmp_path / "bad").write_bytes(data)

    def read():
        with pytest.raises(error, match=words) as raised:
            ct.read_heightmap(tmp_path / "bad", **options)
        assert error is ct.ArgumentError or f"{tmp_path / 'bad'}: " in str(raised.value)

    assert peak_memory_of(read) < 2**20


def test_a_huge_file_of_the_wrong_kind_is_not_read(tmp_path):
    def read():
        for name, error in (("film.mp4", ct.FormatError), ("vast.r16", ct.LimitError)):
            (tmp_path / name).touch()
            os.truncate(tmp_path / name, 2**31)
            with pytest.raises(error):
                ct.read_heightmap(tmp_path / name)

    assert peak_memory_of(read) < 2**20


def test_a_source_that_is_no_file_is_explained(tmp_path):
    os.mkfifo(tmp_path / "pipe")
    for source, error, words in [
        (tmp_path / "absent.png", FileNotFoundError, "absent.png"),
        (tmp_path, ct.FileError, "directory"),
        (tmp_path / "pipe", ct.FileError, "pipe or device"),
        (RAMP, ct.ArgumentError, "got ndarray"),
        (io.StringIO(GRID), ct.ArgumentError, "binary mode"),
    ]:
        with pytest.raises(error, match=words):
            ct.read_heightmap(source)


def test_a_missing_extra_gives_the_command_that_installs_it(monkeypatch):
    monkeypatch.setitem(sys.modules, "rasterio", None)
    monkeypatch.setitem(sys.modules, "OpenEXR", None)
    for name in ("geotiff", "exr", "tiff-planes"):
        with pytest.raises(ct.MissingExtraError, match=r'pip install "craton\[geo\]"'):
            ct.read_heightmap(FILES[name][0])
    for name in ("tiff", "tiff-16"):
        data, expected = FILES[name]
        assert_same_bits(ct.read_heightmap(data).heights, expected.astype(np.float32))
