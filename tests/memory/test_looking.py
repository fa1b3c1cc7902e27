"""search, list, show and note."""

import re

import pytest

from tests.memory.helpers import CONVENTIONS, MEMORY, save
from tests.terminal import Terminal

NOTES = ".agents/NOTES.md"


def test_a_hit_gives_its_place_and_the_way_to_the_whole_file(repo):
    id = save(repo, "Always use bun instead of npm")
    assert repo.moh("search", "bun").out == (
        f"{CONVENTIONS}:9\n  {id}  Always use bun instead of npm\n\n"
        "Whole file: moh show project-conventions\n"
    )
    assert "# Project Conventions" in repo.moh("show", "project-conventions").out


def test_a_terminal_highlights_the_match_and_takes_nothing_for_markup(repo):
    repo.write({CONVENTIONS: "- Otters \x1b]0;title\x07[bold]swim[/] :smile:\n"})
    terminal = Terminal(repo, "search", "otter")
    assert terminal.finish() == 0
    assert re.search(r"\x1b\[1;31mOtters\x1b\[0m", terminal.raw)
    assert "Otters [bold]swim[/] :smile:" in terminal.text
    assert "\x1b]" not in terminal.raw


def test_a_command_to_copy_is_not_broken_across_lines(repo):
    save(repo, "The cache of the nightly build server is 2 GB", "--path", "web/api/**")
    terminal = Terminal(repo, "remember", "The cache of the nightly build server is 4 GB", "--path", "web/**")
    assert terminal.finish() == 0
    assert re.search(r"moh remember 'The cache[^\n]*--path 'web/\*\*'", terminal.raw)


def test_no_color_turns_colour_off(repo):
    save(repo, "Otters swim")
    terminal = Terminal(repo, "search", "otter", NO_COLOR="1")
    assert terminal.finish() == 0
    assert "Otters swim" in terminal.text
    assert not re.search(r"\x1b\[[\d;]*3\dm", terminal.raw)


def test_no_match_exits_1(repo):
    assert repo.moh("search", "otters")[:2] == (1, "")
    assert (repo.moh("search", "otters", "--json").code, repo.json("search", "otters")) == (1, {"hits": []})


@pytest.mark.parametrize(
    "query", ['otters"', "otters AND (", "otters*:^", "NEAR(otters", "otters'; DROP TABLE lines"]
)
def test_a_query_is_never_syntax(repo, query):
    save(repo, "Otters swim")
    assert repo.json("search", query)["hits"][0]["text"] == "Otters swim"


def test_a_regular_expression_finds_and_a_bad_one_is_explained(repo):
    repo.write({CONVENTIONS: "- Port 80 is open\n- The port is shut\n"})
    assert [hit["text"] for hit in repo.json("search", "--regex", r"port \d+")["hits"]] == ["Port 80 is open"]
    assert repo.moh("search", "--regex", "(").code == 2


def test_absurd_arguments_get_an_answer(repo):
    save(repo, "Otters swim")
    assert (repo.moh("search", "otters", "-n", "9" * 30).code, repo.moh("forget", "\udcff").code) == (0, 1)


def test_list_filters_by_type(repo):
    save(repo, "Never nap")
    save(repo, "I prefer dark mode")
    assert repo.facts("--type", "user") == ["I prefer dark mode"]


def test_show_gives_who_saved_a_fact_even_after_someone_else_filed_it(repo):
    old = save(repo, "Never nap", "--commit")
    repo.git("switch", "-qc", "work")
    new = save(repo, "Rest after lunch", "--replaces", old, "--commit")
    commit = repo.git("rev-parse", "--short", "HEAD").strip()
    repo.git("config", "user.name", "Ada")
    repo.moh("tidy", "--commit")
    story = repo.json("show", new[:5])
    assert (story["commit"]["id"], story["commit"]["author"], story["replaced"][0]["id"]) == (
        commit,
        "Dev",
        old,
    )
    assert f"Replaced by  {new} Rest after lunch" in repo.moh("show", old).out
    assert "- Never nap (2026-04-01) [replaced]" in repo.moh("show", "project-conventions").out


def test_a_topic_includes_facts_not_filed_yet(repo):
    repo.git("switch", "-qc", "work")
    save(repo, "Never nap")
    assert "Never nap" in repo.moh("show", "project-conventions").out
    assert repo.moh("show", "no-such-topic").code == 1


def test_reading_leaves_git_status_as_it_was(repo):
    repo.commit({f"{MEMORY}/habits.md": "- Never nap\n"})
    for args in (["search", "nap"], ["recall"], ["list"], ["show", "habits"], ["note", "--show"]):
        assert repo.moh(*args).code == 0
    assert repo.git("status", "--porcelain", "--ignored") == ""


def test_a_note_is_appended_and_found_but_is_no_fact(repo):
    repo.write({NOTES: "# Notes\r\n\r\nOld"})
    assert repo.moh("note", "The sandbox resets").out == f"Added to {NOTES}:5\n"
    assert repo.read(NOTES) == "# Notes\r\n\r\nOld\r\n\r\nThe sandbox resets\r\n"
    assert repo.moh("search", "sandbox").out.startswith(f"{NOTES}:5\n")
    assert (repo.facts(), "Old" in repo.moh("note", "--show").out) == ([], True)


def test_the_editor_is_visual_before_editor(repo, monkeypatch):
    monkeypatch.setenv("EDITOR", "false")
    monkeypatch.setenv("VISUAL", "echo Written by hand >>")
    assert repo.moh("note").code == 0
    assert repo.read(NOTES) == "# Notes\nWritten by hand\n"


def test_leaving_the_editor_without_a_change_creates_nothing(repo, monkeypatch):
    monkeypatch.setenv("EDITOR", "true")
    assert (repo.moh("note").out, repo.status()) == ("The notes are unchanged.\n", "")


def test_a_secret_typed_in_the_editor_is_kept_out_and_the_draft_is_not_lost(repo, monkeypatch, tmp_path):
    monkeypatch.setattr("tempfile.tempdir", str(tmp_path))
    monkeypatch.setenv("EDITOR", f"echo CI uses {'ghp_' + 'aB3dE6gH9' * 4} >>")
    done = repo.moh("note")
    assert (done.code, repo.status()) == (1, "")
    assert "CI uses" in repo.read(done.err.rpartition("draft is in ")[2].strip())
