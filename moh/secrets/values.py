"""Whether the value beside a word such as "password" is a secret, or a placeholder, a variable or prose."""

import re
from typing import NamedTuple

from moh.secrets import shapes

_TEMPLATE = r"""(?x)
      \$ (?: [A-Za-z_][\w:]*$ | [{(\d] )    # $NAME, ${…}, $(…), $1
    | % (?: [s(] | \w+% )                   # %s, %(name)s, %NAME%
    | \#?\{ | <.*> | <[\w-]+$               # {name}, <name>, the start of <your key>
    | \[[\w :-]* (?: \] | $ )               # [name]
    | [A-Z]+\d? (?: _[A-Z]*\d{0,3} )+$      # A_VARIABLE
"""
_PATH = r"[~.]*/[\w.-]+/"
_EXPRESSION = r"""(?x) [!*&(]* [A-Za-z_][\w]{0,60}+ (?:
      [(\[<] | :: | ->                      # a call, an index, a generic type, a member
    | \??\.[A-Za-z_]                        # an attribute
)"""
_NAME_WITH_DIGITS = (
    r"[A-Za-z]+\d{1,5}(?:[A-Z][a-z]{2,})+|[a-z]+(?:[A-Z][a-z]{2,})+\d|[a-z]+\d?(?:_[a-z]+\d?)+"
)


class NamedValue(NamedTuple):
    """A value, and how the text ties it to a name."""

    name: str
    """The name, with some of the text before it."""
    value: str
    link: str
    """`code` for `a = b`, `assigned` for `a=b` or `a: b`, `said` for "a is b", or `beside` for "a b"."""
    quoted: bool
    following: str


def is_password(setting: NamedValue) -> bool:
    value = setting.value
    if len(value) < 4 or not _names_a_password(setting) or _is_no_secret(setting):
        return False
    if " " in value:
        return setting.link == "said" or "passphrase" in setting.name.lower()
    if not any(map(str.isalpha, value)):
        return value.isdigit() and setting.link != "beside" and (setting.quoted or _ends_clause(setting))
    if not _has_digit_or_sign(value):
        return _is_plain_password(setting)
    is_compound = any(sign in value for sign in "-/=(") and not looks_generated(value)
    return len(value) >= 6 and not (setting.link == "beside" and is_compound)


def is_key(setting: NamedValue) -> bool:
    value = setting.value
    if looks_generated(value):
        is_literal = setting.link != "beside" or len(value) >= 20
    else:
        made_up = value.isalnum() and not value.isalpha() and not value.isdigit()
        is_literal = made_up and setting.link != "beside" and (setting.quoted or setting.link != "code")
    is_resource_name = setting.name.endswith(":secret")  # The part of an AWS ARN before a secret's name.
    if not is_literal or is_resource_name or re.fullmatch(_NAME_WITH_DIGITS, value[:100]):
        return False
    words = _words(setting.name)
    is_any_key = words[-1:] == ["key"] and shapes.KEY_QUALIFIERS.isdisjoint(words[-3:])
    if is_any_key and (setting.link != "said" or _is_hash(value) or not looks_generated(value)):
        return False
    return not _is_no_secret(setting)


def is_placeholder(value: str) -> bool:
    lowered = value.lower()
    if lowered in shapes.STAND_INS or lowered in shapes.TECHNICAL_NAMES or "://" in value:
        return True
    if any(part in lowered for part in shapes.PLACEHOLDER_PARTS) or re.match(_TEMPLATE, value):
        return True
    return bool(re.match(_PATH, value)) and not looks_generated(value)


def is_blanked_out(token: str) -> bool:
    """Documentation shows the shape of a vendor's token with a row of x, or with "your-token-here"."""
    return any(part in token.lower() for part in ("xxxxxx", "your_", "your-", "_here", "-here"))


def looks_generated(value: str) -> bool:
    """Long, and switching between digits, capitals and small letters more often than words do."""
    sample = value[:100]
    if len(sample) < 12 or " " in sample or sample.lower() == sample.upper():
        return False
    runs = re.findall(r"[A-Z]?[a-z]+|[A-Z]+|\d+", sample)
    return len(runs) >= 5 and (_is_hash(sample) or sum(map(len, runs)) < 3.2 * len(runs))


def _is_hash(value: str) -> bool:
    return len(value) >= 24 and not value.strip("0123456789abcdef-")


def _is_no_secret(setting: NamedValue) -> bool:
    if not shapes.HARMLESS_NAME_PARTS.isdisjoint(_name_parts(setting)) or is_placeholder(setting.value):
        return True
    return not setting.quoted and setting.link != "said" and bool(re.match(_EXPRESSION, setting.value))


def _names_a_password(setting: NamedValue) -> bool:
    """`pass` and `pwd` are also a verb and a folder, so they count only in a setting such as `DB_PASS=`."""
    parts = _name_parts(setting)
    if not setting.name[-1].isascii() or any(part.endswith(shapes.FULL_PASSWORD_NAMES) for part in parts):
        return True
    if "pass" in parts:
        is_setting = setting.link in ("assigned", "code") and (len(parts) > 1 or setting.quoted)
    else:
        is_setting = setting.link != "beside" and ("pwd" in parts or "pw" in parts)
    return is_setting and _has_digit_or_sign(setting.value) and setting.value[0] not in "/~"


def _is_plain_password(setting: NamedValue) -> bool:
    """A word with no digit or sign in it is a password only where nothing else could stand."""
    value, lowered = setting.value, setting.value.lower()
    if setting.link == "beside" or "pass" in lowered or "pwd" in lowered or lowered in shapes.DESCRIPTIONS:
        return False
    if setting.quoted or not value.isalpha():
        return setting.quoted and value.replace("-", "").isalpha()
    if lowered.endswith(shapes.DESCRIBING_ENDINGS) or len(value) < 5:
        return False
    if setting.link == "said":
        return _ends_clause(setting)
    ends_line = setting.following[:1] in ("", "\n", "\r", "\\")
    return setting.link == "assigned" and ends_line and (value.islower() or looks_generated(value))


def _ends_clause(setting: NamedValue) -> bool:
    """In "the password is 16 characters long" the value is only the start of a description."""
    after = setting.following
    goes_on = after[:1] == " " and after[1:2].isalnum()
    return not goes_on or after.startswith((" and ", " for ", " on ", " e "))


def _has_digit_or_sign(value: str) -> bool:
    """A mark that ends a sentence, or Markdown's emphasis, is not part of the value."""
    core = value.strip("*?") if value[:1].isupper() else value.strip("*?!")
    return any(character in "0123456789!@#$%^&*+?" for character in core)


def _name_parts(setting: NamedValue) -> list[str]:
    """The words of the last identifier: `the dbPassword_prod` gives db, password and prod."""
    return _words(re.split(r"[^\w-]", setting.name)[-1])


def _words(text: str) -> list[str]:
    return [word.lower() for word in re.findall(r"[A-Z]?[a-z]+|[A-Z]+(?![a-z])", text)]
