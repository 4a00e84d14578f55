"""An endless world in a real browser. Time passes only in `viewer.step`, and nothing is drawn."""

from contextlib import contextmanager

import numpy as np
import pytest

import craton as ct
from craton.viewer.endless import EndlessSubject
from craton.viewer.things import as_subject
from support.browser import chromium, new_page, open_viewer, serving

pytestmark = pytest.mark.browser

REGION = 1536
"""Metres along the squares in which villages, and so the roads between them, are planned."""
SIZE = (400, 240)

# Runs towards the first point that is over a metre away. Gives its feet and state at each step.
FOLLOW = """async (route) => {
    const { walker, terrain, element } = viewer;
    for (const code of ["KeyW", "ShiftLeft"]) {
        element.dispatchEvent(new KeyboardEvent("keydown", { code }));
    }
    const track = [];
    for (let next = 0, stuck = 0; next < route.length && stuck < 200; stuck++) {
        const { x, y, z } = walker.position;
        const [east, south] = [route[next][0] - x, route[next][2] - z];
        if (Math.hypot(east, south) < 1) {
            [next, stuck] = [next + 1, 0];
            continue;
        }
        track.push([x, y, z, walker.grounded, walker.body.depth]);
        walker.follow.yaw = Math.atan2(east, south);
        viewer.step(0.05);
        await terrain.settled();
    }
    return track;
}"""

SETTLE = """async () => {
    viewer.step(0);
    await viewer.terrain.settled();
    viewer.step(0.1);
    return viewer.walker.position.toArray();
}"""


@pytest.fixture(scope="module")
def land():
    return ct.EndlessWorld(0)


@pytest.fixture(scope="module")
def opened():
    with chromium() as browser:

        @contextmanager
        def open_page(subject):
            with (
                serving(subject) as server,
                new_page(server.url, size=SIZE, browser=browser) as page,
            ):
                page.add_init_script("window.requestAnimationFrame = () => 0")
                open_viewer(page, server.url)
                yield page

        yield open_page


def find_crossing(land):
    """The shortest route near the spawn point over a bridge to a village of another region."""
    for size in 4000, 8000, 16000:
        area = land.area(land.spawn.position[::2], size, resolution=9)
        for road in sorted(area.roads, key=lambda road: road.length):
            if road.ends != ("village", "village") or all(b.road != road.id for b in area.bridges):
                continue
            ends = [land.places(end, 500, kind="village")[0] for end in road.points[[0, -1]]]
            regions = np.floor_divide([end.position[::2] for end in ends], REGION)
            if np.ptp(regions, axis=0).any():
                bridge = next(one for one in area.bridges if one.road == road.id)
                return land.route(*ends), bridge
    raise AssertionError("no bridge joins two villages")


def test_the_walker_follows_a_road_over_a_bridge_to_the_next_village(land, opened):
    route, bridge = find_crossing(land)
    subject = EndlessSubject(land, start=route[0, ::2], view_distance=1)
    origin = np.insert(subject.describe()["terrain"]["origin"], 1, 0)
    with opened(subject) as page:
        page.evaluate("viewer.setMode('walk')")
        page.evaluate(SETTLE)
        track = np.array(page.evaluate(FOLLOW, (route - origin).tolist()), float)
    feet, is_grounded, depths = track[:, :3] + origin, track[:, 3], track[:, 4]

    assert np.linalg.norm(feet[[0, -1]] - route[[0, -1]], axis=1).max() < 2, feet[-1]
    assert np.linalg.norm(np.diff(feet, axis=0), axis=1).max() < 0.7
    assert is_grounded.all()
    assert not depths.any()
    middle = np.mean([bridge.start, bridge.end], axis=0)
    x, y, z = feet[np.argmin(np.hypot(*(feet - middle)[:, ::2].T))]
    assert np.hypot(x - middle[0], z - middle[2]) < bridge.width / 2
    river = land.area((x, z), 12)
    assert river.water.any()
    assert y > river.water_level.max()


def test_the_map_pans_zooms_and_jumps_and_the_page_follows(land, opened):
    subject = EndlessSubject(land, view_distance=1)
    origin = np.array(subject.describe()["terrain"]["origin"])
    with opened(subject) as page:
        page.evaluate("viewer.setMode('walk')")
        x, y, z = page.evaluate(SETTLE)
        assert (x + origin[0], y, z + origin[1]) == pytest.approx(land.spawn.position, abs=0.1)

        page.get_by_role("button", name="Map").dispatch_event("click")
        page.mouse.move(200, 120)
        page.mouse.wheel(0, 500 * np.log(10))
        page.wait_for_function("viewer.panel.map.view.size > 59000", polling=50)
        page.mouse.down()
        page.mouse.move(200, 20, steps=2)
        page.mouse.up()
        view = page.evaluate("viewer.panel.map.view")
        metres = view["size"] / SIZE[0]
        assert (view["x"], view["z"]) == pytest.approx((x, z + 100 * metres))
        drawn = "(z) => Math.abs(viewer.panel.map.pictures.at(-1)?.z - z) < 400"
        page.wait_for_function(drawn, arg=view["z"], polling=50)

        page.mouse.click(300, 150)
        page.wait_for_function("!viewer.panel.map.isOpen", polling=50)
        x, y, z = page.evaluate(SETTLE)
        served = page.evaluate("viewer.terrain.servedFocus.toArray()")
        loaded, standing = page.evaluate(
            "[viewer.terrain.chunks.loaded.size, viewer.terrain.chunks.standing.children.length]"
        )
    assert max(abs(x), abs(z)) < 384
    assert served[::2] == pytest.approx([view["x"] + 100 * metres, view["z"] + 30 * metres], abs=20)
    spot = land.area(origin + served[::2], 12)
    ground = spot.heightmap.to_mesh().height_at(*(origin + served[::2] - spot.origin[::2]))
    assert y == pytest.approx(max(ground, spot.water_level.max() - 1.2), abs=0.3)
    assert 0 < standing <= loaded < 30


def test_a_change_of_lod_starts_from_the_old_ground_and_is_eased(opened):
    terrain = ct.Terrain(20 * ct.noise(frequency=0.1))
    with opened(as_subject(terrain, start=(0, 0), view_distance=1, trees=0)) as page:
        old, *eased = page.evaluate("""async () => {
            const { terrain } = viewer;
            const { chunks } = terrain;
            await terrain.settled();
            const heights = [chunks.heightAt(301, 51)];
            const apply = chunks.apply.bind(chunks);
            chunks.apply = (changes, ...rest) => {
                const before = chunks.at(301, 51).lod;
                apply(changes, ...rest);
                if (chunks.at(301, 51).lod === before) return;
                heights.push(chunks.heightAt(301, 51));
                chunks.ease(0.5);
                heights.push(chunks.heightAt(301, 51));
            };
            terrain.update(terrain.focus.clone().setX(200));
            await terrain.settled();
            return [...heights, chunks.heightAt(301, 51)];
        }""")
    true = terrain.height_at(301, 51)
    assert abs(old - true) > 0.05
    assert eased == pytest.approx([old, (old + true) / 2, true], abs=2e-3)
