"""The manual's examples run, and its links lead somewhere."""

import re
import shlex
import shutil

import pytest

import craton as ct
from craton.cli import _make_parser, main
from support.common import ROOT, run_tool

PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md")), ROOT / "CHANGELOG.md"]


def examples_in(page):
    return re.findall(r"^```python\n(.*?)^```", page.read_text("utf-8"), re.DOTALL | re.MULTILINE)


@pytest.mark.unsanitized  # The sanitizers see the docstrings' examples, which are smaller.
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


def test_every_command_in_the_manual_is_understood():
    text = "".join(page.read_text("utf-8") for page in PAGES)
    lines = re.findall(r"^craton (.*)", text, re.MULTILINE)
    assert len(lines) > 20
    for line in lines:
        assert _make_parser().parse_args(shlex.split(line.partition(" # ")[0])).run


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!https?:|#)([^)#]+)", page.read_text("utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []


def test_the_readme_lists_every_page():
    readme = PAGES[0].read_text("utf-8")
    assert [
        page for page in PAGES[1:] if f"({page.relative_to(ROOT).as_posix()})" not in readme
    ] == []


def test_the_table_of_limits_is_that_of_the_headers():
    headers = "".join(path.read_text("utf-8") for path in (ROOT / "include").rglob("*.h"))
    table = (ROOT / "docs/limits.md").read_text("utf-8").replace(",", "")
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


def quoted_in(page):
    """The words between single backticks, outside the examples."""
    prose = re.sub(r"^```.*?^```", "", page.read_text("utf-8"), flags=re.DOTALL | re.MULTILINE)
    return re.findall(r"`([^`]+)`", prose)


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_c_names_and_headers_exist(page):
    text, folder = page.read_text("utf-8"), ROOT / "include/craton"
    known = "".join(path.read_text("utf-8") for path in folder.glob("*.h"))
    names = set(re.findall(r"(?<![\w:-])craton_\w*[a-z]\b", text)) - {"craton_x_options_table"}
    assert names - set(re.findall(r"\w+", known)) == set()
    headers = re.findall(r"craton/(\w+\.h)", text)
    assert [name for name in headers if not (folder / name).exists()] == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_python_names_and_source_files_exist(page):
    classes = {name: item for name, item in vars(ct).items() if isinstance(item, type)}
    g = ct.guides if "guides as g" in page.read_text("utf-8") else ct.nodes
    owners = {"ct": ct, "g": g, "world": ct.World, **classes}
    attribute = re.compile(r"(\w+)\.(?!glb|tscn|blender|unreal)([a-z_]+|[A-Z]\w+)\b")  # Not a file.
    missing = []
    for words in quoted_in(page):
        if re.fullmatch(r"(csrc|tests|python|wasm|examples|cmake|benchmarks)/[\w./*]+", words):
            missing += [] if any(ROOT.glob(words.rstrip("/"))) else [words]
        elif (dotted := attribute.match(words)) and dotted[1] in owners:
            owner, name = owners[dotted[1]], dotted[2]
            fields = getattr(owner, "__dataclass_fields__", ())  # Only instances have these.
            missing += [] if hasattr(owner, name) or name in fields else [words]
    assert missing == []


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_the_links_to_headings_lead_to_one(page):
    def anchors(path):
        headings = re.findall(r"^#+ (.*)", path.read_text("utf-8"), re.MULTILINE)
        return {re.sub(r"[^\w -]", "", heading).lower().replace(" ", "-") for heading in headings}

    links = re.findall(r"\]\(([\w./-]*)#([^)]+)\)", page.read_text("utf-8"))
    assert [
        (target, anchor)
        for target, anchor in links
        if anchor not in anchors(page.parent / target if target else page)
    ] == []
