"""Whether the value beside a word such as "password" is a secret, or a placeholder, a variable or prose."""

import re
from functools import lru_cache

from moh.base.hints import Literal, NamedTuple
from moh.secrets import vocabulary
from moh.secrets.scan import either

_TEMPLATE = either(
    r"\$[A-Za-z_][\w:]*$",  # $NAME
    r"\$[{(\d]",  # ${…}, $(…), $1
    r"%[s(]",  # %s, %(name)s
    r"%\w+%",  # %NAME%
    r"#?\{",  # {name}, #{name}
    r"<.*>",  # <name>
    r"<[\w-]+$",  # The start of <your key>
    r"\[[\w :-]*(?:\]|$)",  # [name]
    r"[A-Z]+\d?(?:_[A-Z]*\d{0,3})+$",  # A_VARIABLE
)
_PATH = r"[~.]*/[\w.-]+/"
_IDENTIFIER = r"[!*&(]*[A-Za-z_]\w{0,60}+"
_EXPRESSION = _IDENTIFIER + either(
    r"[(\[<]",  # A call, an index or a generic type.
    "::",
    "->",
    r"\??\.[A-Za-z_]",  # An attribute.
)
_CAPITALISED_WORDS = "(?:[A-Z][a-z]{2,})+"
_NAME_WITH_DIGITS = either(
    r"[A-Za-z]+\d{1,5}" + _CAPITALISED_WORDS,  # Ed25519PrivateKey
    rf"[a-z]+{_CAPITALISED_WORDS}\d",  # accessToken2
    r"[a-z]+\d?(?:_[a-z]+\d?)+",  # customer_id2
)
_TERM = r"[A-Za-z]*\d*[a-z]{0,3}"  # argon2id, 256
_STANDARD = either(
    r"(?:AES|SHA|HMAC|RSA|PBKDF2|UTF|RFC|ISO|FIPS|NIST)[A-Z\d-]+",  # AES-256-GCM
    r"[Bb]ase\d\d(?:url)?",
)
_RUN = either("[A-Z]?[a-z]+", "[A-Z]+", r"\d+")
_WORD = either("[A-Z]?[a-z]+", "[A-Z]+(?![a-z])")
_DIGITS_AND_SIGNS = frozenset("0123456789!@#$%^&*+?")

Link = Literal["code", "assigned", "said", "beside"]
"""`code` for `a = b`, `assigned` for `a=b` or `a: b`, `said` for "a is b", and `beside` for "a b"."""


class NamedValue(NamedTuple):
    """A value, and how the text ties it to a name."""

    name: str
    """The name, with some of the text before it."""
    value: str
    link: Link
    quoted: bool = False
    following: str = ""


def is_password(setting: NamedValue) -> bool:
    value = setting.value
    if len(value) < 4 or not _names_a_password(setting) or _is_no_secret(setting):
        return False
    if " " in value:
        return setting.link == "said" or "passphrase" in setting.name.lower()
    if not any(map(str.isalpha, value)):
        return value.isdigit() and setting.link != "beside" and (setting.quoted or _ends_clause(setting))
    if not has_digit_or_sign(value):
        return _is_plain_password(setting)
    if _is_description(value) or (setting.link != "assigned" and re.fullmatch(_STANDARD, value)):
        return False
    is_compound = setting.link == "beside" and any(sign in value for sign in "-/=(")
    return len(value) >= 6 and (not is_compound or looks_generated(value))


def is_key(setting: NamedValue) -> bool:
    value = setting.value
    is_resource_name = setting.name.endswith(":secret")  # The part of an AWS ARN before a secret's name.
    if is_resource_name or not _is_literal_key(setting) or is_name_with_digits(value):
        return False
    if not value.isalnum() and _is_description(value):
        return False
    if _names_any_key(setting.name):
        is_said_to_be_one = setting.link == "said" and looks_generated(value) and not is_hash(value)
        return is_said_to_be_one and not _is_no_secret(setting)
    return not _is_no_secret(setting)


def _is_literal_key(setting: NamedValue) -> bool:
    """Whether the value is written out, rather than a word or a variable."""
    value = setting.value
    if looks_generated(value):
        return setting.link != "beside" or len(value) >= 20
    mixes_letters_and_digits = value.isalnum() and not value.isalpha() and not value.isdigit()
    could_be_a_variable = setting.link == "code" and not setting.quoted
    return mixes_letters_and_digits and setting.link != "beside" and not could_be_a_variable


def _names_any_key(name: str) -> bool:
    """Whether the name ends in a `key` that no word before it marks as secret."""
    if name[-3:].lower() != "key":
        return False
    words = words_of_name(name)
    return words[-1] == "key" and vocabulary.KEY_QUALIFIERS.isdisjoint(words[-3:])


def is_name_with_digits(value: str) -> bool:
    return bool(re.fullmatch(_NAME_WITH_DIGITS, value[:100]))


def is_expression(value: str) -> bool:
    return not value.isalnum() and bool(re.match(_EXPRESSION, value))


def is_code(value: str) -> bool:
    """Like `is_expression`, but dots and brackets among random characters make no code."""
    if not is_expression(value):
        return False
    without_signs = re.sub(r"[\W_]", "", value)
    return sum(map(str.isdigit, without_signs)) < 4 or not looks_random(without_signs)


def is_placeholder(value: str) -> bool:
    lowered = value.lower()
    if lowered in vocabulary.STAND_INS or lowered in vocabulary.TECHNICAL_NAMES or "://" in value:
        return True
    if any(map(lowered.__contains__, vocabulary.PLACEHOLDER_PARTS)):
        return True
    if value.isalnum():
        return False
    if re.match(_TEMPLATE, value):
        return True
    return bool(re.match(_PATH, value)) and not looks_generated(value)


def is_blanked_out(token: str) -> bool:
    """Whether a vendor's token is only shown, with a row of x or with "your-token-here"."""
    lowered = token.lower()
    return any(map(lowered.__contains__, vocabulary.BLANKS))


@lru_cache(maxsize=64)  # One value is asked about several times in a row.
def looks_generated(value: str) -> bool:
    """Whether a value is long, and switches between digits, capitals and small letters more than words do."""
    sample = value[:100]
    if len(sample) < 12 or " " in sample or sample.lower() == sample.upper():
        return False
    runs = re.findall(_RUN, sample)
    return len(runs) >= 5 and (len("".join(runs)) < 3.2 * len(runs) or is_hash(sample))


def looks_random(value: str) -> bool:
    """Like `looks_generated`, but also true of a value in one case whose digits are strewn through it."""
    sample = value[:100]
    if len(sample) < 12 or is_name_with_digits(sample):
        return False
    if sample.islower() or sample.isupper():
        return len(sample) >= 14 and _is_random_in_one_case(sample.lower())
    last_part = value.rpartition("-")[2]  # The first may be an account's number.
    ends_generated = len(last_part) >= 20 and looks_generated(last_part)
    return (
        ends_generated or looks_generated(sample) or is_hash(sample.lower()) or _has_strewn_digits(sample, 5)
    )


def _is_random_in_one_case(value: str) -> bool:
    if is_hash(value) or _has_strewn_digits(value, 3):
        return True
    longest = max(re.split(r"[\W_]", value), key=len)
    vowels = sum(map(longest.count, "aeiou"))
    return len(longest) >= 14 and not longest.isdigit() and vowels < len(longest) / 4


def _has_strewn_digits(value: str, times: int) -> bool:
    """Whether letters follow digits this often, in a value that signs do not part into short words."""
    has_long_parts = len(value) > 6 * len(re.split(r"[\W_]", value))
    return has_long_parts and len(re.findall(r"\d[a-z]", value)) >= times


def looks_like_password(value: str) -> bool:
    """Whether a value could be nothing else: it has letters with digits or signs, and is no name or path."""
    if len(value) < 6 or value[0] in "-/~." or not any(map(str.isalpha, value)) or _is_description(value):
        return False
    if looks_random(value):
        return True
    is_name = value.islower() and any(sign in value for sign in "-_/:.=")
    return has_digit_or_sign(value) and not is_name


def _is_description(value: str) -> bool:
    """Whether a compound such as "base64-encoded" or "12-character" tells what a secret is like."""
    lowered = value.lower().strip("*")
    *first, last = lowered.replace("/", "-").split("-")
    if not first:
        return False
    is_participle = last.isalpha() and len(last) > 4 and last.endswith(("ed", "ble"))
    if is_participle or last in vocabulary.MEASURES or last in vocabulary.TECHNICAL_NAMES:
        return all(re.fullmatch(_TERM, part) for part in first) and not value[-1].isupper()
    return False


def is_hash(value: str) -> bool:
    return len(value) >= 24 and not value.strip("0123456789abcdef-")


def _is_no_secret(setting: NamedValue) -> bool:
    if not vocabulary.HARMLESS_NAME_PARTS.isdisjoint(_name_parts(setting)) or is_placeholder(setting.value):
        return True
    return not setting.quoted and setting.link != "said" and is_expression(setting.value)


def _names_a_password(setting: NamedValue) -> bool:
    """Whether the name is a password's. `pass` and `pwd` are also a verb and a folder, so need a setting."""
    parts = _name_parts(setting)
    if not setting.name[-1].isascii() or any(part.endswith(vocabulary.FULL_PASSWORD_NAMES) for part in parts):
        return True
    if "pass" in parts:
        is_setting = setting.link in ("assigned", "code") and (len(parts) > 1 or setting.quoted)
    else:
        is_setting = setting.link != "beside" and ("pwd" in parts or "pw" in parts)
    return is_setting and has_digit_or_sign(setting.value) and setting.value[0] not in "/~"


def _is_plain_password(setting: NamedValue) -> bool:
    """Whether a word with no digit or sign is a password, which it is only where nothing else could stand."""
    value, lowered = setting.value, setting.value.lower()
    if (
        setting.link == "beside"
        or "pass" in lowered
        or "pwd" in lowered
        or lowered in vocabulary.DESCRIPTIONS
    ):
        return False
    if setting.quoted or not value.isalpha():
        return setting.quoted and value.replace("-", "").isalpha()
    if lowered.endswith(vocabulary.DESCRIBING_ENDINGS) or len(value) < 5:
        return False
    if setting.link == "said":
        return _ends_clause(setting)
    ends_line = setting.following[:1] in ("", "\n", "\r", "\\")
    return setting.link == "assigned" and ends_line and (value.islower() or looks_generated(value))


def _ends_clause(setting: NamedValue) -> bool:
    """Whether the clause ends with the value, as it does not in "the password is 16 characters long"."""
    after = setting.following
    goes_on = after[:1] == " " and after[1:2].isalnum()
    return not goes_on or after.startswith((" and ", " for ", " on ", " e "))


def has_digit_or_sign(value: str) -> bool:
    """Whether a value has a digit or a sign, other than Markdown's emphasis or the end of a sentence."""
    core = value.strip("*?") if value[:1].isupper() else value.strip("*?!")
    return not _DIGITS_AND_SIGNS.isdisjoint(core)


def _name_parts(setting: NamedValue) -> tuple[str, ...]:
    """The words of the last identifier: `the dbPassword_prod` gives db, password and prod."""
    return _words_of_last_identifier(setting.name.rpartition("\n")[2].rpartition(" ")[2])


@lru_cache(maxsize=1024)
def _words_of_last_identifier(text: str) -> tuple[str, ...]:
    return words_of_name(re.split(r"[^\w-]", text)[-1])


def words_of_name(name: str) -> tuple[str, ...]:
    return tuple(word.lower() for word in re.findall(_WORD, name))
