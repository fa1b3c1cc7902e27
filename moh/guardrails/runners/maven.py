"""Maven: its lifecycle, and the plugins bound to it."""

import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.checks.packages import jvm_command
from moh.guardrails.checks.suites import has_jvm_tests
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import Cursor, Step, Task, ToolCall
from moh.syntax.shell import Argv

PROGRAMS = ("mvn", "mvnw", "mvnd")
FILES = ("pom.xml",)

_PHASES = (
    "validate", "initialize", "generate-sources", "process-sources", "process-resources", "compile",
    "test-compile", "test", "prepare-package", "package", "integration-test", "verify", "install", "deploy",
)  # fmt: skip


class _MavenPlugin(NamedTuple):
    artifact: str
    prefix: str
    kind: str
    goal: str = "check"
    phase: str = "verify"


_PLUGINS = (
    _MavenPlugin("maven-checkstyle-plugin", "checkstyle", "lint"),
    _MavenPlugin("maven-pmd-plugin", "pmd", "lint"),
    _MavenPlugin("spotbugs-maven-plugin", "spotbugs", "lint"),
    _MavenPlugin("findbugs-maven-plugin", "findbugs", "lint"),
    _MavenPlugin("ktlint-maven-plugin", "ktlint", "lint"),
    _MavenPlugin("spotless-maven-plugin", "spotless", "format"),
    _MavenPlugin("fmt-maven-plugin", "fmt", "format"),
    _MavenPlugin("formatter-maven-plugin", "formatter", "format", "validate", "validate"),
    _MavenPlugin("spring-javaformat-maven-plugin", "spring-javaformat", "format", "validate", "validate"),
)


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for plugin in _PLUGINS:
        if plugin.artifact in _uncommented(repo.text(file)):
            yield Task(
                plugin.kind, jvm_command(repo, file.rpartition("/")[0], f"{plugin.prefix}:{plugin.goal}")
            )


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-f --file -s --settings -pl --projects -P -T -D")
    pom = _uncommented(at.repo.text(next(iter(at.repo.find("pom.xml")), "")))
    goals = args.operands or re.split(r"\s", "".join(re.findall(r"<defaultGoal>([^<]*)", pom)[:1]))
    at = at.failure_ignored("`--fail-never` hides its failure", args.has("-fn", "--fail-never"))
    reached = max((_PHASES.index(goal) for goal in goals if goal in _PHASES), default=-1)
    skips = re.search(r"(?:skipTests|maven\.test\.skip)(?!=false)", " ".join(argv))
    if reached >= _PHASES.index("test") and not skips and ("test" in goals or has_jvm_tests(at.repo)):
        lenient = re.search(
            r"test\.failure\.ignore(?!=false)|<testFailureIgnore>true", " ".join([*argv, pom])
        )
        yield ToolCall(
            at.failure_ignored("Maven ignores test failures", bool(lenient)), "mvn test", ("test",)
        )
    for plugin in _PLUGINS:
        if f"-D{plugin.prefix}.skip" not in " ".join(argv):
            yield from _plugin(at, plugin, goals, reached)


def _plugin(at: Cursor, plugin: _MavenPlugin, goals: list[str], reached: int) -> Iterator[Step]:
    called = [goal.rpartition(":")[2] for goal in goals if plugin.prefix in goal and ":" in goal]
    for file in at.repo.find("pom.xml"):
        pom = _uncommented(at.repo.text(file))
        for block in re.finditer(rf"{plugin.artifact}(?:[^<]|<(?!/plugin>))*+", pom):
            phase = next((p for p in re.findall(r"<phase>([\w-]+)", block[0]) if p in _PHASES), plugin.phase)
            bound = re.findall(r"<goal>([\w-]+)", block[0]) if _PHASES.index(phase) <= reached else []
            if called or bound:
                yield _tool_call(
                    at.via(file, line_at(pom, block.start())), plugin, [*called, *bound], block[0]
                )
                return
    if called:
        yield _tool_call(at, plugin, called, "")


def _tool_call(at: Cursor, plugin: _MavenPlugin, goals: list[str], settings: str) -> ToolCall:
    checks = plugin.goal in goals or "<failsOnError>true" in settings
    at = at.failure_ignored(
        "it is set not to fail", bool(re.search(r"<failOn(?:Violation|Error)>false", settings))
    )
    at = at.failure_ignored("that goal only writes a report", not checks and plugin.kind == "lint")
    return ToolCall(at, plugin.prefix, (plugin.kind,), rewrites=not checks and plugin.kind == "format")


def _uncommented(xml: str) -> str:
    return re.sub(r"(?s)<!--.*?(?:-->|\Z)", lambda comment: "\n" * comment[0].count("\n"), xml)
