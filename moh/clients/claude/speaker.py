"""Whether a person or a script drives Claude Code. The prompt hook asks too, and loads no log reader."""

from moh.clients.events import Speaker

# An editor or an app also drives the client through the SDK, but for a person.
_ATTENDED = ("claude-vscode", "claude-desktop", "remote", "local-agent")
_UNATTENDED = ("sdk-", "mcp", "claude-code-github-action")


def speaker_of(entry_point: str, prompt_source: str = "") -> Speaker:
    """Who gives the prompts, by the way in which the client was started."""
    if prompt_source == "typed" or entry_point.startswith(_ATTENDED):
        return "person"
    return "script" if prompt_source == "sdk" or entry_point.startswith(_UNATTENDED) else "person"
