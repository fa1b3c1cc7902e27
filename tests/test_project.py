"""The manual and the layout stay true to the code."""

import ast
import re
import sys
from collections import defaultdict
from collections.abc import Iterator

import pytest

from moh.syntax.markdown import scan
from tests.support import ROOT, Repo

PAGES = [ROOT / "README.md", ROOT / "benchmarks/README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def test_the_command_reference_is_what_help_says():
    made = Repo(ROOT).run(sys.executable, "scripts/command_reference.py")
    assert made.out == (ROOT / "docs/commands.md").read_text(encoding="utf-8"), "run `make docs`"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_every_link_in_the_manual_leads_somewhere(page):
    prose = " ".join(line.text for line in scan(page.read_text(encoding="utf-8")) if line.kind == "text")
    for name, anchor in re.findall(r"\]\(([^()#:]*)(?:#([^()]+))?\)", re.sub(r"`[^`]+`", "", prose)):
        target = page.parent / name if name else page
        assert target.exists(), name
        if anchor:
            headings = (
                line.text for line in scan(target.read_text(encoding="utf-8")) if line.kind == "heading"
            )
            assert anchor in [re.sub(r"[^\w -]", "", text.lower()).replace(" ", "-") for text in headings]


def test_imports_point_down_the_map():
    layers = re.findall(r"(?m)^\| `moh/(\w+)", (ROOT / "docs/code.md").read_text(encoding="utf-8"))
    for file in ROOT.glob("moh/*/**/*.py"):
        allowed = layers[layers.index(file.relative_to(ROOT).parts[1]) :]
        assert set(re.findall(r"from moh\.(\w+)", file.read_text(encoding="utf-8"))) <= set(allowed), file


def type_names(source: str) -> Iterator[str]:
    """The classes and type aliases that a module defines. An alias is any name in CamelCase but a TypeVar."""
    for node in ast.walk(ast.parse(source)):
        match node:
            case ast.Assign(value=ast.Call(ast.Name("TypeVar" | "ParamSpec"))):
                continue
            case ast.ClassDef(name):
                yield name.lstrip("_")
            case ast.Assign([ast.Name(name)]) | ast.AnnAssign(ast.Name(name)):
                if re.match(r"_?[A-Z]+[a-z]", name):
                    yield name.lstrip("_")


def test_no_type_name_means_two_things():
    modules = defaultdict(set)
    for file in ROOT.glob("moh/**/*.py"):
        for name in type_names(file.read_text(encoding="utf-8")):
            modules[name].add(file.relative_to(ROOT).as_posix())
    assert {"Fact", "Staleness"} <= modules.keys()
    assert {name: files for name, files in modules.items() if len(files) > 1} == {}
