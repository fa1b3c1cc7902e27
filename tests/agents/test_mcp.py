import asyncio
import json
import os
import sys

import pytest
from mcp import Client, StdioServerParameters

from moh import Conversation, Memory
from moh.agents.mcp_server import new_server
from moh.base.errors import MohError
from moh.search.embedding import model_folder
from tests.conversations.support import configure
from tests.support import MOH


@pytest.fixture
def no_model(monkeypatch):
    monkeypatch.setitem(sys.modules, "onnxruntime", None)
    monkeypatch.delitem(sys.modules, "moh.search.embedding")


def in_session(server, talk):
    async def session():
        async with Client(server) as client:
            return await talk(client)

    return asyncio.run(session())


def call(repo, tool, **arguments):
    """Whether the call failed, and what the agent reads."""
    result = in_session(new_server(Memory(repo.path)), lambda client: client.call_tool(tool, arguments))
    return result.is_error, result.content[0].text


def test_a_real_client_saves_and_finds_a_fact_over_stdio(repo, tmp_path):
    async def talk(client):
        await client.call_tool("remember", {"text": "Le café proxy runs on port 3128"})
        return await client.call_tool("search", {"query": "cafe port"})

    environment = os.environ | {"HF_HUB_CACHE": str(tmp_path)}
    server = StdioServerParameters(command=MOH, args=["-C", str(repo.path), "mcp"], env=environment)
    assert in_session(server, talk).content[0].text == repo.moh("search", "cafe port").out
    assert repo.facts() == ["Le café proxy runs on port 3128"]
    assert list(tmp_path.iterdir()) == []


def test_five_small_tools_are_offered_and_only_remember_writes(repo):
    tools = in_session(new_server(Memory(repo.path)), lambda client: client.list_tools()).tools
    assert [tool.name for tool in tools] == ["remember", "recall", "search", "show", "notes"]
    assert [tool.name for tool in tools if not tool.annotations.read_only_hint] == ["remember"]
    assert len(json.dumps([tool.model_dump(by_alias=True, exclude_none=True) for tool in tools])) < 4000


@pytest.mark.filterwarnings("ignore:searching by words alone")
def test_the_tools_answer_as_the_commands_do(repo, no_model):
    repo.moh("note", "The sandbox resets on Sundays")
    call(repo, "remember", text="Use npm", topic="tools")
    old = repo.json("list")["facts"][0]["id"]
    call(repo, "remember", text="Install with bun", topic="tools", replaces=[old], paths=["web/**"])
    repo.commit()
    for tool, arguments, command in [
        ("recall", {"paths": [str(repo.path / "web/a.ts")]}, ["recall", "--path", "web/a.ts"]),
        ("search", {"query": "npm", "all": True}, ["search", "npm", "--all"]),
        ("show", {"name": old}, ["show", old]),
        ("show", {"name": "tools"}, ["show", "tools"]),
    ]:
        assert call(repo, tool, **arguments) == (False, repo.moh(*command).out)
    assert "The sandbox resets on Sundays" in call(repo, "notes")[1]
    assert call(repo, "search", query="zzzz") == (False, "Nothing matches.\n")
    assert repo.facts() == ["Install with bun"]
    assert repo.status() == ""


@pytest.mark.parametrize("text", ["The token is ghp_" + "aB3dE5" * 6, "word " * 200, "```\ncode\n```", " "])
def test_remember_refuses_what_the_command_refuses(repo, text):
    failed, answer = call(repo, "remember", text=text)
    assert failed
    assert answer.endswith(repo.moh("remember", text).err.removeprefix("moh: ").strip())
    assert "aB3dE5" not in answer
    assert repo.status() == ""


def test_calls_made_at_once_lose_nothing(repo):
    facts = [f"Queue q{number} drains into bucket b{number}" for number in range(6)]

    async def talk(client):
        await asyncio.gather(*(client.call_tool("remember", {"text": fact}) for fact in facts))

    in_session(new_server(Memory(repo.path)), talk)
    assert sorted(repo.facts()) == facts


def test_search_goes_by_meaning_when_the_model_is_at_hand(repo):
    try:
        model_folder()
    except MohError as error:
        pytest.skip(str(error))
    repo.write({".agents/NOTES.md": "The office dog is afraid of thunder\n"})
    query = "a golden retriever that hates fireworks"
    assert call(repo, "search", query=query)[1] == repo.moh("search", query, "--semantic").out
    assert call(repo, "search", query=query)[1] != repo.moh("search", query).out


def test_without_the_extra_the_message_names_it(repo, monkeypatch):
    monkeypatch.delitem(sys.modules, "moh.agents.mcp_server")
    monkeypatch.setitem(sys.modules, "mcp.server.mcpserver", None)
    done = repo.moh("mcp")
    assert done.code == 2
    assert "`mcp` extra" in done.err


def test_a_bug_in_a_tool_is_one_line_that_names_a_log(repo, home, monkeypatch):
    monkeypatch.setattr(Memory, "recall", lambda *_, **__: 1 / 0)
    failed, text = call(repo, "recall")
    (log,) = (home / ".moh/crashes").iterdir()
    assert failed
    assert text.endswith(str(log))
    assert "ZeroDivisionError" in log.read_text()


@pytest.mark.filterwarnings("ignore:moh.json. mcp.history is ignored")
def test_the_history_is_offered_only_by_the_users_own_config(repo):
    repo.write({"moh.json": '{"mcp": {"history": true}}'})
    Conversation(repo.path, "pool").add("user", "The pool is exhausted")
    assert call(repo, "search_history", query="pool")[0]
    configure(mcp={"history": True})
    assert call(repo, "search_history", query="pool") == (
        False,
        "moh log pool --turn 1\n  The pool is exhausted\n",
    )
