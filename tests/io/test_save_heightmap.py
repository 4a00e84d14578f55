"""Saved heightmaps, read by other libraries, and what a save does to the folder."""

import json
import resource
import zlib

import numpy as np
import png
import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import Image

import craton as ct
from craton._core.arrays import bytes_of, pointer
from craton._core.calls import context, create
from craton._core.library import lib
from support.common import assert_golden, assert_same_bits, digest

RAMP = (np.arange(5) + 100 * np.arange(3)[:, None] - 20).astype(np.float32)


def save(heights, path, **options):
    return ct.Heightmap(heights, **options).save(path)


def samples_of(path):
    if path.suffix.lower() != ".png":
        return np.fromfile(path, "<u2")
    with Image.open(path) as image:
        return np.asarray(image).ravel()


@pytest.mark.parametrize("name", ["Höhe 山.PNG", "a.r16", "a.raw"])
def test_every_16_bit_value_survives(name, tmp_path):
    samples = np.arange(65536).reshape(128, 512)
    heights = (samples / 65535).astype(np.float32)
    assert save(heights, tmp_path / name) == (0, 1)
    np.testing.assert_array_equal(samples_of(tmp_path / name), samples.ravel())
    assert_same_bits(ct.read_heightmap(tmp_path / name).heights, heights)


def test_floats_are_saved_as_they_are(tmp_path):
    for name in ("a.npy", "a.r32"):
        assert save(RAMP, tmp_path / name) == (0, 1)
        assert_same_bits(ct.read_heightmap(tmp_path / name).heights, RAMP)
    assert_same_bits(np.load(tmp_path / "a.npy"), RAMP)
    assert (tmp_path / "a.r32").read_bytes() == RAMP.tobytes()


def test_a_stretch_is_returned_and_recorded(tmp_path):
    path, note = tmp_path / "a.png", tmp_path / "a.png.json"
    assert save([[0.25, 0.5]], path) == (0, 1)
    assert samples_of(path).tolist() == [16384, 32768]
    assert not note.exists()

    assert save(RAMP, path, spacing=(2, 3)) == (-20, 184)
    np.testing.assert_allclose(samples_of(path), (RAMP.ravel() + 20) / 204 * 65535, atol=0.51)
    assert json.loads(note.read_text()) == {
        **{"kind": "heightmap", "version": 1, "width": 5, "height": 3},
        **{"spacing": [2, 3], "min": -20, "max": 184},
        "crc32": f"{zlib.crc32(samples_of(path).astype('<u2')):08x}",
    }

    assert save([[7, 7]], path) == (7, 7)
    save([[0.25, 0.5]], path)
    assert json.loads(note.read_text())["max"] == 1


def test_a_png_of_many_strips_is_the_same_everywhere(tmp_path):
    z, x = np.mgrid[:700, :500]
    samples = (x * x + 3 * z * z) // 64 % 65536

    def make():
        save(samples / 65535, tmp_path / "a.png")
        return digest((tmp_path / "a.png").read_bytes())

    assert_golden(make, "647a8fcba28c4f08")
    rows = png.Reader(bytes=(tmp_path / "a.png").read_bytes()).read()[2]
    np.testing.assert_array_equal(list(rows), samples)


@given(st.integers(1, 200), st.integers(1, 90), st.integers(1, 4), st.floats(0.01, 1))
def test_pictures_decode_to_their_pixels(width, height, channels, evenness):
    shape = (height, width * channels)
    pixels = np.random.default_rng(width).geometric(evenness, shape).astype(np.uint8)
    encode = lib.craton_picture_encode
    data = bytes_of(create("buffer", encode, context, pointer(pixels), width, height, channels))
    np.testing.assert_array_equal(list(png.Reader(bytes=data).read()[2]), pixels)


def test_a_failed_save_keeps_the_old_file_and_leaves_nothing(tmp_path):
    path = tmp_path / "a.npy"
    path.write_text("old")
    limits = resource.getrlimit(resource.RLIMIT_FSIZE)
    resource.setrlimit(resource.RLIMIT_FSIZE, (1000, limits[1]))
    try:
        with pytest.raises(ct.FileError, match=r"a\.npy: File too large"):
            save(np.zeros((200, 200)), path)
    finally:
        resource.setrlimit(resource.RLIMIT_FSIZE, limits)

    ground = ct.Heightmap(RAMP)
    ground.heights[1, 2] = np.nan
    with pytest.raises(ct.ArgumentError, match="row 1, column 2"):
        ground.save(path)
    with pytest.raises(ct.ArgumentError, match=r"must end in \.png"):
        save(RAMP, tmp_path / "a.jpg")
    with pytest.raises(FileNotFoundError, match="absent"):
        save(RAMP, tmp_path / "absent" / "a.png")
    assert list(tmp_path.iterdir()) == [path]
    assert path.read_text() == "old"


def test_saving_follows_a_link_and_keeps_permissions(tmp_path):
    target, link = tmp_path / "target.npy", tmp_path / "link.npy"
    link.symlink_to(target.name)
    save(RAMP, link)
    target.chmod(0o640)
    save(RAMP + 1, link)
    assert link.is_symlink()
    assert target.stat().st_mode & 0o777 == 0o640
    assert_same_bits(np.load(target), RAMP + 1)


def test_a_note_that_does_not_fit_its_file_is_named(tmp_path):
    path, note = tmp_path / "a.r32", tmp_path / "a.r32.json"
    ct.Heightmap(np.zeros((2, 8))).save(path)
    assert ct.read_heightmap(path).heights.shape == (2, 8)
    path.write_bytes(bytes(36))
    with pytest.raises(ct.FormatError, match=r"noted in a\.r32\.json.*8 x 2"):
        ct.read_heightmap(path)
    assert ct.read_heightmap(path, width=3).heights.shape == (3, 3)
    note.write_text('{"kind": "heightmap", "width": 4.5, "height": 2}')
    with pytest.raises(ct.FormatError, match=r"width in a\.r32\.json must be a whole number"):
        ct.read_heightmap(path)


@pytest.mark.parametrize("text", ['{"width": 8, "height": 2}', '["kind"]', '{"kind": 1}', "to do"])
def test_another_programs_note_is_neither_read_nor_refreshed(tmp_path, text):
    path, note = tmp_path / "a.r16", tmp_path / "a.r16.json"
    note.write_text(text)
    ct.Heightmap(np.zeros((4, 4))).save(path)
    assert note.read_text() == text
    assert ct.read_heightmap(path).heights.shape == (4, 4)


@pytest.mark.parametrize("start", [b"II*\0", b"v/1\x01", b"\x89PNG\r\n\x1a\n", b"P5 2 2 255\n\0"])
@pytest.mark.parametrize("ending", ["r16", "r32"])
def test_heights_that_spell_another_formats_signature_come_back(start, ending, tmp_path):
    ground = ct.read_heightmap(
        start.ljust(16, b"\0") * (2 if ending == "r16" else 1), format=ending
    )
    ground.save(tmp_path / f"ground.{ending}")
    assert (tmp_path / f"ground.{ending}").read_bytes().startswith(start)
    assert (ct.read_heightmap(tmp_path / f"ground.{ending}").heights == ground.heights).all()
