"""Commands that speak of the same file agree about it."""

import pytest

from moh.base.project import Project
from moh.guardrails.hooks.files import LEFTHOOK
from moh.instructions.files import instruction_files, is_borrowed


def job(command):
    return {".github/workflows/ci.yml": f"on: push\njobs:\n  a:\n    steps:\n      - run: {command}\n"}


def stale_instructions(repo):
    findings = repo.json("retro")["findings"]
    return [line for f in findings if f["category"] == "stale-instruction" for line in f["evidence"]]


@pytest.mark.parametrize(
    ("include", "task"),
    [
        ("qa.yml", "qa:lint"),
        ("{taskfile: qa.yml}", "qa:lint"),
        ("\n    taskfile: qa.yml\n    aliases: [q]", "q:lint"),
        ("\n    taskfile: qa.yml\n    flatten: true", "lint"),
    ],
)
def test_a_task_that_is_traced_through_an_include_is_not_gone(new_repo, include, task):
    repo = new_repo({
        "Taskfile.yml": f"includes:\n  qa: {include}\n",
        "qa.yml": "tasks:\n  lint:\n    cmds: [ruff check .]\n",
        "AGENTS.md": f"Run `task {task}`.\n\nSeed with `task db:seed`.\n",
        **job(f"task {task}"),
    })  # fmt: skip
    assert repo.json("guardrails")["checks"]["lint"]["ci"] is True
    assert stale_instructions(repo) == ["AGENTS.md:3: there is no task `db:seed`"]


def test_a_make_target_is_gone_only_when_no_makefile_in_reach_may_have_it(new_repo):
    repo = new_repo({
        "Makefile": "lint:\n\truff check .\nglaze:\n\techo hi\n",
        "docs/Makefile": "html:\n\tx\n",
        ".agents/NOTES.md": "Run `make lint`\n\nRun `make glaze`\n\nRun `make html`\n",
    })  # fmt: skip
    repo.write(
        {"Makefile": "lint \\\n  style:\n\truff check .\n", "docs/Makefile": "%:\n\tsphinx-build -M $@\n"}
    )
    repo.commit()
    (problem,) = repo.json("check")["problems"]
    assert "make target `glaze` was removed" in problem["message"]


@pytest.mark.parametrize("name", [name for name in LEFTHOOK if name.endswith(".jsonc")])
def test_every_lefthook_config_that_init_knows_is_traced(new_repo, name):
    config = '// ours\n{"pre-commit": {"commands": {"l": {"run": "eslint ."}}}}'
    assert new_repo({name: config}).json("guardrails")["checks"]["lint"]["hook"] is True


def test_retro_reads_the_instruction_files_that_review_watches(new_repo):
    own = [".cursor/rules/a.mdc", ".rules", "web/QWEN.md"]
    borrowed = [".cache/AGENTS.md", "templates/.claude/rules/a.md"]
    files = {
        n: f"Run `npm run kiln` {len(n)} times.\n" for n in [*own, *borrowed, "README.md", "udev/.rules"]
    }
    assert [name for name in instruction_files(list(files)) if is_borrowed(name)] == borrowed
    found = stale_instructions(new_repo({**files, "package.json": "{}"}))
    assert sorted(line.partition(":")[0] for line in found) == own


def test_check_and_retro_share_one_cache_of_history(new_repo):
    repo = new_repo({"AGENTS.md": "Run a/x.sh\n", ".agents/NOTES.md": "Run a/x.sh\n"})
    repo.moh("check")
    repo.moh("retro")
    assert len(list(Project(repo.path).private_folder("cache").parent.rglob("removals.json"))) == 1
