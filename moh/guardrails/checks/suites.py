"""Test files of a language's own runner, which define a test check with no script or configuration."""

import posixpath
import re
from collections.abc import Iterator
from typing import NamedTuple

from moh.guardrails.checks.packages import installed_command, jvm_command
from moh.guardrails.engine.questions import question
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.report import ChainLink


class _Suite(NamedTuple):
    files: str
    mark: str
    """What a file with a test in it holds."""
    manifests: str
    command: str
    ecosystem: str = "standalone"
    needs: str = ""
    """What the manifest must mention."""


_PYTHON = "pyproject.toml setup.py setup.cfg requirements.txt"
_PYTEST_CASE = r"(?s)\A(?=.*(?:assert|raises\()).*?\bdef test"
# A file that asserts nothing, and has a main block or lies outside the tests, is a script to run by hand.
_ANY_CASE = r"(?s)\A(?!.*__main__).*?\bdef test"
_JS_CASE = r"\b(?:describe|it|test)\("
_JS = "*.test.js *.test.mjs *.test.cjs *.test.ts *.test.tsx *.test.jsx *.spec.js *.spec.ts *.spec.tsx"
_JVM = "*Test.java *Tests.java Test*.java *Test.kt *Tests.kt *Spec.groovy"
_JVM_BUILDS = "pom.xml build.gradle build.gradle.kts"
_SUITES = (
    _Suite("test*.py", r"django\.test\b[\s\S]*?def test", "manage.py", "python manage.py test", "python"),
    _Suite("test*.py", r"self\.assert", "manage.py", "python manage.py test", "python", "django"),
    _Suite("test_*.py *_test.py tests.py test.py", _PYTEST_CASE, _PYTHON, "pytest", "python"),
    _Suite("*tests/test_*.py *test/test_*.py *tests/*/test_*.py", _ANY_CASE, _PYTHON, "pytest", "python"),
    _Suite("test_*.py *_test.py", r"\bdef test.*:\s*(?:pass|\.\.\.)", _PYTHON, "pytest", "python"),
    _Suite("*_test.go", r"\bpackage ", "go.mod", "go test ./..."),
    _Suite("*.rs", r"#\[(?:\w+::)?(?:rs)?test\b", "Cargo.toml", "cargo test"),
    _Suite(_JS, r"node:test", "package.json", "node --test"),
    _Suite(_JS, r"bun:test", "package.json", "bun test"),
    _Suite(f"{_JS} *_test.ts", r"Deno\.test", "deno.json", "deno test"),
    _Suite(_JS, r"""from ["']vitest""", "package.json", "vitest run", "node"),
    _Suite(f"{_JS} *__tests__/*", _JS_CASE, "package.json", "jest", "node", '"jest"'),
    _Suite(_JS, _JS_CASE, "package.json", "vitest run", "node", '"vitest"'),
    _Suite(_JS, _JS_CASE, "package.json", "mocha", "node", '"mocha"'),
    _Suite(_JVM, r"@\w*Test\b|extends (?:TestCase|Specification)", _JVM_BUILDS, "test", "jvm"),
    _Suite("*Spec.scala *Test.scala *Suite.scala", r"extends", "build.sbt", "sbt test"),
    _Suite("*_test.clj", r"deftest", "project.clj", "lein test"),
    _Suite("*_test.rb", r"test_helper", "Gemfile", "rails test", "ruby", "rails"),
    _Suite("*_spec.rb", r"\bdescribe\b", "Gemfile", "rspec", "ruby"),
    _Suite("*_test.rb test_*.rb", r"(?m)^\s*(?:def test_|test |it )", "Gemfile", "rake test", "ruby"),
    _Suite("*Test.php", r"function test|@test|#\[Test", "composer.json", "phpunit", "php"),
    _Suite("*_test.exs", r'\btest "|doctest', "mix.exs", "mix test"),
    _Suite("*Test.cs *Tests.cs *Test1.cs", r"\[(?:Fact|Theory|Test)", "", "dotnet test"),
    _Suite("*Tests.swift", r"func test|@Test", "Package.swift", "swift test"),
    _Suite("*_test.dart", r"flutter_test", "pubspec.yaml", "flutter test"),
    _Suite("*_test.dart", r"package:test/", "pubspec.yaml", "dart test"),
    _Suite("CMakeLists.txt", r"\b(?:add_test|\w+_discover_tests) *\(", "", "ctest --test-dir build"),
    _Suite("*.bats", r"@test", "", "bats --recursive ."),
)  # fmt: skip


@question
def test_suites(repo: Repository) -> list[tuple[ChainLink, str, str]]:
    """For each suite that is there: one of its tests, and the folder and command to run it with."""
    return list(_suites(repo))


def _suites(repo: Repository) -> Iterator[tuple[ChainLink, str, str]]:
    # Tests in a language that has no manifest here are likely to be data or a stray script.
    for suite in sorted(_SUITES, key=lambda suite: not repo.find_own(*suite.manifests.split())):
        if link := _first_test(repo, suite):
            manifest = repo.nearest(posixpath.dirname(link.file), *suite.manifests.split()) or ""
            if suite.needs and suite.needs not in repo.head(manifest):
                continue
            # A workspace or a build with modules runs all its tests from the top.
            in_module = suite.ecosystem != "node" and posixpath.basename(manifest) in repo
            folder = "" if in_module and not manifest.endswith("go.mod") else posixpath.dirname(manifest)
            if suite.ecosystem == "jvm":
                yield link, folder, jvm_command(repo, folder, suite.command)
            else:
                yield link, folder, installed_command(repo, folder, suite.ecosystem, suite.command)


@question
def has_jvm_tests(repo: Repository) -> bool:
    """Whether a build's test phase has anything to run."""
    return any(
        re.search(r"src/\w*[tT]est/", file) for file in repo.find_own(*_JVM.split(), "*IT.java", "*Spec.kt")
    )


def _first_test(repo: Repository, suite: _Suite) -> ChainLink | None:
    for file in sorted(repo.find_own(*suite.files.split()), key=lambda file: "test" not in file.lower()):
        if match := re.search(suite.mark, text := repo.head(file)):
            return ChainLink(file, line_at(text, match.end()))
    return None
