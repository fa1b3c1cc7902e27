"""A client's settings files, of which the strongest that has a setting decides it."""

from collections.abc import Iterable, Iterator, Mapping
from fnmatch import fnmatchcase
from pathlib import Path
from typing import Any

from moh.base.project import Project
from moh.clients.install import items_in, read_settings
from moh.clients.loading import is_imported
from moh.syntax.jsonc import value_at

SAMPLE_SAVE = "moh remember x"
"""A command that a client's permissions must let through."""

Layers = Mapping[str, Mapping[str, Any]]
"""Each file's settings under its name, the strongest first."""


def json_layers(project: Project, paths: Iterable[Path]) -> Layers:
    return {project.relative(path): read_settings(path) for path in paths}


def setting(layers: Layers, *place: str) -> tuple[str, Any]:
    """The file that decides a setting, and its value."""
    values = ((file, value_at(layer, place)) for file, layer in layers.items())
    return next(((file, value) for file, value in values if value is not None), ("", None))


def listed_in(layers: Layers, *place: str) -> Iterator[tuple[str, str]]:
    """Each item of a list that the files add up to, after the name of its file."""
    for file, layer in layers.items():
        yield from ((file, str(item)) for _, item in items_in(value_at(layer, place)))


def disabled_hooks(layers: Layers) -> Iterator[str]:
    file, is_disabled = setting(layers, "disableAllHooks")
    if is_disabled:
        yield f"disableAllHooks is set in {file}; take it out"


def denied_saving(layers: Layers, *place: str) -> Iterator[str]:
    """Name the rules of a list, such as `Bash(moh:*)`, that forbid the agent's `moh remember`."""
    for file, rule in listed_in(layers, *place):
        tool, _, commands = rule.removesuffix(")").partition("(")
        pattern = commands.replace(":*", " *") or "*"
        # Gemini CLI's rules name the start of a command.
        patterns = [pattern] if tool == "Bash" else [pattern, f"{pattern} *"]
        is_shell = tool in ("Bash", "Shell", "ShellTool", "run_shell_command")
        if is_shell and any(fnmatchcase(SAMPLE_SAVE, each) for each in patterns):
            key = ".".join(place)
            yield f"`{rule}` under {key} in {file} keeps the agent from saving memory; take it out"


def excluded_server(layers: Layers) -> Iterator[str]:
    """Name the list, in the settings of Gemini CLI or Qwen Code, that leaves moh's MCP server out."""
    for file, pattern in listed_in(layers, "mcp", "excluded"):
        if fnmatchcase("moh", pattern):
            yield f"mcp.excluded in {file} turns moh's MCP server off; take `{pattern}` out of it"
    allowed = list(listed_in(layers, "mcp", "allowed"))
    is_registered = setting(layers, "mcpServers", "moh")[1]
    if is_registered and allowed and not any(fnmatchcase("moh", pattern) for _, pattern in allowed):
        yield f"mcp.allowed in {allowed[0][0]} turns moh's MCP server off; add moh to it"


def unread_agents_md(project: Project, layers: Layers, default: str) -> Iterator[str]:
    """Say so if none of the context files of Gemini CLI or Qwen Code brings AGENTS.md in."""
    names = setting(layers, "context", "fileName")[1] or default
    names = [str(name) for name in (names if isinstance(names, list) else [names])]
    if not is_imported(project, names):
        yield f"it reads {' and '.join(names)} and not AGENTS.md; add the line `@./AGENTS.md` to {names[0]}"


def distrust(project: Project, file: Path) -> Iterator[str]:
    """Say so if the nearest folder that a trustedFolders.json speaks of is not trusted."""
    levels = {
        Path(folder).parent if level == "TRUST_PARENT" else Path(folder): level
        for folder, level in read_settings(file).items()
    }
    nearest = next((folder for folder in (project.root, *project.root.parents) if folder in levels), None)
    if nearest and levels[nearest] == "DO_NOT_TRUST":
        yield f"this folder is marked untrusted in {file}, so its hooks do not run; change that there"
