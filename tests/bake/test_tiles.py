"""What a bake holds."""

import binascii
import hashlib
import itertools
import json
import pickle
import tracemalloc

import numpy as np
import pytest

import craton as ct
from craton._bake.index import ROW_BYTES, _row_of
from craton._bake.tiles import Tile
from support.bakes import contents, index_of, read_tile, rough_terrain, rows_of, stitch
from support.chunks import crags
from support.common import assert_golden, assert_same_bits, configured, digest, peak_memory_of


@pytest.mark.parametrize("center", [(0, 0), (1e9, -3e8)])
def test_a_fields_tiles_are_its_grid(tmp_path, center):
    baked = ct.bake(crags(), tmp_path, (30, 20), center=center, tile=16, step=0.7, lods=3)
    width, height = (16 * count + 1 for count in baked.count)
    whole = crags().grid(width, height, start=np.multiply(baked.first, 16), step=0.7)
    for lod in range(3):
        assert_same_bits(stitch(tmp_path, lod), whole[:: 2**lod, :: 2**lod])
    low = np.multiply(baked.first, baked.tile_size) - center
    high = low + np.multiply(baked.count, baked.tile_size)
    assert np.all((low <= (-15, -10)) & (low + baked.tile_size > (-15, -10)))
    assert np.all((high >= (15, 10)) & (high - baked.tile_size < (15, 10)))


@pytest.mark.parametrize("tile", [4, 8, 32])
def test_any_size_of_tile_shows_the_terrains_own_ground(tmp_path, tile):
    terrain = rough_terrain()
    baked = ct.bake(terrain, tmp_path, 44.8, tile=tile)
    assert baked.count == (64 // tile, 64 // tile)
    whole = stitch(tmp_path)
    for x, z in itertools.product(range(8), repeat=2):
        heights = terrain.chunk(x - 4, z - 4).mesh.positions[:, 1].reshape(9, 9)
        assert_same_bits(whole[8 * z :, 8 * x :][:9, :9], heights)


def test_larger_tiles_keep_the_paint_and_the_size_of_the_texture(tmp_path):
    terrain = ct.Terrain(ct.presets.mountains(), 128, 16, colors=True)
    baked = ct.bake(terrain, tmp_path, 10, center=(100, 100), tile=32, format="glb")
    tile, chunk = ct.read_mesh(baked.path(0, 0)), terrain.chunk(0, 0).mesh
    for name in "positions", "colors", "uvs":
        corner = getattr(tile, name).reshape(33, 33, -1)[:17, :17].reshape(17**2, -1)
        np.testing.assert_allclose(corner, getattr(chunk, name), atol=0.005)


@pytest.mark.parametrize("format", ["png", "r16", "raw"])
@pytest.mark.parametrize("asked", [None, (-100, 100)])
def test_sixteen_bits_share_one_range(tmp_path, format, asked):
    options = {"size": 20, "tile": 8, "lods": 2}
    ct.bake(rough_terrain(), tmp_path / "floats", **options)
    exact = stitch(tmp_path / "floats").astype(np.float64)
    baked = ct.bake(rough_terrain(), tmp_path / "b", format=format, height_range=asked, **options)
    low, high = index_of(tmp_path / "b")["height_range"]
    assert (low, high) == (asked or (exact.min(), exact.max())) == baked.height_range
    levels = stitch(tmp_path / "b")
    assert np.abs(levels - (exact - low) / (high - low) * 65535).max() <= 0.5 + 1e-9
    assert np.array_equal(stitch(tmp_path / "b", lod=1), levels[::2, ::2])
    np.testing.assert_allclose(baked.heights(-2, -2), exact[:9, :9], atol=(high - low) / 1e5)


def test_level_ground_fits_sixteen_bits(tmp_path):
    assert np.all(ct.bake(ct.constant(7), tmp_path, 4, tile=2, format="png").heights(0, 0) == 7)


def test_a_range_that_would_clip_is_refused_and_leaves_the_folder_free(tmp_path):
    options = {"size": 16, "tile": 4, "format": "r16"}
    with pytest.raises(ct.ArgumentError, match=r"run from -8\.0 to 8\.0, past the height range"):
        ct.bake(ct.coordinate("x"), tmp_path, height_range=(-8, 7.99), **options)
    assert ct.bake(ct.coordinate("x"), tmp_path, height_range=(-8, 8), **options).complete


@pytest.mark.parametrize("center", [(0, 0), (-1e9, 1e9)])
def test_meshes_meet_exactly_and_skirts_close_the_gaps_between_lods(tmp_path, center):
    baked = ct.bake(rough_terrain(), tmp_path, 15, center=center, tile=8, format="glb", lods=4)
    for lod in range(4):
        stitch(tmp_path, lod)
    index, rows, widest = index_of(tmp_path), rows_of(tmp_path), 0
    for first in range(0, len(rows), 4):
        tops, feet = [], []
        for row in rows[first : first + 4]:
            side = (8 >> row["lod"]) + 1
            heights = read_tile(tmp_path, index, row)[:, 1]
            grid = heights[: side**2].reshape(side, side)
            edges = np.array([grid[0], grid[:, -1], grid[-1], grid[:, 0]])
            hem = heights[side**2 :].reshape(4, side)
            places = np.arange(9), np.linspace(0, 8, side)
            tops.append([np.interp(*places, edge) for edge in edges])
            feet.append([np.interp(*places, edge) for edge in hem])
        assert np.all(np.max(feet, axis=0) < np.min(tops, axis=0))
        widest = max(widest, np.ptp(tops, axis=0).max())
    assert 1 < widest < baked.skirt < widest + 0.1


def test_a_mesh_is_the_terrains_chunk_and_keeps_a_deeper_skirt(tmp_path):
    terrain = ct.Terrain(crags(), 8, 8, skirt=500)
    baked = ct.bake(terrain, tmp_path, 16, tile=8, format="GLB", lods=2)
    assert baked.read(-1, 0, 1) == terrain.chunk(-1, 0, 1).mesh.to_glb()
    with pytest.raises(ct.ArgumentError, match="holds meshes"):
        baked.heights(0, 0)


def test_the_folder_describes_itself(tmp_path):
    terrain = rough_terrain()
    baked = ct.bake(terrain, tmp_path, (20, 10), tile=8, lods=2)
    index, rows, files = index_of(tmp_path), rows_of(tmp_path), contents(tmp_path)
    assert (index["kind"], index["version"], index["complete"]) == ("bake", 1, True)
    assert files["recipe.json"].decode() == terrain.to_json()
    assert hashlib.sha256(files["recipe.json"]).hexdigest() == index["recipe"]["sha256"]
    assert len(files) == 3 + 16
    assert len(files["tiles.jsonl"]) == 16 * index["tile_list"]["row_bytes"]
    order = itertools.product((-1, 0), range(-2, 2), (0, 1))
    assert [(row["z"], row["x"], row["lod"]) for row in rows] == list(order)
    for row in rows:
        content, heights = files[index["path"].format(**row)], read_tile(tmp_path, index, row)
        assert (row["bytes"], row["sha256"]) == (len(content), hashlib.sha256(content).hexdigest())
        assert (row["min"], row["max"]) == (heights.min(), heights.max())
        text = json.dumps(row, separators=(",", ":")).partition(',"crc32"')[0] + "}"
        assert int(row["crc32"], 16) == binascii.crc32(text.encode())
        assert row["origin"] == pytest.approx([5.6 * row["x"], 0, 5.6 * row["z"]])
    again = pickle.loads(pickle.dumps(ct.Bake(tmp_path)))
    assert list(again) == [(row["x"], row["z"]) for row in rows[::2]]
    assert_same_bits(again.heights(1, 0, 1), heights)
    with pytest.raises(ct.ArgumentError, match=r"no tile \(2, 0\)"):
        baked.heights(2, 0)
    with pytest.raises(ct.ArgumentError, match="lod must be 0 to 1"):
        baked.path(0, 0, 2)


def test_the_longest_row_fits():
    whole, real = -(2**53), -1.2345678901234567e-100
    tile = Tile(whole, whole, 12, (real, 0.0, real), real, real, 2**32, "f" * 64)
    assert len(_row_of(tile)) == ROW_BYTES


def test_golden_files(tmp_path_factory):
    def make():
        folder = tmp_path_factory.mktemp("golden")
        for format in "r32", "r16", "png", "glb":
            ct.bake(rough_terrain(), folder / format, 10, tile=8, format=format, lods=2)
        files = sorted(contents(folder).items())
        return digest(*(content for name, content in files if "/tiles" in name))

    assert_golden(make, "9cd8a5cdd71911b0")


@pytest.mark.unsanitized
def test_memory_depends_on_the_tile_and_not_on_the_region(tmp_path):
    def peaks(name, size):
        tracemalloc.start()
        native = peak_memory_of(lambda: ct.bake(land, tmp_path / name, size, tile=64, format="r16"))
        python = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return native + python

    land = ct.noise()
    with configured(threads=1):
        small, large = peaks("small", 4 * 64), peaks("large", 24 * 64)
    assert large < 2 * small < 24**2 * 65**2 * 2 / 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"source": "hills.json"}, "Terrain, a Field or an EndlessWorld"),
        ({"format": "obj"}, "format must be one of r32"),
        ({"size": 0}, "size must be above 0"),
        ({"size": float("nan")}, "size must be finite"),
        ({"center": (1, 2, 3)}, "center takes"),
        ({"center": (1e13, 0)}, "limit"),
        ({"center": (1e300, 0)}, "limit"),
        ({"size": 1e11}, "tiles is past the limit"),
        ({"tile": 0}, "tile must be at least 1"),
        ({"tile": 192}, "64 times a power of two"),
        ({"tile": 8192}, "4096"),
        ({"lods": 0}, "lods must be 1 to 9"),
        ({"lods": 10}, "lods must be 1 to 9"),
        ({"step": 2}, "step is for a field"),
        ({"source": ct.noise(), "step": -1}, "step"),
        ({"height_range": (0, 1)}, "for 16-bit tiles"),
        ({"height_range": (1, 1), "format": "png"}, "must rise"),
        ({"lod": 2}, "lods"),
        ({"folder": ""}, "empty name"),
    ],
)
def test_bad_settings_are_refused_before_anything_is_written(tmp_path, options, message):
    with pytest.raises(ct.CratonError, match=message):
        ct.bake(**{"source": ct.Terrain(ct.noise()), "folder": tmp_path / "out"} | options)
    assert not (tmp_path / "out").exists()
