"""Run the real commands in a scratch repository, with a scratch home, and show what they print."""

import json
import os
import shlex
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from contextlib import chdir, contextmanager
from pathlib import Path

FILES = {
    "package.json": json.dumps({"scripts": {"lint": "eslint .", "test": "vitest run"}}, indent=2) + "\n",
    "bun.lock": "{}\n",
    "AGENTS.md": "# Shop\n\nKeep functions short.\n",
}
GITCONFIG = "[user]\nname = Demo\nemail = demo@example.com\n[init]\ndefaultBranch = main\n"


def run(*argv: str, status: int = 0) -> None:
    shown = " ".join(f'"{word}"' if " " in word else shlex.quote(word) for word in argv)
    print(f"\n$ {shown}", flush=True)
    if subprocess.run(argv, stdin=subprocess.DEVNULL, stderr=subprocess.STDOUT).returncode != status:
        sys.exit(f"the command should have exited {status}")
    if status:
        print(f"(exit {status})")


def chapter(title: str) -> None:
    print(f"\n\n{title}\n{'=' * len(title)}", flush=True)


def agent(doing: str, event: str, **fields: object) -> None:
    """Call the hook as Claude Code does, and show what its model is told."""
    print(f"\n[The agent {doing}]")
    payload = {"hook_event_name": event, "session_id": "demo", "cwd": os.getcwd(), **fields}
    answer = json.loads(quietly("moh", "hook", "claude", stdin=json.dumps(payload)) or "{}")
    told = answer.get("hookSpecificOutput", {})
    if "permissionDecisionReason" in told:
        print(f"Denied: {told['permissionDecisionReason']}", flush=True)
    else:
        print(told.get("additionalContext", "moh says nothing, and the call goes on."), flush=True)


def agent_runs(command: str) -> None:
    agent(f"runs `{command}`", "PreToolUse", tool_name="Bash", tool_input={"command": command})


def quietly(*argv: str, stdin: str = "") -> str:
    return subprocess.run(argv, input=stdin, check=True, capture_output=True, encoding="utf-8").stdout


@contextmanager
def scratch_repository() -> Iterator[None]:
    with tempfile.TemporaryDirectory(prefix="moh-demo-") as folder, chdir(folder):
        _set_up(Path(folder))
        yield


def _set_up(scratch: Path) -> None:
    (scratch / "gitconfig").write_text(GITCONFIG)
    for name in [name for name in os.environ if name.startswith(("GIT_", "XDG_", "CLAUDE_", "CODEX_"))]:
        del os.environ[name]
    os.environ.update(
        GIT_CONFIG_GLOBAL=str(scratch / "gitconfig"),
        GIT_CONFIG_NOSYSTEM="1",
        GIT_PAGER="cat",
        HOME=str(scratch),
        USERPROFILE=str(scratch),
        MOH_HOME=str(scratch / "moh"),
        PATH=f"{Path(sys.executable).absolute().parent}{os.pathsep}{os.environ['PATH']}",
    )
    (scratch / "shop").mkdir()
    os.chdir(scratch / "shop")
    for name, text in FILES.items():
        Path(name).write_text(text)
    quietly("git", "init")
    quietly("git", "add", ".")
    quietly("git", "commit", "-m", "Start the shop")


def tour() -> None:
    chapter("1. Remember")
    run("moh", "remember", "Always use bun instead of npm", "--commit")
    run("moh", "remember", "Squid proxy runs on port 3128", "--commit")
    run("moh", "remember", "Squid proxy runs on port 8080", "--commit")
    run("moh", "search", "proxy")

    chapter("2. The agent is told")
    run("moh", "init", "--agent", "claude")
    quietly("git", "add", ".")
    quietly("git", "commit", "-m", "Set up moh")
    agent("starts a conversation", "SessionStart", source="startup")

    chapter("3. Enforce")
    fact = json.loads(quietly("moh", "search", "bun npm", "--json"))["hits"][0]
    run("moh", "enforce", fact["id"], "--run", "npm install", "--yes", "--commit")
    run("moh", "enforce", "Log through pino", "--text", "console.log(", "--yes", "--commit")

    chapter("4. The agent is stopped")
    agent_runs("git pull && npm install dayjs")
    agent_runs("bun add dayjs")

    chapter("5. The commit and the pull request are stopped")
    quietly("git", "switch", "--create", "cart")
    Path("cart.js").write_text("const cart = []\nconsole.log(cart)\n")
    run("git", "add", "cart.js")
    run("git", "commit", "-m", "Add the cart", status=1)
    run("git", "commit", "--quiet", "--no-verify", "-m", "Add the cart")
    run("moh", "review", "--check", status=1)
    quietly("git", "switch", "main")

    chapter("6. Look back")
    run("moh", "retro")
    finding = json.loads(quietly("moh", "retro", "--json"))["findings"][0]
    run("moh", "retro", "apply", finding["id"], "--yes")
    run("git", "show", "--stat", "--patch")


if __name__ == "__main__":
    with scratch_repository():
        tour()
