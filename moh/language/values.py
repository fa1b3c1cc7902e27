"""Whether two claims give one setting two values: "runs on port 3128", "runs on port 8080".

They must differ in one place; that place must hold a value, not the subject or the scope; and the two values
must be of a sort that exclude each other.
"""

from functools import cached_property

from moh.language import lexicon
from moh.language.alternatives import are_rivals, has_rivals, often_shares_a_project
from moh.language.claims import LINKS, Claim, claim_term, spelling_of
from moh.language.phrases import Words
from moh.language.words import typed_words


def _stems(listing: str) -> frozenset[str]:
    return frozenset(map(claim_term, listing.split()))


# With one of these, several values can hold at once.
MANY = _stems(lexicon.listing("several values"))
# A number after one of these is a name.
_LABELS = _stems(
    "issue ticket pr bug rfc adr step error code status exit shard rule section chapter phase see page"
)
# The verbs, and nouns, whose object is a setting: "listens on", "is written in".
_SETS = _stems(lexicon.listing("sets a value"))
_ONE_NAME = _stems("host own maintain track license lead")
_SINGLE = _stems("""
    backend contact database editor engine framework host language lead licence license maintainer manager
    name orm owner provider registry runner runtime timezone tool tracker zone
""")
_FREQUENCIES = _stems("hourly daily nightly weekly biweekly monthly quarterly yearly")
# After a number, these leave room for no other: "retry 3 times", "supports 18 and later".
_ONE_NUMBER = _stems("times later newer above higher")
_LIMITS = _stems(lexicon.listing("limit"))
_SECONDS = {"ms": 0.001, "second": 1, "seconds": 1, "minute": 60, "hour": 3600, "day": 86400, "week": 604800}
_DURATIONS = {claim_term(unit): seconds for unit, seconds in _SECONDS.items()}
_UNITS = frozenset(_DURATIONS) | _stems(lexicon.listing("unit"))
# A thing has one of each: "starts with feat/", "the APP_ prefix".
_ENDS = _stems("start begin end prefix suffix")
_AFFIXES = _stems("prefix suffix extension")
_ONE_OF_MANY = ("a ", "an ", "one ", "another ")
_SIGNS = frozenset("/_.-:@#[<")


class Spelling:
    """How the words of two facts were typed, which their claims no longer show."""

    def __init__(self, *texts: str) -> None:
        self._texts = texts

    @cached_property
    def names(self) -> set[str]:
        inner = (word for text in self._texts for word in list(typed_words(text))[1:])
        return {claim_term(spelling_of(word)) for word in inner if word[0].isupper()}

    @cached_property
    def code(self) -> set[str]:
        spans = (span for text in self._texts for span in text.split("`")[1::2])
        return {claim_term(spelling_of(word)) for span in spans for word in typed_words(span)}

    @property
    def gives_one_of_many(self) -> bool:
        """As "A good example is `a.py`" does."""
        return any(text.lower().startswith(_ONE_OF_MANY) for text in self._texts)

    @cached_property
    def literals(self) -> set[str]:
        """The words that stand for their own letters: in code or quotes, with a sign, or a lone letter."""
        pieces = (piece.rstrip(".,;") for text in self._texts for piece in text.split())
        marked = (piece for piece in pieces if _is_literal(piece))
        return self.code | {claim_term(spelling_of(word)) for piece in marked for word in typed_words(piece)}


def _is_literal(piece: str) -> bool:
    has_a_sign = not _SIGNS.isdisjoint(piece)
    is_compound = all(part.isalpha() for part in piece.split("-"))
    return (has_a_sign and not is_compound) or piece[:1] in "\"'“" or (len(piece) == 1 and piece != "a")


def gives_another_value(old: Claim, new: Claim, spelling: Spelling) -> bool:
    """Whether the claims differ only in a value, and the two values exclude each other."""
    lead, one, other, rest = _difference(old.words, new.words)
    if not (lead and one and other) or "is" in rest[:3]:
        return False
    amounts = _is_amount(one) and _is_amount(other)
    if amounts and not _ONE_NUMBER.isdisjoint(rest[:2]):
        return not old.negative
    if not MANY.isdisjoint([*lead, *rest]) and "is" not in lead[-1:]:
        return False
    if amounts:
        # Two bans can both hold, unless they set a limit: "never longer than 80".
        sets_a_value = not old.negative or not _LIMITS.isdisjoint(lead)
        return sets_a_value and _amounts_clash(lead, one, other, rest)
    if lead[-1] == "is" and not rest and spelling.gives_one_of_many:
        return False
    takes_a_literal = not old.negative and len(one) == len(other) == 1 and _names_one_literal(lead, rest)
    if takes_a_literal and spelling.literals.issuperset([*one, *other]):
        return True
    if old.negative or not (leads_to_value(lead) or _FREQUENCIES.issuperset([*one, *other])):
        return False
    if lead[-1] == "use" and not rest and any(map(often_shares_a_project, one)):
        return False  # Without a purpose, "we use Postgres" leaves room for SQLite.
    return _exclude_each_other(one, other, lead, spelling)


def _difference(one: Words, other: Words) -> tuple[Words, ...]:
    """What comes before the place where they differ, what each has there, and what follows."""
    start, end, shortest = 0, 0, min(len(one), len(other))
    while start < shortest and one[start] == other[start]:
        start += 1
    while end < shortest - start and one[-1 - end] == other[-1 - end]:
        end += 1
    middles = [list(words[start : len(words) - end]) for words in (one, other)]
    lead = list(one[:start])
    if all(middle and middle[0] in LINKS for middle in middles):  # "On Heroku", "in AWS".
        lead.append(middles[0][0])
        middles = [middle[1:] for middle in middles]
    return lead, *middles, one[len(one) - end :]


def _names_one_literal(lead: Words, rest: Words) -> bool:
    """Whether the place holds the one prefix, suffix or name that a thing has."""
    if lead[-1] in ("with", "in") and not _ENDS.isdisjoint([lead[0], *lead[-2:]]):
        return lead[-1] == "with" or "end" in lead[-2:]
    return not _AFFIXES.isdisjoint([*lead[-2:], *rest[:1]]) or (
        len(lead) > 1 and lead[-1] == "is" and not rest
    )


def amount_at(words: Words, at: int) -> tuple[int, str, float | str] | None:
    """The words that an amount takes, its unit and its size, if one starts here. Durations are in seconds."""
    number, lead, rest = words[at], words[:at], words[at + 1 :]
    if not lead or not _is_amount([number]) or _is_a_name(lead, rest):
        return None
    if not rest or rest[0] not in _UNITS:
        in_scope = lead[-2:-1] in (("in",), ("for",))  # "In Node 18"
        return None if in_scope or _is_http_error(number) else (1, _suffix(number), number)
    seconds = _seconds([number, rest[0]])
    return (2, "second", seconds) if isinstance(seconds, int | float) else (2, rest[0], number)


def leads_to_value(lead: Words) -> bool:
    """Whether a value comes after these words.

    After "use X", an "in" or a "for" brings the scope; after "is stored", an "in" brings the value.
    """
    link = lead[-1]
    if link in ("with", "as", "is", "use"):
        return True
    if link in ("in", "on", "at", "to", "by", "from", "under"):
        opens_order = lead[0] in _SETS - {"use", "run"} and LINKS.isdisjoint(lead[1:-1])
        return len(lead) > 1 and (lead[-2] in _SETS or opens_order)
    return len(lead) > 1 and link in _SETS - {"run", "build", "start"}


def _is_amount(words: Words) -> bool:
    """Whether the words are a number, with or without a unit."""
    number = words[0].lstrip("v$€£<>=~^")
    return number[:1].isdigit() and _UNITS.issuperset(filter(None, [_suffix(number), *words[1:]]))


def _suffix(number: str) -> str:
    return number.lstrip("v$€£<>=~^").lstrip("0123456789.,:_")


def _amounts_clash(lead: Words, one: Words, other: Words, rest: Words) -> bool:
    """Whether two numbers are values of one setting, and differ."""
    counts = bool(rest) and rest[0] not in LINKS
    if _is_a_name(lead, rest) or _seconds(one) == _seconds(other) or {*one, *other} == {"80", "443"}:
        return False
    has_unit = len(one) > 1 or bool(_suffix(one[0])) or (counts and rest[0] in _UNITS)
    if has_unit or not _LIMITS.isdisjoint(lead[-3:]) or "port" in lead[-2:] or leads_to_value(lead):
        return True
    if len(lead) > 1 and leads_to_value(lead[:-1]):  # "Use Node 22".
        return True
    is_status = _is_http_error(one[0]) and _is_http_error(other[0])
    return counts and len(lead) > 2 and len(rest) < 4 and not is_status  # "The pool has 8 threads".


def _is_http_error(number: str) -> bool:
    return len(number) == 3 and number[0] in "45" and number[1] in "012"


def _is_a_name(lead: Words, rest: Words) -> bool:
    """Whether the number only says which: "issue 412", "on 4 GB hosts", "tested with Node 20"."""
    in_scope = lead[-1] in ("for", "on") and bool(rest) and rest[0] not in LINKS | _UNITS
    return in_scope or lead[-1] in _LABELS or rest[1:2] == ("before",) or "test" in lead[-3:-2]


def _seconds(amount: Words) -> float | Words:
    """A duration in seconds, so that 60 minutes equal 1 hour. Any other amount comes back as it is."""
    if len(amount) == 2 and amount[0].isascii() and amount[0].isdigit() and amount[1] in _DURATIONS:
        return int(amount[0][:20]) * _DURATIONS[amount[1]]
    return amount


def _exclude_each_other(one: Words, other: Words, lead: Words, spelling: Spelling) -> bool:
    """Whether two values that are no numbers cannot both hold."""
    if len(one) <= 2 and len(other) <= 2 and any(are_rivals(a, b) for a in one for b in other):
        return LINKS.isdisjoint([*one, *other])
    if has_rivals(one[0]) and has_rivals(other[0]) and not spelling.code.issuperset([*one, *other]):
        return False
    if len(one) == len(other) == 1 and _shape(one[0]) and _shape(one[0]) == _shape(other[0]):
        return lead[-1] != "use" and (lead[-1] == "is" or lead[0] not in _SETS or "://" in one[0])
    if lead[-1] in ("with", "is") and spelling.code.issuperset({*one, *other} - LINKS):
        return len(one) > 1 and len(other) > 1 and not one[0].startswith("-")  # Whole commands, not flags.
    return _takes_one_name(lead) and spelling.names.issuperset([*one, *other])


def _takes_one_name(lead: Words) -> bool:
    """Whether only one name can follow these words.

    A thing has one owner and one host, but may run on many systems.
    """
    if lead[-1] == "is":
        return len(lead) > 1 and lead[-2] in _SINGLE
    return len(lead) > 1 and lead[-2] in _ONE_NAME and lead[-1] in ("in", "on", "by", "under")


def _shape(word: str) -> str:
    """The sort of address that a word is, if it is one."""
    if word.startswith("#"):
        return "channel"
    if "@" in word:
        return "mailbox"
    if "/" in word or "." in word.strip(".") or ":" in word:
        return "place"
    return "region" if word.count("-") >= 1 and word[-1].isdigit() else ""
