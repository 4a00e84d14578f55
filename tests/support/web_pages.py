"""The pages of examples/web, served as plain files, and what they should show."""

import functools
import http.server
import json
import threading
from contextlib import contextmanager
from pathlib import Path

import numpy as np

import craton as ct
from support.browser import new_page, screenshot
from support.common import ROOT

EXAMPLES = ROOT / "examples" / "web"
SIZE = (320, 200)
STREAMING = {"load_radius": 18, "unload_radius": 19, "lod_distances": (3, 6, 11)}


class _QuietFiles(http.server.SimpleHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def log_message(self, *_):
        pass


@contextmanager
def serving_files(folder):
    handler = functools.partial(_QuietFiles, directory=folder)
    with http.server.ThreadingHTTPServer(("127.0.0.1", 0), handler) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()
            thread.join()


@contextmanager
def example_page(browser, site, engine, *, query="", size=SIZE):
    """With its module as the global `main`, and its clock stopped: see web_pages.js."""
    with new_page(site, size=size, browser=browser) as page:
        page.add_init_script(path=Path(__file__).with_suffix(".js"))
        page.goto(f"{site}{engine}/?{query}")
        page.evaluate(
            """async () => {
                window.main = await import("./main.js");
                window.world = main.world;
                await main.scene?.whenReadyAsync?.();  // Babylon.js loads its shaders late.
            }"""
        )
        yield page


def picture_of(page, path=None):
    page.evaluate("document.querySelector('nav').hidden = true; drawFrame()")
    return screenshot(page, path).astype(float)


def load_terrain():
    return ct.Terrain.load(EXAMPLES / "terrain.json")


def view_of(page):
    """The camera and the light, as JSON."""
    return page.evaluate(
        """async () => {
            const { eye, target } = world.flight;
            return JSON.stringify({ eye, target, ...(await import("../shared/look.js")) });
        }"""
    )


@functools.cache
def expected_land(view_json, *, fog_along_rays):
    """Which pixels of a fresh page show land, and their sRGB colours, by Python's ray casts."""
    view = {name: np.array(value) for name, value in json.loads(view_json).items()}
    eye = view["eye"]
    streamer = load_terrain().streamer(**STREAMING)
    ground = _joined(streamer.update(eye[0], eye[2]).added, eye)
    rays, forward = _pixel_rays(view["target"] - eye, np.radians(view["FIELD_OF_VIEW"]))
    hits = ground.raycast((0, 0, 0), rays)
    is_land = hits.hit & (hits.point[:, 1] + eye[1] > 0)

    points, corners = hits.point[is_land], ground.indices[hits.triangle[is_land]]
    shares = _shares_of_corners(ground.positions[corners], points)
    normals = _unit((shares * ground.normals[corners]).sum(axis=1))
    light = view["AMBIENT"] + sum(
        np.outer((normals @ light["from"]).clip(0), light["color"]) for light in view["LIGHTS"]
    )
    lit = light * (shares * ground.colors[corners, :3]).sum(axis=1)
    metres = hits.distance[is_land] if fog_along_rays else points @ forward
    arrives = np.exp(-((2.2 * metres / streamer.fog_distance) ** 2))[:, None]
    linear = (arrives * lit + (1 - arrives) * view["HAZE"]).clip(0, 1)
    return is_land.reshape(SIZE[::-1]), 255 * (1.055 * linear ** (1 / 2.4) - 0.055)


def _shares_of_corners(triangles, points):
    spokes = triangles - points[:, None]
    opposite = np.cross(np.roll(spokes, 1, axis=1), np.roll(spokes, 2, axis=1))
    areas = np.linalg.norm(opposite, axis=2, keepdims=True)
    return areas / areas.sum(axis=1, keepdims=True)


def _joined(chunks, origin):
    meshes = [chunk.mesh for chunk in chunks]
    starts = np.cumsum([0, *(len(mesh.positions) for mesh in meshes[:-1])])
    joined = ct.Mesh(
        np.vstack([chunk.mesh.positions + (chunk.origin - origin) for chunk in chunks]),
        np.vstack([mesh.indices + start for mesh, start in zip(meshes, starts, strict=True)]),
    )
    joined.normals = np.vstack([mesh.normals for mesh in meshes])
    joined.colors = np.vstack([mesh.colors for mesh in meshes])
    return joined


def _pixel_rays(towards, field_of_view):
    forward = _unit(towards)
    right = _unit(np.cross(forward, (0, 1, 0)))
    down = np.cross(forward, right)
    width, height = SIZE
    pixel = 2 * np.tan(field_of_view / 2) / height
    row, column = np.indices((height, width)).reshape(2, -1, 1) + 0.5
    rays = forward + pixel * ((column - width / 2) * right + (row - height / 2) * down)
    return _unit(rays), forward


def _unit(vectors):
    return vectors / np.linalg.norm(vectors, axis=-1, keepdims=True)
