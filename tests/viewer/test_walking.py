"""Walk mode in a browser. Keys are really pressed, and time passes only in `viewer.step`."""

import math
from contextlib import contextmanager

import numpy as np
import pytest

import craton as ct
from support.browser import chromium, new_page, open_viewer, serving

pytestmark = pytest.mark.browser

RADIUS, HEIGHT = 0.35, 1.8
EAST, SOUTH, WEST = math.pi / 2, 0, -math.pi / 2


class Player:
    def __init__(self, page):
        self.page = page
        page.evaluate("viewer.setMode('walk')")

    def get(self, name):
        return self.page.evaluate(f"viewer.walker.{name}")

    @property
    def position(self):
        return np.array(self.get("position.toArray()"))

    @property
    def camera(self):
        return np.array(self.page.evaluate("viewer.camera.position.toArray()"))

    def put(self, x, y, z, yaw=SOUTH):
        place = [float(part) for part in (x, y, z, yaw)]
        self.page.evaluate("place => viewer.walker.teleport(...place)", place)

    def hold(self, keys, seconds):
        """Its feet after each twentieth of a second."""
        for key in keys.split():
            self.page.keyboard.down(key)
        track = self.page.evaluate(
            """length => Array.from({ length }, () => {
                viewer.step(0.05);
                return viewer.walker.position.toArray();
            })""",
            round(20 * seconds),
        )
        for key in keys.split():
            self.page.keyboard.up(key)
        return np.array(track)


@pytest.fixture(scope="module")
def walking():
    with chromium() as browser:

        @contextmanager
        def walk(thing):
            with (
                serving(thing) as server,
                new_page(server.url, browser=browser) as page,
            ):
                # No frame is ever drawn, which in software would take most of the time.
                page.add_init_script("window.requestAnimationFrame = () => 0")
                open_viewer(page, server.url)
                yield Player(page)

        yield walk


def block(scene, size, position, **placing):
    box = ct.Collider("box", size=size, offset=(0, size[1] / 2, 0))
    scene.add(name="block", colliders=box, position=position, **placing)


@pytest.fixture(scope="module")
def yard(walking):
    """A lane along x for each obstacle, on ground 100 m square."""
    scene = ct.Scene()
    scene.add(ct.prefabs.ground(width=100), "ground")
    scene.add(ct.prefabs.house(seed=1, width=6, depth=6, wing=False), "house")
    scene.add(ct.prefabs.tree(seed=1), "trees", instances=ct.instances([[0, 0, 9], [0, 0, 12]]))
    scene.add(ct.prefabs.fence(length=4), "fence", position=(0, 0, 18), rotation=EAST)
    block(scene, (4, 0.3, 4), (0, 0, 24))
    block(scene, (0.01, 3, 6), (0, 0, 32))
    block(scene, (4, 1, 4), (0, 2.2, 40))
    for side in (-1, 1):
        block(scene, (12, 3, 0.01), (0, 0, -10 + 0.8 * side), rotation=0.15 * side)
    for z, degrees, diagonal in ((-20, 40, "northeast"), (-30, 56, "northwest")):
        rise = 6 * math.tan(math.radians(degrees))
        ramp = ct.Heightmap(np.array([[0, rise, rise]] * 2, np.float32), spacing=6)
        slope = ct.Collider("heightfield", heightmap=ramp, diagonal=diagonal)
        scene.add(name="ramp", colliders=slope, position=(6, 0, z))
    with walking(scene) as player:
        player.start = player.position
        yield player


def test_it_starts_on_open_ground_and_not_on_the_house_in_the_middle(yard):
    assert yard.start[1] == pytest.approx(0, abs=1e-6)
    assert 3 + RADIUS < np.abs(yard.start).max() < 10


def test_it_jumps_and_lands(yard):
    yard.put(-20, 0, 0)
    yard.page.keyboard.press("Space")
    rising = yard.hold("", 0.3)
    assert not yard.get("grounded")
    assert 1 < rising[-1, 1] < 1.3
    assert yard.hold("", 0.5)[-1] == pytest.approx([-20, 0, 0])
    assert yard.get("grounded")


def test_a_ceiling_cuts_a_jump_short(yard):
    yard.put(0, 0, 40)
    assert 0.2 < yard.hold("Space", 1)[:, 1].max() <= 2.2 - HEIGHT + 1e-6


@pytest.mark.parametrize(
    ("keys", "way"),
    [
        ("KeyW", (0, 4.5)),
        ("ArrowUp", (0, 4.5)),
        ("KeyS", (0, -4.5)),
        ("KeyA", (4.5, 0)),
        ("ArrowRight", (-4.5, 0)),
        ("Shift KeyW", (0, 9)),
        ("KeyW KeyA", (4.5 / math.sqrt(2),) * 2),
    ],
)
def test_keys_move_it_as_the_camera_faces(yard, keys, way):
    yard.put(-30, 0, 0)
    track = yard.hold(keys, 2)
    assert (track[-1] - track[-21])[::2] == pytest.approx(way, abs=0.01)


def test_keys_stay_in_the_viewer_and_need_its_focus(yard):
    yard.page.evaluate("heard = [], addEventListener('keydown', (event) => heard.push(event.code))")
    yard.put(-30, 0, 0)
    yard.page.keyboard.down("KeyW")
    yard.page.evaluate("viewer.element.blur()")
    assert yard.hold("KeyA", 0.5)[-1] == pytest.approx([-30, 0, 0])
    assert yard.page.evaluate("heard") == ["KeyA"]
    yard.page.keyboard.up("KeyW")
    yard.page.mouse.click(320, 220)
    assert yard.hold("KeyA", 0.5)[-1, 0] > -29


@pytest.mark.parametrize(
    ("z", "least", "most"),
    [(0, 3, 3.2), (12, 0.15, 0.5), (18, 0.02, 0.15), (32, 0.004, 0.006)],
    ids=["house", "instanced tree", "fence", "thin wall"],
)
def test_it_is_stopped_at_a_run(yard, z, least, most):
    yard.put(-8, 0, z, EAST)
    track = yard.hold("Shift KeyW", 1.3)
    gaps = np.hypot(track[:, 0], track[:, 2] - z)
    assert least < gaps.min() - RADIUS < most
    assert track[-1, 0] < 0


def test_a_long_frame_does_not_take_it_through_a_wall(yard):
    yard.put(-8, 0, 32, EAST)
    yard.page.keyboard.down("KeyW")
    yard.page.evaluate("viewer.step(5)")
    yard.page.keyboard.up("KeyW")
    assert yard.position[0] == pytest.approx(-RADIUS - 0.005, abs=1e-3)


def test_it_cannot_squeeze_through_a_narrowing_gap(yard):
    yard.put(-8, 0, -10, EAST)
    as_wide_as_it = (0.8 - RADIUS / math.cos(0.15)) / math.tan(0.15)
    assert yard.hold("Shift KeyW", 4)[:, 0].max() == pytest.approx(as_wide_as_it, abs=0.2)


def test_it_slides_along_a_wall(yard):
    yard.put(-1, 0, 29.5, math.pi / 4)
    x, _, z = yard.hold("KeyW", 1.2)[-1]
    assert x == pytest.approx(-RADIUS - 0.005, abs=1e-3)
    assert z > 32.5


def test_it_steps_over_a_kerb(yard):
    yard.put(-4, 0, 24, EAST)
    x, y, _ = yard.hold("KeyW", 2).T
    assert y == pytest.approx(np.where(np.abs(x) < 2, 0.3, 0), abs=1e-6)
    assert x[-1] > 4


def test_it_climbs_a_hill_but_no_cliff(yard):
    yard.put(-2, 0, -20, EAST)
    x, y, _ = yard.hold("KeyW", 2.5).T
    assert y == pytest.approx(x.clip(0, 6) * math.tan(math.radians(40)), abs=1e-3)
    assert x[-1] > 8
    yard.put(-2, 0, -30, EAST)
    assert yard.hold("Shift KeyW Space", 8)[:, 1].max() < 2


def test_it_is_put_back_when_it_falls_off(yard):
    yard.put(-40, 0, 0, WEST)
    assert yard.hold("KeyW", 3)[-1, 1] < -1
    x, y, _ = yard.hold("", 2)[-1]
    assert -49 < x < -46
    assert y == pytest.approx(0, abs=1e-6)


def test_the_mouse_turns_and_zooms_the_camera_and_nothing_hides_the_walker(yard):
    mouse = yard.page.mouse

    def drag(right, down):
        mouse.move(320, 220)
        mouse.down()
        mouse.move(320 + right, 220 + down)
        mouse.up()
        yard.hold("", 2)
        return yard.camera - yard.position

    yard.put(-30, 0, 0)
    before, after = drag(0, 0), drag(100, 0)
    assert math.atan2(-after[0], -after[2]) == pytest.approx(-0.5)
    mouse.wheel(0, 200)
    yard.page.wait_for_function("viewer.walker.follow.distance > 6", polling=20)
    assert np.linalg.norm(drag(0, 0)) > 1.2 * np.linalg.norm(before)
    assert 0.1 < drag(0, -120)[1] < 1
    drag(0, 120)
    yard.put(-1.5, 0, 32, WEST)
    assert -1 < yard.camera[0] < -0.1


def test_its_feet_follow_a_heightmap(walking):
    ground = ct.heightmap(65, 65, max=14)
    mesh = ground.to_mesh()
    with walking(ground) as player:
        track = np.vstack([player.hold(keys, 2) for keys in ("KeyW", "KeyA", "Shift KeyS", "KeyD")])
    assert np.ptp(track, axis=0).min() > 1
    assert track[:, 1] == pytest.approx(mesh.height_at(track[:, 0], track[:, 2]), abs=0.01)


def test_it_starts_at_a_dungeons_start_and_keeps_to_the_floor(walking):
    level = ct.dungeon(24, 18, seed=2)
    with walking(level) as player:
        assert player.position == pytest.approx(level.to_scene().find("start").position)
        ways = ("KeyW", "KeyA", "KeyS KeyA", "KeyD", "KeyW KeyD", "KeyS")
        track = np.vstack([player.hold(f"Shift {keys}", 4) for keys in ways])
    rows, columns = np.nonzero(level.tiles == ct.Tile.WALL)
    gaps = np.abs(track[:, None, ::2] - np.c_[columns, rows] - 0.5) - 0.5
    assert np.linalg.norm(gaps.clip(0), axis=2).min() == pytest.approx(RADIUS, abs=0.01)
    assert track[:, 1] == pytest.approx(0, abs=1e-6)


@pytest.fixture(scope="module")
def world():
    return ct.world(3, resolution=257, forests=False)


@pytest.fixture(scope="module")
def rambler(walking, world):
    with walking(world) as player:
        assert player.position == pytest.approx(world.spawn.position, abs=0.01)
        yield player


def bearing(start, end):
    return math.atan2(end[0] - start[0], end[2] - start[2])


def test_its_feet_follow_a_worlds_ground(rambler, world):
    rambler.put(*world.spawn.position, world.spawn.yaw + math.pi)
    track = rambler.hold("Shift KeyW", 12)
    assert np.linalg.norm(track[-1] - track[0]) > 60
    above = track[:, 1] - world.height_at(track[:, 0], track[:, 2])
    covered = above > 0.01
    assert above.min() > -0.01
    assert track[covered, 1] == pytest.approx(drawn_under(world, track[covered]), abs=0.01)


def drawn_under(world, feet):
    """By the ray caster, which knows nothing of colliders."""
    knees = feet + np.array([0, 0.3, 0])
    return knees[:, 1] - world.scene.raycast(knees, (0, -1, 0)).distance


def test_its_feet_are_on_a_worlds_roads(rambler, world):
    points = world.roads[0].points
    feet = []
    for x, y, z in points[:: len(points) // 12]:
        rambler.put(x, y, z)
        feet.append(rambler.hold("", 0.3)[-1])
    feet = np.array(feet)
    assert np.median(feet[:, 1] - world.height_at(feet[:, 0], feet[:, 2])) > 0.02
    assert feet[:, 1] == pytest.approx(drawn_under(world, feet), abs=0.01)


def test_the_orbit_stays_out_of_a_worlds_hills(rambler, world):
    x, y, z = world.spawn.position
    eye = rambler.page.evaluate(
        """([x, y, z]) => {
            const { renderer, orbit, camera } = viewer;
            const { render } = renderer;
            renderer.render = () => {}; // Too slow for a world, and not needed.
            viewer.setMode("orbit");
            orbit.lookAt(camera.position.clone().set(x, y - 30, z), 20, 0.1, 0);
            viewer.draw();
            const eye = camera.position.toArray();
            renderer.render = render;
            viewer.setMode("walk");
            return eye;
        }""",
        [float(x), float(y), float(z)],
    )
    assert 1 < eye[1] - world.height_at(eye[0], eye[2]) < 5


def test_it_crosses_a_bridge_and_swims_in_the_sea(rambler, world):
    bridge = world.bridges[0]
    start, end = np.array(bridge.start), np.array(bridge.end)
    length = np.linalg.norm(end - start)
    rambler.put(*(start - 2 * (end - start) / length), bearing(start, end))
    track = rambler.hold("KeyW", (length + 4) / 4.5)
    assert np.linalg.norm(track[-1] - end) < 3
    assert track[:, 1].min() > min(start[1], end[1]) - 0.5
    assert (track[:, 1] - world.height_at(track[:, 0], track[:, 2])).max() > 2

    x = 0.49 * world.size[0]
    assert world.height_at(x, 0) < -3
    rambler.put(x, 3, 0)
    assert rambler.hold("KeyW", 2)[-1, 1] == pytest.approx(-1.2, abs=0.01)
    assert rambler.get("swimming")


def test_it_goes_down_into_the_dungeon_and_back(rambler, world):
    threshold = world.scene.find("dungeon/entrance/threshold").matrix
    door, out = threshold[:3, 3], threshold[:3, 2]
    start = world.scene.find("dungeon/level/start").matrix[:3, 3]
    rambler.put(*(door + 2 * out), bearing(door + out, door))
    assert rambler.hold("KeyW", 0.7)[-1, 1] == pytest.approx(start[1], abs=0.01)
    assert np.linalg.norm(rambler.hold("", 1)[-1] - start) < 3
    assert rambler.get("grounded")
    rambler.hold("KeyW", 0.3)
    x, y, z = rambler.hold("KeyS", 0.8)[-1]
    assert math.hypot(x - door[0], z - door[2]) < 2
    assert y == pytest.approx(world.height_at(x, z), abs=0.3)


def test_it_waits_for_a_late_chunk(walking):
    terrain = ct.Terrain(10 * ct.noise(seed=1, frequency=0.01))
    with walking(terrain) as player:
        player.put(5000, 50, 0)
        assert player.hold("KeyW", 1)[-1] == pytest.approx([5000, 50, 0])
        player.page.evaluate("viewer.terrain.settled()")
        track = player.hold("KeyW", 2)
    assert track[-1, 2] > 2
    assert track[:, 1] == pytest.approx(terrain.height_at(track[:, 0], track[:, 2]), abs=0.01)
