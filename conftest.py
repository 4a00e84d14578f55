"""What the tests share."""

import os
import signal
import sys

import pytest
from hypothesis import HealthCheck, settings
from hypothesis.internal.conjecture import providers

from craton.viewer import page, showing

os.environ["MPLBACKEND"] = "agg"

settings.register_profile(
    "seeded",
    derandomize=True,
    max_examples=40,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.function_scoped_fixture, HealthCheck.too_slow],
)
settings.load_profile("seeded")
# Hypothesis also draws the literals of those of our modules that are imported so far, so examples
# would depend on the order of the tests. It has no setting for that.
providers._get_local_constants = providers.Constants


@pytest.fixture(scope="module")
def browser():
    from support.browser import chromium

    with chromium() as running:
        yield running


@pytest.fixture
def no_browser(monkeypatch):
    """An example's `show` makes all that a browser would be sent, and does not wait for Ctrl-C."""
    monkeypatch.setattr(showing, "serve", lambda subject, *_, **__: page.saved_page(subject))


@pytest.fixture(autouse=True, scope="session")
def _ctrl_c_interrupts():
    """A shell starts a background job with SIGINT ignored, which would disarm tests of Ctrl-C."""
    before = signal.signal(signal.SIGINT, signal.default_int_handler)
    yield
    signal.signal(signal.SIGINT, before)


@pytest.fixture(autouse=True)
def _close_figures():
    yield
    if pyplot := sys.modules.get("matplotlib.pyplot"):
        pyplot.close("all")
