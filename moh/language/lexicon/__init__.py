"""The word lists, in one file for each language.

A list has the same name in each file, and a language may leave it out. Lists are written as `Glossary`
describes. To add a language, write its file and name it in `LANGUAGES`.
"""

from moh.language.lexicon import chinese, english, italian, others
from moh.language.phrases import Phrases

LANGUAGES = (english, italian, chinese, others)


def listing(*names: str) -> str:
    """The named lists of every language, as one."""
    parts = []
    for name in names:
        found = [language.LISTS[name] for language in LANGUAGES if name in language.LISTS]
        if not found:
            raise KeyError(name)
        parts += found
    return "\n".join(parts)


def phrases(*names: str) -> Phrases:
    return Phrases(listing(*names))


def words(name: str) -> frozenset[str]:
    """A list that holds single words, with spaces between them."""
    return frozenset(listing(name).split())


def readings() -> dict[str, str]:
    """For each thing that a claim can say, the phrases of every language that say it."""
    merged: dict[str, str] = {}
    for language in LANGUAGES:
        for meaning, said in language.READINGS.items():
            merged[meaning] = f"{merged.get(meaning, '')}\n{said}"
    return merged
