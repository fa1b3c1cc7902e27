"""The lasting facts in one message, each in the person's own words."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.capture import grammar, markers
from moh.capture.clauses import Clause, Mark, clauses_of
from moh.capture.own_words import own_sentences
from moh.capture.patterns import chinese, italian, orders, person, project
from moh.language import lexicon
from moh.language.alternatives import has_rivals
from moh.language.phrases import Phrases, Words
from moh.language.sentences import masked
from moh.language.words import is_chinese, words_of

_SHAPES = (*orders.SHAPES, *project.SHAPES, *person.SHAPES, *italian.SHAPES, *chinese.SHAPES)
_LONGEST_FACT = 300
_CONTRAST = lexicon.phrases("contrast")
_PLAN = Phrases("we|i also|still? need|have|want to add|fix|do|finish|implement|update|remove, we will have")
_OF_THE_MOMENT = lexicon.phrases("of the moment")
_KEEPS_DOING = Phrases("you|u keep|kept")
_KEEPS_FORGETTING = Phrases("you|u always forget to, you|u keep forgetting to")
_NEW_SUBJECT = lexicon.phrases("new subject")


class _Sentence(NamedTuple):
    text: str
    clauses: list[Clause]
    mark: Mark = Mark.NONE
    """What a neighbouring sentence, such as "Remember that.", says of this one."""


def facts_in(message: str) -> list[str]:
    texts = own_sentences(message)
    if any(markers.NOT_TO_KEEP.within(words_of(masked(text))) for text in texts):
        return []
    sentences = _with_marks_passed_on([_Sentence(text, clauses_of(text)) for text in texts])
    sentences += [_Sentence(order, clauses_of(order)) for order in _orders_in_complaints(sentences)]
    return list(dict.fromkeys(fact for sentence in sentences for fact in _facts_of(sentence)))


def _orders_in_complaints(sentences: list[_Sentence]) -> Iterator[str]:
    """A complaint such as "you keep adding comments, stop that" means "stop adding comments"."""
    clauses = [
        (sentence.text, clause) for sentence in sentences for clause in sentence.clauses if clause.words
    ]
    fed_up = any(markers.STOP_THAT.opening(clause.words) == len(clause.words) for _, clause in clauses)
    for text, clause in clauses:
        said = text[clause.start : clause.end].split()
        if length := _KEEPS_FORGETTING.opening(clause.words):
            yield " ".join(["Always", *said[length:]])
        elif fed_up and (length := _KEEPS_DOING.opening(clause.words)):
            yield " ".join(["Stop", *said[length:]])


def _with_marks_passed_on(sentences: list[_Sentence]) -> list[_Sentence]:
    """A sentence that is only a mark speaks of the one before it, unless it looks ahead."""
    marked = list(sentences)
    for at, sentence in enumerate(sentences):
        mark = max((clause.mark for clause in sentence.clauses), default=Mark.NONE)
        if mark and not any(clause.words for clause in sentence.clauses):
            forward = at == 0 or sentence.text.endswith((":", "：")) or "this" in words_of(sentence.text)
            target = at + 1 if forward and at + 1 < len(sentences) else at - 1
            marked[target] = marked[target]._replace(mark=mark)
    return marked


def _facts_of(sentence: _Sentence) -> Iterator[str]:
    clauses = _with_marks_attached(sentence)
    at = 0
    while at < len(clauses):
        first = _first_needed(clauses, at)
        last = _last_belonging(clauses, at)
        if _is_fact(sentence.text, clauses, first, at, last):
            text = _tidied(sentence.text, clauses[first].start, clauses[last].end)
            if len(text) <= _LONGEST_FACT:
                yield text
            at = last
        at += 1


def _with_marks_attached(sentence: _Sentence) -> list[Clause]:
    """The clauses that say something. A lone mark goes to the clause after it, or else to the first."""
    clauses, pending = [], sentence.mark
    for clause in sentence.clauses:
        pending = max(pending, clause.mark)
        if clause.words:
            clauses.append(clause._replace(mark=pending))
            pending = Mark.NONE
    if clauses and pending:
        at = next((at for at, clause in enumerate(clauses) if not grammar.leans_on_context(clause.words)), 0)
        clauses[at] = clauses[at]._replace(mark=max(pending, clauses[at].mark))
    return clauses


def _is_fact(text: str, clauses: list[Clause], first: int, at: int, last: int) -> bool:
    clause = clauses[at]
    words = [word for part in clauses[at : last + 1] for word in part.words]
    if len(words) < 2 + 2 * is_chinese(text) or grammar.leans_on_context(clauses[first].words):
        return False
    if grammar.is_passing(clause.words) or _PLAN.opening(words):
        return False
    if clause.mark == Mark.REQUESTED:
        return _is_worth_keeping(clause.words)
    asks = last == len(clauses) - 1 and text.rstrip("!").endswith(("?", "？"))
    if (asks and clause.mark < Mark.TOLD) or grammar.is_question(clause.words) or _is_qualified(clauses, at):
        return False
    if clause.mark == Mark.LASTING:
        return not grammar.is_about_the_screen(clause.words[:3])
    if grammar.points_at_hand(clause.words) and not person.about_the_person(clause.words):
        return False
    contrasts = last > at and _CONTRAST.opening(clauses[at + 1].words)
    return _has_a_shape(clause._replace(words=words) if contrasts else clause)


def _is_worth_keeping(words: Words) -> bool:
    """People also say "remember" and "keep in mind" of the task at hand."""
    at_hand = grammar.points_at_hand(grammar.without_scope(words)[:3]) or _OF_THE_MOMENT.within(words)
    only_a_name = words[0] == "the" and len(words) < 4
    return not (at_hand or only_a_name)


def _has_a_shape(clause: Clause) -> bool:
    readings = [clause.words]
    if clause.scene and clause.words[0] in ("for", "in", "on", "with", "across"):
        readings.append(clause.words[clause.scene :])
    if clause.mark == Mark.TOLD and grammar.says_how_things_stand(clause.words):
        return True
    if clause.mark == Mark.REPEATED and orders.bans_a_style(clause.words):
        return True
    return any(shape(words) for words in readings for shape in _SHAPES)


def _is_qualified(clauses: list[Clause], at: int) -> bool:
    """Whether the clause, the words before it or a short afterthought make it a guess or a stopgap."""
    near = [*clauses[: at + 1], *(clause for clause in clauses[at + 1 :] if len(clause.words) < 6)]
    if clauses[at].mark == Mark.LASTING:
        near = near[at:]
    short = [clause for clause in near if len(clause.words) < 5]
    return any(grammar.is_doubtful(c.words) for c in near) or any(grammar.is_passing(c.words) for c in short)


def _first_needed(clauses: list[Clause], at: int) -> int:
    """A clause that starts with "it" takes along the one that says what "it" is."""
    return at - 1 if at and grammar.leans_on_context(clauses[at].words) else at


def _last_belonging(clauses: list[Clause], at: int) -> int:
    """A fact runs on through its reasons and details, and ends where the task at hand resumes."""
    last = at
    while last + 1 < len(clauses) and _continues(clauses[at], clauses[last + 1]):
        last += 1
    return last


def _continues(fact: Clause, clause: Clause) -> bool:
    words = clause.words
    if (
        clause.mark > Mark.TOLD
        or grammar.is_question(words)
        or grammar.is_passing(words)
        or _NEW_SUBJECT.opening(words)
    ):
        return False
    if grammar.points_at_hand(words if grammar.is_order(words) else words[:4]):
        return False
    if grammar.is_order(words) and not _CONTRAST.opening(words):
        return fact.mark > Mark.TOLD or _gives_direction(fact.words) or _is_about_talking(words)
    return True


def _gives_direction(words: Words) -> bool:
    return grammar.is_order(words) or words[0] in ("always", "never", "no")


def _is_about_talking(words: Words) -> bool:
    return words[0] == "explain" or "me" in words or grammar.is_about_manner(words)


def _tidied(sentence: str, start: int, end: int) -> str:
    """With a capital and no closing mark. A name, such as `pnpm` or `src/gen`, keeps its spelling."""
    text = re.sub(r"[\s.,;:!?。，；：！？]+$", "", sentence[start:end].strip())
    opener = text.split()[0].rstrip(",:")
    is_word = opener.replace("'", "").isalpha() and opener.islower() and not has_rivals(opener)
    return text[0].upper() + text[1:] if is_word else text
