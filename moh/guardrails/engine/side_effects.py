"""Checks that a tool makes on the side, because of how it is configured."""

import posixpath
import re
from collections.abc import Iterator
from functools import lru_cache
from typing import NamedTuple

from moh.guardrails.checks.tools import program_name
from moh.guardrails.engine.repository import ancestors, line_at
from moh.guardrails.engine.steps import Cursor, ToolCall
from moh.syntax.shell import Argv


class _SideEffect(NamedTuple):
    """A check that `commands` make as well, where one of `files` matches `setting`."""

    commands: str
    kind: str
    tool: str
    files: str
    setting: str
    sure: bool = True
    unless: str = ""
    """A setting in next.config.* that turns it off."""


_ESLINT = ".eslintrc* eslint.config.* package.json"
_NEXT_CONFIGS = ("next.config.js", "next.config.mjs", "next.config.ts")
_ENABLED = r"(?s)\A(?=.*pytest-enabler).*?pytest-{}"
_JEST = "jest.config.* package.json"
_PYTEST = "pytest.ini pyproject.toml setup.cfg tox.ini"
_BUNDLERS = "next build|nest build|ng build|react-scripts build|craco build|vue-cli-service build|tsdx build"
_RUNS_ESLINT = "eslint|next lint|ng lint|vue-cli-service lint"
_NEXT_THAT_LINTS = r'"next": *"\D?1[1-5]\b'
_PRETTIER_RULE = (
    r"plugin:prettier/recommended|eslint-plugin-prettier/recommended"  # The plug-in's preset.
    r"""|@vue/(?:eslint-config-)?prettier["'](?!:)"""  # Vue's preset, but not as a dependency.
    r"""|prettier/prettier["']?\s*:[\s\[]*["']?(?:error|2|warn|1)"""  # The rule, switched on by hand.
)
_EFFECTS = (
    _SideEffect(_RUNS_ESLINT, "format", "prettier", _ESLINT, _PRETTIER_RULE),
    _SideEffect("golangci-lint run", "format", "gofmt", ".golangci.*", r"\bgo(?:fmt|fumpt|imports|lines)\b"),
    _SideEffect("oxlint", "typecheck", "oxlint", ".oxlintrc.json* oxlint.config.*", r'typeCheck"?: *true'),
    _SideEffect("pytest", "typecheck", "mypy", _PYTEST, r"--mypy\b(?!-)"),
    _SideEffect("pytest", "lint", "a linter", _PYTEST, r"--(?:flake8|ruff|pylint|pep8|pycodestyle)\b(?!-)"),
    _SideEffect("pytest", "format", "a formatter", _PYTEST, r"--(?:black|isort|ruff-format)\b"),
    _SideEffect("pytest", "typecheck", "pytest-mypy", _PYTEST, _ENABLED.format("mypy"), sure=False),
    _SideEffect("pytest", "lint", "pytest-ruff", _PYTEST, _ENABLED.format("ruff"), sure=False),
    _SideEffect("pytest", "format", "pytest-ruff", _PYTEST, _ENABLED.format("ruff"), sure=False),
    _SideEffect("jest", "typecheck", "ts-jest", _JEST, r"""ts-jest(?!["']: *"[~^\d])""", sure=False),
    _SideEffect("webpack", "typecheck", "ts-loader", "webpack.*", r"ts-loader|ForkTsChecker", sure=False),
    _SideEffect(
        "rollup", "typecheck", "the TypeScript plugin", "rollup.config.*", r"plugin-typescript", sure=False
    ),
    _SideEffect("vite build", "typecheck", "a plugin", "vite.config.*", r"vite-plugin-checker", sure=False),
    _SideEffect("tsup", "typecheck", "tsup", "tsup.config.* package.json", r"dts: *true|--dts", sure=False),
    _SideEffect(
        _BUNDLERS, "typecheck", "the build", "tsconfig.json", r"\A", sure=False, unless="ignoreBuildErrors"
    ),
    _SideEffect(
        "next build",
        "lint",
        "the build",
        "package.json",
        _NEXT_THAT_LINTS,
        sure=False,
        unless="ignoreDuringBuilds",
    ),
    _SideEffect("react-scripts build", "lint", "the build", "package.json", r'"eslintConfig"', sure=False),
)
_COMMANDS = [[tuple(command.split()) for command in effect.commands.split("|")] for effect in _EFFECTS]


def side_effects(at: Cursor, argv: Argv) -> Iterator[ToolCall]:
    called = (program_name(argv[0]), *argv[1:])
    for effect, commands in zip(_EFFECTS, _COMMANDS, strict=True):
        if any(called[: len(command)] == command for command in commands) and "--version" not in argv:
            yield from _where_set(at, effect, rewrites="--fix" in argv and effect.kind == "format")


@lru_cache(maxsize=512)  # Every job of a workspace asks about the same files.
def _line_of(setting: str, config: str) -> int | None:
    text = re.sub(r"(?m)(?:^|(?<=\s))(?:#|//).*", "", config)
    match = re.search(setting, text)
    return line_at(text, match.end()) if match else None


def _where_set(at: Cursor, effect: _SideEffect, *, rewrites: bool) -> Iterator[ToolCall]:
    next_config = at.repo.head(at.repo.first(at.folder, *_NEXT_CONFIGS) or "")
    if effect.unless and re.search(rf"{effect.unless}: *true", next_config):
        return
    for file in at.repo.find(*effect.files.split()):
        if posixpath.dirname(file) not in ancestors(at.folder):
            continue
        if line := _line_of(effect.setting, at.repo.head(file)):
            here = at.via(file, line)
            if effect.sure:
                yield ToolCall(here, effect.tool, (effect.kind,), rewrites=rewrites)
            else:
                yield ToolCall(
                    here.failure_unknown("it may check as a side effect"), effect.tool, (effect.kind,), None
                )
            return
