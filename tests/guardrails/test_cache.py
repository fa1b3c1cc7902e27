import random
import warnings

import pytest

from moh.base.errors import held_warnings
from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.cache import cached_trace
from moh.guardrails.engine.tracer import trace
from tests.guardrails.rig import WORKFLOW, package, workflow

FILES = package(test="jest") | workflow("sh ci.sh") | {"ci.sh": "npm test\n", "app.js": "1\n"}
NODE_TEST = 'import "node:test"'


def report(repo, **tools):
    return cached_trace(
        Project(repo.path), Tree.working(Git(repo.path), untracked=True), tools, in_clone=True
    )


def test_an_edit_of_a_file_that_was_not_read_needs_no_trace(new_repo, monkeypatch):
    repo = new_repo(FILES)
    report(repo)
    (repo.path / "app.js").write_text("2\n")
    expected = trace(Tree.working(Git(repo.path)))
    monkeypatch.setattr("moh.guardrails.engine.tracer.trace_repository", None)
    assert report(repo) == expected


def test_each_input_of_a_trace_renews_it(new_repo):
    repo = new_repo(FILES)
    assert report(repo).checks["test"].ci is True
    (repo.path / "ci.sh").write_text("npm tset\n")
    assert report(repo).checks["test"].ci is not True
    (repo.path / ".flake8").write_text("")
    assert report(repo).checks["lint"].defined is True
    assert report(repo, acme="format").checks["format"].defined is True


def test_a_warning_is_given_again(new_repo):
    repo = new_repo({"package.json": "{"})
    for _ in range(2):
        with pytest.warns(match="package.json"):
            report(repo)


@pytest.mark.parametrize(
    ("settings", "runs"),
    [
        ([("event", "pre-commit")], True),
        ([("event", "post-merge"), ("event", "pre-push")], True),
        ([("event", "post-merge")], False),
        ([("event", "pre-commit"), ("event", "")], False),
        ([("event", "pre-commit"), ("enabled", "false")], False),
        ([("event", "pre-commit"), ("enabled", "")], False),
    ],
)
def test_a_hook_in_gits_config_counts_while_it_is_on(new_repo, settings, runs):
    repo = new_repo(FILES)
    assert report(repo).checks["test"].hook is False
    for key, value in [("command", "npm test"), *settings]:
        repo.git("config", "--add", f"hook.unit.tests.{key}", value)
    assert report(repo).checks["test"].hook is runs


def test_git_can_switch_off_every_configured_hook_of_an_event(new_repo):
    repo = new_repo(FILES)
    repo.git("config", "hook.unit.command", "npm test")
    repo.git("config", "hook.unit.event", "pre-commit")
    repo.git("config", "hook.pre-push.enabled", "false")
    assert report(repo).checks["test"].hook is True
    repo.git("config", "hook.pre-commit.enabled", "false")
    assert report(repo).checks["test"].hook is False


def test_new_sources_and_tests_need_no_trace(new_repo, monkeypatch):
    repo = new_repo(FILES | {"app.test.js": NODE_TEST})
    report(repo)
    repo.write(dict.fromkeys(("cart.js", "src/cart.test.js", "src/tax.js"), NODE_TEST))
    (repo.path / "app.js").unlink()
    expected = trace(Tree.working(Git(repo.path), untracked=True))
    monkeypatch.setattr("moh.guardrails.engine.tracer.trace_repository", None)
    assert report(repo) == expected


def test_a_commit_shares_the_report_of_its_checkout(new_repo, monkeypatch):
    repo = new_repo(FILES)
    expected = report(repo)
    monkeypatch.setattr("moh.guardrails.engine.tracer.trace_repository", None)
    assert cached_trace(Project(repo.path), Tree.at(Git(repo.path), "HEAD"), {}) == expected


def test_a_commit_is_asked_only_once(new_repo, monkeypatch):
    repo = new_repo(FILES)
    expected = report(repo)
    cached_trace(Project(repo.path), Tree.at(Git(repo.path), "HEAD"), {})
    monkeypatch.setattr("moh.guardrails.engine.repository.Repository.answer", None)
    assert cached_trace(Project(repo.path), Tree.at(Git(repo.path), "HEAD"), {}) == expected


def test_a_file_that_the_clone_lacked_is_traced_once_it_is_there(new_repo):
    repo = new_repo(FILES)
    blob = repo.git("rev-parse", "HEAD:ci.sh").strip()
    (repo.path / ".git/objects" / blob[:2] / blob[2:]).unlink()

    def tests_in_ci():
        return cached_trace(Project(repo.path), Tree.at(Git(repo.path), "HEAD"), {}).checks["test"].ci

    with warnings.catch_warnings(action="ignore"):
        assert tests_in_ci() is not True
    repo.git("hash-object", "-w", "ci.sh")
    assert tests_in_ci() is True


def test_a_damaged_question_renews_the_trace(new_repo):
    repo = new_repo(FILES)
    expected = report(repo)
    path = Project(repo.path).home / "cache/guardrails.json"
    for damage in ('["gone"]', '["find",1]', '["is_folder"]', "[]", '["first",{}]'):
        path.write_text(path.read_text().replace('"questions": [', f'"questions": [{damage},', 1))
        assert damage in path.read_text()
        assert report(repo) == expected


TEXTS = {
    WORKFLOW: [
        workflow(*steps)[WORKFLOW]
        for steps in (
            ["./ci.sh", "cargo run -p xtask"],
            ["cd web && npm test", "make lint"],
            ["pnpm -r lint", "pytest"],
            ["coverage run tools/check", "mvn verify"],
        )
    ],
    "package.json": [package(lint="eslint .")["package.json"], '{"devDependencies": {"jest": "1"}}', "{"],
    "web/package.json": [package(test="vitest", lint="tsc")["package.json"]],
    "tests/app/package.json": [package(format="prettier -c .")["package.json"]],
    "pnpm-lock.yaml": [""],
    "ci.sh": ["npm run lint\n", "ruff check .\n", "make lint\n"],
    "tools/check": ["#!/bin/sh\nmypy .\n"],
    "Makefile": ["include more.mk\n", "lint:\n\tflake8\n"],
    "more.mk": ["lint:\n\tgo vet ./...\n"],
    ".eslintrc": ["{}", '{"extends": "plugin:prettier/recommended"}'],
    ".husky/pre-commit": ["npm run lint\n"],
    "pyproject.toml": ["", "[tool.mypy]\na = 1\n"],
    "Cargo.toml": [""],
    "pom.xml": ["<project/>"],
    "src/test/ATest.java": ["@Test"],
    "xtask/src/main.rs": ['cmd("cargo clippy")', "#[test]"],
    "tests/test_a.py": ["", "def test_a(): assert 1"],
    "web/a.test.js": ["it()", 'import "node:test"'],
    **{f"src/{name}.{suffix}": [""] for name in "abcd" for suffix in ("py", "js", "rs")},
}


@pytest.mark.parametrize("seed", range(4))
def test_a_cached_report_is_always_the_one_that_a_trace_gives(new_repo, seed):
    dice = random.Random(seed)
    repo = new_repo({name: dice.choice(texts) for name, texts in TEXTS.items() if dice.random() < 0.6})
    git, project, reports = Git(repo.path), Project(repo.path), set()
    for _ in range(60):
        name, chance = dice.choice([*TEXTS, WORKFLOW, WORKFLOW]), dice.random()
        path = repo.path / name
        was_there = path.exists()
        path.unlink(missing_ok=True)
        if chance < 0.1:
            path.parent.mkdir(parents=True, exist_ok=True)
            path.symlink_to(dice.choice(["ci.sh", "../ci.sh", "/nowhere"]))
        elif chance < 0.6 or not was_there:
            repo.write({name: dice.choice(TEXTS[name])})
            path.chmod(dice.choice([0o644, 0o755]))
        repo.git("add", "-A")
        repo.git("commit", "--allow-empty", "-m", "Change a file")
        tree = Tree.working(git) if dice.random() < 0.5 else Tree.at(git, dice.choice(["HEAD", "HEAD~"]))
        with held_warnings() as cached_warnings:
            cached = cached_trace(project, tree, {})
        with held_warnings() as cold_warnings:
            cold = trace(tree)
        assert (cached, cached_warnings) == (cold, cold_warnings)
        reports.add(repr(cold))
    assert len(reports) > 5


def test_a_secret_that_was_looked_up_as_a_file_is_not_kept(new_repo):
    token = "ghp_" + "aB3dE6gH9j" * 4
    repo = new_repo(FILES | {"ci.sh": f"pnpm --token {token} publish\nnpm test\n"})
    assert report(repo).checks["test"].ci is True
    assert not any(token in file.read_text() for file in Project(repo.path).home.rglob("*.json"))
