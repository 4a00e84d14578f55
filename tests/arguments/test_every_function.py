"""Every exported function, with one bad argument at a time among valid others.

A call must end with a status, leak nothing and leave its arguments as they were. It has 16 MB and
is cancelled after 10 ms, so large values test refusal and not finished output.
`CRATON_TEST_EFFORT=12` runs this folder harder.
"""

import os
from functools import partial

import pytest

from arguments.headers import FUNCTIONS, exported
from arguments.isolation import faults_of
from arguments.results import Inspection, follow_through
from arguments.spoiling import spoilings
from arguments.workshop import EFFORT, Call, Workshop
from craton._core.library import ffi, lib

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="each case needs a fork")

# Their valid calls take seconds, so they are given a context that is cancelled.
TOO_SLOW = ("world_generate", "endless_world_spawn")


def digest_of_valid_call(shop, name):
    call = Call(shop, name).run()
    assert call.status == (lib.CRATON_CANCELLED if name in TOO_SLOW else 0), call.message
    digest = Inspection(call).digest
    shop.tidy(call.changeable)
    return digest


def try_spoiled(shop, name, spoiled, digest):
    call = spoiled.apply(Call(shop, name))
    try:
        with shop.cancel_timer():
            call.run()
            if not call.status:
                assert not (spoiled.is_refused and call.function.can_fail), "it was accepted"
                finite = "inside" not in spoiled.shown
                Inspection(call, finite)
                if EFFORT > 1:
                    follow_through(call, finite)
                return
        assert spoiled.names in call.message, f"no {spoiled.names!r} in {call.message!r}"
        if call.status != lib.CRATON_CANCELLED:
            status = call.status
            assert call.run(with_error=False).status == status, "it differs with a NULL error"
        if call.changeable:
            assert digest_of_valid_call(shop, name) == digest, "it failed, yet changed its object"
    finally:
        shop.tidy(call.changeable)


def try_references(shop, name):
    kind = name.rpartition("_")[0]
    exported(name)(ffi.NULL)
    exported(f"{kind}_retain")(shop.sample(kind))
    exported(f"{kind}_release")(shop.sample(kind))


def try_function(name, journal):
    journal.begin(name)
    with Workshop() as shop:
        if name.endswith(("_retain", "_release")):
            try_references(shop, name)
            return
        digest = digest_of_valid_call(shop, name)
        for spoiled in list(spoilings(Call(shop, name))):
            journal.attempt(f"{name}({spoiled})", partial(try_spoiled, shop, name, spoiled, digest))
        journal.begin(f"{name}, afterwards")
        assert digest_of_valid_call(shop, name) == digest


@pytest.mark.parametrize("header", sorted({function.header for function in FUNCTIONS.values()}))
def test_bad_arguments_are_refused_and_do_no_harm(header, tmp_path):
    def work(journal):
        for name, function in FUNCTIONS.items():
            if function.header == header and not journal.has_begun(f"{name}, afterwards"):
                try:
                    try_function(name, journal)
                except AssertionError as fault:
                    journal.fault(fault)

    faults = faults_of(work, tmp_path)
    assert not faults, "\n".join(faults)


def test_no_function_is_missed():
    declared = {name for name in dir(lib) if name.startswith("craton_")}
    assert declared == {f"craton_{name}" for name in FUNCTIONS}
