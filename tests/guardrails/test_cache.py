import pytest

from moh.base.project import Project
from moh.git.repo import Git
from moh.git.tree import Tree
from moh.guardrails.cache import cached_trace
from moh.guardrails.engine.tracer import trace
from tests.guardrails.rig import package, workflow

FILES = package(test="jest") | workflow("sh ci.sh") | {"ci.sh": "npm test\n", "app.js": "1\n"}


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
