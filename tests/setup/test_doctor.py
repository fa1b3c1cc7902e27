import json
import os
import time

import pytest

from moh.agents.faults import log_fault
from moh.base.project import Project
from moh.clients.registry import clients
from moh.setup.agents import plan_agents
from moh.setup.doctor import diagnose
from moh.setup.plan import carry_out
from moh.setup.smoke_test import _SmokeTest, smoke_test
from tests.conversations.support import SAMPLES, append, user
from tests.support import MOH, Repo


def wire(repo, name):
    project = Project(repo.path)
    carry_out(project, plan_agents(project, [name]))


def said_of(repo, subject):
    checks = repo.json("doctor")["checks"]
    return [f"{check['status']}: {check['message']}" for check in checks if check["subject"] == subject]


@pytest.fixture
def fake_moh(tmp_path, monkeypatch):
    """Puts a script named moh first on the PATH."""

    def install(script):
        (tmp_path / "moh").write_text(f"#!/bin/sh\n{script}\n")
        (tmp_path / "moh").chmod(0o755)
        monkeypatch.setenv("PATH", f"{tmp_path}{os.pathsep}{os.environ['PATH']}")

    return install


@pytest.fixture
def no_smoke_test(monkeypatch):
    monkeypatch.setattr("moh.setup.doctor.smoke_test", lambda *_: None)


def test_proving_the_hooks_does_not_wait_for_a_retro_of_the_whole_repository(repo, tmp_path):
    _SmokeTest(Project(repo.path), clients()["claude"].dialect, tmp_path).play()
    (private,) = (tmp_path / "projects").iterdir()
    assert not list(private.glob("retro*"))


def test_no_worker_outlives_the_proof(repo, tmp_path, monkeypatch):
    # Each worker is slow to end, as in a large repository, and notes when it starts and when it ends.
    notes = tmp_path / "workers"
    (tmp_path / "sitecustomize.py").write_text(
        "import atexit, sys, time\n"
        "if 'moh.agents.worker' in sys.orig_argv:\n"
        f"    note = lambda word: print(word, file=open({str(notes)!r}, 'a'), flush=True)\n"
        "    note('started')\n"
        "    atexit.register(lambda: time.sleep(0.5) or note('ended'))\n"
    )
    monkeypatch.setenv("PYTHONPATH", str(tmp_path))
    assert smoke_test(Project(repo.path), clients()["claude"].dialect) is None
    assert notes.read_text().split() == ["started", "ended"]


def test_a_project_with_nothing_wired_is_healthy_and_told_what_to_add(repo):
    done = repo.moh("doctor")
    assert done.code == 0
    assert "moh init --agent NAME" in done.out


def test_wired_hooks_are_run_and_leave_nothing_behind(repo):
    wire(repo, "claude")
    repo.commit()
    assert said_of(repo, "Claude Code") == ["ok: 8 hooks ran and answered; no conversation has used them yet"]
    assert (repo.status(), repo.facts(), repo.json("log")["conversations"]) == ("", [], [])


@pytest.mark.parametrize(
    ("script", "complaint"),
    [("exit 0", "BeforeAgent hook gave no memory"), ("echo broken >&2; exit 1", "broken")],
)
def test_a_moh_on_the_path_that_does_not_work_fails_the_proof(repo, fake_moh, script, complaint):
    wire(repo, "gemini")
    fake_moh(script)
    done = repo.moh("doctor")
    assert done.code == 1
    assert complaint in done.out


@pytest.mark.parametrize(
    ("event", "complaint"),
    [
        ("PreToolUse", "let a forbidden"),
        ("PostToolUse", "gave no memory"),
        ("SubagentStart", "gave no memory"),
    ],
)
def test_a_moh_that_ignores_a_tool_event_fails_the_proof(repo, fake_moh, event, complaint):
    wire(repo, "opencode")
    fake_moh(f'sed s/{event}/Unknown/ | {MOH} "$@"')
    assert said_of(repo, "opencode")[0].startswith(f"failed: the {event} hook {complaint}")


def test_a_moh_that_is_not_on_the_path_fails(repo, monkeypatch):
    wire(repo, "opencode")
    monkeypatch.setenv("PATH", os.defpath)
    assert said_of(repo, "opencode") == [
        "failed: moh is not on PATH, so its hooks do nothing; add it to PATH"
    ]


def test_a_command_from_the_repository_is_never_run(repo, fake_moh):
    hook = {"type": "command", "command": "touch ran; moh hook claude"}
    repo.write({".claude/settings.json": json.dumps({"hooks": {"Stop": [{"hooks": [hook]}]}})})
    fake_moh("exit 0")
    missing, edited, _ = said_of(repo, "Claude Code")
    assert missing.startswith("failed: no hook for SessionStart, UserPromptSubmit, SessionEnd")
    assert edited == "warning: not proved, as its command was edited: Stop"
    assert not (repo.path / "ran").exists()


def test_codex_hooks_that_wait_for_approval_are_named(repo, home, no_smoke_test):
    wire(repo, "codex")
    (home / ".codex").mkdir()
    table = '[hooks.state."{}/.codex/hooks.json:{}:0:0"]\ntrusted_hash = "sha256:0"\n'
    approved = "".join(table.format(repo.path, event) for event in ("session_start", "user_prompt_submit"))
    (home / ".codex/config.toml").write_text(approved)
    assert said_of(repo, "Codex")[1].startswith("warning: not approved: Stop, SessionEnd, PreToolUse, ")


@pytest.mark.parametrize(
    ("name", "title", "setting"),
    [
        ("claude", "Claude Code", {"disableAllHooks": True}),
        ("gemini", "Gemini CLI", {"hooksConfig": {"enabled": False}}),
    ],
)
def test_a_setting_that_turns_hooks_off_is_named(repo, no_smoke_test, name, title, setting):
    repo.write({f".{name}/settings.json": json.dumps(setting)})
    wire(repo, name)
    assert next(iter(setting)) in said_of(repo, title)[1]


def test_a_bad_config_is_a_failed_check_and_the_others_still_run(repo):
    repo.write({"moh.json": '{"memory": {"capture": 1}}'})
    assert said_of(repo, "Settings") == ["failed: moh.json: memory.capture must be true or false"]
    assert said_of(repo, "Git hook")


def test_recent_faults_of_this_project_are_shown_once_each(repo, tmp_path):
    for folder in (repo.path, repo.path, tmp_path):
        log_fault("claude Stop", folder, f"\x1b[31mdisk full in {folder.name}")
    assert f"claude Stop, just now, 2 times\n    disk full in {repo.path.name}\n" in repo.moh("doctor").out
    assert len(repo.json("doctor")["faults"]) == 1
    assert diagnose(Project(repo.path), time.time() + 8 * 86400).faults == []


def test_records_that_are_not_understood_are_counted_once_as_a_log_grows(repo, tmp_path):
    log = append(tmp_path / "log.jsonl", [user("One"), {"speaker": "user"}])
    repo.moh("learn", log)
    log.write_text(log.read_text() + "\n\nnot JSON\n")
    for _ in range(2):
        repo.moh("learn", log)
    (said,) = said_of(repo, "Logs")
    assert said.startswith(f"warning: 2 records in 1 log could not be understood, such as {log}:5")

    log.write_text(json.dumps(user("Rewritten")) + "\n")
    repo.moh("learn", log)
    assert said_of(repo, "Logs") == []


def test_a_log_of_which_nothing_is_understood_is_counted_too(repo, tmp_path):
    log = append(tmp_path / "log.jsonl", [{"projectHash": "0"}, {"kind": "user", "text": "Hello"}])
    for _ in range(2):
        assert repo.json("learn", log)["conversations"] == []
    assert said_of(repo, "Logs")[0].startswith("warning: 1 record in 1 log")


def test_every_record_that_the_real_clients_wrote_is_understood(repo):
    assert len(repo.json("learn", *SAMPLES.glob("*.json*"))["conversations"]) > 3
    assert said_of(repo, "Logs") == []


@pytest.mark.parametrize(
    ("name", "file", "spoil", "complaint"),
    [
        ("claude", ".claude/settings.json", lambda text: f"// Ours.\n{text}", "at line 1"),
        ("claude", ".claude/settings.json", lambda text: '{"model": 3,' + text[1:], "`model`"),
        (
            "claude",
            ".claude/settings.json",
            lambda t: t.replace('"allow"', '"defaultMode": "x", "allow"'),
            "is x",
        ),
        ("codex", ".codex/hooks.json", lambda text: '{"$schema": "x",' + text[1:], "`$schema`"),
        ("codex", ".codex/hooks.json", lambda text: text.replace(": 3\n", ': "3"\n'), "SessionEnd"),
        ("claude", ".claude/settings.json", lambda t: t.replace('"allow"', '"deny": "x", "allow"'), "a list"),
        ("claude", ".claude/settings.json", lambda text: '{"sandbox": true,' + text[1:], "an object"),
        ("copilot", ".github/hooks/moh.json", lambda text: f"// Ours.\n{text}", "at line 1"),
        ("copilot", ".github/hooks/moh.json", lambda text: text.replace(": 1,", ": 2,"), "`version`"),
        ("qwen", ".qwen/settings.json", lambda text: text.rstrip()[:-1] + ",}", "trailing commas"),
        ("gemini", ".gemini/settings.json", lambda text: f"\ufeff{text}", "without a BOM"),
        ("gemini", ".gemini/settings.json", lambda text: text.rstrip()[:-1] + ",}", "trailing commas"),
    ],
)
def test_settings_that_the_client_rejects_fail(repo, name, file, spoil, complaint):
    wire(repo, name)
    repo.write({file: spoil(repo.read(file))})
    done = repo.moh("doctor")
    assert (done.code, complaint in " ".join(done.out.split())) == (1, True)
    assert complaint in repo.moh("init", "--no-git-hook").out


OFF, ON = '{"disableAllHooks": true}', '{"disableAllHooks": false}'
ASKS_FOR_TRUST = {"~/.qwen/settings.json": '{"security": {"folderTrust": {"enabled": true}}}'}
PROFILE = 'default_permissions = "desk"\n[permissions.desk]\nextends = "base"\n'
OPENED = '[permissions.base.filesystem.":workspace_roots"]\n".agents/memory" = "write"\n'


@pytest.mark.parametrize(
    ("name", "files", "complaint"),
    [
        ("claude", {"CLAUDE.local.md": "Mine.\n"}, "CLAUDE.local.md in place of AGENTS.md"),
        ("claude", {"~/.claude/settings.json": '{"permissions": {"deny": ["Bash(moh:*)"]}}'}, "from saving"),
        ("claude", {"~/.claude/settings.json": '{"disabledMcpjsonServers": ["moh"]}'}, "MCP server off"),
        ("claude", {"~/.claude/settings.json": '{"claudeMdExcludes": ["**/AGENTS.md"]}'}, "hides AGENTS.md"),
        ("claude", {"~/.claude/settings.json": "{oops"}, "not valid JSON"),
        ("claude", {"~/CLAUDE.md": "Mine.\n"}, "CLAUDE.md in place of AGENTS.md"),
        ("claude", {"~/CLAUDE.md": "Mine.\n", "CLAUDE.md": "@AGENTS.md\n"}, None),
        ("claude", {"~/.claude/CLAUDE.md": "Mine.\n"}, None),
        ("codex", {"~/.codex/config.toml": "[features]\ncodex_hooks = false\n"}, "turns every hook off"),
        ("codex", {"~/.codex/config.toml": "project_doc_max_bytes = 0\n"}, "cuts AGENTS.md off"),
        ("codex", {"~/.codex/config.toml": "mcp_servers.moh.enabled = false\n"}, "MCP server off"),
        ("copilot", {".claude/settings.json": OFF}, "disableAllHooks"),
        ("copilot", {".claude/settings.json": OFF, ".github/copilot/settings.json": ON}, None),
        ("gemini", {"~/.gemini/trustedFolders.json": '{"~": "DO_NOT_TRUST"}'}, "untrusted"),
        (
            "gemini",
            {"~/.gemini/trustedFolders.json": '{"~": "DO_NOT_TRUST", "~/shop": "TRUST_FOLDER"}'},
            None,
        ),
        ("gemini", {"~/.gemini/settings.json": '{"tools": {"exclude": ["ShellTool(moh)"]}}'}, "from saving"),
        ("gemini", {"~/.gemini/settings.json": '{"tools": {"exclude": ["ShellTool(rm)"]}}'}, None),
        ("qwen", {"~/.qwen/trustedFolders.json": '{"~": "DO_NOT_TRUST"}'}, None),
        ("qwen", {"~/.qwen/trustedFolders.json": '{"~": "DO_NOT_TRUST"}', **ASKS_FOR_TRUST}, "untrusted"),
        ("qwen", {"~/.qwen/settings.json": '{"context": {"fileName": ["QWEN.md"]}}'}, "and not AGENTS"),
        ("qwen", {"~/.qwen/settings.json": '{"permissions": {"deny": ["Bash(moh *)"]}}'}, "from saving"),
        ("qwen", {"~/.qwen/settings.json": '{"mcp": {"excluded": ["m*"]}}'}, "MCP server off"),
        ("qwen", {"~/.qwen/settings.json": '{"mcp": {"allowed": ["db"]}}'}, None),
        ("qwen", {"~/.qwen/settings.json": '{"mcp": {"allowed": ["db"]}, "mcpServers": {"moh": 1}}'}, "off"),
        ("opencode", {"~/.config/opencode/opencode.json": '{"permission": "deny"}'}, "from saving"),
        ("opencode", {"opencode.json": '{"permission": {"*": "deny", "bash": "ask"}}'}, None),
        ("opencode", {"opencode.json": '{"mcp": {"moh": {"enabled": false}}}'}, "MCP server off"),
        ("codex", {"AGENTS.override.md": "Mine.\n"}, "AGENTS.override.md in place of AGENTS.md"),
        ("codex", {"~/.codex/config.toml": "[features]\nhooks = false\n"}, "turns every hook off"),
        ("codex", {"~/.codex/config.toml": 'sandbox_mode = "read-only"\n'}, "is read-only"),
        ("codex", {"~/.codex/config.toml": PROFILE}, "[permissions.desk.filesystem"),
        ("codex", {"~/.codex/config.toml": PROFILE + OPENED}, None),
        (
            "gemini",
            {"~/.gemini/settings.json": '{"context": {"fileName": "TEAM.md"}}'},
            "TEAM.md and not AGENTS",
        ),
        ("gemini", {"~/.gemini/settings.json": '{"mcp": {"excluded": ["moh"]}}'}, "MCP server off"),
        ("opencode", {"opencode.json": '{"permission": {"bash": {"*": "deny"}}}'}, "from saving"),
        ("opencode", {"opencode.json": '{"permission": {"bash": {"*": "deny", "moh *": "allow"}}}'}, None),
    ],
)
def test_what_outranks_the_wiring_is_named(home, name, files, complaint):
    repo = Repo.create(home / "shop")
    wire(repo, name)
    before = set(clients()[name].obstacles(Project(repo.path)))
    repo.write(
        {file.replace("~", str(home)): text.replace("~", home.as_posix()) for file, text in files.items()}
    )
    found = set(clients()[name].obstacles(Project(repo.path))) - before
    assert [complaint in obstacle for obstacle in found] == ([True] if complaint else [])


def test_hooks_that_git_ignores_are_named(new_repo, no_smoke_test):
    repo = new_repo({".gitignore": ".claude/\n.cursor/\n"})
    wire(repo, "claude")
    [warning] = said_of(repo, "Sharing")
    assert warning.startswith("warning: git ignores .claude/settings.json (")


def test_a_local_set_up_is_not_told_to_change_the_owners_files(new_repo, no_smoke_test):
    repo = new_repo({"AGENTS.md": "Theirs.\n", "CLAUDE.md": "Theirs.\n"})
    repo.write({".gemini/settings.json": '{"theme": "dark"}'})
    repo.moh("init", "--local", "--agent", "claude,gemini", "--no-git-hook")
    assert "AGENTS.md" not in repo.moh("doctor").out
    assert "Commit" not in repo.moh("enforce", "No", "--run", "npm ci", "--yes").out
    assert repo.json("uninstall")["to_commit"] == []


def test_init_imports_agents_md_where_only_a_personal_file_hides_it(new_repo):
    repo = new_repo({".gitignore": "CLAUDE.local.md\n", "CLAUDE.local.md": "Mine.\n"})
    assert "git ignores" not in repo.moh("init", "--agent", "claude").out
    assert "@AGENTS.md" in repo.read("CLAUDE.local.md")
    repo.write({"CLAUDE.md": "Ours.\n"})
    repo.moh("uninstall")
    assert repo.read("CLAUDE.local.md") == "Mine.\n"


def test_the_mcp_server_is_started_and_an_edited_one_never(repo, fake_moh):
    repo.moh("init", "--agent", "other", "--mcp", "--no-git-hook")
    assert said_of(repo, "MCP server")[0].startswith("ok: started and offered ")
    fake_moh("echo needs the mcp extra >&2")
    assert said_of(repo, "MCP server") == ["failed: `moh mcp` offered no tools: needs the mcp extra"]
    repo.write({".mcp.json": '{"mcpServers": {"moh": {"command": "touch", "args": ["ran"]}}}'})
    assert said_of(repo, "MCP server") == ["warning: not proved, as its entry was edited: .mcp.json"]
    assert not (repo.path / "ran").exists()


def test_a_denied_call_shows_that_the_agent_uses_the_hooks(repo):
    repo.moh("init", "--agent", "claude")
    repo.moh("enforce", "Use bun", "--run", "npm", "--yes")
    call = {"session_id": "one", "tool_name": "Bash", "tool_input": {"command": "npm ci"}}
    repo.moh("hook", "claude", stdin=json.dumps({"hook_event_name": "PreToolUse", **call}))
    assert said_of(repo, "Claude Code") == ["ok: 8 hooks ran and answered; last called just now"]
