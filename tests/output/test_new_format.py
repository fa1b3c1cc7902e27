"""A format that moh has never heard of needs one function and one line, and every command prints it."""

import pytest

from moh.cli.app import BY_TASK
from moh.output.formats.registry import FORMATS
from tests.retro.stories import UNGUARDED

RUNS = {
    ("check",): (0, "check: broken-pointer in .agents/memory/MEMORY.md\n"),
    ("review", "HEAD~"): (0, "review: rule-added in AGENTS.md\n"),
    ("retro",): (0, "retro: missing-guardrail in package.json\n"),
    ("retro", "--check"): (1, "retro: missing-guardrail in package.json\n"),
}


def write(report):
    for diagnostic in report.diagnostics:
        assert diagnostic.rule in report.rules
        print(f"{report.command}: {diagnostic.rule} in {diagnostic.file}")


@pytest.mark.parametrize("args", RUNS, ids=" ".join)
def test_a_new_format_works_in_each_command(new_repo, monkeypatch, args):
    repo = new_repo({**UNGUARDED, ".agents/memory/MEMORY.md": "- [Carts](carts.md)\n"})
    repo.commit({"AGENTS.md": "- Prefer early returns.\n"})
    refused = repo.moh(*args, "--format", "toy")
    assert (refused.code, "'toy' is not one of 'text'" in refused.err) == (2, True)
    monkeypatch.setitem(FORMATS, "toy", write)
    assert repo.moh(*args, "--format", "toy")[:2] == RUNS[args]


def test_those_are_all_the_commands_with_a_format(new_repo):
    repo = new_repo()
    names = [name for names in BY_TASK.values() for name in names]
    with_format = {name for name in names if "--format" in repo.moh(name, "--help").out}
    assert with_format == {args[0] for args in RUNS}
