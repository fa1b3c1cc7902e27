"""The CPU time of the hooks around a tool call, at 10,000 facts, counted in starts of a bare Python."""

import argparse
import json
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

from workspace import install_moh, measure, new_repository, print_table, scratch_home, spliced_facts

PARSE = "import json, sys; json.load(sys.stdin.buffer)"
HUGE_RESULT = "a line of a long log\n" * 500_000


def jobs(programs: Path, home: Path) -> dict[str, Callable[[], float]]:
    scoped = [f"Team t{n} owns module {n} (paths `mod{n}/**`)" for n in range(300)]
    folder, serial = new_repository(home / "project", [*spliced_facts(10_000), *scoped]), count()
    time.sleep(2)  # moh reads a younger file every time, as its stamp cannot be trusted yet.

    def payload(event: str, tool: str, result: str = "", **arguments: str) -> str:
        call = {"hook_event_name": event, "cwd": str(folder), "session_id": f"s{next(serial)}"}
        return json.dumps(call | {"tool_name": tool, "tool_input": arguments, "tool_response": result})

    def read(file: str, result: str = "") -> str:
        return payload("PostToolUse", "Read", result, file_path=file)

    def hook(stdin: str, *, answers: bool = False) -> float:
        cost = measure([programs / "moh", "hook", "claude"], folder, stdin)
        return (
            cost.cpu_seconds if bool(cost.output) == answers else sys.exit(f"wrong answer to {stdin[:200]}")
        )

    def python(code: str, stdin: str = "") -> float:
        return measure([programs / "python", "-c", code], folder, stdin).cpu_seconds

    return {
        "Bare Python": lambda: python("pass"),
        "A read that matches nothing": lambda: hook(read("other.py")),
        "Before a command": lambda: hook(payload("PreToolUse", "Bash", command="ls | head")),
        "After a command that matches nothing": lambda: hook(
            payload("PostToolUse", "Bash", command="ls | head")
        ),
        "A read that gets a fact": lambda: hook(read("mod7/a.py"), answers=True),
        "A read with a 10 MB result": lambda: hook(read("other.py", HUGE_RESULT)),
        "Python's `json.load` of that payload": lambda: python(PARSE, read("other.py", HUGE_RESULT)),
    }


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--programs", type=Path, metavar="DIR", help="the bin/ of an install to measure")
    args = parser.parse_args()
    with scratch_home() as home:
        programs = args.programs.absolute() if args.programs else install_moh(home / "environment")
        runs = jobs(programs, home)
        _warm_up, *rounds = ({name: run() for name, run in runs.items()} for _ in range(args.rounds + 1))
    start = median(costs["Bare Python"] for costs in rounds)
    rows = []
    for name in runs:
        added = median(costs[name] - costs["Bare Python"] for costs in rounds)
        rows.append([name, f"{(start + added) * 1000:.0f}", f"{added / start:.1f}"])
    print_table(["Job", "CPU ms", "Starts on top of one"], rows)


if __name__ == "__main__":
    main()
