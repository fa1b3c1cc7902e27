"""What a check found, and what it proposes."""

from collections.abc import Iterable, Mapping
from datetime import UTC, datetime

from moh.base.digest import sha256
from moh.base.hints import Any, Literal, NamedTuple, Self
from moh.base.text import one_line
from moh.instructions.files import AGENTS as AGENTS
from moh.instructions.files import STANDARDS as STANDARDS

RECORDS = ".agents/retro"
MINOR_BELOW = 0.5

FindingStatus = Literal["open", "applied", "dismissed", "resolved"]
STATUSES: tuple[FindingStatus, ...] = ("open", "applied", "dismissed", "resolved")


class Proposal(NamedTuple):
    file: str
    line: str
    """The text to add, without its bullet."""


class Finding(NamedTuple):
    category: str
    subject: str
    """What it is about, free of counts and line numbers. Only its own check reads this."""
    confidence: float
    summary: str
    evidence: tuple[str, ...] = ()
    proposal: Proposal | None = None
    advice: str = ""
    """What to do that moh does not do itself."""
    file: str | None = None
    line: int | None = None
    conversations: tuple[str, ...] = ()
    """Where it was seen, on this machine."""
    status: FindingStatus = "open"
    date: str = ""
    """When the status was written into the repository, in ISO 8601. Empty until then."""
    reason: str = ""
    """Why it was dismissed."""

    @property
    def id(self) -> str:
        key = f"{self.category}\0{one_line(self.subject)}"  # As its file keeps it.
        return sha256(key.encode()).hexdigest()[:7]

    @property
    def is_minor(self) -> bool:
        """Whether it is too slight to interrupt anyone, and so is shown in full only on request."""
        return self.confidence < MINOR_BELOW

    @property
    def record(self) -> str:
        """Its file in the repository, once it is applied, dismissed or saved."""
        return f"{RECORDS}/{self.category}-{self.id}.md"

    def redacted(self) -> Self:
        from moh.secrets.detect import redact  # The hook that reads findings has no time for it.

        proposal = self.proposal and self.proposal._replace(line=redact(self.proposal.line))
        evidence = tuple(map(redact, self.evidence))
        return self._replace(summary=redact(self.summary), evidence=evidence, proposal=proposal)

    def to_json(self) -> dict[str, object]:
        return {
            "id": self.id,
            **self._asdict(),
            "proposal": self.proposal and self.proposal._asdict(),
            **{key: getattr(self, key) or None for key in ("advice", "date", "reason")},
        }

    @classmethod
    def from_json(cls, document: Mapping[str, Any]) -> Self:
        fields = {key: document[key] for key in cls._fields if document.get(key) is not None}
        fields |= {key: tuple(fields.get(key, ())) for key in ("evidence", "conversations")}
        if "proposal" in fields:
            fields["proposal"] = Proposal(**fields["proposal"])
        return cls(**fields)


def surest_first(findings: Iterable[Finding]) -> list[Finding]:
    return sorted(findings, key=lambda finding: (-finding.confidence, finding.category, finding.subject))


def stamp(moment: datetime) -> str:
    """A time as retro stores it, so that text order is time order."""
    return moment.astimezone(UTC).strftime("%Y-%m-%dT%H:%M:%SZ")
