"""What a person sees at 80 columns, where that differs from what a pipe gets."""

import re

import pytest

from moh.base.project import Project
from moh.output.formats.plain import plain
from moh.output.views.found import Discovered
from moh.output.views.welcome import welcome_rows
from moh.setup.status import status_of
from tests.memory.helpers import CONVENTIONS
from tests.support import Repo
from tests.terminal import Terminal

FACTS = "- Postgres on staging listens on 5433\n" + "".join(
    f"- The staging {name} restarts nightly\n" for name in ("cache", "queue", "proxy", "mailer", "worker")
)


def screen(repo: Repo, *args: str) -> str:
    terminal = Terminal(repo, *args)
    assert terminal.finish() == 0
    return terminal.text


def test_search_leads_with_the_fact_and_leaves_weak_hits_to_pipes(repo):
    repo.write({CONVENTIONS: FACTS})
    hits = repo.json("search", "postgres staging")["hits"]
    assert [hit["weak"] for hit in hits] == [False] + [True] * 5
    assert screen(repo, "search", "postgres staging").splitlines() == [
        f"{hits[0]['id']}  Postgres on staging listens on 5433",
        f"         {CONVENTIONS}:1",
        "",
        "Whole file: moh show project-conventions",
        "--weak shows 5 weaker matches.",
    ]
    assert screen(repo, "search", "postgres staging", "--weak").count("(weak match)") == 5
    assert repo.moh("search", "postgres staging", "-n", "9").out.count("(weak match)") == 5


def test_search_says_so_when_every_hit_is_weak(repo):
    repo.write({CONVENTIONS: FACTS})
    text = screen(repo, "search", "staging kangaroo telescope marzipan")
    assert (text.startswith("Nothing matches well."), text.count("(weak match)")) == (True, 3)


def test_a_long_fact_wraps_under_its_own_text_and_keeps_a_command_whole(repo):
    start = "Before a release goes out to any of the customers, run"
    repo.write({CONVENTIONS: f"- {start} `make release notes` and read them\n"})
    first, second = screen(repo, "list").splitlines()[1:3]
    assert re.fullmatch(rf"  \w{{7}}  {start}", first)
    assert second == " " * 11 + "`make release notes` and read them"


def test_moh_alone_shows_the_status_and_the_next_step(repo):
    repo.write({"AGENTS.md": "- Never edit the migrations by hand\n"})
    text = screen(repo)
    assert ("1 rule in 1 file" in text, ":\n  moh init\n" in text, "moh --help" in text) == (True,) * 3
    repo.moh("init", "--agent", "claude")
    repo.moh("remember", "--suggest", "Deploys happen on Fridays")
    assert ":\n  moh share\n" in screen(repo)


def test_moh_alone_shows_the_help_outside_a_project_or_with_broken_settings(repo, tmp_path):
    assert screen(Repo(tmp_path)).startswith("Usage: moh")
    repo.write({"moh.json": "{"})
    text = screen(repo)
    assert ("moh.json" in text, "Usage: moh" in text) == (True, True)


def test_a_long_path_is_never_broken_and_chinese_is(repo):
    path = "/".join(["folder"] * 14)
    repo.write({CONVENTIONS: f"- Look in {path} first\n- {'部署之前必须备份数据库' * 4}\n"})
    terminal = Terminal(repo, "list")
    assert (terminal.finish(), path in terminal.raw) == (0, True)
    assert f"\n{' ' * 11}署之前必须备份数据库" in terminal.text


def test_an_error_wraps_between_words_in_a_terminal(repo):
    terminal = Terminal(repo, "enforce", "Use pnpm")
    assert terminal.finish() == 2
    assert terminal.text.replace("\n     ", " ") + "\n" == repo.moh("enforce", "Use pnpm").err
    assert terminal.text.count("\n") == 1


def test_init_and_moh_alone_say_that_git_ignores_memory_which_is_there_already(repo):
    repo.write({".gitignore": ".agents/*\n", CONVENTIONS: FACTS})
    assert repo.moh("init", "--no-git-hook").out.count("git ignores .agents/memory/") == 1
    assert ":\n  moh doctor\n" in screen(repo)


@pytest.mark.parametrize(
    ("state", "command"),
    [
        ({"findings": 2, "facts": 1}, "moh retro"),
        ({"facts": 1, "uncommitted": [CONVENTIONS]}, "git add .agents"),
        ({"facts": 1}, "moh retro"),
        ({}, 'moh remember "Always use bun instead of npm"'),
    ],
)
def test_the_next_step_of_a_project_that_is_set_up(repo, state, command):
    status = status_of(Project(repo.path))._replace(**state)
    assert f":\n  {command}\n" in plain(welcome_rows(status, Discovered(), is_set_up=True))


def test_review_folds_the_block_that_init_wrote_unless_it_was_edited(repo):
    repo.git("commit", "--allow-empty", "-m", "Start")
    repo.git("switch", "-c", "topic")
    repo.moh("init", "--agent", "other", "--no-git-hook")
    repo.git("add", ".")
    repo.git("commit", "-m", "Add moh")
    text = repo.moh("review", "main").out
    assert ("moh's own block" in text, "moh:begin" in text) == (True, False)
    assert len(repo.json("review", "main")["rules"]) > 1
    repo.write({"AGENTS.md": (repo.path / "AGENTS.md").read_text().replace("silently", "loudly")})
    repo.git("commit", "-am", "Edit it")
    assert "loudly" in repo.moh("review", "main").out


def test_an_empty_recall_says_why_only_in_a_terminal(repo):
    assert "no facts to recall" in screen(repo, "recall")
    assert repo.moh("recall", "--budget", "500") == (0, "", "")
    repo.write({CONVENTIONS: FACTS})
    assert "Nothing fits" in screen(repo, "recall", "--budget", "1")


def test_a_key_counts_though_its_enter_comes_with_it(repo):
    terminal = Terminal(repo, "enforce", "Use pnpm", "--run", "npm install")
    terminal.answer("[y/n]", "y\r")
    assert terminal.finish() == 0
    assert len(repo.json("enforce")["rules"]) == 1


def test_a_long_command_stays_in_its_column_of_the_guardrails_table(repo):
    package = "packages/a-package-with-a-rather-long-name-for-a-table"
    repo.commit({f"{package}/package.json": '{"scripts": {"lint": "eslint ."}}'})
    header, first, rest, *_ = screen(repo, "guardrails").splitlines()
    assert header.index("command") == first.index("cd") == len(rest) - len(rest.lstrip())
