"""The result of `moh review`. It is put into sections once, and each format lays those out."""

from collections.abc import Iterator
from typing import NamedTuple

from moh.base.level import Level
from moh.base.text import counted, shorten
from moh.clients.install import pointer
from moh.memory.fact import Fact
from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.markdown import code, escape
from moh.output.formats.plain import HANG, Row
from moh.output.formats.report import CommandReport
from moh.review.enforcement import Enforcement
from moh.review.review import Review
from moh.review.rule_changes import statements

_RULES = {
    "broken-rule": "The branch adds a line that breaks an enforced rule",
    "rule-exception": "The branch adds a line that is excused from an enforced rule",
    "protected-file": "The branch changes a file that agents may not edit",
    "enforcement-added": "The branch enforces a new rule",
    "enforcement-changed": "The branch rewords or tightens an enforced rule",
    "enforcement-weakened": "The branch weakens an enforced rule",
    "enforcement-removed": "The branch removes an enforced rule",
    "secret": "The branch adds a line that holds a secret",
    "problem-accepted": "The branch accepts a problem of `moh check` as a false alarm",
    "guardrail-lost": "A check is no longer enforced",
    "guardrail-unclear": "It can no longer be told whether a check is enforced",
    "guardrail-gained": "A check is now enforced",
    "stale-fact": "The branch removes or renames something that a fact names",
    "stale-instruction": "The branch removes or changes something that an instruction file names",
    "contradiction": "The branch brings in two facts that disagree",
    "possible-contradiction": "The branch brings in two facts or instructions that probably disagree",
    "fact-added": "The branch adds a fact",
    "fact-replaced": "The branch replaces a fact",
    "fact-removed": "The branch removes a fact",
    "rule-added": "The branch adds a line to an instruction file",
    "rule-removed": "The branch removes a line from an instruction file",
    "finding-dismissed": "The branch dismisses a retro finding",
    "relevant-fact": "A fact applies to a file that the branch changes",
}
_STYLES = {"+": "green", "-": "red", "~": "yellow", "!": "bold red", "·": "cyan"}
_LONGEST_TEXT = 600
_MOST_IN_MARKDOWN = 50  # For each section, as a comment on GitHub holds 65,536 characters.


class _Item(NamedTuple):
    rule: str
    mark: str
    text: str
    detail: str = ""
    file: str | None = None
    line: int | None = None
    """None where the line is no longer there."""

    @property
    def place(self) -> str:
        return f"{self.file}:{self.line}" if self.line else self.file or ""


def review_report(review: Review) -> CommandReport:
    return CommandReport(
        command="review",
        rows=list(_rows(review)),
        document=review.to_json(),
        page=_markdown(review),
        diagnostics=list(_diagnostics(review)),
        rules=_RULES,
    )


def _rows(review: Review) -> Iterator[Row]:
    yield [(_headline(review), "bold")]
    for title, items in _sections(review):
        yield ""
        yield [(title, "bold")]
        for item in items:
            yield ["  ", (item.mark, _STYLES[item.mark]), " ", HANG, item.text]
            if item.detail:
                yield f"    {item.detail}"
            if item.place not in item.detail:
                yield [(f"    {item.place}", "dim")]
    if review.facts.tidied:
        yield from ("", _tidied(review))


def _markdown(review: Review) -> list[str]:
    lines = ["## moh review", "", escape(_headline(review))]
    for title, items in _sections(review):
        lines += ["", f"### {title}", ""]
        for item in items[:_MOST_IN_MARKDOWN]:
            place = "" if item.place in item.detail else f" ({code(item.place)})"
            lines.append(f"- {'⚠️ ' if item.mark == '!' else ''}{escape(item.text)}{place}")
            lines += [f"  - {escape(item.detail)}"] if item.detail else []
        if len(items) > _MOST_IN_MARKDOWN:
            lines.append(f"- and {len(items) - _MOST_IN_MARKDOWN:,} more, which `moh review` lists")
    return [*lines, "", _tidied(review)] if review.facts.tidied else lines


def _diagnostics(review: Review) -> Iterator[Diagnostic]:
    for title, items in _sections(review):
        for item in items:
            level: Level = "warning" if item.mark == "!" else "note"
            if item.rule in ("secret", "broken-rule"):
                level = "error"
            message = f"{title}: {item.text}" + (f" ({item.detail})" if item.detail else "")
            yield Diagnostic(item.rule, level, message, item.file, item.line)


def _headline(review: Review) -> str:
    since = f"Since {review.base.commit[:7]} on {review.base.name}"
    if _sections(review) or review.facts.tidied:
        return f"{since}:"
    return f"{since}, this branch changes no fact, rule or guardrail."


def _sections(review: Review) -> list[tuple[str, list[_Item]]]:
    """Group the changes under titles, with what needs a reviewer most first."""
    added, replaced, removed, _ = review.facts
    guardrails = [
        _Item(f"guardrail-{change}", "+" if change == "gained" else "!", summary, evidence or "", file, line)
        for change, _, _, summary, evidence, file, line in review.guardrails
    ]
    rules = [
        _Item(f"rule-{r.change}", "+", shorten(r.text, _LONGEST_TEXT), "", r.file, r.line)
        for r in review.rules
    ]
    rules = list(_pointer_folded(rules))
    sections = {
        **_enforcement_sections(review.enforcement),
        "Secrets added": [
            _Item("secret", "!", p.message, f"if it is none: moh check --accept {p.id}", p.file, p.line)
            for p in review.secrets
        ],
        "Guardrails": guardrails,
        "Facts made stale": [
            _about(fact, "stale-fact", "!" if is_plain else "~", reason)._replace(line=line)
            for fact, reason, line, is_plain in review.stale
        ],
        "Instructions made stale": [
            _Item("stale-instruction", "~", stale.reason, "", stale.file, stale.line)
            for stale in review.stale_instructions
        ],
        "Contradictions": [_Item(p.code, "~", p.message, "", p.file, p.line) for p in review.contradictions],
        "Facts added": [_about(fact, "fact-added", "+") for fact in added],
        "Facts replaced": [_about(new, "fact-replaced", "~", f"was: {_said(old)}") for old, new in replaced],
        "Facts removed": [_about(fact, "fact-removed", "-")._replace(line=None) for fact in removed],
        "Rules added": [item for item in rules if item.rule == "rule-added"],
        "Rules removed": [
            item._replace(mark="-", line=None) for item in rules if item.rule == "rule-removed"
        ],
        "Findings dismissed": [
            _Item("finding-dismissed", "-", f.summary, f.reason and f"because: {f.reason}", f.record)
            for f in review.dismissed
        ],
        "Problems accepted": [
            _Item("problem-accepted", "-", f"{each.code} in {each.file}", each.text, each.record)
            for each in review.accepted
        ],
        "Facts about the changed files": [
            _about(fact, "relevant-fact", "·", _listed(files)) for fact, files in review.relevant
        ],
    }
    return [(title, items) for title, items in sections.items() if items]


def _pointer_folded(lines: list[_Item]) -> Iterator[_Item]:
    """Give the block that `moh init` writes as one item. One that differs by a word is shown in full."""
    block = [text for _, text in statements(pointer().add(""))]
    at = 0
    while at < len(lines):
        first = lines[at]
        found = [(line.rule, line.file, line.text) for line in lines[at : at + len(block)]]
        is_block = found == [(first.rule, first.file, text) for text in block]
        yield first._replace(text="moh's own block, which tells agents about memory") if is_block else first
        at += len(block) if is_block else 1


def _enforcement_sections(enforcement: Enforcement) -> dict[str, list[_Item]]:
    sections = {
        "Enforced rules broken": [
            _Item("broken-rule", "!", rule.text, f"the line adds `{text}`", file, line)
            for rule, file, line, text, _ in enforcement.violations
        ]
    }
    for kind, mark in {"removed": "!", "weakened": "!", "added": "+", "changed": "~"}.items():
        sections[f"Enforced rules {kind}"] = [
            _Item(f"enforcement-{kind}", mark, rule.text, summary, rule.file)
            for change, rule, summary in enforcement.changes
            if change == kind
        ]
    sections["Exceptions to enforced rules"] = [
        _Item("rule-exception", "~", rule.text, f"the line adds `{text}`, and is excused", file, line)
        for rule, file, line, text, _ in enforcement.allowed
    ]
    sections["Protected files changed"] = [
        _Item("protected-file", "~", rule.text, "", file) for rule, file in enforcement.protected
    ]
    return sections


def _about(fact: Fact, rule: str, mark: str, detail: str = "") -> _Item:
    return _Item(rule, mark, _said(fact), detail, fact.file, fact.line)


def _said(fact: Fact) -> str:
    scope = [*([f"by {fact.by}"] if fact.by else []), *(f"`{glob}`" for glob in fact.paths)]
    return shorten(fact.text, _LONGEST_TEXT) + (f" ({', '.join(scope)})" if scope else "")


def _listed(files: list[str]) -> str:
    return "applies to " + ", ".join(files[:3]) + (f" and {len(files) - 3:,} more" if len(files) > 3 else "")


def _tidied(review: Review) -> str:
    return f"Tidied: {counted(review.facts.tidied, 'fact')} filed or moved, with no change in meaning."
