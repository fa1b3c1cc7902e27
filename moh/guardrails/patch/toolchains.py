"""What a fresh CI machine needs before it can run a check."""

import posixpath
import re
import shlex
from collections.abc import Iterator, Mapping
from typing import NamedTuple

from moh.guardrails.checks.packages import NODE_LOCKS, node_manager, python_manager
from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.repository import Repository
from moh.guardrails.report import Recipe


class Toolchain(NamedTuple):
    programs: str
    manifests: str
    image: str
    action: str = ""
    inputs: Mapping[str, str] = {}
    version_files: Mapping[str, str] = {}
    """Files that pin the version, and the action's input that reads each."""


TOOLCHAINS = {
    "node": Toolchain(
        "npm npx pnpm yarn bun bunx node", "package.json", "node:lts", "actions/setup-node@v5",
        {"node-version": "lts/*"}, {".nvmrc": "node-version-file", ".node-version": "node-version-file"},
    ),
    "python": Toolchain(
        "uv poetry pdm pipenv tox nox hatch poe invoke pre-commit prek",
        "pyproject.toml setup.py requirements.txt", "python:3", "actions/setup-python@v6",
        {"python-version": "3.x"}, {".python-version": "python-version-file"},
    ),
    "go": Toolchain(
        "go gofmt gofumpt goimports golangci-lint staticcheck", "go.mod", "golang:latest",
        "actions/setup-go@v6", {"go-version": "stable"}, {"go.mod": "go-version-file"},
    ),
    "rust": Toolchain("cargo rustfmt", "Cargo.toml", "rust:latest"),
    "java": Toolchain(
        "mvn ./mvnw gradle ./gradlew", "pom.xml build.gradle build.gradle.kts", "maven:3-eclipse-temurin-21",
        "actions/setup-java@v5", {"distribution": "temurin", "java-version": "21"},
    ),
    "ruby": Toolchain("bundle rake", "Gemfile", "ruby:3", "ruby/setup-ruby@v1", {"ruby-version": "3"}),
    "php": Toolchain("composer", "composer.json", "composer:2", "shivammathur/setup-php@v2"),
    "elixir": Toolchain(
        "mix", "mix.exs", "elixir:latest", "erlef/setup-beam@v1",
        {"otp-version": "27", "elixir-version": "1.18"},
    ),
    "dotnet": Toolchain("dotnet", "global.json", "mcr.microsoft.com/dotnet/sdk:latest"),
    "deno": Toolchain("deno", "deno.json", "denoland/deno:latest", "denoland/setup-deno@v2"),
    "flutter": Toolchain(
        "flutter dart", "pubspec.yaml", "ghcr.io/cirruslabs/flutter:stable", "subosito/flutter-action@v2"
    ),
}  # fmt: skip
ANY_IMAGE = "buildpack-deps:stable"
COREPACK = "npm install --global --force corepack && corepack enable"
"""Node comes without it from version 25 on."""

_INSTALLERS = {
    "just": "pip install rust-just",
    "task": "pip install go-task-bin",
    "golangci-lint": "go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@latest",
    "staticcheck": "go install honnef.co/go/tools/cmd/staticcheck@latest",
    "gofumpt": "go install mvdan.cc/gofumpt@latest",
    "goimports": "go install golang.org/x/tools/cmd/goimports@latest",
    "cargo clippy": "rustup component add clippy",
    "cargo fmt": "rustup component add rustfmt",
    "cmake": "cmake -B build && cmake --build build",
}
_FETCHERS = {
    "ruby": "bundle install",
    "php": "composer install",
    "elixir": "mix deps.get",
    "flutter": "flutter pub get",
}
_PYTHON_SYNC = {
    "uv": "uv sync --all-extras",
    "poetry": "poetry install",
    "pdm": "pdm install --dev",
    "pipenv": "pipenv install --dev",
}
_OWN_ENVIRONMENTS = ("tox", "nox", "hatch", "pre-commit", "prek")


class JobCommand(NamedTuple):
    command: str
    folder: str = ""

    @property
    def from_root(self) -> str:
        return f"(cd {shlex.quote(self.folder)} && {self.command})" if self.folder else self.command


class Job(NamedTuple):
    name: str
    toolchain: Toolchain | None
    runs: list[JobCommand]

    @property
    def image(self) -> str:
        return self.toolchain.image if self.toolchain else ANY_IMAGE

    @property
    def script(self) -> list[str]:
        return [run.from_root for run in self.runs]


def jobs(repo: Repository, recipes: Mapping[str, Recipe]) -> list[Job]:
    """One job for each language that the checks need."""
    by_language: dict[str, dict[str, Recipe]] = {}
    for kind, recipe in recipes.items():
        by_language.setdefault(_language(repo, recipe), {})[kind] = recipe
    return [
        Job("-".join(group), TOOLCHAINS.get(language), _runs(repo, language, list(group.values())))
        for language, group in by_language.items()
    ]


def _language(repo: Repository, recipe: Recipe) -> str:
    """The toolchain that a check needs: by its tool, else its program, else the folder's manifest."""
    if (tool := TOOLS.get(recipe.tool)) and tool.ecosystem in TOOLCHAINS:
        return tool.ecosystem
    if recipe.command.startswith("pytest"):
        return "python"
    called = {recipe.command.split()[0], recipe.tool.partition(" ")[0]}
    for name, chain in TOOLCHAINS.items():
        if called & set(chain.programs.split()):
            return name
    for name, chain in TOOLCHAINS.items():
        if repo.first(recipe.folder, *chain.manifests.split()):
            return name
    return ""


def _runs(repo: Repository, language: str, recipes: list[Recipe]) -> list[JobCommand]:
    installs = [run for recipe in recipes for run in _installs(repo, language, recipe)]
    # A formatter that rewrites comes last, so that the others see the files as they were committed.
    ordered = sorted(recipes, key=lambda recipe: recipe.rewrites)
    checks = [JobCommand(_in_environment(repo, language, recipe), recipe.folder) for recipe in ordered]
    verdict = [JobCommand("git diff --exit-code")] if ordered[-1].rewrites else []
    return list(dict.fromkeys([*installs, *checks, *verdict]))


def _installs(repo: Repository, language: str, recipe: Recipe) -> Iterator[JobCommand]:
    program = recipe.command.split()[0]
    for name in (program, recipe.tool, recipe.tool.partition(" ")[0], program.replace("ctest", "cmake")):
        if name in _INSTALLERS:
            yield JobCommand(_INSTALLERS[name], recipe.folder if name == "cmake" else "")
    if program == "uvx":
        yield JobCommand("pip install uv")
    elif program in _OWN_ENVIRONMENTS:
        yield JobCommand(f"pip install {program}")
    elif language == "python":
        yield from _python_installs(repo, recipe)
    elif language == "node":
        yield from _node_installs(repo, recipe.folder)
    elif language in _FETCHERS and (file := repo.nearest(recipe.folder, TOOLCHAINS[language].manifests)):
        yield JobCommand(_FETCHERS[language], posixpath.dirname(file))


def _node_installs(repo: Repository, folder: str) -> Iterator[JobCommand]:
    manager, lock = node_manager(repo, folder), repo.nearest(folder, *NODE_LOCKS)
    home = posixpath.dirname(lock) if lock else folder
    if manager != "npm":
        pinned = manager != "bun" and '"packageManager"' in repo.text(posixpath.join(home, "package.json"))
        yield JobCommand(COREPACK if pinned else f"npm install --global --force {manager}")
    yield JobCommand("npm ci" if manager == "npm" and lock else f"{manager} install", home)


def _python_installs(repo: Repository, recipe: Recipe) -> Iterator[JobCommand]:
    folder, manager = recipe.folder, python_manager(repo, recipe.folder)
    if manager in _PYTHON_SYNC:
        yield JobCommand(f"pip install {manager}")
        yield JobCommand(_PYTHON_SYNC[manager], folder)
        return
    lists = [f for f in repo.find("*requirements*.txt") if posixpath.dirname(f) == folder and "doc" not in f]
    wanted = [word for file in lists for word in ("-r", posixpath.basename(file))]
    project = repo.text(posixpath.join(folder, "pyproject.toml"))
    if "[project]" in project or repo.first(folder, "setup.py"):
        extras = re.findall(
            r"(?m)^(dev|tests?) *=",
            project.partition("[project.optional-dependencies]")[2].partition("\n[")[0],
        )
        wanted += ["-e", f".[{','.join(extras)}]" if extras else "."]
    if wanted:
        yield JobCommand(shlex.join(["pip", "install", *wanted]), folder)
    program = (recipe.tool or recipe.command).split()[0]
    if (program in TOOLS and program not in ("unittest", "doctest")) or program in ("ruff", "ty", "pyrefly"):
        yield JobCommand(f"pip install {program}")


def _in_environment(repo: Repository, language: str, recipe: Recipe) -> str:
    """The recipe's command, behind `uv run` or the like where it needs that.

    A Makefile's `pytest` is only found inside the project's environment.
    """
    manager = python_manager(repo, recipe.folder) if language == "python" else ""
    is_outside = manager in _PYTHON_SYNC and recipe.command.split()[0] not in (
        manager,
        "uvx",
        *_OWN_ENVIRONMENTS,
    )
    return f"{manager} run {recipe.command}" if is_outside else recipe.command
