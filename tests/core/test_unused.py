"""No option or assignment does nothing in silence."""

import pickle

import numpy as np
import pytest

import craton as ct

LAND = ct.noise()


def painted():
    return ct.Terrain(LAND, colors=True, diagonal="northwest")


@pytest.mark.parametrize(
    ("name", "act"),
    [
        ("octaves", lambda: ct.noise(octaves=6)),
        ("jitter", lambda: ct.noise(jitter=0.5)),
        ("gain", lambda: LAND.warp(gain=0.7)),
        ("amount", lambda: painted().edit("flatten", 0, 0, amount=5)),
        ("height_step", lambda: painted().heightfield(0, 0, "bullet", height_step=0.5)),
        ("diagonal", lambda: ct.MovingWindow(painted(), diagonal="northeast")),
        ("colors", lambda: ct.MovingWindow(painted(), colors=False)),
        ("angle_jitter", lambda: ct.village(layout="street", houses=2, angle_jitter=0.3)),
        ("azimuth", lambda: ct.shapes.box().render(8, 8, position=(3, 3, 3), azimuth=1)),
        ("cell_size", lambda: ct.prefabs.ground(cell_size=2)),
        ("seed", lambda: ct.nodes.box(ct.nodes.parameter("seed", 1)).build(seed=3)),
    ],
)
def test_an_option_that_has_no_effect_is_named_at_the_users_line(name, act):
    with pytest.warns(ct.CratonWarning, match=name) as caught:
        act()
    assert [warning.filename for warning in caught] == [__file__]


def test_options_that_agree_with_their_source_pass_quietly():
    window = ct.MovingWindow(painted(), diagonal="northwest")
    for same in ct.MovingWindow(painted()), pickle.loads(pickle.dumps(window)):
        np.testing.assert_array_equal(same.mesh.indices, window.mesh.indices)
    assert ct.nodes.box(ct.nodes.parameter("seed", 1)).build({"seed": 2}, seed=3).volume == 8


@pytest.mark.parametrize(
    ("make", "name"),
    [
        (painted, "skirt"),
        (painted, "colors"),
        (lambda: painted().streamer(), "load_radius"),
        (lambda: painted().planner(), "lod_distances"),
        (lambda: painted().grass(9), "radius"),
        (lambda: painted().chunk(0, 0), "lod"),
        (lambda: ct.MovingWindow(LAND), "hook"),
        (ct.Layer, "color"),
        (ct.shapes.box, "color"),
        (ct.shapes.box, "position"),
    ],
)
def test_a_setting_that_nothing_would_read_is_refused_but_a_tag_is_kept(make, name):
    thing = make()
    with pytest.raises(AttributeError, match=name):
        setattr(thing, name, 3)
    thing.gpu_buffer = 7
    assert thing.gpu_buffer == 7


def test_the_blades_that_changed_outlast_the_next_update():
    grass = painted().grass(400, radius=10)
    grass.update(0, 0)
    changed = grass.update(1, 0)
    kept = changed.tolist()
    assert grass.update(1, 1).tolist() != kept == changed.tolist()


@pytest.mark.parametrize("color", [(200, 100, 50), np.array([255, 0, 0], np.uint8)])
def test_a_graphs_color_in_bytes_is_refused_and_not_clamped_to_white(color):
    for paint in ct.nodes.set_colors, ct.nodes.set_material:
        with pytest.raises(ct.ArgumentError, match="0 to 1"):
            paint(ct.nodes.box(), color)
