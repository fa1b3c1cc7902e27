"""All that `moh init` does, and all that `moh uninstall` undoes."""

from collections.abc import Sequence
from typing import NamedTuple

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.project import Project
from moh.git.repo import Git
from moh.memory.markdown.layout import MEMORY
from moh.setup.agents import plan_agents, plan_agents_removal
from moh.setup.ci import Forge, plan_ci, plan_ci_removal
from moh.setup.git_hook import plan_git_hook, plan_git_hook_removal
from moh.setup.plan import Plan, PlannedEdit, combined
from moh.syntax.jsonc import load_json, value_at, with_value

_PLACEHOLDER = f"{MEMORY}/new/.gitkeep"
_RECENT_COMMITS = 200


class Choices(NamedTuple):
    agents: Sequence[str] = ()
    mcp: bool = False
    team: bool = False
    git_hook: bool = True
    pre_commit: bool = False
    ci: Forge | None = None
    source: str | None = None


def plan_init(project: Project, choices: Choices) -> Plan:
    _require_consistent(project, choices)
    plans = [_memory_folder(project), plan_agents(project, choices.agents, mcp=choices.mcp)]
    if choices.git_hook and project.in_git:
        plans.append(plan_git_hook(project, prefer_pre_commit=choices.pre_commit))
    elif choices.git_hook:
        plans.append(Plan(notes=("This is not a git repository, so there is no git hook.",)))
    if choices.ci:
        plans.append(plan_ci(project, choices.ci, choices.source))
    plans.append(_team(project) if choices.team else _team_advice(project))
    return combined(plans)


def plan_uninstall(project: Project) -> Plan:
    plans = [plan_agents_removal(project), plan_ci_removal(project)]
    if project.in_git:
        plans.append(plan_git_hook_removal(project))
    held = [path for path in (project.root / MEMORY).rglob("*") if not path.is_dir()]
    if held == [project.root / _PLACEHOLDER]:
        plans.append(
            Plan((PlannedEdit(Edit(project.path(_PLACEHOLDER), lambda _: None), "no facts were saved"),))
        )
    return combined([*plans, Plan(notes=("Memory, notes, findings, conversations and moh.json all stay.",))])


def _require_consistent(project: Project, choices: Choices) -> None:
    if choices.pre_commit and not choices.git_hook:
        raise MohError("--pre-commit installs a git hook and --no-git-hook forbids one; drop either")
    if choices.source is not None and not choices.ci:
        raise MohError("--source is for the CI job; add --ci github or --ci gitlab")
    if (choices.ci or choices.pre_commit) and not project.in_git:
        raise MohError(f"{project.root} is not in a git repository; run `git init` there first")


def _memory_folder(project: Project) -> Plan:
    """Create the memory folder, as an agent's sandbox can only be let into one that exists."""
    if project.path(MEMORY).is_dir():
        return Plan()
    return Plan((PlannedEdit(Edit(project.path(_PLACEHOLDER), lambda text: text), "where facts are kept"),))


def _team(project: Project) -> Plan:
    def one_file_per_fact(text: str) -> str:
        is_set = value_at(load_json(text, "moh.json"), ("memory", "save")) == "file"
        return text if is_set else with_value(text, ("memory", "save"), "file")

    edit = Edit(project.path("moh.json"), one_file_per_fact)
    return Plan((PlannedEdit(edit, "one file per fact, so merges never conflict"),))


def _team_advice(project: Project) -> Plan:
    if not project.in_git or project.config.save != "auto" or not _has_several_authors(Git(project.root)):
        return Plan()
    advice = "Several people commit here. `moh init --team` keeps their facts from conflicting in a merge."
    return Plan(notes=(advice,))


def _has_several_authors(git: Git) -> bool:
    """Whether recent commits show several names and several addresses. One person seldom has both."""
    log = git.attempt("log", f"-{_RECENT_COMMITS}", "--no-show-signature", "--format=%aN%x00%aE").output
    names, addresses = set(), set()
    for line in log.lower().splitlines():
        if b"[bot]" not in line:
            name, _, address = line.partition(b"\0")
            names.add(name)
            addresses.add(address)
    return len(names) > 1 and len(addresses) > 1
