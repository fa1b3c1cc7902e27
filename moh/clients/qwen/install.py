"""Setting up Qwen Code."""

from collections.abc import Iterator, Mapping

from moh.base.project import Project
from moh.clients import install
from moh.clients.dialect import Moment
from moh.clients.hook_entries import all_tools_but, commands_in, hooks, with_version
from moh.clients.install import Client, ConfigPatch
from moh.clients.qwen.hook import DIALECT
from moh.clients.qwen.log import home_folder

SETTINGS = ".qwen/settings.json"

_IDLE_TOOLS = (
    "agent", "ask_user_question", ".*_goal", ".*_plan_mode", "glob", "list_.*", "skill", "todo_write",
    "tool_search", "web_.*",
)  # fmt: skip
# Only a command or an edit can be denied, so a read needs no hook before it.
_MATCHERS: Mapping[Moment, str] = {
    "before": all_tools_but([*_IDLE_TOOLS, "grep_search", "read_file"]),
    "after": all_tools_but(_IDLE_TOOLS),
}
# With no shell named, Windows would give the command to cmd.exe.
_OPTIONS = {"name": "moh", "shell": "bash", "timeout": 30}


def _patches(project: Project) -> Iterator[ConfigPatch]:
    # Qwen Code would otherwise add the version itself, and so change a committed file.
    yield with_version(hooks(SETTINGS, DIALECT, lambda event: _OPTIONS, _MATCHERS), "$version", 4)
    yield install.skill()


def _obstacles(project: Project) -> Iterator[str]:
    for path in (project.path(SETTINGS), home_folder() / "settings.json"):
        if (disabled := install.read_settings(path).get("disableAllHooks")) is not None:
            if disabled:
                yield f"disableAllHooks is set in {project.relative(path)}; take it out"
            return


CLIENT = Client(
    title="Qwen Code",
    signs=(".qwen", "QWEN.md"),
    dialect=DIALECT,
    patches=_patches,
    mcp=lambda project: install.mcp_server(SETTINGS),
    hook_commands=lambda project: commands_in(project, SETTINGS, DIALECT),
    notes=lambda project: ["trust this folder if it asks, and start in its root."],
    obstacles=_obstacles,
)
