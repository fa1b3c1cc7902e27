"""Decides whether a statement is sure enough to capture, only worth a suggestion, or neither.

The wordings are in `language/lexicon`. A new one is a hint until real messages show it to be sure.
"""

from enum import Enum, auto

from moh.capture.clauses import Mark
from moh.language import lexicon
from moh.language.alternatives import are_rivals, has_rivals
from moh.language.phrases import Words

_HEAD = 5
_STANDING_RULE = lexicon.phrases("standing rule")
_OF_A_TOOL = lexicon.phrases("names a tool")
_BAN = lexicon.phrases("ban", "strong ban", "ban with its verb", "banned")
_HINT = lexicon.phrases("hint")
_SIGNAL = lexicon.phrases(
    "speaks of all times", "upkeep", "speaks of rules", "binds the agent", "a taste", "a limit of the team"
)
_UPKEEP = lexicon.phrases("upkeep")
_CONDITION = lexicon.phrases("circumstance", "reasons")
_OPENING_HINT = lexicon.phrases("opening hint", "of the team", "of the person", "an occasion")
_BEFORE_AN_ORDER = lexicon.phrases("before an order")
_COMMANDS = lexicon.words("commands")
_OUTCOMES = lexicon.words("outcome")
_NO_VERBS = lexicon.words("no verb")
_AFTER_A_VERB = lexicon.words("after a verb")
_NO_RULE = lexicon.phrases("no rule")
_QUESTION = lexicon.phrases("question")
_QUESTION_PARTICLES = lexicon.words("question particle")
_PASSING = lexicon.phrases("passing")
_DOUBT = lexicon.phrases("doubt")
_TROUBLE = lexicon.phrases("trouble")
_REPORT = lexicon.phrases("a report")
_PRODUCT = lexicon.phrases("the product")
_AT_HAND = lexicon.phrases("at hand")
_WHOLE_PROJECT = lexicon.phrases("whole project", "this project")
_UNNAMED = lexicon.phrases("unnamed")
_ONE_JOB = lexicon.phrases("one job")
_NO_STATEMENT = lexicon.phrases("no statement")


class Tier(Enum):
    CAPTURED = auto()
    SUGGESTED = auto()


def tier_of(words: Words, mark: Mark, *, is_asked: bool) -> Tier | None:
    """The tier of a statement. `is_asked` says that its sentence ends with a question mark."""
    if len(words) < 2 or is_passing(words) or _NO_RULE.opening(words):
        return None
    if is_question(words) or (is_asked and not mark):
        return None
    is_sure = _is_sure(words, mark)
    if is_doubtful(words[:_HEAD] if is_sure else words):  # Later on, a "seems" only details a rule.
        return None
    if is_sure and not is_asked and stands_alone(words):
        return Tier.CAPTURED
    return Tier.SUGGESTED if _may_last(words, mark) else None


def is_order(words: Words) -> bool:
    rest = words[_BEFORE_AN_ORDER.opening(words) :]
    if len(rest) > 1 and rest[1] in _AFTER_A_VERB:
        return _is_plain_verb(rest[0])
    return bool(rest) and rest[0] in _COMMANDS and rest[1:2] not in (["is"], ["are"])


def is_question(words: Words) -> bool:
    return bool(_QUESTION.opening(words)) or words[-1] in _QUESTION_PARTICLES


def is_passing(words: Words) -> bool:
    return _PASSING.within(words)


def is_doubtful(words: Words) -> bool:
    return _DOUBT.within(words)


def stands_alone(words: Words) -> bool:
    """Whether a reader who has not seen the conversation would know what the words are about."""
    # A "this" in a reason or a condition points at the rule's own words.
    main = words[: next((at for at in range(3, len(words)) if _CONDITION.opening(words, at)), None)]
    return not leans_back(words) and not _AT_HAND.within(_without_the_project(main))


def leans_back(words: Words) -> bool:
    """Whether the words open with an "it" or a "that" which something earlier named."""
    rest = _without_the_project(words)
    return bool(_UNNAMED.opening(rest) or _UNNAMED.opening(rest, _BEFORE_AN_ORDER.opening(rest)))


def _is_sure(words: Words, mark: Mark) -> bool:
    if _REPORT.opening(words):  # It has a rule's words, and tells what happens or has happened.
        return False
    if _TROUBLE.within(words[:_HEAD]) and not is_order(words) and mark != Mark.REQUESTED:
        return False
    if mark == Mark.REQUESTED:
        return not _NO_STATEMENT.opening(words) and not (words[0] == "the" and len(words) < 4)
    if _PRODUCT.within(words):  # "Always show the total" asks for a feature.
        return False
    if mark == Mark.LASTING:  # "From now on the endpoint returns 404" changes the product.
        return words[0] != "the" and not _NO_STATEMENT.opening(words)
    if (mark == Mark.INSISTED and is_order(words)) or (mark and _UPKEEP.opening(words)):
        return not _NO_STATEMENT.opening(words)
    rest = _without_the_project(words)
    if len(rest) < len(words) and 1 < _OF_A_TOOL.opening(rest) < len(rest):  # "Don't use X in this repo."
        return True
    # "Use axios here" is about one line.
    return is_standing_rule(rest) or (_is_choice_of_tool(rest) and (rest[0] == "we" or rest[-1] != "here"))


def is_standing_rule(words: Words) -> bool:
    if not (length := _STANDING_RULE.opening(words)):
        return False
    if words[length - 1] not in ("always", "never", "ever"):
        return True
    # "Always blank" and "we never get there" report a fault.
    return len(words) > max(length, 2) and _is_plain_verb(words[length]) and words[length] not in _OUTCOMES


def _is_plain_verb(word: str) -> bool:
    return word in _COMMANDS or not (word.endswith(("ed", "ing", "ly", "s")) or word in _NO_VERBS)


def _is_choice_of_tool(words: Words) -> bool:
    """Whether the words ban a well-known tool, or choose it over a rival."""
    length = _OF_A_TOOL.opening(words)
    if not length or length == len(words) or not has_rivals(tool := words[length]):
        return False
    is_banned = bool(_BAN.opening(words)) and len(words) < length + 3
    return is_banned or words[0] == "we" or any(are_rivals(tool, other) for other in words[length + 1 :])


def _may_last(words: Words, mark: Mark) -> bool:
    if mark >= Mark.LASTING:
        return True
    holds_a_rule = any(is_standing_rule(words[at:]) for at in _STANDING_RULE.starts(words))
    has_a_signal = holds_a_rule or _SIGNAL.within(words)
    if _TROUBLE.within(words) and not is_order(words) and not has_a_signal:
        return False
    if mark:
        return len(words) > 2 and not _NO_STATEMENT.opening(words)
    if _PRODUCT.within(words) and not _OF_A_TOOL.opening(words):
        return False
    rest = _without_the_project(words)
    if has_a_signal or not stands_alone(rest[:_HEAD]):
        return has_a_signal
    is_about_a_tool = any(map(has_rivals, words)) and bool(_OF_A_TOOL.opening(rest) or _BAN.within(rest))
    is_for_the_project = 1 < len(rest) < len(words) and not _ONE_JOB.opening(rest)
    return is_about_a_tool or is_for_the_project or bool(_OPENING_HINT.opening(rest)) or _HINT.within(words)


def _without_the_project(words: Words) -> Words:
    """The words less an "in this repo", which points at nothing that a later reader lacks."""
    start, end = _WHOLE_PROJECT.find(words) or (0, 0)
    return [*words[:start], *words[end:]]
