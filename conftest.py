"""What the tests and the docstrings' examples share."""

import pytest
from hypothesis import HealthCheck, settings

import craton as ct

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
    """Examples know `ct`, and write their files to a temporary folder."""
    if isinstance(request.node, pytest.DoctestItem):
        doctest_namespace["ct"] = ct
        request.getfixturevalue("monkeypatch").chdir(request.getfixturevalue("tmp_path"))
