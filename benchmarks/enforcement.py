"""What enforced rules cost a tool call, and whether the hook finds the commands that a full parser does."""

import argparse
import json
import sys
from collections.abc import Iterator
from pathlib import Path
from statistics import median

from workspace import install_moh, measure, new_repository, print_table, scratch_home

from moh.enforce.actions import new_rule
from moh.syntax.command_line import commands_run
from moh.syntax.shell import command_words, parse

# A name, the number of rules, the command, and whether it must be denied.
CALLS = [
    ("No rule's words", 5, "ls -la | head", False),
    ("A rule's words in quotes", 5, "grep -r 'tool3 wipe' docs", False),
    ("Denied", 5, "cd web && tool3 wipe --all", True),
    ("Denied, 10,000 rules", 10_000, "tool9999 wipe", True),
    (
        "Denied after a 1 MB here-document",
        5,
        "cat <<EOF\n" + "some text\n" * 100_000 + "EOF\ntool3 wipe",
        True,
    ),
    ("1 MB of commands, past the limit", 5, "echo a b; " * 100_000 + "tool3 wipe", False),
]


def with_rules(folder: Path, count: int) -> Path:
    (new_repository(folder, []) / ".agents/enforced").mkdir()
    for number in range(count):
        rule = new_rule(f"Never run tool {number}", [f"tool{number} wipe"])
        (folder / rule.file).write_text(rule.content())
    return folder


def print_costs(programs: Path, home: Path, rounds: int) -> None:
    repositories = {count: with_rules(home / f"rules{count}", count) for count in (5, 10_000)}

    def python(code: str) -> float:
        return measure([programs / "python", "-c", code], home).cpu_seconds

    def hook(rules: int, command: str, is_denied: bool) -> float:
        payload = {"hook_event_name": "PreToolUse", "session_id": "s", "cwd": str(repositories[rules])}
        payload |= {"tool_name": "Bash", "tool_input": {"command": command}}
        cost = measure([programs / "moh", "hook", "claude"], home, json.dumps(payload))
        return cost.cpu_seconds if bool(cost.output) == is_denied else sys.exit(f"wrong: {command[:50]}")

    starts: dict[str, list[float]] = {}
    for _ in range(rounds):
        bare = python("pass")
        for name, *call in CALLS:
            starts.setdefault(name, []).append(hook(*call) / bare - 1)
        loaded = "import json, pathlib, typing"
        parser = python(f"{loaded}, moh.syntax.shell") - python(loaded)
        starts.setdefault("Loading tree-sitter would add", []).append(parser / bare)
    print_table(["Call", "Added starts"], [[name, f"{median(each):.1f}"] for name, each in starts.items()])


def commands_in(logs: Path) -> Iterator[str]:
    for log in sorted(logs.rglob("*.jsonl")):
        for line in log.read_bytes().splitlines():
            blocks = json.loads(line).get("message", {}).get("content") if b'"Bash"' in line else None
            for block in blocks if isinstance(blocks, list) else []:
                if block.get("name") == "Bash" and "command" in block["input"]:
                    yield block["input"]["command"]


def print_agreement(logs: Path) -> None:
    """Compare the two readers on the programs that a command line names plainly."""
    compared = differing = 0
    for script in dict.fromkeys(commands_in(logs)):
        if parse(script).has_error:
            continue
        compared += 1
        theirs = {words[0] for words in command_words(script) if words and words[0].isalnum()}
        ours = {command.words[0] for command in commands_run(script, strict=True) if command.words}
        if missed := theirs - ours:
            differing += 1
            print(f"missed {sorted(missed)}: {script[:200]!r}")
    print(f"The hook found every program in {compared - differing:,} of {compared:,} command lines.")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--programs", type=Path, metavar="DIR", help="the bin/ of an install to measure")
    parser.add_argument(
        "--logs", type=Path, metavar="DIR", help="compare the readers on Claude Code logs instead"
    )
    args = parser.parse_args()
    if args.logs:
        print_agreement(args.logs)
        return
    with scratch_home() as home:
        programs = args.programs.absolute() if args.programs else install_moh(home / "environment")
        print_costs(programs, home, args.rounds)


if __name__ == "__main__":
    main()
