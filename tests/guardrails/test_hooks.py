# ruff: noqa: E501
import json

import pytest

from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.engine.tracer import trace
from tests.guardrails.rig import package, verdicts
from tests.support import Repo

PRE_COMMIT = ".pre-commit-config.yaml"
STAGED = {".husky/pre-commit": "npx lint-staged\n"}


def manifest(**keys):
    return {"package.json": json.dumps({key.replace("_", "-"): value for key, value in keys.items()})}


def husky_4(version):
    return manifest(husky={"hooks": {"pre-commit": "xo"}}, devDependencies={"husky": version})


CASES = [
    ({PRE_COMMIT: "repos:\n- hooks: [{id: ruff-check}, {id: black}, {id: name-tests-test}]\n"}, "lint format"),
    ({PRE_COMMIT: "repos:\n- hooks: [{id: a, entry: pytest, stages: [pre-push]}]\n"}, "test"),
    ({PRE_COMMIT: "repos:\n- hooks: [{id: mypy, stages: [manual]}]\n"}, ""),
    ({PRE_COMMIT: "repos:\n- hooks: [{id: ruff, args: [--exit-zero]}]\n"}, ""),
    ({PRE_COMMIT: "repos:\n- hooks: [{id: moh-check}, {id: lint-memory, entry: moh check --staged}]\n"}, ""),
    ({"prek.toml": '[[repos]]\nhooks = [{ id = "mypy" }]\n'}, "typecheck"),
    ({".husky/pre-commit": "npm test\necho done\n"} | package(test="jest"), "test"),
    ({".husky/commit-msg": "npm test\n"} | package(test="jest"), ""),
    (STAGED | manifest(lint_staged={"*.js": ["eslint --fix", "prettier --write"]}), "lint format"),
    (STAGED | {".lintstagedrc": "'*.py': black\n"}, "format"),
    (STAGED | {"lint-staged.config.js": "export default {'*.ts': (f) => `tsc ${f}`} // 'xo'"}, "typecheck"),
    (manifest(lint_staged={"*.js": "eslint"}), ""),
    (manifest(simple_git_hooks={"pre-push": "ava"}), "test"),
    ({".simple-git-hooks.cjs": "module.exports = {'pre-commit': 'xo', 'post-merge': 'ava'}"}, "lint"),
    (husky_4("^4.3.0"), "lint"),
    (husky_4("^9.1.0"), ""),
    (manifest(scripts={"precommit": "xo"}, devDependencies={"husky": "^0.14.3"}), "lint"),
    (manifest(scripts={"precommit": "xo"}, devDependencies={"husky": "^9.1.0"}), ""),
    ({"lefthook.yml": "pre-push:\n  commands:\n    a: {run: 'xo {all_files}'}\n    b: {run: ava, skip: true}"}, "lint"),
    ({"lefthook.yml": "pre-commit:\n  jobs:\n  - group: {jobs: [{run: tsc}]}\n"}, "typecheck"),
    ({".githooks/pre-commit": "#!/bin/sh\ncargo fmt\ncargo clippy\ncargo test\n"}, "test format"),
    ({"scripts/pre-commit": "#!/bin/sh\ncargo test\n"}, "test?"),
    ({".overcommit.yml": "PreCommit:\n  RuboCop: {enabled: true}\n"}, "lint"),
    ({"grumphp.yml": "grumphp:\n  tasks:\n    phpstan: ~\n"}, "typecheck"),
]  # fmt: skip


@pytest.mark.parametrize(("files", "expected"), CASES)
def test_a_hook_counts_for_what_it_runs_before_a_commit_or_push(files, expected):
    assert verdicts(files, "hook") == expected


@pytest.mark.parametrize("folder", [".git/hooks", "../shared-hooks"])
def test_an_installed_hook_counts_only_where_this_clone_is_asked_about(tmp_path, folder):
    repo = Repo.create(tmp_path / "repo", package(test="jest"))
    repo.git("config", "core.hooksPath", folder)
    repo.write({f"{folder}/pre-push": "#!/bin/sh\nnpm test\n"})
    (repo.path / folder / "pre-push").chmod(0o755)

    assert repo.json("guardrails")["checks"]["test"]["hook"] is True
    assert trace(Tree.working(Git(repo.path))).checks["test"].hook is False
    assert repo.json("guardrails", "--rev", "HEAD")["checks"]["test"]["hook"] is False


@pytest.mark.parametrize("manager", ["pre-commit", "lefthook"])
def test_a_managers_own_shim_raises_no_doubt(new_repo, manager):
    repo = new_repo(package(test="jest") | {PRE_COMMIT: "repos: []\n", "lefthook.yml": "pre-commit: {}\n"})
    assert repo.run(manager, "install").code == 0
    assert (repo.path / ".git/hooks/pre-commit").exists()
    assert repo.json("guardrails")["checks"]["test"]["hook"] is False
