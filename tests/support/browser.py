"""The viewer in headless Chromium, with no network.

    with viewing(ct.village(seed=1)) as page:                # served, as by `craton view`
        page.evaluate("viewer.setMode('walk')")
    with viewing(ct.village(seed=1), saved_in=tmp_path) as page:
        picture = screenshot(page)

`viewing` takes a `Subject` too. A console error, or a request that leaves the page, fails the test.
Mark such tests `unsanitized`.
"""

import io
import shutil
import threading
from contextlib import ExitStack, contextmanager

import numpy as np
from PIL import Image

from craton.viewer import modules
from craton.viewer.page import saved_page
from craton.viewer.server import Server
from craton.viewer.things import as_subject
from support.common import lacking

PATIENCE_MS = 120_000
_FLAGS = ["--use-angle=swiftshader", "--enable-unsafe-swiftshader"]
_NO_OTHER_HOST = "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1"


@contextmanager
def chromium():
    program = shutil.which("chromium") or shutil.which("chromium-browser")
    if not program:
        lacking("Chromium is not installed")
    if not modules.has_packages():
        lacking("the package holds no three.js: install npm, and run `make build`")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        browser = playwright.chromium.launch(
            executable_path=program, args=[*_FLAGS, _NO_OTHER_HOST]
        )
        try:
            yield browser
        finally:
            browser.close()


@contextmanager
def new_page(*allowed, size=(640, 400), browser=None, has_touch=False):
    """A page that may ask only for URLs that start with one of `allowed`."""
    allowed = ("file:", "data:", "blob:", *allowed)
    faults = []

    def check_request(request):
        if not request.url.startswith(allowed):
            faults.append(f"asked for {request.url}")

    with ExitStack() as stack:
        browser = browser or stack.enter_context(chromium())
        page = browser.new_page(viewport={"width": size[0], "height": size[1]}, has_touch=has_touch)
        stack.callback(page.close)
        page.set_default_timeout(PATIENCE_MS)
        page.on("request", check_request)
        page.on("console", lambda line: line.type == "error" and faults.append(line.text))
        page.on("pageerror", lambda error: faults.append(error.stack or str(error)))
        try:
            yield page
        finally:
            assert not faults, "\n".join(faults)


@contextmanager
def serving(thing):
    with Server(as_subject(thing)) as server:
        thread = threading.Thread(target=server.serve_forever, args=(0.02,))
        thread.start()
        try:
            yield server
        finally:
            server.shutdown()
            thread.join()


def open_viewer(page, url):
    """Waits until the viewer is ready, and makes it the page's global `viewer`."""
    page.emulate_media(reduced_motion="reduce")
    page.goto(url)
    page.wait_for_function(
        """() => {
            const element = document.getElementById("viewer");
            return element.viewer?.ready || element.querySelector("pre[role=alert]");
        }""",
        polling=50,
    )
    page.evaluate(
        """async () => {
            const element = document.getElementById("viewer");
            const failure = element.querySelector("pre[role=alert]");
            if (failure) throw new Error(failure.textContent);
            window.viewer = element.viewer;
            await viewer.ready;
        }"""
    )


@contextmanager
def viewing(thing, *, saved_in=None, size=(640, 400), browser=None):
    """A page that shows `thing`: from a server, or from a file in the folder `saved_in`."""
    with ExitStack() as stack:
        if saved_in is None:
            url = stack.enter_context(serving(thing)).url
        else:
            (saved_in / "page.html").write_bytes(saved_page(as_subject(thing)))
            url = (saved_in / "page.html").as_uri()
        page = stack.enter_context(new_page(url, size=size, browser=browser))
        open_viewer(page, url)
        yield page


def screenshot(page, path=None):
    """The page, or a locator's element, as an array of `[rows, columns, 3]`."""
    return np.asarray(Image.open(io.BytesIO(page.screenshot(path=path))).convert("RGB"))


def picture(page):
    """The canvas alone, without the panel."""
    width, height, pixels = page.evaluate(
        """() => {
            viewer.draw();
            const gl = viewer.renderer.getContext();
            const [width, height] = [gl.drawingBufferWidth, gl.drawingBufferHeight];
            const pixels = new Uint8Array(4 * width * height);
            gl.readPixels(0, 0, width, height, gl.RGBA, gl.UNSIGNED_BYTE, pixels);
            return [width, height, pixels.join()];
        }"""
    )
    return np.array(pixels.split(","), float).reshape(height, width, 4)[::-1, :, :3]
