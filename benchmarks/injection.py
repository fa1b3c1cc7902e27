"""What the start and the prompt give once a real rule file is imported, against a model's labels.

A row of labels names a rule file, the lines that any task needs (`start`), and tasks: a commit's subject or
a user's turn in a SpecStory history. A task lists the lines that it needs, and others that are fair to give.
"""

import argparse
import json
import re
import subprocess
import sys
from collections import Counter
from pathlib import Path

from workspace import SAMPLES, new_repository, print_table, scratch_home

from moh.agents.context import briefing, for_prompt
from moh.base.project import Project
from moh.memory.recipient import Recipient

SETS = ("injection", "injection-second")
SPEAKER = re.compile(r"^_\*\*(User|Assistant|Agent)\b[^\n]*\*\*_[ \t]*$", re.M)
IDLE = (
    "continue",
    "looks good, commit it",
    "yes, go ahead",
    "that did not work, try again",
    "thanks, that's all for today",
    "what is a good name for a grey cat?",
)
FIGURES = {
    "Start lines given": ("started", "start"),
    "Tasks that got a line they need": ("served", "tasks"),
    "Given lines that were needed or fair": ("right", "given"),
    "Unrelated prompts that got anything": ("noisy", "unrelated"),
}
RECIPIENT = Recipient("claude")


def show(clone: Path, *what: str) -> str:
    shown = subprocess.run(["git", "-C", clone, "show", *what], capture_output=True, check=True).stdout
    return shown.decode(errors="replace").replace("\r\n", "\n")


def prompt_of(clone: Path, task: dict) -> str:
    if "path" not in task:
        return show(clone, "-s", "--format=%s", task["commit"]).strip()
    parts = SPEAKER.split(show(clone, f"{task['commit']}:{task['path']}"))
    turns = [body for who, body in zip(parts[1::2], parts[2::2], strict=True) if who == "User"]
    return turns[task["turn"]].strip().removesuffix("---").strip()


def letters(text: str) -> str:
    return re.sub(r"[\W_]+", "", re.sub(r"\]\([^)]*\)|^\s*\d+\.", "", text)).lower()


def lines_of(fact: str, rules: str) -> set[int]:
    """The lines of the rule file that an imported fact was made from."""
    flat, found = letters(fact), set()
    for number, line in enumerate(rules.split("\n"), 1):
        own = "" if line.startswith("#") else letters(line)
        if len(own) > 11 and flat and (own[:40] in flat or flat[-40:] in own):
            found.add(number)
    return found


def imported(rules: str, name: str, folder: Path) -> Project:
    root = new_repository(folder / "project", [])
    (folder / name).write_text(rules, encoding="utf-8")
    command = [sys.executable, "-m", "moh", "import", folder / name, "--yes"]
    subprocess.run(command, cwd=root, check=True, capture_output=True)
    return Project(root)


def score(row: dict, clone: Path, folder: Path) -> Counter[str]:
    rules = show(clone, f"{row['commit']}:{row['path']}")
    project = imported(rules, Path(row["path"]).name, folder)
    opening = {line for each in briefing(project, RECIPIENT).given for line in lines_of(each.text, rules)}
    count = Counter(start=len(row["start"]), started=len(opening.intersection(row["start"])))
    tasks = [
        (prompt_of(clone, task), {*task["need"]}, {*task["need"], *task["fair"]}) for task in row["tasks"]
    ]
    for prompt, needed, fair in [*tasks, *((prompt, set(), set()) for prompt in IDLE)]:
        given = [lines_of(each.text, rules) for each in for_prompt(project, prompt, RECIPIENT).given]
        count.update(given=len(given), right=sum(bool(lines & fair) for lines in given))
        count.update(tasks=bool(needed), served=any(lines & needed for lines in given))
        count.update(unrelated=not fair, noisy=bool(given) and not fair)
    return count


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("clones", type=Path, help="holds each repository at OWNER+NAME/repo")
    clones = parser.parse_args().clones.resolve()
    totals = {name: Counter() for name in SETS}
    with scratch_home() as home:
        for name, total in totals.items():
            for row in map(json.loads, (SAMPLES / f"{name}.jsonl").read_bytes().splitlines()):
                folder = row["repo"].replace("/", "+")
                total.update(score(row, clones / folder / "repo", home / folder))
    rows = [
        [figure, *(f"{total[part]} of {total[whole]}" for total in totals.values())]
        for figure, (part, whole) in FIGURES.items()
    ]
    print_table(["", "Tuned on", "Second set"], rows)


if __name__ == "__main__":
    main()
