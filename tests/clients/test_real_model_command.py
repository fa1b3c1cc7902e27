"""The commands that `moh init --model` sets, with the real clients. `make test-agents` runs these."""

import json
import os
import re
from pathlib import Path
from unittest.mock import patch

import pytest

from moh.base.config import Config
from moh.base.llm import ask_model
from moh.setup.model import MODEL_CALLS
from tests.clients.drivers import CLIENTS, DRIVERS
from tests.clients.model import REPLY

pytestmark = pytest.mark.agents

QUESTION = "Which of these messages hold a fact?"
# Codex always offers its script runner, which is left with nothing that runs a command or may write.
TOOLS = {"claude": [], "codex": ["exec", "wait", "request_user_input_async"], "gemini": ["list_directory"]}


def tools_in(request):
    groups = [
        *request.get("tools", ()),
        *(tool for item in request.get("input", ()) for tool in item.get("tools", ())),
    ]
    return [
        tool["name"]
        for group in groups
        for tool in group.get("tools", group.get("functionDeclarations", [group]))
    ]


@pytest.mark.parametrize("name", MODEL_CALLS)
def test_it_answers_with_no_tools_to_speak_of_and_saves_no_conversation(repo, model, name):
    client = DRIVERS[name](repo, model)
    with patch.dict(os.environ, {**client.env, "PATH": f"{client.env['PATH']}:{CLIENTS}"}, clear=True):
        assert (
            ask_model(Config(model_command=MODEL_CALLS[name].command, model_timeout=200), QUESTION) == REPLY
        )
    (request,) = model.requests
    assert QUESTION in request
    assert tools_in(json.loads(request)) == TOOLS[name]
    assert not re.search(r"### `(exec_command|spawn_agent|web)", request)
    assert len(request) / 4 < 1.5 * MODEL_CALLS[name].tokens
    assert [
        file for file in Path.home().rglob("*") if file.is_file() and QUESTION.encode() in file.read_bytes()
    ] == []
