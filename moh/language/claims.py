"""Reads a fact as claims, so that two wordings of one thing come out alike. `relate.py` compares them."""

from functools import cache, lru_cache

from moh.base.hints import NamedTuple
from moh.language import lexicon
from moh.language.alternatives import has_rivals
from moh.language.phrases import Glossary, word_set
from moh.language.rules import Cue, cues_in
from moh.language.sentences import sentences_of
from moh.language.stem import stem
from moh.language.words import plain, typed_words

# Words that join the parts of a claim. "Is" and "use" are among them, as a rewording often trades one
# for a preposition: "use bun to install", "install with bun".
LINKS = word_set("is use to for in on at with of as")
_CONDITIONS = lexicon.words("condition")
_SCENES = word_set("in on for at if when before after during with")
_ENDS_NAME = LINKS | _CONDITIONS | lexicon.words("ends a name")
GRAMMAR = _ENDS_NAME | _SCENES | word_set("because switch ended")

# Where one sentence holds two claims.
_JOINTS = ("；", ", and ", ", so ")
_AFTER_I = word_set("always am dont hate have know like love never prefer use usually want work write")
_CORRECTIONS = frozenset(map(stem, lexicon.words("opens a correction")))
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")


class Claim(NamedTuple):
    """One thing that a fact says."""

    words: tuple[str, ...]
    """Stems and links, without the negation, the reason and what is rejected."""
    negative: bool = False
    rejected: tuple[str, ...] = ()
    """What is set aside: the X of "instead of X", ", not X" or "switched from X"."""
    switched: bool = False
    """Whether it tells of a change: "switched from", "no longer"."""
    reason: tuple[str, ...] = ()

    @property
    def terms(self) -> tuple[str, ...]:
        return tuple(word for word in self.words if word not in LINKS)


@lru_cache(maxsize=4096)
def claims_of(text: str) -> tuple[Claim, ...]:
    """The claims of a fact: one for each sentence, or for each part of a sentence that can stand alone."""
    claims = []
    for sentence in sentences_of(text):
        for joint in _JOINTS:
            sentence = sentence.replace(joint, ";")
        claims += [_claim(_read(part)) for part in sentence.rstrip("。").split(";")]
    return tuple(claim for claim in claims if claim.terms)


def terms_of(text: str) -> list[str]:
    """What the text speaks of, without its grammar and its negation."""
    return [word for word in _read(text) if word not in LINKS and word not in (",", "not", "instead-of")]


def is_negative(text: str) -> bool:
    """Whether the text bans, denies or sets aside anything."""
    denies = not {"not", "instead-of", "stop", "without", "quit"}.isdisjoint(_read(text))
    return denies or Cue.BAN in cues_in(text)


@lru_cache(maxsize=4096)
def claim_term(word: str) -> str:
    """A word's stem. The name of a choice, such as `rebase` or `pandas`, stays whole so that it is known."""
    root = stem(word)
    for name in (word, root, f"{root}e"):
        if has_rivals(name) and word in (name, f"{name}s", f"{root}ed", f"{root}ing"):
            return name
    # `developer` is not the branch `develop`, and `locally` is not the time zone `local`.
    return word.removesuffix("s") if has_rivals(root) else root


def spelling_of(word: str) -> str:
    """A typed word as the word lists spell it. A flag keeps its case, since `-d` is not `-D`."""
    return word if word.startswith("-") else plain(word)


@cache
def _reader() -> Glossary:
    """Phrases under what they count as. Longer phrases win; "" drops a phrase."""
    readings = lexicon.readings()
    readings["not"] += "\n" + lexicon.listing("ban")
    readings["not allow"] += "\n" + lexicon.listing("banned")
    readings["instead-of"] = lexicon.listing("instead of")
    return Glossary(readings)


def _read(text: str) -> list[str]:
    """The words of a text, with each phrase replaced by what it counts as."""
    # The "A" of "plan A" is no article.
    words = [word if n and word == "A" else spelling_of(word) for n, word in enumerate(typed_words(text))]
    read, at = [], 0
    while at < len(words):
        length, reading = _reading(words, at)
        if words[at] not in ("mai", "più") or "not" not in read:  # Italian negates twice.
            read += [word if word in GRAMMAR else claim_term(word) for word in reading]
        at += length
    return read


def _reading(words: list[str], at: int) -> tuple[int, list[str]]:
    """How many words from `at` on are read together, and what they count as."""
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if word == "i" and following in _AFTER_I:  # In Italian it is an article.
        return 1, ["me"]
    if word in _NUMBERS:
        return 1, [str(_NUMBERS.index(word))]
    if word in ("stop", "stopped", "quit") and following.endswith("ing"):
        return (2, ["not", "ended", "use"]) if following == "using" else (1, ["not", "ended"])
    if word == "on" and not following and words[at - 1] in ("is", "are"):
        return 1, ["enable"]
    if word[0].isdigit() and word.partition("-")[2].isalpha():  # "2-space"
        return 1, word.split("-")
    end, reading = max(_reader().matches(words, at), default=(at + 1, word))
    return end - at, reading.split()


def _claim(words: list[str]) -> Claim:
    if words[1:2] == [","] and words[0] in _CORRECTIONS:
        words = words[2:]
    while words[:1] == [","]:
        words = words[1:]
    cut = words.index("because") if "because" in words else len(words)
    words, reason = _scene_last(words[:cut]), words[cut + 1 :]
    switched = "switch" in words or "ended" in words
    words, rejected = _without_rejected([word for word in words if word != "ended"])
    # A "not" inside a condition belongs to the condition, and stays there.
    main_ends = _first(words, _CONDITIONS, 1)
    main, condition = words[:main_ends], words[main_ends:]
    kept = [word for word in main if word not in (",", "not")] + [word for word in condition if word != ","]
    negative = main.count("not") % 2 == 1
    return Claim(tuple(kept), negative, tuple(rejected), switched, tuple(reason))


def _first(words: list[str], wanted: frozenset[str], start: int) -> int:
    """Where the first wanted word from `start` on is; the end if there is none."""
    for at in range(start, len(words)):
        if words[at] in wanted:
            return at
    return len(words)


def _scene_last(words: list[str]) -> list[str]:
    """Reads "in tests, mock the clock" as "mock the clock in tests"."""
    if words and words[0] in _SCENES and "," in words:
        comma = words.index(",")
        return words[comma + 1 :] + words[:comma]
    return words


def _without_rejected(words: list[str]) -> tuple[list[str], list[str]]:
    """Splits "use pnpm instead of npm" into "use pnpm" and "npm"."""
    for at, word in enumerate(words):
        contrasts = word == "not" and at > 1 and words[at - 1] in (",", "and")
        prefers = word == "over" and "use" in words[:at]
        if not (contrasts or prefers or word in ("instead-of", "switch")):
            continue
        start = at + 1
        if start < len(words) and words[start] in LINKS:
            start += 1
        end = _first(words, _ENDS_NAME, start)
        if word == "switch":  # "From Jest to Vitest" leaves "use Vitest".
            return [*words[:at], "use", *words[end + 1 :]], words[start:end]
        before = words[: at - 1] if contrasts else words[:at]
        return before + words[end:], words[start:end]
    return words, []
