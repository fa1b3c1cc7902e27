"""English stems, after Martin Porter's second algorithm: `migrating` and `migrations` both give `migrat`."""

from functools import lru_cache

VOWELS = frozenset("aeiouy")

# Forms that no rule reaches. Those that are words in their own right (left, saw, bit) are left out.
_IRREGULAR = dict(
    pair.split(":")
    for pair in """
    ate:eat became:become began:begin begun:begin bought:buy broke:break broken:break brought:bring
    built:build came:come caught:catch children:child chose:choose chosen:choose drawn:draw drew:draw
    driven:drive drove:drive eaten:eat fed:feed felt:feel flew:fly forbade:forbid forbidden:forbid
    forgot:forget forgotten:forget found:find froze:freeze frozen:freeze gave:give given:give goes:go
    gone:go got:get grew:grow grown:grow heard:hear held:hold hid:hide hidden:hide hung:hang indices:index
    kept:keep knew:know known:know learnt:learn led:lead lost:lose made:make meant:mean men:man met:meet
    overridden:override paid:pay people:person ran:run rebuilt:rebuild rewritten:rewrite rewrote:rewrite
    said:say seen:see sent:send shown:show sold:sell spent:spend spoke:speak spoken:speak taken:take
    taught:teach thought:think threw:throw thrown:throw told:tell took:take went:go women:woman won:win
    written:write wrote:write
    buses:bus cpus:cpu gpus:gpu menus:menu skus:sku expiry:expire queuing:queue embedded:embed
    embedding:embed formatter:format linter:lint logger:log favourite:favorite
    """.split()  # noqa: SIM905
)
# Words that only look inflected, or that mean something else to a programmer than their stem does.
_UNCHANGED = frozenset(
    """
    alias analysis atlas aws axis basis bias canvas container cors dns embed https important ios news
    production redis setting sms staging tls
    """.split()  # noqa: SIM905
)
# Beginnings that are never cut into, so that `general` and `generate` stay apart.
_ROOTS = ("gener", "commun", "univers", "organ", "later", "inter", "emerg")

_DERIVED = {
    "ization": "ize", "isation": "ize", "ational": "ate", "fulness": "ful", "ousness": "ous",
    "iveness": "ive", "tional": "tion", "biliti": "ble", "lessli": "less", "entli": "ent", "ation": "ate",
    "alism": "al", "aliti": "al", "ousli": "ous", "iviti": "ive", "fulli": "ful", "enci": "ence",
    "anci": "ance", "abli": "able", "izer": "ize", "iser": "ize", "ator": "ate", "alli": "al", "logi": "log",
    "bli": "ble", "ise": "ize", "cli": "c", "dli": "d", "eli": "e", "gli": "g", "hli": "h", "kli": "k",
    "mli": "m", "nli": "n", "rli": "r", "tli": "t",
}  # fmt: skip
_ADJECTIVAL = {"alize": "al", "icate": "ic", "iciti": "ic", "ical": "ic", "ness": "", "ful": "", "our": "or"}
_RESIDUAL = dict.fromkeys(
    ("ement", "ative", "ance", "ence", "able", "ible", "ment", "ant", "ent", "ism", "ate", "iti", "ous",
     "ive", "ize", "al", "er", "ic"),
    "",
)  # fmt: skip


def stem(word: str) -> str:
    """The stem of a lower-case word. What is not plain English letters comes back as it is."""
    return _english_stem(word) if word.isalpha() and word.isascii() and len(word) > 2 else word


@lru_cache(maxsize=1 << 14)
def _english_stem(word: str) -> str:
    word = _IRREGULAR.get(word) or _singular(word)
    word = _IRREGULAR.get(word, word)
    if word in _UNCHANGED:
        return word
    first = next((len(root) for root in _ROOTS if word.startswith(root)), 0) or _syllable_end(word, 0)
    second = _syllable_end(word, first)
    word = _without_tense(word, first)
    if len(word) > 2 and word[-1] == "y" and word[-2] not in VOWELS:
        word = word[:-1] + "i"
    word = _replace_suffix(word, _DERIVED, first)
    word = _replace_suffix(word, _ADJECTIVAL, first)
    if word.endswith(("sion", "tion")):
        word = _replace_suffix(word, {"ion": ""}, second)
    else:
        word = _replace_suffix(word, _RESIDUAL, second)
    if word[-1] == "e" and (len(word) > second or (len(word) > first and not _ends_short(word[:-1]))):
        return word[:-1]
    return word[:-1] if word.endswith("ll") and len(word) > second else word


def _singular(word: str) -> str:
    if word in _UNCHANGED or word.endswith(("ss", "us")):
        return word
    if word.endswith(("ies", "ied")):
        return word[: -2 if len(word) > 4 else -1]
    if word.endswith("es") and word[:-2] in _UNCHANGED:
        return word[:-2]
    return word.removesuffix("s")


def _without_tense(word: str, first: int) -> str:
    if word.endswith("eed"):
        return _replace_suffix(word, {"eed": "ee"}, first)
    base = word[:-2] if word.endswith("ed") else word.removesuffix("ing")
    if base == word or VOWELS.isdisjoint(base):
        return word
    if len(base) > 3 and base[-1] == base[-2] and base[-1] in "bdfgmnprt":
        return base[:-1]
    if base.endswith(("at", "bl", "iz", "is")) or (len(base) <= first and _ends_short(base)):
        return base + "e"
    return base


def _replace_suffix(word: str, table: dict[str, str], earliest: int) -> str:
    """Swap the longest suffix in the table, unless it starts before `earliest`."""
    for start in range(max(len(word) - 7, 1), len(word) - 1):
        if word[start:] in table:
            return word[:start] + table[word[start:]] if start >= earliest else word
    return word


def _syllable_end(word: str, start: int) -> int:
    """Just past the first consonant that follows a vowel."""
    for at in range(start + 1, len(word)):
        if word[at - 1] in VOWELS and word[at] not in "aeiou":
            return at + 1
    return len(word)


def _ends_short(word: str) -> bool:
    """Consonant, vowel, consonant, as in `hop` and `fil`: such a stem keeps its silent e."""
    if len(word) == 2:
        return word[0] in VOWELS and word[1] not in VOWELS
    return len(word) > 2 and word[-3] not in VOWELS and word[-2] in VOWELS and word[-1] not in "aeiouywx"
