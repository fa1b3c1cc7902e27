"""What is in memory, what it costs, and what waits for the user."""

from contextlib import suppress

from moh.base.errors import MohError
from moh.base.project import Project
from moh.base.targets.check import Obstacle
from moh.conversations.archive import latest_archive
from moh.conversations.overview import overview
from moh.git.runner import git_fields
from moh.memory.catalog import Catalog
from moh.memory.fact import Fact
from moh.memory.markdown.layout import MEMORY_FOLDERS, NOTES
from moh.memory.store import Store
from moh.memory.suggestions import waiting_suggestions
from moh.output.views.status import ProjectStatus
from moh.retro.notices import waiting_findings
from moh.setup.reach import standing_obstacles


def status_of(project: Project) -> ProjectStatus:
    from moh.agents.context import opening_recall

    recalled = opening_recall(project)
    return _without_recall(project, standing_obstacles(project))._replace(
        recall_tokens=recalled.tokens, recall_omitted=recalled.omitted
    )


def brief_status_of(project: Project) -> ProjectStatus:
    """As much as the line for a status bar shows, which is asked for all day."""
    return _without_recall(project, standing_obstacles(project, reading=False))


def recheck_findings(project: Project) -> None:
    """Run retro again while findings wait, as a patch or an edit may have resolved them since."""
    if project.in_git and any(not finding.is_minor for finding in waiting_findings(project)):
        from moh.base.progress import working
        from moh.retro.run import run_checks

        with suppress(MohError), working("Checking the findings"):  # `moh retro` says what is wrong.
            run_checks(project)


def _without_recall(project: Project, obstacles: list[Obstacle]) -> ProjectStatus:
    count, facts = Store(project).query(_count_and_unsettled)
    archive, findings = latest_archive(project), waiting_findings(project)
    return ProjectStatus(
        facts=count,
        private=sum(fact.private for fact in facts),
        captured=sum(fact.private and fact.note.captured for fact in facts),
        suggested=len(waiting_suggestions(project)),
        unfiled=sum(not fact.private and fact.origin == "new" for fact in facts),
        uncommitted=_uncommitted(project),
        recall_tokens=0,
        recall_budget=project.config.budget_tokens,
        recall_omitted=0,
        conversation=overview(archive) if archive else None,
        threshold=project.config.threshold,
        findings=len(findings),
        minor_findings=sum(finding.is_minor for finding in findings),
        obstacles=[each.message for each in obstacles if each.name.startswith(".agents/")],
    )


def _count_and_unsettled(catalog: Catalog) -> tuple[int, list[Fact]]:
    """How many facts there are, and those of them that are private or in new/."""
    files = [name for name, file in catalog.memory_files.items() if file.private or file.origin == "new"]
    return catalog.count(), [fact for file in files for fact in catalog.facts_in(file)]


def _uncommitted(project: Project) -> list[str]:
    options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all")
    return [row[3:] for row in git_fields(project.root, "status", *options, "--", *MEMORY_FOLDERS, NOTES)]
