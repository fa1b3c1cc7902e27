"""What keeps a client from loading a file, where several clients share the cause."""

import json
import re
from collections.abc import Iterator
from pathlib import Path

from moh.base.files import decode, read_bytes, read_text
from moh.base.project import Project
from moh.syntax.jsonc import without_comments
from moh.syntax.markdown import scan


def json_faults(project: Project, file: str, *, comments: bool = False, bom: bool = False) -> Iterator[str]:
    """Name what moh reads past in a settings file, and a client does not. The options say what it allows."""
    data = read_bytes(project.path(file))
    if not data:
        return
    saved = decode(data, file)
    if saved.encoding not in ("utf-8", "cp1252") or (saved.bom and not bom):
        yield f"it rejects {file} for its encoding; save it as UTF-8 without a BOM"
    try:
        json.loads(without_comments(saved.text) if comments else saved.text)
    except json.JSONDecodeError as error:
        banned = "trailing commas" if comments else "comments and trailing commas"
        yield f"it rejects {file} at line {error.lineno}; take out {banned}"


def imports_agents_md(text: str) -> bool:
    shown = (found.text for found in scan(text) if found.kind == "text")
    return any(re.search(r"(?:^|\s)@(?:\.\.?/)?AGENTS\.md\b", words) for words in shown)


def is_for_people(path: Path) -> bool:
    """Whether a file is, or links to, one of the guides that people read."""
    return path.resolve().stem.upper() in ("README", "CONTRIBUTING", "DEVELOPING", "DEVELOPMENT", "HACKING")


def is_imported(project: Project, files: list[str]) -> bool:
    """Whether one of these instruction files brings AGENTS.md in, or there is none to bring.

    Under a local set-up AGENTS.md is the owners', and hooks bring memory without it.
    """
    if project.is_local:
        return True
    paths = [(project.root / name).resolve() for name in files]
    agents_md = (project.root / "AGENTS.md").resolve()
    return (
        not agents_md.is_file() or agents_md in paths or any(imports_agents_md(read_text(p)) for p in paths)
    )
