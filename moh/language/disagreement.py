"""Whether two texts probably disagree, where `relate` is not sure enough to retire one.

The answer only raises a note, but a false alarm is worse than a miss: the two must speak of the same thing
and nothing else, and anything that sounds like an exception settles it for peace.
"""

from collections.abc import Iterator
from functools import lru_cache
from itertools import pairwise, product

from moh.base.hints import NamedTuple
from moh.language import lexicon
from moh.language.alternatives import are_rivals, has_rivals, often_shares_a_project
from moh.language.claims import LINKS, Claim, claim_term, claims_of
from moh.language.corrections import corrects
from moh.language.phrases import Words
from moh.language.relate import PARTLY, contradicts
from moh.language.sentences import sentences_of
from moh.language.values import MANY, Spelling, amount_at, leads_to_value
from moh.language.words import words_of

_LIGHT = frozenset(map(claim_term, lexicon.words("light word"))) | {"after"}
_EXCEPTIONS = lexicon.words("exception")
_CONDITIONS = lexicon.words("condition")
_ASIDES = (", ", " (", " - ", " — ", " – ")
_SHORTEST_CLAUSE = 3


class _Dissected(NamedTuple):
    """A claim, as what it is about and the values that it gives."""

    claim: Claim
    subject: frozenset[str]
    choices: frozenset[str]
    amounts: frozenset[tuple[str, float | str]]
    """Each with its unit."""


def may_disagree(one: str, other: str) -> bool:
    """Whether some claim of one text is likely to rule out some claim of the other."""
    return disagreement(one, other) is not None


def disagreement(one: str, other: str) -> tuple[Claim, Claim] | None:
    """The first two claims, one of each text, that are likely to rule each other out."""
    own, others = _readings(one), _readings(other)
    shared = {r.claim for r in own} & {r.claim for r in others}  # What both say is no quarrel between them.
    spelling = Spelling(one, other)
    for a, b in product(own, others):
        is_open = shared.isdisjoint((a.claim, b.claim)) and _have_common_ground(a.claim, b.claim)
        if is_open and (_clash(a, b, spelling) or _clash(b, a, spelling)):
            return a.claim, b.claim
    return None


def _have_common_ground(one: Claim, other: Claim) -> bool:
    rivalry = len(one.terms) == len(other.terms) == 1
    return rivalry or not {*one.terms, *one.rejected}.isdisjoint((*other.terms, *other.rejected))


@lru_cache(maxsize=4096)
def _readings(text: str) -> tuple[_Dissected, ...]:
    claims = dict.fromkeys(claim for clause in _clauses(text) for claim in claims_of(clause))
    return tuple(_reading(claim) for claim in claims if PARTLY.isdisjoint(claim.words))


def _clauses(text: str) -> Iterator[str]:
    """Each sentence that makes no exception, and its main clause without an aside."""
    for sentence in sentences_of(text):
        words = words_of(sentence)
        if _EXCEPTIONS.isdisjoint(words):
            yield sentence
            end = min((at for mark in _ASIDES if (at := sentence.find(mark)) > 0), default=0)
            is_limited = not _CONDITIONS.isdisjoint([*words[:1], *words_of(sentence[end:])])
            if len(sentence[:end].split()) >= _SHORTEST_CLAUSE and not is_limited:
                yield sentence[:end]


def _reading(claim: Claim) -> _Dissected:
    subject, choices = set(), set()
    amounts: set[tuple[str, float | str]] = set()
    words, at = claim.words, 0
    while at < len(words):
        word, lead, length = words[at], words[:at], 1
        if word in ("with", "without") and amounts:
            break  # "50 seconds with no retries"
        if amount := amount_at(words, at):
            length, unit, size = amount
            amounts.add((unit, size))
        elif has_rivals(word) and lead and _leads_to_a_choice(lead):
            choices.add(word)
        elif word not in LINKS and word not in _LIGHT:
            subject.add(word)
        at += length
    return _Dissected(claim, frozenset(subject), frozenset(choices), frozenset(amounts))


def _leads_to_a_choice(lead: Words) -> bool:
    """As "strings take" and "indent with 2" do. After a bare "run" comes one task of many."""
    return leads_to_value(lead) or (len(lead) > 1 and (lead[-1] in _LIGHT or lead[-1].isdigit()))


def _clash(one: _Dissected, other: _Dissected, spelling: Spelling) -> bool:
    if _is_a_ranking(one.claim, other.claim):
        return False
    if contradicts(one.claim, other.claim, spelling) or corrects(one.claim, other.claim, spelling):
        return True
    if other.claim.negative:
        return False
    if _sets_aside(one, other):
        return True
    if one.subject != other.subject or not one.subject:
        return False
    if one.claim.negative:
        return (one.choices, one.amounts) == (other.choices, other.amounts) and len(one.claim.terms) > 1
    return _has_one_value(one.claim) and _values_differ(one, other)


def _is_a_ranking(one: Claim, other: Claim) -> bool:
    """As "A over B" and "B over C" are."""
    if not one.rejected or not other.rejected:
        return False
    return (one.rejected[0] in other.terms) != (other.rejected[0] in one.terms)


def _sets_aside(one: _Dissected, other: _Dissected) -> bool:
    """Whether one claim gives up, for the whole project or for the same job, what the other uses."""
    bans_a_name = one.claim.negative and len(one.claim.words) == 2 and one.claim.words[0] == "use"
    unwanted = one.claim.terms if bans_a_name else one.claim.rejected
    if len(unwanted) != 1 or (not bans_a_name and (one.claim.negative or unwanted[0] in one.choices)):
        return False
    is_used = any(link in ("use", "with") and word in unwanted for link, word in pairwise(other.claim.words))
    same_job = bans_a_name or one.claim.switched or one.subject <= other.subject
    return is_used and same_job and has_rivals(unwanted[0])


def _has_one_value(claim: Claim) -> bool:
    """As "the export timeout is 5" has, and "we export 5" and "5 is supported" have not."""
    said = claim.words[: claim.words.index("without")] if "without" in claim.words else claim.words
    return MANY.isdisjoint(said[said.index("is") :] if "is" in said else said)


def _values_differ(one: _Dissected, other: _Dissected) -> bool:
    if one.choices != other.choices:
        own, others = one.choices - other.choices, other.choices - one.choices
        is_vague = len(one.subject) == 1 and any(map(often_shares_a_project, own))
        is_another_case = bool(one.amounts and other.amounts) and one.amounts != other.amounts  # v1, v2
        if is_vague or is_another_case:
            return False
        return len(own) == len(others) == 1 and are_rivals(min(own), min(others))
    if len(one.amounts) != 1 or len(other.amounts) != 1:
        return False
    (unit, size), (other_unit, other_size) = *one.amounts, *other.amounts
    return unit == other_unit and size != other_size
