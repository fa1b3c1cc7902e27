import json

import pytest
from hypothesis import given
from hypothesis import strategies as st

from moh.base.errors import MohWarning
from tests.guardrails.rig import WORKFLOW, package, traced, verdicts, workflow

TESTED = {"pytest.ini": ""}
ALIAS_BOMB = "a0: &a0 [x]\n" + "".join(f"a{n + 1}: &a{n + 1} [{f'*a{n},' * 9}]\n" for n in range(12))
CALLS = "".join(f"f{n}() {{ f{n + 1}; f{n + 1}; }}\n" for n in range(40)) + "f0"


@pytest.mark.parametrize(
    "files",
    [
        {WORKFLOW: "on: [push\njobs: {"},
        {WORKFLOW: ALIAS_BOMB},
        {".gitlab-ci.yml": "a:\n\tscript: x"},
        workflow("npm run a") | {"package.json": "{broken"},
        workflow("nox") | {"noxfile.py": "def ("},
        workflow("npm run a") | package(a="npm run a -- more"),
        workflow("(" * 3000 + "a" + " )" * 3000),
        workflow(CALLS),
        workflow("make") | {"Makefile": "# " * 600_000},
    ],
)
def test_what_cannot_be_read_gives_a_warning_and_no_gap(files, monkeypatch):
    monkeypatch.setattr("moh.guardrails.engine.walker.MAX_STEPS", 2000)
    with pytest.warns(MohWarning, match="what it runs is unknown"):
        assert traced(files | TESTED).checks["test"].ci is None


@pytest.mark.parametrize(
    "files",
    [
        workflow("npm run a") | package(a="npm run b", b="npm run a && ava"),
        workflow("make a")
        | {"Makefile": "include Makefile\nA = $(B)$(B)\nB = $(A)$(A)\na: b\nb: a\n\tava $(A)\n"},
        workflow("./a.sh") | {"a.sh": "./a.sh\nava\n"},
        workflow("a=x\n" + "a=$a$a$a$a\n" * 40 + "ava"),
        workflow({"uses": "./a"}) | {"a/action.yml": "runs: {steps: [{uses: ./a}, {run: ava}]}"},
        {".gitlab-ci.yml": "include: .gitlab-ci.yml\na: {extends: b}\nb: {extends: a, script: ava}\n"},
    ],
)
def test_cycles_end(files):
    assert verdicts(files, "ci") == "test"


def test_a_script_outside_the_repository_is_not_read():
    assert verdicts(workflow("sh ../../etc/run", "/etc/run") | {"etc/run": "pytest"}, "ci") == ""


def test_a_secret_in_a_command_is_not_repeated():
    token = "ghp_" + "aB3dE6gH9j" * 4
    assert token not in json.dumps(traced(workflow(f"flake8 --token {token}", f"$X test {token}")).to_json())


KEYS = ["on", "push", "jobs", "steps", "run", "uses", "script", "scripts", "repos", "hooks", "tasks", "a"]
WORDS = st.lists(st.sampled_from([*"|&;(){}$\"'\n -", "npm run a", "make", "if ", "--", "tox -e", "cd "]))
SHAPES = st.recursive(
    st.none() | st.booleans() | st.integers() | WORDS.map("".join),
    lambda inner: st.lists(inner, max_size=3) | st.dictionaries(st.sampled_from(KEYS), inner, max_size=4),
)
CONFIGS = [
    WORKFLOW, ".gitlab-ci.yml", ".circleci/config.yml", "azure-pipelines.yml", ".travis.yml", "package.json",
    ".pre-commit-config.yaml", "lefthook.yml", "Taskfile.yml", "composer.json", ".drone.yml",
]  # fmt: skip


@pytest.mark.filterwarnings("ignore::moh.base.errors.MohWarning")
@given(SHAPES, WORDS.map("".join))
def test_files_of_any_shape_and_scripts_of_any_text_give_a_report(shape, text):
    scripts = dict.fromkeys(["Makefile", "justfile", ".husky/pre-commit", "Jenkinsfile", "Rakefile"], text)
    report = traced(dict.fromkeys(CONFIGS, json.dumps(shape)) | scripts | TESTED)
    assert report.checks["test"].defined is True
