"""Whether a new fact repeats, contradicts or only resembles an old one.

A wrong "conflict" retires a true fact and a wrong "repeat" loses one, so both need the two sentences to
agree in everything but one understood difference. Whatever is in doubt is "similar".
"""

from collections.abc import Sequence
from itertools import pairwise

from moh.base.hints import Literal
from moh.language import lexicon
from moh.language.alternatives import are_rivals, has_rivals
from moh.language.claims import GRAMMAR, LINKS, Claim, claim_term, claims_of
from moh.language.values import Spelling, gives_another_value
from moh.language.words import words_of

Relation = Literal["repeat", "conflict", "similar", "unrelated"]

_SIMILAR_SHARE = 0.5
_REQUIRE = claim_term("require")
# What holds only in part is not contradicted by its opposite: "some tests need Docker".
PARTLY = frozenset(map(claim_term, lexicon.words("partly")))
_TOGETHER = frozenset(map(claim_term, lexicon.words("together")))
_CONDITIONS = lexicon.words("condition")
_LIMITING = _CONDITIONS | lexicon.words("exception")
_ASIDES = (" - ", " — ", " – ", ", even ", ", including ", ", as ", ", since ", " (see ", " (e.g")


def relate(old: str, new: str, *, strictly: bool = False) -> Relation:
    """How the new fact stands to the old one. `strictly` leaves out shorter forms and other literals."""
    before, after = claims_of(old), claims_of(new)
    if not before or not after:
        return "repeat" if old.split() == new.split() else "unrelated"
    unsaid = [says for says in after if not any(_repeats(said, says) for said in before)]
    is_listed = all(any(_lists(said, says) for said in before) for says in unsaid)
    if not unsaid or (not strictly and (is_listed or _is_its_main_clause(old, new))):
        return "repeat"
    spelling = Spelling(old, new)
    if strictly:
        spelling.literals = set()
    overturned = [any(contradicts(said, says, spelling) for says in after) for said in before]
    restated = [any(_repeats(says, said) for says in after) for said in before]
    # A fact is retired whole, so each of its claims must be either overturned or said again.
    if any(overturned) and all(gone != kept for gone, kept in zip(overturned, restated, strict=True)):
        return "conflict"
    return "similar" if any(overturned) or _resemble(before, after) else "unrelated"


def _repeats(old: Claim, new: Claim) -> bool:
    """Whether the new claim says what the old one did.

    The new claim may leave out the old one's reason or rejected choice, but may add neither.
    """
    adds = new.rejected not in ((), old.rejected) or new.reason not in ((), old.reason)
    return not adds and old.negative == new.negative and _say_the_same(old, new, old.negative)


def _lists(old: Claim, new: Claim) -> bool:
    """Whether the new claim is the old one less one item of a pair.

    "Never in commits or in comments" has said "never in commits"; "run lint and tests" has said "run lint".
    """
    words, cut = old.words, len(old.words) - len(new.words)
    joint = "or" if old.negative else "and"
    if cut < 2 or new[1:] != old[1:] or joint not in words or not _TOGETHER.isdisjoint(words):
        return False
    for start in range(1, len(new.words) + 1):
        dropped = words[start : start + cut]
        if words[:start] + words[start + cut :] != new.words or not GRAMMAR.isdisjoint(dropped[2:-1]):
            continue
        if not _CONDITIONS.isdisjoint(words[:start]):
            return False  # "If lint and tests pass" asks for both.
        is_last = dropped[0] == joint and GRAMMAR.issuperset(words[start + cut :][:1])
        is_first = dropped[-1] == joint and (start == 1 or words[start - 1] in LINKS or dropped[0] in LINKS)
        if is_last or (is_first and GRAMMAR.isdisjoint(dropped[1:-1])):
            return True
    return False


def _is_its_main_clause(old: str, new: str) -> bool:
    """Whether the old text is the new one, word for word, and then an aside that limits nothing."""
    start = new.rstrip(". ").lower()
    aside = old.lower().removeprefix(start)
    words = words_of(aside)
    is_aside = aside.startswith(_ASIDES) and _LIMITING.isdisjoint(words)
    return is_aside and len(start.split()) > 2 and old.lower().startswith(start)


def contradicts(old: Claim, new: Claim, spelling: Spelling) -> bool:
    """Whether the two claims cannot both hold."""
    if not PARTLY.isdisjoint(old.words + new.words):
        return False
    if old.negative != new.negative:
        ban, rule = (old, new) if old.negative else (new, old)
        if _REQUIRE not in ban.terms:
            rule = rule._replace(words=tuple(word for word in rule.words if word != _REQUIRE))
        return _say_the_same(ban, rule, about_a_ban=True) or (new.negative and _bans_outright(old, new))
    if not old.negative and _rejects(old, new):
        return True
    return gives_another_value(old, new, spelling)


def _say_the_same(old: Claim, new: Claim, about_a_ban: bool) -> bool:
    """Whether two claims agree, apart from their negation.

    Both "is not allowed" and "never" are the same ban, though "is allowed" and "always" differ.
    """
    one, other = list(old.terms), list(new.terms)
    if about_a_ban:
        one = [term for term in one if term != "allow"]
        other = [term for term in other if term != "allow"]
    return _links_agree(old.words, new.words) and (one == other or _one_part_moved(one, other))


def _one_part_moved(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether the terms differ only in that one part has moved.

    As in a passive. Two parts that trade places around a third, "A calls B", say something else.
    """
    if sorted(one) != sorted(other):
        return False
    same = [a == b for a, b in zip(one, other, strict=True)]
    start, end = same.index(False), len(same) - same[::-1].index(False)
    return any([*one[cut:end], *one[start:cut]] == list(other[start:end]) for cut in range(start, end))


def _links_agree(one: Sequence[str], other: Sequence[str]) -> bool:
    """Whether words such as "to" and "with" join the same terms in both.

    A link that both have must lead to the same word: "JSON to YAML" is not "YAML to JSON".
    """
    for link in LINKS.intersection(one, other) - {"is"}:
        leads = [{b for a, b in pairwise(words) if a == link} - LINKS for words in (one, other)]
        if all(leads) and not (leads[0] <= leads[1] or leads[1] <= leads[0]):
            return False
    return True


def _bans_outright(old: Claim, new: Claim) -> bool:
    """Whether the new claim gives up a tool on which the old one relies.

    As "we no longer use moment" ends "dates are formatted with moment".
    """
    names_one_tool = len(new.words) == 2 and new.words[0] == "use"
    return new.switched and names_one_tool and _relies_on(old, new.terms)


def _rejects(old: Claim, new: Claim) -> bool:
    """Whether the new claim sets aside the old one's choice, in the same scope."""
    if not new.rejected or not set(new.rejected) <= set(old.terms) or set(new.rejected) <= set(new.terms):
        return False
    frame = set(old.terms) - set(new.rejected)
    added = [at for at, word in enumerate(new.words) if word not in frame and word not in LINKS]
    in_one_place = bool(added) and added[-1] - added[0] < len(added)
    if not in_one_place or len(added) > len(new.rejected) + 1:
        return False  # More is new than the choice: a scope, or another subject.
    unscoped = len(added) == len(new.terms)
    return frame <= set(new.terms) or (new.switched and unscoped and _relies_on(old, new.rejected))


def _relies_on(claim: Claim, choice: Sequence[str]) -> bool:
    pairs = pairwise(claim.words)
    return any(link in ("use", "with", "on", "is") and word == choice[0] for link, word in pairs)


def _resemble(before: Sequence[Claim], after: Sequence[Claim]) -> bool:
    """Whether two facts share enough terms to be shown together."""
    one, other = ({term for c in claims for term in (*c.terms, *c.rejected)} for claims in (before, after))
    shared = one & other
    rivalry = any(are_rivals(a, b) for a in one - shared for b in other - shared)
    weight = len(shared) + rivalry + any(map(has_rivals, shared))
    enough = 1 if max(len(one), len(other)) <= 2 else min(2, len(one), len(other))
    return weight >= max(enough, _SIMILAR_SHARE * min(len(one), len(other)))
