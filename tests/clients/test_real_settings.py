"""`doctor` complains of a setting exactly where the real client loses memory or AGENTS.md for it."""

import json
from pathlib import Path

import pytest

from moh.base.project import Project
from moh.clients.registry import clients
from tests.clients.drivers import DRIVERS
from tests.support import Repo

pytestmark = pytest.mark.agents

FACT = "Always use bun instead of npm"
POINTER = "What this team has learned"
CLAUDES = (".claude/settings.json", ".claude/settings.local.json")


def spoil(path, change):
    """Put a text before what a file has, or set keys in its JSON."""
    old = path.read_text() if path.exists() else ""
    path.parent.mkdir(parents=True, exist_ok=True)
    path.write_text(change + old if isinstance(change, str) else json.dumps(json.loads(old or "{}") | change))


@pytest.mark.parametrize(
    ("name", "files", "is_harmed"),
    [
        ("claude", {"~/CLAUDE.md": "Mine.\n"}, True),
        ("claude", {"~/.claude/CLAUDE.md": "Mine.\n"}, False),
        ("claude", {CLAUDES[0]: {"claudeMdExcludes": ["**/AGENTS.md"]}}, True),
        ("claude", {file: {"permissions": {"allow": "Bash"}} for file in CLAUDES}, True),
        ("claude", {file: {"disableAllHooks": "false"} for file in CLAUDES}, True),
        ("codex", {".codex/config.toml": "features.codex_hooks = false\n"}, True),
        ("codex", {".codex/config.toml": "project_doc_max_bytes = 0\n"}, True),
        ("copilot", {CLAUDES[0]: {"disableAllHooks": True}}, True),
        ("copilot", {"~/.copilot/settings.json": {"disableAllHooks": True}}, False),
        ("copilot", {".github/hooks/moh.json": "// Ours.\n"}, True),
        ("copilot", {".github/hooks/moh.json": {"version": 2}}, True),
        ("qwen", {".qwen/settings.json": "// Ours.\n"}, False),
        ("qwen", {".qwen/settings.json": {"context": {"fileName": "QWEN.md"}}}, True),
    ],
)
def test_doctor_and_the_client_agree(home, model, name, files, is_harmed):
    repo = Repo.create(home / "shop")
    repo.moh("init", "--no-git-hook", "--agent", name)
    repo.moh("remember", FACT)
    driver, client = DRIVERS[name](repo, model), clients()[name]
    before = set(client.obstacles(Project(repo.path)))
    for file, change in files.items():
        spoil(repo.path / Path(file).expanduser(), change)
    complaints = {*client.obstacles(Project(repo.path)), *client.rejections(Project(repo.path))} - before
    request = driver.ask("Hello there.")
    assert (bool(complaints), FACT not in request or POINTER not in request) == (is_harmed, is_harmed)
