"""Weighs what the running agent suggested against what the person typed in that turn."""

import time
from collections.abc import Sequence

from moh.base.project import Project
from moh.capture.cues import has_cue
from moh.capture.extraction import Remark
from moh.capture.tiers import Tier
from moh.clients.events import Said
from moh.memory.suggestions import Suggestion, SuggestionSource, waiting_suggestions

_LONGEST_TURN_SECONDS = 3600


def worded_by_agent(
    project: Project, said: Said, statements: Sequence[Remark]
) -> tuple[list[tuple[Tier, Suggestion]], list[Remark]]:
    """The agent's suggestions, each with its tier, and the statements that none of them rewords."""
    logged = _logged(said)
    holds_a_rule = bool(statements) or has_cue(said.text)
    unlogged = _unlogged(project, logged) if said.is_live and holds_a_rule else []
    if not logged and not unlogged:
        return [], list(statements)
    from moh.memory.alike import ALIKE_SHARE, share_of

    worded: list[tuple[Tier, Suggestion]] = []
    left = list(statements)
    for suggestion in (*logged, *unlogged):
        alike = [each for each in left if share_of(each.text, suggestion.text) >= ALIKE_SHARE]
        if holds_a_rule and not suggestion.is_global and _only_rewords(suggestion.text, said, alike):
            worded.append((Tier.CAPTURED, suggestion._replace(words=said.text)))
            left = [each for each in left if each not in alike]
        elif suggestion in logged:
            words = alike[0].words if alike else said.error or said.text
            worded.append((Tier.SUGGESTED, suggestion._replace(words=words)))
            left = [each for each in left if each not in alike or each.tier is Tier.CAPTURED]
    return worded, left


def _logged(said: Said) -> list[Suggestion]:
    if not said.suggesting:
        return []
    from moh.capture.suggest_calls import suggestions_in

    source: SuggestionSource = "log" if said.speaker == "anyone" else "agent"
    return [each._replace(source=source) for call in said.suggesting for each in suggestions_in(call)]


def _unlogged(project: Project, logged: Sequence[Suggestion]) -> list[Suggestion]:
    """What an agent has just suggested in a way that its log does not spell out, as from a variable."""
    since, known = time.time() - _LONGEST_TURN_SECONDS, {each.text for each in logged}
    fresh = (each for each in waiting_suggestions(project) if each.source == "agent" and each.made > since)
    return [each for each in fresh if not each.conversation and each.text not in known]


def _only_rewords(text: str, said: Said, alike: Sequence[Remark]) -> bool:
    from moh.capture.own_words import own_sentences
    from moh.capture.with_llm import is_grounded
    from moh.language.claims import is_negative
    from moh.language.disagreement import may_disagree
    from moh.language.rules import Cue, cues_in

    typed = [sentence for sentence in own_sentences(said.text) if not sentence.endswith("?") or alike]
    rules = [each.text for each in alike] or typed
    if not is_negative(text) and any(Cue.BAN in cues_in(each.text) for each in alike):
        return False
    return is_grounded(text, " ".join(typed)) and not any(may_disagree(rule, text) for rule in rules)
