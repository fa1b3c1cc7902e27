# ruff: noqa: E501
"""Which command stands for a check, whose check it is, and what cannot be told."""

import pytest

from tests.guardrails.rig import WORKFLOW, package, traced, verdicts, workflow

RUFF_HOOK = {".pre-commit-config.yaml": "repos:\n- hooks: [{id: ruff-format}]\n"}
POE = '[tool.poe.tasks]\n_format = "ruff format --check ."\nlint = ["_format"]\n'
GO_TESTS = {"go.mod": ""} | workflow("go test ./...")


@pytest.mark.parametrize(
    ("files", "kind", "gate"),
    [
        (package(lint="eslint --fix src"), "lint", "npx eslint src"),
        (package(lint="eslint --fix src", lint_check="eslint src"), "lint", "npm run lint:check"),
        (package(lint="eslint . && prettier --write ."), "lint", "npx eslint ."),
        (package(lint="vue-cli-service lint"), "lint", "npx vue-cli-service lint --no-fix"),
        (package(format="biome format --write ."), "format", "npx biome format ."),
        (package(lint="eslint .", lint_ci="eslint --quiet .") | workflow("npm run lint:ci"), "lint", "npm run lint:ci"),
        (package(lint="tslint") | workflow("npx eslint src"), "lint", "npx eslint src"),
        ({"Makefile": "fmt:\n\tgo fmt ./...\n"}, "format", 'test -z "$(gofmt -l .)"'),
        ({"Makefile": "fmt:\n\tcargo fmt --all\n"}, "format", "cargo fmt --all --check"),
        ({"Makefile": "lint:\n\trubocop -A app\n"}, "lint", "rubocop app"),
        ({"Makefile": "lint:\n\tflake8 src\n\tpytest\n"} | workflow("make lint"), "lint", "flake8 src"),
        ({".flake8": ""} | workflow("flake8 --max-line-length 99 src"), "lint", "flake8 --max-line-length 99 src"),
        ({"ruff.toml": "fix = true\n"}, "lint", "ruff check . --no-fix"),
        ({"pyproject.toml": POE}, "format", "poe lint"),
        ({"Taskfile.yml": "tasks:\n  lint: {internal: true, cmds: [go vet ./...]}\n"}, "lint", "go vet ./..."),
        (RUFF_HOOK | {"pyproject.toml": 'dev = ["ruff"]\n[tool.isort]\na = 1\n'}, "format", "ruff format --check ."),
        (RUFF_HOOK | {".isort.cfg": ""}, "format", "pre-commit run ruff-format --all-files"),
    ],
)  # fmt: skip
def test_a_gate_runs_what_the_project_runs_and_changes_no_file(files, kind, gate):
    assert traced(files).checks[kind].gate.command == gate


@pytest.mark.parametrize(
    ("files", "kind", "is_aside"),
    [
        (GO_TESTS | package("web", lint="eslint ."), "lint", True),
        (GO_TESTS | package(lint="eslint ."), "lint", True),
        (GO_TESTS | package("web", lint="eslint .") | {".golangci.yml": ""}, "lint", False),
        (package("web", lint="eslint ."), "lint", False),
        (package(lint="eslint .", test="jest") | workflow("npm test"), "lint", False),
        (package("app", lint="eslint .", test="jest") | workflow("cd app && npm test"), "lint", False),
        (package("docs", test="jest") | workflow("ruff check"), "test", True),
        (package("server", test="jest") | workflow("ruff check"), "test", False),
    ],
)
def test_a_side_package_is_one_beside_those_that_ci_checks(files, kind, is_aside):
    assert traced(files).checks[kind].is_aside is is_aside


@pytest.mark.parametrize(
    ("folder", "defined"),
    [("test/packages/sample", ""), ("src/templates/vue", ""), ("tests/e2e/apps/one", ""), ("tests/e2e", "lint"), ("tests", "lint")],
)  # fmt: skip
def test_a_sample_project_defines_nothing(folder, defined):
    assert verdicts(package(folder, lint="eslint ."), "defined") == defined


@pytest.mark.parametrize(
    ("files", "place", "expected"),
    [
        (workflow({"parallel": [{"run": "npm test"}]}, {"wait-all": None}), "ci", "test"),
        (workflow({"uses": "$/ci"}) | {"ci/action.yml": "runs:\n  steps: [{run: npm test}]\n"}, "ci", "test"),
        (workflow({"invoke": "npm test"}), "ci", "test?"),
        (workflow({"run": ["npm test"]}), "ci", "test?"),
        ({WORKFLOW: "on: push\njobs:\n  unit:\n    stages: [a]\n"}, "ci", "test?"),
        ({".gitlab-ci.yml": "unit:\n  run:\n    - {name: a, step: ./a}\n"}, "ci", "test?"),
        ({".circleci/config.yml": "jobs:\n  build:\n    steps: [{invoke: a}]\n"}, "ci", "test?"),
        ({".circleci/config.yml": "jobs:\n  build:\n    steps: [checkout]\n"}, "ci", ""),
        ({"azure-pipelines.yml": "steps:\n- invoke: a\n"}, "ci", "test?"),
        ({"azure-pipelines.yml": "steps:\n- checkout: self\n- task: UseNode@1\n"}, "ci", ""),
        ({".tekton/pull.yaml": ""}, "ci", "test?"),
        ({"lefthook.yml": "pre-commit:\n  jobs:\n    - invoke: a\n"}, "hook", "test?"),
        ({"hk.pkl": ""}, "hook", "test?"),
    ],
)
def test_an_unknown_shape_cannot_be_told(files, place, expected):
    assert verdicts(package(test="jest") | files, place) == expected


def test_a_costly_step_leaves_the_others_readable(monkeypatch):
    monkeypatch.setattr("moh.guardrails.engine.walker.MAX_STEPS", 1000)
    files = {"big.sh": "".join(f"echo {n}\n" for n in range(1500))} | workflow(
        "sh big.sh", "sh big.sh 2", "pytest"
    )
    with pytest.warns(match="more often than moh follows"):
        assert traced(files).checks["test"].ci is True


def test_a_tool_that_a_benchmark_measures_is_no_check():
    files = {"scripts/benchmark.sh": "prettier --check .\n"} | workflow("sh scripts/benchmark.sh")
    assert verdicts(files, "defined") == ""


def test_cargo_run_is_followed_into_an_example_and_not_into_a_crates_tests():
    files = {"examples/ci.rs": 'cmd!(sh, "cargo test")', "crates/ci/tests/a.rs": 'Command::new("flake8")'}
    assert verdicts(files | workflow("cargo run --example ci"), "ci") == "test?"


def test_the_words_of_a_data_file_are_no_commands():
    script = 'import "child_process"; read("design/colours.json")'
    files = package(tokens="node tokens.js") | {
        "tokens.js": script,
        "design/colours.json": '{"system": "black"}',
    }
    assert verdicts(files, "defined") == ""
