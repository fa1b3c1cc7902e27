"""Which language a check is for, and how much of the repository is written in it."""

import posixpath
import re

from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.questions import question
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import ToolCall

# In the order of how often each only assists another language.
_SUFFIXES = {
    "node": ".js .jsx .mjs .cjs .ts .tsx .mts .vue .svelte",
    "python": ".py",
    "ruby": ".rb",
    "php": ".php",
    "go": ".go",
    "rust": ".rs",
    "jvm": ".java .kt .scala",
    "swift": ".swift",
    "elixir": ".ex .exs",
    "dart": ".dart",
    "dotnet": ".cs",
    "c": ".c .cc .cpp",
}
_PROGRAMS = {
    "node": "node bun deno",
    "ruby": "minitest rails",
    "go": "go gofmt gofumpt goimports golangci-lint gotestsum ginkgo staticcheck revive",
    "rust": "cargo rustfmt",
    "jvm": "mvn gradle sbt ktlint detekt scalafmt",
    "swift": "swift swiftlint swiftformat xcodebuild",
    "elixir": "mix",
    "dart": "dart flutter",
    "dotnet": "dotnet",
    "c": "ctest clang-format clang-tidy cppcheck",
}
_NOT_FOR_CODE = re.compile(r"helm |hadolint|actionlint|shellcheck|yamllint|markdownlint")
_OF_SUFFIX = {suffix: language for language, suffixes in _SUFFIXES.items() for suffix in suffixes.split()}
_OF_PROGRAM = {program: language for language, programs in _PROGRAMS.items() for program in programs.split()}


def language_of(call: ToolCall) -> str:
    """The language that a call checks. Empty where nothing shows it."""
    if (tool := TOOLS.get(call.tool)) and tool.ecosystem != "standalone":
        return tool.ecosystem
    if language := _OF_PROGRAM.get(call.tool.partition(" ")[0]):
        return language
    if any(link.file.endswith("package.json") for link in call.at.links):
        return "node"
    if not call.tool:  # The chain ends at a test file.
        return _language_of_file(call.at.links[-1].file)
    # A project's own script may drive the tests of any language, though one in JavaScript seldom does.
    return "node" if _language_of_file(call.tool) == "node" else ""


def is_foreign(call: ToolCall, main: str) -> bool:
    """Whether a call is known to check another language than the project's main one."""
    return bool(main) and language_of(call) not in (main, "")


def checks_code(call: ToolCall) -> bool:
    """Whether a call checks source code, and not charts, workflows, scripts or prose."""
    return not _NOT_FOR_CODE.match(call.tool)


def _language_of_file(file: str) -> str:
    return _OF_SUFFIX.get(posixpath.splitext(file)[1], "")


@question
def is_lesser(repo: Repository, language: str, other: str) -> bool:
    """Whether a language has fewer source files than another."""
    return _weight(repo, language) < _weight(repo, other)


def _weight(repo: Repository, language: str) -> tuple[int, int]:
    """Sorts last the language with the most source files."""
    if language not in _SUFFIXES:
        return 0, -1
    return sum(repo.suffixes[suffix] for suffix in _SUFFIXES[language].split()), [*_SUFFIXES].index(language)


@question
def main_language(repo: Repository) -> str:
    """The language with over twice the source files of any other. Empty where there is none."""
    *_, (second, _), (most, language) = sorted((_weight(repo, name)[0], name) for name in _SUFFIXES)
    return language if most > 2 * second else ""
