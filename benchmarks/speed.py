"""The CPU time of whole commands, counted in starts of a bare Python. Exits 1 if one is over its budget."""

import argparse
import json
import os
import shutil
import subprocess
import sys
import time
from collections.abc import Callable
from itertools import count
from pathlib import Path
from statistics import median

from workspace import Cost, install_moh, measure, new_repository, print_table, scratch_home, spliced_facts

QUERY = "orders table migration"
PROMPT = "add a discount column to the orders table and make sure the checkout tests still pass"
PROMPT_WITH_CODE = "It's throwing a KeyError in mod7/a.py on line 42, can you fix it?"
ANSWER = "When you add a column to the orders table, make sure the checkout tests pass with a discount"
SCOPED = [f"Module {n} is owned by team t{n} (2026-01-01; paths `mod{n}/**`)" for n in range(300)]
IDLE_TYPER = "import typer\ndef idle(text: str, limit: int = 1): pass\ntyper.run(idle)"
READ_JSON = "import json, sys; json.load(sys.stdin.buffer)"
PEAK = (
    "import resource, subprocess, sys; subprocess.run(sys.argv[1:], capture_output=True);"
    "print(resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)"
)

# What a job may add to its baseline, in starts.
BUDGETS = {
    "prompt hook": ("bare Python", 3),
    "prompt hook, names code": ("bare Python", 4.5),
    "read, no match": ("bare Python", 1.5),
    "before a command": ("bare Python", 1.5),
    "after a command": ("bare Python", 1.5),
    "after 10 MB of output": ("parsing 10 MB", 0.5),
    "read, a fact": ("bare Python", 3.5),
    "command, denied": ("bare Python", 3.5),
    "check --staged": ("bare Python", 20),
    "status --line": ("bare Python", 6),
    "search": ("bare Python", 3),
    "recall": ("bare Python", 5),
    "remember": ("bare Python", 6),
    "search --limit 5": ("idle Typer", 3),
    "first search": ("bare Python", 70),
    "first search, new worktree": ("bare Python", 20),
    "search, 100,000 facts": ("search", 3),
}
MOST_MEGABYTES = 30


class Bench:
    """A repository with facts, facts for paths and enforced rules, and the calls that are made in it."""

    def __init__(self, programs: Path, folder: Path, facts: int) -> None:
        self.python, self.program = programs / "python", programs / "moh"
        self.folder = new_repository(folder, [*spliced_facts(facts), ANSWER, *SCOPED])
        self._serial = count()
        (folder / "mod7").mkdir()
        for file in ("mod7/a.py", "other.py"):
            (folder / file).touch()
        for n in range(5):
            self.moh("enforce", f"Never run tool {n}", "--run", f"tool{n} wipe", "--yes")
        self.git("add", "--all")
        self.git("-c", "user.name=Dev", "-c", "user.email=dev@example.com", "commit", "-qm", "Start")

    def git(self, *args: str | Path) -> None:
        subprocess.run(["git", *args], cwd=self.folder, check=True)

    def moh(self, *args: str, stdin: str = "", answers: bool = True) -> Cost:
        cost = measure([self.program, *args], self.folder, stdin)
        return cost if bool(cost.output) == answers else sys.exit(f"moh {args[0]} printed {cost.output!r}")

    def payload(self, event: str, **fields: object) -> str:
        session = {"session_id": f"s{next(self._serial)}", "transcript_path": str(self.folder / "none.jsonl")}
        return json.dumps({"hook_event_name": event, "cwd": str(self.folder), **session, **fields})

    def hook(self, event: str, answers: bool, **fields: object) -> Cost:
        return self.moh("hook", "claude", stdin=self.payload(event, **fields), answers=answers)

    def read(self, file: str, *, answers: bool) -> Cost:
        given = {"file_path": str(self.folder / file)}
        return self.hook("PostToolUse", answers, tool_name="Read", tool_input=given, tool_response="")

    def shell(self, event: str, command: str, *, answers: bool = False, output: str = "") -> Cost:
        fields = {"tool_input": {"command": command}, "tool_response": {"stdout": output}}
        return self.hook(event, answers, tool_name="Bash", **fields)

    def commit_check(self) -> Cost:
        (self.folder / "other.py").write_text(f"a = {next(self._serial)}\n")
        self.git("add", "other.py")
        return measure([self.program, "check", "--staged"], self.folder)

    def remember(self) -> Cost:
        return self.moh("remember", f"Queue q{next(self._serial)} drains into bucket b{next(self._serial)}")

    def first_search(self) -> Cost:
        for cache in Path.home().glob(f".moh/projects/{self.folder.name}-*/cache"):
            shutil.rmtree(cache)
        return self.moh("search", QUERY)

    def search_in_a_new_worktree(self) -> Cost:
        worktree = self.folder.with_name(f"worktree-{next(self._serial)}")
        self.git("worktree", "add", "--quiet", "--detach", worktree)
        return measure([self.program, "search", QUERY], worktree)


def jobs(usual: Bench, cold: Bench, large: Bench) -> dict[str, Callable[[], Cost]]:
    long_output = "one line of output.\n" * 500_000

    def python(script: str, *args: str, stdin: str = "") -> Cost:
        return measure([usual.python, "-c", script, *args], usual.folder, stdin)

    return {
        "bare Python": lambda: python("pass"),
        "idle Typer": lambda: python(IDLE_TYPER, "text"),
        "parsing 10 MB": lambda: python(READ_JSON, stdin=json.dumps({"stdout": long_output})),
        "prompt hook": lambda: usual.hook("UserPromptSubmit", True, prompt=PROMPT),
        "prompt hook, names code": lambda: usual.hook("UserPromptSubmit", True, prompt=PROMPT_WITH_CODE),
        "read, no match": lambda: usual.read("other.py", answers=False),
        "before a command": lambda: usual.shell("PreToolUse", "ls -la | head"),
        "after a command": lambda: usual.shell("PostToolUse", "ls -la | head"),
        "after 10 MB of output": lambda: usual.shell("PostToolUse", "ls -la | head", output=long_output),
        "read, a fact": lambda: usual.read("mod7/a.py", answers=True),
        "command, denied": lambda: usual.shell("PreToolUse", "cd mod7 && tool3 wipe --all", answers=True),
        "check --staged": usual.commit_check,
        "status --line": lambda: usual.moh("status", "--line"),
        "search": lambda: usual.moh("search", QUERY),
        "recall": lambda: usual.moh("recall", PROMPT),
        "remember": usual.remember,
        "search --limit 5": lambda: usual.moh("search", QUERY, "--limit", "5"),
        "first search": cold.first_search,
        "first search, new worktree": cold.search_in_a_new_worktree,
        "search, 100,000 facts": lambda: large.moh("search", QUERY),
    }


def peak_megabytes(bench: Bench) -> float:
    """Measured from a small parent, since a child inherits its parent's peak."""
    peak = measure([bench.python, "-c", PEAK, bench.program, "search", QUERY], bench.folder).output
    return int(peak) / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--rounds", type=int, default=11)
    parser.add_argument("--programs", type=Path, metavar="DIR", help="the bin/ of an install to measure")
    args = parser.parse_args()

    with scratch_home() as home:
        programs = args.programs.absolute() if args.programs else install_moh(home / "environment")
        os.environ.pop("CLAUDE_PROJECT_DIR", None)  # The hooks would take that for their project.
        sizes = {"usual": 10_000, "cold": 10_000, "large": 100_000}
        usual, cold, large = (Bench(programs, home / name, size) for name, size in sizes.items())
        time.sleep(2)  # moh reads a younger file every time, as its stamp cannot be trusted yet.
        runs = jobs(usual, cold, large)
        _warm_up, *rounds = ({name: run() for name, run in runs.items()} for _ in range(args.rounds + 1))
        megabytes = peak_megabytes(large)

    seconds = {name: median(costs[name].cpu_seconds for costs in rounds) for name in runs}
    rows = [[name, f"{seconds[name] * 1000:.0f}", "", "", ""] for name in runs if name not in BUDGETS]
    over = ["memory"] * (megabytes >= MOST_MEGABYTES)
    for name, (baseline, budget) in BUDGETS.items():
        # Paired within a round, since a machine's speed drifts.
        added = median(costs[name].cpu_seconds - costs[baseline].cpu_seconds for costs in rounds)
        starts = added / seconds["bare Python"]
        rows.append([name, f"{seconds[name] * 1000:.0f}", baseline, f"{starts:.1f}", budget])
        over += [name] * (starts > budget)
    print_table(["Job", "CPU ms", "On top of", "Starts", "Budget"], rows)
    print(f"\nPeak memory at 100,000 facts: {megabytes:.0f} MB (budget {MOST_MEGABYTES})")
    if over:
        sys.exit(f"Over budget: {'; '.join(over)}")


if __name__ == "__main__":
    main()
