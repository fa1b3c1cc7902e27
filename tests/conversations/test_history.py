"""Ranked search of the archived conversations."""

import shlex
import shutil

import pytest

from moh import Memory
from moh.base.project import Project
from moh.conversations.archive import Archive
from moh.conversations.recording import record
from tests.conversations.support import append, reply, tool, user


@pytest.fixture
def talk(repo, tmp_path):
    def add(name: str, *records: dict) -> Archive:
        return record(Project(repo.path), append(tmp_path / f"{name}.jsonl", records), name).archive

    return add


def found(repo, query: str) -> list[tuple[str, int]]:
    return [(hit.conversation, hit.turn) for hit in Memory(repo.path).search_history(query)]


def test_a_hit_shows_its_words_and_a_command_that_reads_on(repo, talk):
    long = "Some filler comes first. " * 80 + "The connection pool is exhausted. " + "More follows. " * 80
    talk("pool", user("Hello"), reply("Hi"), user("Why does the worker die?"), reply(long))
    talk("css", user("Centre the footer"))
    [hit] = repo.json("search", "--history", "exhausted pools")["hits"]
    assert (hit["conversation"], hit["turn"]) == ("pool", 2)
    assert "connection pool is exhausted" in hit["text"]
    assert len(hit["text"]) < 410
    assert repo.moh("search", "--history", "exhausted pools").out.startswith(hit["command"] + "\n")
    shown = repo.moh(*shlex.split(hit["command"])[1:]).out
    assert "worker die" in shown
    assert "Hello" not in shown


def test_the_rest_of_a_conversation_counts_towards_a_passage(repo, talk):
    talk("billing", user("The invoice rounds wrongly"), user("Raise the invoice timeout"))
    talk("other", user("The footer looks odd"), user("Raise the invoice timeout"))
    assert found(repo, "invoice timeout")[:2] == [("billing", 2), ("other", 2)]


def test_errors_are_searched_and_other_output_is_not(repo, talk):
    talk("a", user("Go"), tool("ECONNREFUSED", command="curl x", exit_code=7), tool("zebra", command="ls"))
    assert (found(repo, "econnrefused"), found(repo, "zebra")) == ([("a", 1)], [])


def test_the_index_follows_the_archives(repo, talk):
    assert found(repo, "zebra") == []
    talk("a", user("Hello"), user("A zebra"))
    assert found(repo, "zebra") == [("a", 2)]
    archive = talk("a", reply("A giraffe"), user("Another zebra"))
    grown = Memory(repo.path).search_history("zebra giraffe")
    assert [hit.text for hit in grown] == ["A zebra A giraffe", "Another zebra"]
    cache = archive.project.home / "cache/history.sqlite"
    cache.write_bytes(b"damaged" * 1000)
    assert Memory(repo.path).search_history("zebra giraffe") == grown

    archive.path.write_text("not an archive\n")
    with pytest.warns(UserWarning, match="not a conversation archive"):
        assert found(repo, "zebra") == []
    archive.path.unlink()
    assert found(repo, "zebra") == []
    assert b"Another zebra" not in cache.read_bytes()


def test_a_turn_that_was_taken_back_is_no_longer_found(repo, talk):
    def event(**payload: object) -> dict:
        return {"type": "event_msg", "payload": payload}

    talk("a", *(event(type="user_message", message=text) for text in ("An invoice", "A zebra", "Go on")))
    assert found(repo, "zebra")
    talk("a", event(type="thread_rolled_back", num_turns=2))
    assert (found(repo, "zebra"), found(repo, "invoice")) == ([], [("a", 1)])


def test_a_purged_fact_leaves_the_archives_and_their_index_for_good(repo, talk):
    archive = talk("a", user("Remember: the vault is on Zanzibar."), reply("So THE VAULT is on\nZanzibar."))
    assert found(repo, "zanzibar")
    fact = Memory(repo.path).remember("The vault is on Zanzibar.", private=True).fact
    repo.json("forget", fact.id, "--purge", "--yes")
    assert found(repo, "zanzibar") == []
    assert [file for file in archive.project.home.rglob("*.json*") if b"Zanzibar" in file.read_bytes()] == []
    shutil.rmtree(archive.state_folder)
    assert [event.text for event in talk("a").events()] == ["Remember: [purged].", "So [purged]."]


@pytest.mark.parametrize(
    ("args", "code", "said"),
    [
        (["search", "--history", "zebra"], 1, "no archived conversation matches"),
        (["search", "--history", " "], 2, "empty"),
        (["search", "--history", "--regex", "a"], 2, "moh log --grep"),
        (["log", "--turn", "1"], 2, "needs a conversation"),
        (["log", "a", "--turn", "2"], 1, "ends with turn 1"),
    ],
)
def test_what_cannot_be_answered_is_explained(repo, talk, args, code, said):
    talk("a", user("Hello"))
    done = repo.moh(*args)
    assert (done.code, said in done.err) == (code, True)


@pytest.mark.parametrize("words", [["hello"], ["hello", "--json"], ["zebra"], ["zebra", "--json"]])
def test_the_search_answers_alike_with_and_without_the_parser(repo, talk, words):
    talk("a", user("Hello"))
    assert repo.moh("search", "--history", *words) == repo.moh("search", "--history", "-n", "10", *words)
