"""Setting up Claude Code."""

from collections.abc import Iterator, Mapping

from moh.base.project import Project
from moh.clients import install
from moh.clients.claude.hook import DIALECT
from moh.clients.claude.log import home_folder
from moh.clients.dialect import Moment
from moh.clients.hook_entries import all_tools_but, commands_in, hooks
from moh.clients.install import Client, ConfigPatch

SHARED = ".claude/settings.json"
PERSONAL = ".claude/settings.local.json"
"""Started in a subfolder, Claude Code loads only this one. A hook that is in both runs once."""

_ALLOWED = [f"Bash(moh {command} *)" for command in ("remember", "recall", "search", "show", "list")]
"""Nothing that changes what binds the team, such as `enforce`, `share` or `check --accept`."""

_IDLE_TOOLS = (
    "Agent", "AskUserQuestion", ".*PlanMode", "Glob", "Skill", "Task.*", "TodoWrite", "ToolSearch", "Web.*",
)  # fmt: skip
# Only a command or an edit can be denied, so a read needs no hook before it.
_MATCHERS: Mapping[Moment, str] = {
    "before": all_tools_but([*_IDLE_TOOLS, "Grep", "Read"]),
    "after": all_tools_but(_IDLE_TOOLS),
}


def _patches(project: Project) -> Iterator[ConfigPatch]:
    for file in (SHARED, PERSONAL):
        yield hooks(file, DIALECT, lambda event: {"timeout": 30}, _MATCHERS)
        yield install.listed(file, "permissions", ("permissions", "allow"), _ALLOWED)
    yield install.skill(".claude")
    yield from install.slash_commands("claude", ".md")
    # AGENTS.md is read only where there is no CLAUDE.md, so none is created.
    for file, line in (("CLAUDE.md", "@AGENTS.md"), (".claude/CLAUDE.md", "@../AGENTS.md")):
        if (project.root / file).is_file():
            yield install.agents_md_import(file, line)


def _obstacles(project: Project) -> Iterator[str]:
    home = home_folder()
    for path in (project.path(PERSONAL), project.path(SHARED), home / "settings.json"):
        if (disabled := install.read_settings(path).get("disableAllHooks")) is not None:
            if disabled:
                yield f"disableAllHooks is set in {project.relative(path)}; take it out"
            return


CLIENT = Client(
    title="Claude Code",
    signs=(".claude", "CLAUDE.md"),
    dialect=DIALECT,
    patches=_patches,
    personal_files=(PERSONAL,),
    mcp=lambda project: install.mcp_server(".mcp.json"),
    hook_commands=lambda project: (
        commands_in(project, PERSONAL, DIALECT) | commands_in(project, SHARED, DIALECT)
    ),
    notes=lambda project: ["trust this folder when it asks."],
    obstacles=_obstacles,
)
