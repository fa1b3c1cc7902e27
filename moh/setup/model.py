"""`moh init --model`: making a client that the user already has their `model.command`."""

import shutil
from typing import Literal, NamedTuple

from moh.base.edits import Edit
from moh.base.llm_folder import GEMINI_POLICY
from moh.base.project import Project, moh_home
from moh.setup.plan import Plan, PlannedEdit
from moh.syntax.jsonc import load_json, value_at, with_value

ModelClient = Literal["claude", "codex", "gemini"]


class ModelCall(NamedTuple):
    command: tuple[str, ...]
    tokens: int
    """About what the shortest call takes, with the client's own instructions."""


# As settings, since `--disable` refuses a name that another version of Codex lacks.
_CODEX_FEATURES = (
    "hooks", "shell_tool", "unified_exec", "multi_agent", "plugins", "apps", "goals", "image_generation",
    "view_image", "sleep_tool", "browser_use", "computer_use", "tool_suggest",
)  # fmt: skip
_CODEX_SETTINGS = (
    "model_reasoning_effort=low", "web_search=disabled", "agents.enabled=false", "notify=[]",
    *(f"features.{name}=false" for name in _CODEX_FEATURES),
)  # fmt: skip
_CLAUDE = (
    "claude", "-p", "--model", "haiku", "--safe-mode", "--tools", "", "--strict-mcp-config",
    "--no-session-persistence", "--system-prompt", "Answer as asked.",
)  # fmt: skip
_CODEX = (
    "codex", "exec", "--model", "gpt-6-luna", "--ephemeral", "--skip-git-repo-check",
    "--sandbox", "read-only", *(f"--config={setting}" for setting in _CODEX_SETTINGS), "-",
)  # fmt: skip
_GEMINI = (
    "gemini", "--model", "flash-lite", "--skip-trust", "--extensions", "none",
    "--allowed-mcp-server-names", "none", "--policy", GEMINI_POLICY,
)  # fmt: skip
MODEL_CALLS = {
    "claude": ModelCall(_CLAUDE, 1000),
    "codex": ModelCall(_CODEX, 9000),
    "gemini": ModelCall(_GEMINI, 7000),
}


def plan_model(project: Project, client: ModelClient) -> Plan:
    command, tokens = MODEL_CALLS[client]
    file = moh_home() / "config.json"

    def with_command(text: str) -> str:
        is_set = value_at(load_json(text, str(file)), ("model", "command")) == list(command)
        return text if is_set else with_value(text, ("model", "command"), list(command))

    notes = [
        f"In all your projects, moh will send these through `{client}`, with secrets redacted: what you "
        "type, the agent's last reply of each turn, and for a summary the older part of a long conversation.",
        f"That spends your plan or key, on {command[command.index('--model') + 1]}: a call of about "
        f"{tokens:,} tokens after each turn, and larger ones at a conversation's end and for each summary. "
        f"`moh learn` makes two or more for each past conversation. To stop, delete model.command in {file}.",
    ]
    if project.config.model_command not in ((), command):
        notes.append(f"It takes the place of `{' '.join(project.config.model_command)}`.")
    if not shutil.which(client):
        notes.append(f"`{client}` is not on your PATH; until it is, moh goes on without a model.")
    edit = Edit(file.resolve(), with_command)
    return Plan((PlannedEdit(edit, f"asks {client} for facts and summaries"),), tuple(notes))
