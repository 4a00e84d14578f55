"""Endless terrain in a real browser."""

import numpy as np
import pytest

import craton as ct
from craton.viewer.streamed import BUDGET
from craton.viewer.terrain import TerrainSubject
from support.browser import open_viewer, screenshot, viewing

pytestmark = pytest.mark.browser

SIZE = (320, 200)

# Holds W, and sidesteps when a tree is in the way. Gives where the feet were on the bare ground.
WALK = """async (metres) => {
    const { walker, terrain, element } = viewer;
    const key = (type, code) => element.dispatchEvent(new KeyboardEvent(type, { code }));
    const [start, last, steps] = [walker.position.clone(), walker.position.clone(), []];
    key("keydown", "KeyW");
    key("keydown", "ShiftLeft");
    for (let i = 0; i < 4 * metres && walker.position.distanceTo(start) < metres; i++) {
        viewer.step(0.1);
        await terrain.settled();
        const { x, y, z } = walker.position;
        if (!walker.body.collision.bodiesNear(x, z, 1).length) steps.push([x, y, z]);
        key(last.distanceTo(walker.position) < 0.2 ? "keydown" : "keyup", "KeyD");
        last.copy(walker.position);
    }
    for (const code of ["KeyW", "KeyD"]) key("keyup", code);
    return steps;
}"""

WATCH = """() => {
    const gl = viewer.renderer.getContext();
    window.buffers = 0;
    for (const [name, change] of [["createBuffer", 1], ["deleteBuffer", -1]]) {
        const real = gl[name].bind(gl);
        gl[name] = (...given) => ((window.buffers += change), real(...given));
    }
    // Pixels are not looked at, and cost seconds without a GPU.
    gl.drawArrays = gl.drawElements = gl.drawArraysInstanced = gl.drawElementsInstanced = () => {};
    const { chunks } = viewer.terrain;
    const apply = chunks.apply.bind(chunks);
    window.built = [];
    chunks.apply = (changes, ...rest) => {
        const isBuilt = ({ key, lod }) => chunks.loaded.get(`${key}`)?.lod !== lod;
        built.push(changes.chunks.filter(isBuilt).length);
        apply(changes, ...rest);
    };
}"""

# Drawing every chunk, in sight or not, gives each its buffers. Those that the plants of the
# moment need are left out of the count.
DRAW_ALL = """() => {
    viewer.content.traverse((node) => (node.frustumCulled = false));
    const batches = viewer.content.getObjectsByProperty("isInstancedMesh", true);
    window.models = new Set([...(window.models ?? []), ...batches.map((batch) => batch.geometry)]);
    const shared = [...models].flatMap((one) => [...Object.values(one.attributes), one.index]);
    const needed = batches.length + new Set(shared.map((array) => array.data ?? array)).size;
    viewer.draw();
    return [viewer.terrain.chunks.loaded.size, window.buffers - needed];
}"""


def start_walking(page):
    page.evaluate("""async () => {
        viewer.paused = true;
        await viewer.terrain.settled();
        viewer.setMode("walk");
        viewer.step(0.5);
    }""")


def test_a_long_walk_stays_on_the_ground_in_bounded_memory(browser):
    terrain = ct.Terrain(ct.presets.hills(3, height=45))
    subject = TerrainSubject(terrain, start=(5e8, -3e8), view_distance=500)
    with viewing(subject, size=SIZE, browser=browser) as page:
        start_walking(page)
        page.evaluate(WATCH)
        steps, counts = [], []
        for _ in range(4):
            steps += page.evaluate(WALK, 300)
            counts.append(page.evaluate(DRAW_ALL))
        page.evaluate("""async () => {
            viewer.walker.teleport(9000, 0, 9000);
            viewer.step(0.1);
            await viewer.terrain.settled();
        }""")
        counts.append(page.evaluate(DRAW_ALL))
        built = page.evaluate("built")

    x, y, z = np.transpose(steps)
    assert np.hypot(x[-1] - x[0], z[-1] - z[0]) > 1000
    east, south = subject.describe()["terrain"]["origin"]
    assert np.abs(y - terrain.height_at(x + east, z + south)).max() < 0.01
    chunks, buffers = np.transpose(counts)
    assert chunks.max() < np.pi * 6.5**2
    assert buffers[0] > 0
    assert buffers[-1] - buffers[0] < 80, buffers
    assert max(built) == BUDGET


def test_a_tree_stops_the_walker_and_a_reloaded_page_gets_its_ground_again(browser):
    subject = TerrainSubject(ct.Terrain(ct.constant(0)), view_distance=300)
    with viewing(subject, size=SIZE, browser=browser) as page:
        keys = """async () => {
            viewer.paused = true;
            await viewer.terrain.settled();
            return [...viewer.terrain.chunks.loaded.keys()].sort();
        }"""
        before = page.evaluate(keys)
        open_viewer(page, page.url)
        assert page.evaluate(keys) == before
        start_walking(page)
        gap, radius = page.evaluate("""() => {
            const { walker, element } = viewer;
            const { collision } = walker.body;
            const near = collision.bodiesNear(walker.position.x, walker.position.z, 120);
            const isTrunk = ({ min, max }) => max.y - min.y > 5 * (max.x - min.x);
            const { shape, matrix } = near.find(({ shape }) => isTrunk(shape.geometry.boundingBox));
            const [x, , z] = matrix.elements.slice(12);
            walker.teleport(x, 0, z - 3, 0);
            element.dispatchEvent(new KeyboardEvent("keydown", { code: "KeyW" }));
            let gap = Infinity;
            for (let i = 0; i < 120; i++) {
                viewer.step(1 / 60);
                gap = Math.min(gap, Math.hypot(walker.position.x - x, walker.position.z - z));
            }
            const scale = Math.hypot(...matrix.elements.slice(0, 3));
            return [gap, scale * shape.geometry.boundingBox.max.x];
        }""")
    assert radius < gap < radius + 0.6


def test_a_saved_page_draws_with_no_network_and_keeps_the_walker_in(browser, tmp_path):
    terrain = ct.Terrain(ct.presets.hills(3, height=45))
    subject = TerrainSubject(terrain, view_distance=400)
    with viewing(subject, saved_in=tmp_path, size=SIZE, browser=browser) as page:
        start_walking(page)
        # The notice does not stay long, so it is read in the same task.
        steps, text = page.evaluate(f"async () => [await ({WALK})(400), document.body.innerText]")
        x, y, z = np.transpose(steps)
        assert "A saved page ends here" in text
        page.evaluate("viewer.draw()")
        red, green, blue = np.median(screenshot(page)[110:150, 40:140], axis=(0, 1))
    assert green > max(red, blue)
    assert 100 < max(np.ptp(x), np.ptp(z)) < 3 * 128
    assert np.abs(y - terrain.height_at(x, z)).max() < 0.01
