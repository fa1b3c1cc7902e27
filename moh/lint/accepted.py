"""Problems that the team has called false alarms: a file for each under `.agents/accepted/`."""

import re
from collections.abc import Iterable
from typing import NamedTuple

from moh.base.digest import sha256
from moh.base.errors import MohError, Refused, explain, warn
from moh.base.text import one_line, shorten
from moh.git.view import View
from moh.lint.false_alarms import ACCEPTED
from moh.lint.fingerprints import Fingerprints
from moh.lint.problem import Problem
from moh.secrets.detect import redact
from moh.syntax.front_matter import front_matter
from moh.syntax.markdown import scan

_VERSION = "1"
_LONGEST_QUOTE = 500


class Acceptance(NamedTuple):
    id: str
    """The problem's key."""
    seal: str
    code: str
    file: str
    """Where the line was when it was accepted."""
    text: str
    """The line, redacted. Like `file`, it is only for a reader."""
    record: str = ""
    """The file that holds this."""

    def content(self) -> str:
        """The record's text. It has no date or author, so two branches that accept one line agree."""
        fields = {"version": _VERSION, "id": f'"{self.id}"', "code": self.code, "file": self.file}
        if self.seal:
            fields["seal"] = f'"{self.seal}"'
        front = "".join(f"{key}: {value}\n" for key, value in fields.items())
        fence = "`" * max([3, *(len(run) + 1 for run in re.findall("`+", self.text))])
        summary = f"`moh check` takes `{self.code}` for a false alarm on this line, until the line changes:"
        return f"---\n{front}---\n\n{summary}\n\n{fence}text\n{self.text}\n{fence}\n"

    def to_json(self) -> dict[str, object]:
        return {key: getattr(self, key) for key in ("id", "code", "file", "text", "record")}


def acceptance_of(problem: Problem, fingerprints: Fingerprints) -> Acceptance:
    """The record that would accept a problem. It is named for its bytes, so that it merges."""
    excerpt = fingerprints.excerpt(problem)
    if excerpt is None:
        raise Refused(f"{redact(problem.file)} has no line that could be accepted: {problem.message}")
    text = shorten(_safe(excerpt.redacted), _LONGEST_QUOTE)
    new = Acceptance(
        fingerprints.key(problem), fingerprints.seal(problem), problem.code, _safe(problem.file), text
    )
    digest = sha256(new.content().encode()).hexdigest()[:6]
    return new._replace(record=f"{ACCEPTED}/{new.code}-{new.id}-{digest}.md")


def read_accepted(view: View) -> list[Acceptance]:
    """Every record of a view. One that cannot be read accepts nothing, and is warned of."""
    try:
        names = view.children(view.real(ACCEPTED)) or []
    except (MohError, OSError) as error:
        warn(f"{explain(error)} (skipped)")
        return []
    accepted = []
    for record in sorted(f"{ACCEPTED}/{name}" for name in names if name.endswith(".md")):
        try:
            accepted.append(_parse(view.read(view.real(record)) or "", record))
        except (MohError, OSError) as error:
            warn(f"{redact(explain(error))} (skipped)")
    return accepted


def covered(
    problems: Iterable[Problem], accepted: Iterable[Acceptance], fingerprints: Fingerprints
) -> dict[Problem, Acceptance]:
    """The problems that are accepted, each with its record."""
    by_key: dict[str, dict[str, Acceptance]] = {}
    for acceptance in accepted:
        by_key.setdefault(acceptance.id, {})[acceptance.seal] = acceptance
    found = {}
    for problem in problems if by_key else ():
        by_seal = by_key.get(fingerprints.key(problem))
        if by_seal and (match := by_seal.get(fingerprints.seal(problem))):
            found[problem] = match
    return found


def _parse(text: str, record: str) -> Acceptance:
    lines = scan(text)
    fields = {key: _safe(value) for key, (value, _) in front_matter(lines).items()}
    if fields.get("version", _VERSION) != _VERSION:
        raise MohError(f"{record} is of version {fields['version']}, which needs a later moh")
    if missing := [key for key in ("version", "id", "code", "file") if not fields.get(key)]:
        raise MohError(f"{record} lacks `{missing[0]}`; delete it and accept the problem again")
    quote = shorten(_safe(" ".join(line.text for line in lines if line.kind == "code")), _LONGEST_QUOTE)
    return Acceptance(fields["id"], fields.get("seal", ""), fields["code"], fields["file"], quote, record)


def _safe(text: str) -> str:
    return redact(one_line(text))
