"""A context with a memory limit and a cancel timer, and calls made in it."""

import math
import os
import time
from contextlib import contextmanager

from arguments.headers import FUNCTIONS, HANDLES, exported, size_of
from arguments.samples import SAMPLES
from arguments.valid import SMALL, valid_value
from craton._core.library import ffi, lib, text_of

# Multiplies the examples, the time that each gets, and its memory.
EFFORT = int(os.environ.get("CRATON_TEST_EFFORT", "1"))
MEMORY_LIMIT = min(16 * EFFORT, 256) << 20
SECONDS_TO_CANCEL = min(0.01 * EFFORT, 0.1)

LENDS_ITS_RESULTS = {"scene_get_collider"}


class Call:
    """One function's arguments: those given, and valid ones for the rest."""

    def __init__(self, shop, name, *first, **given):
        self.shop = shop
        self.function = FUNCTIONS[name]
        self.parameters = {parameter.name: parameter for parameter in self.function.parameters}
        given.update(zip(self.parameters, first, strict=False))
        assert given.keys() <= self.parameters.keys()
        self.arguments = {}
        for key, parameter in self.parameters.items():
            value = given[key] if key in given else valid_value(name, parameter)
            value = value(shop) if callable(value) and not isinstance(value, ffi.CData) else value
            if isinstance(value, list):
                value = ffi.new(f"{parameter.type[:-1]}[]", value)
            self.arguments[key] = value
        self.status, self.message, self.results = lib.CRATON_OK, "", []

    def run(self, with_error=True):
        function = exported(self.function.name)
        self.shop.start_timer()
        if not self.function.can_fail:
            function(*self.arguments.values())
            return self
        error = ffi.new("craton_error *") if with_error else ffi.NULL
        self.status = function(*self.arguments.values(), error)
        for name, parameter in self.parameters.items():
            if parameter.is_result and self.arguments[name] and self.arguments[name][0]:
                assert not self.status, f"it failed, and {name} is not NULL"
                if parameter.base in HANDLES and self.function.name not in LENDS_ITS_RESULTS:
                    handle = self.shop.own(parameter.base, self.arguments[name][0])
                    self.results.append((parameter.base, handle))
        if with_error:
            self.message = text_of(error.message)
            assert error.status == self.status, f"status {self.status}, but {error.status} in error"
            assert bool(self.message) == bool(self.status), f"status {self.status}: {self.message}"
            assert "\n" not in self.message, f"more than one line: {self.message!r}"
        return self

    @property
    def changeable(self):
        """The objects that the function may change."""
        return [
            (parameter.base, self.arguments[name])
            for name, parameter in self.parameters.items()
            if parameter.is_handle
            and parameter.is_writable
            and self.arguments[name] not in (ffi.NULL, self.shop.context)
        ]


class Workshop:
    """Owns all that is made in it. Leaving it checks that every byte came back."""

    def __init__(self):
        self._seconds = self._deadline = math.inf
        self._owned = []
        self._samples = {}
        self._files = set()
        self._progress = ffi.callback(
            "craton_bool(void *, const char *, double)",
            lambda *_: time.process_time() < self._deadline,
        )
        self._used_at_first = {}
        self.context = self.new_context(MEMORY_LIMIT)

    def new_context(self, memory_limit):
        hooks = ffi.new(
            "craton_hooks *", {"struct_size": size_of("hooks"), "progress": self._progress}
        )
        options = self.options(
            "context", threads=1, memory_limit=memory_limit, progress_interval=0.005
        )
        context = ffi.new("craton_context **")
        assert lib.craton_context_create(options, hooks, context, ffi.NULL) == lib.CRATON_OK
        self._used_at_first[context[0]] = lib.craton_context_memory_used(context[0])
        return context[0]

    def __enter__(self):
        return self

    def __exit__(self, raised, *_):
        self._samples.clear()
        self.tidy()
        leaked = 0
        for context, used in self._used_at_first.items():
            leaked += lib.craton_context_memory_used(context) - used
            lib.craton_context_release(context)
        assert raised or not leaked, f"{leaked} bytes leaked"

    @contextmanager
    def cancel_timer(self, seconds=SECONDS_TO_CANCEL):
        """Each call within it is cancelled when its time is up."""
        before, self._seconds = self._seconds, seconds
        try:
            yield
        finally:
            self._seconds = before

    def start_timer(self):
        self._deadline = time.process_time() + self._seconds

    def own(self, kind, handle):
        self._owned.append((kind, handle))
        return handle

    def tidy(self, changed=()):
        """Releases all but the samples, and those of them that have changed."""
        changed = [handle for _, handle in changed]
        self._samples = {name: kept for name, kept in self._samples.items() if kept not in changed}
        kept = list(self._samples.values())
        for kind, handle in self._owned:
            if handle not in kept:
                exported(f"{kind}_release")(handle)
        self._owned = [(kind, handle) for kind, handle in self._owned if handle in kept]

    def make(self, function, /, *first, **given):
        """Makes a call that must succeed, with no timer, and gives its result."""
        with self.cancel_timer(math.inf):
            call = Call(self, function, *first, **given).run()
        assert not call.status, f"{function}: {call.message}"
        return call.results[0][1] if call.results else None

    def sample(self, name):
        if name not in self._samples:
            self._samples[name] = SAMPLES[name](self)
        return self._samples[name]

    def json(self, name):
        kind = name if name in HANDLES else "world"
        text = self.make(f"{kind}_to_json", self.sample(name))
        return ffi.buffer(lib.craton_buffer_data(text), lib.craton_buffer_size(text))[:]

    def saved(self, writer, path, name=None):
        if path not in self._files:
            self.make(writer, *([self.sample(name)] if name else []), path=path)
            self._files.add(path)
        return path

    def options(self, topic, /, **values):
        options = ffi.new(f"craton_{topic}_options[1]")
        exported(f"{topic}_options_init")(options, size_of(f"{topic}_options"))
        for name, value in (SMALL.get(topic, {}) | values).items():
            setattr(options[0], name, value)
        return options
