"""The `## Retro findings` section of an instruction file."""

from itertools import takewhile

from moh.base.text import insert_lines, one_line
from moh.secrets.detect import find_secrets
from moh.syntax.markdown import Line, scan, unclosed

HEADING = "Retro findings"
_LONGEST = 200


def is_a_rule(text: str) -> bool:
    """Whether what a model wrote is fit to be proposed."""
    return 0 < len(one_line(text)) <= _LONGEST and not find_secrets(text)


def has_rule(text: str, rule: str) -> bool:
    """Whether the file says this already, bullets, case and markup aside."""
    wanted = _bare(rule)
    return any(line.kind == "text" and _bare(line.text) == wanted for line in scan(text))


def prose_lines(text: str) -> list[str]:
    """Give a file's lines of text, without their bullets."""
    return [line.text.lstrip("-*+ ") for line in scan(text) if line.kind == "text"]


def add_rule(text: str, rule: str) -> str:
    """The text with the rule as the section's last item. No old byte changes."""
    if has_rule(text, rule):
        return text
    lines = scan(text)
    heading = next(
        (line for line in lines if line.kind == "heading" and _bare(line.text) == _bare(HEADING)), None
    )
    if heading is None:
        closer = [mark] if (mark := unclosed(lines)) else []
        gap = [""] if closer or (lines and lines[-1].kind != "blank") else []
        return insert_lines(text, len(lines), [*closer, *gap, f"## {HEADING}", "", f"- {rule}"])
    section = list(takewhile(lambda line: line.kind != "heading", lines[heading.number :]))
    top = section[0] if section and section[0].kind == "rule" else heading
    for last in reversed([line for line in section if line.kind in ("text", "fence")]):
        # The end of a section can lie inside a fence or a comment that is never closed.
        if has_rule(added := _insert(text, last, rule), rule):
            return added
    return _insert(text, top, rule)


def _insert(text: str, after: Line, rule: str) -> str:
    if after.text.startswith(("- ", "* ", "+ ")):
        return insert_lines(text, after.number, [after.text[:2] + rule])
    continues_an_item = after.text.startswith(" ")
    return insert_lines(text, after.number, [f"- {rule}"] if continues_an_item else ["", f"- {rule}"])


def _bare(text: str) -> str:
    return " ".join(text.replace("`", "").casefold().split()).strip("-*+.: ")
