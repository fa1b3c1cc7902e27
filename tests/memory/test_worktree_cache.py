"""A new worktree starts from another's cache, and still answers for its own files."""

import sqlite3
from contextlib import closing

import pytest

from moh.base.lock import without_waiting
from moh.base.project import Project
from moh.memory import catalog
from moh.memory.store import Store
from tests.support import Repo

MEMORY = ".agents/memory"


@pytest.fixture
def other(repo, tmp_path):
    repo.commit({f"{MEMORY}/same.md": "- Prices are in cents\n", f"{MEMORY}/own.md": "- Deploy on Monday\n"})
    repo.git("worktree", "add", "--detach", tmp_path / "other")
    repo.write({f"{MEMORY}/own.md": "- Deploy on Friday\n", f"{MEMORY}/extra.md": "- Tabs are banned\n"})
    assert len(repo.facts()) == 3
    return Repo(tmp_path / "other")


def test_only_the_files_that_differ_are_parsed(repo, other, monkeypatch):
    parsed, parse = [], catalog._parse
    monkeypatch.setattr(catalog, "_parse", lambda file, text: parsed.append(file.name) or parse(file, text))
    assert other.facts() == ["Deploy on Monday", "Prices are in cents"]
    assert parsed == [f"{MEMORY}/own.md"]
    assert other.moh("search", "tabs").code == 1
    assert len(repo.facts()) == 3
    assert len(list(Project(repo.path).home.glob("cache/*.sqlite*"))) == 2


def test_a_damaged_cache_is_passed_over(repo, other):
    (cache,) = Project(repo.path).home.glob("cache/*.sqlite")
    cache.write_bytes(b"damaged" * 100)
    assert other.facts() == ["Deploy on Monday", "Prices are in cents"]


def test_a_cache_that_is_being_written_is_not_waited_for(repo, other):
    (cache,) = Project(repo.path).home.glob("cache/*.sqlite")
    with closing(sqlite3.connect(cache)) as writer, without_waiting():
        writer.execute("BEGIN EXCLUSIVE")
        assert len(Store(Project(other.path)).facts()) == 2


def test_judging_rules_keeps_to_the_files_of_its_own_call(repo, monkeypatch):
    repo.commit({"AGENTS.md": "- Never deploy on Friday\n"})
    repo.moh("search", "deploy")
    write = catalog.Catalog._write

    def after_another_call(self, **options):
        monkeypatch.setattr(catalog.Catalog, "_write", write)
        self._db.execute("ROLLBACK")
        repo.write({"CLAUDE.md": "- Never deploy on Monday\n"})
        repo.moh("search", "deploy")
        self._db.execute("BEGIN")
        write(self, **options)

    def question(view):
        monkeypatch.setattr(catalog.Catalog, "_write", after_another_call)
        return view.instructions(rules_first=True)

    assert [line.text for line in Store(Project(repo.path)).query(question)] == ["Never deploy on Friday"]
