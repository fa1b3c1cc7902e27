"""Setting up Codex."""

import hashlib
import json
import re
from collections.abc import Iterator, Mapping
from typing import Any

from moh.base.files import read_text
from moh.base.project import Project
from moh.clients import install
from moh.clients.codex.hook import DIALECT
from moh.clients.codex.log import home_folder
from moh.clients.command_line import first_commands, powershell_command, sh_command
from moh.clients.hook_entries import commands_in, hook_events, hook_positions, hooks
from moh.clients.install import MCP_SERVER, Client, ConfigPatch
from moh.clients.layers import Layers, setting
from moh.clients.loading import json_faults
from moh.syntax.jsonc import value_at
from moh.syntax.toml import load_toml, with_setting, without_setting

HOOKS = ".codex/hooks.json"
CONFIG = ".codex/config.toml"

_ROOTS = ("sandbox_workspace_write", "writable_roots")
_MEMORY = "../.agents/memory"
_SERVER = ("mcp_servers", "moh")
# Codex's patterns cannot say "all but". Its approval covers this too, so it allows for new file tools.
_TOOLS = "^(Bash|PowerShell|apply_patch|mcp__.*|.*_files?)$"


def _options(event: str) -> Mapping[str, object]:
    """A hook's entry. Never change it: Codex's approval is a hash of the whole entry."""
    return {
        "command": sh_command(DIALECT.name),
        "commandWindows": powershell_command(DIALECT.name),
        "timeout": 3 if event == "SessionEnd" else 30,
    }


def _patches(project: Project) -> Iterator[ConfigPatch]:
    yield hooks(HOOKS, DIALECT, _options, {"before": _TOOLS, "after": _TOOLS})
    # The sandbox makes .agents/ read-only, which would stop the agent's own `moh remember`.
    yield ConfigPatch(
        CONFIG,
        "sandbox access to memory",
        lambda text: with_setting(text, CONFIG, _ROOTS, [_MEMORY]),
        lambda text: without_setting(text, CONFIG, _ROOTS, [_MEMORY]),
        is_for_team=True,
    )
    yield install.skill()


def _local_patches(project: Project) -> Iterator[ConfigPatch]:
    """Under a local set-up facts are private, so the sandbox must let the agent into that folder."""
    roots = [str(project.home)]
    yield ConfigPatch(
        CONFIG,
        "sandbox access to private facts",
        lambda text: with_setting(text, CONFIG, _ROOTS, roots),
        lambda text: without_setting(text, CONFIG, _ROOTS, roots),
    )


def _mcp(project: Project) -> ConfigPatch:
    return ConfigPatch(
        CONFIG,
        "MCP server",
        lambda text: with_setting(text, CONFIG, _SERVER, MCP_SERVER),
        lambda text: without_setting(text, CONFIG, _SERVER, MCP_SERVER),
    )


def _own_config() -> Mapping[str, Any]:
    path = home_folder() / "config.toml"
    return load_toml(read_text(path), str(path))


def _notes(project: Project) -> Iterator[str]:
    yield "trust this folder, then approve moh's hooks when it asks, or in /hooks."
    if value_at(_own_config(), _ROOTS):
        yield f"here the writable_roots of {CONFIG} replace your own; copy over any that this project needs."
    yield from (f"{obstacle}." for obstacle in _overriding(project))


def _layers(project: Project) -> Layers:
    """Codex's settings by their files, the strongest first."""
    own = str(home_folder() / "config.toml")
    return {CONFIG: load_toml(read_text(project.path(CONFIG)), CONFIG), own: _own_config()}


def _overriding(project: Project) -> Iterator[str]:
    """Name the user's files and settings that outrank moh's wiring."""
    override = project.root / "AGENTS.override.md"
    if read_text(override).strip() and override.resolve() != (project.root / "AGENTS.md").resolve():
        yield f"it reads {override.name} in place of AGENTS.md; delete it, or copy AGENTS.md into it"
    layers = _layers(project)
    feature = "hooks" if setting(layers, "features", "hooks")[0] else "codex_hooks"  # Its earlier name.
    file, is_on = setting(layers, "features", feature)
    if file and not is_on:
        yield f"`{feature} = false` under [features] in {file} turns every hook off; take it out"
    file, most = setting(layers, "project_doc_max_bytes")
    if isinstance(most, int) and most < len(read_text(project.root / "AGENTS.md").encode(errors="replace")):
        yield f"project_doc_max_bytes in {file} cuts AGENTS.md off after {most:,} bytes; raise it"
    file, is_on = setting(layers, *_SERVER, "enabled")
    if is_on is False:
        yield f"`enabled = false` under [mcp_servers.moh] in {file} turns moh's MCP server off; take it out"
    mode_file, mode = setting(layers, "sandbox_mode")
    if mode == "read-only":
        yield f"sandbox_mode in {mode_file} is read-only, so the agent cannot save memory unasked"
    file, profile = setting(layers, "default_permissions")
    if file and not mode and not _lets_save(layers, str(profile)):
        own = f'[permissions.{"NAME" if str(profile)[:1] == ":" else profile}.filesystem.":workspace_roots"]'
        yield (
            f"the permission profile {profile} in {file} keeps the agent from saving memory; "
            f'in a profile of your own, put `".agents/memory" = "write"` under {own}'
        )


def _lets_save(layers: Layers, profile: str) -> bool:
    """Whether a permission profile, or one that it extends, opens the memory folder."""
    seen = set()
    while profile and profile not in seen:
        seen.add(profile)
        rules = str(setting(layers, "permissions", profile, "filesystem")[1])
        if re.search(r"\.agents(/memory)?[/*]*': 'write'", rules):
            return True
        profile = str(setting(layers, "permissions", profile, "extends")[1] or "")
    return ":danger-full-access" in seen


def _rejections(project: Project) -> Iterator[str]:
    """One such fault makes Codex drop every hook of the file."""
    yield from json_faults(project, HOOKS)
    settings = install.read_settings(project.path(HOOKS))
    for key in settings.keys() - {"hooks", "description"}:
        yield f"it rejects {HOOKS} for the key `{key}`; take that out"
    for event in hook_events(DIALECT):
        for _, group in install.items_in(value_at(settings, ("hooks", event))):
            for _, hook in install.items_in(value_at(group, ("hooks",))):
                if not value_at(hook, ("type",)) or not isinstance(hook.get("timeout") or 0, int):
                    yield f"it rejects {HOOKS}; a {event} hook lacks `type`, or its `timeout` is no number"


def _obstacles(project: Project) -> Iterator[str]:
    """Name the hooks that nobody has approved, which Codex passes over without a word."""
    approvals = value_at(_own_config(), ("hooks", "state")) or {}
    settings = install.read_settings(project.path(HOOKS))
    waiting = []
    for event in hook_events(DIALECT):
        for group, number in hook_positions(settings, event):
            state = approvals.get(f"{project.root / HOOKS}:{_snake_case(event)}:{group}:{number}")
            if not _is_approved(state, event, settings["hooks"][event][group]["hooks"][number]):
                waiting.append(event)
    if waiting:
        yield f"not approved: {', '.join(waiting)}; start codex here and approve them in /hooks"
    layers = _layers(project)
    roots = [root for _, root in install.items_in(value_at(layers[CONFIG], _ROOTS))]
    if (str(project.home) if project.is_local else _MEMORY) not in roots:
        yield "its sandbox keeps the agent from saving memory; run `moh init --agent codex`"
    if _MEMORY in roots and not (project.root / ".codex" / _MEMORY).exists():
        yield "its sandbox may run no command while .agents/memory is missing; run `moh init`"
    if setting(layers, "projects", str(project.root), "trust_level")[1] == "untrusted":
        yield "this folder is marked untrusted, so nothing in .codex/ is loaded; change its trust_level"
    yield from _overriding(project)


def _is_approved(state: object, event: str, hook: Mapping[str, object]) -> bool:
    """Whether a hook is approved and on. An approval of the command that an upgrade replaced is void.

    Only that known hash is refused, so a Codex that hashes in another way causes no false alarm.
    """
    if not isinstance(state, dict) or "trusted_hash" not in state or state.get("enabled") is False:
        return False
    replaced = [old for field, old in first_commands(DIALECT.name).items() if hook.get(field) != old]
    return state["trusted_hash"] not in [_approval_hash(event, old, hook.get("timeout")) for old in replaced]


def _approval_hash(event: str, command: str, timeout: object) -> str:
    hook = {"type": "command", "command": command, "timeout": timeout, "async": False}
    entry = json.dumps(
        {"event_name": _snake_case(event), "hooks": [hook]}, sort_keys=True, separators=(",", ":")
    )
    return f"sha256:{hashlib.sha256(entry.encode()).hexdigest()}"


def _snake_case(event: str) -> str:
    return "".join(f"_{letter.lower()}" if letter.isupper() else letter for letter in event).lstrip("_")


CLIENT = Client(
    title="Codex",
    signs=(".codex",),
    dialect=DIALECT,
    patches=_patches,
    mcp=_mcp,
    hook_commands=lambda project: commands_in(project, HOOKS, DIALECT),
    notes=_notes,
    obstacles=_obstacles,
    rejections=_rejections,
    local_patches=_local_patches,
)
