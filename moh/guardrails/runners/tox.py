"""tox, configured in INI or in TOML."""

import re
import shlex
from collections.abc import Iterator

from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository, line_at
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, Step, Task
from moh.syntax.document import Node
from moh.syntax.shell import Argv
from moh.tasks.runners import RUNNERS
from moh.tasks.tox import ToxConfig, environment_names, tox_config

PROGRAMS = ("tox",)
FILES = RUNNERS["tox"].files

_CONDITION = re.compile(r"([\w{}!,.-]+):\s+(.*)")


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    if config := tox_config(repo.document(file)):
        plain = [name for name in config.listed if not re.match(r"py(?:py)?[\d.]*(?:-|$)", name)]
        for name in dict.fromkeys(["py", *config.listed[:1], *plain, *config.environments]):
            yield Task("test" if name == "py" else name, shlex.join(["tox", "-e", name]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split([re.sub(r"^-e(?=\w)", "-e=", word) for word in argv[1:]], "-e -f -m -c --installpkg")
    files = filter(None, (at.repo.nearest(at.folder, name) for name in FILES))
    config = next(filter(None, (tox_config(at.repo.document(file)) for file in files)), None)
    if (
        config is None
        or args.has("--notest", "--version", "-l", "-a")
        or {"list", "config"} & set(args.operands)
    ):
        return
    for name in _chosen(config, args.value("-e") or at.env.get("TOXENV", ""), args.values("-f", "-m")):
        here = at.beside(config.root.file)
        if UNKNOWN in name and not name.startswith("py"):
            yield from (step for other in config.environments for step in _maybe(here, config, other))
        yield from _environment(here, config, name.replace(UNKNOWN, "") or "py")


def _chosen(config: ToxConfig, named: str, selectors: list[str]) -> list[str]:
    every = [*config.listed, *config.environments]
    if named:
        return every if named == "ALL" else environment_names(named)
    if selectors:
        labelled = [name for label in selectors for name in _labelled(config, label)]
        return labelled or [name for name in every if set(selectors) & set(name.split("-"))] or ["py"]
    mapped = "\n".join(config.root[plugin]["python"].text for plugin in ("gh-actions", "gh"))
    return [*config.listed, *environment_names(re.sub(r"(?m)^.*?[:=]", "", mapped))]


def _labelled(config: ToxConfig, label: str) -> list[str]:
    inline = re.search(rf"(?m)^{re.escape(label)}\s*=(.*)", config.core["labels"].text)
    own = [name for name, node in config.environments.items() if label in node["labels"].texts()]
    return [*environment_names(inline[1] if inline else ""), *config.core["labels"][label].texts(), *own]


def _maybe(at: Cursor, config: ToxConfig, name: str) -> Iterator[Step]:
    return _environment(at.failure_unknown("tox's environment is in a variable"), config, name)


def _environment(at: Cursor, config: ToxConfig, name: str) -> Iterator[Step]:
    lenient = config.setting(name, "ignore_outcome").text.lower() == "true"
    at = at.failure_ignored("`ignore_outcome` hides its failure", lenient)
    for key in ("commands_pre", "commands", "commands_post"):
        for line, text in _commands(config, config.setting(name, key), name):
            text = re.sub(r"\{posargs:?([^{}]*)\}", r"\1", re.sub(r"\{env_?python\}", "python", text))
            text = re.sub(r"\{[^{}]*\}", UNKNOWN, re.sub(r"\{(?:toxinidir|tox_root)\}", ROOT, text))
            here = at.via(config.root.file, line, name)
            yield here.failure_ignored("a `-` before it hides its failure", text[:1] == "-").shell(
                text.lstrip("-! ")
            )


def _commands(config: ToxConfig, commands: Node, name: str) -> Iterator[tuple[int, str]]:
    if commands.is_list:
        yield from ((words.line, " ".join(words.texts())) for words in commands.elements())
        return
    text = re.sub(r"\{\[([^\]]+)\](\w+)\}", lambda ref: config.root[ref[1]][ref[2]].text, commands.text)
    start = commands.source.find(commands.source.split("\n")[commands.line - 1]) if commands else 0
    for line in filter(None, text.replace("\\\n", " ").split("\n")):
        condition = _CONDITION.fullmatch(line)
        if not condition or _applies(condition[1], name):
            number = line_at(commands.source, max(commands.source.find(line[:12], start), 0))
            yield max(number, commands.line), condition[2] if condition else line


def _applies(condition: str, name: str) -> bool:
    """Whether a line's condition, such as `py312-!lint`, holds for an environment."""
    factors = set(name.split("-"))
    for option in environment_names(condition):
        needed = {factor for factor in option.split("-") if not factor.startswith("!")}
        barred = {factor.lstrip("!") for factor in option.split("-") if factor.startswith("!")}
        if needed <= factors and not barred & factors:
            return True
    return False
