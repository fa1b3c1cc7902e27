"""What a repository's own scripts, CI and instructions run. No rule is suggested against that."""

import re
from collections.abc import Iterator, Sequence
from contextlib import suppress
from functools import cached_property

from moh.base.errors import MohError
from moh.enforce.ban_rules import stops
from moh.enforce.bans import commands_asked_for
from moh.enforce.calls import plain_words
from moh.enforce.rule import EnforcedRule
from moh.git.view import View
from moh.instructions.files import instruction_files, is_borrowed
from moh.language.rules import Cue, cues_in
from moh.memory.fact import Fact
from moh.syntax.globs import matching
from moh.syntax.markdown import scan

_SCRIPTS = (
    "*.{sh,bash,zsh,ps1,mk,just}",
    "{Makefile,makefile,GNUmakefile,justfile,Justfile,.justfile,Taskfile.*}",
    "{package.json,composer.json,deno.json,pyproject.toml,tox.ini,mise.toml,.mise.toml}",
    "/{bin,script,scripts,mise-tasks,.mise,.husky,.githooks,.circleci,.buildkite}",
    "/.github/{workflows,actions}",
    "/{.gitlab-ci.yml,.travis.yml,azure-pipelines.yml,bitbucket-pipelines.yml,Jenkinsfile}",
    "/{lefthook.*,.pre-commit-config.yaml}",
)
_KEY = re.compile(r"""^[\s@-]*(?:["']?[\w:.-]+["']?\s*(?::|\s=)\s+)?\[?""")
"""What stands before a command in a list, a recipe, or a JSON, YAML or TOML table."""
_BAD_EXAMPLE = re.compile(r"(?i)❌|✗|\b(?:bad|wrong|incorrect|forbidden|not)\b")


class Habits:
    def __init__(self, view: View, facts: Sequence[Fact]) -> None:
        self._view = view
        self._facts = [fact for fact in facts if fact.shape != "code"]  # Code blocks are read by line.

    def has_run(self, run: str) -> bool:
        """Whether anything of the repository's own would be stopped by this `--run` matcher."""
        rule, word = EnforcedRule("", run=(run,)), "".join(plain_words(run)[-1:])
        asked = (commands_asked_for(fact.text) for fact in self._facts if word in fact.text)
        if any(stops(rule, command) for commands in asked for command in commands):
            return True
        return any(stops(rule, _command_in(line)) for line in self._lines if word in line)

    @cached_property
    def _lines(self) -> set[str]:
        paths = self._view.paths
        scripts = {path for glob in _SCRIPTS for path in matching(glob, paths)}
        lines = {line for path in scripts for line in self._read(path).splitlines()}
        for path in instruction_files(paths, checked=True):
            if not is_borrowed(path):
                lines.update(_examples_to_follow(self._read(path)))
        return lines

    def _read(self, path: str) -> str:
        with suppress(MohError, OSError):
            return self._view.read(path) or ""
        return ""


def _command_in(line: str) -> str:
    command = _KEY.sub("", line).removeprefix("$ ").rstrip("\\,] \t")
    is_quoted = len(command) > 1 and command[0] == command[-1] and command[0] in "\"'"
    return command[1:-1] if is_quoted else command


def _examples_to_follow(markdown: str) -> Iterator[str]:
    """The lines of code blocks, less those that a comment or the line above the block warns against."""
    is_bad = False
    for line in scan(markdown):
        code, _, comment = line.text.partition("#") if line.kind == "code" else ("", "", line.text)
        if line.kind == "code" and code.strip():
            if not (is_bad or _warns(comment)):
                yield code
        elif comment.strip() and not comment.lstrip().startswith(("```", "~~~")):
            is_bad = _warns(comment) and (line.kind == "code" or comment.rstrip("* ").endswith(":"))


def _warns(text: str) -> bool:
    return bool(text) and (bool(_BAD_EXAMPLE.search(text)) or Cue.BAN in cues_in(text))
