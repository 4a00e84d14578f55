"""What holds for all the stages together."""

import _thread
import gc
import io

import numpy as np
import pytest
from PIL import Image

import craton as ct
from support.common import configured, memory_used
from support.worlds import STAGES, odd_maps, quiet_world, real_ground, small_world

GROUPS = ("water", "villages", "roads", "forests", "dungeon", "spawn")


def assert_sound(world):
    assert np.isfinite(world.heightmap.heights).all()
    assert np.isfinite(world.scene.bounds).all()
    assert world.scene.find("ground") is not None
    for view in "air", "street":
        camera = world.camera(view)
        x, y, z = camera["position"]
        assert y > world.height_at(x, z)


@pytest.mark.parametrize("stage", STAGES[1:])
def test_any_stage_can_be_left_out(stage):
    world = quiet_world(1, resolution=65, size=1200, **{stage: False})
    assert world.stages == tuple(name for name in STAGES if name != stage)
    assert stage not in GROUPS or stage not in [part.name for part in world.scene.root.children]
    assert_sound(world)
    with pytest.raises(ct.ArgumentError, match=f"without the {stage} stage"):
        world.after(stage)


@pytest.mark.parametrize("stage", STAGES[1:])
def test_any_stage_can_be_the_only_one(stage):
    others = {name: name == stage for name in STAGES[1:]}
    assert_sound(quiet_world(1, resolution=65, size=1200, **others))


@pytest.mark.parametrize("erosion", [False, True])
@pytest.mark.parametrize("name", odd_maps())
def test_odd_ground_goes_through_every_stage(name, erosion, tmp_path):
    ground, sea_level = odd_maps()[name]
    world = quiet_world(1, ground, sea_level=sea_level, erosion=erosion, villages=2)
    assert world.heightmap.heights.shape == ground.heights.shape
    assert_sound(world)
    if not erosion:
        world.save(tmp_path)
        assert (tmp_path / "world.glb").read_bytes().startswith(b"glTF")


@pytest.mark.unsanitized
def test_real_ground_is_settled_and_keeps_its_shape():
    ground = real_ground(161)
    world = quiet_world(1, ground)
    assert_sound(world)
    assert len(world.villages) > 0
    assert len(world.rivers) > 0
    assert np.median(np.abs(world.heightmap.heights - ground.heights)) < 1


def test_ctrl_c_stops_each_long_stage_and_leaks_nothing():
    seen = {}
    with configured(progress_interval=0, threads=1):  # Other threads may take a whole stage.
        with ct.progress(lambda stage, _: seen.setdefault(stage)):
            quiet_world(1, resolution=65, size=1200)
        assert len(seen) >= 5
        before = memory_used()
        for wanted in seen:

            def press(stage, _, wanted=wanted):
                if stage == wanted:
                    _thread.interrupt_main()

            with pytest.raises(KeyboardInterrupt), ct.progress(press):
                quiet_world(1, resolution=65, size=1200)
    gc.collect()
    assert memory_used() <= before


def test_a_world_describes_and_shows_itself():
    world = small_world(1)
    assert repr(world).startswith("<World of seed 1: 3,072 x 3,072 m in 257 x 257 samples, ")
    assert f" {len(world.villages)} village" in repr(world)
    assert "village" not in repr(world.after("water"))
    assert Image.open(io.BytesIO(world._repr_png_())).format == "PNG"


@pytest.mark.unsanitized
@pytest.mark.parametrize("seed", [1, 2, 3])
def test_the_street_camera_stands_in_the_open_and_sees_houses(seed):
    world = small_world(seed)
    camera = world.camera("street")
    eye = np.array(camera["position"])
    assert eye[1] - world.height_at(eye[0], eye[2]) == pytest.approx(1.7)
    rays = ct.Raycaster(world.scene)
    assert not rays.raycast(eye, (0, 1, 0)).hit
    assert not rays.raycast(eye, np.r_[np.eye(3), -np.eye(3)], max_distance=1).hit.any()
    ahead = (np.array(camera["target"]) - eye)[::2] / 100
    to_houses = world.plots["position"][:, ::2] - eye[::2]
    distances = np.linalg.norm(to_houses, axis=1)
    assert ((to_houses @ ahead > 0.75 * distances) & (distances < 80)).sum() >= 3


@pytest.mark.parametrize("aspect", [0.7, 1.6])
def test_the_view_of_a_village_holds_all_its_houses(aspect):
    world = small_world(1)
    camera = world.camera("village", village=0, aspect=aspect)
    forward = np.subtract(camera["target"], camera["position"]) / 100
    right = np.cross(forward, (0, 1, 0)) / np.hypot(*forward[::2])
    houses = world.plots["position"][world.plots["village"] == 0] - camera["position"]
    half_height = houses @ forward * np.tan(camera["fov"] / 2)
    assert (np.abs(houses @ np.cross(right, forward)) < half_height).all()
    assert 0.2 < np.abs(houses @ right / half_height / aspect).max() < 1


def test_a_view_that_cannot_be_had_is_explained():
    bare = small_world(1, "water")
    for options, words in [
        ({"view": "stret"}, "view must be air, village, street or summit, got 'stret'"),
        ({"view": "village"}, "no village to look at"),
        ({"view": "street", "village": 2}, "no village 2"),
        ({"height": 0}, "height"),
    ]:
        with pytest.raises(ct.ArgumentError, match=words):
            bare.render(**options)
