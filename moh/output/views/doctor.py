"""What `moh doctor` found."""

from collections.abc import Iterator
from datetime import UTC, datetime
from typing import Literal, NamedTuple

from moh.base.text import counted
from moh.output.formats.plain import HANG, Row

_STYLES = {"ok": "green", "off": "dim", "warning": "yellow", "failed": "bold red"}
_MOST_FAULTS = 5


class Verdict(NamedTuple):
    status: Literal["ok", "off", "warning", "failed"]
    message: str
    subject: str = ""


class HookFault(NamedTuple):
    during: str
    message: str
    last: float
    times: int

    def to_json(self) -> dict[str, object]:
        return {**self._asdict(), "last": datetime.fromtimestamp(int(self.last), UTC).isoformat()}


class Diagnosis(NamedTuple):
    checks: list[Verdict]
    faults: list[HookFault]

    @property
    def ok(self) -> bool:
        return all(check.status != "failed" for check in self.checks)

    def to_json(self) -> dict[str, object]:
        return {
            "ok": self.ok,
            "checks": [check._asdict() for check in self.checks],
            "faults": [fault.to_json() for fault in self.faults],
        }


def diagnosis_rows(diagnosis: Diagnosis, now: float) -> Iterator[Row]:
    width = max(len(check.subject) for check in diagnosis.checks)
    for status, message, subject in diagnosis.checks:
        yield [(f"{status:<8}", _STYLES[status]), (f"{subject:<{width}}  ", "bold"), HANG, message]
    yield ""
    if not diagnosis.faults:
        yield "No hook has logged a fault in the last week."
        return
    yield [("Hook faults in the last week", "bold")]
    for during, message, last, times in diagnosis.faults[:_MOST_FAULTS]:
        yield [f"  {during}", (f", {ago(now - last)}" + (f", {times} times" if times > 1 else ""), "dim")]
        yield [(f"    {message}", "red")]
    if more := len(diagnosis.faults[_MOST_FAULTS:]):
        yield f"  and {more} more; see `moh doctor --json`"


def ago(seconds: float) -> str:
    for unit, length in (("day", 86400), ("hour", 3600), ("minute", 60)):
        if seconds >= length:
            return f"{counted(int(seconds // length), unit)} ago"
    return "just now"
