"""A check added to the repository's own hook manager, or to a new one where it has none."""

import json
import re
import shlex
from collections.abc import Callable, Iterator, Mapping
from contextlib import suppress
from functools import partial

from moh.base.errors import MohError
from moh.base.text import insert_lines, newline_of, split_lines
from moh.guardrails import unread
from moh.guardrails.checks.languages import main_language
from moh.guardrails.engine.repository import Repository, ancestors
from moh.guardrails.hooks import embedded, folders, grumphp, lefthook, manifests, overcommit, programmed
from moh.guardrails.hooks.files import HUSKY_FOLDER, PRE_COMMIT_CONFIG, PRE_COMMIT_YAML, PREK_CONFIG
from moh.guardrails.hooks.pre_commit import commit_stage
from moh.guardrails.patch.diff import FilePatch, raw_text
from moh.syntax.document import Node
from moh.syntax.yaml_edit import CannotInsert, extend, indented, scalar, unused

_Commands = Mapping[str, str]
"""From a kind of check to its command."""
_Addition = Callable[[_Commands], FilePatch]
_PYTHON_MANIFESTS = ("pyproject.toml", "setup.py", "requirements.txt")
_CLONES_OWN_HOOK = """\
installed="$(git rev-parse --git-common-dir)/hooks/pre-commit"  # With core.hooksPath set, git skips it.
if [ -x "$installed" ] && [ ! "$installed" -ef "$0" ]; then "$installed" || exit 1; fi
"""


def additions(repo: Repository) -> list[_Addition]:
    """The ways to add to a hook, the most fitting first. Two managers would displace each other."""
    if own := list(_to_own_manager(repo)):
        return own
    if repo.find(*unread.HOOKS.FILES, *grumphp.FILES, *programmed.FILES) or embedded.is_in_use(repo):
        return []
    language = main_language(repo)
    has_python = repo.first("", *_PYTHON_MANIFESTS) or (language == "python" and not repo.is_package(""))
    if has_python and language in ("python", ""):
        return [partial(_pre_commit, repo)]
    return [partial(_script, repo, ".githooks/pre-commit")]  # It needs no Python.


def _to_own_manager(repo: Repository) -> Iterator[_Addition]:
    for file in repo.find_own(f"*{HUSKY_FOLDER}/*")[:1]:
        yield partial(_script, repo, f"{file.rpartition('/')[0]}/pre-commit")
    for file in repo.find(*lefthook.FILES):
        yield partial(_lefthook, repo, file)
    if PREK_CONFIG in repo:
        yield partial(_prek, repo)
    if config := repo.first("", *PRE_COMMIT_YAML):
        yield partial(_pre_commit, repo, file=config)
    for file in repo.find(*overcommit.FILES):
        yield partial(_overcommit, repo, file)
    for file in manifests.FILES:
        if file in repo and _table(repo, file):
            yield partial(_manifest, repo, file)
    for file in [*repo.find(".githooks/*"), *repo.find_own(*folders.FILES[:2])]:
        folder = file.rpartition("/")[0]
        if folder.endswith("hooks") and not any(
            above and repo.is_package(above) for above in ancestors(folder)
        ):
            yield from (partial(_script, repo, f"{folder}/{name}") for name in folders.FILES[:2])
    if re.search(r'"(?:prepare|postinstall)": *"[^"]*\bhusky\b', repo.head("package.json")):
        yield partial(_script, repo, f"{HUSKY_FOLDER}/pre-commit")


def _pre_commit(repo: Repository, commands: _Commands, file: str = PRE_COMMIT_CONFIG) -> FilePatch:
    config = repo.document(file)
    hooks, stage = [], commit_stage(config)
    for name, kind, entry in _local_hooks(config, commands):
        hooks += [f"- id: {name}", f"  name: {kind}", f"  entry: {scalar(entry)}"]
        hooks += ["  language: system", "  pass_filenames: false"]
        hooks += ["  always_run: true"] if config["files"] else []  # Or only those files would start it.
        hooks += [f"  stages: [{stage}]"] if stage and config["default_stages"] else []
    if config.is_list:
        raise CannotInsert
    text = raw_text(repo.tree, file) or "# Run `pre-commit install` once in each clone.\n"
    return FilePatch(file, extend(text, ["repos"], ["- repo: local", "  hooks:", *indented(hooks, 4)]))


def _prek(repo: Repository, commands: _Commands) -> FilePatch:
    text, lines = raw_text(repo.tree, PREK_CONFIG), ["", "[[repos]]", 'repo = "local"']
    if re.search(r"(?m)^repos *=", text):
        raise CannotInsert
    for name, kind, entry in _local_hooks(repo.document(PREK_CONFIG), commands):
        lines += ["", "[[repos.hooks]]", f'id = "{name}"', f'name = "{kind}"', f"entry = {json.dumps(entry)}"]
        lines += ['language = "system"', "pass_filenames = false", 'stages = ["pre-commit"]']
        lines += ["always_run = true"] if repo.document(PREK_CONFIG)["files"] else []
    return FilePatch(PREK_CONFIG, insert_lines(text, len(split_lines(text)), lines))


def _local_hooks(config: Node, commands: _Commands) -> Iterator[tuple[str, str, str]]:
    """Each hook's id, name and entry. No shell reads an entry unless it names one."""
    taken = [hook["id"].text for source in config["repos"].each() for hook in source["hooks"].each()]
    for kind, command in commands.items():
        yield unused(kind, taken), kind, shlex.join(_argv(command))


def _argv(command: str) -> list[str]:
    return ["sh", "-c", command] if re.search(r"[&|$(]", command) else shlex.split(command)


def _overcommit(repo: Repository, file: str, commands: _Commands) -> FilePatch:
    text, taken = raw_text(repo.tree, file), repo.document(file)["PreCommit"].names()
    for kind, command in commands.items():
        settings = ["enabled: true", f"command: {json.dumps(_argv(command))}"]
        text = extend(
            text, ["PreCommit"], [f"{unused(kind.title(), taken).replace('-', '')}:", *indented(settings)]
        )
    return FilePatch(file, text)


def _lefthook(repo: Repository, file: str, commands: _Commands) -> FilePatch:
    text, hook = raw_text(repo.tree, file), repo.document(file)["pre-commit"]
    if file.endswith((".json", ".jsonc")) or hook["skip"].text == "true":
        raise CannotInsert
    for kind, command in commands.items():
        name = unused(kind, hook["commands"].names())
        if file.endswith(".toml"):
            table = ["", f"[pre-commit.commands.{name}]", f"run = {json.dumps(command)}"]
            text = insert_lines(text, len(split_lines(text)), table)
        elif hook["jobs"]:
            text = extend(text, ["pre-commit", "jobs"], [f"- name: {name}", f"  run: {scalar(command)}"])
        else:
            text = extend(text, ["pre-commit", "commands"], [f"{name}:", f"  run: {scalar(command)}"])
    return FilePatch(file, text)


def _table(repo: Repository, file: str) -> Node | None:
    """The hooks that a manifest has."""
    with suppress(MohError):
        return next(filter(Node.items, map(repo.document(file).dig, manifests.TABLES[file])), None)
    return None


def _manifest(repo: Repository, file: str, commands: _Commands) -> FilePatch:
    """The new commands go first, where no `cd` in the old one can affect them."""
    text, joined = raw_text(repo.tree, file), " && ".join(commands.values())
    table = _table(repo, file)
    if table is None or not text.lstrip("\ufeff \r\n").startswith("{"):
        raise CannotInsert
    name, hook = ("pre-commit", table["pre-commit"]) if "pre-commit" in table else table.items()[0]
    start = len("".join(split_lines(text)[: hook.line - 1]))
    if not hook.text or not (key := re.compile(rf'([ \t]*)"{re.escape(name)}"\s*:\s*"').search(text, start)):
        raise CannotInsert
    if name == "pre-commit":
        joint = " || exit 1; " if re.search(r"\|\||[;\n]", hook.text) else " && "
        return FilePatch(file, text[: key.end()] + json.dumps(joined)[1:-1] + joint + text[key.end() :])
    entry = f'{key[1]}"pre-commit": {json.dumps(joined)},{newline_of(text)}'
    return FilePatch(file, text[: key.start()] + entry + text[key.start() :])


def _is_preamble(line: str) -> bool:
    """Whether a line is a comment, or sets the shell up and does not go on in the next line."""
    line = line.lstrip("\ufeff").strip()
    if not line or line.startswith("#"):
        return True
    is_open = line.count("(") > line.count(")") or line.count('"') % 2 or line.count("'") % 2
    is_whole = not is_open and not line.endswith(("\\", "&&", "|", "{"))
    return is_whole and line.startswith(("set ", "export ", ". ", "source "))


def _script(repo: Repository, file: str, commands: _Commands) -> FilePatch:
    text = raw_text(repo.tree, file) or "#!/bin/sh\n"
    if text.startswith("#!") and not re.match(r"#!.*\b(?:ba|da|z)?sh\b", text):
        raise CannotInsert
    if file.startswith(".githooks/") and not repo.is_folder(".githooks"):
        text += "# Run `git config core.hooksPath .githooks` once in each clone.\n"
        if repo.tree.git.git_path("hooks/pre-commit").exists():
            text += _CLONES_OWN_HOOK
    # Straight after the preamble, nothing can have exited or changed folder.
    lines = split_lines(text)
    after = next((number for number, line in enumerate(lines) if not _is_preamble(line)), len(lines))
    suffix = "" if f"{HUSKY_FOLDER}/" in file else " || exit 1"
    return FilePatch(
        file, insert_lines(text, after, [command + suffix for command in commands.values()]), True
    )
