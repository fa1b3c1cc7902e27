"""Offers from the bans in facts and instruction files. What a ban names must be a real program or file."""

import posixpath
import re
from collections.abc import Iterator, Sequence
from itertools import islice

from moh.base.project import Project
from moh.enforce.ban_rules import rule_of
from moh.enforce.bans import Ban, bans_in, bans_of
from moh.enforce.replay import lines_with
from moh.enforce.rule import EnforcedRule
from moh.enforce.statement import StatementWords, statements_in, without_bold
from moh.enforce.suggest.habits import Habits
from moh.enforce.suggest.offer import Offer
from moh.git.view import View
from moh.instructions.files import kind_of
from moh.language import lexicon
from moh.language.phrases import word_set
from moh.language.rules import Cue, cues_in
from moh.language.words import words_of
from moh.memory.fact import INSTRUCTION, Fact
from moh.memory.markdown.parse import CONTEXT_SEPARATOR
from moh.syntax.globs import matches, matching

_PROGRAMS = word_set("""
    npm npx pnpm yarn bun bunx deno pip pip3 pipx pipenv poetry pdm uv uvx conda python python3 pytest tox
    cargo rustup gofmt gem bundle rails rake composer mvn gradle dotnet cmake bazel xcodebuild git gh jj svn
    docker docker-compose podman kubectl helm terraform tofu pulumi aws gcloud az vercel wrangler flyctl
    heroku prisma drizzle-kit alembic psql mysql tsc eslint prettier jest vitest black isort flake8 mypy ruff
    sudo rm chmod chown pkill killall curl wget sed awk brew apt apt-get
""")
_ALSO_WORDS = word_set("go make just node next find kill")
"""Programs that count only in backticks, with an argument."""
_SUBCOMMAND = re.compile(r"[a-z][a-z0-9_-]+(?: [a-z-][\w:=./-]*)+")
_PLACEHOLDER = re.compile(r"[<>{}\[\]*…]|\.\.\.")
_CIRCUMSTANCE = lexicon.phrases("circumstance")
_EXCEPTION = lexicon.phrases("makes an exception")
_WHOLE_TEXT = 200
"""A fact up to this long is the rule's sentence whole, as it may say what to do instead."""
_MOST_BANS = 300
_LONGEST_SENTENCE = 250
_MOST_FILES_WITH_TEXT = 10


def said_offers(project: Project, view: View, facts: Sequence[Fact], habits: Habits) -> Iterator[Offer]:
    for fact in islice(filter(_has_a_ban, facts), _MOST_BANS):
        bans: dict[Ban, str] = {}
        for statement in statements_in(fact.text):
            if _is_firm(statement):
                for ban in bans_of(statement):
                    bans |= dict.fromkeys(_usable(ban, fact, project, view, habits), statement.sentence)
        text = without_bold(fact.text)
        if bans:
            sentence = text if len(text) <= _WHOLE_TEXT else " ".join(dict.fromkeys(bans.values()))
            rule = rule_of(sentence, bans)._replace(paths=fact.paths)
            yield Offer(rule, "ban", fact.file, fact.line, tuple(bans))


def _has_a_ban(fact: Fact) -> bool:
    """Whether a fact forbids something, and stands under no heading such as "When releasing"."""
    if fact.shape == "code" or cues_in(fact.text).isdisjoint((Cue.BAN, Cue.CHOICE)):
        return False
    headings = fact.context.split(CONTEXT_SEPARATOR)
    is_conditional = any(_CIRCUMSTANCE.opening(words_of(heading)) for heading in headings)
    return not is_conditional and any(bans_in(fact.text))


def _is_firm(statement: StatementWords) -> bool:
    """Whether it is more than a preference, and no detail of a long procedure."""
    if "prefer" in statement.words or len(statement.sentence) > _LONGEST_SENTENCE:
        return False
    return not _EXCEPTION.within(words_of(statement.sentence))


def _usable(ban: Ban, fact: Fact, project: Project, view: View, habits: Habits) -> list[Ban]:
    """The ban as it can be enforced within its fact's scope, if it can."""
    if ban.action == "edit":
        return [Ban("edit", glob) for glob in _globs(ban.target, fact, view)]
    if ban.action == "add":
        lines = lines_with(project, EnforcedRule("", contains=(ban.target,), paths=fact.paths))
        return [ban] if len({file for file, _ in lines}) <= _MOST_FILES_WITH_TEXT else []
    runs = rule_of("", [ban]).run
    if fact.paths or not runs or not _is_command(runs[0], fact.text, view):
        return []  # A command is stopped everywhere or nowhere.
    return [] if any(map(habits.has_run, runs)) else [ban]


def _is_command(run: str, text: str, view: View) -> bool:
    program, *arguments = run.split()
    if _PLACEHOLDER.search(run):
        return False
    if f"`{run}`" not in text:
        is_plain = len(arguments) <= 1 or program in ("git", "prisma", "docker")
        return program in _PROGRAMS and (is_plain or arguments[-1].startswith("-"))
    if "/" in program:
        return posixpath.normpath(program) in view.paths
    is_said_to_be_run = re.search(rf"(?i)\b(?:run|running|execute) `{re.escape(run)}`", text)
    is_known = program in _PROGRAMS or (program in _ALSO_WORDS and bool(arguments))
    return is_known or bool(is_said_to_be_run and _SUBCOMMAND.fullmatch(run))


def _globs(name: str, fact: Fact, view: View) -> list[str]:
    """Where a banned name is in the repository. An instruction's paths may start at its own folder."""
    in_scope = {path for glob in fact.paths for path in matching(glob, view.paths)}
    placed = kind_of(fact.file) if fact.type == INSTRUCTION else None
    folder = f"{placed.folder}/" if placed and placed.folder else ""
    name = name.removeprefix("./")
    if name.startswith(".") and re.search(rf"{re.escape(name)}`? files", fact.text):
        name = f"*{name}"
    for glob in dict.fromkeys([f"{folder}{name}", name, f"{folder}**/{name}"]):
        if not (files := list(matching(glob, view.paths))) or (fact.paths and not in_scope >= set(files)):
            continue
        if "*" in name:
            return [glob]
        places = {_place_named(glob, file) for file in files}
        return list(places) if len(places) == 1 else []  # With several, the sentence may mean only one.
    is_described = name.isalpha() and name.islower() and fact.type != INSTRUCTION
    return list(fact.paths) if is_described else []


def _place_named(glob: str, file: str) -> str:
    """The file, or all of the outermost folder above it, that a glob names."""
    parts = file.split("/")
    folders = ("/".join(parts[:length]) for length in range(1, len(parts)))
    whole_file = file if "/" in file else f"/{file}"
    return next((f"{folder}/**" for folder in folders if matches(glob, folder)), whole_file)
