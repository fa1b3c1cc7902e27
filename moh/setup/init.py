"""All that `moh init` does, and all that `moh uninstall` undoes."""

from collections.abc import Callable, Sequence
from functools import partial
from typing import NamedTuple

from moh.base.edits import Edit
from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.targets.check import obstacles
from moh.enforce.rule import ENFORCED
from moh.git.repo import Git
from moh.memory.markdown.layout import MEMORY
from moh.setup.agents import plan_agents, plan_agents_removal
from moh.setup.ci import Forge, plan_ci, plan_ci_removal, plan_ci_upgrade
from moh.setup.excluding import kept_local, plan_exclusion_removal, sparing_tracked
from moh.setup.git_hook import plan_git_hook, plan_git_hook_removal, plan_local_git_hook
from moh.setup.model import ModelClient, plan_model
from moh.setup.plan import Plan, PlannedEdit, attempted, combined
from moh.setup.source import vetted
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
    local: bool = False
    model: ModelClient | None = None
    agrees: Callable[[str], bool] = lambda question: False
    """Asks the user's consent."""


def plan_init(project: Project, choices: Choices) -> Plan:
    choices = choices._replace(local=choices.local or project.is_local)
    _require_consistent(project, choices)
    agents = plan_agents(project, choices.agents, mcp=choices.mcp, local=choices.local)
    git_hook = attempted("the git hook", partial(_git_hook, project, choices))
    model = plan_model(project, choices.model) if choices.model else Plan()
    if choices.local:
        return combined([kept_local(project, combined([agents, git_hook])), model])
    plans = [attempted("the memory folder", partial(_memory_folder, project)), agents, git_hook]
    if choices.ci:
        plans.append(attempted("the CI job", partial(plan_ci, project, choices.ci, choices.source)))
    plans.append(attempted("the CI job", partial(plan_ci_upgrade, project, but=choices.ci)))
    plans.append(attempted("moh.json", partial(_team if choices.team else _team_advice, project)))
    return combined([*plans, model])


def plan_uninstall(project: Project) -> Plan:
    plans = [plan_agents_removal(project), attempted("the CI job", partial(plan_ci_removal, project))]
    if project.in_git:
        plans.append(attempted("the git hook", partial(plan_git_hook_removal, project)))
        plans.append(attempted("git's exclude file", partial(plan_exclusion_removal, project)))
    held = [path for path in (project.root / MEMORY).rglob("*") if not path.is_dir()]
    if held == [project.root / _PLACEHOLDER]:
        plans.append(
            Plan((PlannedEdit(Edit(project.path(_PLACEHOLDER), lambda _: None), "no facts were saved"),))
        )
    notes = ["Memory, notes, findings, conversations and moh.json all stay."]
    if any((project.root / ENFORCED).glob("*.md")):
        notes.append(f"The rules in {ENFORCED}/ stay too, and stop nothing without the hooks.")
    plan = combined([*plans, Plan(notes=tuple(notes))])
    return sparing_tracked(project, plan) if project.is_local else plan


def _git_hook(project: Project, choices: Choices) -> Plan:
    if not choices.git_hook:
        return Plan()
    if not project.in_git:
        return Plan(notes=("This is not a git repository, so there is no git hook.",))
    if choices.local:
        return plan_local_git_hook(project)
    return plan_git_hook(project, choices.agrees, prefer_pre_commit=choices.pre_commit)


def _require_consistent(project: Project, choices: Choices) -> None:
    if choices.pre_commit and not choices.git_hook:
        raise MohError("--pre-commit installs a git hook and --no-git-hook forbids one; drop either")
    if choices.source is not None and not choices.ci:
        raise MohError("--source is for the CI job; add --ci github or --ci gitlab")
    if choices.source is not None:
        vetted(choices.source)
    shared = {"--ci": choices.ci, "--team": choices.team, "--pre-commit": choices.pre_commit}
    if choices.local and (flag := next((flag for flag, is_given in shared.items() if is_given), "")):
        cure = "run `moh uninstall` first" if project.is_local else f"drop {flag} or --local"
        raise MohError(f"{flag} changes files that a local set-up leaves alone; {cure}")
    if (choices.ci or choices.pre_commit or choices.local) and not project.in_git:
        raise MohError(f"{project.root} is not in a git repository; run `git init` there first")


def _memory_folder(project: Project) -> Plan:
    """Create the memory folder, as an agent's sandbox can only be let into one that exists."""
    if project.path(MEMORY).is_dir():
        ignored = [each for each in obstacles(project, [_PLACEHOLDER]) if each.kind == "ignored"]
        return Plan(notes=tuple(f"{each.message}." for each in ignored))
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
