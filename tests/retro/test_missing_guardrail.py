import json
from datetime import UTC, datetime

import pytest

from moh.base.project import Project
from moh.retro.notices import notice
from tests.guardrails.rig import package, workflow

IN_CI = package(lint="eslint .", check="npm run lint") | workflow("npm run lint")


def findings(repo):
    return json.loads(repo.moh("retro", "--json").out)["findings"]


def test_a_minor_finding_is_folded_and_raises_no_notice(new_repo):
    repo = new_repo(IN_CI)
    [finding] = findings(repo)
    for check in ([], ["--check"]):
        folded = repo.moh("retro", *check).out
        assert "1 minor finding" in folded
        assert finding["summary"] not in folded
        assert finding["summary"] in repo.moh("retro", *check, "--all").out
    assert notice(Project(repo.path), datetime.now(UTC)) is None


def test_a_minor_finding_that_fails_the_check_is_shown(new_repo):
    outcome = new_repo(IN_CI | {"moh.json": '{"retro": {"failOn": 0.4}}'}).moh("retro", "--check")
    assert outcome.code == 1
    assert "no pre-commit hook does" in outcome.out


def test_a_side_packages_script_fails_no_build_and_proposes_no_line(new_repo):
    repo = new_repo(package("web", lint="eslint .") | workflow("pytest"))
    assert repo.moh("retro", "--check").code == 0
    assert [(f["subject"], f["confidence"], f["proposal"]) for f in findings(repo)] == [
        ("unguarded lint", 0.45, None)
    ]


@pytest.mark.parametrize(
    ("file", "text", "is_proposed"),
    [
        ("AGENTS.md", "## Before every commit\n\n```bash\nnpm run lint\n```\n", False),
        ("CLAUDE.md", "Run `npm run check` before you push.\n", False),
        (".github/copilot-instructions.md", "Always run the linter.\n", False),
        ("AGENTS.md", "Do not run `npm run lint`; it is slow.\n", False),
        ("AGENTS.md", "## Never\n\n- `npm run lint`\n", False),
        ("AGENTS.md", "`npm run lint` is for CI.\n", False),
        ("AGENTS.md", "Use bun, not npm.\n", False),
        ("AGENTS.md", "Make sure that `npm run lint` passes.\n", False),
        ("AGENTS.md", "Run `pnpm lint` on every change.\n", False),
        ("AGENTS.md", "Run `npm run lint` for changes in `src/`.\n", False),
        ("AGENTS.md", "提交前运行`npm run lint`\n", False),
        ("AGENTS.md", "Use `just lint` instead of `npm run lint`.\n", False),
        ("AGENTS.md", "Only run `npm run lint` when asked.\n", False),
        ("AGENTS.md", "Skip linting; CI handles it.\n", False),
        ("AGENTS.md", "Do not run eslint.\n", False),
        ("AGENTS.md", "Never run any npm scripts.\n", False),
        ("AGENTS.md", "Do not use npm audit fix.\n", True),
        ("AGENTS.md", "## Commands\n\n- `npm run lint` checks the code.\n", True),
        ("AGENTS.md", "Do not run `npm run lint:fix`.\n", True),
        ("web/AGENTS.md", "Run `npm run lint` before you commit.\n", True),
    ],
)
def test_a_line_neither_repeats_nor_contradicts_the_instructions(new_repo, file, text, is_proposed):
    [finding] = [f for f in findings(new_repo(IN_CI | {file: text})) if f["category"] == "missing-guardrail"]
    assert bool(finding["proposal"]) is is_proposed


def test_a_line_does_not_contradict_shared_memory(new_repo):
    repo = new_repo(IN_CI)
    assert repo.moh("remember", "Never run `npm run lint` locally").code == 0
    assert [finding["proposal"] for finding in findings(repo)] == [None]
    assert "retro apply" not in repo.moh("retro", "--all").out


def test_a_task_that_makes_two_checks_is_proposed_alone(new_repo):
    scripts = package(lint="eslint . && prettier --check .", format="prettier --write .")
    [finding] = findings(new_repo(scripts | workflow("npm run lint")))
    assert finding["proposal"]["line"] == "Run `npm run lint` before you commit."


def test_the_advice_names_no_patch_where_there_is_none(new_repo):
    job = "on: push\njobs:\n  ci:\n    steps: [{run: npx eslint .}]\n"
    repo = new_repo({".github/workflows/ci.yml": job, "grumphp.yml": ""})
    (finding,) = repo.json("retro")["findings"]
    assert finding["advice"] == "Add a hook by hand; moh has no patch that fits."
    assert repo.moh("retro", "show", finding["id"], "--patch").code == 1
