"""What a new fact repeats, replaces, contradicts or resembles."""

from collections.abc import Callable, Sequence

from moh.base.errors import MohError
from moh.base.hints import NamedTuple
from moh.language.disagreement import may_disagree
from moh.language.relate import relate
from moh.memory.fact import INSTRUCTION, PERSONAL_TYPES, Fact, FactMeta, Replaces
from moh.memory.identity import fact_id
from moh.memory.known import Known
from moh.memory.markdown.line import quote
from moh.memory.related_pairs import leans_on_context, scopes_overlap

_SIMILAR_SHOWN = 3
_MOST_DOUBTED = 6


class Draft(NamedTuple):
    """A fact that has passed screening, and has not met the others yet."""

    text: str
    type: str
    topic: str
    meta: FactMeta
    private: bool
    warnings: Sequence[str]
    replaces: Sequence[str] = ()
    """The IDs of the facts that it was told to replace."""
    inherits_paths: bool = False
    """It was given no paths, and takes those of the facts that it was told to replace."""
    is_edit: bool = False
    """It replaces those facts even if it has their very words."""
    revives: bool = True
    """Whether it is saved although a copy was forgotten or replaced."""
    copies_instruction: bool = False
    """Whether it is saved although an instruction file says the same."""
    stays_together: bool = False
    """Whether in new/ it shares a file with the other drafts of its topic, which keeps their order."""


class Standing(NamedTuple):
    """How a draft stands to what is already known."""

    meta: FactMeta
    repeat: Fact | None = None
    replaced: Sequence[Fact] = ()
    similar: Sequence[Fact] = ()
    contradicted: Sequence[Fact] = ()
    """The similar facts and instructions with which it probably disagrees."""
    is_indexed: bool = False
    """A copy already stands in a topic, and this line is saved only for what it replaces."""


def compare(known: Known, new: Draft, is_for_me: Callable[[Fact], bool], *, supersede: bool) -> Standing:
    """Without `supersede`, a sure contradiction is only shown, as a likely one is."""

    def stands(line: Fact) -> bool:
        return known.stands(line, for_team=not new.private)

    def is_visible(line: Fact) -> bool:
        """Whether all who can read the new fact can read this line too."""
        return new.private or not line.private

    named = list(dict.fromkeys(_replaceable(known.find(id), stands) for id in new.replaces))
    # A copy that stands was saved a moment ago, and is now told what it replaces.
    if new.inherits_paths and not any(map(stands, known.copies(new.text, new.meta))):
        new = new._replace(meta=new.meta._replace(paths=_paths_of(named)))
    copies = known.copies(new.text, new.meta)
    if not new.revives and copies and not any(map(stands, copies)):
        return Standing(new.meta, copies[0])
    replaced = [old for old in named if new.is_edit or old not in copies]
    related = _related(new, [old for old in known.near(new.text, for_team=not new.private) if is_for_me(old)])
    repeats = [copy for copy in copies if stands(copy) and is_visible(copy)]
    repeats += [old for old, relation in related.items() if relation == "repeat"]
    if repeats and not any(map(is_visible, replaced)):
        return Standing(new.meta, repeats[0], replaced)
    if supersede and not named:
        replaced = [old for old, relation in related.items() if relation == "conflict"]
    others = [old for old in related if old not in replaced and old not in copies]
    contradicted = [old for old in others[:_MOST_DOUBTED] if _is_contradicted(old, new)][:_SIMILAR_SHOWN]
    similar = [old for old in dict.fromkeys([*contradicted, *others]) if old.origin != INSTRUCTION]
    again = 0
    for copy in filter(is_visible, copies):
        is_retired = copy in replaced or not stands(copy)
        again = max(again, copy.note.again + is_retired)
    mentions = tuple(Replaces(old.id, quote(old.text)) for old in replaced if is_visible(old))
    meta = new.meta._replace(replaces=mentions, again=again)
    while known.is_purged(fact_id(new.text, meta)):  # Earlier today.
        meta = meta._replace(again=meta.again + 1)
    staying = [copy for copy in copies if stands(copy) and copy not in replaced]
    is_indexed = any(copy.origin == "topic" and copy.private == new.private for copy in staying)
    return Standing(meta, None, replaced, similar[:_SIMILAR_SHOWN], contradicted, is_indexed)


def _replaceable(old: Fact, stands: Callable[[Fact], bool]) -> Fact:
    if old.status == "archived":
        raise MohError(f"{old.id} was already forgotten; leave out --replaces")
    if not stands(old):
        raise MohError(f"{old.id} was already replaced; to replace its successor, name {old.replaced_by}")
    return old


def _paths_of(facts: Sequence[Fact]) -> tuple[str, ...]:
    """The globs that cover all of these facts. None if one of them applies everywhere."""
    if not all(fact.paths for fact in facts):
        return ()
    return tuple(dict.fromkeys(glob for fact in facts for glob in fact.paths))


def _related(new: Draft, candidates: Sequence[Fact]) -> dict[Fact, str]:
    related = {}
    for rank, old in enumerate(candidates):
        relation: str = relate(old.text, new.text)
        if relation == "repeat" and old.private and not new.private:
            continue  # What only its owner knows is no repeat for the team.
        if relation != "unrelated" or (rank < _SIMILAR_SHOWN and may_disagree(old.text, new.text)):
            related[old] = relation if _words_settle_it(old, new, relation) else "similar"
    return related


def _words_settle_it(old: Fact, new: Draft, relation: str) -> bool:
    """Whether two facts apply to the same files and people, so that their words can settle the relation."""
    same_paths = set(old.paths) == set(new.meta.paths)
    if old.origin == INSTRUCTION:  # It is never replaced.
        return relation == "repeat" and not new.copies_instruction and (same_paths or not old.paths)
    if not same_paths or relation != "conflict":
        return same_paths
    overrules_the_team = new.type in PERSONAL_TYPES and old.type not in PERSONAL_TYPES and not new.private
    return not overrules_the_team and not leans_on_context(old)


def _is_contradicted(old: Fact, new: Draft) -> bool:
    return scopes_overlap(old.paths, new.meta.paths) and may_disagree(old.text, new.text)
