"""How moh's job fits into a pipeline that is there, and how a job from 0.1 is mended."""

import json
from pathlib import Path

import pytest

from moh.syntax.yaml import load_main_document

SOURCE = "moh-memory==1.0"
GITLAB, WORKFLOW = ".gitlab-ci.yml", ".github/workflows/moh.yml"
FIRST_WORKFLOW = (Path(__file__).parent / "samples/github-0.1.yml").read_text()
FOR_REQUESTS = '  rules:\n    - if: $CI_PIPELINE_SOURCE == "merge_request_event"\n'
UNIT = "unit:\n  script: [make]\n"


def job_in(new_repo, files):
    repo = new_repo(files)
    for _ in range(2):
        assert repo.moh("init", "--no-git-hook", "--ci", "gitlab", "--source", SOURCE).code == 0
    job = load_main_document(repo.read(GITLAB), GITLAB)["moh"]
    repo.moh("uninstall")
    assert repo.status() == ""
    return job


@pytest.mark.parametrize(
    ("pipeline", "stage"),
    [
        (UNIT, "test"),
        ("include: ci/a.yml\n", "verify"),
        (".shared: {stages: [a]}\nstages: !reference [.shared, stages]\n", ".post"),
        (".shared: {stages: [a]}\nstages:\n  - !reference [.shared, stages]\n  - b\n", ".post"),
        ("include: [{local: /ci/*.yml}]\nstages: [own]\n", "own"),
        ("include: [{project: group/shared, file: ci.yml}]\n", ".post"),
        ("include: [ci/a.yml, {template: Auto-DevOps.gitlab-ci.yml}]\n", ".post"),
        ("include: [{local: ci/a.yml, rules: [{if: $X}]}]\n", ".post"),
        ("spec:\n  inputs: {first: {default: a}}\n---\nstages: ['$[[ inputs.first ]]']\n", ".post"),
    ],
)
def test_the_gitlab_job_names_a_stage_that_exists(new_repo, pipeline, stage):
    files = {GITLAB: pipeline, "ci/a.yml": "include: ci/b.yml\n", "ci/b.yml": "stages: [.pre, verify]\n"}
    assert job_in(new_repo, files)["stage"] == stage


@pytest.mark.parametrize(
    ("pipeline", "has_rules"),
    [
        (UNIT + FOR_REQUESTS, True),
        (UNIT + "  only: [merge_requests]\n", True),
        (UNIT + "  extends: .base\ninclude: base.yml\n", True),
        (UNIT, False),
        (UNIT + "  rules: [{if: $CI_COMMIT_BRANCH == $CI_DEFAULT_BRANCH}]\n", False),
        (UNIT + FOR_REQUESTS + "workflow:\n" + FOR_REQUESTS, False),
    ],
)
def test_the_gitlab_job_joins_merge_request_pipelines_and_starts_none(new_repo, pipeline, has_rules):
    assert (
        "rules" in job_in(new_repo, {GITLAB: pipeline, "base.yml": ".base:\n" + FOR_REQUESTS})
    ) == has_rules


def test_a_second_init_mends_the_gitlab_job_of_the_first_release(new_repo):
    repo = new_repo({GITLAB: UNIT})
    repo.moh("init", "--no-git-hook", "--ci", "gitlab", "--source", SOURCE)
    first = repo.read(GITLAB).replace("review --check", "review").replace(UNIT, UNIT + FOR_REQUESTS)
    repo.write({GITLAB: "include: stages.yml\n" + first, "stages.yml": "stages: [verify]\n"})
    repo.moh("init", "--no-git-hook")
    job = load_main_document(repo.read(GITLAB), GITLAB)["moh"]
    assert (job["stage"], "rules" in job, "review --check" in str(job)) == ("verify", True, False)


@pytest.mark.parametrize("newline", ["\n", "\r\n"])
def test_a_second_init_mends_the_workflow_and_asks_only_a_new_moh_to_check(new_repo, newline):
    fresh, repo = new_repo(), new_repo({WORKFLOW: FIRST_WORKFLOW.replace("\n", newline)})
    repo.moh("init", "--no-git-hook")
    assert "merge_group" in repo.read(WORKFLOW)
    assert "review --check" not in repo.read(WORKFLOW)
    for each in (fresh, repo):
        each.moh("init", "--no-git-hook", "--ci", "github", "--source", SOURCE)
    assert repo.read(WORKFLOW) == fresh.read(WORKFLOW).replace("\n", newline)


def test_an_edited_workflow_of_the_first_release_stays_and_is_named(new_repo):
    repo = new_repo({WORKFLOW: FIRST_WORKFLOW.replace("moh check", "moh check --strict")})
    assert "add `merge_group`" in repo.moh("init", "--no-git-hook").out
    assert WORKFLOW not in repo.status()


def test_in_a_merge_queue_the_review_leaves_out_what_is_queued_ahead(repo, tmp_path, monkeypatch):
    repo.moh("init", "--no-git-hook", "--ci", "github", "--source", SOURCE)
    repo.git("switch", "-qc", "gh-readonly-queue/main/pr-2")
    repo.commit({".agents/memory/a.md": "- Herons nest by the river\n"})
    ahead = repo.git("rev-parse", "HEAD").strip()
    repo.commit({".agents/memory/b.md": "- Deploys wait for Monday\n"})
    (tmp_path / "event.json").write_text(json.dumps({"merge_group": {"base_sha": ahead}}))
    monkeypatch.setenv("GITHUB_EVENT_NAME", "merge_group")
    monkeypatch.setenv("GITHUB_EVENT_PATH", str(tmp_path / "event.json"))
    assert [fact["text"] for fact in repo.json("review")["added"]] == ["Deploys wait for Monday"]

    step = load_main_document(repo.read(WORKFLOW), WORKFLOW)["jobs"]["moh"]["steps"][-2]
    assert step["env"] == {"QUEUE_BASE": "${{ github.event.merge_group.base_sha }}"}
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    assert repo.run("env", f"QUEUE_BASE={ahead}", "bash", "-ec", step["run"]).code == 0
    summary = (tmp_path / "summary.md").read_text()
    assert ("Deploys" in summary, "Herons" in summary) == (True, False)
