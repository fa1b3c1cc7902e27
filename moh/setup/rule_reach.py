"""Where a rule that was just enforced will not hold, as nothing here asks moh."""

import re
from collections.abc import Iterator

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients.registry import clients
from moh.enforce.rule import EnforcedRule
from moh.setup.ci import ci_files
from moh.setup.git_hook import inspect_git_hook


def gaps_in_reach(project: Project, rule: EnforcedRule) -> Iterator[str]:
    is_wired = False
    for name, client in clients().items():
        if client.dialect and (commands := client.hook_commands(project)):
            is_wired = True
            before = [event for event, moment in client.dialect.tool_events.items() if moment == "before"]
            if not all(event in commands for event in before):
                yield f"{client.title} does not ask moh before a call; run `moh init --agent {name}`"
    if not is_wired:
        yield "no agent here has moh's hooks, so no call is stopped yet; run `moh init --agent NAME`"
    if rule.contains and project.in_git:
        if inspect_git_hook(project) is None:
            yield "no git hook runs moh here, so no commit is stopped yet; run `moh init`"
        for file in ci_files(project):
            if not re.search(r"review.* --check", read_text(project.path(file))):
                yield f"{file} stops no pull request; have it install this moh and run `moh review --check`"
