"""What is stale of some facts, for the commands that show or mend them."""

from collections import defaultdict
from collections.abc import Sequence

from moh.base.errors import Refused
from moh.base.project import Project
from moh.git.runner import GitRunner
from moh.git.tree import Tree
from moh.memory.fact import Fact
from moh.staleness.engine import StaleLine, stale_lines
from moh.staleness.facts import IsFalseAlarm
from moh.staleness.gone import StaleReference
from moh.staleness.renaming import mended


def survey(project: Project, facts: Sequence[Fact], *, instructions: bool = True) -> list[StaleLine]:
    """Judge the working tree. Outside git, nothing can be told to be stale."""
    if not project.in_git:
        return []
    tree = Tree.working(GitRunner(project.root), untracked=True)
    return stale_lines(project, tree, facts, files=None if instructions else ())


def gone_from(
    project: Project, facts: Sequence[Fact], is_false_alarm: IsFalseAlarm = lambda fact, gone: False
) -> dict[Fact, list[StaleReference]]:
    """Those of the facts and instructions that stand and are stale, each with what is gone."""
    blocks = [fact for fact in facts if fact.type == "instruction"]
    standing = [fact for fact in facts if fact.type != "instruction" and fact.status == "active"]
    found = defaultdict(list)
    for stale in survey(project, standing, instructions=bool(blocks)):
        around = (b for b in blocks if b.file == stale.file and b.line <= stale.line <= b.end_line)
        for fact in [stale.fact] if stale.fact else around:
            if not is_false_alarm(fact, stale.gone):
                found[fact].append(stale.gone)
    return dict(found)


def renamed(project: Project, fact: Fact, text: str) -> tuple[str, list[str]]:
    """A fact's text and its paths, with the new name of each thing that has one."""
    paths, stale = list(fact.paths), gone_from(project, [fact]).get(fact, [])
    new_text, new_paths = text, paths
    for gone in stale:
        new_text = mended(new_text, gone)
        new_paths = [gone.new_name if gone.new_name and path == gone.name else path for path in new_paths]
    if not stale:
        raise Refused(f"fact {fact.id} names nothing that is gone")
    if (new_text, new_paths) == (text, paths):
        reasons = "; ".join(gone.reason for gone in stale)
        raise Refused(f"no new name is known: {reasons}. Reword the fact with `moh edit {fact.id}`")
    return new_text, new_paths
