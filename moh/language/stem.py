"""English stems, by Snowball's algorithm: `migrating` and `migrations` both give `migrat`."""

from collections.abc import Callable
from functools import cache, lru_cache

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
# Snowball knows American endings only.
_BRITISH = {"isation": "ization", "ising": "izing", "ised": "ized", "iser": "izer", "ise": "ize", "our": "or"}
_SHORTEST_BRITISH_ROOT = 3  # `colour` is respelt, while `four` and `raise` are not.


def stem(word: str) -> str:
    """The stem of a lower-case word. What is not plain English letters comes back as it is."""
    if len(word) > 2 and word.isalpha() and word.isascii():
        return _english_stem(word)
    return word


@lru_cache(maxsize=1 << 14)
def _english_stem(word: str) -> str:
    word = _IRREGULAR.get(word) or _singular(word)
    word = _IRREGULAR.get(word, word)
    if word in _UNCHANGED:
        return word
    root = _snowball()(_american(word))
    return _american(root)  # The `our` of `coloured` shows only now.


def _singular(word: str) -> str:
    """Drops a plural ending, so that the tables above need only singulars, and `prs` finds `pr`."""
    if word in _UNCHANGED or word.endswith(("ss", "us", "ies")):
        return word
    if word.endswith("es") and word[:-2] in _UNCHANGED:
        return word[:-2]
    return word.removesuffix("s")


def _american(word: str) -> str:
    for british, american in _BRITISH.items():
        if word.endswith(british) and len(word) - len(british) >= _SHORTEST_BRITISH_ROOT:
            return word.removesuffix(british) + american
    return word


@cache
def _snowball() -> Callable[[str], str]:
    """Loads the stemmer on first use, since most hook calls stem nothing."""
    from Stemmer import Stemmer

    stem_word: Callable[[str], str] = Stemmer("english", 0).stemWord  # 0: its own cache is off.
    return stem_word
