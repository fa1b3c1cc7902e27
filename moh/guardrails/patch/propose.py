"""The patch that closes a gap. It is for the user to apply."""

from collections.abc import Iterable
from contextlib import suppress
from typing import Literal

from moh.base.errors import MohError
from moh.git.tree import Tree
from moh.guardrails.ci import github
from moh.guardrails.engine.repository import Repository
from moh.guardrails.patch import hooks
from moh.guardrails.patch.ci import ADD_JOB
from moh.guardrails.patch.diff import FilePatch, as_patch, raw_text
from moh.guardrails.patch.github import add_workflow
from moh.guardrails.patch.toolchains import Job, JobCommand, jobs
from moh.guardrails.report import Report
from moh.syntax.document import Node, parse

_CONFIG_OF_HOST = {"gitlab": ".gitlab-ci.yml", "bitbucket.org": "bitbucket-pipelines.yml"}


def patch(tree: Tree, report: Report, kinds: Iterable[str], where: Literal["hook", "ci"]) -> str:
    """A patch for `git apply` that has a hook or CI run the checks. Empty if no command is known."""
    repo = Repository(tree)
    recipes = {kind: recipe for kind in kinds if (recipe := report.checks[kind].gate)}
    if where == "hook":  # A job can compare the files afterwards; a hook would change the user's work.
        recipes = {kind: recipe for kind, recipe in recipes.items() if not recipe.rewrites}
    if not recipes:
        return ""
    if where == "ci":
        return as_patch(tree, _in_ci(repo, jobs(repo, recipes)))
    first_kinds = {JobCommand(r.command, r.folder).from_root: kind for kind, r in reversed(recipes.items())}
    commands = {kind: command for command, kind in reversed(first_kinds.items())}
    for add in hooks.additions(repo):
        with suppress(MohError):
            return as_patch(tree, add(commands))
    return ""


def _in_ci(repo: Repository, new: list[Job]) -> FilePatch:
    for file in _configurations(repo):
        with suppress(MohError):
            text = raw_text(repo.tree, file)
            for job in new:
                config = parse(text.lstrip("\ufeff"), file) if file != "Jenkinsfile" else Node(None, file)
                text = ADD_JOB[file](text, config, job)
            return FilePatch(file, text)
    return add_workflow(repo, new)


def _configurations(repo: Repository) -> list[str]:
    """The CI files to add to, or the one that the remote's host would read. None where GitHub's is in use."""
    if repo.find(*github.WORKFLOWS):
        return []
    remote = repo.tree.git.setting("remote.origin.url") or ""
    present = [file for file in ADD_JOB if file in repo]
    return present or [file for host, file in _CONFIG_OF_HOST.items() if host in remote.rpartition("/")[0]]
