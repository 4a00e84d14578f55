"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

import craton as ct
from craton.cli import main
from support.common import ROOT, run_tool

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def examples_in(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.usefixtures("no_browser")
@pytest.mark.parametrize("page", list(filter(examples_in, PAGES)), ids=lambda page: page.name)
def test_the_examples_run(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    namespace = {}
    for example in examples_in(page):
        exec(compile(example, page.name, "exec"), namespace)
    assert "ct" in namespace


@pytest.mark.unsanitized
@pytest.mark.usefixtures("no_browser")
def test_the_readmes_commands_run(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    commands = re.findall(r"^craton (.*)", PAGES[0].read_text("utf-8"), re.MULTILINE)
    assert [main(shlex.split(line, comments=True)) for line in commands] == [0] * len(commands)
    for name in "heightmap.png", "recipe.json":
        assert (tmp_path / "again" / name).read_bytes() == (tmp_path / "skye" / name).read_bytes()


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [page.name for page in PAGES[1:] if f"docs/{page.name}" not in readme] == []


def test_the_table_of_limits_is_that_of_the_headers():
    headers = "".join(path.read_text("utf-8") for path in (ROOT / "include").rglob("*.h"))
    table = (ROOT / "docs/formats.md").read_text("utf-8").replace(",", "")
    listed = {(name, most) for most, name in re.findall(r"\| (\d+) \| `(\w+)` \|", table)}
    assert listed == set(re.findall(r"#define (CRATON_MAX_\w+) (\d+)", headers))


@pytest.mark.skipif(not shutil.which("cc"), reason="there is no C compiler")
@pytest.mark.unsanitized
def test_the_c_programs_run(tmp_path):
    text = "".join(page.read_text("utf-8") for page in PAGES)
    blocks = re.findall(r"^```c\n(.*?)^```", text, re.DOTALL | re.MULTILINE)
    programs = [block for block in blocks if "int main" in block]
    assert programs
    library = ct.library_path()
    flags = ["-Wall", "-Werror", f"-I{ct.include_dir()}", library, f"-Wl,-rpath,{library.parent}"]
    for program in programs:
        (tmp_path / "example.c").write_text(program)
        run_tool("cc", "example.c", *flags, "-o", "example", cwd=tmp_path)
        run_tool(tmp_path / "example", cwd=tmp_path)
