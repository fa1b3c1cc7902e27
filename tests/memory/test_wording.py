import pytest

from moh.language.phrases import Phrases
from moh.language.words import words_of


def test_names_stay_whole_and_chinese_goes_by_character() -> None:
    assert words_of("Don’t edit docs/api.md, 用pnpm!") == ["dont", "edit", "docs/api.md", "用", "pnpm"]


@pytest.mark.parametrize(
    ("listing", "text", "span"),
    [
        ("from now on, going forward", "and going forward", (1, 3)),
        ("we|i always? use", "I use it", (0, 2)),
        ("please? stop ~ing", "just stop adding", (1, 3)),
        ("call me _", "call me", None),
        ("in .. repo, in this", "in this very repo", (0, 4)),
        ("记住", "请记住这个", (1, 3)),
        ("port", "support the portal", None),
    ],
)
def test_the_first_and_longest_phrase_is_found(listing: str, text: str, span: tuple[int, int] | None) -> None:
    assert Phrases(listing).find(words_of(text)) == span
