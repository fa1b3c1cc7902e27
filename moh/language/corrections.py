"""The ways in which people tell of a change: a thing has moved, or a practice has ended."""

from moh.base.hints import NamedTuple
from moh.language.alternatives import are_rivals
from moh.language.claims import LINKS, Claim, claim_term
from moh.language.values import MANY, Spelling

_MOVE = claim_term("move")
_PLACING = frozenset(map(claim_term, ("store", "live", "go", "put", "locate", "read", "host")))
_DOING = frozenset(map(claim_term, ("run", "build", "manage", "happen")))
_LEADS_TO_A_PLACE = ("in", "to", "on", "at", "from", "under", "with")
# Much is kept in several places under so wide a name.
_VAGUE = frozenset(map(claim_term, ("data", "file", "code", "thing", "it", "they", "this", "test")))


class _Whereabouts(NamedTuple):
    """A claim that ends in the place, service or tool that a thing has."""

    thing: frozenset[str]
    place: str
    is_placed: bool
    """Whether it says where the thing is kept, which is one place as a rule."""
    has_moved: bool


def corrects(one: Claim, other: Claim, spelling: Spelling) -> bool:
    """Whether the first claim probably ends what the other says, or gives its subject another place."""
    if other.negative:
        return False
    if one.negative:
        return one.switched and len(one.terms) > 1 and other.words[: len(one.words)] == one.words
    new, old = _whereabouts(one), _whereabouts(other)
    if not new or not old or new.thing != old.thing:
        return False
    if new.place.startswith(old.place.rstrip("/")) or old.place.startswith(new.place.rstrip("/")):
        return False
    places = (new.place, old.place)
    are_of_a_sort = (
        are_rivals(*places) or spelling.names.issuperset(places) or spelling.literals.issuperset(places)
    )
    are_both_placed = new.is_placed and old.is_placed and not new.thing <= _VAGUE
    return are_of_a_sort and (new.has_moved or are_both_placed)


def _whereabouts(claim: Claim) -> _Whereabouts | None:
    *before, place = claim.words
    if claim.switched and len(claim.rejected) == 1 and before == ["use"]:  # "We switched the docs to MkDocs"
        return _Whereabouts(frozenset(claim.rejected), place, False, True)
    if not before or before[-1] not in _LEADS_TO_A_PLACE or not MANY.isdisjoint(before):
        return None
    thing = frozenset(before[:-1]) - LINKS - _PLACING - _DOING - {_MOVE}
    return _Whereabouts(thing, place, not _PLACING.isdisjoint(before), _MOVE in before) if thing else None
