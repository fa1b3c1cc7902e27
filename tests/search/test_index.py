import sqlite3
from pathlib import Path

import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from moh.language.stem import stem
from moh.search.index import Document, TextIndex
from moh.search.neighbours import TABLE_FILE, NeighbourTable, pack, shipped_table

FACTS = {
    "bun": "Always use bun instead of npm",
    "proxy": "Squid proxy runs on port 3128",
    "postgres": "We chose Postgres for its row locks",
    "migrations": "Never edit the migrations in `db/versions/` by hand",
    "user": "`getUserId()` throws for guests",
    "retries": "Set MAX_RETRY_COUNT in `app.config.ts`",
    "photos": "Photos are resized on upload",
    "timezone": "The server's timezone is fixed",
    "kubernetes": "Kubernetes restarts unhealthy workers",
    "librdkafka": "Compile librdkafka first",
    "who": "Who is who",
    "french": "Le dépôt est géré par Zoë",
    "german": "Die Umsatzsteuer wird monatlich gemeldet",
    "chinese": "部署之前必须备份数据库",
    "japanese": "ログは毎晩削除される",
    "korean": "배포는 금요일에 하지 않는다",
}


def index_of(*documents: Document) -> TextIndex:
    index = TextIndex(sqlite3.connect(":memory:"))
    index.create()
    index.add(documents)
    return index


@pytest.fixture(scope="module")
def index():
    return index_of(*(Document(number, text) for number, text in enumerate(FACTS.values())))


def found(index: TextIndex, query: str, *, strong: bool = False) -> list[str]:
    return [list(FACTS)[match.number] for match in index.search(query) if not (strong and match.weak)]


@pytest.mark.parametrize(
    ("query", "fact"),
    [
        ("which port does the proxy use?", "proxy"),
        ("3128", "proxy"),
        ("editing a migration", "migrations"),
        ("db/versions", "migrations"),
        ("get_user_id", "user"),
        ("getuserid", "user"),
        ("maxRetryCount", "retries"),
        ("app.config.ts", "retries"),
        ("time zone", "timezone"),
        ("depot gere", "french"),
        ("ZOË", "french"),
        ("备份", "chinese"),
        ("库", "chinese"),
        ("ログの削除", "japanese"),
        ("금요일 배포", "korean"),
        ("kubern", "kubernetes"),
        ("kuberentes", "kubernetes"),
        ("postgers", "postgres"),
        ("k8s", "kubernetes"),
        ("who is", "who"),
    ],
)
def test_the_fact_that_was_asked_for_comes_first_and_is_strong(index, query, fact):
    assert found(index, query, strong=True)[:1] == [fact]


@pytest.mark.parametrize(
    ("query", "fact"),
    [("pictures", "photos"), ("package manager", "bun"), ("rdkafka", "librdkafka"), ("steuer", "german")],
)
def test_related_words_and_parts_of_words_are_found(index, query, fact):
    assert found(index, query)[0] == fact


@pytest.mark.parametrize("query", ["use a recipe for lentil soup", "thanks, run with that", "3129", "?!", ""])
def test_a_query_that_the_store_cannot_answer_has_no_strong_match(index, query):
    assert found(index, query, strong=True) == []


def test_one_telling_word_of_a_task_is_enough_only_in_a_small_store():
    task = "write a migration that adds a column to the invoices"
    for others, weak in ((3, False), (300, True)):
        index = index_of(
            Document(0, "Never edit migrations by hand"),
            *(Document(n + 1, f"Queue {n} is drained daily") for n in range(others)),
        )
        assert next(index.search(task))[::2] == (0, weak)


def test_a_paragraph_among_one_liners_can_be_strong():
    paragraph = "The sandbox resets weekly. " + "It has done so for as long as anyone can remember. " * 20
    index = index_of(
        Document(0, paragraph), *(Document(n + 1, text) for n, text in enumerate(FACTS.values()))
    )
    assert next(index.search("sandbox"))[::2] == (0, False)


def test_the_word_itself_beats_a_related_word():
    index = index_of(
        Document(1, "Keep the picture small"), Document(2, "Keep the photo small, or else it fails")
    )
    assert [match.number for match in index.search("photo")] == [2, 1]


def test_context_counts_but_less_than_text():
    index = index_of(
        Document(1, "Runs on port 80", "Services > Nginx"),
        Document(2, "Runs behind nginx now", "Services"),
        Document(3, "Runs on port 81", "Services > Squid"),
    )
    assert [match.number for match in index.search("nginx")][:2] == [2, 1]
    assert next(index.search("squid port")).number == 3


@pytest.mark.parametrize("copies", [1, 2, 50])
def test_a_full_match_is_strong_even_when_every_document_has_it(copies):
    index = index_of(*(Document(number, "Use pytest") for number in range(copies)))
    assert [match.weak for match in index.search("pytest")] == [False] * copies


@pytest.mark.parametrize("layout", ["{ask}\n{log}", "{log}\n{ask}"])
def test_what_is_asked_beside_a_long_paste_is_found_with_bounded_work(layout):
    db = sqlite3.connect(":memory:")
    index = TextIndex(db)
    index.create()
    index.add([Document(1, FACTS["proxy"]), Document(2, FACTS["bun"])])
    statements = []
    db.set_trace_callback(statements.append)
    log = " ".join(f"frame{number} failed at 0x{number:x}" for number in range(50_000))
    best = next(index.search(layout.format(ask="Is the Squid proxy port wrong?", log=log)))
    assert (best.number, best.weak) == (1, False)
    assert len(statements) < 1000


def test_removing_a_document_leaves_no_trace_in_any_answer():
    kept = [Document(1, FACTS["proxy"]), Document(2**55 - 1, FACTS["bun"], "Tools")]
    gone = [Document(7, "The proxy ignores kubernetes", "Tools"), Document(8, "")]
    index = index_of(*kept, *gone)
    index.remove(gone)
    for query in ("proxy tools", "kubernetes", "kuberentes"):
        assert list(index.search(query)) == list(index_of(*kept).search(query))


@given(st.text())
@example('"a" OR b* NEAR(c, d) text: ^e -f {g} %_ \x00 \udcff')
@example("x" * 100_000)
def test_any_text_can_be_stored_and_asked_for(text):
    index = index_of(Document(1, f"{text} anchor", text), Document(2, "Something else"))
    matches = list(index.search(f"anchor {text}"))
    assert 1 in [match.number for match in matches]
    assert matches == sorted(matches, key=lambda match: (match.weak, -match.score))


def test_a_packed_table_reads_back():
    table = NeighbourTable(pack({"cat": {"dog": 0.5, "kitten": 0.9}, "dog": {}, "kitten": {}}, {"cat": 4.6}))
    assert list(table.neighbours("cat")) == [("kitten", 0.9), ("dog", 0.5)]
    assert (table.frequency("cat"), table.frequency("cow")) == (4.6, 0)
    assert [term in table for term in ("a", "cat", "ca", "kitten", "zebra")] == [
        False,
        True,
        False,
        True,
        False,
    ]


def test_the_shipped_table_is_small_and_was_built_with_todays_stems_and_glossary():
    glossary = (Path(__file__).parents[2] / "scripts/glossary.txt").read_text(encoding="utf-8")
    lines = [line for line in glossary.splitlines() if not line.startswith("#")]
    words = " ".join(lines).replace("=", " ").replace(":", " ").split()
    assert [word for word in words if stem(word) not in shipped_table()] == []
    assert Path(TABLE_FILE).stat().st_size <= 8_000_000
