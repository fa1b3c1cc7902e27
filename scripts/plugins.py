"""Write the marketplace and the plugins from what `moh init` installs:  python scripts/plugins.py"""

import json
from collections.abc import Callable, Mapping
from pathlib import Path

from moh import __version__
from moh.base.templates import template
from moh.clients.claude.hook import DIALECT as CLAUDE
from moh.clients.command_line import hook_command
from moh.clients.dialect import PLUGIN_FLAG, HookDialect
from moh.clients.gemini.hook import DIALECT as GEMINI
from moh.clients.hook_entries import hook_events

_DESCRIPTION = "Project memory and enforced rules, in the projects that use moh. Needs the moh command."


def plugin_files() -> dict[str, str]:
    """Each file's text, by its path from the repository's root."""
    manifest = {"name": "moh", "version": __version__, "description": _DESCRIPTION}
    listed = {"name": "moh", "source": "./plugins/moh", "description": _DESCRIPTION}
    documents = {
        ".claude-plugin/marketplace.json": {"name": "moh", "owner": {"name": "moh"}, "plugins": [listed]},
        # Claude Code, Codex and Copilot share this one. Codex allows a closing hook three seconds.
        "plugins/moh/.claude-plugin/plugin.json": manifest,
        "plugins/moh/hooks/hooks.json": _hooks(
            CLAUDE, lambda event: {"timeout": 3 if event == "SessionEnd" else 30}
        ),
        "plugins/gemini/gemini-extension.json": manifest,
        "plugins/gemini/hooks/hooks.json": _hooks(GEMINI, lambda event: {"name": "moh", "timeout": 30_000}),
    }
    files = {path: json.dumps(document, indent=2) + "\n" for path, document in documents.items()}
    skill = template("agents/skill.md").replace(
        "Project memory. Use", "Project memory, in a project that has .agents/memory. Use"
    )
    return files | {f"plugins/{plugin}/skills/moh/SKILL.md": skill for plugin in ("moh", "gemini")}


def _hooks(dialect: HookDialect, options: Callable[[str], Mapping[str, object]]) -> object:
    """No entry has a matcher, as the clients differ in their patterns and in the names of their tools."""
    hook = {"type": "command", "command": hook_command(f"{dialect.name} {PLUGIN_FLAG}")}
    return {"hooks": {event: [{"hooks": [{**hook, **options(event)}]}] for event in hook_events(dialect)}}


if __name__ == "__main__":
    for name, text in plugin_files().items():
        path = Path(__file__).parents[1] / name
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_text(text, encoding="utf-8", newline="\n")
