"""A fact arrives when the agent acts on what it is about."""

import json
import sqlite3
import sys
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest

from moh.agents.faults import read_faults
from moh.base import stamps
from moh.base.lock import locked
from moh.base.project import Project
from moh.memory.ledger import Given, Ledger, recorded_conversations
from moh.memory.store import Store
from moh.search import cache
from tests.agents.acting import Agent, topic
from tests.support import MOH

CENTS = "Amounts are whole cents"
FILES = {"ledger/store.py": "", "ledger/deep/rows.py": "", "web/page.py": ""}


@pytest.fixture(autouse=True)
def files_settle_at_once(monkeypatch):
    """Or every file would be too young for the table to be trusted."""
    monkeypatch.setattr(stamps, "_SETTLING_NS", 0)
    yield
    assert not read_faults()


@pytest.fixture
def agent(repo):
    repo.commit(FILES | topic(f"{CENTS} (paths `ledger/**`)"))
    return Agent(repo)


def test_a_scoped_fact_comes_once_with_the_first_read_there(agent):
    assert not agent.read("web/page.py")
    assert agent.read("ledger/store.py").count(CENTS) == 1
    assert not agent.read("ledger/deep/rows.py")
    assert not agent.repo.status()


@pytest.mark.parametrize(
    ("command", "is_there"),
    [
        ("sed -n '1,80p' ledger/store.py", True),
        ("cd ledger && cat store.py | head", True),
        ("(cd ledger; ls); cat store.py", False),
        ("cd web && bash -lc 'nl ../ledger/store.py'", True),
        ("wc -l ledger/*.py", True),
        ("echo x > ledger/new.py", True),
        ("rm ledger/gone.py", True),
        ("git show HEAD:ledger/store.py", True),
        ("rg total ledger", True),
        ("find ledger -name '*.py' | xargs cat", True),
        ("rg ledger web", False),
        ("ls ledger/store.py && echo ledger/store.py", False),
        ("git commit -m 'Mend ledger/store.py'", False),
        ("cat ledger/absent.py ../ledger/store.py", False),
    ],
)
def test_the_shell_reads_and_edits_too(agent, command, is_there):
    assert (CENTS in agent.shell(command)) == is_there


def test_paths_run_from_the_calls_folder_and_through_links(agent):
    assert CENTS in Agent(agent.repo, "codex", cwd=str(agent.repo.path / "ledger")).shell("cat store.py")
    (agent.repo.path / "short").symlink_to("ledger")
    assert CENTS in agent.call("Write", file_path="short/new.py", content="")


def test_a_file_in_another_worktree_is_the_projects_too(agent):
    agent.repo.git("worktree", "add", "--detach", ".claude/worktrees/fix")
    assert CENTS in agent.read(".claude/worktrees/fix/ledger/store.py")


def test_a_command_in_the_background_counts(agent):
    assert CENTS in agent.call("Monitor", command="tail -f ledger/store.py")


def test_a_fact_that_names_a_file_comes_with_it(agent):
    agent.repo.write(
        topic(
            "Regenerate (web/page.py:12) after a schema change",
            "`rows.py` is sorted by hand",
            "The old/ledger/deep/rows.py is frozen, as is ./rows.py",
            "Never edit `web/*.css`",
            "Keep page.py short (paths `docs/**`)",
        )
    )
    assert agent.lines(agent.read("web/page.py")) == ["Regenerate (web/page.py:12) after a schema change"]
    assert agent.lines(agent.read("ledger/deep/rows.py")) == ["`rows.py` is sorted by hand"]
    assert agent.lines(agent.read("web/a.css")) == ["Never edit `web/*.css`"]


@pytest.mark.parametrize(
    ("quoted", "fits", "does_not"),
    [
        ("terraform plan", "cd infra && terraform -chdir=x plan -out next", "terraform apply plan"),
        ("npm ci", "sudo npm ci", "npm run ci; echo 'npm ci'"),
        ("pnpm", "pnpm add x", "npm add pnpm"),
        ("uv run pytest -n auto", "python -m pytest tests", "uv run ruff"),
        ("make deploy ENV=<name>", "make deploy ENV=prod", "make test"),
        ("cd web && ./gradlew build", "./gradlew build", "cd web"),
        ("rm -rf", "rm x -rf", "rm x"),
        ("git -C api push", "git push", "git status"),
    ],
)
def test_a_command_brings_the_fact_that_has_it_in_backticks(agent, quoted, fits, does_not):
    agent.repo.write(topic(f"`{quoted}` needs the VPN", "The `id` of a `test` is its `type`"))
    assert not agent.shell(f"{does_not}; id; test -f x")
    assert "VPN" in agent.shell(fits)


@pytest.mark.parametrize(
    ("quoted", "error", "other"),
    [
        ('"connection pool exhausted"', "db.Error: Connection  pool\nexhausted after 30s", "pool exhausted"),
        ("`ECONNREFUSED`", "connect \x1b[31mECONNREFUSED\x1b[0m ::1", "NOT_ECONNREFUSED"),
        ("“relation … does not exist”", 'relation "users" does not exist', "does not exist: relation"),
        ("`Cannot find module 'x'`", 'Cannot find module "x"', "Cannot find module 'xy'"),
        ("「连接池已耗尽」", "错误：数据库连接池已耗尽了", "连接池"),
        ("`pnpm run build`", "hint: try pnpm run build", "> pnpm run build"),
    ],
)
def test_an_error_brings_the_fact_that_quotes_it(agent, quoted, error, other):
    agent.repo.write(topic(f"On {quoted}, use one worker"))
    assert not agent.fails(other)
    assert "one worker" in agent.fails("noise\n" * 50_000 + error)


def test_output_is_no_error_where_codex_only_showed_a_file(agent):
    agent.repo.write(topic('On "pool exhausted", use one worker'))
    codex = Agent(agent.repo, "codex", tool_response="pool exhausted")
    assert not codex.shell("cat web/page.py")
    assert "one worker" in codex.shell("make verify")


def test_the_narrowest_comes_first_and_the_rest_in_order_later(agent):
    wide = [f"Ledger rule {n} covers window w{n}" for n in range(150)]
    scoped = ["Any Python (paths `*.{py,pyi}`)", *(f"{text} (paths `ledger/**`)" for text in wide)]
    agent.repo.write(topic(*scoped, "Deep (paths `ledger/deep/**`)", "Exact (paths `ledger/deep/rows.py`)"))
    pages = list(iter(lambda: agent.read("ledger/deep/rows.py"), ""))
    assert all(len(page.encode()) <= 3000 for page in pages)
    assert [line for page in pages for line in agent.lines(page)] == ["Exact", "Deep", *wide, "Any Python"]


def test_a_line_too_long_for_a_call_is_cut_and_holds_up_nothing(agent):
    agent.repo.write(topic(f"{'账' * 3000} (paths `ledger/**`)", "Short (paths `ledger/**`)"))
    pages = [agent.read("ledger/store.py") for _ in range(2)]
    assert "账…" in pages[0]
    assert "Short" in "".join(pages)
    assert all(len(page.encode()) <= 3000 for page in pages)


def test_each_window_gets_its_own_copy(agent):
    helper = Agent(agent.repo, agent_id="a1")
    assert [CENTS in each.read("ledger/store.py") for each in (agent, helper, helper)] == [True, True, False]
    restored = agent.send("SessionStart", source="compact")
    assert (restored + agent.read("ledger/store.py")).count(CENTS) == 1
    assert not helper.read("ledger/store.py")


def test_what_the_start_gave_does_not_come_again(agent):
    agent.repo.write(topic("Always run `make fmt` first"))
    for each, event in ((agent, "SessionStart"), (Agent(agent.repo, agent_id="a1"), "SubagentStart")):
        assert "make fmt" in each.send(event)
        assert not each.shell("make fmt")


def test_geminis_unmarked_sub_agent_has_its_own_window(agent):
    gemini = Agent(agent.repo, "gemini")
    gemini.send("BeforeTool", tool_name="invoke_agent", tool_input={})
    assert CENTS in gemini.read("ledger/store.py")
    assert not gemini.read("ledger/store.py")
    gemini.call("invoke_agent")
    assert CENTS in gemini.read("ledger/store.py")


def test_hooks_side_by_side_give_each_fact_once(agent):
    rules = [f"Ledger rule {n} covers settlement window w{n}" for n in range(120)]
    agent.repo.write(topic(*(f"{text} (paths `ledger/**`)" for text in rules)))
    payload = agent.payload("PostToolUse", tool_name="Read", tool_input={"file_path": "ledger/store.py"})
    with ThreadPoolExecutor(4) as pool:
        done = pool.map(lambda _: agent.repo.run(MOH, "hook", "claude", stdin=payload), range(4))
    pages = [json.loads(each.out)["hookSpecificOutput"]["additionalContext"] for each in done if each.out]
    assert sorted(line for page in pages for line in agent.lines(page)) == sorted(rules)


def test_the_first_claim_on_a_fact_wins(repo):
    one, two = Given("1", "One", ""), Given("2", "Two", "")
    ledger = Ledger(Project(repo.path).home, "claude", "talk")
    assert ledger.claim("", [one], []) == [one]
    assert ledger.claim("", [one, two], []) == [two]
    assert [entry.given for entry in recorded_conversations(Project(repo.path))[0]] == [[one], [two]]


def test_only_its_author_gets_a_personal_fact(agent):
    me = agent.repo.git("config", "user.name").strip()
    agent.repo.write(
        topic(*(f"{who} likes tabs (2026-01-01; by {who}; paths `web/**`)" for who in ("Ada", me)))
    )
    assert agent.lines(agent.read("web/page.py")) == [f"{me} likes tabs"]


def test_a_stale_line_is_marked(agent):
    agent.repo.commit(topic("Totals come from `web/page.py` (paths `ledger/**`)"))
    agent.repo.git("rm", "-q", "web/page.py")
    agent.repo.commit()
    assert "[stale: `web/page.py`" in agent.read("ledger/store.py")


def test_a_client_gets_the_instructions_that_it_does_not_load(agent):
    agent.repo.commit(
        {
            "AGENTS.md": "- Releases go out with `make release`\n- Said in two places\n",
            "web/AGENTS.md": "- Fixtures are rivers\n- Said in two places\n- Run `pytest` with care\n",
            ".cursor/rules/a.mdc": "---\nglobs: web/**\n---\n- Round half to even\n- Fixtures are rivers\n",
            ".cursor/rules/asked.mdc": "---\ndescription: On request\n---\n- `make release` is slow\n",
            ".claude/rules/b.md": '---\npaths: ["web/**"]\n---\n- Journals are append-only\n',
        }
    )
    codex = Agent(agent.repo, "codex")
    assert not codex.shell("make release; pytest")
    assert codex.lines(codex.shell("cd web; pytest")) == ["Run `pytest` with care"]
    expected = ["Fixtures are rivers", "Journals are append-only", "Round half to even"]
    assert sorted(codex.lines(codex.shell("cat web/page.py"))) == expected
    assert agent.lines(agent.read("web/page.py")) == ["Round half to even"]
    inside = Agent(agent.repo, "codex", cwd=str(agent.repo.path / "web"), session_id="inside")
    assert "rivers" not in inside.shell("cat page.py")
    assert "with care" not in Agent(agent.repo, "codex", session_id="other").shell("cat web/AGENTS.md")


def test_an_imported_copy_is_not_a_second_rule(agent):
    agent.repo.commit({"web/CLAUDE.md": "# Web\n\n## Pages\n\n- Never cache web/page.py\n"})
    agent.repo.json("import", "web/CLAUDE.md", "--yes")
    assert not agent.read("web/page.py")
    codex = Agent(agent.repo, "codex")
    assert (codex.shell("cat web/page.py") + codex.shell("cat web/page.py")).count("Never cache") == 1


@pytest.mark.parametrize(
    "change",
    [
        topic("Fresh (paths `web/**`)"),
        {".agents/memory/more/a.md": "- Fresh news of page.py\n"},
        {".agents/memory/wide.md": "- Fresh (paths `web/**`)\n".encode("utf-16")},
        {"web/AGENTS.md": "- Fresh\n"},
        {".cursor/rules/new.mdc": "---\nglobs: *.py\n---\n- Fresh\n"},
        {".cursor/rules/old/a.mdc": "---\nglobs: web/**\n---\n- Fresh\n"},
        {".cursor/rules/old/b.mdc": "---\nglobs: web/**\n---\n- Fresh\n"},
    ],
    ids=lambda change: next(iter(change)),
)
def test_an_answer_follows_an_edit_by_hand(agent, change):
    agent.repo.commit({".cursor/rules/old/a.mdc": "---\nglobs: docs/**\n---\n- Old\n"})
    codex = Agent(agent.repo, "codex")
    assert not codex.shell("cat web/page.py")
    agent.repo.write(change)
    assert "Fresh" in codex.shell("cat web/page.py")


def test_an_answer_follows_a_branch_switch_and_the_settings(agent):
    repo = agent.repo
    repo.git("switch", "-qc", "other")
    repo.commit({"web/GEMINI.md": "- Fresh\n", **topic("Nothing here")})
    assert not agent.read("ledger/store.py")
    repo.write({"moh.json": '{"memory": {"instructions": false}}'})
    assert not agent.read("web/page.py")
    repo.write({"moh.json": "{}"})
    assert "Fresh" in agent.read("web/page.py")
    repo.git("switch", "-q", "-")
    assert CENTS in agent.read("ledger/store.py")


def test_most_calls_do_not_open_the_store(agent, monkeypatch):
    agent.repo.moh("remember", "Invoices go out on Fridays")
    agent.read("ledger/store.py")
    agent.repo.moh("remember", "Releases are cut on Tuesdays")
    monkeypatch.delattr(Store, "query")
    assert not agent.read("web/page.py") + agent.read("ledger/store.py") + agent.shell("ls | head")


def test_a_call_that_matches_nothing_loads_little(agent):
    agent.read("web/page.py")
    script = (
        "import sys, moh.base.stamps as s, moh.__main__ as m; s._SETTLING_NS = 0; before = set(sys.modules);"
        "m.run(['hook', 'claude']); print(*set(sys.modules) - before)"
    )
    for event in ("PreToolUse", "PostToolUse"):
        payload = agent.payload(event, tool_name="Bash", tool_input={"command": "cat web/page.py"})
        loaded = agent.repo.run(sys.executable, "-c", script, stdin=payload).out.split()
        assert "moh.agents.hook" in loaded
        assert not {"json", "pathlib", "sqlite3", "moh.base.project", "moh.base.text"}.intersection(loaded)


def test_a_damaged_table_is_made_again(agent):
    agent.read("web/page.py")
    (table,) = Project(agent.repo.path).home.glob("cache/*.triggers")
    table.write_bytes(table.read_bytes()[:-20])
    assert CENTS in agent.read("ledger/store.py")


def test_a_long_guides_rules_come_before_its_prose_and_it_is_pointed_to(agent):
    prose = "".join(f"Paragraph {n} tells {'the long history of the page ' * 20}.\n\n" for n in range(8))
    agent.repo.commit({"web/GEMINI.md": f"# Web\n\n{prose}## Caching\n\n- Never cache\n- Always escape\n"})
    first = agent.read("web/page.py")
    assert "For web/**:\n[Caching]\n- Never cache\n- Always escape\n" in first
    assert "more lines to come, starting at web/GEMINI.md:" in first
    assert "Paragraph 7" in agent.read("web/page.py")


def test_facts_that_disagree_come_with_their_dates(agent):
    lines = (
        "Indent with tabs (2026-01-01; paths `web/**`)",
        "Indent with spaces (2026-02-01; paths `web/**`)",
    )
    agent.repo.write(topic(*lines))
    assert agent.lines(agent.read("web/page.py"))[0] == "Indent with spaces [disputed; saved 2026-02-01]"


def test_no_writer_is_waited_for(agent, monkeypatch):
    monkeypatch.setattr(cache, "_PATIENCE_SECONDS", 3600)
    agent.read("web/page.py")
    project = Project(agent.repo.path)
    (file,) = project.home.glob("cache/*.sqlite")
    with locked(project.lock_folder), closing(sqlite3.connect(file)) as writer:
        writer.execute("BEGIN EXCLUSIVE")
        assert CENTS in agent.read("ledger/store.py")


@pytest.mark.parametrize("path", ["a\0b/c.py", "\ud83d/c.py", "a\tb\nc", "x" * 5000, "/etc/hostname", ""])
def test_a_path_that_names_nothing_here_brings_nothing(agent, path):
    assert not agent.call("Read", file_path=path) + agent.shell(f"cd '{path}'; cat '{path}' '{path}'/*")


def test_a_command_that_was_just_remembered_is_known_at_once(agent):
    assert not agent.shell("terraform plan")
    agent.repo.write(topic("`terraform plan` needs the VPN"))
    assert "VPN" in agent.shell("terraform plan")
