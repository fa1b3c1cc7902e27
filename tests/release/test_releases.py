"""Whatever a release offered or stored still works.

Each folder in samples/ was written by record.py from a release. It may gain lines, and never lose or change
one: when a test here fails, mend moh. New commands, flags, keys and members need no entry to pass.
"""

import json
import shutil
from pathlib import Path

import pytest

from tests.release import surface

SAMPLES = sorted((Path(__file__).parent / "samples").iterdir())
SETTINGS = {
    "claude": ".claude/settings.json",
    "codex": ".codex/hooks.json",
    "gemini": ".gemini/settings.json",
}
OPENCODE = """
const { Moh } = await import("./plugin.mjs");
const hooks = await Moh({ client: { tui: { showToast: async () => {} } }, directory: process.cwd() });
const system = [];
await hooks["chat.message"]({ sessionID: "new" }, { message: {}, parts: [{ type: "text", text: "Hello" }] });
await hooks["experimental.chat.system.transform"]({ sessionID: "new" }, { system });
console.log(system.join());
"""


@pytest.fixture(params=SAMPLES, ids=lambda folder: folder.name)
def sample(request):
    return request.param


@pytest.fixture
def stored(sample, tmp_path, home):
    return surface.restore(sample, tmp_path / "shop", home / ".moh")


def recorded(file):
    lines = file.read_text(encoding="utf-8").splitlines()
    assert lines
    return lines


def assert_kept(file, offered):
    today = set(offered)
    lost = [line for line in recorded(file) if line not in today]
    assert not lost, "\n".join([f"Lost since {file.parent.name}:", *lost])


def run_hook(repo, client, event, session="new", **details):
    """Run the command that the release installed for an event, and return the context that it gives."""
    command = json.loads(repo.read(SETTINGS[client]))["hooks"][event][0]["hooks"][0]["command"]
    payload = {"session_id": session, "cwd": str(repo.path), "hook_event_name": event, **details}
    answer = json.loads(repo.run("sh", "-c", command, stdin=json.dumps(payload)).out or "{}")
    return answer.get("hookSpecificOutput", {}).get("additionalContext", "")


def test_commands_and_flags(sample, repo):
    commands = [line for line in recorded(sample / "flags.txt") if " -" not in line]
    assert_kept(sample / "flags.txt", surface.flags(repo, commands))


def test_exit_codes_and_json_keys(sample, stored):
    assert_kept(sample / "answers.txt", surface.answers(stored, recorded(sample / "calls.txt")))


def test_exported_names_and_their_members(sample, stored):
    assert_kept(sample / "python.txt", surface.python_names(stored))


def test_mcp_tools(sample, repo):
    assert_kept(sample / "mcp.txt", surface.mcp_tools(repo))


def test_stored_data_opens_whole(sample, stored):
    findings = {line.split()[1] for line in recorded(sample / "contents.txt") if line.startswith("finding ")}
    assert_kept(sample / "contents.txt", surface.contents(stored, findings))


@pytest.mark.parametrize("client", SETTINGS)
def test_installed_hooks_bring_memory(stored, client):
    event = "BeforeAgent" if client == "gemini" else "UserPromptSubmit"
    opening = run_hook(stored, client, "SessionStart", source="startup")
    opening += run_hook(stored, client, event, prompt="Hello")  # Gemini CLI takes no context before this.
    assert "Use pnpm, not bun" in opening
    stored.json("remember", "Herons nest beside the weir")
    assert "beside the weir" in run_hook(stored, client, event, prompt="Where do the herons nest?")


def test_a_stored_session_is_not_told_a_fact_twice(stored):
    prompt = "Are invoices immutable once sent?"
    assert "Invoices" in run_hook(stored, "claude", "UserPromptSubmit", prompt=prompt)
    assert "Invoices" not in run_hook(stored, "claude", "UserPromptSubmit", "earlier", prompt=prompt)


@pytest.mark.skipif(not shutil.which("node"), reason="the plugin needs Node.js")
def test_installed_opencode_plugin_brings_memory(stored):
    (plugin,) = stored.path.glob(".opencode/plugin*/*")
    stored.write({"plugin.mjs": plugin.read_bytes(), "drive.mjs": OPENCODE})
    assert "Use pnpm, not bun" in stored.run("node", "drive.mjs").out


def test_installed_git_hook_stops_a_secret(stored):
    stored.commit({".agents/memory/kilns.md": "- Kilns cool overnight\n"})
    stored.write(
        {".agents/memory/kilns.md": "- The token is ghp_" + "aB3dE6gH9jK2mN5pQ8sT1vW4yZ7bC0eF3hJ6\n"}
    )
    done = stored.run("git", "commit", "-am", "Leak")
    assert done.code == 1
    assert "kilns.md" in done.out + done.err
