"""What a view keeps as its mode, seed and controls change, in a browser that draws no frames."""

import math
from contextlib import contextmanager

import numpy as np
import pytest

import craton as ct
from craton.viewer.exploring import Explored
from craton.viewer.things import as_subject
from support.browser import chromium, new_page, open_viewer, serving

pytestmark = pytest.mark.browser

FEET = "viewer.walker.position.toArray()"
RADIUS = 0.35


@pytest.fixture(scope="module")
def opened():
    with chromium() as browser:

        @contextmanager
        def open_page(thing):
            with (
                serving(thing) as server,
                new_page(server.url, size=(360, 300), browser=browser) as page,
            ):
                page.add_init_script("window.requestAnimationFrame = () => 0")
                open_viewer(page, server.url)
                yield page

        yield open_page


def slide(page, name, value):
    page.locator(f"input[name={name}]").evaluate(
        """(input, value) => {
            input.value = value;
            input.dispatchEvent(new Event("input", { bubbles: true }));
        }""",
        value,
    )
    page.wait_for_function("document.querySelector('[aria-busy=true]') === null", polling=20)


def enter_seed(page, text):
    page.get_by_label("Seed").focus()
    page.keyboard.press("Control+A")
    page.keyboard.insert_text(text)
    page.keyboard.press("Enter")
    page.wait_for_function("viewer.ready", polling=20)


def pan(page, x, z):
    page.evaluate(
        "([x, z]) => viewer.orbit.moveTo(viewer.orbit.target.clone().setX(x).setZ(z))", [x, z]
    )


def test_in_caves_it_starts_facing_the_open_and_stays_out_of_the_rock(opened):
    level = ct.caves(30, 20, seed="skye")
    with opened(level) as page:
        page.evaluate("viewer.setMode('walk')")
        page.keyboard.down("KeyW")
        track = page.evaluate(
            f"""Array.from({{ length: 300 }}, (_, i) => {{
                if (i % 30 === 29) viewer.walker.follow.yaw += 2;
                viewer.step(0.05);
                return {FEET};
            }})"""
        )
    assert math.dist(track[0], track[19]) > 3.5
    rock, turns = level.to_scene().find("walls").mesh, np.linspace(0, 2 * np.pi, 24)
    waists = np.add(track, (0, 1, 0))
    gaps = [rock.raycast(waists, (np.sin(turn), 0, np.cos(turn))).distance for turn in turns]
    assert RADIUS - 0.01 < np.min(gaps) < RADIUS + 0.1


@pytest.mark.parametrize("ceiling", [False, True])
def test_orbit_and_walk_share_a_place_in_a_level(opened, ceiling):
    level = ct.dungeon(30, 20, seed=2)
    with opened(level.to_scene(detail="plain", ceiling=ceiling)) as page:
        page.evaluate("viewer.setMode('walk'), viewer.setMode('orbit')")
        start = np.add(level.start, 0.5)
        assert page.evaluate("viewer.orbit.target.toArray()")[::2] == pytest.approx(start)
        for goal, within in (np.add(level.exit, 0.5), 1.5), ((0.5, 0.5), 15):
            pan(page, *goal)
            x, y, z = page.evaluate(f"viewer.setMode('walk'), viewer.step(0.5), {FEET}")
            assert math.dist((x, z), goal) < within
            assert (y, level.is_walkable(int(x), int(z))) == (pytest.approx(0, abs=1e-6), True)
            page.evaluate("viewer.setMode('orbit')")


def test_the_walker_starts_where_the_orbit_looks_and_stays_as_the_ground_changes(opened):
    def hills(seed=0, height=10):
        return ct.heightmap(65, 65, seed=seed, max=height, spacing=3)

    with opened(Explored(hills, {"height": (2, 30)})) as page:
        pan(page, 40, -30)
        eye, target = page.evaluate("[[...viewer.camera.position], [...viewer.orbit.target]]")
        sight = np.subtract(target, eye) / math.dist(target, eye)
        seen = eye + sight * hills().to_mesh().raycast(eye, sight).distance
        x, _, z = feet = page.evaluate(f"viewer.setMode('walk'), {FEET}")
        assert math.dist(feet, seen) < 1
        assert np.sin(
            page.evaluate("viewer.walker.follow.yaw") - math.atan2(*sight[::2])
        ) == pytest.approx(0)
        page.evaluate("viewer.walker.follow.yaw = 2")
        for height in 30, 2:
            slide(page, "height", height)
            y = hills(height=height).to_mesh().height_at(x, z)
            assert page.evaluate(FEET) == pytest.approx([x, y, z], abs=0.01)
            assert page.evaluate("[viewer.mode, viewer.walker.follow.yaw]") == ["walk", 2]


def test_on_endless_ground_the_walker_stays_too(opened):
    def plain(level=0):
        return as_subject(ct.Terrain(ct.constant(level), resolution=4), view_distance=100, trees=0)

    settled = f"viewer.step(0), viewer.terrain.settled().then(() => (viewer.step(0.1), {FEET}))"
    with opened(Explored(plain, {"level": (0, 50)})) as page:
        pan(page, 900, 700)
        page.evaluate("viewer.setMode('walk')")
        assert page.evaluate(settled) == pytest.approx([900, 0, 700], abs=0.01)
        slide(page, "level", 40)
        assert page.evaluate(settled) == pytest.approx([900, 40, 700], abs=0.01)


def test_the_box_and_the_sliders_show_what_is_drawn(opened):
    def tower(seed=0, height=1):
        if seed == "bad" or height == 4:
            raise ValueError("too tall")
        return ct.shapes.box(height)

    subject = Explored(tower, {"height": (1, 4)})
    with opened(subject) as page:
        box, slider = page.get_by_label("Seed"), page.locator("input[name=height]")
        for seed in str(2**64 - 1), "島の種島の種島の種":
            enter_seed(page, seed)
            assert box.input_value() == str(subject.seed) == seed
            assert box.evaluate("(box) => box.scrollWidth <= box.clientWidth")
            assert box.evaluate("(box) => box.getBoundingClientRect().right < innerWidth")
        enter_seed(page, "bad")
        assert box.input_value() == seed
        page.keyboard.insert_text("never entered")
        slider.focus()
        assert box.input_value() == seed

        slide(page, "height", 2)
        slide(page, "height", 4)
        failure = page.locator(".craton-controls [role=alert]").inner_text()
        assert failure.startswith("With height=4: ValueError: too tall\n")
        assert slider.input_value() == page.locator("output").inner_text() == "2"

        subject.answer("adjust", {"height": 3})  # As another tab would.
        subject.answer("reseed", {"seed": "theirs"})
        assert page.evaluate("viewer.requestPart('scene', {})") is None
        assert (box.input_value(), slider.input_value()) == ("theirs", "3")
        assert page.evaluate("viewer.extent.height") == pytest.approx(3)
