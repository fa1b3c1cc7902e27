"""JSON for programs."""

import json
import re
from collections.abc import Mapping

from moh.base.hints import TYPE_CHECKING
from moh.base.text import INVISIBLE

if TYPE_CHECKING:
    from moh.output.formats.report import CommandReport


def write(report: "CommandReport") -> None:
    print_json(report.document)


def print_json(document: Mapping[str, object]) -> None:
    """Print readable UTF-8, with escapes for whatever a terminal or a CI runner would act on."""
    text = INVISIBLE.sub(_escape, json.dumps(document, indent=2, ensure_ascii=False))
    print(re.sub(r"#(?=#(?:vso)?\[)", r"\\u0023", text))


def _escape(character: re.Match[str]) -> str:
    return json.dumps(character[0])[1:-1]
