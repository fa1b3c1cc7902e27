import sys

import pytest

from moh.base.project import Project

TOPIC = ".agents/memory/project-conventions.md"
FACTS = (
    "- See [the guide](../../docs/guide.md)\n"
    '- Use pnpm (2026-01-02; paths `src/**`; replaces 3f9a1c2 "Use npm")\n'
    "- Herons nest in May\n- Herons nest in May\n"
)


@pytest.fixture
def repo(new_repo):
    repo = new_repo({TOPIC: FACTS, "docs/guide.md": "A guide\n", "src/a.py": "", "AGENTS.md": "- Be kind\n"})
    repo.moh("check", "--staged")
    return repo


@pytest.mark.parametrize(
    "change",
    [
        {"src/a.py": "a = 1\n"},
        {TOPIC: FACTS + "<<<<<<< ours\n"},
        {".agents/memory/new/a.md": "<<<<<<< ours\n"},
        {"AGENTS.md": "- Never use pnpm\n"},
        {"docs/guide.md": None},
    ],
)
def test_what_an_earlier_commit_worked_out_never_changes_the_answer(repo, change):
    before = repo.json("check", "--staged")
    for name, text in change.items():
        repo.write({name: text}) if text else (repo.path / name).unlink()
    repo.git("add", "-A")
    after = repo.json("check", "--staged")
    (Project(repo.path).home / "cache" / "standing.json").unlink()
    assert after == repo.json("check", "--staged") != before


def test_an_unrelated_commit_neither_parses_memory_nor_loads_a_library(repo):
    repo.write({"other.py": "a = 1\n"})
    repo.git("add", "-A")
    heavy = "{'git', 'typer', 'rich', 'moh.lint.relations'} & set(sys.modules)"
    code = f"import sys; from moh.__main__ import run; print(run(['check', '--staged']), {heavy})"
    assert repo.run(sys.executable, "-c", code).out == "0 set()\n"
