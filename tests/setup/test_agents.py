import json
import tomllib

import pytest

from moh.base.errors import MohError
from moh.base.project import Project
from moh.setup.agents import plan_agents
from moh.setup.init import plan_uninstall
from moh.setup.plan import carry_out
from tests.agents.replay import LOGS
from tests.support import Repo

ALL = ("claude", "codex", "gemini", "opencode", "cursor")
THEIR_HOOK = {"matcher": "", "hooks": [{"type": "command", "command": "./notify.sh"}]}
THEIR_FILES = {
    ".claude/settings.json": "\ufeff"
    + json.dumps({"model": "é", "hooks": {"Stop": [THEIR_HOOK]}}, indent=4).replace("\n", "\r\n"),
    ".codex/hooks.json": json.dumps({"hooks": {"Stop": [THEIR_HOOK]}}),
    ".codex/config.toml": '# ours\r\nmodel = "x"\r\n\r\n[mcp_servers.db]\r\ncommand = "db" # local',
    ".gemini/settings.json": '{\n\t// dark is kinder\n\t"ui": {"theme": "dark"}\n}\n',
    ".mcp.json": '{"mcpServers": {"db": {"command": "db"}}}\n',
    "opencode.jsonc": '{\n  "model": "x", // cheap\n}\n',
    "AGENTS.md": "# Shop\r\n\r\nNo last line end",
    "CLAUDE.md": "Be brief.\n",
}


def wire(repo, *names, mcp=False):
    project = Project(repo.path)
    return carry_out(project, plan_agents(project, names, mcp=mcp))


def unwire(repo):
    project = Project(repo.path)
    return carry_out(project, plan_uninstall(project))


def files(repo):
    found = (path for path in repo.path.rglob("*") if ".git" not in path.parts or path.name == "exclude")
    return {path: path.is_file() and path.read_bytes() for path in found}


def settings(repo, name):
    return json.loads((repo.path / name).read_bytes())


@pytest.mark.parametrize("theirs", [{}, THEIR_FILES], ids=["a bare project", "a project with settings"])
def test_wiring_twice_changes_nothing_and_unwiring_restores_every_byte(new_repo, theirs):
    repo = new_repo(theirs)
    before = files(repo)
    wire(repo, *ALL, mcp=True)
    repo.commit()
    assert {file.action for file in wire(repo, *ALL, mcp=True).files} == {"unchanged"}
    unwire(repo)
    assert files(repo) == before


def test_empty_settings_that_were_committed_come_back(new_repo):
    repo = new_repo(
        {
            ".claude/settings.json": '{"permissions": {"allow": [], "deny": []}, "hooks": {}}',
            ".gemini/settings.json": "{}\n",
            ".codex/config.toml": "[sandbox_workspace_write]\nwritable_roots = []\n",
            "AGENTS.md": "",
        }
    )
    wire(repo, *ALL)
    unwire(repo)
    assert repo.status() == ""


def test_what_the_user_adds_later_outlasts_unwiring(repo):
    wire(repo, "claude")
    changed = settings(repo, ".claude/settings.json")
    changed["hooks"]["Stop"][0]["hooks"] += THEIR_HOOK["hooks"]
    changed["permissions"]["allow"].append("Bash(make *)")
    repo.write({".claude/settings.json": json.dumps(changed)})
    unwire(repo)
    assert settings(repo, ".claude/settings.json") == {
        "hooks": {"Stop": [{"hooks": THEIR_HOOK["hooks"]}]},
        "permissions": {"allow": ["Bash(make *)"]},
    }


def test_a_hook_that_the_user_has_tuned_is_not_doubled(new_repo):
    tuned = {"hooks": [{"type": "command", "command": "/opt/bin/moh hook codex", "timeout": 9}]}
    repo = new_repo({".codex/hooks.json": json.dumps({"hooks": {"Stop": [tuned]}})})
    wire(repo, "codex")
    assert settings(repo, ".codex/hooks.json")["hooks"]["Stop"] == [tuned]


def test_codex_hooks_stay_as_they_were_approved_and_displace_no_other(new_repo):
    def group(timeout):
        command = {
            "command": "{ moh hook codex || ~/.local/bin/moh hook codex || cat >/dev/null; "
            "exit 0; } 2>/dev/null",
            "commandWindows": "try { moh hook codex } catch { try { ~/.local/bin/moh hook codex } "
            "catch { [void][Console]::In.ReadToEnd() } }; exit 0",
        }
        return {"hooks": [{"type": "command", **command, "timeout": timeout}]}

    around_tools = {"matcher": "^(Bash|PowerShell|apply_patch|mcp__.*|.*_files?)$", **group(30)}
    repo = new_repo(THEIR_FILES)
    notes = wire(repo, "codex").notes
    assert settings(repo, ".codex/hooks.json")["hooks"] == {
        "SessionStart": [group(30)],
        "UserPromptSubmit": [group(30)],
        "Stop": [THEIR_HOOK, group(30)],
        "SessionEnd": [group(3)],
        "PreToolUse": [around_tools],
        "PostToolUse": [around_tools],
        "SubagentStart": [group(30)],
    }
    assert "approve moh's hooks" in notes[0]


@pytest.mark.parametrize(
    ("config", "roots"),
    [
        ('model = "x"\n', []),
        ("[sandbox_workspace_write]\nnetwork_access = true\n\n[tui]\nx = 1\n", []),
        ('[sandbox_workspace_write]\nwritable_roots = [\n  "/a", # cache\n]\n', ["/a"]),
        ('sandbox_workspace_write.writable_roots = ["/a"]\n', ["/a"]),
    ],
)
def test_codex_may_write_memory_from_its_sandbox(repo, config, roots):
    repo.write({".codex/config.toml": config})
    wire(repo, "codex")
    sandbox = tomllib.loads(repo.read(".codex/config.toml"))["sandbox_workspace_write"]
    assert sandbox["writable_roots"] == [*roots, "../.agents/memory"]
    unwire(repo)
    assert repo.read(".codex/config.toml") == config


def test_the_user_is_told_when_their_own_writable_roots_are_shadowed(repo, home):
    (home / ".codex").mkdir()
    (home / ".codex/config.toml").write_text('[sandbox_workspace_write]\nwritable_roots = ["/cache"]\n')
    assert any("replace your own" in note for note in wire(repo, "codex").notes)


@pytest.mark.parametrize("file", [".claude/settings.json", ".codex/hooks.json", ".gemini/settings.json"])
def test_a_teammate_without_moh_sees_no_output_and_no_failure(repo, file):
    wire(repo, *ALL)
    for [group] in settings(repo, file)["hooks"].values():
        assert repo.run("env", "PATH=/nowhere", "/bin/sh", "-c", group["hooks"][0]["command"]) == (0, "", "")


def test_no_hook_is_async_or_tied_to_compaction(repo):
    wire(repo, "claude", "gemini")
    claude, gemini = (settings(repo, f".{name}/settings.json")["hooks"] for name in ("claude", "gemini"))
    assert list(claude)[:4] == ["SessionStart", "UserPromptSubmit", "Stop", "SessionEnd"]
    assert list(claude)[4:] == ["PreToolUse", "PostToolUse", "PostToolUseFailure", "SubagentStart"]
    assert list(gemini) == [
        "SessionStart",
        "BeforeAgent",
        "AfterAgent",
        "SessionEnd",
        "BeforeTool",
        "AfterTool",
    ]
    assert "async" not in claude["Stop"][0]["hooks"][0]
    assert gemini["BeforeAgent"][0]["hooks"][0]["timeout"] == 30_000


def test_claude_may_run_five_commands_and_only_the_user_may_run_the_slash_commands(repo):
    wire(repo, "claude")
    assert settings(repo, ".claude/settings.json")["permissions"] == {
        "allow": [f"Bash(moh {name} *)" for name in ("remember", "recall", "search", "show", "list")]
    }
    for name in ("retro", "notes"):
        assert "disable-model-invocation: true\n---" in repo.read(f".claude/commands/{name}.md")


def test_claude_gets_hooks_for_subfolders_in_a_file_that_git_ignores(repo):
    wire(repo, "claude")
    assert settings(repo, ".claude/settings.local.json") == settings(repo, ".claude/settings.json")
    assert "settings.local.json" not in repo.status()


@pytest.mark.parametrize(
    ("theirs", "imports"), [("Be brief.\n", 1), ("See @AGENTS.md\n", 1), ("```\n@AGENTS.md\n```\n", 2)]
)
def test_an_existing_claude_md_imports_agents_md(repo, theirs, imports):
    repo.write({"CLAUDE.md": theirs})
    wire(repo, "claude")
    assert repo.read("CLAUDE.md").count("@AGENTS.md") == imports


def test_no_claude_md_is_created_and_a_linked_one_does_not_import_itself(repo):
    wire(repo, "claude")
    assert not (repo.path / "CLAUDE.md").exists()
    (repo.path / "CLAUDE.md").symlink_to("AGENTS.md")
    wire(repo, "claude")
    assert "moh recall" in repo.read("CLAUDE.md")
    assert "@AGENTS.md" not in repo.read("CLAUDE.md")


def test_gemini_needs_no_import_where_it_reads_agents_md_already(repo):
    repo.write({".gemini/settings.json": '{"context": {"fileName": ["AGENTS.md"]}}'})
    wire(repo, "gemini")
    assert not (repo.path / "GEMINI.md").exists()
    assert "moh note" in tomllib.loads(repo.read(".gemini/commands/notes.toml"))["prompt"]


@pytest.mark.parametrize("theirs", ["Words.\n" * 6000, "```sh\nmake\n"], ids=["long", "an open fence"])
def test_the_pointer_goes_first_where_the_end_would_not_be_read(repo, theirs):
    repo.write({"AGENTS.md": theirs})
    wire(repo, "cursor")
    assert repo.read("AGENTS.md").endswith(theirs)
    assert "moh recall" in repo.read("AGENTS.md")


def test_files_that_the_user_wrote_or_edited_are_left_alone(repo):
    repo.write({".claude/commands/retro.md": "Our own retro.\n"})
    wire(repo, "claude")
    edited = "Be terse.\n" + repo.read(".claude/skills/moh/SKILL.md")
    repo.write({".claude/skills/moh/SKILL.md": edited})
    assert sum("is yours" in note for note in wire(repo, "claude").notes) == 2
    unwire(repo)
    assert repo.read(".claude/commands/retro.md") == "Our own retro.\n"
    assert repo.read(".claude/skills/moh/SKILL.md") == edited


def test_an_unedited_file_from_an_older_moh_is_renewed(repo, monkeypatch):
    with monkeypatch.context() as older:
        older.setattr("moh.clients.install.template", lambda name: "Old words.\n")
        wire(repo, "codex")
    wire(repo, "codex")
    assert "moh remember" in repo.read(".agents/skills/moh/SKILL.md")


@pytest.mark.parametrize(
    ("signs", "wired"),
    [({}, set()), ({"GEMINI.md": "x"}, {".gemini", ".agents", "GEMINI.md", "AGENTS.md"}),
     ({".cursorrules": "x"}, {".cursor", ".agents", "AGENTS.md"}), ({".clinerules": "x"}, {"AGENTS.md"})],
)  # fmt: skip
def test_with_no_name_the_agents_in_use_are_wired(repo, signs, wired):
    repo.write(signs)
    assert {file.file.split("/")[0] for file in wire(repo).files} == wired


def test_an_agent_that_has_had_a_conversation_here_is_in_use(repo, home):
    log = (LOGS / "codex.jsonl").read_text().replace("/home/dev/shop", repo.path.as_posix())
    Repo(home).write({".codex/sessions/2026/rollout-1.jsonl": log})
    assert ".codex/hooks.json" in [file.file for file in wire(repo).files]


def test_the_mcp_server_is_registered_only_on_request(repo):
    wire(repo, *ALL)
    assert "mcp" not in repo.status() + repo.read(".codex/config.toml") + repo.read(".gemini/settings.json")
    wire(repo, *ALL, mcp=True)
    server = {"moh": {"command": "moh", "args": ["mcp"]}}
    assert settings(repo, ".mcp.json")["mcpServers"] == server
    assert settings(repo, ".gemini/settings.json")["mcpServers"] == server
    assert tomllib.loads(repo.read(".codex/config.toml"))["mcp_servers"] == server
    assert settings(repo, "opencode.json")["mcp"]["moh"]["command"] == ["moh", "mcp"]


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        (".claude/settings.json", '{\n"a": }', "settings.json:2: not valid JSON"),
        (".claude/settings.json", '{"hooks": []}', "hooks must be an object"),
        (".claude/settings.json", '{"permissions": {"allow": "x"}}', "permissions.allow must be a list"),
        (".codex/config.toml", "a = ", "config.toml: not valid TOML"),
        (".codex/config.toml", "sandbox_workspace_write = 1", "wrong type"),
    ],
)
def test_settings_that_cannot_be_merged_are_named_and_left_while_the_rest_is_wired(
    repo, file, text, complaint
):
    repo.write({file: text})
    assert complaint in wire(repo, *ALL).failures[0]
    assert repo.read(file) == text
    assert "moh hook" in repo.read(".gemini/settings.json")


def test_an_unknown_agent_is_refused_with_the_choices(repo):
    with pytest.raises(MohError, match="choose from claude, codex"):
        wire(repo, "cluade")


def test_a_link_out_of_the_project_is_not_followed_and_does_not_stop_unwiring(repo, home):
    wire(repo, "codex")
    (repo.path / ".claude").symlink_to(home)
    assert "links out" in wire(repo, "claude").failures[0]
    unwire(repo)
    assert repo.status() == "?? .claude\n"
