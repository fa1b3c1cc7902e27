"""SARIF 2.1.0, which code scanning services and editors read."""

from collections.abc import Mapping, Sequence
from urllib.parse import quote

from moh import __version__
from moh.base.text import printable
from moh.output.formats.diagnostic import Diagnostic
from moh.output.formats.json import print_json
from moh.output.formats.report import CommandReport

_SCHEMA = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"
# In a message, braces make placeholders and brackets make links.
_LITERAL = str.maketrans({"{": "{{", "}": "}}", "[": "\\[", "]": "\\]", "\\": "\\\\"})


def write(report: CommandReport) -> None:
    print_json(sarif_log(report.command, report.rules, report.diagnostics))


def sarif_log(command: str, rules: Mapping[str, str], diagnostics: Sequence[Diagnostic]) -> dict[str, object]:
    """A log of one run of `moh <command>`, for `print_json`. `rules` says in a sentence what each finds."""
    described = {diagnostic.rule: diagnostic.rule for diagnostic in diagnostics} | dict(rules)
    names = sorted(described)
    driver = {
        "name": "moh",
        "version": __version__,
        "rules": [{"id": name, "shortDescription": _message(described[name])} for name in names],
    }
    run = {
        "tool": {"driver": driver},
        "automationDetails": {
            "id": f"moh/{command}/"
        },  # Keeps one command's upload from replacing another's.
        "results": [_result(diagnostic, names.index(diagnostic.rule)) for diagnostic in diagnostics],
    }
    return {"$schema": _SCHEMA, "version": "2.1.0", "runs": [run]}


def _result(diagnostic: Diagnostic, rule_index: int) -> dict[str, object]:
    result: dict[str, object] = {
        "ruleId": diagnostic.rule,
        "ruleIndex": rule_index,
        "level": diagnostic.level,
        "message": _message(diagnostic.message),
    }
    if diagnostic.file:
        artifact = {"uri": quote(diagnostic.file, errors="surrogateescape"), "uriBaseId": "%SRCROOT%"}
        region = {"startLine": diagnostic.line or 1}
        result["locations"] = [{"physicalLocation": {"artifactLocation": artifact, "region": region}}]
    if diagnostic.fingerprint:
        result["partialFingerprints"] = {"moh/v1": diagnostic.fingerprint}
    return result


def _message(text: str) -> dict[str, str]:
    return {"text": printable(text).translate(_LITERAL)}
