"""The real clients, headless, with a scratch home and the mock as their model."""

import json
import os
import re
import shutil
import subprocess
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import Any

from tests.clients.model import Model, ToolCall
from tests.support import BIN, ROOT, Repo

CLIENTS = ROOT / ".tools/clients/node_modules/.bin"


class Screen:
    """A client's terminal, through tmux."""

    def __init__(self, tmux: Callable[..., str]) -> None:
        self._tmux = tmux

    def answer(self, pattern: str, *keys: str) -> None:
        deadline = time.monotonic() + 90
        while not re.search(pattern, shown := self._tmux("capture-pane", "-pJ")):
            assert time.monotonic() < deadline, f"no {pattern!r} in:\n{shown}"
            time.sleep(0.3)
        for key in keys:
            time.sleep(1.5)  # Faster than this counts as a paste.
            self._tmux("send-keys", key)


class Driver:
    """One client. A subclass says how to start it, and how its model spells each kind of tool call."""

    name: str
    asking: tuple[str, ...]
    resuming: tuple[str, ...]
    nearly_full: int
    """A token count that makes the client compact."""
    refusal: str
    """Part of what the model is told when the client's own check stops a command."""

    def __init__(self, repo: Repo, model: Model) -> None:
        self.repo, self.model, self.home = repo, model, Path.home()
        self.shown = ""
        """All that the client has printed."""
        folders = [str(BIN), os.path.dirname(shutil.which("node") or ""), "/usr/bin", "/bin"]
        self.env = {name: os.environ[name] for name in ("HOME", "MOH_HOME", "GIT_CONFIG_NOSYSTEM")}
        self.env |= {"PATH": ":".join(folders), "SHELL": "/bin/bash", "LANG": "C.UTF-8"}
        self.env["TMPDIR"] = str(self.home / "tmp")
        (self.home / "tmp").mkdir(exist_ok=True)
        self.set_up()

    def set_up(self) -> None:
        raise NotImplementedError

    def allow_only(self, *commands: str) -> None:
        """Let edits and these commands run unasked. The client's own check must stop a write to the home."""
        raise NotImplementedError

    def shell(self, command: str) -> ToolCall:
        raise NotImplementedError

    def read(self, file: str) -> ToolCall:
        raise NotImplementedError

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        raise NotImplementedError

    def delegate(self, task: str) -> list[ToolCall]:
        """The calls that start a sub-agent and wait for it."""
        raise NotImplementedError

    def install_plugin(self, source: Path) -> None:
        """Install from a copy of this repository, as the manual says."""
        self.run("plugin", "marketplace", "add", str(source))
        self.run("plugin", "install", "moh@moh")

    def play(self, prompt: str, *calls: ToolCall, **options: Any) -> list[str]:
        """One turn in which the model makes these calls. Gives the requests: the first, and one a call."""
        before = len(self.model.turns)
        self.model.scripts = {prompt: list(calls), **self.model.scripts}
        self.ask(prompt, **options)
        requests = [request for request in self.model.turns[before:] if prompt in request]
        assert len(requests) > len(calls), f"the turn ended early:\n{self.shown}"
        return requests

    def ask(self, prompt: str, *options: str, resume: bool = False, folder: str = ".") -> str:
        """One turn. Gives the last request that the model got in it."""
        before = len(self.model.turns)
        self.run(*self.asking, *options, *(self.resuming if resume else ()), stdin=prompt, folder=folder)
        assert len(self.model.turns) > before, f"the model was not asked:\n{self.shown}"
        return self.model.turns[-1]

    def compact(self) -> None:
        self.model.tokens = [self.nearly_full]
        self.ask("Carry on.", resume=True)
        self.ask("And the next step.", resume=True)

    def run(self, *args: str, stdin: str = "", folder: str = ".") -> None:
        cwd = self.repo.path / folder
        done = subprocess.run(
            [CLIENTS / self.name, *args], input=stdin, cwd=cwd, env={**self.env, "PWD": str(cwd)},
            stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True, timeout=300,
        )  # fmt: skip
        self.shown += done.stdout
        assert done.returncode == 0, done.stdout

    @contextmanager
    def in_terminal(self, *args: str) -> Iterator[Screen]:
        def tmux(*command: str) -> str:
            argv = ["tmux", "-S", str(self.home / "tmux"), *command]
            return subprocess.check_output(argv, cwd=self.repo.path, env=self.env, text=True)

        tmux("new-session", "-d", "-x", "150", "-y", "60", str(CLIENTS / self.name), *args)
        try:
            yield Screen(tmux)
        finally:
            tmux("kill-server")

    def absolute(self, file: str) -> str:
        return str(self.repo.path / file)

    def lose_moh(self) -> None:
        self.env["PATH"] = self.env["PATH"].removeprefix(f"{BIN}:")
        assert not shutil.which("moh", path=self.env["PATH"])

    def write(self, name: str, content: object) -> None:
        Repo(self.home).write({name: content if isinstance(content, str) else json.dumps(content)})

    def amend(self, name: str, settings: dict[str, object]) -> None:
        self.write(name, json.loads((self.home / name).read_text()) | settings)


class Claude(Driver):
    name = "claude"
    asking = ("-p", "--permission-mode", "manual", "--output-format", "stream-json", "--verbose")
    resuming = ("--continue",)
    refusal = "needs approval"

    def set_up(self) -> None:
        self.env |= {"ANTHROPIC_BASE_URL": self.model.url, "ANTHROPIC_API_KEY": "mock"}
        self.env |= {
            "CLAUDE_CODE_DISABLE_NONESSENTIAL_TRAFFIC": "1",
            "CLAUDE_CODE_TMPDIR": self.env["TMPDIR"],
        }
        self.allow_only()
        self.write(".claude.json", {"projects": {str(self.repo.path): {"hasTrustDialogAccepted": True}}})

    def allow_only(self, *commands: str) -> None:
        allowed = ["Edit", *(f"Bash({command})" for command in commands)]
        self.write(".claude/settings.json", {"permissions": {"allow": allowed}})

    def shell(self, command: str) -> ToolCall:
        return ToolCall("Bash", {"command": command})

    def read(self, file: str) -> ToolCall:
        return ToolCall("Read", {"file_path": self.absolute(file)})

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        change = {"old_string": old_line, "new_string": new_line}
        return ToolCall("Edit", {"file_path": self.absolute(file), **change})

    def delegate(self, task: str) -> list[ToolCall]:
        return [
            ToolCall("Agent", {"description": "Look", "prompt": task, "subagent_type": "general-purpose"})
        ]

    def compact(self) -> None:
        self.run(*self.asking, *self.resuming, stdin="/compact")


class Codex(Driver):
    name = "codex"
    # Stands for the approval that a user gives in /hooks.
    asking = ("exec", "--dangerously-bypass-hook-trust", "--sandbox", "workspace-write")
    resuming = ("resume", "--last", "-")
    nearly_full = 265_000
    refusal = "Read-only file system"

    def set_up(self) -> None:
        self.env["MOCK_KEY"] = "mock"
        provider = f'name = "mock", base_url = "{self.model.url}/v1", env_key = "MOCK_KEY"'
        settings = [
            'model_provider = "mock"',
            f'model_providers.mock = {{{provider}, wire_api = "responses"}}',
            f'projects."{self.repo.path}".trust_level = "trusted"',
            "check_for_update_on_startup = false",
            "allow_login_shell = false",  # /etc/profile would take moh off the PATH.
            "analytics.enabled = false",
            "feedback.enabled = false",
            "features = {plugins = false, apps = false, daemon_updates = false}",
            "sandbox_workspace_write.exclude_slash_tmp = true",  # The scratch home is in /tmp.
        ]
        self.write(".codex/config.toml", "\n".join(settings) + "\n")

    def allow_only(self, *commands: str) -> None:
        """Its check is the sandbox, which lets any command write in the project and nowhere else."""

    def shell(self, command: str) -> ToolCall:
        return self._script("exec_command", {"cmd": command})

    def read(self, file: str) -> ToolCall:
        return self.shell(f"sed -n 1,200p {self.absolute(file)}")

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        change = f"*** Update File: {self.absolute(file)}\n@@\n-{old_line}\n+{new_line}"
        return self._script("apply_patch", f"*** Begin Patch\n{change}\n*** End Patch")

    def delegate(self, task: str) -> list[ToolCall]:
        return [
            ToolCall(
                "collaboration.spawn_agent", {"task_name": "look", "message": task, "fork_turns": "none"}
            ),
            ToolCall("collaboration.wait_agent", {"timeout_ms": 120_000}),
        ]

    def install_plugin(self, source: Path) -> None:
        settings = (self.home / ".codex/config.toml").read_text()
        self.write(".codex/config.toml", settings.replace("plugins = false", "plugins = true"))
        self.run("plugin", "marketplace", "add", str(source))
        self.run("plugin", "add", "moh@moh")

    def _script(self, tool: str, argument: object) -> ToolCall:
        return ToolCall("exec", f"text(await tools.{tool}({json.dumps(argument)}));")


class Gemini(Driver):
    name = "gemini"
    asking = ("--yolo",)
    resuming = ("--resume", "latest")
    nearly_full = 700_000
    refusal = "denied by policy"

    def set_up(self) -> None:
        self.env |= {"GOOGLE_GEMINI_BASE_URL": self.model.url, "GEMINI_API_KEY": "mock"}
        self.write(".gemini/trustedFolders.json", {str(self.repo.path): "TRUST_FOLDER"})
        settings = {
            "security": {"auth": {"selectedType": "gemini-api-key"}},
            "general": {"enableAutoUpdate": False, "enableAutoUpdateNotification": False},
            "privacy": {"usageStatisticsEnabled": False},
            "model": {"name": "gemini-2.5-pro"},
        }
        self.write(".gemini/settings.json", settings)

    def allow_only(self, *commands: str) -> None:
        self.asking = ("--approval-mode", "auto_edit")
        allowed = [f"run_shell_command({command})" for command in commands]
        self.amend(".gemini/settings.json", {"tools": {"allowed": allowed}})

    def shell(self, command: str) -> ToolCall:
        return ToolCall("run_shell_command", {"command": command})

    def read(self, file: str) -> ToolCall:
        return ToolCall("read_file", {"file_path": self.absolute(file)})

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        change = {"old_string": old_line, "new_string": new_line, "instruction": "Change the line"}
        return ToolCall("replace", {"file_path": self.absolute(file), **change})

    def delegate(self, task: str) -> list[ToolCall]:
        return [ToolCall("invoke_agent", {"agent_name": "generalist", "prompt": task})]

    def install_plugin(self, source: Path) -> None:
        self.amend(".gemini/trustedFolders.json", {str(source): "TRUST_FOLDER"})
        self.run("extensions", "install", str(source / "plugins/gemini"), "--consent")

    def compact(self) -> None:
        """A resumed process forgets the count, so the turn must take a second request."""
        self.model.tokens = [self.nearly_full]
        self.model.scripts["Carry on."] = [self.shell("true")]
        self.ask("Carry on.", resume=True)


class Opencode(Driver):
    name = "opencode"
    asking = ("run",)
    resuming = ("--continue",)
    nearly_full = 199_000
    refusal = "specified a rule which prevents"

    def set_up(self) -> None:
        switches = ("AUTOUPDATE", "MODELS_FETCH", "LSP_DOWNLOAD", "DEFAULT_PLUGINS", "SHARE")
        self.env |= {"npm_config_offline": "true", **{f"OPENCODE_DISABLE_{name}": "1" for name in switches}}
        provider = {
            "npm": "@ai-sdk/openai-compatible",
            "options": {"baseURL": f"{self.model.url}/v1", "apiKey": "mock"},
            "models": {"mock": {"limit": {"context": 200_000, "output": 8000}}},
        }
        settings = {"enabled_providers": ["mock"], "model": "mock/mock", "provider": {"mock": provider}}
        self.write(".config/opencode/opencode.json", settings)

    def allow_only(self, *commands: str) -> None:
        rules = {"*": "deny", **dict.fromkeys(commands, "allow")}
        self.amend(
            ".config/opencode/opencode.json", {"permission": {"bash": rules, "external_directory": "allow"}}
        )

    def shell(self, command: str) -> ToolCall:
        return ToolCall("bash", {"command": command, "description": "Run"})

    def read(self, file: str) -> ToolCall:
        return ToolCall("read", {"filePath": self.absolute(file)})

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        return ToolCall(
            "edit", {"filePath": self.absolute(file), "oldString": old_line, "newString": new_line}
        )

    def delegate(self, task: str) -> list[ToolCall]:
        return [ToolCall("task", {"description": "Look", "prompt": task, "subagent_type": "general"})]


class Copilot(Driver):
    name = "copilot"
    asking = ("--allow-all-tools",)
    resuming = ("--continue",)
    refusal = "Permission denied"

    def set_up(self) -> None:
        self.env |= {"COPILOT_PROVIDER_BASE_URL": f"{self.model.url}/v1", "COPILOT_PROVIDER_TYPE": "openai"}
        self.env |= {"COPILOT_OFFLINE": "true", "COPILOT_MODEL": "gpt-4.1", "COPILOT_AUTO_UPDATE": "false"}
        self.write(".copilot/config.json", {"trustedFolders": [str(self.repo.path)]})

    def allow_only(self, *commands: str) -> None:
        self.asking = (
            "--allow-tool=write",
            *(f"--allow-tool=shell({command.split()[0]})" for command in commands),
        )

    def shell(self, command: str) -> ToolCall:
        return ToolCall("bash", {"command": command, "description": "Run"})

    def read(self, file: str) -> ToolCall:
        return ToolCall("view", {"path": self.absolute(file)})

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        return ToolCall("edit", {"path": self.absolute(file), "old_str": old_line, "new_str": new_line})

    def delegate(self, task: str) -> list[ToolCall]:
        job = {"name": "look", "description": "Look", "prompt": task, "agent_type": "general-purpose"}
        return [ToolCall("task", job)]

    def compact(self) -> None:
        self.run(*self.asking, *self.resuming, stdin="/compact")


class Qwen(Driver):
    name = "qwen"
    asking = ("--yolo",)
    resuming = ("--continue",)
    refusal = "permission was declined"

    def set_up(self) -> None:
        self.env |= {
            "OPENAI_BASE_URL": f"{self.model.url}/v1",
            "OPENAI_API_KEY": "mock",
            "OPENAI_MODEL": "mock",
        }
        settings = {
            "security": {"auth": {"selectedType": "openai"}},
            "general": {"enableAutoUpdate": False},
            "privacy": {"usageStatisticsEnabled": False},
            "memory": {"enableManagedAutoMemory": False},  # It would ask the model after each turn.
        }
        self.write(".qwen/settings.json", settings)

    def allow_only(self, *commands: str) -> None:
        allowed = (f"--allowed-tools=run_shell_command({command})" for command in commands)
        self.asking = ("--approval-mode", "auto-edit", *allowed)

    def shell(self, command: str) -> ToolCall:
        return ToolCall("run_shell_command", {"command": command})

    def read(self, file: str) -> ToolCall:
        return ToolCall("read_file", {"file_path": self.absolute(file)})

    def edit(self, file: str, old_line: str, new_line: str) -> ToolCall:
        change = {"old_string": old_line, "new_string": new_line}
        return ToolCall("edit", {"file_path": self.absolute(file), **change})

    def delegate(self, task: str) -> list[ToolCall]:
        job = {"description": "Look", "prompt": task, "subagent_type": "general-purpose"}
        return [ToolCall("agent", {**job, "run_in_background": False})]

    def compact(self) -> None:
        self.run(*self.asking, *self.resuming, stdin="/compress")


DRIVERS = {driver.name: driver for driver in (Claude, Codex, Gemini, Opencode, Copilot, Qwen)}
