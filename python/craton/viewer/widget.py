"""The viewer in a notebook. Only this module needs the extra."""

import hashlib
from typing import Any

import anywidget
import IPython.display
import traitlets

from . import modules
from .subject import Subject, reply


class Widget(anywidget.AnyWidget):
    """Its state is tiny: modules and meshes travel as messages, which no notebook file keeps."""

    _esm = modules.with_loader("widget.js")
    height = traitlets.Int().tag(sync=True)
    bundle_hash = traitlets.Unicode().tag(sync=True)

    def __init__(self, subject: Subject, height: int) -> None:
        super().__init__(height=height, bundle_hash=hashlib.sha256(modules.bundle()).hexdigest())
        self._subject = subject
        self.on_msg(self._answer)

    def _answer(self, _widget: object, request: dict[str, Any], _buffers: object) -> None:
        fields: dict[str, Any]
        if request.get("name") == "modules":
            fields, buffers = {}, [modules.bundle()]
        else:
            fields, buffers = reply(self._subject, request.get("name"), request.get("params"))
        self.send({"id": request.get("id"), **fields}, buffers)

    def __repr__(self) -> str:
        return f"<{self._subject.title} in 3D: run the cell to see it>"


def display(subject: Subject, height: int) -> None:
    IPython.display.display(Widget(subject, height))  # type: ignore[no-untyped-call]
