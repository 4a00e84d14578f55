"""Every port of every graph operation, whose tables are the options of node geometry."""

import itertools
import os
from functools import partial

import pytest
from hypothesis import strategies as st

from arguments.drawing import drawn_from, numbers_within
from arguments.isolation import faults_of
from arguments.results import Inspection
from arguments.workshop import Call, Workshop
from craton._core.library import ffi, lib, text_of

pytestmark = pytest.mark.skipif(not hasattr(os, "fork"), reason="each case needs a fork")

OPERATIONS = {
    text_of(operation.name): {
        text_of(port.name): port for port in operation.ports[0 : operation.port_count]
    }
    if operation.port_count
    else {}
    for operation in itertools.takewhile(
        bool, map(lib.craton_graph_operation_at, itertools.count())
    )
}
MATRIX = [1, 0, 0, 1, 0, 1, 0, 2, 0, 0, 1, 3, 0, 0, 0, 1]
WIDTHS = {
    lib.CRATON_GRAPH_NUMBER: 1,
    lib.CRATON_GRAPH_VECTOR3: 3,
    lib.CRATON_GRAPH_VECTOR2: 2,
    lib.CRATON_GRAPH_VECTOR4: 4,
    lib.CRATON_GRAPH_MATRIX: 16,
}
CONSTANTS = {
    lib.CRATON_GRAPH_GEOMETRY: "graph_mesh",
    lib.CRATON_GRAPH_TEXTURE: "graph_texture",
    lib.CRATON_GRAPH_FIELD: "graph_field",
    lib.CRATON_GRAPH_POINTS: "graph_points",
}


def widths_of(port):
    return [width for kind, width in WIDTHS.items() if port.types >> kind & 1]


def choices_of(port):
    texts = (port.choices[i] for i in itertools.count()) if port.choices else ()
    return [ffi.string(text) for text in itertools.takewhile(bool, texts)]


def plain_value(port):
    """Numbers, a choice, or the name of the function that makes a constant."""
    if widths := widths_of(port):
        return MATRIX if widths[0] == 16 else [min(max(1, port.min), port.max)] * widths[0]
    made = (function for kind, function in CONSTANTS.items() if port.types >> kind & 1)
    return choices_of(port)[0] if port.choices else next(made)


def landmarks(port):
    numbers = {
        x for x in (port.min, -1, 0, 5e-324, 1e9, 1e30, port.max) if port.min <= x <= port.max
    }
    return choices_of(port) + [
        [x] * width for width in widths_of(port)[:1] for x in sorted(numbers)
    ]


def values(port):
    number = numbers_within(port.min, port.max, 8)
    number |= number.map(lambda x: min(max(x // 1, port.min), port.max))
    arrays = [st.lists(number, min_size=width, max_size=width) for width in widths_of(port)]
    return st.one_of(*arrays, st.sampled_from([plain_value(port), *landmarks(port)]))


def constant(shop, value):
    if isinstance(value, list):
        return shop.make("graph_numbers", values=value, count=len(value))
    return shop.make("graph_text", text=value) if isinstance(value, bytes) else shop.make(value)


def try_inputs(shop, operation, chosen):
    needed = {
        name: plain_value(port)
        for name, port in OPERATIONS[operation].items()
        if not (port.default_count or port.optional)
    }
    links = [
        (ffi.new("char[]", name.encode()), constant(shop, value))
        for name, value in (needed | chosen).items()
    ]
    try:
        node = Call(
            shop, "graph_apply", operation=operation.encode(), inputs=links, input_count=len(links)
        ).run()
        for _, graph in node.results:
            is_geometry = lib.craton_graph_type_of(graph) == lib.CRATON_GRAPH_GEOMETRY
            for function in (
                ["graph_build", "graph_build_scene"] if is_geometry else ["graph_evaluate"]
            ):
                with shop.cancel_timer():
                    call = Call(shop, function, graph, parameter_count=0).run()
                    if not call.status:
                        Inspection(call)
    finally:
        shop.tidy()


@pytest.mark.parametrize("part", range(4))
def test_ports_give_a_sound_result_or_a_clear_error(part, tmp_path):
    cases = []
    for operation, ports in list(OPERATIONS.items())[part::4]:
        valid = {name: values(port) for name, port in ports.items()}
        single = [{name: value} for name, port in ports.items() for value in landmarks(port)]
        drawn = drawn_from(st.fixed_dictionaries({}, optional=valid), count=3)
        cases += [(operation, chosen) for chosen in single + drawn]

    def work(journal):
        with Workshop() as shop:
            for operation, chosen in cases:
                journal.attempt(
                    f"{operation}({chosen})", partial(try_inputs, shop, operation, chosen)
                )
            journal.begin("afterwards")

    faults = faults_of(work, tmp_path)
    assert not faults, "\n".join(faults)


def test_a_long_product_of_turns_can_be_cancelled():
    with Workshop() as shop:
        step, count = ffi.new("char[]", b"step"), ffi.new("char[]", b"count")
        links = [(step, constant(shop, [1, 2, 3])), (count, constant(shop, [3e7]))]
        turns = shop.make("graph_apply", operation=b"babylon_turns", inputs=links, input_count=2)
        with shop.cancel_timer():
            call = Call(shop, "graph_evaluate", turns, parameter_count=0).run()
        assert call.status == lib.CRATON_CANCELLED
