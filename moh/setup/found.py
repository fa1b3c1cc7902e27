"""What moh finds in a project before anyone has told it anything."""

from collections.abc import Sequence

from moh.base.errors import MohError, warn
from moh.base.progress import working
from moh.base.project import Project
from moh.clients.discover import past_logs
from moh.conversations.archive import Archive
from moh.enforce.folder import rules_on_disk
from moh.enforce.suggest.offers import offers_for
from moh.git.unchanged import unless_unchanged
from moh.git.view import DiskView
from moh.lint.accepted import read_accepted
from moh.lint.stale import unaccepted
from moh.memory.fact import Fact
from moh.memory.store import Store
from moh.output.views.found import Discovered, Outdated
from moh.staleness.lookup import survey


def found_in(project: Project) -> Discovered:
    """Count instructions, stale lines, unread conversations and rules to enforce. A failure only warns."""
    try:
        with working("Reading the instructions"):
            stale, enforceable = _stale_and_enforceable(project)
            counts = instructions_in(project)
            return counts._replace(stale=stale, conversations=_unread(project), enforceable=enforceable)
    except MohError as error:
        warn(str(error))
        return Discovered()


def instructions_in(project: Project) -> Discovered:
    """Count only the instructions, which is quick."""
    rules = Store(project).instructions()
    return Discovered(len(rules), len({rule.file for rule in rules}))


def _stale_and_enforceable(project: Project) -> tuple[list[Outdated], int]:
    """The two things that take a search of the whole repository."""
    store = Store(project)
    shared = [fact for fact in store.facts() if not fact.private]
    return unless_unchanged(
        project,
        "found",
        lambda: {"stale": _outdated(project, shared), "enforceable": len(offers_for(store))},
        lambda stored: ([Outdated(*row) for row in stored["stale"]], int(stored["enforceable"])),
        inputs=(shared, rules_on_disk(str(project.root)).rules, read_accepted(DiskView(project.root))),
    )


def _outdated(project: Project, shared: Sequence[Fact]) -> list[Outdated]:
    found = survey(project, shared)
    by_line: dict[tuple[str, int], Outdated] = {}
    for stale in unaccepted(found, DiskView(project.root)):
        by_line.setdefault((stale.file, stale.line), Outdated(stale.file, stale.line, stale.gone.reason))
    return sorted(by_line.values(), key=lambda line: (line.file.count("/"), line))


def _unread(project: Project) -> int:
    archives = (Archive(project, id) for id in {log.origin.id for log in past_logs(project)})
    return sum(not archive.exists() and not archive.saved_progress() for archive in archives)
