"""Secrets that a word such as "password" or "token" introduces, in a setting or in a sentence.

What is looked for has three parts: the name, a link, and the value. `values.py` judges the value.
"""

import re
from functools import cache

from moh.secrets.scan import PASSWORD, V0_1, Scan, either, pattern
from moh.secrets.values import Link, NamedValue, is_key, is_password
from moh.secrets.vocabulary import AFTER_A_PASSWORD, NAMES, SecretName

_NAME_SUFFIX = r"(?![a-z])(?:[_-]\w{0,30}+)?+"  # The `_prod` of `password_prod`.

# The link in a setting
_CLOSING_MARKS = r"""[\\"'`*\]]{0,3}"""
_GAP = r"[ \t]{0,20}"
_OPERATOR = either(
    ": ?str(?:ing)? ?=",  # After a type annotation.
    ":=",
    "=>",
    "[:=](?![:=])",
    r">(?=[^<\s]{4,200}+</)",  # The end of an XML tag.
)
_END_OF_BOLD = r"\*{0,2}"
_ASSIGNED = _CLOSING_MARKS + _GAP + _OPERATOR + _END_OF_BOLD + _GAP

# The link in a sentence: "the password (for the staging database) (is now) …"
_PREPOSITION = either("for", "of", "to", "on", "in", "per", r"d[ei]\w{0,3}", r"su\w{0,3}")
_ELIDED_WORD = r"(?:'\w{1,20})?"  # The Italian "dell'utente".
_A_FEW_WORDS = r"(?: [^\s,;:]{1,40}+){0,5}?"
_WHOSE = f"(?: {_PREPOSITION}{_ELIDED_WORD}{_A_FEW_WORDS})??"
_VERB = either("is", "are", "was", "è", "e'", "era", "should be", "will be", "(?:set |changed |reset )?to")
_IS = either(f" {_VERB}(?: now| still| set to)?:?", ":", "'s") + " "
_NOT_ASCII = r"[^\x00-\x7f]"
_IS_IN_CHINESE = _NOT_ASCII + "{0,4}? ?[是为為成：][了:：]? ?"
_SAID = either(_WHOSE + _IS, _IS_IN_CHINESE)

_BESIDE = either(" ", f"(?<={_NOT_ASCII})")
_LINK = either(f"(?P<assigned>{_ASSIGNED})", f"(?P<said>{_SAID})", f"(?P<beside>{_BESIDE})")

# The value
_OPENING_QUOTE = r"""\\?["'`“「]"""
_QUOTED_CHARACTER = r"""[^\n"'`”」\\]"""
_BARE_CHARACTER = r"[!#-&(-\[\]-_a-~à-ÿ]"  # Visible ASCII but for quotes and `\`, and accented letters.
_LONGEST_VALUE = 2000
_END_OF_PASSWORD = either("</", r"[,;&]\w{1,40}[=:]")  # The next tag or setting.
_END_OF_KEY = r"[^\w+/=.%~(\[:-]"


def find_after_names(scan: Scan) -> None:
    for name in NAMES:
        if (at := scan.lowered.find(name.literal)) < 0:
            continue
        judge = is_password if name.kind == PASSWORD else is_key
        search = _pattern_of(name).search
        while match := search(scan.lowered, at):
            start, setting = _setting(scan, match, name.kind)
            if judge(setting):
                scan.add(name.kind, start, start + len(setting.value), V0_1)
            # A short value may be the next name. A long one is not read twice.
            at = start + (len(setting.value) if len(setting.value) > 100 else 0)


def find_before_names(scan: Scan) -> None:
    """Finds the value in "use … as the password"."""
    if "password" not in scan.lowered and scan.lowered.isascii():
        return
    for phrase in AFTER_A_PASSWORD:
        for match in scan.matches_in_any_case(phrase, ""):
            word = scan.before(match.start(), 100).rpartition(" ")[2]
            value = word.strip("\"'`")
            if is_password(NamedValue("password", value, "beside", quoted=value != word)):
                start = match.start() - len(word) + word.index(value)
                scan.add(PASSWORD, start, start + len(value), V0_1)


@cache
def _pattern_of(name: SecretName) -> re.Pattern[str]:
    suffix = _NAME_SUFFIX if name.literal.isascii() else ""
    shortest = 4 if name.kind == PASSWORD else 10
    length = f"{{{shortest},{_LONGEST_VALUE}}}+"
    quoted = f"{_OPENING_QUOTE}(?P<quoted>{_QUOTED_CHARACTER}{length})"
    bare = f"(?P<bare>{_BARE_CHARACTER}{length})"
    return pattern(name.literal, name.ending + suffix + _LINK + either(quoted, bare))


def _setting(scan: Scan, match: re.Match[str], kind: str) -> tuple[int, NamedValue]:
    """Where the value starts, and what there is to judge it by."""
    quoted = match.lastgroup == "quoted"
    start, end = match.span("quoted" if quoted else "bare")
    value = scan.text[start:end] if quoted else _without_what_follows(scan.text[start:end], kind)
    link, link_start = _link(match)
    name = scan.text[max(match.start() - 40, 0) : link_start]
    following = scan.text[start + len(value) : start + len(value) + 12]
    return start, NamedValue(name, value, link, quoted, following)


def _link(match: re.Match[str]) -> tuple[Link, int]:
    """How the value is tied to the name, and where the name ends."""
    if assigned := match["assigned"]:
        return "code" if " =" in assigned else "assigned", match.start("assigned")
    if match["said"]:
        return "said", match.start("said")
    return "beside", match.start("beside")


def _without_what_follows(value: str, kind: str) -> str:
    """An unquoted value up to its end. A key, unlike a password, holds few signs."""
    if value.isalnum():
        return value
    end = _END_OF_PASSWORD if kind == PASSWORD else _END_OF_KEY
    return re.split(end, value, maxsplit=1)[0].rstrip(".,;:)]}")
