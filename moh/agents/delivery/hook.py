"""The answer after a tool call. Most calls end at the table, and load nothing below it."""

from collections.abc import Callable

from moh.agents.delivery.activity import Activity, activity_of
from moh.agents.delivery.table import TriggerTable
from moh.agents.faults import faults_logged
from moh.agents.origin import home_of
from moh.base.locate import real_path_from_root
from moh.clients.dialect import Call, HookDialect
from moh.clients.tool_use import ToolUse


def context_after(
    root: str, dialect: HookDialect, call: Call, use: ToolUse, is_first: Callable[[], bool]
) -> str:
    """What the model should be told with a tool call's result."""
    activity = activity_of(root, use)
    if not (activity.paths or activity.commands or activity.error):
        return ""
    home = home_of(root)
    table = TriggerTable(root, home)
    is_covered = table.covers(activity)
    called_for = {each.id for each in table.occasions(activity)} if is_covered else set()
    if is_covered and not called_for:
        return ""
    from moh.memory.ledger import Ledger

    ledger = Ledger(home, dialect.name, call.conversation or call.log)
    agent = call.agent or (ledger.acting() if dialect.delegating_tools else "")
    settled = ledger.settled(agent)
    if (is_covered and called_for <= settled) or not is_first():
        return ""
    return _from_the_store(table, dialect, call._replace(agent=agent), activity, settled)


def _from_the_store(
    table: TriggerTable, dialect: HookDialect, call: Call, activity: Activity, settled: set[str]
) -> str:
    from moh.agents.delivery.choice import deliver, facts_due
    from moh.agents.faults import load_settings, unobtrusively
    from moh.agents.sessions import Session, stored
    from moh.base.project import Project
    from moh.memory.ledger import Ledger
    from moh.memory.recipient import Recipient

    root = table.root
    project, during = Project(root), f"{dialect.name} {call.event}"
    new = Session(dialect.name, call.conversation or call.log)
    if not call.agent:
        settled.update((stored(project, new.key) or new).given)
    with faults_logged(during, root), unobtrusively():
        load_settings(project, during)
        recipient = Recipient(dialect.name, real_path_from_root(root, call.folder) or "", settled)
        due = facts_due(project, activity, recipient, table)
        return deliver(project, activity, due, Ledger(project.home, new.client, new.id), call.agent)
    return ""
