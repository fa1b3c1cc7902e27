"""Which tools the hooks fire for, and what becomes of the hooks that moh 0.1 installed."""

import json
import re

import pytest

from tests.setup.test_agents import ALL, THEIR_HOOK, settings, unwire, wire
from tests.setup.test_doctor import said_of
from tests.support import ROOT

TITLES = {"claude": "Claude Code", "codex": "Codex", "gemini": "Gemini CLI", "opencode": "opencode"}
FILES = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
    "opencode": ".opencode/plugins/moh.js",
}
PERSONAL = ".claude/settings.local.json"


def as_first_installed(*files):
    stored = json.loads((ROOT / "tests/release/samples/0.1.0/stored.json").read_text())
    return {file: "".join(stored["repository"][file]) for file in files}


@pytest.fixture(autouse=True)
def no_smoke_test(monkeypatch):
    monkeypatch.setattr("moh.setup.doctor.smoke_test", lambda *_: None)


@pytest.mark.parametrize(
    ("name", "event", "fires", "spared"),
    [
        ("claude", "PreToolUse", "Bash PowerShell Edit Write NotebookEdit mcp__fs__write", "Read Grep Agent"),
        ("claude", "PostToolUse", "Bash Read Grep Edit mcp__fs__read Unheard", "Glob TodoWrite WebFetch"),
        ("claude", "PostToolUseFailure", "Bash Edit", "WebFetch TaskStop"),
        ("codex", "PreToolUse", "Bash apply_patch mcp__fs__write", "update_plan collaborationwait_agent"),
        ("gemini", "BeforeTool", "run_shell_command replace write_file", "read_file glob write_todos"),
        ("gemini", "AfterTool", "run_shell_command read_file read_many_files", "glob invoke_agent"),
    ],
)
def test_tools_that_moh_has_no_use_for_are_spared(repo, name, event, fires, spared):
    wire(repo, name)
    [group] = settings(repo, FILES[name])["hooks"][event]
    for matches in (re.search, re.fullmatch):  # Clients do either.
        matched = [tool for tool in f"{fires} {spared}".split() if matches(group["matcher"], tool)]
        assert matched == fires.split()


@pytest.mark.parametrize("name", FILES)
def test_doctor_asks_for_an_upgrade_and_init_makes_it(new_repo, name):
    old, fresh = new_repo(as_first_installed(FILES[name])), new_repo()
    due, works, *_ = said_of(old, TITLES[name])
    assert due == f"warning: an upgrade of the hooks in {FILES[name]} is due; run `moh init --agent {name}`"
    assert works.startswith("ok: ")
    wire(old)
    wire(fresh, name, mcp=True)
    if name == "opencode":
        assert old.read(FILES[name]) == fresh.read(FILES[name])
    else:
        assert settings(old, FILES[name])["hooks"] == settings(fresh, FILES[name])["hooks"]
    assert said_of(old, TITLES[name])[0].startswith("ok: ")


def test_codex_approvals_that_an_upgrade_voids_are_asked_for_again(new_repo, home):
    repo = new_repo(as_first_installed(FILES["codex"]))
    as_codex_wrote = {
        "session_start": "21c1b5ffc3c81d6375c7161cf049090b8f661b766a8621e0ef9aaaeebc5a6176",
        "session_end": "e8e511383355c20ba4c36c8d7c81ec0db9eda381fb31f596446748d9f384d242",
    }
    table = '[hooks.state."{}/.codex/hooks.json:{}:0:0"]\ntrusted_hash = "sha256:{}"\n'
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text(
        "".join(table.format(repo.path, *row) for row in as_codex_wrote.items())
    )
    assert "not approved: UserPromptSubmit, Stop;" in str(said_of(repo, "Codex"))
    wire(repo)
    assert "not approved: SessionStart, UserPromptSubmit, Stop, SessionEnd, Pre" in str(
        said_of(repo, "Codex")
    )


def test_personal_settings_that_lag_behind_the_teams_are_named(repo):
    wire(repo, "claude")
    repo.write(as_first_installed(PERSONAL))
    assert f"hooks in {PERSONAL} is due" in said_of(repo, "Claude Code")[0]


def test_an_edited_plugin_is_told_which_events_it_lacks(new_repo):
    [(file, plugin)] = as_first_installed(FILES["opencode"]).items()
    repo = new_repo({file: f"// Mine\n{plugin}"})
    assert said_of(repo, "opencode")[0].startswith("warning: no hook for PreToolUse, PostToolUse, Sub")


def test_an_upgrade_keeps_a_hooks_place_and_what_the_user_tuned(new_repo):
    hook = {"type": "command", "command": "moh hook codex 2>/dev/null || true", "commandWindows": "my.ps1"}
    groups = [{"hooks": [{**hook, "timeout": 9}]}, THEIR_HOOK]
    repo = new_repo({FILES["codex"]: json.dumps({"hooks": {"Stop": groups}})})
    wire(repo, "codex")
    ours, theirs = settings(repo, FILES["codex"])["hooks"]["Stop"]
    [upgraded] = ours["hooks"]
    assert "~/.local/bin/moh" in upgraded["command"]
    assert (upgraded["commandWindows"], upgraded["timeout"], theirs) == ("my.ps1", 9, THEIR_HOOK)


@pytest.mark.parametrize("is_upgraded", [False, True])
def test_uninstall_removes_either_kind(new_repo, is_upgraded):
    repo = new_repo(as_first_installed(*FILES.values()))
    if is_upgraded:
        wire(repo)
    unwire(repo)
    assert not [file for file in FILES.values() if (repo.path / file).exists()]


def test_nothing_that_binds_the_team_is_pre_approved(repo):
    written = wire(repo, *ALL).to_commit
    for file in (FILES["claude"], PERSONAL):
        allowed = settings(repo, file)["permissions"]["allow"]
        commands = {re.fullmatch(r"\w+\(moh (\w+) \*\)", rule)[1] for rule in allowed}
        assert commands == {"remember", "recall", "search", "show", "list"}
    assert not [file for file in written if re.search(r"allowed[-_]?tools", repo.read(file), re.IGNORECASE)]
