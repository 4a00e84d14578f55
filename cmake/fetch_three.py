"""Takes the parts of three.js that the viewer imports from npm.

Usage: fetch_three.py NPM VIEWER CACHE OUTPUT. The archive stays in CACHE, so npm runs only once.
"""

import runpy
import shutil
import subprocess
import sys
import tarfile
import tempfile
from pathlib import Path


def unpack(npm: str, version: str, folder: Path) -> None:
    folder.parent.mkdir(parents=True, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=folder.parent) as work:
        command = [npm, "pack", "--loglevel=error", "--fetch-retries=1", f"three@{version}"]
        subprocess.run(command, cwd=work, check=True, stdout=subprocess.DEVNULL, timeout=300)
        with tarfile.open(Path(work, f"three-{version}.tgz")) as archive:
            for member in archive:
                is_wanted = member.name.endswith((".js", "/LICENSE")) and ".." not in member.name
                if is_wanted and member.name.startswith("package/") and member.isfile():
                    content = archive.extractfile(member)
                    assert content is not None
                    target = Path(work, member.name)
                    target.parent.mkdir(parents=True, exist_ok=True)
                    target.write_bytes(content.read())
        Path(work, "package").rename(folder)


def main(npm: str, viewer: Path, cache: Path, output: Path) -> None:
    imports = runpy.run_path(str(viewer / "imports.py"))
    package = cache / imports["THREE_VERSION"]
    shutil.rmtree(output, ignore_errors=True)
    if not package.is_dir():
        unpack(npm, imports["THREE_VERSION"], package)

    def read(path: str) -> str:
        if not path.startswith("three/"):
            return (viewer / "js" / path).read_text("utf-8")
        plain: Path = package / path.removeprefix("three/")
        minified = plain.with_suffix(".min.js")
        # A minified module that imports others does so in mid-line, where `gather` cannot see it.
        text = plain.read_text("utf-8")
        is_leaf = not any(line.startswith("import") for line in text.splitlines())
        return minified.read_text("utf-8") if is_leaf and minified.exists() else text

    ours = [path.name for path in (viewer / "js").glob("*.js")]
    output.mkdir(parents=True)
    for path, source in imports["gather"](ours, read).items():
        if path.startswith("three/"):
            target = output / path.removeprefix("three/")
            target.parent.mkdir(parents=True, exist_ok=True)
            target.write_text(source, "utf-8", newline="\n")
    shutil.copy(package / "LICENSE", output)


if __name__ == "__main__":
    try:
        main(sys.argv[1], *map(Path, sys.argv[2:]))
    except subprocess.SubprocessError as cause:
        print(cause, file=sys.stderr)
        sys.exit(2)
