"""Other people's files, against what other readers make of them."""

import json

import numpy as np
import png
import pytest

import craton as ct
from support.common import assert_same_bits, public_data


def test_real_heightmaps_read_as_other_readers_read_them():
    files = json.loads(public_data("heightmaps", "expected.json").read_text())
    assert len(files) >= 12
    for name, expected in files.items():
        path = public_data("heightmaps", name)
        ground = ct.read_heightmap(path, **expected["options"])
        assert (ground.width, ground.height) == (expected["width"], expected["height"]), name
        assert ground.voids.sum() == expected["voids"], name
        real = ground.heights[~ground.voids]
        found = [real.min(), real.max(), real.mean(dtype=np.float64)]
        found += [ground.heights[row, column] for row, column, _ in expected["probes"]]
        wanted = [expected["min"], expected["max"], expected["mean"]]
        wanted += [height for *_, height in expected["probes"]]
        assert found == pytest.approx(wanted, abs=expected["tolerance"]), name
        assert (ground.heights.min(), ground.heights.max()) == (real.min(), real.max()), name
        if path.suffix not in (".hgt", ".r16"):
            from_bytes = ct.read_heightmap(path.read_bytes(), **expected["options"])
            assert_same_bits(from_bytes.heights, ground.heights)


def check_case(case):
    path, right = public_data("cases", case["file"]), dict(case["right"])
    if case["read"] == "tiles":
        assert list(ct.TileMap.load(path).tiles.shape) == right.pop("shape")
    elif "error_names" in right:
        with pytest.raises(ct.FormatError) as raised:
            ct.read_heightmap(path, **case["options"])
        assert right.pop("error_names") in str(raised.value).replace(str(path), "")
    else:
        ground = ct.read_heightmap(path, **case.get("options", {}))
        real = ground.heights[~ground.voids]
        assert list(ground.heights.shape) == right.pop("shape")
        assert ground.voids.sum() == right.pop("voids", 0)
        found = {"min": real.min(), "max": real.max(), "northwest": ground.heights[0, 0]}
        for key in found.keys() & right.keys():
            assert found[key] == pytest.approx(right.pop(key), rel=1e-5), key
        spacing = right.pop("spacing", None)
        if spacing:
            np.testing.assert_allclose(ground.spacing, spacing, rtol=1e-3)
    assert not right


def test_awkward_files_give_the_right_values_in_silence(capfd):
    cases = json.loads(public_data("cases", "expected.json").read_text())
    cases = [case for case in cases if case["read"] in ("heightmap", "tiles")]
    assert len(cases) >= 22
    for case in cases:
        print(case["file"])  # Shown if it fails.
        check_case(case)
        assert capfd.readouterr().err == ""


def test_every_pngsuite_pixel_agrees_with_pypng():
    paths = sorted(public_data("pngsuite").glob("*.png"))
    assert len(paths) == 161
    for path in paths:
        width, height, rows, facts = png.Reader(bytes=path.read_bytes()).read()
        pixels = np.array([list(row) for row in rows]).reshape(height, width, -1)
        if facts["planes"] == 1 and not facts["greyscale"]:
            colors = np.array(facts["palette"])[pixels[..., 0], :3] / 255
        else:
            colors = pixels[..., [0, 0, 0] if facts["greyscale"] else [0, 1, 2]]
            colors = colors / (2 ** facts["bitdepth"] - 1)
        for encoding, weights in (("red", (1, 0, 0)), ("luminance", (0.3, 0.59, 0.11))):
            found = ct.read_heightmap(path, encoding=encoding).heights
            np.testing.assert_allclose(found, colors @ weights, atol=6e-8, err_msg=path.name)
