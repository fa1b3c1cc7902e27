"""A finding as a file in `.agents/retro/`, where the whole team sees what was decided."""

import json
import re
from collections.abc import Iterable
from datetime import UTC, datetime
from typing import Any

from moh.base.errors import MohError, warn
from moh.base.files import inside, read_text
from moh.base.text import one_line
from moh.git.tree import Tree
from moh.retro.checks.registry import CHECKS
from moh.retro.findings.finding import AGENTS, RECORDS, STANDARDS, STATUSES, Finding, Proposal, stamp
from moh.syntax.markdown import Line, scan
from moh.syntax.yaml import load_yaml

VERSION = 1
_RECORD_NAME = re.compile(rf"{re.escape(RECORDS)}/[a-z-]+-[0-9a-f]{{7}}\.md")
_TEXT_KEYS = ("subject", "summary", "advice", "reason")


def render(finding: Finding) -> str:
    """Write a finding as front matter, then evidence and proposal in code fences, where they stay text."""
    texts = {key: getattr(finding, key) for key in _TEXT_KEYS}
    if finding.proposal:
        texts["target"] = finding.proposal.file
    lines = [
        "---",
        f"version: {VERSION}",
        f'id: "{finding.id}"',
        f"category: {finding.category}",
        f"status: {finding.status}",
        f'date: "{finding.date}"',
        f"confidence: {finding.confidence:.2f}",
        *(f"{key}: {json.dumps(one_line(text), ensure_ascii=False)}" for key, text in texts.items() if text),
        "---",
        *_section("Evidence", finding.evidence),
        *_section("Proposal", [finding.proposal.line] if finding.proposal else []),
    ]
    return "\n".join(lines) + "\n"


def parse(text: str, name: str) -> Finding:
    lines = scan(text)
    if any(line.kind == "conflict" for line in lines):
        raise MohError(f"{name} holds conflict markers; keep one side")
    keys = load_yaml("\n".join(line.text for line in lines if line.kind == "front"), name)
    _require_valid(keys, name)
    proposed = _items(lines, "Proposal")
    # The file is untrusted, so it may not aim its line at a script or a workflow.
    can_propose = proposed and keys.get("target") in (AGENTS, STANDARDS)
    texts: dict[str, Any] = {key: one_line(str(keys.get(key) or "")) for key in _TEXT_KEYS}
    return Finding(
        category=str(keys["category"]),
        confidence=float(keys["confidence"]),
        evidence=tuple(_items(lines, "Evidence")),
        proposal=Proposal(str(keys["target"]), proposed[0]) if can_propose else None,
        status=keys["status"],
        date=_moment(keys.get("date")),
        **texts,
    )


def read_records(tree: Tree, *, untracked: bool) -> list[Finding]:
    """Read the findings that have a file in the repository.

    A file that cannot be read is skipped with a warning.
    """
    root, names = tree.git.root, set(tree.paths)
    if untracked:  # Even those that git ignores.
        names |= {path.relative_to(root).as_posix() for path in (root / RECORDS).glob("*.md")}
    records = []
    for name in sorted(filter(_RECORD_NAME.fullmatch, names)):
        try:
            text = tree.read(name) if name in tree else read_text(inside(root, root / name))
            records.append(parse(text or "", name))
        except MohError as error:
            warn(f"{error} (skipped)")
    return records


def _section(title: str, items: Iterable[str]) -> list[str]:
    bullets = [f"- {one_line(item)}" for item in items]
    return ["", f"## {title}", "", "```text", *bullets, "```"] if bullets else []


def _items(lines: list[Line], title: str) -> list[str]:
    heading, items = "", []
    for line in lines:
        heading = line.text if line.kind == "heading" else heading
        if heading == title and line.kind == "code" and line.text.strip():
            items.append(one_line(line.text).removeprefix("- "))
    return items


def _require_valid(keys: Any, name: str) -> None:
    if not isinstance(keys, dict):
        raise MohError(f"{name} has no front matter; restore it from git")
    if keys.get("version") != VERSION:
        raise MohError(f"{name} is not a version {VERSION} finding; upgrade moh, or restore the file")
    valid = {
        "category": isinstance(keys.get("category"), str) and keys["category"] in CHECKS,
        "subject": isinstance(keys.get("subject"), str),
        "status": keys.get("status") in STATUSES,
        "confidence": isinstance(keys.get("confidence"), int | float) and 0 <= keys["confidence"] <= 1,
    }
    for key, is_valid in valid.items():
        if not is_valid:
            raise MohError(f"{name}: {key} is missing or not valid; restore it from git")


def _moment(value: object) -> str:
    try:
        moment = datetime.fromisoformat(str(value))
        moment = moment if moment.tzinfo else moment.replace(tzinfo=UTC)
        return stamp(moment) if moment.timestamp() > 0 else ""
    except (OverflowError, ValueError):
        return ""
