"""An agent that calls tools, as its client would tell `moh hook`."""

import json
import re

from tests.support import Repo


def topic(*lines: str) -> dict[str, str]:
    return {
        ".agents/memory/rules.md": "---\ntype: project\n---\n\n" + "".join(f"- {line}\n" for line in lines)
    }


class Agent:
    def __init__(self, repo: Repo, client: str = "claude", **fields: str) -> None:
        self.repo, self.client = repo, client
        self._fields = {"session_id": "talk", "cwd": str(repo.path), **fields}

    def payload(self, event: str, **fields: object) -> str:
        return json.dumps({"hook_event_name": event, **self._fields, **fields})

    def send(self, event: str, **fields: object) -> str:
        """What the model gets from one hook."""
        done = self.repo.moh("hook", self.client, stdin=self.payload(event, **fields))
        assert (done.code, done.err) == (0, "")
        return json.loads(done.out or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")

    def call(self, tool: str, **arguments: str) -> str:
        event = "AfterTool" if self.client == "gemini" else "PostToolUse"
        return self.send(event, tool_name=tool, tool_input=arguments)

    def read(self, file: str) -> str:
        return self.call(
            "read_file" if self.client == "gemini" else "Read", file_path=str(self.repo.path / file)
        )

    def shell(self, command: str) -> str:
        return self.call("Bash", command=command)

    def fails(self, error: str) -> str:
        return self.send("PostToolUseFailure", tool_name="Bash", tool_input={"command": "make"}, error=error)

    @staticmethod
    def lines(context: str) -> list[str]:
        """The facts in a hook's answer."""
        return re.findall(r"(?m)^- (.*)", context)
