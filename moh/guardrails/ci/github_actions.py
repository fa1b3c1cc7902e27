"""Published actions that are a check, or that run the command they are given."""

import re
from collections.abc import Iterator, Mapping

from moh.guardrails.checks.names import kinds_named
from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.steps import Cursor, Step

# What each runs. `{name}` is an input, and `{name|text}` one with a default.
_COMMANDS = {
    "actions-rs/cargo": "cargo {command} {args}",
    "actions-rs/clippy-check": "cargo clippy",
    "actions-rs/tarpaulin": "cargo tarpaulin",
    "actions-rust-lang/rustfmt": "cargo fmt --check",
    "aglipanci/laravel-pint-action": "pint",
    "astral-sh/ruff-action": "ruff {args|check}",
    "bahmutov/npm-install": "npm ci",
    "borales/actions-yarn": "yarn {cmd}",
    "burrunan/gradle-cache-action": "gradle {arguments}",
    "chartboost/ruff-action": "ruff {args|check}",
    "clechasseur/rs-cargo": "cargo {command} {args}",
    "clechasseur/rs-clippy-check": "cargo clippy",
    "creyd/prettier_action": "prettier {prettier_options|--write}",
    "cypress-io/github-action": "{build|true} && {command|cypress run}",
    "davidanson/markdownlint-cli2-action": "markdownlint-cli2",
    "docker/build-push-action": "docker build --file '{file}' --target '{target}' {context|.}",
    "dominikh/staticcheck-action": "staticcheck",
    "eskatos/gradle-command-action": "gradle {arguments}",
    "giraffate/clippy-action": "cargo clippy",
    "golangci/golangci-lint-action": "golangci-lint run {args}",
    "gradle/gradle-build-action": "gradle {arguments}",
    "hadolint/hadolint-action": "hadolint",
    "houseabsolute/actions-rust-cross": "cargo {command|build}",
    "isort/isort-action": "isort --check",
    "j178/prek-action": "prek run {extra-args} {extra_args}",
    "jakebailey/pyright-action": "pyright",
    "jidicula/clang-format-action": "clang-format --dry-run",
    "johnnymorganz/stylua-action": "stylua {args|--version}",
    "julia-actions/julia-runtest": "julia -e Pkg.test",
    "ludeeus/action-shellcheck": "shellcheck",
    "paambaati/codeclimate-action": "{coverageCommand}",
    "php-actions/phpstan": "phpstan",
    "php-actions/phpunit": "phpunit",
    "pre-commit/action": "pre-commit run {extra_args}",
    "psf/black": "black {options|--check}",
    "py-actions/flake8": "flake8",
    "r-lib/actions/check-r-package": "Rscript -e rcmdcheck",
    "tox-dev/action-pre-commit-uv": "pre-commit run {extra_args}",
}
_COMMAND_INPUTS = ("run", "command", "cmd", "runCmd", "commands")
_TASK_INPUTS = ("action", "task", "tasks", "goals", "args", "arguments")
_ON_THIS_MACHINE = ("reactivecircus/android-emulator-runner",)
_AROUND_A_TOOL = re.compile(
    r"^(?:(?:github|gh|gha|actions?|run)[-_])+|(?:[-_](?:github|gh|gh?a|actions?|check))+$"
)
# They run many linters, and perhaps formatters and type checkers.
_BUNDLES = {
    "super-linter": "super-linter",
    "mega-?linter": "mega-linter-runner",
    "trunk-action": "trunk check",
}


def run_action(at: Cursor, uses: str, inputs: Mapping[str, str]) -> Iterator[Step]:
    name = uses.partition("@")[0].lower()
    at = at.cd(inputs.get("working-directory") or inputs.get("working_directory", ""))

    def given(field: re.Match[str]) -> str:
        return " ".join(inputs.get(field[1], "").split()) or field[2] or ""

    if bundle := next((command for mark, command in _BUNDLES.items() if re.search(mark, name)), None):
        yield at.shell(bundle)
        yield at.unknown(name, ("format", "typecheck"))
    elif name == "wearerequired/lint-action":
        yield from _switched_on(at, inputs)
    elif name in _COMMANDS:
        yield at.shell(re.sub(r"\{([\w-]+)(?:\|([^}]*))?\}", given, _COMMANDS[name]))
    elif name in _ON_THIS_MACHINE:
        yield at.shell(inputs.get("script", ""), errexit=True)
    elif command := next(filter(None, map(inputs.get, _COMMAND_INPUTS)), None):
        yield at.shell(command, errexit=True)
    else:
        named = kinds_named(name.partition("/")[2], *(inputs.get(key, "") for key in _TASK_INPUTS))
        yield at.guess(name, *named, *_kinds_of_namesake(name))


def _kinds_of_namesake(action: str) -> tuple[str, ...]:
    """What the tool checks that an action or an image is named after, as `someone/phpcs-action` is."""
    program = _AROUND_A_TOOL.sub("", action.rpartition("/")[2].partition(":")[0])
    return TOOLS[program].kinds if program in TOOLS else ()


def _switched_on(at: Cursor, inputs: Mapping[str, str]) -> Iterator[Step]:
    """Each tool is an input, as in `eslint: true`."""
    for name in (key.replace("_", "-") for key, value in inputs.items() if value == "true"):
        if tool := TOOLS.get(name) or TOOLS.get(f"cargo {name}"):
            yield at.shell(tool.run)
