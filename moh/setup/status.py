"""What is in memory, what it costs, and what waits for the user."""

from moh.agents.context import opening_recall
from moh.base.project import Project
from moh.conversations.archive import latest_archive
from moh.conversations.overview import overview
from moh.git.runner import git_fields
from moh.memory.markdown.layout import MEMORY_FOLDERS, NOTES
from moh.memory.store import Store
from moh.memory.suggestions import waiting_suggestions
from moh.output.views.status import ProjectStatus
from moh.retro.notices import waiting_findings
from moh.setup.reach import standing_obstacles


def status_of(project: Project) -> ProjectStatus:
    facts = Store(project).facts()
    recalled = opening_recall(project)
    archive = latest_archive(project)
    return ProjectStatus(
        facts=len(facts),
        private=sum(fact.private for fact in facts),
        captured=sum(fact.private and fact.note.captured for fact in facts),
        suggested=len(waiting_suggestions(project)),
        unfiled=sum(not fact.private and fact.origin == "new" for fact in facts),
        uncommitted=_uncommitted(project),
        recall_tokens=recalled.tokens,
        recall_budget=project.config.budget_tokens,
        recall_omitted=recalled.omitted,
        conversation=overview(archive) if archive else None,
        threshold=project.config.threshold,
        findings=len(waiting_findings(project)),
        obstacles=[each.message for each in standing_obstacles(project) if each.name.startswith(".agents/")],
    )


def _uncommitted(project: Project) -> list[str]:
    options = ("--porcelain", "-z", "--no-renames", "--untracked-files=all")
    return [row[3:] for row in git_fields(project.root, "status", *options, "--", *MEMORY_FOLDERS, NOTES)]
