import pytest

from moh.language.relate import relate
from moh.language.sentences import sentences_of
from moh.language.words import located_words, search_spans, typed_words, words_of


def test_the_three_grains_of_one_text():
    text = "--dry-run docs/API.md"
    assert list(typed_words(text)) == ["--dry-run", "docs/API.md"]
    assert words_of(text) == ["dry-run", "docs/api.md"]
    parts = [text[start:end] for start, end, _ in search_spans(text)]
    assert parts == ["dry", "run", "dry-run", "docs", "API", "md", "API.md"]


@pytest.mark.parametrize("text", ["Don’t use C++, però…", "不要用npm，用 pnpm", "a\u00a0b __init__.py", ""])
def test_words_are_the_same_with_and_without_their_places(text):
    assert words_of(text) == [word for word, _, _ in located_words(text)]


@pytest.mark.parametrize(
    "sentences",
    [
        ["Use uv.", "never pip!", "Why?"],
        ["Use a fast tool, e.g. uv, i.e. not pip."],
        ["Tabs vs. spaces is settled."],
        ["Lint, test etc. before a push.", "Docs, tests etc.", "Then push."],
        ["Run `ruff check . --fix` first.", 'It prints "Done. Bye" at the end.'],
        ["Pin 3.11 in pyproject.toml."],
        ["用 pnpm。", "不要用 npm！"],
        [],
    ],
)
def test_where_sentences_end(sentences):
    assert sentences_of(" ".join(sentences)) == sentences


def test_a_word_is_not_taken_for_the_choice_that_shares_its_stem():
    assert relate("Reviews go to the developer", "Reviews go to develop") != "repeat"
