"""The statements in one message that may last, each in the person's own words."""

from collections.abc import Iterator
from typing import NamedTuple

from moh.capture import markers
from moh.capture.clauses import Clause, Mark, clauses_of
from moh.capture.own_words import own_words
from moh.capture.tiers import (
    Tier,
    is_doubtful,
    is_order,
    is_passing,
    is_question,
    is_standing_rule,
    leans_back,
    stands_alone,
    tier_of,
)
from moh.language import lexicon
from moh.language.alternatives import has_rivals
from moh.language.sentences import masked
from moh.language.words import words_of

_LONGEST_FACT = 300
_MOST_SUGGESTED = 3  # A message that gives more is a specification.
_SHORT_CLAUSE = 5
_CONTRAST = lexicon.phrases("contrast")
_NEW_SUBJECT = lexicon.phrases("new subject")
_KEEPS_DOING = lexicon.phrases("keeps doing")
_CLOSING_MARKS = " \t.,;:!?。，；：！？"


class Remark(NamedTuple):
    """A statement in a message that may last."""

    text: str
    tier: Tier
    words: str
    """The sentence that holds it, with the one before."""


class _Sentence(NamedTuple):
    text: str
    clauses: list[Clause]
    """Those that say something. What only marks a statement has been passed on to it."""


def facts_in(message: str) -> list[str]:
    """What a message says that may last, in either tier."""
    return [statement.text for statement in statements_in(message)]


def statements_in(message: str) -> list[Remark]:
    sure, likely = own_words(message)
    if any(markers.NOT_TO_KEEP.within(words_of(masked(text))) for text in sure):
        return []
    found = {each.text: each for each in _statements(sure)}
    for each in _statements(likely):
        found.setdefault(each.text, each._replace(tier=Tier.SUGGESTED))
    surplus = [each for each in found.values() if each.tier is Tier.SUGGESTED][_MOST_SUGGESTED:]
    return [each for each in found.values() if each not in surplus]


def _statements(texts: list[str]) -> Iterator[Remark]:
    before = ""
    for sentence in _marked_sentences(texts):
        yield from (each for each in _statements_of(sentence, before) if len(each.text) <= _LONGEST_FACT)
        before = sentence.text


def _marked_sentences(texts: list[str]) -> list[_Sentence]:
    """Pass each lone mark, such as "Remember that.", to the statement that it speaks of."""
    sentences: list[_Sentence] = []
    pending = Mark.NONE
    for number, text in enumerate(texts, 1):
        clauses: list[Clause] = []
        only_briefs = number > 1 and ":" not in text and markers.BRIEFING.opening(words_of(text))
        for clause in clauses_of(text):
            if clause.words:
                mark = max(clause.mark, pending)
                clauses.append(clause._replace(mark=min(mark, Mark.INSISTED) if only_briefs else mark))
            pending = Mark.NONE if clause.words else max(pending, clause.mark)
        if clauses:
            sentences.append(_Sentence(text, clauses))
        points_ahead = text.endswith((":", "：")) or (not clauses and "this" in words_of(text))
        if pending and sentences and not (points_ahead and number < len(texts)):
            _mark_last_statement(sentences[-1].clauses, pending)
            pending = Mark.NONE
    return sentences


def _mark_last_statement(clauses: list[Clause], mark: Mark) -> None:
    start = 0
    while (end := _end_of(clauses, start)) < len(clauses):
        start = end
    if mark == Mark.REQUESTED and is_order(clauses[start].words) and not clauses[start].mark:
        # In "fix the feed, we get 100 calls a day, keep that in mind" the order is only the task.
        told = (at for at in range(start + 1, len(clauses)) if _is_a_new_claim(clauses[at]))
        start = next(told, start)
    clauses[start] = clauses[start]._replace(mark=max(mark, clauses[start].mark))


def _statements_of(sentence: _Sentence, before: str) -> Iterator[Remark]:
    text, clauses = sentence
    start = 0
    while start < len(clauses):
        end = _end_of(clauses, start)
        if tier := _tier(sentence, start, end):
            said = _tidied(text[clauses[start].start : clauses[end - 1].end])
            is_a_contrast = start and tier is Tier.SUGGESTED and _CONTRAST.opening(clauses[start].words)
            if is_a_contrast or leans_back(clauses[start].words):  # What came before says what it is about.
                said = _tidied(f"{'' if start else before} {text[clauses[0].start : clauses[end - 1].end]}")
            if _KEEPS_DOING.opening(clauses[start].words):  # As a rule, the complaint would say the opposite.
                said = " ".join(["Stop", *said.split()[2:]])
            yield Remark(said, tier, f"{before} {text}".strip())
            start = end
        else:
            start += 1


def _tier(sentence: _Sentence, start: int, end: int) -> Tier | None:
    text, clauses = sentence
    clause = clauses[start]
    asides = [each.words for each in clauses if len(each.words) < _SHORT_CLAUSE]
    if clause.mark < Mark.LASTING and any(is_passing(words) or is_doubtful(words) for words in asides):
        return None
    contrasts = end > start + 1 and _CONTRAST.opening(clauses[start + 1].words)
    if contrasts and is_order(clause.words) and is_standing_rule(clauses[start + 1].words):
        contrasts = False  # In "fix it, never use eval" the rule stands by itself.
    words = [*clause.words, *clauses[start + 1].words] if contrasts else clause.words
    is_asked = end == len(clauses) and "?" in text[clauses[-1].end - 1 :].replace("？", "?")
    tier = tier_of(words, clause.mark, is_asked=is_asked)
    if tier is None and clause.scene and not is_passing(words) and not is_doubtful(words):
        # The scene may be a condition in the task at hand, so the rule after it is no sure one.
        return tier_of(words[clause.scene :], clause.mark, is_asked=is_asked) and Tier.SUGGESTED
    # In "the jobs are queued, always run at night" the second clause is no order.
    may_go_on = start and not clause.mark and words[0] in ("always", "never")
    return Tier.SUGGESTED if tier and may_go_on and not is_order(clauses[start - 1].words) else tier


def _end_of(clauses: list[Clause], start: int) -> int:
    """A statement runs on through its reasons and details, and ends where the task at hand resumes."""
    end = start + 1
    while end < len(clauses) and _continues(clauses[start], clauses[end]):
        end += 1
    return end


def _continues(first: Clause, clause: Clause) -> bool:
    words = clause.words
    if clause.mark or is_question(words) or is_passing(words) or _NEW_SUBJECT.opening(words):
        return False
    if is_order(words) and not _CONTRAST.opening(words):
        directs = first.mark >= Mark.INSISTED or is_order(first.words) or "never" in first.words
        return directs and stands_alone(words)
    return True


def _is_a_new_claim(clause: Clause) -> bool:
    return not (is_order(clause.words) or leans_back(clause.words) or _CONTRAST.opening(clause.words))


def _tidied(text: str) -> str:
    """With a capital and no closing mark. A name, such as `pnpm` or `src/gen`, keeps its spelling."""
    text = text.strip().rstrip(_CLOSING_MARKS)
    opener = text.partition(" ")[0].rstrip(",:")
    is_word = opener.replace("'", "").isalpha() and opener.islower() and not has_rivals(opener)
    return text[0].upper() + text[1:] if is_word else text
