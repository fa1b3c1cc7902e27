"""Making a suggestion, and a person's answer to it."""

import time
from collections.abc import Sequence
from contextlib import suppress
from typing import Literal, NamedTuple

from moh.base.digest import sha256
from moh.base.errors import MohError, Refused
from moh.base.text import one_line, shorten
from moh.language.claims import is_negative
from moh.language.disagreement import may_disagree
from moh.language.relate import relate
from moh.memory.actions.remember import Draft, Saved, draft, plan_all, remember_all
from moh.memory.alike import terms_to_compare
from moh.memory.fact import Fact
from moh.memory.identity import ID_LENGTH, match_key
from moh.memory.store import GlobalStore, Store
from moh.memory.suggestions import (
    Suggestion,
    add_suggestions,
    decided_suggestions,
    is_decided,
    mark_decided,
    waiting_suggestions,
)
from moh.secrets.detect import redact
from moh.syntax.markdown import scan

_LONGEST_WORDS = 400


class Offered(NamedTuple):
    """What became of a suggestion."""

    action: Literal["suggested", "waiting", "decided", "duplicate"]
    suggestion: Suggestion
    known: Fact | None = None
    """For a `duplicate`, the fact or instruction that already says so."""


def suggestion_id(key: str) -> str:
    """The ID of the suggestion with this text, or with another key that names it whatever its wording."""
    return sha256(f"suggested\n{match_key(key)}".encode(errors="replace")).hexdigest()[:ID_LENGTH]


def suggest(store: Store, suggestion: Suggestion) -> Offered:
    """Keep a suggestion for a person to decide on. It is refused for what `remember` refuses."""
    return _offer(store, [screened(store, suggestion)])[0]


def suggest_all(store: Store, suggestions: Sequence[Suggestion]) -> list[Suggestion]:
    """Keep many suggestions, passing over any that would be refused. Returns those that are new."""
    passed = []
    for suggestion in suggestions:
        with suppress(MohError):
            passed.append(screened(store, suggestion))
    offers = _offer(store, passed) if passed else []
    return [offer.suggestion for offer in offers if offer.action == "suggested"]


def screened(store: Store, suggestion: Suggestion) -> Suggestion:
    """A suggestion as it is stored: checked, typed, named and dated, with no secret in its words."""
    new = draft_of(store, suggestion, private=True)
    if hides_text(new.text):
        raise Refused("the text holds a comment or markup that a reader would not see; say it in plain words")
    return suggestion._replace(
        text=new.text,
        words=shorten(redact(one_line(redact(suggestion.words))), _LONGEST_WORDS),
        type=new.type,
        topic=new.topic,
        paths=new.meta.paths,
        id=suggestion.id or suggestion_id(new.text),
        made=time.time(),
    )


def hides_text(text: str) -> bool:
    """Whether Markdown would show less than all of a line's words."""
    if "<" not in text and "]" not in text:
        return False
    return text not in "".join(line.text for line in scan(f"- {text}\n"))


def find_suggestion(store: Store, id: str) -> Suggestion | None:
    """The waiting suggestion whose ID starts so. An ID that fits a fact as well is an error."""
    found = [each for each in waiting_suggestions(store.project) if id and each.id.startswith(id.lower())]
    if not found:
        return None
    facts = store.query(lambda catalog: catalog.with_id(id.lower()))
    ids = sorted({*(each.id for each in found), *(fact.id for fact in facts)})
    if len(ids) > 1:
        raise MohError(f"{id} could be {', '.join(ids[:5])}{', …' if ids[5:] else ''}; give more of the ID")
    return found[0]


def accept(store: Store, suggestions: Sequence[Suggestion], *, private: bool = False) -> list[Saved]:
    """Save suggestions as facts, for the team unless `private`. One that was made as global becomes so."""
    here = [draft_of(store, each, private=private) for each in suggestions if not each.is_global]
    everywhere = [draft_of(store, each, private=True) for each in suggestions if each.is_global]
    saves = remember_all(store, here) if here else []
    if everywhere:
        saves += remember_all(GlobalStore(store.project), everywhere)
    for suggestion in suggestions:
        mark_decided(store.project, suggestion.id)
    return saves


def reject(store: Store, id: str, text: str) -> None:
    """Note that a person said no, so that neither tier brings the text back."""
    mark_decided(store.project, id, text)


def was_rejected(text: str, decided: Sequence[Suggestion]) -> bool:
    """Whether a text says what a rejected one did, give or take a word."""
    own = terms_to_compare(text)
    for old in decided:
        other = terms_to_compare(old.text)
        is_close = len(own ^ other) <= 1 < len(own & other) and is_negative(text) == is_negative(old.text)
        if (is_close and not may_disagree(old.text, text)) or (old.text and _repeats(old.text, text)):
            return True
    return False


def draft_of(store: Store, suggestion: Suggestion, *, private: bool, captured: bool = False) -> Draft:
    return draft(
        store, suggestion.text, type=suggestion.type or None, topic=suggestion.topic or None,
        paths=suggestion.paths, private=private, captured=captured,
    )  # fmt: skip


def _offer(store: Store, suggestions: Sequence[Suggestion]) -> list[Offered]:
    project = store.project
    waiting, decided = waiting_suggestions(project), decided_suggestions(project)
    drafts = [draft_of(store, each, private=True)._replace(revives=False) for each in suggestions]
    planned = plan_all(store, drafts, supersede=False).saves
    unwritten = {saved.fact.id for saved in planned if saved.action == "saved"}
    global_facts = GlobalStore(project).facts()
    offers = []
    for new, saved in zip(suggestions, planned, strict=True):
        if saved.fact.id not in unwritten and not new.is_global:
            offers.append(Offered("duplicate", new, saved.fact))
        elif known := next((fact for fact in global_facts if _repeats(fact.text, new.text)), None):
            offers.append(Offered("duplicate", new, known))
        elif is_decided(project, new.id) or was_rejected(new.text, decided):
            offers.append(Offered("decided", new))
        elif same := next((old for old in waiting if old.id == new.id or _repeats(old.text, new.text)), None):
            offers.append(Offered("waiting", same))
            if new.conversation and not same.conversation and not same.words:  # The log tells its origin.
                add_suggestions(project, [new._replace(id=same.id, text=same.text, made=same.made)])
        else:
            offers.append(Offered("suggested", new))
            waiting.append(new)
    if added := [offer.suggestion for offer in offers if offer.action == "suggested"]:
        add_suggestions(project, added)
    return offers


def _repeats(old: str, new: str) -> bool:
    one, other = terms_to_compare(old), terms_to_compare(new)
    return 2 * len(one & other) >= len(one | other) and relate(old, new) == "repeat"
