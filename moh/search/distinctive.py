"""The documents that share a distinctive word with a prompt.

A search expects most of its query to match. A prompt is mostly chat, so here one word is enough, if it is
rare both in the store and in the way that people talk about code.
"""

from collections.abc import Iterator
from functools import cache

from moh.base.hints import NamedTuple
from moh.language.stem import stem
from moh.language.terms import STOP_WORDS, Token, tokens
from moh.language.words import is_unspaced
from moh.search.neighbours import SYNONYM, shipped_table
from moh.search.postings import PostingTables
from moh.search.ranking import LONGEST, Postings, length_divisor, number_of, rarity

# English at large finds these rare, but they are in every other prompt and commit subject.
_SHOP_TALK = frozenset(
    """
    app application apps arg args broken bug bugs chore cleanup code codebase commit commits continue
    correctly debug default defaults disable disabled doc docs enable enabled error errors fail failed failing
    fails feat feature features file files fix fixed fixes fixing folder function functions helper helpers
    ignore ignores implement implementation implemented item items lgtm method methods minor module modules ok
    okay param params pls proceed refactor rename repo resolve resolved retry revert specify thanks thx todo
    tweak typo undo unused update updated updates updating user users util utils wip yeah yep
    """.split()  # noqa: SIM905
)

# On Zipf's scale, where a word counts for nothing, and how far below that it counts in full.
_EVERYDAY, _DOWN_TO_RARE = 5.8, 1.5
_LEAST = 0.05
_AS_SHOP_TALK = 0.2
_AS_A_NAME = 0.3
_UNSPACED_PAIR, _UNSPACED_CHARACTER = 0.6, 0.15
_AS_SYNONYM = 0.7
_IN_HEADING = 0.8
_EACH_FURTHER_WORD = 0.7  # Or a long prompt would find its best match in many dull words.
_ENOUGH = 0.6
_MOST_OF_A_PROMPT = 0.75

# These bound the work, however long the prompt.
_CHARACTERS_AT_EACH_END = 10_000
_MOST_TERMS = 48
_MOST_REWORDED = 12


class Lead(NamedTuple):
    """A document that a prompt points to."""

    number: int
    score: float
    """1 is what a word earns that is rare in English and in no other document."""
    words: list[str]
    """The prompt's words that it holds, as typed, the most telling first."""


class _Clue(NamedTuple):
    weight: float
    word: str


def leads(tables: PostingTables, prompt: str) -> Iterator[Lead]:
    """The documents that stand out for a prompt, best first."""
    documents, length = tables.totals()
    clues = _clues(prompt) if documents else {}
    holders = sorted(_holders(tables, clues, documents), key=lambda each: -each[0]) if clues else []
    totals: dict[int, float] = {}
    counts: dict[int, int] = {}
    for worth, _, keys in holders:
        again = keys & totals.keys()  # Most documents hold one word, and need no step of their own.
        for key in again:
            before = counts.get(key, 1)
            counts[key] = before + 1
            totals[key] += worth * _EACH_FURTHER_WORD**before
        totals.update(dict.fromkeys(keys - again, worth))
    nearly_all = max(_MOST_OF_A_PROMPT * len(clues), 2)
    for key, count in counts.items():
        if count >= nearly_all:
            totals[key] += _ENOUGH  # Plain words will do where a document has nearly all of them.
    divisor = cache(lambda words: length_divisor(words, length / documents))
    scores = {key: total / divisor(key & LONGEST) for key, total in totals.items() if total >= _ENOUGH}
    for key in sorted(sorted(scores), key=scores.__getitem__, reverse=True):
        yield Lead(number_of(key), scores[key], [word for _, word, keys in holders if key in keys])


def _holders(
    tables: PostingTables, clues: dict[str, _Clue], documents: int
) -> Iterator[tuple[float, str, set[int]]]:
    """Groups of documents, each with what a word earns them, and the word."""
    for clue, postings in _evidence(tables, clues):
        worth = clue.weight * rarity(postings, documents) ** 0.5
        yield worth, clue.word, set(postings.text)
        if postings.context:
            yield worth * _IN_HEADING, clue.word, set(postings.context).difference(postings.text)


def _evidence(tables: PostingTables, clues: dict[str, _Clue]) -> Iterator[tuple[_Clue, Postings]]:
    """The documents of the most telling words. For a word that none holds, a synonym may stand in."""
    absent = dict(sorted(clues.items(), key=lambda pair: -pair[1].weight))
    for count, (term, postings) in enumerate(tables.postings(list(absent)), 1):
        yield absent.pop(term), postings
        if count == _MOST_TERMS:
            return
    synonyms: dict[str, _Clue] = {}
    for term, clue in list(absent.items())[:_MOST_REWORDED]:
        for other, closeness in shipped_table().neighbours(term) if clue.weight >= _ENOUGH else ():
            if closeness < SYNONYM:
                break
            if other not in clues:
                synonyms.setdefault(other, _Clue(min(clue.weight, _rareness(other)) * _AS_SYNONYM, clue.word))
    answered = set()
    for term, postings in tables.postings(synonyms) if synonyms else ():
        if synonyms[term].word not in answered:
            answered.add(synonyms[term].word)
            yield synonyms[term], postings


def _clues(prompt: str) -> dict[str, _Clue]:
    """Each term of the prompt, with how much it says about the subject."""
    clues: dict[str, _Clue] = {}
    text = both_ends(prompt)
    for token in tokens(text):
        if token.word not in STOP_WORDS and not token.word.isdigit():
            term = stem(token.word)
            clue = _Clue(_weight(token, text), text[token.start : token.end])
            clues[term] = max(clue, clues.get(term, clue))
    return clues


def both_ends(prompt: str) -> str:
    """As much of a prompt as is read. What is asked stands before or after a pasted log."""
    if len(prompt) <= 2 * _CHARACTERS_AT_EACH_END:
        return prompt
    return f"{prompt[:_CHARACTERS_AT_EACH_END]}\n{prompt[-_CHARACTERS_AT_EACH_END:]}"


def _weight(token: Token, text: str) -> float:
    if is_unspaced(token.word):
        return _UNSPACED_PAIR if token.joined else _UNSPACED_CHARACTER
    is_a_name = _is_written_as_a_name(token, text)
    is_a_scrap = len(token.word) < 3 and token.word.isalpha() and not is_a_name
    if token.word in _SHOP_TALK or is_a_scrap:
        return _AS_SHOP_TALK
    return min(_rareness(token.term) + _AS_A_NAME * is_a_name, 1)


def _rareness(term: str) -> float:
    return min(max((_EVERYDAY - shipped_table().frequency(term)) / _DOWN_TO_RARE, _LEAST), 1)


def _is_written_as_a_name(token: Token, text: str) -> bool:
    """Whether a word is in backticks, or has a capital in the midst of a sentence, as Poetry may."""
    before = text[max(token.start - 2, 0) : token.start]
    follows_a_word = before[:1].isalpha() and before.endswith(" ")
    return before.endswith("`") or (follows_a_word and text[token.start].isupper())
