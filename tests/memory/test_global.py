"""Personal facts for all of a user's projects."""

import pytest

from moh.base.project import moh_home
from tests.agents.acting import Agent

SHORT = "I prefer short answers"
NPM = "Use npm to install packages"
PNPM = "Use pnpm to install packages"


@pytest.fixture
def at_terminal(monkeypatch):
    monkeypatch.setattr("moh.cli.commands.remember.is_interactive", lambda: True)


@pytest.fixture
def other(new_repo):
    return new_repo({"README.md": "Another project\n"})


def save(repo, text, *options):
    return repo.json("remember", "--global", text, *options)["fact"]


def test_it_is_listed_shown_found_and_given_in_every_project(repo, other, at_terminal):
    fact = save(repo, SHORT)
    assert fact["global"]
    assert fact["private"]
    assert fact["file"] == (moh_home() / "memory/user-preferences.md").as_posix()
    assert repo.status() == ""
    assert f"{SHORT} (global)" in other.moh("list").out
    assert "all your projects" in other.moh("show", fact["id"]).out
    assert SHORT in other.moh("search", "short answers").out
    assert SHORT in Agent(other).send("SessionStart", source="startup")


def test_without_a_terminal_it_waits_and_becomes_global_once_accepted(repo, other):
    answer = repo.json("remember", "--global", SHORT)
    assert answer["action"] == "suggested"
    assert repo.facts() == other.facts() == []
    repo.json("share", answer["fact"]["id"])
    assert other.facts() == [SHORT]
    assert repo.status() == ""
    assert other.json("remember", "--global", SHORT)["action"] == "duplicate"


def test_it_is_never_inferred(repo, other):
    repo.json("remember", "--private", "In all my projects I prefer short answers")
    assert other.facts() == []


@pytest.mark.parametrize("global_first", [True, False])
def test_a_projects_fact_outranks_it_there_alone(repo, other, at_terminal, global_first):
    commands = [("--global", NPM), (PNPM,)]
    answers = [repo.json("remember", *words) for words in (commands if global_first else commands[::-1])]
    assert [answer["replaced"] for answer in answers] == [[], []]
    assert bool(answers[1]["warnings"]) != global_first
    assert (repo.facts(), other.facts()) == ([PNPM], [NPM])
    assert NPM not in repo.moh("recall", "install packages").out
    repo.json("forget", repo.json("list")["facts"][0]["id"])
    assert repo.facts() == [NPM]


def test_an_instruction_outranks_it_but_not_a_fact_for_a_few_files(repo, other, at_terminal):
    repo.commit({"AGENTS.md": f"- {PNPM}\n"})
    other.json("remember", PNPM, "--path", "web/**")
    save(repo, NPM)
    assert repo.facts() == []
    assert sorted(other.facts()) == [NPM, PNPM]


def test_it_is_edited_forgotten_and_restored_from_any_project(repo, other, at_terminal):
    other.json("remember", PNPM)
    edited = other.json("edit", save(repo, NPM)["id"], "Use yarn to install packages")["fact"]
    assert edited["global"]
    assert (repo.facts(), other.facts()) == ([edited["text"]], [PNPM])
    other.json("forget", edited["id"])
    assert repo.facts() == []
    other.json("restore", edited["id"])
    assert repo.facts() == [edited["text"]]


@pytest.mark.parametrize("removal", [(), ("--purge", "--yes")])
def test_removing_a_projects_copy_leaves_it(repo, other, at_terminal, removal):
    save(repo, SHORT)
    copy = repo.json("remember", "--private", SHORT)
    assert copy["action"] == "saved"
    repo.json("forget", copy["fact"]["id"], *removal)
    assert repo.facts() == other.facts() == [SHORT]


def test_a_purge_reaches_what_other_projects_keep_of_it(repo, other, at_terminal):
    fact = save(repo, "I live in Trondheim")
    assert "Trondheim" in Agent(other).send("SessionStart", source="startup")
    repo.json("forget", fact["id"], "--purge", "--yes")
    assert [
        file for file in moh_home().rglob("*") if file.is_file() and b"Trondheim" in file.read_bytes()
    ] == []


def test_it_comes_with_a_call_right_after_it_is_saved(repo, other, at_terminal):
    other.json("remember", "Amounts are whole cents")
    agent = Agent(other)
    assert agent.shell("terraform plan") == ""
    save(repo, "My `terraform plan` needs the VPN")
    assert "VPN" in agent.shell("terraform plan")


def test_one_projects_files_cannot_make_it_stale(repo, at_terminal):
    repo.commit({"docs/todo.md": "x\n"})
    save(repo, "Keep my tasks in `docs/todo.md`")
    repo.git("rm", "-q", "docs/todo.md")
    repo.commit()
    assert repo.json("list", "--stale")["facts"] == []
    assert not repo.json("recall")["facts"][0]["stale"]


def test_what_would_take_it_into_a_project_is_refused(repo, at_terminal, monkeypatch):
    id = save(repo, SHORT)["id"]
    assert "never committed" in repo.moh("remember", "--global", "--commit", NPM).err
    assert "stays your own" in repo.moh("share", id).err
    assert "--global" in repo.moh("remember", "I prefer long answers", "--replaces", id).err
    monkeypatch.setattr("moh.cli.commands.remember.is_interactive", lambda: False)
    assert "only suggests" in repo.moh("remember", "--global", "I prefer long answers", "--replaces", id).err
    assert repo.status() == ""


def test_without_a_terminal_it_says_why_it_only_suggests(repo):
    assert "Without a terminal" in repo.moh("remember", "--global", SHORT).out
    assert "Without a terminal" not in repo.moh("remember", "--global", "--suggest", "I like tea").out
