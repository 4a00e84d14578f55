"""Runs the notebooks, and stores in each only its last picture, as a small JPEG.

`make notebooks` refreshes them all, and `python notebooks/refresh.py FILE...` those named.
"""

import asyncio
import base64
import io
import os
import sys
import tempfile
from pathlib import Path

import nbformat
from jupyter_client.kernelspec import KernelSpecManager
from jupyter_client.manager import AsyncKernelManager
from nbclient import NotebookClient
from nbformat import NotebookNode
from PIL import Image

NOTEBOOKS = sorted(Path(__file__).parent.glob("*.ipynb"))
MAX_JPEG_BYTES = 66_000  # A third more in base64, which leaves room for the text within 100 KB.
MAX_WIDTH = 960
METADATA = {
    "kernelspec": {"display_name": "Python 3", "language": "python", "name": "python3"},
    "language_info": {"name": "python"},
}


def read(path: Path) -> NotebookNode:
    notebook: NotebookNode = nbformat.read(path, as_version=4)
    return notebook


def run(notebook: NotebookNode, folder: Path) -> None:
    """Runs every cell in a new kernel of this Python, with `folder` as its working folder."""
    with tempfile.TemporaryDirectory() as private:
        kernel = AsyncKernelManager(
            kernel_spec_manager=KernelSpecManager(kernel_dirs=[]),
            transport="ipc",
            ip=f"{private}/kernel",
        )
        inline = "module://matplotlib_inline.backend_inline"
        environment = os.environ | {"MPLBACKEND": inline, "IPYTHONDIR": private}
        client = NotebookClient(notebook, kernel, timeout=300, store_widget_state=False)
        asyncio.run(client.async_execute(cwd=str(folder), env=environment, cleanup_kc=True))


def last_picture(notebook: NotebookNode) -> Image.Image:
    """The last output of the last cell."""
    for output in notebook.cells[-1].get("outputs", [])[-1:]:
        for kind in "image/png", "image/jpeg":
            if kind in output.get("data", {}):
                return Image.open(io.BytesIO(base64.b64decode(output.data[kind])))
    raise ValueError("the notebook's last cell must end in a picture")


def small_jpeg(picture: Image.Image) -> bytes:
    picture = picture.convert("RGB")
    picture.thumbnail((MAX_WIDTH, MAX_WIDTH), Image.Resampling.LANCZOS)
    for quality in range(90, 20, -4):
        file = io.BytesIO()
        picture.save(file, "JPEG", quality=quality, optimize=True)
        if file.tell() <= MAX_JPEG_BYTES:
            return file.getvalue()
    raise ValueError(f"the last picture does not fit in {MAX_JPEG_BYTES} bytes; make it smaller")


def keep_last_picture(notebook: NotebookNode) -> None:
    """Drops every other output, and all that tells of the machine or the time."""
    jpeg = base64.b64encode(small_jpeg(last_picture(notebook))).decode()
    notebook.metadata = nbformat.from_dict(METADATA)
    for cell in notebook.cells:
        cell.metadata = NotebookNode()
        if cell.cell_type == "code":
            cell.outputs, cell.execution_count = [], None
    notebook.cells[-1].outputs = [nbformat.v4.new_output("display_data", {"image/jpeg": jpeg})]


if __name__ == "__main__":
    for path in map(Path, sys.argv[1:] or NOTEBOOKS):
        notebook = read(path)
        with tempfile.TemporaryDirectory() as folder:
            run(notebook, Path(folder))
        keep_last_picture(notebook)
        nbformat.write(notebook, path)
        print(f"{path.name}: {path.stat().st_size / 1000:.0f} KB")
