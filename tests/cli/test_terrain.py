import sys
from pathlib import Path
from subprocess import run

import numpy as np
import pytest
from PIL import Image

import craton as ct
from craton.cli import main
from support.common import public_data
from support.meshes import read_glb
from support.node import assert_valid_glb, load_in_three

RAMP = np.add.outer(np.arange(21) * 2, np.arange(41))


@pytest.fixture(autouse=True)
def _in_empty_folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)


def terrain(line):
    return main(["terrain", *line.split()])


def positions_from(line):
    assert terrain(f"{line} -o a.glb --no-preview") == 0
    return read_glb(Path("a.glb").read_bytes())["positions"]


def files():
    return sorted(path.name for path in Path().iterdir())


def test_with_no_options_it_makes_colored_hills_and_a_preview(capsys):
    assert terrain("-o hills.glb") == 0
    assert files() == ["hills.glb", "hills.preview.png"]
    assert capsys.readouterr().err == ""
    mesh = read_glb(Path("hills.glb").read_bytes())
    width, rise, _ = np.ptp(mesh["positions"], axis=0)
    assert 0.08 < rise / width < 0.3
    assert 10 < np.degrees(np.median(np.arccos(mesh["normals"][:, 1]))) < 35
    assert mesh["colors"].std(axis=0)[:3].min() > 0.03
    with Image.open("hills.preview.png") as preview:
        assert np.asarray(preview).std() > 10


def test_an_island_has_a_blue_sea():
    assert terrain("--island --resolution 65 -o a.glb") == 0
    mesh = read_glb(Path("a.glb").read_bytes())
    sea = mesh["colors"][mesh["positions"][:, 1] == 0, :3]
    assert len(sea) > 1000
    assert (sea.argmax(axis=1) == 2).all()


def test_digits_are_that_integer_and_text_is_hashed():
    def heights(seed):
        return positions_from(f"--resolution 9 --seed {seed}").tobytes()

    assert heights("7") == heights("007") != heights("8")
    assert heights("-1") == heights(2**64 - 1)
    assert heights("world-1") == heights(2415566837793212337)


def test_more_samples_give_the_same_land():
    coarse = positions_from("--resolution 65 --height 1")[:, 1]
    fine = positions_from("--resolution 129 --height 1")[:, 1].reshape(129, 129)
    assert np.corrcoef(coarse, fine[::2, ::2].ravel())[0, 1] > 0.999


def test_options_shape_the_mesh():
    line = "--resolution 33x17 --spacing 2 --height 9 --island --erosion 3 --noise perlin"
    assert np.ptp(positions_from(line), axis=0).tolist() == [64, 9, 32]
    assert len(positions_from(f"{line} --subdivisions 4x2 --no-colors")) == 15
    assert "colors" not in read_glb(Path("a.glb").read_bytes())


def test_a_picture_becomes_hills_but_converts_unchanged():
    Image.fromarray(RAMP.astype(np.uint8)).save("in.png")
    assert np.ptp(positions_from("in.png"), axis=0) == pytest.approx([40, 5.6, 20])
    assert terrain("in.png -o out.npy") == 0
    np.testing.assert_allclose(np.load("out.npy"), RAMP / 255, atol=1e-7)


def test_elevation_keeps_its_metres_and_a_missing_spacing_is_guessed_aloud(capsys):
    np.save("in.npy", RAMP * 10.0 + 500)
    assert positions_from("in.npy --spacing 30").max(axis=0).tolist() == [600, 1300, 300]
    assert capsys.readouterr().err == ""
    width, rise, _ = np.ptp(positions_from("in.npy"), axis=0)
    assert rise == 800 < width / 5
    (warning,) = capsys.readouterr().err.splitlines()
    assert warning.startswith("craton: warning:")
    assert "--spacing" in warning


def test_a_very_wide_map_is_thinned_aloud(capsys):
    np.save("in.npy", np.eye(3, 4097))
    assert len(positions_from("in.npy")) == 2049 * 2
    assert "--subdivisions" in capsys.readouterr().err


@pytest.mark.parametrize("ending", ["png", "R16", "raw", "r32", "npy"])
def test_the_ending_picks_a_heightmap_format(ending):
    assert terrain(f"--resolution 17 -o a.{ending} --preview look.png") == 0
    heights = ct.read_heightmap(f"a.{ending}").heights
    assert (heights.shape, heights.min(), heights.max()) == ((17, 17), 0, 1)
    assert "look.png" in files()


def test_real_elevation_gives_a_valid_file():
    source = public_data("heightmaps", "N44W072.hgt")
    assert main(["terrain", str(source), "--subdivisions", "300", "-o", "a.glb"]) == 0
    assert_valid_glb("a.glb")
    low, high = load_in_three("a.glb")[0]["bounds"]
    assert np.subtract(high, low) == pytest.approx([79_400, 1750, 111_200], rel=0.05)


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("", "-o"),
        ("-o a.fbx --resolution 20000 --erosion 9999", "must end in .glb"),
        ("-o absent/a.glb --resolution 20000 --erosion 9999", "absent"),
        ("-o a.glb --preview a.gif", "must end in .png"),
        ("-o a.png --preview a.png", "both"),
        ("-o a.glb --resolution 0", "above 0"),
        ("-o a.glb --resolution 1", "2 x 2"),
        ("-o a.glb --resolution 2.5", "whole"),
        ("-o a.glb --resolution 9999999", "limit"),
        ("-o a.glb --height nan", "above 0"),
        ("-o a.glb --noise perlim", "perlin"),
        ("-o a.glb --octaves 0", "octaves"),
        ("-o a.glb --erosion -1", "erosion"),
        ("-o a.glb --frobnicate", "frobnicate"),
        ("-o a.glb --encoding red", "needs a HEIGHTMAP"),
        ("-o a.png --subdivisions 4", "is for meshes"),
        ("absent.png -o a.glb", "absent.png"),
        ("in.preview.png -o a.glb", "in.preview.png"),
        ("in.preview.png --seed 0 -o a.glb", "--seed"),
        ("in.preview.png -o ./in.preview.png", "is the input"),
        ("in.preview.png -o link.png", "is the input"),
        ("in.preview.png -o in.glb", "would replace 'in.preview.png'"),
    ],
)
def test_bad_input_gives_one_line_and_writes_nothing(line, words, capsys):
    Path("in.preview.png").write_text("no picture")
    Path("link.png").symlink_to("in.preview.png")
    assert terrain(line) != 0
    output, errors = capsys.readouterr()
    assert (output, len(errors.splitlines())) == ("", 1)
    assert words in errors
    assert files() == ["in.preview.png", "link.png"]
    assert Path("in.preview.png").read_text() == "no picture"


def test_ctrl_c_gives_one_line(monkeypatch, capsys):
    def interrupt(*_, **__):
        raise KeyboardInterrupt

    monkeypatch.setattr(ct, "heightmap", interrupt)
    assert terrain("-o a.glb") == 130
    assert capsys.readouterr().err == "craton: interrupted\n"


def test_it_runs_as_a_module_with_help():
    done = run([sys.executable, "-m", "craton", "terrain", "-h"], capture_output=True, text=True)
    assert (done.returncode, done.stderr) == (0, "")
    assert "craton terrain --seed 7 -o hills.glb" in done.stdout
