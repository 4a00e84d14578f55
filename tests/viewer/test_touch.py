"""Walking by touch, in the browser's emulation of a phone."""

import numpy as np
import pytest

import craton as ct
from craton.viewer.things import as_subject
from support.browser import chromium, new_page, open_viewer, serving

pytestmark = pytest.mark.browser

STEP = """(count) => Array.from({ length: count }, () => {
    viewer.step(0.05);
    return viewer.walker.position.toArray();
})"""


def floor():
    scene = ct.Scene()
    scene.add(ct.shapes.box((200, 1, 200)))
    return scene


def plain():
    return as_subject(ct.Terrain(ct.constant(0), resolution=4), view_distance=1, trees=0)


@pytest.fixture(scope="module")
def browser():
    with chromium() as browser:
        yield browser


def middle_of(locator):
    box = locator.bounding_box()
    return np.array([box["x"] + box["width"] / 2, box["y"] + box["height"] / 2])


@pytest.mark.parametrize("make", [floor, plain])
def test_a_stick_walks_a_drag_looks_and_a_button_jumps(browser, make):
    with (
        serving(make()) as server,
        new_page(server.url, size=(360, 640), browser=browser, has_touch=True) as page,
    ):
        page.add_init_script("window.requestAnimationFrame = () => 0")
        open_viewer(page, server.url)
        page.evaluate("addEventListener('pointermove', () => (window.hasMoved = true), true)")
        session = page.context.new_cdp_session(page)

        def touch(kind, *fingers):
            points = [{"x": float(x), "y": float(y), "id": i} for i, (x, y) in enumerate(fingers)]
            page.evaluate("window.hasMoved = false")
            session.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": points})
            if kind == "touchMove":  # The browser holds moves back until its next frame.
                page.wait_for_function("hasMoved", polling=20)

        def wait(seconds):
            return np.array(page.evaluate(STEP, round(20 * seconds)))

        def velocity():
            return 20 * np.diff(wait(1)[-2:], axis=0)[0]

        page.evaluate("viewer.terrain?.settled()")
        page.touchscreen.tap(*middle_of(page.get_by_role("button", name="Walk")))
        page.wait_for_function("viewer.mode === 'walk'", polling=50)
        page.evaluate("viewer.walker.follow.yaw = 0")
        stick = middle_of(page.get_by_label("Stick"))

        touch("touchStart", stick - (0, 40))
        assert velocity() == pytest.approx([0, 0, 4.5], abs=0.05)
        right = np.add(stick, (90, 0))
        touch("touchMove", right)
        assert velocity() == pytest.approx([-9, 0, 0], abs=0.05)

        # A second finger looks round while the first goes on running.
        touch("touchStart", right, (300, 250))
        touch("touchMove", right, (200, 250))
        assert velocity() == pytest.approx([-9 * np.cos(0.5), 0, 9 * np.sin(0.5)], abs=0.05)
        touch("touchEnd")
        assert not velocity().any()

        page.touchscreen.tap(*middle_of(page.get_by_role("button", name="Jump")))
        assert np.ptp(wait(1)[:, 1]) == pytest.approx(1.2, abs=0.05)

        touch("touchStart", (150, 250), (200, 250))
        touch("touchMove", (50, 250), (300, 250))
        touch("touchEnd")
        assert page.evaluate("viewer.walker.follow.distance") < 2

        page.evaluate("viewer.setMode('orbit')")
        assert not page.get_by_label("Stick").count()
