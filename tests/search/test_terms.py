import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.language.stem import stem
from moh.language.terms import terms, tokens
from moh.search.highlight import highlights
from moh.search.spelling import likeness


@pytest.mark.parametrize(
    ("text", "words"),
    [
        ("parseHTTPHeader", "parse http header parsehttpheader"),
        ("MAX_RETRIES", "max retries maxretries"),
        ("src/app.config.ts", "src app config ts appconfigts"),
        ("--no-cache", "no cache nocache"),
        ("URLs", "urls"),
        ("s3 sha256", "s3 sha 256 sha256"),
        ("Ada's team won’t", "ada team won"),
        ("Perché Łódź Straße", "perche lodz strasse"),
        ("cafe\u0301 ＡＰＩ", "cafe api"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
        ("用Redis缓存", "用 redis 缓 缓存 存"),
        ("⚠️ ... 🎉", ""),
    ],
)
def test_text_is_split_and_folded(text, words):
    assert [token.word for token in tokens(text)] == words.split()


def test_terms_are_stems_without_stop_words():
    assert terms("How do we run the migrations?") == ["run", "migrat"]


@pytest.mark.parametrize(
    "family",
    [
        "cache caches cached caching",
        "retry retries retried retrying",
        "deploy deploys deployed deployment",
        "log logs logged logging logger",
        "add adds added",
        "status statuses",
        "alias aliases",
        "write wrote written writing",
        "gpu gpus",
        "pr prs",
        "organise organize organization",
        "colour colors",
        "cancel canceled cancelled cancellation",
    ],
)
def test_the_forms_of_a_word_share_a_stem(family):
    assert len({stem(word) for word in family.split()}) == 1


@pytest.mark.parametrize(
    "pair",
    ["ios io", "redis red", "news new", "settings set", "import important", "general generate", "use user"],
)
def test_different_words_keep_different_stems(pair):
    assert len({stem(word) for word in pair.split()}) == 2


@pytest.mark.parametrize(
    "typed", ["migartion", "migraton", "migrration", "nigration", "mgiratoin", "migr", "gration"]
)
def test_a_slip_or_a_part_is_like_its_word(typed):
    assert likeness(typed, "migration") > 0


@pytest.mark.parametrize(
    ("typed", "word"), [("npn", "npm"), ("3128", "3129"), ("docekt", "socket"), ("mi", "migration")]
)
def test_short_words_and_numbers_are_not_guessed_at(typed, word):
    assert likeness(typed, word) == 0


@pytest.mark.parametrize(
    ("query", "text", "marked"),
    [
        ("the migrating", "Run the migrations", ["migrations"]),
        ("user", "Call `getUserId()`", ["User"]),
        ("get_user_id", "Call `getUserId()`", ["getUserId"]),
        ("postgers", "Postgres is on 5433", ["Postgres"]),
        ("db", "The database is shared", ["database"]),
        ("database", "The database is the db", ["database"]),
        ("strasse", "İ ﬁ Straße", ["Straße"]),
        ("缓存", "用Redis做缓存层", ["缓存"]),
        ("kittens", "Run the migrations", []),
    ],
)
def test_highlights_mark_what_matched(query, text, marked):
    assert [text[start:end] for start, end in highlights(query, text)] == marked


@given(st.text())
def test_highlights_are_ordered_and_inside_the_text(text):
    edges = [edge for span in highlights(text, text) for edge in span]
    assert edges == sorted(set(edges))
    assert all(0 <= edge <= len(text) for edge in edges)
