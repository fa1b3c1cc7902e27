"""How many of a folder's rules reach an agent that works there, and how much else does.

    python benchmarks/delivery.py CLONE [--commits 40] [--skip 0]

CLONE is a clone of a repository with nested AGENTS.md files, such as pydantic/pydantic-ai. Each recent commit
becomes one Codex conversation, which reads and then edits each file that the commit changed. Codex is played
because it loads no nested file by itself. The rules are those at HEAD, and are found here without moh's help:
every list item of a nested AGENTS.md.
"""

import argparse
import io
import json
import re
import subprocess
import sys
from collections import Counter
from collections.abc import Iterator
from contextlib import redirect_stdout
from pathlib import Path, PurePosixPath
from unittest import mock

from workspace import print_table, scratch_home

from moh.__main__ import run
from moh.agents.delivery.page import MAX_BYTES

MOST_FILES_A_COMMIT = 12
Rules = dict[PurePosixPath, list[str]]


def git(folder: Path, *args: str) -> str:
    return subprocess.run(
        ["git", "-C", folder, *args], check=True, capture_output=True, encoding="utf-8"
    ).stdout


def letters(text: str) -> str:
    """A text without the markup and spacing in which two copies of it may differ."""
    return "".join(filter(str.isalnum, text)).lower()


def nested_rules(checkout: Path) -> Rules:
    rules = {}
    for name in git(checkout, "ls-files", "*/AGENTS.md").splitlines():
        prose = re.sub(r"(?s)```.*?```|<!--.*?-->", "", (checkout / name).read_text(encoding="utf-8"))
        if items := [letters(item) for item in re.findall(r"(?m)^\s*(?:[-*]|\d+\.) (.{20,})", prose)]:
            rules[PurePosixPath(name).parent] = items
    return rules


def nearest(file: str, rules: Rules) -> PurePosixPath | None:
    return next((folder for folder in PurePosixPath(file).parents if folder in rules), None)


def commits(checkout: Path, rules: Rules) -> Iterator[tuple[str, list[str]]]:
    """Commits of an ordinary size that changed a file, still there, in a folder with rules. Newest first."""
    log = git(checkout, "log", "--no-merges", "--no-renames", "-1000", "--name-only", "--format=%x00%h")
    for commit, *changed in map(str.split, log.split("\0")[1:]):
        files = [file for file in changed if (checkout / file).is_file() and "AGENTS.md" not in file]
        if len(changed) <= MOST_FILES_A_COMMIT and any(nearest(file, rules) for file in files):
            yield commit, files


def hook(checkout: Path, conversation: str, tool: str, command: str) -> str:
    """What the model gets with one call's result."""
    payload = {"hook_event_name": "PostToolUse", "session_id": conversation, "cwd": str(checkout)}
    payload |= {"tool_name": tool, "tool_input": {"command": command}}
    feed = io.TextIOWrapper(io.BytesIO(json.dumps(payload).encode()))
    with mock.patch("sys.stdin", feed), redirect_stdout(io.StringIO()) as out:
        run(["hook", "codex"])
    return json.loads(out.getvalue() or "{}").get("hookSpecificOutput", {}).get("additionalContext", "")


def replay(checkout: Path, commit: str, files: list[str], rules: Rules) -> Counter[str]:
    tally: Counter[str] = Counter()
    heard, visited = "", set()
    for file in files:
        patch = f"*** Begin Patch\n*** Update File: {file}\n*** End Patch"
        said = hook(checkout, commit, "Bash", f"sed -n 1,200p {file}") + "\n"
        said += hook(checkout, commit, "apply_patch", patch)
        heard += letters(said)
        tally["bytes"] += len(said.encode())
        tally += judge_scope(said, file, rules)
        if (folder := nearest(file, rules)) and folder not in visited:
            visited.add(folder)
            size = "small" if (checkout / folder / "AGENTS.md").stat().st_size <= 2 * MAX_BYTES else "large"
            tally[f"{size} due"] += len(rules[folder])
            tally[f"{size} arrived"] += sum(rule in heard for rule in rules[folder])
    return tally


def judge_scope(said: str, file: str, rules: Rules) -> Counter[str]:
    """Count the lines given, and those that hold a rule of another folder and none of this file's."""
    tally: Counter[str] = Counter()
    for line in map(letters, re.findall(r"(?m)^- .*", said)):
        homes = {folder for folder, items in rules.items() if any(item in line for item in items)}
        tally["given"] += 1
        tally["out of scope"] += bool(homes) and homes.isdisjoint(PurePosixPath(file).parents)
    return tally


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawTextHelpFormatter)
    parser.add_argument("clone", type=Path)
    parser.add_argument("--commits", type=int, default=40)
    parser.add_argument("--skip", type=int, default=0, help="leave out so many of the newest")
    args = parser.parse_args()
    with scratch_home() as home:
        checkout = home / "checkout"
        git(home, "clone", "-q", "--shared", "--no-checkout", str(args.clone.resolve()), checkout.name)
        git(checkout, "read-tree", "HEAD")
        # A clone may lack its largest files, which this passes over.
        subprocess.run(["git", "-C", checkout, "checkout-index", "--all"], capture_output=True)
        rules = nested_rules(checkout)
        chosen = list(commits(checkout, rules))[args.skip :][: args.commits]
        if not chosen:
            sys.exit("no commit changes a folder that has an AGENTS.md with a list")
        tally = sum((replay(checkout, *commit, rules) for commit in chosen), Counter())
    count = sum(map(len, rules.values()))
    print(f"{len(chosen)} commits up to {chosen[0][0]}; {count} rules in {len(rules)} folders")
    arrived, due = (tally[f"small {part}"] + tally[f"large {part}"] for part in ("arrived", "due"))
    shares = [
        ("The nearest folder's rules, by the second call", arrived, due),
        ("  where its AGENTS.md would fit two calls", tally["small arrived"], tally["small due"]),
        ("  where it is longer", tally["large arrived"], tally["large due"]),
        ("Lines out of scope", tally["out of scope"], tally["given"]),
    ]
    rows = [[name, f"{part} of {whole}", f"{part / max(whole, 1):.1%}"] for name, part, whole in shares]
    print_table(["", "Count", "Share"], [*rows, ["Bytes a conversation", tally["bytes"] // len(chosen), ""]])


if __name__ == "__main__":
    main()
