"""Which client loads which file by itself. tests/clients/test_real_instructions.py asks the clients."""

import pytest

from moh.base.project import Project
from moh.instructions.listing import known_instructions

GEMINI_SETTINGS = ".gemini/settings.json"


def loaders(repo, name, started_in=""):
    [file] = (file for file in known_instructions(Project(repo.path), near=None) if file.name == name)
    clients = ("claude", "codex", "gemini", "opencode")
    return " ".join(client for client in clients if file.is_loaded(client, started_in))


def with_files(new_repo, *names):
    return new_repo({name: f"- A rule from {name}\n" for name in names})


@pytest.mark.parametrize(
    ("name", "beside", "expected"),
    [
        ("AGENTS.md", "", "claude codex opencode"),
        ("AGENTS.md", "CLAUDE.md", "codex opencode"),
        ("AGENTS.md", "AGENTS.override.md", "claude opencode"),
        ("CLAUDE.md", "", "claude opencode"),
        ("CLAUDE.md", "AGENTS.md", "claude"),
        ("api/AGENTS.md", "AGENTS.md", "claude opencode"),
        ("api/AGENTS.md", "api/CLAUDE.md", "opencode"),
        ("api/AGENTS.md", "CLAUDE.md", "opencode"),
        ("api/AGENTS.md", ".claude/CLAUDE.md", "opencode"),
        ("api/CLAUDE.md", "AGENTS.md", "claude opencode"),
        ("api/CLAUDE.md", "api/AGENTS.md", "claude"),
        ("api/GEMINI.md", "", "gemini"),
        ("api/.claude/rules/style.md", "", "claude"),
        (".cursorrules", "", ""),
    ],
)
def test_who_loads_a_file_depends_on_the_files_beside_it(new_repo, name, beside, expected):
    assert loaders(with_files(new_repo, name, *beside.split()), name) == expected


def test_codex_loads_a_nested_file_only_when_it_starts_at_or_below_it(new_repo):
    repo = with_files(new_repo, "api/AGENTS.md")
    folders = ("", "api", "api/v2", "apis", "web")
    assert [at for at in folders if "codex" in loaders(repo, "api/AGENTS.md", at)] == ["api", "api/v2"]
    repo.write({"api/AGENTS.override.md": "- Mine\n"})
    assert "codex" not in loaders(repo, "api/AGENTS.md", "api")


@pytest.mark.parametrize(
    ("settings", "loads"),
    [
        ('{"context": {"fileName": "AGENTS.md"}}', True),
        ('// Ours\n{"context": {"fileName": ["GEMINI.md", "AGENTS.md"]}}', True),
        ('{"context": {"fileName": 3}}', False),
        ("{", False),
    ],
)
def test_gemini_loads_the_files_that_its_settings_name(new_repo, settings, loads):
    repo = with_files(new_repo, "api/AGENTS.md")
    assert "gemini" not in loaders(repo, "api/AGENTS.md")
    repo.write({GEMINI_SETTINGS: settings})
    assert ("gemini" in loaders(repo, "api/AGENTS.md")) == loads
