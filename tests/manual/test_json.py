"""docs/reference/json.md gives the keys of every JSON answer, no more and no fewer."""

import json
import re
import shlex
from collections.abc import Iterator
from typing import Any

from ruamel.yaml import YAML

from tests.agents.acting import Agent
from tests.support import ROOT, Repo

FILES = {
    "package.json": '{"scripts": {"lint": "eslint .", "test": "vitest run"}}',
    ".github/workflows/ci.yml": "on: push\njobs:\n  ci:\n    steps:\n      - run: npm test\n",
    "AGENTS.md": "- Never run `yarn add`.\n- Seed with `scripts/seed.sh`.\n",
    "scripts/seed.sh": "psql\n",
    "lessons.md": "- Invoices are immutable once sent\n- Carts live in Redis\n",
}
TALK = [
    {"role": "user", "content": "Remember: never deploy on Fridays", "conversation": "talk"},
    {"role": "tool", "content": "1 failing", "command": "npm test", "exit_code": 1, "seconds": 2},
    {"role": "assistant", "content": "OK"},
    {"role": "user", "content": "our bugs are tracked in Linear"},
    {"role": "system", "content": "Be brief"},
]


def answers(repo: Repo) -> Iterator[tuple[str, Any]]:
    """Play one story, and give each answer under the page's name for its command."""

    def ask(name: str, arguments: str = "") -> tuple[str, Any]:
        """`arguments` stand for the word in capitals that ends the name."""
        return name, repo.json(*shlex.split(re.sub(r" [A-Z]+$", "", name)), *shlex.split(arguments))

    def saved(text: str, *options: str) -> str:
        return repo.json("remember", text, *options)["fact"]["id"]

    repo.write({".git/talk.jsonl": "".join(json.dumps(line) + "\n" for line in TALK)})
    yield ask("init")
    yield ask("uninstall")
    port, carts = saved("The proxy runs on port 3128"), saved("Carts live in Redis")
    saved("Reset with `scripts/seed.sh`")
    saved("Log each cart", "--path", "*.js")
    yield ask("note", "'Ask Ana about billing'")
    yield ask("enforce TEXT", "'Log through pino' --text console.log --yes")
    yield ask("enforce TEXT", "'Use bun' --run 'npm ci' --edit 'vendor/**' --yes")
    yield ask("enforce")
    yield ask("enforce --suggest")
    repo.commit()

    repo.git("switch", "-qc", "cart")
    yield ask("remember", "'The proxy runs on port 8080'")
    yield ask("remember --suggest", "'Refunds need a second approval'")
    yield ask("edit", f"{saved('Taxes are rounded up')} 'Taxes are rounded down' --commit")
    yield ask("forget", carts)
    yield ask("import", "lessons.md --yes")
    yield ask("share ID", saved("Tea is at four", "--private"))
    repo.git("mv", "scripts/seed.sh", "scripts/reset.sh")
    repo.write({"cart.js": "console.log(1)\nconsole.log(2) // moh:allow\n", "vendor/a.txt": "a\n"})
    repo.write(
        {".github/workflows/ci.yml": FILES[".github/workflows/ci.yml"].replace("test", "test || true")}
    )
    repo.write({"CLAUDE.md": "- Keep functions short.\n"})
    repo.git("add", "-A")
    yield ask("check", "--staged")
    repo.commit()
    yield ask("check --accept ID", repo.json("check")["problems"][0]["id"])

    agent = Agent(repo)
    agent.send("SessionStart", source="startup")
    agent.send("PreToolUse", tool_name="Bash", tool_input={"command": "npm ci"})
    yield ask("why")
    yield ask("learn", ".git/talk.jsonl")
    yield ask("share")
    yield ask("log")
    yield ask("log ID", "talk")
    yield ask("log --grep TEXT", "Fridays")
    yield ask("search --history", "Fridays")
    yield ask("compact")
    yield ask("resume")

    findings = repo.json("retro")["findings"]
    yield ask("retro")
    yield ask("retro show", findings[0]["id"])
    yield ask("retro apply", f"{findings[0]['id']} --yes")
    yield ask("retro dismiss", findings[1]["id"])
    yield ask("retro report")
    yield ask("enforce --remove ID", f"{repo.json('enforce')['rules'][0]['id']} --yes")
    repo.commit()
    for name in ("review", "guardrails", "recall", "status", "doctor", "list"):
        yield ask(name)
    for option in ("--instructions", "--stale", "--suggested", "--unused"):
        yield ask(f"list {option}")
    yield ask("search", "proxy")
    yield ask("show ID", port)
    yield ask("show TOPIC", "project-conventions")
    yield ask("restore", carts)
    yield ask("tidy")
    yield ask("prune", "--dry-run")


def documented_shapes() -> dict[str, Any]:
    """The shape of each command and each named object in the page's tables. A shape is YAML."""
    page = (ROOT / "docs/reference/json.md").read_text(encoding="utf-8")
    return {
        name: YAML(typ="safe").load(shape)
        for names, shape in re.findall(r"(?m)^\| (`[^|]+`) \| `([^`]+)` \|", page)
        for name in re.findall(r"`([^`]+)`", names)
    }


def keys_of(shape: Any, shapes: dict[str, Any]) -> dict[str, Any]:
    """The keys of an object's shape, with those that `...Name` brings in."""
    if isinstance(shape, str):
        return keys_of(shapes[shape], shapes)
    keys: dict[str, Any] = {}
    for key, inner in (shape or {}).items():
        keys |= keys_of(key[3:], shapes) if key.startswith("...") else {key: inner}
    return keys


def differences(where: str, value: Any, shape: Any, shapes: dict[str, Any]) -> Iterator[str]:
    if isinstance(value, list):
        if not isinstance(shape, list):
            yield f"{where} is a list"
            return
        for item in value:
            yield from differences(f"{where}[]", item, shape[0] if shape else None, shapes)
    elif isinstance(value, dict):
        # A key in capitals stands for any key.
        keys = keys_of(shape, shapes)
        if any_key := next((key for key in keys if key.isupper()), None):
            keys = dict.fromkeys(value, keys[any_key])
        yield from (f"{where}.{key} is not on the page" for key in value.keys() - keys.keys())
        yield from (f"{where}.{key} is not in the answer" for key in keys.keys() - value.keys())
        for key in value.keys() & keys.keys():
            yield from differences(f"{where}.{key}", value[key], keys[key], shapes)
    elif value is not None and shape is not None:
        yield f"{where} is a plain value"


def test_the_page_has_the_keys_of_real_answers(new_repo):
    shapes, answered = documented_shapes(), list(answers(new_repo(FILES)))
    found = {each for name, answer in answered for each in differences(name, answer, shapes[name], shapes)}
    assert sorted(found) == []
    assert {name for name, _ in answered} == {name for name in shapes if name[0].islower()}


def test_the_page_has_every_command_that_takes_json():
    reference = (ROOT / "docs/commands.md").read_text(encoding="utf-8")
    sections = [section.split("\n", 1) for section in reference.split("### moh ")[1:]]
    commands = {name for name, help_text in sections if "\n  --json" in help_text}
    assert commands == {re.sub(r" [-A-Z].*", "", name) for name in documented_shapes() if name[0].islower()}


def test_a_key_too_many_or_too_few_is_found():
    shapes = {"Item": {"id": None}}
    assert list(differences("x", [{"id": 1}], [{"...Item": None}], shapes)) == []
    assert list(differences("x", {"name": 1}, "Item", shapes)) == [
        "x.name is not on the page",
        "x.id is not in the answer",
    ]
