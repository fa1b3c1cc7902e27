"""What one file says of a symbol, a value, a version, an extra or a dependency."""

import re
from collections.abc import Iterator
from typing import NamedTuple

UNKNOWN = "?"
"""The reading of a file that has a say, and cannot be understood."""
COMMENT = r"[ \t]*+(?://|/\*|\* |# (?!\w+=))"
"""How a line starts that is only a comment. A setting that is commented out is still on offer."""
_NEAR = 200
_DECLARING = (
    "def|defp|class|function|func|fun|fn|const|let|var|val|type|interface|struct|enum|trait|module|mod|object"
    "|record|protocol|static|define|macro_rules!|TABLE|table"
)


class Assertion(NamedTuple):
    """Something that the code bears out, or does not."""

    kind: str
    name: str
    value: str = ""
    """Empty where it is only said to exist."""

    @property
    def is_of_code(self) -> bool:
        """Whether any source file has a say. Otherwise only manifests do."""
        return self.kind in ("symbol", "value")

    def readings(self, path: str, text: str) -> set[str]:
        """The values that a file gives the name: none, some, or the empty one where it just has it."""
        if not self.is_of_code:
            return self._in_manifest(path, text)
        if not any(self._code_lines(text)):
            return set()
        return self._assigned(text) if self.kind == "value" else {""}

    def may_hold_in(self, path: str, text: str) -> bool:
        return not self.readings(path, text).isdisjoint((self.value, UNKNOWN))

    def is_defined_in(self, text: str) -> bool:
        """Whether a text makes the name the project's own. To use a library's name or a keyword does not."""
        name = re.escape(self.name)
        forms = [rf"^\W*{name} *(?::?=|:)"]
        if not (self.name.isalpha() and self.name.islower()):
            forms += [rf"\b{name}\?? *(?::?=|:)", rf"""["':]{name}(?:["',]|$)""", rf"^\s*{name}\b"]
        forms += [rf"^[\w\s<>\[\]*&,:?]*\b{name} *(?:<.*>)?\((?:[^;]*\{{.*|[^()]*)$"]
        if (self.name.isupper() and "_" in self.name) or self.is_declared_in(text):
            return True
        return any(re.search("|".join(forms), line) for line in self._code_lines(text))

    def is_declared_in(self, text: str) -> bool:
        """Whether a keyword such as `class` brings the name in, which leaves no doubt whose it is."""
        form = rf"(?<!as )\b(?:{_DECLARING}) (?:\([^()]*\) |self\.)?:?{re.escape(self.name)}\b"
        return any(re.search(form, line) for line in self._code_lines(text))

    def _code_lines(self, text: str) -> Iterator[str]:
        return (line for line in lines_with(text, self.name) if not re.match(COMMENT, line))

    def _assigned(self, text: str) -> set[str]:
        from moh.staleness.assertions import LITERAL, plain_value

        name = rf"(?<!\w){re.escape(self.name)}"
        assigned = r"""["']?(?:: *[\w\[\]|. ]+?| \w+)? *(?::=|=>|=|:) *(?:[\w.]+\(default=)?"""
        defaulted = r"""["'], *| *(?:\?\?|\|\|) *| +"""
        readings: set[str] = set()
        for line in self._code_lines(text):
            code = re.split(r"\s(?:#|//)", line)[0]
            literals = re.findall(
                rf"{name}(?:{assigned}|{defaulted})({LITERAL})\s*(?:[;,)}}]|as const|$)", code
            )
            readings.update(map(plain_value, literals))
            if not literals and re.search(rf"{name}.*[:=].*(?<![\w.]){re.escape(self.value)}(?![\w.])", code):
                readings.add(UNKNOWN)
        return readings

    def _in_manifest(self, path: str, text: str) -> set[str]:
        from moh.staleness.manifests import plain_name, read_manifest

        manifest, name = read_manifest(path.rpartition("/")[2], text), plain_name(self.name)
        if manifest is None:
            return {UNKNOWN} if name in plain_name(text) else set()
        if self.kind == "dependency" and name not in manifest.needs:
            # A sentence that says "Docker" may mean any of Docker's packages.
            alike = (need for need in manifest.needs if name in need)
            is_a_brand = self.name[0].isupper() and any(name in re.split(r"[@/-]", need) for need in alike)
            return {UNKNOWN} if is_a_brand else set()
        if self.kind != "version":
            listed = {"extra": manifest.extras, "group": manifest.groups}.get(self.kind, manifest.needs)
            return {""} if name in listed else set()
        # An upper bound is no floor. The rest is cut to as many parts as the sentence gives.
        floor = re.search(r"\d+(?:\.\d+)*", re.sub(r"(?:<|!)=? *[\d.]+", "", manifest.needs.get(name, "")))
        parts = self.value.count(".") + 1
        return {".".join([*floor[0].split("."), "0", "0"][:parts])} if floor else set()


def has_word(text: str, word: str) -> bool:
    return any(lines_with(text, word))


def lines_with(text: str, word: str) -> Iterator[str]:
    """The lines that have a word, each cut to what is near it."""
    at = text.find(word)
    while at >= 0:
        end = at + len(word)
        if not re.search(r"\w", text[max(at - 1, 0) : at] + text[end : end + 1], re.ASCII):
            before = text[max(at - _NEAR, 0) : at].rpartition("\n")[2]
            yield before + text[at : end + _NEAR].partition("\n")[0].rstrip()
        at = text.find(word, end)
