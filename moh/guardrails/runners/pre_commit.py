"""pre-commit and prek."""

import shlex
from collections.abc import Iterator

from moh.guardrails.checks.tools import TOOLS
from moh.guardrails.engine.arguments import split
from moh.guardrails.engine.repository import Repository
from moh.guardrails.engine.steps import CLEAN_TREE, UNKNOWN, Cursor, Step, Task, ToolCall
from moh.guardrails.hooks.files import PRE_COMMIT
from moh.syntax.document import Node
from moh.syntax.shell import Argv

PROGRAMS = ("pre-commit", "pre_commit", "prek")
FILES = PRE_COMMIT

_COMMAND_OF = {hook: " ".join([tool.name, *tool.prints]) for tool in TOOLS.values() for hook in tool.hooks}
_ONLY_SOUND_LIKE_CHECKS = (
    "name-tests-test",
    "pretty-format-json",
    "setup-cfg-fmt",
    "pyproject-fmt",
    "gitlint",
)
_WITH_VALUE = "-c --config --hook-stage --stage --color --from-ref --to-ref --source --origin --skip --files"


def tasks(repo: Repository, file: str) -> Iterator[Task]:
    for hook in _hooks(repo.document(file)):
        stages = _stages(repo.document(file), hook)
        stage = []
        if "commit" not in stages:
            stage = ["--hook-stage", "pre-push" if "push" in stages else "manual"]
        program = "prek" if file.endswith(".toml") else "pre-commit"
        yield Task("", shlex.join([program, "run", hook["id"].text, "--all-files", *stage]))


def follow(at: Cursor, argv: Argv) -> Iterator[Step]:
    args = split(argv[1:], _WITH_VALUE)
    if args.operands[:1] not in ([], ["run"]) or args.has("--version", "-V", "--help"):
        return
    named = args.value("-c", "--config")
    file = at.repo.first("", at.path(named)) if named else at.repo.nearest(at.folder, *FILES)
    if file:
        stages = {args.value("--hook-stage", "--stage").removeprefix("pre-") or "commit"}
        skipped = [*at.env.get("SKIP", "").split(","), *args.values("--skip")]
        yield from run_hooks(
            at, file, stages, only=[name for name in args.operands[1:] if name != UNKNOWN], skipped=skipped
        )


def run_hooks(
    at: Cursor, file: str, stages: set[str], *, only: list[str], skipped: list[str]
) -> Iterator[Step]:
    config = at.repo.document(file)
    for hook in _hooks(config):
        names = {hook["id"].text, hook["alias"].text} - {""}
        is_chosen = names.isdisjoint(skipped) and (not only or not names.isdisjoint(only))
        if is_chosen and stages & _stages(config, hook):
            here = at.beside(file).at(hook["id"], hook["id"].text)
            yield ToolCall(here, "pre-commit", (CLEAN_TREE,))
            yield _run(here, hook)


def _run(at: Cursor, hook: Node) -> Step:
    name = hook["id"].text
    if hook["language"].text in ("pygrep", "fail"):
        return at.run("true")
    entry = hook["entry"].text or _COMMAND_OF.get(name, name)
    script = at.shell(" ".join([*entry.split("\n"), shlex.join(hook["args"].texts())]))
    return at.guess(name, name) if hook["language"].text.startswith("docker") else script


def _hooks(config: Node) -> Iterator[Node]:
    repos = config if config.is_list else config["repos"]
    hooks = (hook for repo in repos.each() for hook in repo["hooks"].each())
    return (hook for hook in hooks if hook["id"].text not in _ONLY_SOUND_LIKE_CHECKS)


def _stages(config: Node, hook: Node) -> set[str]:
    stages = hook["stages"].texts() or config["default_stages"].texts() or ["commit", "push", "manual"]
    return {stage.removeprefix("pre-") for stage in stages}
