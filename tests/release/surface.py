"""Describe what the installed moh offers to programs, one promise a line.

The recorder runs this under a release and the tests under today's code, so it knows only public names.
"""

import inspect
import json
import re
import shlex
import subprocess
from collections.abc import Iterable, Iterator
from pathlib import Path
from typing import Any

import moh
from tests.support import MOH, Repo

_KINDS = {bool: "boolean", int: "number", float: "number", str: "string", list: "list", dict: "object"}
_FACT_KEYS = ("text", "type", "topic", "status", "private", "paths", "date", "by", "captured", "replaced_by")
_LOG = [
    {"role": "user", "content": "Remember: never deploy on Fridays"},
    {"role": "assistant", "content": "OK"},
]


def restore(sample: Path, folder: Path, moh_home: Path) -> Repo:
    """Lay out the repository and the home that a release wrote."""
    stored = json.loads((sample / "stored.json").read_text(encoding="utf-8"))
    repo = Repo.create(folder)
    for place, files in ((repo, stored["repository"]), (Repo(moh_home), stored["home"])):
        place.write({name: "".join(lines) for name, lines in files.items()})
    repo.commit()
    (folder / ".git/hooks/pre-commit").chmod(0o755)
    return repo


def flags(repo: Repo, commands: Iterable[str]) -> Iterator[str]:
    for command in commands:
        done = repo.moh(*command.split()[1:], "--help")
        if done.code == 0:
            yield command
        for option in re.findall(r"^  (-.*?)(?:  |$)", done.out, re.M):
            words = option.replace(",", " ").split()
            value = "" if words[-1].startswith("-") else " VALUE"
            yield from (f"{command} {word}{value}" for word in words if word.startswith("-"))


def answers(repo: Repo, calls: Iterable[str]) -> Iterator[str]:
    """Describe the exit code and JSON answer of each call in turn. `git` and `write` set the scene."""
    repo.write({"talk.jsonl": "".join(json.dumps(record) + "\n" for record in _LOG)})
    for call in calls:
        program, *args = shlex.split(call)
        if program == "git":
            repo.git(*args)
        elif program == "write":
            repo.write({args[0]: args[1] + "\n"})
        else:
            done = repo.moh(*args)
            yield f"{call} -> exit {done.code}"
            if "--json" in args and done.out:
                yield from _shape(f"{call} -> ", json.loads(done.out))


def _shape(path: str, value: Any) -> Iterator[str]:
    yield path.rstrip()
    if value is not None:
        yield f"{path}: {_KINDS[type(value)]}"
    if isinstance(value, dict):
        for key, member in value.items():
            name = "<file>" if "/" in key else key
            yield from _shape(f"{path}.{name}", member)
    elif isinstance(value, list):
        for item in value:
            yield from _shape(f"{path}[]", item)


def contents(repo: Repo, findings: Iterable[str]) -> Iterator[str]:
    """What moh reads out of the stored files, value by value."""
    for fact in repo.json("list", "--all")["facts"]:
        yield from (f"fact {fact['id']} {key} = {json.dumps(fact[key])}" for key in _FACT_KEYS)
    yield f"notes = {json.dumps(repo.json('note', '--show')['text'])}"
    for id in findings:
        finding = repo.json("retro", "show", id)
        finding = finding.get("finding", finding)
        yield from (
            f"finding {id} {key} = {finding[key]}" for key in ("category", "status", "date", "reason")
        )
    for listed in repo.json("log")["conversations"]:
        name = f"conversation {listed['id'][:8]}"
        yield from (f"{name} {key} = {listed[key]}" for key in ("agent", "started", "turns", "summarised"))
        for event in repo.json("log", listed["id"])["events"]:
            yield f"{name} {event['kind']} = {json.dumps(event['text'])}"


def python_names(repo: Repo) -> Iterator[str]:
    """The exported names, and the members of the values that they return."""
    yield from (f"moh.{name}" for name in moh.__all__ if hasattr(moh, name))
    for name in moh.__all__:
        if inspect.isclass(kind := getattr(moh, name)):
            yield from (
                f"{name} is a {base.__name__}" for base in (moh.MohError, Exception) if issubclass(kind, base)
            )
            if inspect.isfunction(kind.__init__):
                yield from _signature(name, kind)
    memory, conversation = moh.Memory(repo.path), moh.Conversation(repo.path)
    old = memory.remember("Kilns are fired with gas").fact
    saved = memory.remember("Kilns are fired with wood", replaces=old.id, paths="db/**")
    values = {
        "Memory": memory,
        "Memory.remember()": saved,
        "Memory.recall()": memory.recall("kilns"),
        "Hit": memory.search("kilns")[0],
        "Fact": saved.fact,
        "Fact.note": saved.fact.note,
        "Fact.note.replaces[0]": saved.fact.note.replaces[0],
        "Conversation": conversation,
    }
    for name, value in values.items():
        yield from _members(name, value)
    returned = {
        "facts()[0]": memory.facts()[0],
        "forget()": memory.forget(saved.fact.id),
        "remember().fact": old,
    }
    yield from (f"Memory.{call} is a Fact" for call, value in returned.items() if isinstance(value, moh.Fact))
    conversation.ask("Hello", lambda messages: "Good day")
    yield from _shape("Conversation.messages()", conversation.messages())


def _members(name: str, value: object) -> Iterator[str]:
    for position, field in enumerate(getattr(value, "_fields", ())):
        yield f"{name}[{position}] is {field}"
    for member in dir(value):
        if member.startswith("_") or hasattr(tuple, member):
            continue
        yield f"{name}.{member}"
        found = getattr(value, member)
        if inspect.ismethod(found):
            yield from _signature(f"{name}.{member}", found)
        elif type(found) in (bool, int, float, str):
            yield f"{name}.{member}: {_KINDS[type(found)]}"
        if member == "to_json":
            yield from _shape(f"{name}.to_json()", found())


def _signature(name: str, function: Any) -> Iterator[str]:
    required = []
    for position, parameter in enumerate(inspect.signature(function).parameters.values()):
        if parameter.kind in (parameter.VAR_KEYWORD, parameter.VAR_POSITIONAL):
            yield f"{name}() takes {parameter.kind.description} arguments"
            continue
        yield f"{name}() takes {parameter.name}"
        if parameter.kind is not parameter.KEYWORD_ONLY:
            yield f"{name}() takes {parameter.name} at {position}"
        if parameter.default is parameter.empty:
            required.append(parameter.name)
        else:
            yield f"{name}() defaults {parameter.name} to {parameter.default!r}"
    yield f"{name}() needs only ({', '.join(required)})"


def mcp_tools(repo: Repo) -> Iterator[str]:
    for tool in _list_tools(repo):
        name, schema = tool["name"], tool["inputSchema"]
        yield f"{name} needs only ({', '.join(schema.get('required', []))})"
        for key, parameter in schema["properties"].items():
            for choice in parameter.get("anyOf", [parameter]):
                for accepted in choice.get("enum", [choice["type"]]):
                    yield f"{name} {key} accepts {accepted}"


def _list_tools(repo: Repo) -> Any:
    hello = {"protocolVersion": "2025-06-18", "capabilities": {}, "clientInfo": {"name": "t", "version": "1"}}
    requests = [
        {"id": 1, "method": "initialize", "params": hello},
        {"method": "notifications/initialized"},
        {"id": 2, "method": "tools/list"},
    ]
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE}
    with subprocess.Popen([MOH, "mcp"], cwd=repo.path, encoding="utf-8", **pipes) as server:
        for request in requests:
            print(json.dumps({"jsonrpc": "2.0", **request}), file=server.stdin, flush=True)
            if "id" in request:
                reply = json.loads(server.stdout.readline())
    return reply["result"]["tools"]
