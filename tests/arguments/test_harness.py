"""The sweeps in this folder see the faults that they are meant to see."""

import os
import signal

import pytest

from arguments import isolation
from arguments.headers import Parameter
from arguments.valid import valid_value
from arguments.workshop import Workshop
from craton._core.library import lib


@pytest.mark.skipif(not hasattr(os, "fork"), reason="each case needs a fork")
def test_a_crash_and_a_hang_are_named_and_the_rest_still_runs(tmp_path, monkeypatch):
    monkeypatch.setattr(isolation, "CPU_SECONDS_FOR_A_CASE", 0.3)

    def hang():
        while True:
            pass

    def fail():
        raise AssertionError("wrong")

    def work(journal):
        journal.attempt("crash", lambda: signal.raise_signal(signal.SIGKILL))
        journal.attempt("print", lambda: os.write(2, b"runtime error") and os._exit(1))
        journal.attempt("hang", hang)
        journal.attempt("pass", lambda: None)
        journal.attempt("fail", fail)

    assert isolation.faults_of(work, tmp_path) == [
        "crash: exit -9: ",
        "print: exit 1: runtime error",
        "hang: it hangs",
        "fail: wrong",
    ]


def test_a_leak_is_seen():
    with pytest.raises(AssertionError, match="bytes leaked"), Workshop() as shop:
        lib.craton_mesh_retain(mesh := shop.sample("mesh"))
    lib.craton_mesh_release(mesh)


def test_a_new_kind_of_parameter_asks_for_a_valid_value():
    with pytest.raises(LookupError, match="weights"):
        valid_value("mesh_copy", Parameter("const int16_t *", "weights"))


def test_the_sample_world_has_something_of_every_stage():
    with Workshop() as shop:
        for name in ("RIVERS", "PLOTS", "ROADS", "PLANTS", "ENTRANCE"):
            array = getattr(lib, f"CRATON_WORLD_{name}")
            assert lib.craton_buffer_size(lib.craton_world_buffer(shop.sample("world"), array)), (
                name
            )
