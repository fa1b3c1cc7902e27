import pytest

from moh.guardrails.checks.tools import TOOLS
from tests.guardrails.rig import package, traced, verdicts, workflow


@pytest.mark.parametrize(
    ("files", "expected"),
    [
        ({"pyproject.toml": "[tool.ruff]\n[tool.mypy]\nstrict = true\n"}, "lint typecheck"),
        ({"pyproject.toml": '[project]\ndependencies = ["black", "mypy"]\n'}, ""),
        ({"setup.cfg": "[flake8]\n[isort]\n"}, "lint format"),
        ({"Cargo.toml": '[lints.clippy]\nall = "deny"\n', "src/lib.rs": "#[test]\nfn a() {}"}, "lint test"),
        ({"tsconfig.json": "{}", "tests/__init__.py": ""}, ""),
        ({"tests/test_a.py": "def test_a():\n    assert a()\n"}, "test"),
        ({"tests/unit/test_a.py": "def test_it_starts():\n    start()\n"}, "test"),
        ({"test_a.py": "def test_a():\n    pass\n"}, "test"),
        ({"package.json": '{"devDependencies": {"jest": ""}}', "__tests__/a.js": "it()"}, "test"),
        ({"scripts/verify.sh": "shellcheck a.sh\n"}, "lint"),
        ({"tests/test_login.py": "def test_login():\n    login()\nif __name__ == '__main__': ..."}, ""),
        ({"test_camera.py": "def test_camera():\n    print(camera())\n"}, ""),
        ({"src/test/java/com/example/AppTests.java": "@Test"}, "test"),
        ({"scripts/lint": "#!/bin/sh\nruff check\n"}, "lint"),
        (package("node_modules/a", test="jest") | package(".claude/skills/b", lint="xo"), ""),
        (package(lint="in-house-tool"), "lint?"),
    ],
)
def test_what_defines_a_check(files, expected):
    assert verdicts(files, "defined") == expected


@pytest.mark.parametrize(
    ("files", "kind", "command"),
    [
        (package(e2e="playwright test", test_watch="jest --watch", test="jest"), "test", "npm test"),
        (package(lint_fix="xo --fix", lint="xo") | {"pnpm-lock.yaml": ""}, "lint", "pnpm run lint"),
        (package(format="prettier -w .", format_check="prettier -c ."), "format", "npm run format:check"),
        (package("my web", test="jest") | {"yarn.lock": ""}, "test", "cd 'my web' && yarn test"),
        (package(deploy="tsc -b && wrangler deploy"), "typecheck", "npx tsc -b"),
        (package(test="jest --watchAll"), "test", "npx jest"),
        (package(lint="eslint src || true"), "lint", "npx eslint src"),
        ({"mypy.ini": "", "uv.lock": ""}, "typecheck", "uv run mypy ."),
        ({"Makefile": "fmt:\n\tgofmt -l .\n"}, "format", 'test -z "$(gofmt -l .)"'),
        (workflow("flake8 src --exit-zero"), "lint", "flake8 src"),
        ({".lintstagedrc": "'*': prettier --write\n"}, "format", "npx prettier --check ."),
        (workflow("sbt test", on="release"), "test", "sbt test"),
    ],
)
def test_the_command_for_a_check_ends_and_fails_with_it(files, kind, command):
    assert traced(files).checks[kind].command == command


@pytest.mark.parametrize("tool", [tool for tool in TOOLS.values() if tool.config], ids=lambda tool: tool.name)
def test_the_usual_command_of_a_configured_tool_is_a_gate(tool):
    assert verdicts(workflow(tool.run), "ci").split() == list(tool.kinds)


def test_a_project_can_name_its_own_tools():
    files = workflow("make ci") | {"Makefile": "ci:\n\t./tools/audit --strict src\n"}
    assert traced(files).checks["lint"].ci is False
    assert traced(files, **{"tools/audit --strict": "lint"}).checks["lint"].ci is True
    assert traced(files, **{"tools/audit --other": "lint"}).checks["lint"].ci is False
