"""The files that an instruction file links to or imports."""

import re
from collections.abc import Iterator
from urllib.parse import unquote

from moh.staleness.mentions import Citation, Reference

_CODE = r"`[^`]*`"
_LINK = r"\]\(<?(?:mdc:)?([^()<>\s]{1,500})>?(?: [^()]{0,200})?\)"
_DEFINITION = r"^\[[^\]^]+\]: *(\S+)$"
_IMPORT = r"(?<![^\s(])@((?:\.\./)*[\w.][\w./-]*\.[A-Za-z]\w*)(?![\w/@-])"
_TARGET = re.compile(f"{_CODE}|{_LINK}|{_DEFINITION}|{_IMPORT}", re.MULTILINE)


def links(text: str) -> Iterator[Citation]:
    for match in _TARGET.finditer(text):
        target = unquote(re.split(r"[#?]", "".join(match.groups("")))[0])
        if target.strip("./") and target.isprintable() and not re.search(r"[:$*{<]|^~|^//", target):
            yield Citation(Reference("link", target), match.start(match.lastindex or 0))
