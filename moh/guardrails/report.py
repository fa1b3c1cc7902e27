"""What a trace finds. Wherever an answer is `bool | None`, None means that the files cannot tell."""

import shlex
from collections.abc import Mapping
from dataclasses import asdict, dataclass
from typing import Any, Literal, NamedTuple, Self

Column = Literal["defined", "hook", "ci"]


class ChainLink(NamedTuple):
    file: str
    line: int
    label: str = ""
    """The name of the script, target or task there."""

    @property
    def text(self) -> str:
        return f"{self.file}:{self.line} {self.label}".rstrip()


@dataclass(frozen=True)
class Chain:
    """The way from a hook, a CI step or a definition to a tool."""

    column: Column
    links: tuple[ChainLink, ...]
    tool: str
    holds: bool | None
    """Whether the chain makes the answer in its column a yes."""
    note: str = ""
    """Why it does not."""

    @property
    def file(self) -> str:
        return self.links[0].file

    @property
    def line(self) -> int:
        return self.links[0].line

    @property
    def route(self) -> str:
        return " → ".join(filter(None, [*(link.text for link in self.links), self.tool]))

    @property
    def text(self) -> str:
        return f"{self.route} ({self.note})" if self.note else self.route

    def to_json(self) -> dict[str, object]:
        return {
            "place": self.column,
            "holds": self.holds,
            "text": self.text,
            "file": self.file,
            "line": self.line,
            "links": [link._asdict() for link in self.links],
            "tool": self.tool,
            "note": self.note,
        }


class Recipe(NamedTuple):
    """How a person runs a check."""

    command: str
    folder: str
    tool: str
    rewrites: bool
    """It is a formatter that mends files, and so cannot fail by itself."""


@dataclass(frozen=True)
class Guardrail:
    defined: bool | None
    hook: bool | None
    ci: bool | None
    evidence: tuple[Chain, ...]
    recipe: Recipe | None
    gate: Recipe | None = None
    """What a hook or a CI job should run."""
    commands: tuple[str, ...] = ()
    """Every task and tool that makes the check."""
    minor: str = ""
    """Why it matters little if nothing runs it, such as "in a side package". Empty where it does matter."""

    @property
    def command(self) -> str | None:
        """What to type at the root of the repository."""
        return self.recipe and from_root(self.recipe)

    def chains(self, column: Column) -> list[Chain]:
        return [chain for chain in self.evidence if chain.column == column]

    def to_json(self) -> dict[str, object]:
        return {
            "defined": self.defined,
            "hook": self.hook,
            "ci": self.ci,
            "command": self.command,
            "evidence": [chain.to_json() for chain in self.evidence],
        }


@dataclass(frozen=True)
class Report:
    checks: Mapping[str, Guardrail]
    """By kind: lint, test, typecheck, format."""

    def to_json(self) -> dict[str, object]:
        return {"checks": {kind: check.to_json() for kind, check in self.checks.items()}}

    def stored(self) -> dict[str, object]:
        """All of it, for `restored`."""
        return {kind: asdict(check) for kind, check in self.checks.items()}

    @classmethod
    def restored(cls, stored: Mapping[str, Any]) -> Self:
        return cls({kind: _restored(fields) for kind, fields in stored.items()})


def _restored(fields: dict[str, Any]) -> Guardrail:
    chains = []
    for chain in fields["evidence"]:
        links = tuple(ChainLink(*link) for link in chain["links"])
        chains.append(Chain(**chain | {"links": links}))
    typed: dict[str, Any] = fields | {"evidence": tuple(chains), "commands": tuple(fields["commands"])}
    for key in ("recipe", "gate"):
        typed[key] = fields[key] and Recipe(*fields[key])
    return Guardrail(**typed)


def from_root(recipe: Recipe) -> str:
    return f"cd {shlex.quote(recipe.folder)} && {recipe.command}" if recipe.folder else recipe.command
