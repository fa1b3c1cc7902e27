# ruff: noqa: E501
"""Which command stands for a check, whose check it is, and what cannot be told."""

import pytest

from tests.guardrails.rig import WORKFLOW, package, traced, verdicts, workflow

RUFF_HOOK = {".pre-commit-config.yaml": "repos:\n- hooks: [{id: ruff-format}]\n"}
POE = '[tool.poe.tasks]\n_format = "ruff format --check ."\nlint = ["_format"]\n'
RUST = {"Cargo.toml": "", "src/lib.rs": "#[test]", "src/a.rs": "", "src/b.rs": ""}
UV_LOCK = {"uv.lock": '[[package]]\nname = "kiln"\n'}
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
        (package(format="prettier -lw src"), "format", "npx prettier -l src"),
        (package(lint="eslint . --fix --fix-type problem"), "lint", "npx eslint ."),
        (package(lint="eslint . && sort-package-json"), "lint", "npx eslint ."),
        (package(lint="eslint . && sort-package-json --check"), "lint", "npm run lint"),
        (package(lint="eslint . && acme --write"), "lint", "npx eslint ."),
        (package(lint_docs="eslint docs", lint_verify="eslint ."), "lint", "npm run lint:verify"),
        (package(lint_a="eslint a", lint_all="eslint ."), "lint", "npm run lint:all"),
        (package(test="jest -u"), "test", "npx jest"),
        ({"Makefile": "lint:\n\trubocop -DA\n"}, "lint", "rubocop -D"),
        ({"Makefile": "fmt:\n\tshfmt -w -i 2 bin\n"}, "format", "shfmt -i 2 bin -d"),
        ({"Makefile": "lint:\n\tgo mod tidy\n\tgo vet ./...\n"}, "lint", "go vet ./..."),
        ({"justfile": "lint path:\n  ruff check {{path}}\n"}, "lint", "ruff check ."),
        ({"justfile": "lint *paths:\n  ruff check {{paths}}\n"}, "lint", "just lint"),
        (UV_LOCK | workflow("uvx ruff check --output-format=github ."), "lint", "uvx ruff check ."),
        (UV_LOCK | workflow("uv run --group lint ruff check src"), "lint", "uv run --group lint ruff check src"),
        (UV_LOCK | workflow({"uses": "astral-sh/ruff-action@v3"}), "lint", "uv run --with ruff ruff check ."),
        (workflow('helm lint "$CHART"'), "lint", "helm lint $(dirname $(git ls-files '*Chart.yaml'))"),
        (workflow("swiftlint version", "swiftlint --strict"), "lint", "swiftlint --strict"),
        ({"pyproject.toml": 'dev = ["pyright"]\n[tool.mypy]\na = 1\n[tool.pyright]\na = 1\n'}, "typecheck", "pyright"),
        (RUST | {"ruff.toml": "", "a.py": ""} | workflow("ruff check", "cargo clippy"), "lint", "cargo clippy"),
        ({"Cargo.toml": "", "a.rs": "#[test]", "test_a.py": "def test_a(): assert 1"}, "test", "cargo test"),
        ({"Makefile": "lint:\n\tgolangci-lint run\n"} | workflow("helm lint chart"), "lint", "make lint"),
        (package(lint="npm -w web run lint") | package("web", lint="eslint .") | {"api/go.mod": ""} | workflow("cd api && go vet ./..."), "lint", "go vet ./..."),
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
        (package("web", lint="eslint .") | {".githooks/pre-push": "go test ./...\n"}, "lint", True),
        (package(lint="eslint .", test="jest") | workflow("npm test"), "lint", False),
        (package("app", lint="eslint .", test="jest") | workflow("cd app && npm test"), "lint", False),
        (package("docs", test="jest") | workflow("ruff check"), "test", True),
        (package("server", test="jest") | workflow("ruff check"), "test", False),
        ({"src/main.rs": ""} | package("web", test="jest") | workflow("cargo clippy"), "test", True),
        (RUST | {"mypy.ini": "", "a.py": ""} | workflow("cargo test"), "typecheck", True),
        (RUST | {"clippy.toml": "", "a.py": ""} | workflow("pytest"), "lint", False),
        (
            {"ruff.toml": "", "a.py": ""} | package("web", test="jest") | workflow("cd web && npm test"),
            "lint",
            False,
        ),
        (
            package(test="jest", lint="cd docs && eslint .") | package("docs") | workflow("npm test"),
            "lint",
            True,
        ),
        (
            package(test="jest", lint="cd app && eslint .") | package("app") | workflow("npm test"),
            "lint",
            False,
        ),
        (package("web", lint="eslint .") | workflow({"uses": "acme/test@v1"}), "lint", True),
    ],
)
def test_a_side_package_is_one_beside_those_that_ci_checks(files, kind, is_aside):
    assert traced(files).checks[kind].minor == ("in a side package" if is_aside else "")


@pytest.mark.parametrize(
    ("files", "kind", "is_minor"),
    [
        ({".prettierrc": ""} | package(test="jest") | workflow("npm test"), "format", True),
        ({".prettierrc": ""} | package(test="jest"), "format", False),
        (package(test="jest", format="prettier --write .") | workflow("npm test"), "format", False),
        ({"Makefile": "test-dev:\n\tstaticcheck || true\n"} | GO_TESTS, "lint", True),
        ({"Makefile": "lint:\n\tstaticcheck || true\n"} | GO_TESTS, "lint", False),
    ],
)
def test_what_nobody_set_up_as_a_check_is_minor_where_ci_runs_the_tests(files, kind, is_minor):
    assert bool(traced(files).checks[kind].minor) is is_minor


@pytest.mark.parametrize(
    ("folder", "defined"),
    [("test/packages/sample", ""), ("src/templates/vue", ""), ("tests/e2e/apps/one", ""), ("tests/e2e", "lint"), ("tests", "lint"),
     ("create/template-vue", ""), ("example-app", ""), ("test-projects/one", ""), ("Tests/Fixtures", ""), ("test/data", ""), ("benchmarks/one", "")],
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
        ({"Cargo.toml": '[dev-dependencies]\ncargo-husky = "1"\n'}, "hook", "test?"),
        ({"flake.nix": 'url = "github:cachix/git-hooks.nix";'}, "hook", "test?"),
        ({"flake.nix": ""}, "hook", ""),
        ({".trunk/trunk.yaml": "actions:\n  enabled: [trunk-fmt-pre-commit]\n"}, "hook", "test?"),
        ({".githooks/pre-commit": "acme staged\n"}, "hook", "test?"),
        (workflow("acme run -w test"), "ci", "test?"),
        (workflow("acme run -w build"), "ci", ""),
        (workflow("npm test | cs2pr"), "ci", "test?"),
        (workflow("npm test | cs2pr || true"), "ci", ""),
        (workflow("npm test | /usr/bin/tee log"), "ci", ""),
        (workflow("npm test 2>&1 | tail -5 > log"), "ci", ""),
        (workflow({"uses": "docker://acme/pest-ga:2"}), "ci", "test?"),
        ({WORKFLOW: "on: push\njobs:\n- steps: [{run: a}]\n"}, "ci", "test?"),
        (workflow({"run": "npm ci", "then": [{"run": "a"}]}), "ci", "test?"),
        (workflow("npm ci", afterwards=[{"run": "a"}]), "ci", "test?"),
        (workflow("npm ci", defaults={"run": {"shell": "bash"}}), "ci", ""),
        ({".circleci/config.yml": "jobs:\n  build:\n    steps: [{run: {script: a}}]\n"}, "ci", "test?"),
        ({".travis.yml": "script:\n- {a: b}\n"}, "ci", "test?"),
        ({"bitbucket-pipelines.yml": "pipelines:\n  default:\n    import: a:b:c\n"}, "ci", "test?"),
        (
            {"bitbucket-pipelines.yml": "pipelines:\n  default:\n  - step: {script: [{pipe: a/ship}]}\n"},
            "ci",
            "",
        ),
        (
            {".buildkite/pipeline.yml": "steps:\n- command: ./a | buildkite-agent pipeline upload\n"},
            "ci",
            "test?",
        ),
        ({".woodpecker.yml": "steps:\n  a: {invoke: b}\n"}, "ci", "test?"),
        ({".woodpecker.yml": "steps:\n  a: {image: b, commands: [echo]}\n"}, "ci", ""),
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


def test_a_workflow_of_many_costly_steps_leaves_the_next_readable(monkeypatch):
    monkeypatch.setattr("moh.guardrails.engine.walker.MAX_STEPS", 1000)
    costly = workflow(*(f"sh big.sh {n}" for n in range(190)))[WORKFLOW]
    files = {"big.sh": "".join(f"echo {n}\n" for n in range(1500)), ".github/workflows/bench.yml": costly}
    with pytest.warns(match="more often than moh follows"):
        assert traced(files | workflow("pytest")).checks["test"].ci is True


def test_hatch_fmt_runs_the_scripts_that_a_project_puts_in_its_place():
    scripts = '[tool.hatch.envs.hatch-static-analysis.scripts]\nlint-check = ["ruff check", "mypy"]\n'
    assert (
        verdicts({"pyproject.toml": scripts} | workflow("hatch fmt --check"), "ci") == "lint typecheck format"
    )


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


@pytest.mark.parametrize(
    ("workspace", "command", "expected"),
    [
        ({"pnpm-workspace.yaml": ""}, "pnpm --filter @app/web check", "typecheck"),
        ({"pnpm-workspace.yaml": ""}, "pnpm --filter @app/api check", "lint"),
        ({"package.json": '{"workspaces": ["*"]}'}, "yarn workspace @app/api check", "lint"),
        ({"package.json": '{"workspaces": ["*"]}'}, "npm run check -w @app/api", "lint"),
        ({}, "pnpm --filter elsewhere check", "lint? typecheck?"),
        ({}, "pnpm --filter elsewhere build", ""),
    ],
)
def test_a_filter_chooses_among_the_whole_workspace_from_inside_a_package(workspace, command, expected):
    files = workspace | package("web", check="tsc") | package("api", check="eslint .")
    assert verdicts(files | workflow({"run": command, "working-directory": "web"}), "ci") == expected


@pytest.mark.parametrize(("setting", "expected"), [("true", "lint typecheck"), ("false", "lint")])
def test_oxlint_checks_types_where_it_is_set_to(setting, expected):
    files = {"oxlint.config.ts": f"options: {{ typeCheck: {setting} }}"} | package(types="tsc")
    assert verdicts(files | workflow("npx oxlint"), "ci") == expected


def test_a_guess_in_a_release_workflow_is_no_evidence():
    files = package(test="jest") | workflow("Test-Path dist", "npm test", on="workflow_dispatch")
    assert [chain.tool for chain in traced(files).checks["test"].chains("ci")] == ["jest"]


def test_a_projects_own_lint_program_may_check_the_formatting():
    files = {"Makefile": "lint:\n\tnode tasks.js\n", "tasks.js": ""} | workflow("make lint")
    assert verdicts(files, "ci") == "lint?"
    assert verdicts(files | {".prettierrc": ""}, "ci") == "lint? format?"
