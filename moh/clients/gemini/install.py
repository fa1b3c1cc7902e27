"""Gemini CLI. Nothing is pre-approved: a project's `tools.allowed` would replace the user's own list."""

import os
from collections.abc import Iterator
from pathlib import Path

from moh.base.project import Project
from moh.clients import install as wiring
from moh.clients.gemini.hook import DIALECT
from moh.clients.install import Client, ConfigPatch
from moh.syntax.jsonc import value_at

SETTINGS = ".gemini/settings.json"


def _wirings(project: Project) -> Iterator[ConfigPatch]:
    yield wiring.hooks(SETTINGS, DIALECT, lambda event: {"name": "moh", "timeout": 30_000})
    yield wiring.skill()
    yield from wiring.slash_commands("gemini", ".toml")
    imports = wiring.agents_md_import("GEMINI.md", "@./AGENTS.md")
    yield imports._replace(add=lambda text: text if _reads_agents_md(project) else imports.add(text))


def _reads_agents_md(project: Project) -> bool:
    names = value_at(wiring.read_settings(project.path(SETTINGS)), ("context", "fileName"))
    return "AGENTS.md" in (names if isinstance(names, list) else [names])


def _obstacles(project: Project) -> Iterator[str]:
    home = Path(os.environ.get("GEMINI_CLI_HOME") or Path.home())
    for path in (project.path(SETTINGS), home / SETTINGS):
        settings = wiring.read_settings(path)
        disabled = value_at(settings, ("hooksConfig", "disabled"))
        if value_at(settings, ("hooksConfig", "enabled")) is False or "moh" in (disabled or ()):
            yield f"hooksConfig in {project.relative(path)} turns moh's hooks off; take that out"


CLIENT = Client(
    title="Gemini CLI",
    signs=(".gemini", "GEMINI.md"),
    protocol=DIALECT,
    wirings=_wirings,
    mcp=lambda project: wiring.mcp_server(SETTINGS),
    hook_commands=lambda project: wiring.commands_in(project, SETTINGS, DIALECT),
    notes=lambda project: [
        "trust this folder, and start in its root: a subfolder gets no hooks. "
        "It asks before each moh command that the agent runs."
    ],
    obstacles=_obstacles,
)
