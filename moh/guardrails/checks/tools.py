"""Recognising a checking tool in a command. The tools themselves are rows in tools.toml."""

import re
import shlex
import tomllib
from collections.abc import Iterator, Mapping, Sequence
from importlib.resources import files
from typing import NamedTuple

from moh.guardrails.checks.writing import is_writing_flag, unclustered, without_writing
from moh.guardrails.engine.steps import ROOT, UNKNOWN, Cursor, ToolCall
from moh.syntax.shell import Argv

_CHECKS_NOTHING = {
    "--version", "-V", "--help", "-h", "--init", "init", "install", "--install", "--print-config",
    "--showConfig", "--noCheck", "--clean", "--clearCache", "--collect-only", "--no-run", "--listTests",
}  # fmt: skip
_WATCHES = {"--watch", "--watchAll", "--watch=true", "watch", "--ui"}
_NEVER_FAILS = {"--exit-zero", "--issues-exit-code=0", "--mute-exit-status", "--ignore-exit-status"}
_VERSION_OR_EXTRAS = re.compile(r"(?<=\w)(?:@|==|\[)[^/]*$")  # eslint@9, ruff==0.5, black[jupyter]
_PREFIX_OR_SUFFIX = re.compile(r"^python[\d.]*-(?=[a-z])|\.(?:exe|cmd|bat|phar|[cm]?js)$")  # python3-flake8
_NUMBERED = re.compile(r"^(python|pypy|pip|pytest|coverage|php|clang-format|clang-tidy)-?[\d.…]+$")


class Tool(NamedTuple):
    name: str
    kinds: tuple[str, ...]
    ecosystem: str = "standalone"
    checks: tuple[str, ...] | None = None
    rewrites: tuple[str, ...] = ()
    prints: tuple[str, ...] = ()
    config: tuple[str, ...] = ()
    run: str = ""
    hooks: tuple[str, ...] = ()

    def fits(self, args: Sequence[str]) -> bool:
        """Whether these arguments hold the subcommands and flags of the tool's name.

        Flags may stand anywhere; subcommands come first, give or take an option and its value.
        """
        needed = self.name.split()[1:]
        subcommands = [word for word in needed if not word.startswith("-")]
        for before, arg in zip(["", *args], args, strict=False):
            if subcommands[:1] == [arg]:
                subcommands.pop(0)
            elif not arg.startswith(("-", "+")) and not before.startswith("-"):
                break
        return not subcommands and all(word in args for word in needed if word.startswith("-"))

    def tool_calls(self, at: Cursor, args: Sequence[str]) -> Iterator[ToolCall]:
        if _CHECKS_NOTHING.intersection(args) or "version" in args[:1]:
            return
        args = unclustered(args, self.rewrites + self.prints)
        for flag in sorted(_NEVER_FAILS.intersection(args)):
            at = at.failure_ignored(f"`{flag}` hides its failure")
        flags = {arg.partition("=")[0] for arg in args}
        only_prints = bool(self.prints) and not flags.intersection(self.prints)
        if only_prints and not at.watched:
            at = at.failure_ignored("nothing looks at what it prints")
        endless = bool(_WATCHES.intersection(args)) or ("-w" in args and "typecheck" in self.kinds)
        call = self.run if only_prints or endless else self._call(args)
        fixes_unasked = self._is_set_to_fix(at) and "--no-fix" not in flags
        is_told_to_write = any(flag in self.rewrites or is_writing_flag(flag) for flag in flags)
        edits = self._rewrites(flags) or is_told_to_write or fixes_unasked
        dry_run = self._dry_run(call) + " --no-fix" * fixes_unasked if edits else ""
        for kind in self.kinds:
            rewrites = kind == "format" and self._rewrites(flags) and not at.watched
            yield ToolCall(at, self.name, (kind,), True, rewrites, call, edits, dry_run, endless)

    def _is_set_to_fix(self, at: Cursor) -> bool:
        if self.name not in ("ruff", "ruff check"):
            return False
        settings = at.repo.head(at.repo.nearest(at.folder, "ruff.toml", ".ruff.toml", "pyproject.toml") or "")
        return bool(re.search(r"(?m)^fix *= *true", settings))

    def _dry_run(self, call: str) -> str:
        """The call without what makes it write. Empty for a tool that always does."""
        if self.prints or self.checks == () or call == self.run != self.name:
            return self.run if self.run != self.name else ""
        words = list(without_writing(shlex.split(call), self.rewrites))
        if self.checks and set(words).isdisjoint(self.checks):
            usual = [word for word in self.run.split() if word.startswith("-")]
            wanted = usual if self.checks[0] in usual else self.checks[:1]
            words += [flag for flag in wanted if flag not in words]
        return shlex.join(words)

    def _rewrites(self, flags: set[str]) -> bool:
        if self.checks is None:
            return bool(flags.intersection(self.rewrites + self.prints))
        return not flags.intersection(self.checks)

    def _call(self, args: Sequence[str]) -> str:
        # A hook manager adds the files itself, so its call may lack them.
        lacks_files = self.run.endswith(" .") and all(a[:1] == "-" or a in self.name.split() for a in args)
        if not args or lacks_files or any(UNKNOWN in arg or ROOT in arg for arg in args):
            return self.run or self.name
        return shlex.join([self.name.split()[0], *(arg for arg in args if arg not in _NEVER_FAILS)])


def _read_table() -> Iterator[Tool]:
    table = tomllib.loads(files(__package__).joinpath("tools.toml").read_text(encoding="utf-8"))
    for ecosystem, rows in table.items():
        for name, row in rows.items():
            lists = {key: tuple(value.split()) for key, value in row.items() if key != "run"}
            yield Tool(name, lists.pop("is"), ecosystem, run=row.get("run", name), **lists)


TOOLS = {tool.name: tool for tool in _read_table()}


class Toolbox:
    """The known tools, and a project's own as moh.json gives them: from command to kind."""

    def __init__(self, own: Mapping[str, str]) -> None:
        self._own = {tuple(map(_plain, name.split())): Tool(name, (kind,)) for name, kind in own.items()}
        self._by_program: dict[str, list[Tool]] = {}
        for tool in sorted(TOOLS.values(), key=lambda tool: -tool.name.count(" ")):
            self._by_program.setdefault(tool.name.split()[0], []).append(tool)

    def __contains__(self, program: str) -> bool:
        return program in self._by_program or any(program_name(words[0]) == program for words in self._own)

    def own(self, argv: Argv) -> Tool | None:
        for (program, *args), tool in self._own.items():
            same_program = program in (_plain(argv[0]), program_name(argv[0]))
            if same_program and args == [_plain(arg) for arg in argv[1 : len(args) + 1]]:
                return tool
        return None

    def kinds_of(self, word: str) -> set[str]:
        """What a word would check if it were a command by itself."""
        return {kind for tool in self._by_program.get(word, ()) if tool.fits(()) for kind in tool.kinds}

    def known(self, argv: Argv) -> Tool | None:
        return next((t for t in self._by_program.get(program_name(argv[0]), ()) if t.fits(argv[1:])), None)


def program_name(word: str) -> str:
    """A program's bare name, without its folder, version or suffix.

    `./node_modules/.bin/eslint.cmd`, `eslint@9` and `python3.12` are eslint, eslint and python.
    """
    name = _VERSION_OR_EXTRAS.sub("", word).replace("\\", "/").rpartition("/")[2]
    name = _PREFIX_OR_SUFFIX.sub("", name)
    return _NUMBERED.sub(r"\1", name)


def _plain(word: str) -> str:
    return word.removeprefix("./")
