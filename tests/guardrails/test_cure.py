# ruff: noqa: E501
import json
import shutil

import pytest
from pre_commit.clientlib import load_config

from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.engine.tracer import trace
from moh.guardrails.patch.propose import patch
from tests.guardrails.rig import package, workflow

NODE = package(lint="eslint .", format="prettier --write .")
PRE_COMMIT = ".pre-commit-config.yaml"


def cure(repo, where):
    """Apply the patch for every check that is defined, see that it holds, and give the one changed file."""
    tree = Tree.working(Git(repo.path))
    kinds = [kind for kind, check in trace(tree).checks.items() if check.defined]
    (repo.path / ".git/cure").write_bytes(patch(tree, trace(tree), kinds, where).encode())
    repo.git("apply", "--index", ".git/cure")
    after = trace(Tree.working(Git(repo.path)))
    assert {getattr(after.checks[kind], where) for kind in kinds} == {True}
    _, removed, file = repo.git("diff", "--cached", "--numstat").split()
    return file, int(removed)


STACKS = [
    (NODE | {"package-lock.json": "{}"}, ["npm ci", "npm run lint", "npx prettier . --check"]),
    ({"Makefile": "fmt:\n\tgolines -w .\n"}, ["make fmt", "git diff --exit-code"]),
    (package("web", test="vitest") | {"web/pnpm-lock.yaml": ""}, ["pnpm install", "working-directory: web"]),
    ({"go.mod": "", "a_test.go": "package a"}, ["go-version-file: go.mod"]),
    (NODE | {".github/workflows/a.yml": "on: release\nenv:\n  node-version: 22\n"}, ['node-version: "22"']),
    ({"package.json": '{"packageManager": "pnpm@10", "scripts": {"lint": "xo"}}'}, ["--force corepack && corepack enable"]),
    ({"Makefile": "lint:\n\tuvx ruff check --fix\n"}, ["pip install uv", "run: uvx ruff check ."]),
    ({"Makefile": "test:\n\tpytest\n", "uv.lock": ""}, ["uv sync --all-extras", "uv run make test"]),
    ({"mypy.ini": "", "requirements.txt": ""}, ["pip install -r requirements.txt", "pip install mypy"]),
    ({PRE_COMMIT: "repos:\n- hooks: [{id: black}]\n"}, ["pip install pre-commit", "pre-commit run black"]),
    ({"justfile": "fmt:\n  gofmt -l .\nt:\n  go test\n", ".rubocop.yml": "", "Gemfile": ""}, ["setup-go", "bundle exec rubocop"]),
    ({"build.gradle": "", "gradlew": "", "src/test/AppTest.java": "@Test"}, ["setup-java", "./gradlew test"]),
]  # fmt: skip


@pytest.mark.parametrize(("files", "expected"), STACKS)
def test_a_new_workflow_uses_the_repositorys_own_commands(new_repo, files, expected):
    repo = new_repo(files)
    file, _ = cure(repo, "ci")
    assert [text for text in expected if text not in repo.read(file)] == []
    if not shutil.which("actionlint"):
        pytest.skip("actionlint is not installed")
    assert repo.run("actionlint", file) == (0, "", "")


def test_a_new_workflow_takes_a_free_name_and_keeps_pinned_actions(new_repo):
    pin = f"actions/checkout@{'a1' * 20}"
    old = {".github/workflows/lint-format.yml": next(iter(workflow({"uses": pin}).values()))}
    repo = new_repo(NODE | old)
    assert cure(repo, "ci") == (".github/workflows/lint-format-2.yml", 0)
    assert pin in repo.read(".github/workflows/lint-format-2.yml")


CI_FILES = {
    ".gitlab-ci.yml": "\ufeff# Ours\r\nstages: [build]\r\nbuild:\r\n  stage: build\r\n  script: [echo]\r\n",
    ".circleci/config.yml": "version: 2.1\njobs:\n    build:\n        steps: [checkout]  # Ours\n",
    "azure-pipelines.yml": "steps:\n- script: echo\n# Ours\npool: default\n",
    "bitbucket-pipelines.yml": "pipelines:\n  tags:\n    v*: []\n",
    ".travis.yml": "language: node_js\nscript: echo\n",
    "Jenkinsfile": "pipeline {\n  triggers { githubPush() }\n  stages {\n  }\n}\n",
}


@pytest.mark.parametrize("file", CI_FILES)
def test_a_job_is_added_to_the_ci_system_in_use_and_no_line_changes(new_repo, file):
    assert cure(new_repo(NODE | {file: CI_FILES[file]}), "ci") == (file, 0)


def test_a_gitlab_pipeline_for_tags_is_opened_to_the_new_job_alone(new_repo):
    tags_only = (
        "workflow:\n  rules:\n    - if: $CI_COMMIT_TAG\n    - when: never\nship:\n  script: [deploy]\n"
    )
    repo = new_repo(NODE | {".gitlab-ci.yml": tags_only})
    assert cure(repo, "ci") == (".gitlab-ci.yml", 0)
    assert "[deploy]\n  except: [merge_requests]\n" in repo.read(".gitlab-ci.yml")


@pytest.mark.parametrize("action", ["super-linter/super-linter@v7", "oxsecurity/megalinter@v8"])
@pytest.mark.parametrize("where", ["hook", "ci"])
def test_a_check_that_exists_only_as_an_action_has_a_patch(new_repo, action, where):
    _, removed = cure(new_repo(workflow({"uses": action}, on="workflow_dispatch")), where)
    assert removed == 0


def test_with_no_ci_the_remotes_host_decides(new_repo):
    repo = new_repo(NODE)
    repo.git("remote", "add", "origin", "git@gitlab.example.com:team/app.git")
    assert cure(repo, "ci") == (".gitlab-ci.yml", 0)


@pytest.mark.parametrize(
    ("files", "file", "removed"),
    [
        ({}, ".githooks/pre-commit", 0),
        ({"pyproject.toml": ""}, PRE_COMMIT, 0),
        ({"pyproject.toml": "", "src/lib.rs": ""}, ".githooks/pre-commit", 0),
        ({"web/.githooks/pre-commit": "echo\n"}, ".githooks/pre-commit", 0),
        ({".overcommit.yml": "PreCommit:\n  Other:\n    enabled: false\n"}, ".overcommit.yml", 0),
        ({PRE_COMMIT: "repos:\n-   repo: meta  # Ours\n    hooks:\n    -   id: identity\nfail_fast: true"}, PRE_COMMIT, 0),
        ({PRE_COMMIT: "default_stages: [manual]\nrepos: []\n"}, PRE_COMMIT, 1),
        ({"prek.toml": '[[repos]]\nrepo = "builtin"  # Ours\n'}, "prek.toml", 0),
        (package(lint="xo", prepare="husky"), ".husky/pre-commit", 0),
        ({".husky/commit-msg": "commitlint\n"}, ".husky/pre-commit", 0),
        ({".husky/pre-commit": "# Ours\ncd docs\nexit 0\n"}, ".husky/pre-commit", 0),
        ({"lefthook.yml": "pre-commit:\n  jobs:\n    - run: echo\n"}, "lefthook.yml", 0),
        ({"lefthook.yml": "commit-msg:\n  commands: {}\n"}, "lefthook.yml", 0),
        ({"lefthook.toml": "# Ours\n"}, "lefthook.toml", 0),
        ({".simple-git-hooks.json": json.dumps({"pre-commit": "a || true"})}, ".simple-git-hooks.json", 1),
        ({".simple-git-hooks.json": json.dumps({"pre-push": "a"}, indent=2)}, ".simple-git-hooks.json", 0),
        ({".githooks/pre-commit": "#!/bin/sh\necho done\n"}, ".githooks/pre-commit", 0),
    ],
)  # fmt: skip
def test_a_hook_is_added_to_the_manager_in_use(new_repo, files, file, removed):
    repo = new_repo(NODE | package("web", test="ava") | files)
    assert cure(repo, "hook") == (file, removed)
    if file == PRE_COMMIT:
        assert load_config(str(repo.path / file))["repos"][-1]["repo"] == "local"


def test_the_new_hook_stops_a_real_commit(new_repo):
    failing = "import unittest\nclass T(unittest.TestCase):\n    def test_it(self): self.fail()\n"
    repo = new_repo({"api/test.sh": "cd api && python -m unittest\n", "api/test_it.py": failing})
    cure(repo, "hook")
    assert repo.run("pre-commit", "validate-config", PRE_COMMIT).code == 0
    assert repo.run("pre-commit", "install").code == 0
    assert "FAILED (failures=1)" in repo.run("git", "commit", "-m", "Add the hook").err


@pytest.mark.parametrize(
    "files",
    [{PRE_COMMIT: "repos: [{repo: meta, hooks: [{id: identity}]}]\n"}, {"hk.pkl": ""}, {"grumphp.yml": ""}, {"devenv.nix": "git-hooks.hooks = {};"}],
)  # fmt: skip
def test_no_second_hook_manager_is_brought_in(new_repo, files):
    tree = Tree.working(Git(new_repo(NODE | files).path))
    assert patch(tree, trace(tree), ["lint"], "hook") == ""


def test_a_new_workflow_follows_the_triggers_and_actions_of_the_others(new_repo):
    on = {"push": {"branches": ["trunk"]}, "pull_request": None}
    repo = new_repo({"ruff.toml": "", "uv.lock": ""} | workflow({"uses": "astral-sh/setup-uv@v7"}, on=on))
    text = repo.read(cure(repo, "ci")[0])
    assert "      - trunk\n  pull_request:\n" in text
    assert "uses: astral-sh/setup-uv@v7" in text
    assert "pip install" not in text


def test_a_project_without_python_gets_a_hook_that_needs_none(new_repo):
    repo = new_repo(package("web", lint="eslint .") | {"web/app.js": "", "api/main.go": ""})
    assert cure(repo, "hook") == (".githooks/pre-commit", 0)
