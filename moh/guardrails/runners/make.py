"""Make: from a goal through its prerequisites to each line of their recipes."""

import posixpath
import re
import shlex
from collections.abc import Iterator
from dataclasses import replace
from functools import lru_cache

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, Script, Step, Task, ToolCall
from moh.guardrails.shell.flow import shell_options
from moh.syntax.shell import Argv
from moh.tasks.makefile import Makefile, MakeLine, expand, load, stem_of
from moh.tasks.runners import RUNNERS

PROGRAMS = ("make", "gmake", "mingw32-make")
FILES = RUNNERS["make"].files

_GENERATED_FROM = ("CMakeLists.txt", "Makefile.am", "Makefile.in", "Makefile.PL", "configure", "configure.ac")


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for target in _load(repo, file).targets:
        yield Task(target, shlex.join(["make", target]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], "-C --directory -f --file --makefile -I")
    at = at.cd(args.value("-C", "--directory")).failure_ignored(
        "`make -i` hides its failure", args.has("-i", "--ignore-errors")
    )
    overrides = dict(word.split("=", 1) for word in args.operands if "=" in word)
    goals = [word for word in args.operands if "=" not in word and not re.fullmatch(rf"\d+|{UNKNOWN}", word)]
    named = args.value("-f", "--file", "--makefile")
    file = at.repo.first("", at.path(named)) if named else at.repo.first(at.folder, *FILES)
    if file is None:
        yield from _generated(at, goals)
    elif not args.has("-n", "--dry-run"):
        makefile = _load(at.repo, file)
        default = makefile.variables.get(".DEFAULT_GOAL", "").split() or makefile.targets[:1]
        if not goals and args.operands == [UNKNOWN] and not args.options:
            yield at.unknown("make with a target in a variable")
        for goal in goals or default:
            yield from _make(at, file, makefile, goal, overrides)


@lru_cache(maxsize=16)
def _load(repo: Repository, file: str) -> Makefile:
    return load(repo, file)


def _generated(at: Cursor, goals: list[str]) -> Iterator[Step]:
    for goal in goals:
        if goal in ("test", "check", "distcheck") and at.repo.find(*_GENERATED_FROM):
            yield ToolCall(at, f"make {goal}", ("test",))
        else:
            yield at.guess(f"make {goal}", goal)


def _make(at: Cursor, file: str, makefile: Makefile, goal: str, overrides: dict[str, str]) -> Iterator[Step]:
    rules = makefile.rules_for(goal)
    if not rules and (UNKNOWN in goal or not makefile.is_whole):
        yield at.guess(f"make {goal}", goal)
    here = posixpath.join(ROOT, at.folder)
    variables = {"MAKE": "make", "CURDIR": here, **at.env, **makefile.variables, **overrides, "@": goal}
    again = ("make", "-f", posixpath.join(ROOT, file), *map("=".join, overrides.items()))
    for rule in rules:
        stem = next(filter(None, (stem_of(target, goal) for target in rule.targets)), "")
        local = {**variables, "*": stem}
        for needed in expand(rule.head.text, local).replace("%", stem).replace("\\:", ":").split():
            if makefile.rules_for(needed) or (not makefile.is_whole and "." not in needed):
                yield at.via(rule.head.file, rule.head.number, goal).run(*again, needed)
        yield from _recipe(at, makefile, rule.recipe, local)


def _recipe(
    at: Cursor, makefile: Makefile, lines: list[MakeLine], variables: dict[str, str]
) -> Iterator[Step]:
    options = shell_options(f"{variables.get('SHELL', '')} {variables.get('.SHELLFLAGS', '')}".split())
    if lines and makefile.rules_for(".ONESHELL"):
        lines = [lines[0]._replace(text="\n".join(line.text.lstrip("@ \t") for line in lines))]
    ignored = (rule.head.text.split() for rule in makefile.rules_for(".IGNORE"))
    at = at.failure_ignored(
        "`.IGNORE` hides its failure", any(not some or variables["@"] in some for some in ignored)
    )
    for index, line in enumerate(lines):
        logged = _logs_for_a_test(line, lines[index + 1 :])
        for command in re.split(r"(?<!\\)\n(?=\t)", expand(logged or line.text, variables)):
            text = command.lstrip("@-+ \t")
            here = replace(at.via(line.file, line.number, variables["@"]), watched=at.watched or bool(logged))
            here = here.failure_ignored("a `-` before it hides its failure", "-" in command[: -len(text)])
            if text.strip() != UNKNOWN:
                yield Script(here, text, *options)
            else:
                yield here.guess("a command in a variable", variables["@"])


def _logs_for_a_test(line: MakeLine, later: list[MakeLine]) -> str | None:
    """The command, where its output goes to a file that a later line of the recipe judges."""
    command, _, log = line.text.rpartition(" > ")
    tests = (other.text for other in later[:10] if re.match(r"@?(?:if )?(?:\[|test) ", other.text))
    return command if command and any(log.partition(" ")[0] in test for test in tests) else None
