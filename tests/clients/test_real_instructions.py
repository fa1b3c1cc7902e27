"""Holds moh's table of instruction files to what the real clients load by themselves, with no hooks."""

import json

import pytest

from moh.git.view import DiskView
from moh.instructions.finder import find_instructions
from tests.clients.drivers import DRIVERS

pytestmark = pytest.mark.agents

FOLDERS = ("all", "agents", "claude")
NESTED = (
    *(
        "all/AGENTS.md",
        "all/CLAUDE.md",
        "all/GEMINI.md",
        "all/.claude/CLAUDE.md",
        "all/.claude/rules/plain.md",
    ),
    *("agents/AGENTS.md", "claude/CLAUDE.md"),
)
OTHERS = (
    *(".claude/rules/plain.md", ".cursorrules", ".github/copilot-instructions.md", ".clinerules/plain.md"),
    *("QWEN.md", "CODING_STANDARDS.md", ".qwen/rules/plain.md"),
    *("all/QWEN.md", "all/.github/copilot-instructions.md"),
)
FRONT_MATTER = {
    ".claude/rules/scoped.md": 'paths: ["all/**"]',
    ".cursor/rules/scoped.mdc": "globs: all/**",
    ".qwen/rules/scoped.md": 'paths: ["all/**"]',
    ".github/instructions/scoped.instructions.md": 'applyTo: "all/**"',
    ".github/instructions/always.instructions.md": 'applyTo: "**"',
    ".cursor/rules/always.mdc": "alwaysApply: true",
}
EVERY_NAME = "AGENTS.md CLAUDE.md GEMINI.md"


def marker(name):
    return f"Rule of [{name}]"


def files_with(at_root):
    """Each file holds its own marker, and each named for an agent imports another that does."""
    files = {f"{folder}/code.js": "\n" for folder in FOLDERS}
    files |= {name: f"---\n{fields}\n---\n{marker(name)}\n" for name, fields in FRONT_MATTER.items()}
    for name in (*at_root.split(), *NESTED, *OTHERS):
        files[name] = f"{marker(name)}\n"
        if (base := name.rpartition("/")[2]) in EVERY_NAME.split():
            files[name] += f"\n@./{base}.more.md\n"
            files[f"{name}.more.md"] = marker(f"{name}.more.md")
    return files


def check_the_table(client, folder=""):
    reads = [client.read(f"{name}/code.js") for name in ([folder] if folder else FOLDERS)]
    first, *_, last = client.play("Look around.", *reads, folder=folder or ".")
    files = find_instructions(DiskView(client.repo.path))
    loaded = {file.name for file in files if marker(file.name) in last}
    assert loaded == {file.name for file in files if file.is_loaded(client.name, folder)}
    if not folder:
        at_start = {file.name for file in files if file.loaded_by.get(client.name) == "start"}
        assert {name for name in loaded if marker(name) in first} == at_start


@pytest.mark.parametrize(
    ("name", "at_root"),
    [
        *((name, EVERY_NAME) for name in DRIVERS),
        ("claude", "AGENTS.md"),
        ("claude", "AGENTS.md .claude/CLAUDE.md"),
        ("codex", "AGENTS.md AGENTS.override.md"),
        ("opencode", "CLAUDE.md"),
    ],
)
def test_the_table_says_what_a_client_loads(new_repo, model, name, at_root):
    check_the_table(DRIVERS[name](new_repo(files_with(at_root)), model))


def test_codex_loads_the_file_of_the_folder_that_it_starts_in(new_repo, model):
    check_the_table(DRIVERS["codex"](new_repo(files_with(EVERY_NAME)), model), "agents")


def test_gemini_loads_what_its_settings_name(new_repo, model):
    settings = {".gemini/settings.json": json.dumps({"context": {"fileName": "AGENTS.md"}})}
    check_the_table(DRIVERS["gemini"](new_repo(files_with(EVERY_NAME) | settings), model))
