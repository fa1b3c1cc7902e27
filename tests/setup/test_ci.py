"""The jobs that moh writes and the hooks that it offers, linted by the real linters and run step by step."""

import os
import re
import shutil
import sys
import sysconfig

import pytest

from moh.base.errors import MohError
from moh.setup.source import pinned
from moh.syntax.yaml import load_yaml
from tests.review.planted import SECRET, TOPIC
from tests.support import ROOT, Repo

WORKFLOW = ".github/workflows/moh.yml"
COMMIT = "0123456789" * 4
SOURCE = f"git+https://example.com/moh@{COMMIT}"
UNGUARDED = {"package.json": '{"scripts": {"test": "jest", "lint": "eslint ."}}'}


@pytest.fixture
def published(new_repo, monkeypatch):
    """moh as a repository that installs with no network: its dependencies are borrowed from this Python."""
    source = new_repo({name: (ROOT / name).read_bytes() for name in (".pre-commit-hooks.yaml", "README.md")})
    for folder in ("moh", "hooks"):
        shutil.copytree(ROOT / folder, source.path / folder, ignore=shutil.ignore_patterns("__pycache__"))
    project = re.sub(r"(?ms)^dependencies = \[.*?^\]", "", (ROOT / "pyproject.toml").read_text())
    same_python = f"language: python\n  language_version: python{sysconfig.get_python_version()}"
    hooks = source.read(".pre-commit-hooks.yaml").replace("language: python", same_python)
    source.commit({"pyproject.toml": project, ".pre-commit-hooks.yaml": hooks})
    base_python = sysconfig.get_config_var("BINDIR")  # prek passes over the Python of a virtual environment.
    monkeypatch.setenv("PATH", f"{os.environ['PATH']}{os.pathsep}{base_python}")
    monkeypatch.setenv("PYTHONPATH", sysconfig.get_path("purelib"))
    for name in (
        "PIP_NO_INDEX",
        "PIP_IGNORE_INSTALLED",
        "UV_OFFLINE",
        "UV_NO_BUILD_ISOLATION",
        "VIRTUALENV_NO_SEED",
    ):
        monkeypatch.setenv(name, "1")
    for name in ("PIP_NO_BUILD_ISOLATION", "PIP_COMPILE"):  # pip reads the first of these backwards.
        monkeypatch.setenv(name, "0")
    return source.path


@pytest.fixture
def pull_request(new_repo, tmp_path, monkeypatch):
    """A runner's checkout of a branch that adds a fact, and tests that nothing runs."""
    origin = new_repo()
    origin.git("switch", "-qc", "work")
    origin.commit({TOPIC: "- Deploys wait for Monday\n", **UNGUARDED})
    origin.git("clone", "-q", ".", tmp_path / "checkout")
    monkeypatch.setenv("GITHUB_STEP_SUMMARY", str(tmp_path / "summary.md"))
    monkeypatch.setenv("GITHUB_BASE_REF", "main")
    return Repo(tmp_path / "checkout")


def run_step(repo, script, env):
    return repo.run("env", *(f"{key}={value}" for key, value in env.items()), "bash", "-ec", script)


def fake_pip(repo):
    return f'pip() {{ echo "${{@: -1}}" > {repo.path}/.git/installed; }}; '


def test_the_workflow_installs_checks_reviews_and_fails_on_a_finding(pull_request, tmp_path):
    pull_request.moh("init", "--ci", "github", "--source", SOURCE, "--no-git-hook")
    steps = load_yaml(pull_request.read(WORKFLOW), WORKFLOW)["jobs"]["moh"]["steps"]
    assert steps[0]["with"]["fetch-depth"] == 0
    ran = [
        run_step(pull_request, fake_pip(pull_request) + s["run"], {**s.get("env", {}), "QUEUE_BASE": ""})
        for s in steps
        if "run" in s
    ]
    assert [step.code for step in ran] == [0, 0, 0, 1]
    assert pull_request.read(".git/installed") == f"{SOURCE}\n"
    assert "Deploys wait for Monday" in (tmp_path / "summary.md").read_text()


@pytest.mark.parametrize("file", ["hooks/ci/github.yml", "hooks/ci/gitlab.yml", "action.yml"])
def test_each_job_fails_a_branch_that_breaks_an_enforced_rule(pull_request, file):
    (line,) = (line for line in (ROOT / file).read_text().splitlines() if " review --" in line)
    script = line.strip().removeprefix("run: ").removeprefix("- ")
    env = {"MOH": "moh", "CI_DEFAULT_BRANCH": "main"}
    pull_request.moh("enforce", "Log through pino", "--text", "console.log(", "--yes", "--commit")
    assert run_step(pull_request, script, env).code == 0
    pull_request.commit({"cart.js": "console.log(1)\n"})
    assert run_step(pull_request, script, env).code == 1


def test_a_workflow_from_before_there_were_rules_is_named_and_still_uninstalls(repo):
    repo.moh("init", "--ci", "github", "--source", SOURCE, "--no-git-hook")
    rule = ("enforce", "Log through pino", "--text", "console.log(", "--yes")
    assert WORKFLOW not in repo.moh(*rule).err
    repo.write({WORKFLOW: repo.read(WORKFLOW).replace("review --check", "review")})
    assert f"{WORKFLOW} stops no pull request" in repo.moh(*rule).err
    repo.moh("uninstall")
    assert not (repo.path / WORKFLOW).exists()


def test_the_action_installs_itself_and_does_the_same(published, pull_request, tmp_path):
    install, *steps = load_yaml((ROOT / "action.yml").read_text(), "action.yml")["runs"]["steps"][1:]
    runner = {"RUNNER_TEMP": tmp_path, "GITHUB_ACTION_PATH": published, "GITHUB_OUTPUT": tmp_path / "output"}
    assert run_step(pull_request, install["run"], {**runner, "PYTHON": sys.executable}).code == 0
    inputs = {
        "MOH": (tmp_path / "output").read_text().strip().removeprefix("moh="),
        "BASE": "",
        "STRICT": "false",
    }
    assert [run_step(pull_request, step["run"], inputs).code for step in steps] == [0, 0, 1]
    assert "Deploys wait for Monday" in (tmp_path / "summary.md").read_text()
    assert pull_request.run(inputs["MOH"], "init").code == 0, "the wheel carries the templates"
    pull_request.write({TOPIC: "<!-- A warning. -->\n"})
    assert run_step(pull_request, steps[0]["run"], {**inputs, "STRICT": "true"}).code == 1


def test_the_gitlab_job_joins_the_pipeline_runs_and_leaves_no_trace(pull_request):
    pipeline = "stages: [build, ship]  # No test stage.\nship:\n  stage: ship\n  script: [./ship]\n"
    pull_request.write({".gitlab-ci.yml": pipeline})
    pull_request.moh("init", "--ci", "gitlab", "--source", SOURCE, "--no-git-hook")
    job = load_yaml(pull_request.read(".gitlab-ci.yml"), "")["moh"]
    assert job["stage"] == "build"
    script = fake_pip(pull_request) + "\n".join([*job["before_script"], *job["script"]])
    done = run_step(pull_request, script, {**job["variables"], "CI_DEFAULT_BRANCH": "main"})
    assert done.code == 1
    assert all(said in done.out for said in ("Deploys wait for Monday", "No problems", "missing-guardrail"))
    pull_request.moh("uninstall")
    assert pull_request.read(".gitlab-ci.yml") == pipeline


@pytest.mark.parametrize("linter", [("actionlint",), ("zizmor", "--offline", "--strict-collection", ".")])
def test_every_workflow_passes_the_linters(new_repo, linter):
    if not shutil.which(linter[0]):
        pytest.skip(f"{linter[0]} is not installed")
    manual = (ROOT / "docs/how-to/ci.md").read_text(encoding="utf-8")
    examples = re.findall(r"(?s)```yaml\n(name:.*?)```", manual)
    assert examples
    repo = new_repo({f".github/workflows/manual-{n}.yml": text for n, text in enumerate(examples)})
    repo.write({name: (ROOT / name).read_bytes() for name in ("action.yml", ".github/workflows/ci.yml")})
    repo.moh("init", "--ci", "github", "--source", SOURCE)
    done = repo.run(*linter)
    assert done.code == 0, done.out + done.err


def test_the_manuals_tidy_job_pushes_a_branch_only_when_there_is_something_to_tidy(pull_request):
    manual = (ROOT / "docs/how-to/ci.md").read_text(encoding="utf-8")
    workflow = load_yaml(re.search(r"(?s)```yaml\n(name: moh tidy.*?)```", manual)[1], "the manual")
    script = 'gh() { echo "gh $1 $2" >&2; }; ' + workflow["jobs"]["tidy"]["steps"][-1]["run"]
    assert "gh pr create" not in run_step(pull_request, script, {}).err
    pull_request.commit({".agents/memory/new/herons.md": "- Herons nest by the river (2026-01-01)\n"})
    assert "gh pr create" in run_step(pull_request, script, {}).err
    assert "Herons" in pull_request.git("show", "origin/moh-tidy:.agents/memory/MEMORY.md")


def test_an_edited_workflow_only_has_its_source_renewed_and_outlives_uninstall(repo):
    repo.moh("init", "--ci", "github", "--source", SOURCE)
    edited = repo.read(WORKFLOW).replace("moh check", "moh check --strict")
    repo.write({WORKFLOW: edited})
    assert "no exact version" in repo.moh("init", "--ci", "github", "--source", "moh-memory").out
    assert "has been edited" in repo.moh("uninstall").out
    assert repo.read(WORKFLOW) == edited.replace(SOURCE, "moh-memory")


def test_a_workflow_of_the_same_name_is_not_overwritten(new_repo):
    repo = new_repo({WORKFLOW: "name: ours\n"})
    done = repo.moh("init", "--ci", "github", "--source", SOURCE)
    assert (done.code, repo.read(WORKFLOW)) == (2, "name: ours\n")
    cause, ending = done.err.splitlines()
    assert cause.startswith(f"moh: the CI job: {WORKFLOW} is not moh's own")
    assert ending.startswith("moh: 1 part could not be done; the rest is done")
    assert "moh check" in repo.read(".git/hooks/pre-commit")


@pytest.mark.parametrize(
    ("record", "source"),
    [
        ({"url": "https://me:x@example.com/moh", "vcs_info": {"vcs": "git", "commit_id": COMMIT}}, SOURCE),
        (
            {"url": "https://e.com/m.whl", "archive_info": {"hashes": {"sha256": "ab"}}},
            "https://e.com/m.whl#sha256=ab",
        ),
    ],
)
def test_the_source_is_pinned_and_has_no_credentials(tmp_path, record, source):
    assert pinned(record, tmp_path) == source


def test_a_clone_stands_for_its_remote_once_the_commit_is_there(repo, tmp_path):
    record = {"url": repo.path.as_uri(), "dir_info": {}}
    assert pinned(record, repo.path) == "."
    repo.git("remote", "add", "origin", "git@example.com:tools/moh.git")
    with pytest.raises(MohError, match="--source"):
        pinned(record, tmp_path)
    repo.git("update-ref", "refs/remotes/origin/main", "HEAD")
    head = repo.git("rev-parse", "HEAD").strip()
    assert pinned(record, tmp_path) == f"git+https://example.com/tools/moh.git@{head}"


@pytest.mark.parametrize(("runner", "stage"), [("pre-commit", "manual"), ("prek", "pre-commit")])
def test_try_repo_runs_check_always_and_retro_on_request(published, new_repo, runner, stage):
    if runner == "prek" and not shutil.which("uv"):
        pytest.skip("prek would download uv")
    repo = new_repo(UNGUARDED)
    repo.write({TOPIC: f"- CI uses {SECRET}\n"})
    repo.git("add", "-A")
    done = repo.run(runner, "try-repo", published, "--hook-stage", stage)
    assert done.code == 1
    assert "[secret]" in done.out, done.out + done.err
    assert ("missing-guardrail" in done.out) == (stage == "manual"), done.out
