"""What the tests and the docstrings' examples share."""

import os
import signal
import sys

import numpy as np
import pytest
from hypothesis import HealthCheck, settings

import craton as ct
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


@pytest.fixture(autouse=True)
def _example_surroundings(request, doctest_namespace):
    """Examples know `ct` and `np`, and write their files to a temporary folder."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace.update(ct=ct, np=np)
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
    if isinstance(request.node, pytest.DoctestItem) or request.path.name == "test_docs.py":
        # An example's `show` makes all that a browser would be sent, and does not wait for Ctrl-C.
        patch = request.getfixturevalue("monkeypatch")
        patch.setattr(showing, "serve", lambda subject, *_, **__: page.saved_page(subject))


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
