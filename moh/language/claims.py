"""Reads a fact as claims, so that two wordings of one thing come out alike. `conflicts.py` compares them."""

from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moh.language.alternatives import has_rivals
from moh.language.phrases import Glossary, is_chinese, word_set

# Words that join the parts of a claim. "Is" and "use" are among them, as a rewording often trades one
# for a preposition: "use bun to install", "install with bun".
LINKS = word_set("is use to for in on at with of as")
_CONDITIONS = word_set("if when unless until that which where while except but se quando che")
_SCENES = word_set("in on for at if when before after during with")
_ENDS_NAME = LINKS | _CONDITIONS | word_set(", before after by from and 来 进")
_GRAMMAR = _ENDS_NAME | _SCENES | word_set("because switch ended")

# What is said, and what it counts as. Longer phrases win; "" drops a phrase.
_READINGS = {
    "": """
        a|an|the|always|we|our|you|your|please|all|every|each|ever|now|just|really|here|currently
        must|should|shall|will|do|does|been|being|instead, has|have|need|needs to, weve
        we have? decided|agreed to, remember|note that|to?, dont forget that|to?, make|be sure to|that|you?
        keep in mind that?, fyi, from now on, going forward
        in|for this repo|repository|project|codebase, at all times
        il|lo|la|i|gli|le|un|uno|una|si|sempre|ora|noi|deve|devono|bisogna|tutti|tutte
        ricorda|ricordati che|di
        的, 了, 请, 都, 要, 必须, 一律, 总是, 始终, 统一, 我们, 现在, 记住, 所有, 应该, 需要, 一定
    """,
    "not": """
        not|never|dont|doesnt|no|mustnt|shouldnt|wont|avoid|non|mai|evita|evitare, non mai
        不, 别, 禁止, 严禁, 不得, 不能, 永远不, 切勿, 不可以
    """,
    "is": """
        is|are|be|am|è|sono|viene|vengono|va|vanno, is|are set to, 是, 为, 改为, 改成
        is|was|were|has been? raised|lowered|increased|reduced|bumped|changed to
    """,
    "not ended": "no longer, 不再",
    "ended": "anymore",
    "sometimes": "not always|all|every",
    "is not": "isnt|arent",
    "it is": "its",
    "daily": "every|each day",
    "nightly": "every|each night",
    "weekly": "every|each week",
    "use": "use|uses|used|prefer|prefers|likes|usa|usare|usiamo|usano|utilizza|utilizzare, 使用, 用, 采用",
    "with": "via|using|through|con|tramite",
    "in": "inside|within|into|nel|nella|nei|nelle|negli, 在",
    "on": "su|sul|sulla|sui",
    "of": "di|del|della|dei|delle|degli",
    "for": "per",
    "at": "alle",
    "before": "prior to, prima di?",
    "after": "dopo",
    "when": "whenever",
    "instead-of": "instead of, rather than, in place of, invece di, al posto di, anziché, 而不是, 而非, 代替",
    "switch": """
        switched|migrated|moved|changed|upgraded away|over? from, replaced, siamo passati da
    """,
    "because": "because|perché|poiché, due to, so that, 因为",
    "allow": "allowed|allow|permitted|can|may|okay|ok|fine|consentito|consentiti|permesso, 允许, 可以",
    "not allow": "forbidden|banned|prohibited|disallowed|cannot|cant|vietato|vietati|vietate",
    "enable": "enabled|enable|enables|abilitato|abilitata|attivo|attiva, turn|turned|switched on, 开启, 启用",
    "not enable": """
        disabled|disable|off|disabilitato|disabilitata, turn|turned|switched off, 关闭, 禁用
    """,
    "enable default": "is|are? enabled|on by default",
    "not enable default": "is|are? disabled|off by default",
    "require": "required|require|requires|mandatory|compulsory|need|needs|obbligatorio|obbligatoria",
    "not require": "dont|doesnt|not need|have to, optional|facoltativo|facoltativa|opzionale",
    "not include": "exclude|excluded|excludes",
    "not use": "omit",
    "not public": "private",
    "not manually": "automatically|automaticamente, 自动",
    "manually": "by hand, a mano, manualmente, 手动, 手工",
    "github-actions": "github actions",
    "gitlab-ci": "gitlab ci",
    "vscode": "vs code",
    "english": "inglese, 英文, 英语",
    "italian": "italiano",
    "chinese": "中文",
    "concise": "short|brief|terse",
    "verbose": "detailed|lengthy",
    "edit": "modify|modified|modifies",
    "store": "kept|keep|keeps|saved|save",
    "run": "execute|executed",
    "delete": "remove|removed",
    "maximum": "max, at most, no more than, up to",
    "minimum": "min, at least",
    "pr": "prs, pull request|requests",
    "database": "db",
    "repo": "repository",
    "production": "prod",
    "config": "configuration",
    "env": "environment",
    "variable": "var|vars",
    "dependency": "dep|deps",
    "doc": "docs|documentation",
    "folder": "directory|dir",
    "postgres": "postgresql",
    "node": "node.js|nodejs",
    "character": "char|chars",
    "minute": "mins",
    "write": "written",
    "build": "built",
    "send": "sent",
    "go": "goes",
}
_JOINTS = ("；", "。", ". ", "! ", ", and ", ", so ")
_AFTER_I = word_set("always am dont hate have know like love never prefer use usually want work write")
_NUMBERS = ("zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine", "ten")
_READER = Glossary(_READINGS)


class Claim(NamedTuple):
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


@lru_cache(maxsize=256)
def claims_of(text: str) -> tuple[Claim, ...]:
    for joint in _JOINTS:
        text = text.replace(joint, ";")
    return tuple(claim for part in text.split(";") if (claim := _claim(_read(part))).terms)


def terms_of(text: str) -> list[str]:
    return [word for word in _read(text) if word not in LINKS and word not in (",", "not", "instead-of")]


def is_negative(text: str) -> bool:
    return not {"not", "instead-of", "stop", "without", "quit"}.isdisjoint(_read(text))


@lru_cache(maxsize=4096)
def stem(word: str) -> str:
    if not (word.isascii() and word.isalpha()) or has_rivals(word):
        return word
    if word.endswith(("ies", "ied")) and len(word) > 4:
        return word[:-3] + "y"
    for ending in ("ing", "ed", "s"):
        if word.endswith(ending) and len(word) > len(ending) + 2 and not word.endswith(("ss", "https")):
            word = word.removesuffix(ending)
            break
    if known := next(filter(has_rivals, (word, word + "e")), None):
        return known
    return word[:-1] if len(word) > 3 and word[-1] in ("e", word[-2]) else word


def split_words(text: str) -> Iterator[str]:
    """Words as typed. Signs stay, since `-D`, `>=2` and `===` carry meaning; commas are words."""
    if is_chinese(text):
        text = "".join(f" {c} " if is_chinese(c) else ", " if c in "，：、" else c for c in text)
    for piece in text.split():
        word = piece.strip("`\"'“”‘’()*,:?！？—–").rstrip(".!/").strip("`\"')")
        if word.startswith(("l'", "L'")):
            word = word[2:]
        if word and word != "-":
            yield word
        if piece.endswith((",", ":")):
            yield ","


def fold(word: str) -> str:
    return word if word.startswith("-") else word.lower().replace("'", "").replace("’", "")


def _read(text: str) -> list[str]:
    # The "A" of "plan A" is no article.
    words = [word if n and word == "A" else fold(word) for n, word in enumerate(split_words(text))]
    read, at = [], 0
    while at < len(words):
        length, reading = _reading(words, at)
        if words[at] not in ("mai", "più") or "not" not in read:  # Italian negates twice.
            read += [word if word in _GRAMMAR else stem(word) for word in reading]
        at += length
    return read


def _reading(words: list[str], at: int) -> tuple[int, list[str]]:
    """How many words from `at` on are read together, and what they count as."""
    word, following = words[at], "".join(words[at + 1 : at + 2])
    if word == "i" and following in _AFTER_I:  # In Italian it is an article.
        return 1, ["me"]
    if word in _NUMBERS:
        return 1, [str(_NUMBERS.index(word))]
    if word in ("stop", "stopped") and following.endswith("ing"):
        return (2, ["not", "ended", "use"]) if following == "using" else (1, ["not", "ended"])
    if word == "on" and not following and words[at - 1] in ("is", "are"):
        return 1, ["enable"]
    if word[0].isdigit() and word.partition("-")[2].isalpha():  # "2-space"
        return 1, word.split("-")
    end, reading = max(_READER.matches(words, at), default=(at + 1, word))
    return end - at, reading.split()


def _claim(words: list[str]) -> Claim:
    while words[:1] == [","]:
        words = words[1:]
    cut = words.index("because") if "because" in words else len(words)
    words, reason = _scene_last(words[:cut]), words[cut + 1 :]
    switched = "switch" in words or "ended" in words
    words, rejected = _without_rejected([word for word in words if word != "ended"])
    main = next((at for at, word in enumerate(words) if at and word in _CONDITIONS), len(words))
    kept = [word for at, word in enumerate(words) if word != "," and (word != "not" or at > main)]
    return Claim(tuple(kept), words[:main].count("not") % 2 == 1, tuple(rejected), switched, tuple(reason))


def _scene_last(words: list[str]) -> list[str]:
    """Reads "in tests, mock the clock" as "mock the clock in tests"."""
    if words and words[0] in _SCENES and "," in words:
        comma = words.index(",")
        return words[comma + 1 :] + words[:comma]
    return words


def _without_rejected(words: list[str]) -> tuple[list[str], list[str]]:
    for at, word in enumerate(words):
        contrast = word == "not" and at > 1 and words[at - 1] in (",", "and")
        if contrast or word in ("instead-of", "switch") or (word == "over" and "use" in words[:at]):
            start = at + 1 + (words[at + 1 : at + 2] != [] and words[at + 1] in LINKS)
            end = next((n for n in range(start, len(words)) if words[n] in _ENDS_NAME), len(words))
            if word == "switch":  # "From Jest to Vitest" leaves "use Vitest".
                return [*words[:at], "use", *words[end + 1 :]], words[start:end]
            return words[: at - contrast] + words[end:], words[start:end]
    return words, []
