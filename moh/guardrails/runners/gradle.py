"""Gradle: its lifecycle, and the plugins that attach checks to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.checks.packages import jvm_command
from moh.guardrails.checks.suites import has_jvm_tests
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step, Task, ToolCall
from moh.syntax.shell import Argv

PROGRAMS = ("gradle", "gradlew")
FILES = ("settings.gradle", "settings.gradle.kts", "build.gradle", "build.gradle.kts")


class _GradlePlugin(NamedTuple):
    name: str
    kind: str
    mark: str
    """How a build file applies it."""
    tasks: str
    usual: str


_PLUGINS = (
    _GradlePlugin("checkstyle", "lint", r"\bcheckstyle\b", r"checkstyle\w*", "checkstyleMain"),
    _GradlePlugin("pmd", "lint", r"\bpmd\b", r"pmd\w*", "pmdMain"),
    _GradlePlugin("spotbugs", "lint", r"spotbugs(?![:-])", r"spotbugs\w*", "spotbugsMain"),
    _GradlePlugin("detekt", "lint", r"\bdetekt\b", r"detekt\w*", "detekt"),
    _GradlePlugin("ktlint", "lint", r"[.-]ktlint\b|kotlinter", r"ktlint\w*|lintKotlin", "ktlintCheck"),
    _GradlePlugin("spotless", "format", r"\bspotless\b", r"spotless\w*", "spotlessCheck"),
    _GradlePlugin("ktfmt", "format", r"\.ktfmt\b", r"ktfmt\w*", "ktfmtCheck"),
    _GradlePlugin("javaformat", "format", r"spring\.javaformat", r"checkFormat\w*", "checkFormat"),
    _GradlePlugin("Android lint", "lint", r"\blint(?:Options)? *\{", r"lint(?!Kotlin)\w*", "lint"),
)
_TESTS = re.compile(r"test(?!Classes)\w*|\w*Tests?|connected\w*Check|jacocoTest\w*|kover\w*")
_LIFECYCLE = {"build", "check"}


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    folder = file.rpartition("/")[0]
    if file == (repo.nearest(folder, *FILES[:2]) or file):
        for plugin in _PLUGINS:
            if _applied(Cursor(repo), plugin):
                yield Task(plugin.kind, jvm_command(repo, folder, plugin.usual))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-x --exclude-task -p --project-dir --tests -b")
    asked = {word.rpartition(":")[2] for word in args.operands}
    excluded = {word.rpartition(":")[2] for word in args.values("-x", "--exclude-task")}
    checks = bool(asked & _LIFECYCLE) and "check" not in excluded
    if "test" not in excluded and (any(map(_TESTS.fullmatch, asked)) or (checks and has_jvm_tests(at.repo))):
        yield ToolCall(at, "gradle test", ("test",))
    for plugin in _PLUGINS:
        named = [task for task in asked if re.fullmatch(plugin.tasks, task)]
        implied = checks and not any(re.fullmatch(plugin.tasks, task) for task in excluded)
        here = _applied(at, plugin) if named or implied else None
        if named and here is None:
            here = at  # The task was asked for, so the plugin comes from somewhere.
        if here:
            rewrites = not implied and all(task.endswith(("Apply", "Format")) for task in named)
            yield ToolCall(here, plugin.name, (plugin.kind,), rewrites=rewrites and plugin.kind == "format")
    known = re.compile(
        "|".join([_TESTS.pattern, "testClasses", *_LIFECYCLE, *(plugin.tasks for plugin in _PLUGINS)])
    )
    yield from (at.guess(f"gradle {task}", task) for task in sorted(asked) if not known.fullmatch(task))


def _applied(at: Cursor, plugin: _GradlePlugin) -> Cursor | None:
    for file in at.repo.find("*.gradle", "*.gradle.kts"):
        text = re.sub(r"(?m)^\s*?//.*", "", at.repo.text(file))
        if match := re.search(plugin.mark, text):
            return at.via(file, line_at(text, match.start()))
    return None
